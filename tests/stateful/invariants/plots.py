"""An invasion's words and an encounter's figures reach a player only when play reveals them.

The bot makes these up, so they can hold no marker. They are looked for word for word.
"""

import re
from collections import defaultdict

_FORECAST = re.compile(r"(?s)^[\w ]+: the party wins \d+%.*?The party loses.*?\.$", re.MULTILINE)


def _weakness(invasion):
    return [invasion["weakness"][part] for part in ("what", "clue", "action", "works")]


def _scenes(invasion, count):
    """The words of the first so many scenes. The last of all names the boss."""
    texts = [each["text"] for ways in invasion["plot"][:count] for each in ways]
    return texts + [invasion["boss"]] * (count >= len(invasion["plot"]))


def _secrets(invasion):
    return [invasion["motive"], *_weakness(invasion), *_scenes(invasion, 5)]


def _plain(sent):
    return sent.replace("\\n", "\n").replace("\\", "").replace("**", "")


class Plots:
    def __init__(self, table):
        self.table = table
        self._games = defaultdict(set)  # for each secret, those whose GMs may read it
        self._knowers = defaultdict(set)
        self._told = set()  # with the server whose table was told

    def check(self, step):
        self._learn(step)
        self._told |= {(self.table.home_of(step.user), words) for words in self._revealed(step)}
        public, private = _plain(step.public), _plain(step.private)
        for words in [each for each in self._games if each in public or each in private]:
            if (self.table.home_of(step.user), words) not in self._told:
                assert words not in public, f"“{words}” was shown in public"
                self._check_reader(step, words)
        self._check_hp(step, public, private)

    def _learn(self, step):
        for address in step.changed:
            if address[1] == "evening" and (evening := step.after.get(*address)):
                for words in _secrets(evening["invasion"]):
                    self._games[words].add(address[0])
        tuned = step.command in ("/alien encounter", "AnotherGroup", "StartScene")
        tuned = tuned or step.command in ("Begin", "/init next")
        if tuned and (card := _FORECAST.search(step.text)):
            for line in [each for each in card[0].splitlines() if re.search(r"\d", each)]:
                self._games[line].add(step.server)
                self._knowers[line].add(step.user.id)
        else:
            assert "Spawn" not in [each.part.get("label") for each in step.controls], (
                "the test no longer recognises an encounter's figures"
            )

    def _revealed(self, step):
        if step.refused or not step.seen:
            return []
        evening = step.after.get(step.server, "evening", step.channel)
        if not evening:
            return []
        invasion, told = evening["invasion"], []
        if step.what in ("StartScene", "ShowFork", "BeginEvening", "RevealWeakness"):
            players = [each["owner"] for each in evening.get("members", [])]
            gm = self.table.is_gm(step.user, step.before, step.server)
            assert gm or str(step.user.id) in players, (
                "that is for a GM, or one of the bot's players"
            )
            reached = (
                step.control.press.scene if step.what == "ShowFork" else evening.get("scene", 0)
            )
            told = _scenes(invasion, reached)
        return told + (_weakness(invasion) if evening.get("revealed") else [])

    def _check_reader(self, step, words):
        games = self._games[words]
        if step.command not in ("/privacy export", "/game end"):
            assert step.server in games, f"“{words}” crossed to another game"
            games = {step.server}
        gm = any(self.table.is_gm(step.user, step.before, key) for key in games)
        assert gm or step.user.id in self._knowers[words], f"“{words}” reached a player"
        self._knowers[words].add(step.user.id)

    def _check_hp(self, step, public, private):
        """Of any alien in a fight, since a tuned one's can't be marked."""
        if not re.search(r"\d/\d", public + private):
            return
        gm = self.table.is_gm(step.user, step.before, step.server)
        for alien in step.after.every(step.server, "spawn"):
            shown = public if gm or alien["owner"] == str(step.user.id) else public + private
            figures = rf"{re.escape(alien['name'])}[^\n/\"]*\d/{alien['max_hp']:,}\b(?! loaded)"
            if found := re.search(figures, shown):
                characters = step.after.every(step.server, "character")
                assert any(each["name"] in found[0] for each in characters), f"“{found[0]}” leaked"
