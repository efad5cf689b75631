"""Long lists of words that are known to be harmless. Whatever is on none of them is asked about."""

from functools import cached_property

from bot.rules.tables import read_table


class KnownWords:
    """The words of one table, which is read when it is first needed."""

    def __init__(self, package: str, table: str) -> None:
        self._source = package, table

    @cached_property
    def _text(self) -> str:
        """One string, since a set of thousands of words would take twenty times the memory."""
        groups = read_table(*self._source, dict[str, str])
        return f" {' '.join(' '.join(groups.values()).split())} "

    def __contains__(self, word: str) -> bool:
        """Whether this lower-case word is listed, or is the plural of one that is."""
        forms = [word]
        if word.endswith("s"):
            forms += [word[:-1], word.removesuffix("es"), word.removesuffix("ies") + "y"]
        return any(f" {form} " in self._text for form in forms)


THINGS = KnownWords("bot.rules.sheets", "everyday_things")
KINDS_OF_THING = KnownWords("bot.rules.sheets", "everyday_kinds")
OTHER_SKILLS = KnownWords("bot.rules.sheets", "other_skills")
