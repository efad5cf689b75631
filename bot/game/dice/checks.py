"""A check: one roll for each of the party. Its card is drawn from their rolls in the journal."""

import re
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from bot.game.campaign import party
from bot.game.dice import rolls
from bot.game.journal.luck import Lucky, Waiting
from bot.game.journal.replay import CheckIntent, Opposition, RollIntent, replay_of
from bot.game.sheets import roster
from bot.game.stored import LastCheck
from bot.game.visit import Visit
from bot.rules.dice.notation.parser import parse
from bot.rules.dice.notation.terms import Roll, spell
from bot.rules.dice.notation.vocabulary import Vocabulary
from bot.rules.dice.pool import STANDARD_DIFFICULTY, Difficulty
from bot.rules.dice.sheet_rolls import roll_all
from bot.rules.names import fold
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Character, Sheet
from bot.rules.sheets.skills import BOOK_SKILLS
from bot.store.journal import Logged
from bot.store.rows import Row

_LONGEST_NAME = 8  # words


class Check(Struct, frozen=True):
    event: int
    intent: CheckIntent
    who: list[Row]  # those who still have a sheet
    fallen: set[str]  # those of them who are in no state to roll
    earlier: dict[str, Logged] = {}  # by sheet
    fresh: dict[str, rolls.Rolls] = {}  # rolled in this interaction

    @property
    def waiting(self) -> list[Row]:
        done = {*self.fallen, *self.earlier, *self.fresh}
        return [each for each in self.who if each.key not in done]


class Called(Struct, frozen=True):
    """What was typed into /check."""

    skill: str
    difficulty: Difficulty | None = None
    who: str | None = None
    against: str | None = None
    secret: bool = False


async def call(visit: Visit, called: Called) -> Check:
    """Call for a check from the party. A secret one is rolled for everyone at once."""
    who, secret = called.who, called.secret
    visit.need_game()
    if secret:
        visit.need_gm("roll for the party in secret")
    members = await party.here(visit, who)
    skill = rolls.as_typed(called.skill).strip()
    invented = {name for each in members for name in each.skills} - BOOK_SKILLS.keys()
    untrained = tuple(sorted(name for name in invented if fold(name) in fold(skill)))
    roll = RollIntent(skill, called.difficulty, secret=secret, untrained=untrained)
    for each in members:
        if _one_pool("skill", roll, each).kind == "pool or sum":
            roll = replace(roll, difficulty=STANDARD_DIFFICULTY)
    opposition = await _oppose(visit, called.against, roll) if called.against else None
    intent = CheckIntent(roll, tuple(each.id for each in members), opposition)
    check = await _as_it_stands(visit, visit.caller.event, intent)
    if not check.waiting:
        raise Refusal("Nobody in that check is standing. /gm rest or /gm hp heals them.")
    if not secret:
        visit.records.put(LastCheck(id=visit.caller.channel))
        return check
    fresh = {r.key: await rolls.perform(visit, replace(roll, sheet=r.key)) for r in check.waiting}
    return replace(check, fresh=fresh)


def _one_pool(option: str, intent: RollIntent, sheet: Sheet | None) -> Roll:
    """Parse the intent's text, refusing all but one pool. `option` is named in the refusal."""
    roll, *others = parse(intent.text, intent.difficulty, Vocabulary(sheet, {}, intent.untrained))
    if others or not roll.difficulty or spell(roll.term) != f"{roll.dice}d10":
        raise Refusal(f"The {option} option takes one pool, such as awareness, ref+stealth or 6.")
    return roll


async def _oppose(visit: Visit, text: str, theirs: RollIntent) -> Opposition:
    """Roll the opposing side's pool.

    Ruling: the other side rolls once for all, at 6 unless it says otherwise.
    """
    sheet, rest = await _opponent(visit, text)
    intent = RollIntent(rest or theirs.text, untrained=theirs.untrained)
    roll = _one_pool("against", intent, sheet)
    modifiers = await rolls.modifiers_for(visit, [roll], sheet)
    pool = roll_all(visit.dice, [roll], sheet, modifiers).rolled[0].pool
    assert pool
    name = f"{sheet.name}'s {intent.text}" if sheet else roll.comment
    return Opposition(name, pool.faces, pool.difficulty)


async def _opponent(visit: Visit, text: str) -> tuple[Sheet | None, str]:
    """Return the sheet with the longest name that starts the text, and the rest of the text."""
    words = text.split()
    for length in range(min(len(words), _LONGEST_NAME), 0, -1):
        with suppress(Refusal):
            name = re.sub(r"['’]s$|[:,]$", "", " ".join(words[:length]))
            sheet = await roster.or_ready_made(visit, name)
            break
    else:
        if text.strip()[:1].isdigit():
            return None, text
        raise Refusal(
            "Oppose it with a number of dice, or with a sheet of yours and perhaps its skill, as "
            "in Grey awareness."
        )
    visit.need_control(sheet, "roll for")
    return sheet, " ".join(words[length:])


async def _as_it_stands(visit: Visit, event: int, intent: CheckIntent) -> Check:
    """Return the check with its characters as they are now, and none of their rolls."""
    rows = await visit.records.rows(*((Character.kind, key) for key in intent.who))
    fallen = {c.id for c in await visit.records.each([Character], intent.who) if not c.standing}
    return Check(event, intent, [row for row in rows if row.body], fallen)


async def find(visit: Visit, event: int) -> Check:
    """Return the check that interaction `event` called for, with the rolls made so far."""
    entry = await visit.journal.entry(event)
    intent = replay_of(entry).intent if entry and not (entry.secret or entry.fate) else None
    if not (entry and isinstance(intent, CheckIntent)) or entry.channel != visit.caller.channel:
        raise Refusal(
            "That check was undone, or is no longer in the log. Call for another with /check."
        )
    earlier = {}
    for each in await visit.journal.standing_since(entry, "$.intent.check", event):
        roll = replay_of(each).intent
        if isinstance(roll, RollIntent) and roll.check == event and roll.sheet:
            earlier[roll.sheet] = each
    return replace(await _as_it_stands(visit, event, intent), earlier=earlier)


async def roll(visit: Visit, event: int, key: str | None) -> Check:
    """Roll in a check for the user's own character, or for the one whose `key` a GM picked."""
    check = await find(visit, event)
    mine = [row for row in check.who if (row.key == key if key else row.owner == visit.user)]
    if not mine:
        raise Refusal("You have no character in this check. A GM can roll for one from the menu.")
    waiting = [row.key for row in mine if row in check.waiting]
    if not waiting and mine[0].key in check.fallen:
        raise Refusal(f"{mine[0].name} is in no state to roll.")
    if not waiting:
        raise Refusal(f"{mine[0].name} has rolled already. It is one roll each.")
    intent = replace(check.intent.roll, sheet=waiting[0], check=event)
    return replace(check, fresh={waiting[0]: await rolls.perform(visit, intent)})


async def with_reroll(visit: Visit, lucky: Lucky | Waiting) -> Check | None:
    """Return the check that a reroll belongs to, if any, with the new roll in it."""
    result = lucky.second if isinstance(lucky, Lucky) else None
    if isinstance(result, rolls.Rolls) and result.done.replay:
        intent = result.done.replay.intent
        if isinstance(intent, RollIntent) and intent.check and intent.sheet:
            with suppress(Refusal):
                return replace(await find(visit, intent.check), fresh={intent.sheet: result})
    return None
