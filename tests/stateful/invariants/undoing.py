"""Undo restores exactly what the latest change altered, and always has a way forward."""

import re

from tests.stateful.stored import shared

_LEFT = "has since left this game"


class History:
    """Keeps the model of which steps still stand, which the other invariants use too."""

    def __init__(self, table):
        self.table = table
        self._by_entry = {}

    def check(self, step):
        old, new = step.before.journal, step.after.journal
        if new is not old:
            self._by_entry |= dict.fromkeys(new.keys() - old.keys(), step)
            # The journal only says which step is meant. What that step did is from snapshots.
            for entry in [e for e in old if e in new and new[e][0] and new[e][0] != old[e][0]]:
                earlier = self._by_entry[entry]
                earlier.voided_at = step.number
                if new[entry][0] == "undone":
                    step.undone.append(earlier)
                else:
                    step.replaced = earlier
            step.undone.sort(key=lambda each: each.number)
        if step.command == "/undo" or step.undone:
            (self._check_refusal if step.refused else self._check_undo)(step)

    def _standing(self, step):
        """The changes in its channel, oldest first."""
        return [
            each
            for each in self.table.steps[: step.number]
            if (each.server, each.channel) == (step.server, step.channel)
            and each.shared
            and each.voided_at is None
            and not (each.undid or each.forgot or each.redrew_games)
        ]

    def _check_undo(self, step):
        oldest, undone = step.undid, "\n".join(map(str, step.undone))
        assert oldest, "it undid nothing"
        asked = step.control.press.steps if step.control else step.options.get("steps", 1)
        assert len(step.undone) == asked, f"{asked} steps were asked for, and it undid\n{undone}"
        assert {each.channel for each in step.undone} == {step.channel}, f"not its own:\n{undone}"
        if not step.undone[1:]:
            assert f"By <@{oldest.user.id}>" in step.text, f"it names someone else for\n{undone}"
        skipped = [each for each in self._standing(step) if each.number > oldest.number]
        assert not skipped, f"it skipped\n{skipped[-1]}\nand undid\n{undone}"
        last = {at: each for each in step.undone for at in each.shared}
        first = {at: each for each in reversed(step.undone) for at in each.shared}
        lost = {at for at in last if last[at].after.get(*at) != step.before.get(*at)}
        assert not lost, f"it overwrote later changes to {lost}, in undoing\n{undone}"
        left = {at for at in first if first[at].before.get(*at) != step.after.get(*at)}
        assert not left, f"it didn't restore {left}, in undoing\n{undone}"
        extra = shared(step.changed.difference(*(each.changed for each in step.undone)))
        assert not extra, f"it changed {extra} too, in undoing\n{undone}"
        for each in step.undone:
            if each.replaced and each.replaced not in step.undone:
                each.replaced.voided_at = None

    def _check_refusal(self, step):
        standing = self._standing(step)
        start = standing[-1].number if standing else 0
        forgotten = any(each.forgot for each in self.table.steps[start:])
        if "nothing to undo" in step.text:
            assert forgotten or not standing, f"there is still\n{standing[-1]}"
        if "/privacy forget" in step.text:
            erased = any(each.forgot or each.redrew_games for each in self.table.steps)
            assert erased or self.table.deleted, (
                "nobody has been forgotten, and nothing has left for a game"
            )
        if _LEFT in step.text:
            assert any(each.redrew_games for each in self.table.steps), "no channel has left"


async def undo_as_directed(table, gm, fresh_name):
    """Does as each refusal says. Returns the step that was undone, or None at an honest end."""
    waiting, channels = [gm.channel], {each.id: each for each in (*table.channels, table.spare)}
    while True:
        step = await table.command(gm.at(waiting[-1]), "undo")
        if not step.refused:
            waiting.pop()
            if not waiting:
                return step.undid
        elif there := re.search(r"First use /undo in <#(\d+)>", step.text):
            if int(there[1]) in table.deleted:
                assert "/gm set" in step.text, "undo points only at a deleted channel"
                return None
            channel = channels[int(there[1])]
            assert channel not in waiting, "undo is deadlocked"
            waiting.append(channel)
        elif clash := re.search(r"Another sheet is now called (.*)\. Rename it", step.text):
            if table.spare in waiting or not await _rename(table, clash[1], fresh_name()):
                return None
        else:
            done = "nothing to undo" in step.text and len(waiting) == 1
            stopped = "/privacy forget" in step.text or _LEFT in step.text
            assert done or stopped, "undo has no way forward"
            return None


async def _rename(table, name, new):
    step = await table.command(table.gm.at(table.spare), "gm set", target=name, name=new)
    return bool(step.shared)
