"""The second format's values as the third has them, for the database and for imported files."""

from bot.store.migrations.shapes_v1 import Json

_BOSS_SCENE = 3


def character(old: Json) -> Json:
    """Return the character, out of intensive care if dead: that release left the dead in it."""
    return {name: v for name, v in old.items() if name != "intensive_care" or not old.get("dead")}


def boss_among(evening: Json, combatants: list[Json]) -> Json | None:
    """Return the boss that an invasion is fighting. It had no number, and was found by name."""
    if not (evening.get("fighting") and evening.get("scene") == _BOSS_SCENE):
        return None
    aliens = sorted((c for c in combatants if c.get("automatic")), key=lambda c: c["number"])
    named = [each for each in aliens if each["name"] == evening["invasion"]["boss"]["title"]]
    # One that was renamed came in before its minions.
    return next(iter(named or [each for each in aliens if each.get("side") == "aliens"]), None)


def evening(old: Json) -> Json:
    """Return the evening with its three fixed scenes as a plot, whose check is now a challenge."""
    invasion = dict(old["invasion"])
    check, skirmish, boss = (invasion.pop(scene) for scene in ("check", "skirmish", "boss"))
    found = check["reveal"].partition(" Now you know their weakness.")[0]
    opening = {"kind": "challenge", "title": invasion["place"], "text": check["text"]}
    opening |= {"approaches": [{"skill": check["skill"]}], "won": found, "prize": "weakness"}
    fights = [
        {"kind": "skirmish", "title": "Fight the aliens", "text": skirmish["text"]},
        {"kind": "boss", "title": "Fight the boss", "text": boss["text"]},
    ]
    invasion |= {"boss": boss["title"], "plot": [[scene] for scene in (opening, *fights)]}
    new = {name: value for name, value in old.items() if name not in ("check", "fighting")}
    if old.get("scene") == 1 and not old.get("revealed"):
        del new["scene"]  # the check may still be open, so it can be played again as a challenge
    return new | {"invasion": invasion} | ({"under_way": True} if old.get("fighting") else {})


def campaign(old: Json) -> Json:
    new: Json = old | {"version": 3, "characters": list(map(character, old.get("characters", [])))}
    fights = {each["countdown"]["id"]: each.get("combatants", []) for each in old.get("fights", [])}
    new["invasions"] = []
    for each in old.get("invasions", []):
        boss = boss_among(each, fights.get(each["id"], []))
        new["invasions"].append(evening(each | {"boss": boss["number"]} if boss else each))
    return new
