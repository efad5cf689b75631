"""Saved rolls. A player's own are nobody else's business, so only shared ones are in the log."""

import re
from zlib import crc32

from msgspec.structs import replace

from bot.game.dice import rolls
from bot.game.stored import Macro, SharedMacro
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.dice.notation.parser import as_plain_notation
from bot.rules.dice.notation.vocabulary import Vocabulary
from bot.rules.names import clean_name, printable, unknown
from bot.rules.refusal import Refusal, Rewrite
from bot.rules.sheets.sheet import Character
from bot.rules.sheets.skills import SKILL_WORDS, STAT_WORDS, STATS, skill_key

_USABLE = re.compile(r"(?!d ?[0-9%])[^\W\d_][^+*/×÷;#@()!]*(?<![ -])", re.IGNORECASE)
# Lets a macro that names stats be checked before its owner has a character.
_ANYONE = Character(id="0", name="?", owner="", stats=dict.fromkeys(STATS, 5), hp=1, max_hp=1)


def macro_id(owner: str, name: str) -> str:
    return f"{owner}:{skill_key(name)}"


def fingerprint(macro: Macro) -> int:
    """Return a checksum that is short enough for a button, and changes when the macro does."""
    return crc32(f"{macro.id}\n{macro.text}\n{macro.proposed}".encode())


def usable_name(typed: str) -> str:
    """Return the cleaned name, refusing one that would be read as a stat, a skill or dice."""
    name = clean_name(typed)
    if skill_key(name) in STAT_WORDS or skill_key(name) in SKILL_WORDS:
        raise Refusal(f"{name} is a stat or a skill, so a macro can't take that name.")
    if not _USABLE.fullmatch(name):
        raise Refusal(
            f"“{name}” would be read as dice. A macro's name starts with a letter, "
            "and has no arithmetic in it."
        )
    return name


async def _as_saved(visit: Visit, name: str, text: str) -> str:
    """Return a roll as plain notation, refusing a name that is one of the user's skills."""
    for character in await visit.records.every(Character, owner=visit.user):
        if skill_key(name) in map(skill_key, character.skills):
            raise Refusal(f"{name} is one of {character.name}'s skills. Choose another name.")
    known = await rolls.vocabulary(visit, None)
    words = Vocabulary(known.sheet or _ANYONE, known.macros)
    text = as_plain_notation(printable(rolls.as_typed(text)).strip(), words)
    limits.at_most(len(text), limits.ROLL_LENGTH, "characters in a macro")
    return text


def shared(name: str, text: str) -> SharedMacro:
    return SharedMacro(id=skill_key(name), name=name, text=text)


async def share(visit: Visit, typed: str, text: str) -> tuple[SharedMacro, SharedMacro | None]:
    """Store a macro for everyone in the game. Returns it, and any that it replaced."""
    visit.need_gm("share a macro")
    name = usable_name(typed)
    macro = shared(name, await _as_saved(visit, name, text))
    old = await visit.records.get(SharedMacro, macro.id)
    visit.records.put(macro)
    return macro, old


async def unshare(visit: Visit, name: str) -> SharedMacro | None:
    """Delete the shared macro of that name, unless there is none or the user has their own."""
    macro = await visit.records.get(SharedMacro, skill_key(name))
    if macro is None or await visit.records.get(Macro, macro_id(visit.user, name)):
        return None
    visit.need_gm("delete a shared macro")
    visit.records.delete(macro)
    return macro


async def save(visit: Visit, typed: str, text: str) -> Macro:
    """Store a macro of the user's.

    A macro that would replace another comes back with `proposed` set, to be confirmed.
    """
    name = usable_name(typed)
    text = await _as_saved(visit, name, text)
    macro = Macro(id=macro_id(visit.user, name), name=name, owner=visit.user, text=text)
    old = await visit.records.get(Macro, macro.id)
    if old and old.text != text:
        macro = replace(old, proposed=text)
    visit.records.put(macro, undoable=False)
    return macro


async def named(visit: Visit, name: str) -> Macro:
    macro = await visit.records.get(Macro, macro_id(visit.user, name))
    if macro is None:
        names = await visit.directory.names([Macro], visit.user)
        raise unknown("macro of yours", name, names, "/macro list shows them.")
    return macro


async def _unchanged(visit: Visit, mark: int) -> Macro:
    """Return the user's macro whose fingerprint is `mark`, or refuse if it has changed."""
    for macro in await visit.records.every(Macro, owner=visit.user):
        if fingerprint(macro) == mark:
            return macro
    raise Refusal("That macro has changed or gone since you were asked. Nothing changed.")


async def confirm_replace(visit: Visit, mark: int) -> Macro:
    """Put the proposed text into the macro whose fingerprint is `mark`."""
    old = await _unchanged(visit, mark)
    macro = replace(old, text=old.proposed, proposed="")
    visit.records.put(macro, undoable=False)
    return macro


async def confirm_older(visit: Visit, rewrite: Rewrite) -> None:
    """Save an older macro as plain notation, if its text is still what its owner was shown."""
    macro = await visit.records.get(Macro, macro_id(visit.user, rewrite.name))
    if macro and macro.text == rewrite.text:
        limits.at_most(len(rewrite.plain), limits.ROLL_LENGTH, "characters in a macro")
        visit.records.put(replace(macro, text=rewrite.plain), undoable=False)


async def confirm_delete(visit: Visit, mark: int) -> Macro:
    """Delete the macro whose fingerprint is `mark`."""
    macro = await _unchanged(visit, mark)
    visit.records.delete(macro, undoable=False)
    return macro
