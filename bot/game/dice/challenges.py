"""A channel's challenge: opening it, and each roll in it."""

from msgspec import Struct
from msgspec.structs import replace

from bot.game.campaign import party
from bot.game.fight import fights, orders
from bot.game.journal.replay import TryIntent
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.campaign import challenge as rules
from bot.rules.campaign.challenge import MOST_APPROACHES, Approach, Approaches, Challenge, Try
from bot.rules.campaign.experience import note_botch
from bot.rules.dice.pool import STANDARD_DIFFICULTY, Pool
from bot.rules.fight.modifiers import Plan
from bot.rules.invasion.invasion import Evening
from bot.rules.names import split_list
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Character
from bot.rules.sheets.skills import STAT_WORDS, skill_named


class OpenChallenge(Struct, frozen=True):
    """A challenge, and those who can still roll in it."""

    challenge: Challenge
    waiting: list[Character]
    alone: bool  # in a DM, with nobody else's characters to roll for
    chance: float | None = None  # when it opens, if each picks their best
    replaces: bool = False  # another challenge, which was still open

    @property
    def decided(self) -> bool:
        return self.challenge.won or not self.waiting


class Attempt(Struct, frozen=True):
    character: Character
    skill: str
    plan: Plan
    pool: Pool


async def here(visit: Visit) -> Challenge | None:
    return await visit.records.get(Challenge, visit.caller.channel)


async def standing(visit: Visit, challenge: Challenge) -> OpenChallenge:
    sheets = await visit.records.each([Character], challenge.who)
    waiting = [each for each in sheets if each.standing and challenge.rolls_left(each.id)]
    alone = visit.caller.in_dm and all(each.owner == visit.user for each in waiting)
    return OpenChallenge(challenge, waiting, alone)


async def open_for(
    visit: Visit,
    members: list[Character],
    title: str,
    approaches: Approaches,
    *,
    goal: int | None = None,
    chance: float = 2 / 3,
    difficulty: int = STANDARD_DIFFICULTY,
) -> OpenChallenge:
    """Open a challenge for those who are standing, in place of any other in this channel.

    With no `goal`, it is an invasion's scene, and the goal is fitted to the `chance`.
    """
    if not (able := [each for each in members if each.standing]):
        raise Refusal("Nobody in the party is standing. /gm rest or /gm hp heals them.")
    challenge = Challenge(
        id=visit.caller.channel,
        token=visit.caller.event,
        title=title,
        approaches=approaches,
        who=tuple(each.id for each in able),
        difficulty=difficulty,
        is_scene=goal is None,
    )
    total = rules.outlook(challenge, [(c, await fights.conditions_on(visit, c)) for c in able])
    challenge = replace(challenge, goal=goal or rules.goal_for(total, chance))
    replaces, chance = bool(await here(visit)), rules.chance_of(total, challenge.goal)
    visit.records.put(challenge)
    return replace(await standing(visit, challenge), chance=chance, replaces=replaces)


async def call(
    visit: Visit, skills: str, goal: int, difficulty: int | None, who: str | None
) -> OpenChallenge:
    """Open a GM's own challenge, whose approaches are the skills in a typed list."""
    visit.need_gm("set a challenge")
    if (old := await here(visit)) and old.is_scene:
        raise Refusal("The invasion here is in the middle of a challenge. Finish that first.")
    members = await party.here(visit, who)
    known = [skill for each in members for skill in each.skills]
    typed = split_list(skills)
    limits.at_most(len(typed), MOST_APPROACHES, "skills for a challenge")
    if not typed or any(each.lower() in STAT_WORDS or "+" in each for each in typed):
        raise Refusal("A challenge takes up to three skills, such as: athletics, drive, stealth.")
    names = list(dict.fromkeys(skill_named(each, known) for each in typed))
    approaches, at = tuple(map(Approach, names)), difficulty or STANDARD_DIFFICULTY
    return await open_for(visit, members, "Challenge", approaches, goal=goal, difficulty=at)


async def still_open(visit: Visit, token: int) -> OpenChallenge:
    challenge = await here(visit)
    if challenge is None or challenge.token != token:
        raise Refusal("That challenge is over, so nothing changed.")
    return await standing(visit, challenge)


def own_character(visit: Visit, now: OpenChallenge) -> Character:
    """Return the user's character who can still roll, or refuse."""
    for each in now.waiting:
        if each.owner == visit.user:
            return each
    raise Refusal(
        "You have no roll left in this challenge. Anyone who came late plays from the next scene."
    )


async def choices(visit: Visit, now: OpenChallenge, character: Character) -> dict[str, Plan]:
    """Return the skills that a character could roll, with their pools, likeliest first."""
    held = await fights.conditions_on(visit, character)
    skills = rules.best_skills(now.challenge, character, held)
    return {skill: rules.plan(now.challenge, character, held, skill) for skill in skills}


async def own_try(visit: Visit, token: int, skill: str) -> TryIntent:
    """Return the intent to roll a skill for the user's character, if they haven't used it."""
    now = await still_open(visit, token)
    character = own_character(visit, now)
    if skill in now.challenge.used_by(character.id):
        raise Refusal(f"{character.name} has used {skill} already. Pick another way.")
    return TryIntent(token, ((character.id, skill),))


async def the_rest(visit: Visit, token: int) -> TryIntent:
    """Return the intent to make all the rolls that others have left, each with their best skills.

    A GM may do that at any time. Anyone else may once it has stood still for a day, or if those
    others are sitting out.
    """
    now = await still_open(visit, token)
    everyone = await visit.records.each([Character], now.challenge.who)
    others = [each for each in now.waiting if each.owner != visit.user]
    if now.waiting and not others:
        raise Refusal("The only rolls that are left are yours.")
    evening = await visit.records.get(Evening, now.challenge.id)
    away = evening.sitting_out if evening and now.challenge.is_scene else set()
    if not (visit.gm or away >= {each.owner for each in others}):
        (row,) = await visit.records.rows((Challenge.kind, now.challenge.id))
        silent = await orders.seconds_since(visit, row.stamp) >= orders.ABSENT_AFTER
        if not (
            silent and (visit.user in (each.owner for each in everyone) or now.challenge.is_scene)
        ):
            raise Refusal("That is for a GM, or for a player once nobody has rolled for a day.")
    picks = [
        (each.id, skill)
        for each in others
        for skill in list(await choices(visit, now, each))[: now.challenge.rolls_left(each.id)]
    ]
    return TryIntent(token, tuple(picks), stood_in=True)


async def roll(visit: Visit, intent: TryIntent) -> tuple[list[Attempt], OpenChallenge]:
    """Make the intent's rolls until the goal is reached. A challenge that is decided is deleted."""
    challenge, attempts = (await still_open(visit, intent.token)).challenge, []
    for key, skill in intent.picks:
        character = await visit.records.get(Character, key)
        if character is None or challenge.won:
            break
        plan = rules.plan(challenge, character, await fights.conditions_on(visit, character), skill)
        pool = plan.roll(visit.dice)
        if pool.botched:
            visit.records.put(note_botch(character, pool))
        made = Try(key, skill, max(0, pool.net), max(0, -pool.net), intent.stood_in)
        challenge = replace(challenge, tries=(*challenge.tries, made))
        attempts.append(Attempt(character, skill, plan, pool))
    now = await standing(visit, challenge)
    if now.decided:
        visit.records.delete(challenge)
    else:
        visit.records.put(challenge)
    return attempts, now
