"""Each interaction is answered without an error, and touches only what it may."""

import logging


class Answers(logging.Handler):
    def __init__(self, table):
        super().__init__(logging.WARNING)
        self.table, self.logged = table, []

    def emit(self, record):
        self.logged.append(self.format(record))

    def check(self, step):
        assert not self.logged, "\n".join(self.logged)
        assert not self.table.env.errors, self.table.env.errors
        assert "Something went wrong" not in step.text
        if step.seen:
            assert step.public or step.private, "the answer was empty"
        if step.refused or not step.seen:
            assert not step.changed, f"it should change nothing: {step.changed}"
            # The journal may keep a refusal's own button.
            entries = step.after.journal.items() - step.before.journal.items()
            assert len(entries) <= bool(step.controls), "it should log nothing"
        if step.asked:
            assert not step.changed, f"a question changed {step.changed}"
        if step.forgot:
            rows = self.table.disk.rows_holding(str(step.user.id))
            assert not rows, f"user {step.user.id} is still in {rows}"
        else:
            strays = {at for at in step.changed if at[0] != step.server and not self._may(step, at)}
            assert not strays, f"it changed another server or game: {strays}"

    def _may(self, step, address):
        key, kind, _ = address
        if step.what == "EndGame" and key == step.control.press.key:
            return self.table.is_gm(step.user, step.before, key)
        if not step.user.channel or key != self.table.home_of(step.user):
            return False
        if step.starts_a_game and kind in ("countdown", "combatant", "spawn"):
            return self._controls(step, address)
        if step.starts_a_game and kind in ("evening", "session", "challenge"):  # with a GM
            return self.table.is_gm(step.user, step.before, key)
        if step.what == "BringSheets":
            return kind == "character" and self.table.is_gm(step.user, step.before, key)
        return kind == "macro" or (kind == "games" and step.redrew_games)

    def _controls(self, step, address):
        owner = step.before.get(*address)["owner"]
        return owner == str(step.user.id) or self.table.is_gm(step.user, step.before, address[0])
