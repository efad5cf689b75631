"""A control that was drawn for a state that is gone changes nothing."""

# Besides answers, which say so themselves. Each works once, unless that use is undone.
ONE_USE = {
    *("Reveal", "Luck", "Approve", "ApproveSome", "SettleImport", "ConfirmWrapUp", "Finish"),
    *("Buy", "RaiseSkill", "Act", "PickTargets", "Begin", "EndFight"),
    *("GoOn", "RunAliens", "DoIt", "PlayFor", "PayForSpared", "UndoToHere"),
}
BETWEEN_FIGHTS = {"PickRest", "ProposeWrapUp"}
# Like /init show, these promise nothing but to act on whatever fight there is by now.
TIMELESS = {"NudgePress", "ImBack", "LeaveFight"}
# Each is for the one record of this kind that it was drawn for, as told by this field.
DRAWN_FOR = {
    **dict.fromkeys(["StartScene", "RevealWeakness", "AnotherInvasion"], ("evening", "invasion")),
    **dict.fromkeys(["TakeLoot", "PayForSpared"], ("spoils", "token")),
}
IMPORTS = {"/campaign import", "SettleImport"}


def _is_still(was, has):
    """A fighter whose sheet is deleted stays in the fight, as a plain name."""
    return has.get("sheet") in (was.get("sheet"), None)


class Staleness:
    def __init__(self, table):
        self.table = table
        self._fights = [
            {}
        ]  # before each step: by game and channel, the step that started its fight
        self._uses = {}

    def check(self, step):
        self._follow_fights(step)
        if not step.control or step.refused or step.asked:
            return
        if not step.starts_a_game:
            assert step.control.drawn.server == step.server, "it was drawn in another game"
        self._check_one_use(step)
        if step.what == "RollCheck":
            self._check_one_roll_each(step)
        if not step.changed or step.forgot or step.what in TIMELESS:
            return
        press = step.control.press
        in_fight = ".fight." in type(press).__module__
        if in_fight or not press.outlasts_undo:
            self._check_nothing_was_undone(step)
        if in_fight:
            self._check_same_fight(step)
            self._check_same_fighters(step)
        if step.what in DRAWN_FOR:
            self._check_same_record(step, *DRAWN_FOR[step.what])
        if step.what in BETWEEN_FIGHTS:
            assert (step.server, step.channel) not in self._fights[step.number], (
                "another fight has started"
            )

    def _follow_fights(self, step):
        fights = dict(self._fights[-1])
        for address in [each for each in step.changed if each[1] == "countdown"]:
            channel = address[0], int(address[2])
            if address not in step.after.records:
                del fights[channel]
            elif step.undid:
                then = next((each for each in step.undone if address in each.changed), step.undid)
                fights[channel] = self._fights[then.number][channel]
            elif channel not in fights or step.what in IMPORTS:
                fights[channel] = step.number
        self._fights.append(fights)

    def _check_one_use(self, step):
        control = step.control
        if control.press.once:
            key = control.drawn, control.message.id  # one answer settles the whole question
        elif control.kind in ONE_USE and (step.changed or control.kind == "Reveal"):
            # One Luck button serves everyone who failed a save.
            key = control, control.kind == "Luck" and step.user.id
        else:
            return
        first = self._uses.get(key)
        undone = first and any(first in each.undone for each in self.table.steps[first.number :])
        assert not first or undone, f"it was used already, in\n{first}"
        self._uses[key] = step

    def _check_one_roll_each(self, step):
        def is_its(control):
            return control and getattr(control.press, "event", 0) == step.control.press.event

        steps = self.table.steps
        menu = next(
            c
            for s in steps
            for c in s.controls
            if c.kind == "RollCheck" and "options" in c.part and is_its(c)
        )
        assert not menu.drawn.voided_at, "the check was undone"
        rolls = [s for s in steps if s.what == "RollCheck" and is_its(s.control)]
        rolls = [each for each in rolls if not (each.refused or each.voided_at)]
        assert len(rolls) <= len(menu.part["options"]), "somebody has rolled twice"

    def _check_same_record(self, step, kind, field):
        then, now = (
            state.get(step.server, kind, step.channel)
            for state in (step.control.drawn.after, step.before)
        )
        assert then[field] == now[field], f"it was drawn for another {kind}"
        if step.what == "StartScene" and "options" not in step.control.part:
            assert step.control.press.choice.scene > now.get("scene", 0), (
                "that scene has been played"
            )

    def _check_nothing_was_undone(self, step):
        drawn = step.control.drawn.number
        for each in self.table.steps[: drawn + 1]:
            if each.voided_at and drawn < each.voided_at < step.number:
                both = each.shared & step.shared
                if each.number != drawn:
                    # An earlier change to a sheet, undone, leaves the same turn on the same fight.
                    both = {at for at in both if at[1] in ("countdown", "combatant")}
                assert not both, f"it changed {both}, and was drawn on top of the void\n{each}"

    def _check_same_fight(self, step):
        then, now = self._fights[step.control.drawn.number + 1], self._fights[step.number]
        here = step.server, step.channel
        assert then.get(here) == now.get(here), "it was drawn for another fight"

    def _check_same_fighters(self, step):
        then = step.control.drawn.after.fighters(step.server, step.channel)
        now = step.before.fighters(step.server, step.channel)
        if turn := getattr(step.control.press, "turn", None):
            was, has = then[turn.number], now.get(turn.number)
            same = has and _is_still(was, has) and was.get("actions") == has.get("actions")
            assert same, f"it was drawn for a turn of {was}"
        if step.what == "EndFight":
            assert now.keys() <= then.keys(), "reinforcements have arrived"
        labels = step.given.get("labels", [])  # a form has none
        named = [each for each in then.values() if each["name"] in labels]
        if len(named) == len(labels):
            for was in named:
                has = now.get(was["number"], was)
                assert _is_still(was, has), f"it promised {was}, and hit {has}"
