"""The first format's values as the second has them, for the database and for imported files."""

from typing import Any

Json = dict[str, Any]


def sheet(old: Json) -> Json:
    new = dict(old)
    status = new.pop("status", "awake")
    if status == "dead":
        new["dead"] = True
    elif status == "knocked out":
        new["conditions"] = [{"effect": "stun"}]
    elif status != "awake":
        raise ValueError(f"{status} is not a status")
    if new.pop("stun_immune", False) in (True, "true"):
        new["immune"] = ["stun"]
    # That release didn't end a stay in intensive care when a GM healed the patient.
    if new.get("intensive_care") and float(new["hp"]) >= min(15, float(new["max_hp"])):
        del new["intensive_care"]
    return new


def fight(old: Json, spawns: set[str]) -> tuple[Json, list[Json]]:
    """Return an old fight's countdown and combatants. `spawns` are the aliens' sheets' ids."""
    combatants = [_combatant(old["id"], each, spawns) for each in old.get("combatants", [])]
    countdown = {name: value for name, value in old.items() if name not in ("combatants", "serial")}
    countdown["sides"] = list(dict.fromkeys(each["side"] for each in combatants if "side" in each))
    return countdown, combatants


def _combatant(channel: str, old: Json, spawns: set[str]) -> Json:
    new: Json = {"channel": channel} | old
    if key := old.get("sheet"):
        new |= {"side": "aliens", "automatic": True} if key in spawns else {"side": "party"}
    if aim := new.pop("aim", None):
        new["aim"] = [aim["weapon"], aim["targets"], aim.get("range", "medium")]
        new["aim"].append(aim.get("burst", False))
    if fire := new.pop("fire", None):
        flame = {"effect": "flame", "ends_at": fire["ends_at"], "harms_at": fire["burns_at"]}
        new["conditions"] = [flame | {"damage": fire["damage"], "by": fire.get("lit_by")}]
    return new


def campaign(old: Json) -> Json:
    new: Json = old | {"version": 2}
    for section in {"characters", "aliens"} & old.keys():
        new[section] = [sheet(each) for each in old[section]]
    new["fights"] = []
    for saved in old.get("fights", []):
        aliens = [sheet(each) for each in saved.get("aliens", [])]
        countdown, combatants = fight(saved["fight"], {each["id"] for each in aliens})
        new["fights"].append({"countdown": countdown, "combatants": combatants, "aliens": aliens})
    return new
