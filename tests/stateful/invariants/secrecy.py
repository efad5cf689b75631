"""Each secret holds a marker of its own, which is looked for in everything that is sent."""

import json
import re
from dataclasses import dataclass

# A word, or HP. Those are told apart by their thousands, so that a wound doesn't hide them.
_MARKER = re.compile(r"(?i)zq[a-j]{3}x|(?<![\w,.])7\d\d(?=,?\d{3}(?!\w|,\d))")
_ROLL_MACROS = {"/roll", "/odds", "/act", "DoIt", "Resubmit"}
_ROLLS = {"/roll", "/hit", "/check"}


@dataclass
class Secret:
    kind: str
    home: int  # the server whose members may come to know it
    knowers: set
    for_gms: bool
    games: set  # in which it may be seen
    published: bool = False


def markers(text):
    return {each.lower() for each in _MARKER.findall(text)}


class Secrecy:
    def __init__(self, random, table):
        self.random, self.table, self.secrets = random, table, {}

    def plant(self, user, command, options):
        def marker(kind):
            number = len(self.secrets)
            word = "zq" + "".join(chr(97 + int(digit)) for digit in f"{number:03}") + "x"
            text = str(700 + number % 100) if kind == "hp" else word
            if text in self.secrets:
                return "1"
            home, games = self.table.home_of(user), {self.table.server_of(user)}
            self.secrets[text] = Secret(kind, home, {user.id}, kind != "macro", games)
            return text

        if command == "macro save" and not options.get("shared"):
            options["dice"] += f" # {marker('macro')}"
        elif command == "roll" and options.get("secret"):
            options["dice"] += f" # {marker('roll')}"
        elif command == "check" and options.get("secret"):
            options["skill"] += f" # {marker('roll')}"
        elif command in ("alien create", "alien edit"):
            options["notes"] = marker("notes")
            if self.random.random() < 0.5:
                marked = f"{marker('attack')} 2d10, {marker('attack')} 1d4 ranged"
                options["attack"] = ", ".join(filter(None, [options.get("attack"), marked]))
            if self.random.random() < 0.7:
                options["gear"] = f"{marker('gear')} (1 kg)"
            if self.random.random() < 0.25:
                options["hp"] = int(f"{marker('hp')}900")

    def check(self, step):
        self._follow_owners(step)
        self._follow_loot(step)
        # A long run's card is a summary, and the rest is in the log for anyone to read.
        logged = self.table.disk.logged_openly(
            step.after.journal.keys() - step.before.journal.keys()
        )
        for text in markers(f"{step.public} {logged}") & self.secrets.keys():
            secret = self.secrets[text]
            secret.published = secret.published or self._publishes(step, text, secret)
            assert secret.published, f"the secret {secret.kind} {text} was shown in public"
        for text in markers(step.public + step.private) & self.secrets.keys():
            self._check_reader(step, text, self.secrets[text])
        if step.user.id == self.table.stranger.id:
            for each in (*self.table.members, *self.table.channels):
                found = re.search(rf"<[@#]{each.id}>|\"{each.id}\"", step.public + step.private)
                assert not found, "the stranger was shown another server's user or channel"
        if self._is_a_secret_roll(step):
            assert not step.public, "a secret roll was answered in public"
            kinds = {kind for _, kind, _ in step.shared}
            assert kinds <= {"luckclock"}, f"a secret roll changed {step.shared}"

    def _follow_owners(self, step):
        """A GM may write on a player's alien, or hand one over."""
        for address in step.changed:
            if address[1] in ("alien", "spawn") and (body := step.after.records.get(address)):
                for text in markers(body) & self.secrets.keys():
                    self.secrets[text].knowers.add(int(json.loads(body)["owner"] or 0))
                    if step.starts_a_game:  # the starter's own fight comes along
                        self.secrets[text].games.add(address[0])

    def _follow_loot(self, step):
        """What a character has openly been given goes wherever its sheet is copied."""
        if step.command in ("BringSheets", "/game start", "/char import", "SettleImport"):
            copies = [at for at in step.changed if at[1] in ("character", "heldimport")]
            sheets = [step.after.records.get(at, "") for at in copies]
            for text in markers(" ".join(sheets)) & self.secrets.keys():
                if self.secrets[text].published:
                    self.secrets[text].games.add(step.server)

    def _check_reader(self, step, text, secret):
        assert secret.home == self.table.home_of(step.user), f"{text} crossed to another server"
        if secret.kind == "macro" and step.user.id in secret.knowers:
            secret.games.add(step.server)
        anywhere = step.command in ("/privacy export", "/game end")
        assert anywhere or step.server in secret.games, f"{text} crossed to another game"
        games = secret.games if anywhere else {step.server}
        gm = secret.for_gms and any(self.table.is_gm(step.user, step.before, key) for key in games)
        allowed = secret.published or gm or step.user.id in secret.knowers
        assert allowed, f"the secret {secret.kind} {text} reached {step.user.actor.name}"
        secret.knowers.add(step.user.id)
        if step.command == "/roll":
            secret.for_gms = True  # a macro that is rolled in secret is a secret roll

    def _publishes(self, step, text, secret):
        """Whether it was its keeper's own choice to show it."""
        if step.what == "Reveal":
            return text in markers(step.control.drawn.private)
        if secret.kind == "macro":
            return step.user.id in secret.knowers and step.command in _ROLL_MACROS
        if secret.kind in ("attack", "gear"):
            # Whoever hands it out, or has an alien hand it over, names it or picks it.
            action = getattr(step.control and step.control.press, "action", None)
            named = markers(f"{step.options} {getattr(action, 'item', '')}") - self._written(step)
            return text in named or (secret.kind == "attack" and text in _used(step))
        return False

    def _written(self, step):
        return markers(f"{step.options.get('attack')} {step.options.get('gear')}")

    def _is_a_secret_roll(self, step):
        if step.command in _ROLLS:
            return bool(step.options.get("secret"))
        if step.what in ("Again", "Mishap"):
            return self._is_a_secret_roll(step.control.drawn)
        if step.replaced and step.what != "Reveal":
            uses = [s for s in self.table.steps if s.what == "Reveal" and not s.refused]
            revealed = any(each.control.drawn is step.replaced for each in uses)
            return self._is_a_secret_roll(step.replaced) and not revealed
        return False


def _used(step):
    """The markers on the sheets of those who have just acted."""
    before = (step.replaced or step).before.fighters(step.server, step.channel)
    found = set()
    for number, each in step.after.fighters(step.server, step.channel).items():
        if each.get("actions") != before.get(number, {}).get("actions"):
            found |= markers(step.after.records.get((step.server, "spawn", each.get("sheet")), ""))
    return found
