"""What the text says of a roll, and what kind of roll that is: a pool, a sum, a count or a pick."""

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import limits
from bot.rules.dice.notation.terms import (
    Arithmetic,
    Brackets,
    Roll,
    Score,
    Target,
    Term,
    Throw,
    evaluate,
    leaves,
    spell,
    spell_pick,
    throws_in,
)
from bot.rules.dice.pool import EASIEST, HARDEST, STANDARD_DIFFICULTY, harder
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.skills import STATS, usual_stat


class Written(Struct):
    """What the text says of one roll. It fills up as the words after the dice are read."""

    term: Term
    repeats: int = 1
    difficulty: int | None = None
    shift: int = 0  # as in "+1 difficulty"
    armor_counted: bool = False  # the difficulty is copied from a card, penalty and all
    size: int | None = None  # as in "= 8 dice"
    target: Target | None = None
    choices: tuple[str, ...] = ()  # to pick from
    comment: str = ""
    has_words: bool = False  # an unmarked comment has begun
    # Where a bare number stands that may be a difficulty or part of a comment, as in "at 3 greys".
    doubtful_level: tuple[int, int] | None = None
    has_bare_labels: bool = False  # as in "2d6 fire + 1d4 cold"

    @property
    def may_be_pool(self) -> bool:
        """Whether the roll has no dice, or d10s and nothing else."""
        term = self.term
        while isinstance(term, Brackets):
            term = term.inner
        return term.sides == 10 if isinstance(term, Throw) else not throws_in(term)

    def add_comment(self, *parts: str) -> None:
        self.comment = " ".join(filter(None, [self.comment, *parts]))

    def label_last_term(self, label: str) -> None:
        self.term, self.has_bare_labels = _labelled(self.term, label), True


def _labelled(term: Term, label: str) -> Term:
    if isinstance(term, Arithmetic):
        return Arithmetic(term.left, term.sign, _labelled(term.right, label))
    return Brackets(term, label)


def with_macros(written: Written, macros: tuple[list[Written], ...]) -> list[Written]:
    """Give a roll its macros' difficulty and comment, or all the rolls of a macro that is alone."""
    alone = isinstance(written.term, Brackets) and written.term.inner is macros[0][0].term
    if not alone and any(len(rolls) > 1 or rolls[0].repeats > 1 for rolls in macros):
        raise Refusal("A macro that holds several rolls can't be part of a sum.")
    if not alone and any(rolls[0].choices for rolls in macros):
        raise Refusal("A macro that picks from a list can't be part of a sum.")
    return [
        replace(
            written,
            term=roll.term if alone else written.term,
            repeats=roll.repeats * written.repeats,
            difficulty=roll.difficulty if written.difficulty is None else written.difficulty,
            shift=roll.shift + written.shift,
            armor_counted=roll.armor_counted or written.armor_counted,
            target=written.target or roll.target,
            choices=roll.choices,
            comment=written.comment or roll.comment,
        )
        for roll in (macros[0] if alone else [_together([rolls[0] for rolls in macros])])
    ]


def _together(macros: list[Written]) -> Written:
    """Return what the macros in one sum say between them. Refuse two difficulties that differ."""
    levelled = [each for each in macros if each.target or each.difficulty is not None]
    if len({(each.target, each.difficulty) for each in levelled}) > 1:
        raise Refusal(
            "Those macros have different difficulties or targets, so they can't be added."
        )
    shift = sum(each.shift for each in macros)
    return replace((levelled or macros)[0], shift=shift, comment=macros[0].comment)


