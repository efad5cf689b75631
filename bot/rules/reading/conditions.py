"""Conditions, and changes of HP, as people type them."""

import re
from collections.abc import Sequence

from bot.rules.dice.notation.terms import spell
from bot.rules.dice.pool import EASIEST, HARDEST
from bot.rules.fight.conditions import CONDITIONS, ConditionRule, Effect, Save, rule_of, word_for
from bot.rules.fight.damage import read_amount
from bot.rules.names import PLAIN_PUNCTUATION, clean_name, quoted, similar, unquoted
from bot.rules.numbers import plain_numbers
from bot.rules.refusal import Question, Reading, Refusal
from bot.rules.sheets.skills import STAT_WORDS, skill_key

# Other ways to say a preset, as keys.
_ALSO_CALLED = {
    **dict.fromkeys(("stunned", "unconscious", "ko"), "stun"),
    **dict.fromkeys(("fire", "burning", "flaming"), "flame"),
    **dict.fromkeys(("mindcontrol", "controlled"), "mind-controlled"),
    **dict.fromkeys(("regen", "regenerate", "regenerates", "regeneration"), "regenerating"),
    **dict.fromkeys(("shrink", "shrunken"), "shrunk"),
    "aim": "aiming",
    "dodge": "dodging",
    "blind": "blinded",
    "poison": "poisoned",
    "hold": "held",
}
_SAVE = re.compile(r"([a-z]+)(?:[ ,]*(?:save|at|@|vs\.?|diff(?:iculty)?))*[ :]*(\d{1,3})")
_PLAIN_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f\u0900-\u0dff])+(?:['.&*-]++[^\W\d_]*+)*")
_MOST_WORDS = 4


def can_follow_dice(name: str) -> bool:
    """Whether a condition's name could be read after an attack's dice: it is a few plain words."""
    words = name.split()
    return len(words) <= _MOST_WORDS and all(
        _PLAIN_WORD.fullmatch(word) and word.lower() not in ("and", "or") for word in words
    )


def known_effect(typed: str, own: Sequence[ConditionRule]) -> Effect | None:
    """Return the preset or the table's own condition that the text names, or None."""
    key = skill_key(typed)
    effects: list[Effect] = [*own, *CONDITIONS]
    for effect in effects:
        if key in (skill_key(word_for(effect)), skill_key(rule_of(effect).name)):
            return effect
    return _ALSO_CALLED.get(key)


def read_effect(typed: str, own: Sequence[ConditionRule]) -> Effect:
    """Read a condition: a preset, one of the table's own, or else a new label with no effects."""
    if inside := unquoted(typed):
        return ConditionRule(clean_name(inside))
    name = clean_name(typed)
    if effect := known_effect(name, own):
        return effect
    if like := similar(name, [*(rule.name for rule in own), *CONDITIONS], cutoff=80):
        readings = [Reading(word.capitalize(), word) for word in like]
        readings.append(Reading(f"New: {name[:30]}", quoted(name)))
        raise Question(f"Is “{name}” {' or '.join(like)}, or a new condition?", typed, readings)
    return ConditionRule(name)


def read_save(typed: str) -> Save:
    found = _SAVE.fullmatch(typed.strip().lower())
    if not (found and found[1] in STAT_WORDS and EASIEST <= int(found[2]) <= HARDEST):
        raise Refusal("A save is a stat and a difficulty from 2 to 10, such as BLD at 8.")
    return Save(STAT_WORDS[found[1]], int(found[2]))


def read_change(typed: str, *, ask: bool = False) -> tuple[str, bool]:
    """Return the amount in "-5" or "+2d10", and whether it heals.

    A bare number heals, unless `ask`.
    """
    text = plain_numbers(typed).translate(PLAIN_PUNCTUATION).strip()
    text = re.sub(r"(?i)\s*hp$|(?<=\d),(?=\d{3})", "", text)
    sign, amount = (text[0], text[1:].strip()) if text[:1] in ("+", "-") else ("", text)
    if not re.search("[1-9]", amount):
        raise Refusal("Give a change such as -5 or -2d10 to hurt, or +5 to heal.")
    spelt = spell(read_amount(amount, healing=sign != "-")).replace(" ", "")
    if not sign and (ask or not amount.isdigit()):
        readings = [Reading("It hurts", f"-{amount}"), Reading("It heals", f"+{amount}")]
        raise Question(f"Does {amount} hurt, or heal?", typed, readings)
    return spelt, sign != "-"
