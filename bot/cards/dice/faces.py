"""Dice in words: faces, sums, verdicts, and the modifiers to a pool."""

from collections.abc import Iterator, Sequence

from bot.cards.text import Line, Piece, Span, Tone, counted, dotted, small
from bot.rules.dice.notation.roller import Thrown
from bot.rules.dice.notation.terms import Arithmetic, Brackets, Score, Term, Throw
from bot.rules.dice.pool import Pool
from bot.rules.fight.modifiers import Plan

# The most dice shown of one throw. More would not fit a message, and would only swell the log.
MOST_SHOWN = 200
_NUMERALS = [str(number) for number in range(101)]
_FATE = {-1: "−", 0: "0", 1: "+"}


def faces_text(faces: Sequence[int], between: str = ", ") -> str:
    if len(faces) == 1:
        return str(faces[0])
    if len(faces) > MOST_SHOWN:
        return (
            f"{faces_text(faces[:MOST_SHOWN], between)} … {len(faces) - MOST_SHOWN} more not shown"
        )
    return between.join([_NUMERALS[face] if face <= 100 else str(face) for face in faces])


def verdict(pool: Pool) -> str:
    net = pool.net
    if net > 0:
        return "1 success" if net == 1 else f"{net} successes"
    return "Botch" if net else "Failure"


def tone_of(pool: Pool) -> Tone:
    return "good" if pool.succeeded else "dire" if pool.botched else "bad"


def pool_faces(pool: Pool) -> list[Piece]:
    """Return a pool's dice, highest first: cancelled struck out, successes bold, 1s underlined."""
    faces, cancelled, successes = pool.faces, pool.cancelled, pool.successes
    misses = len(faces) - pool.ones
    line: list[Piece] = []
    if cancelled:
        line += Span("struck", faces_text(faces[:cancelled], " ")), " "
    if successes > cancelled:
        line += Span("bold", faces_text(faces[cancelled:successes], " ")), " "
    if misses > successes:
        line += faces_text(faces[successes:misses], " "), " "
    if pool.ones:
        line += Span("underlined", faces_text(faces[misses:], " ")), " "
    return line[:-1] or ["no dice"]


def pool_sum(pool: Pool) -> str:
    """Return how a pool was counted, as in "3 at 6 or over, less 1 one"."""
    if not pool.ones:
        return f"{pool.successes} at {pool.difficulty} or over"
    return f"{pool.successes} at {pool.difficulty} or over, less {counted(pool.ones, 'one')}"


def working(term: Term, throws: Iterator[Thrown], line: list[Piece]) -> list[Piece]:
    """Add the term to the line, with each throw's dice in its place, and return the line."""
    if isinstance(term, Throw):
        _thrown(next(throws), line)
    elif isinstance(term, Arithmetic) and isinstance(term.right, int):
        working(term.left, throws, line).append(f" {term.sign} {term.right}")
    elif isinstance(term, Arithmetic):
        working(term.left, throws, line).append(f" {term.sign} ")
        working(term.right, throws, line)
    elif isinstance(term, int):
        line.append(str(term))
    elif isinstance(term, Score):
        line.append(str(term.value))
    elif isinstance(term, Brackets) and term.label:
        working(term.inner, throws, line).append(f" {term.label}")
    elif isinstance(term, Brackets):
        line.append("(")
        working(term.inner, throws, line).append(")")
    else:
        line.append("−")
        working(term.inner, throws, line)
    return line


def _thrown(thrown: Thrown, line: list[Piece]) -> None:
    """Add one throw's dice to the line, in brackets."""
    values = thrown.values
    throw = thrown.throw
    if not (thrown.exploded or thrown.rerolled or thrown.dropped or throw.success or throw.fate):
        line.append(f"({faces_text(sorted(values) if throw.sort else values)})")
        return
    # Runs of plain text are joined here, because each piece costs the renderer a pass.
    plain = "("
    places: Sequence[int] = range(len(values))
    if throw.sort:
        places = sorted(places, key=values.__getitem__)
    for at in places[:MOST_SHOWN]:
        value = values[at]
        if at in thrown.rerolled:
            line += plain, Span("struck", faces_text(thrown.rerolled[at], " "))
            plain = " "
        chain = thrown.exploded.get(at)
        text = faces_text(chain, "→") if chain else _FATE[value] if throw.fate else str(value)
        if span := _marked(thrown, at, chain[0] if chain else value, text):
            line += plain, span
            plain = ", "
        else:
            plain += f"{text}, "
    hidden = len(values) - MOST_SHOWN
    line.append(f"{plain}… {hidden} more not shown)" if hidden > 0 else f"{plain[:-2]})")


def _marked(thrown: Thrown, at: int, face: int, text: str) -> Span | None:
    """Return a die's text styled as dropped, a success or a failure, or None if it is plain."""
    if at in thrown.dropped:
        return Span("struck", text)
    throw = thrown.throw
    if throw.success:
        if face in throw.success:
            return Span("bold", text)
        if throw.failure and face in throw.failure:
            return Span("underlined", text)
    return None


def harder_text(harder: int) -> str:
    return f"{abs(harder)} {'harder' if harder > 0 else 'easier'}" if harder else ""


def dice_text(dice: int) -> str:
    return f"{counted(abs(dice), 'die', 'dice')} {'more' if dice > 0 else 'fewer'}" if dice else ""


def effect_text(dice: int, harder: int) -> str:
    return " and ".join(filter(None, [dice_text(dice), harder_text(harder)]))


def pool_text(size: int, difficulty: int) -> str:
    return f"{counted(size, 'die', 'dice')} at {difficulty}"


def modifier_lines(plan: Plan | None) -> list[Line]:
    """Return one line on how modifiers changed the pool, or no lines if there were none."""
    if not (plan and plan.modifiers):
        return []
    each = [f"{m.source}: {effect_text(m.dice, m.harder)}" for m in plan.modifiers]
    change = f"{pool_text(*plan.usual)} → {pool_text(plan.size, plan.difficulty)}"
    return [small(dotted(change, *each))]