def interpret(written: Written, option: int | None, sheet: Sheet | None) -> Roll:
    """Decide what kind of roll was written. `option` is a difficulty given apart from the text."""
    term, comment = written.term, written.comment
    difficulty = _agreed(written.difficulty, option)
    if choices := written.choices:
        if difficulty or written.shift or written.target:
            raise Refusal("A pick from a list takes no difficulty or target.")
        return Roll(term, spell_pick(choices), "pick", 1, comment=comment, choices=choices)
    if written.shift:
        if any(throw.success for throw in throws_in(term)):
            raise Refusal("Those dice have their own success number. Change that, as in 8d10 t8.")
        difficulty = max(EASIEST, harder(difficulty or STANDARD_DIFFICULTY, written.shift))
    # A label doesn't make a sum of d10s that stand alone: it says what the roll is for.
    alone, label = (
        (term.inner, term.label) if isinstance(term, Brackets) and term.label else (term, "")
    )
    if isinstance(alone, Throw) and alone.sides == 10 and not written.target:
        remark = ", ".join(filter(None, [label.strip('"'), comment]))
        if roll := _d10s(alone, difficulty, remark):
            return roll
    throws = throws_in(term)
    if not throws:
        return _pool(written, difficulty or STANDARD_DIFFICULTY, sheet)
    if difficulty is not None:
        raise Refusal(
            f"A difficulty is for pools, such as 8 7, and {spell(term)[:100]} is not one. "
            "To count successes on other dice, write it like this: 8d6>=5"
        )
    dice = sum([throw.count for throw in throws])
    if written.target:
        return Roll(term, spell(term), "against", dice, comment=comment, target=written.target)
    counted = all(throw.success for throw in throws)
    return Roll(term, spell(term), "count" if counted else "sum", dice, comment=comment)


def _agreed(typed: int | None, option: int | None) -> int | None:
    """Return the difficulty from the text or the option. Refuse a clash, or one out of range."""
    if typed is not None and option is not None and typed != option:
        raise Refusal(f"That gives two difficulties, {typed} and {option}. Give just one.")
    difficulty = option if typed is None else typed
    if difficulty is not None:
        limits.within("Difficulty", difficulty, EASIEST, HARDEST)
    return difficulty


def _d10s(throw: Throw, difficulty: int | None, comment: str) -> Roll | None:
    """Return a lone throw of d10s as a pool or a count, or None if it needs no special reading."""
    if throw.sort and not throw.success:  # a pool's dice are always shown in order
        throw = replace(throw, sort=False, text=throw.text.removesuffix("s"))
    text, count = throw.text, throw.count
    if throw.success and throw.success.stop == 11:
        if throw.failure == range(1, 2):
            _agreed(throw.success.start, difficulty)
            return Roll(throw, text, "pool", count, throw.success.start, comment=comment)
        if difficulty is not None:
            _agreed(throw.success.start, difficulty)
            return Roll(throw, text, "count", count, comment=comment)
    if throw.success:
        return None
    if difficulty is not None:
        return Roll(throw, text, "pool", count, difficulty, comment=comment)
    if not (throw.explode or throw.reroll or throw.keep or throw.least or throw.most):
        return Roll(throw, text, "pool or sum", count, STANDARD_DIFFICULTY, comment=comment)
    return None


def _pool(written: Written, difficulty: int, sheet: Sheet | None) -> Roll:
    """Return the pool for a sum with no dice in it, adding the usual stat to a lone skill."""
    term = written.term
    names = [leaf.name for leaf in leaves(term) if isinstance(leaf, Score)]
    penalty = 0
    if sheet and names:
        stats = [stat for stat in STATS if stat in names]
        if not stats:
            stats = [usual_stat(names[0])]
            term = Arithmetic(Score(stats[0], sheet.stats[stats[0]]), "+", term)
        penalty = max(map(sheet.penalty, stats))
    size = evaluate(term, lambda _: 0)  # a pool's size holds no dice
    if written.size not in (None, size):
        raise Refusal(f"{spell(term)[:100]} comes to {str(size)[:20]}, not {written.size}.")
    if not 1 <= size <= limits.DICE:
        raise Refusal(f"A pool takes from 1 to {limits.DICE:,} dice, not {str(size)[:20]}.")
    dice = "1 die" if size == 1 else f"{size} dice"
    return Roll(
        Throw(size, 10, f"{size}d10"),
        dice if isinstance(term, int) else f"{spell(term)} = {dice}",
        "pool",
        size,
        difficulty if written.armor_counted else harder(difficulty, penalty),
        penalty,
        from_sheet=bool(names),
        before_armor=difficulty - penalty * written.armor_counted if penalty else 0,
        comment=written.comment,
    )
