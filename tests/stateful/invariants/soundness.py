"""Facts about sheets and fights that hold whichever command has just changed them."""

_FIGHTERS = ("character", "spawn")
_REWRITES = ("/char import", "/campaign import", "SettleImport")
_PARTS_WITH_GEAR = ("/gear drop", "/gear hand", "/gear reload", "/act")
_WEARS_ARMOR = ("/hit", "Reveal", "/gm set")


def _timed(holder):
    return [c for c in holder.get("conditions", []) if c.get("rounds") or c.get("ends_at")]


def _gear(sheet):
    """How many things are kept, how many can be used up, and the AV of all the armor."""
    kept = used_up = av = 0
    for item in sheet.get("gear", []):
        count, weapon = item.get("count", 1), item.get("weapon", {})
        one_use = weapon.get("kind") in ("thrown", "charge") or weapon.get("ammo") == 1
        if one_use or item["name"].endswith(" ammo"):
            used_up += count
        else:
            kept += count
        av += count * (item.get("armor", {}).get("av", 0) - item.get("wear", 0))
    return kept, used_up, av


class Soundness:
    def __init__(self, table):
        self.table = table
        self._weakness_used_in = set()

    def check(self, step):
        if "loses half of its full HP" in step.text:
            self._weakness_used_in.add(str(step.channel))
        if step.changed:
            self._check_the_fallen(step)
            self._check_gear(step)
            self._check_weakness(step)

    def _check_the_fallen(self, step):
        down = {s["id"]: s for s in step.after.every(step.server, *_FIGHTERS) if not s["hp"]}
        places = [c for c in step.after.every(step.server, "combatant") if c.get("sheet") in down]
        for holder in (*down.values(), *places):
            assert not _timed(holder), f"{holder['name']} is at 0 HP with {_timed(holder)}"

    def _check_gear(self, step):
        if step.undone or step.replaced or step.command in _REWRITES:
            return
        turns = [
            {(c["channel"], c["number"], c.get("actions")) for c in fighters if c.get("actions")}
            for fighters in (s.every(step.server, "combatant") for s in (step.before, step.after))
        ]
        fought = bool(turns[1] - turns[0])
        gave = step.command in _PARTS_WITH_GEAR or (
            step.control and step.control.name == "Act:hand"
        )
        for address in (each for each in step.changed if each[1] == "character"):
            old, new = step.before.get(*address), step.after.get(*address)
            if old and new and not gave:
                kept, used_up, av = (a < b for a, b in zip(_gear(new), _gear(old), strict=True))
                lost = kept or (used_up and not fought)
                worn = av and not (fought or step.command in _WEARS_ARMOR)
                assert not (lost or worn), f"gear vanished:\n{old.get('gear')}\n{new.get('gear')}"

    def _check_weakness(self, step):
        evening = step.after.get(step.server, "evening", step.channel) or {}
        known = evening.get("revealed") and evening.get("under_way") and evening.get("boss")
        if not known or evening["id"] in self._weakness_used_in:
            return
        fighters = step.after.fighters(step.server, step.channel)
        if step.what == "StartScene":
            title = evening["invasion"]["boss"]
            assert fighters[evening["boss"]]["name"].startswith(title)
        boss = fighters.get(evening["boss"], {})
        sheet = step.after.get(step.server, "spawn", boss.get("sheet"))
        if not (sheet and sheet["hp"] and boss["side"] == "aliens"):
            return
        assert boss.get("weakness"), "the party knows the weakness, and can't use it"
        offered = {c.press.turn.number for c in step.controls if c.name == "Act:exploit"}
        for control in step.controls:
            if control.part.get("label") == "Attack" and not control.private:
                fighter = fighters[control.press.turn.number]
                if fighter["side"] == "party" and not fighter.get("conditions"):
                    assert fighter["number"] in offered, "there is no button for the weakness"


async def leave_any_fight(table, random):
    """From a channel with no fight, a GM can take any character out of any fight."""
    gm = table.gm.at(table.spare)
    server, state = table.server_of(gm), table.disk.state()
    sheets = {each["id"]: each for each in state.every(server, "character") if not each.get("dead")}
    places = [each for each in state.every(server, "combatant") if each.get("sheet") in sheets]
    if not places or state.get(server, "countdown", table.spare.id):
        return
    sheet = sheets[random.choice(places)["sheet"]]
    await table.command(gm, "init start")
    refused = await table.command(gm, "init join", character=sheet["name"])
    (leave,) = [each for each in refused.controls if each.kind == "LeaveFight"]
    await table.press(gm, leave)
    after = (await table.command(gm, "init end")).after
    assert sheet["id"] not in [each.get("sheet") for each in after.every(server, "combatant")]


async def delete_a_channel(table, stage):
    """Its fight goes with it, and frees its characters."""
    channel = table.game.guild.create_text_channel("doomed")
    await table.env.settle()
    gm, first = table.gm.at(channel), len(table.steps)
    name = await stage.recruit(stage.random.choice(table.players).at(channel), gm)
    await table.command(gm, "alien spawn", name="Grey", count=1)
    await table.command(gm, "init add", name=name)
    await table.command(gm, "init next")
    await table.command(gm, "condition add", target=name, name="held")
    server = table.server_of(gm)
    fighting = [
        each.get("sheet") for each in table.disk.state().fighters(server, channel.id).values()
    ]
    table.env.backend.delete_channel(channel.id)
    await table.env.settle()
    table.deleted.add(channel.id)
    state = table.disk.state()
    assert not state.get(server, "countdown", channel.id)
    assert not state.fighters(server, channel.id)
    for sheet in (each for each in state.every(server, "character") if each["id"] in fighting):
        assert "conditions" not in sheet
    for step in table.steps[first:]:
        step.controls = []
