"""The party for a rest, award or wrap-up: those who play here, and aren't fighting elsewhere."""

import re
from collections.abc import Iterable
from itertools import chain

import msgspec
from msgspec import Struct

from bot.game.fight import fights
from bot.game.sheets import playing, roster
from bot.game.sheets.playing import here_first
from bot.game.stored import Active
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.fight.state import Combatant, Countdown
from bot.rules.names import fold
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Character
from bot.store.journal import Logged
from bot.store.rows import Listing

# Those who are left out for these reasons can be added.
FIGHTING, AWAY = "fighting elsewhere", "not playing here"


class Party(Struct, frozen=True):
    members: list[Character]
    left_out: dict[str, list[Listing]]  # by why
    fighting: list[Combatant] = []  # the places of those who are left out for fighting elsewhere


class Undecided(Struct, frozen=True):
    """The groups in other channels to choose among, when nobody plays in this one."""

    groups: list[list[Listing]]


async def named(visit: Visit, names: str | None) -> Party | Undecided:
    """Return the characters in a list. "Everyone", or no list, is those who play here."""
    if names is None:
        return await usual(visit)
    for mention, user in re.findall(r"(<@!?(\d{1,20})>)", names)[: limits.PARTY]:
        if character := await playing.active(visit, user):
            names = names.replace(mention, f", {character.name},")
    listed = await roster.names_in(visit, names)
    keys = [(await roster.character(visit, each.name)).id for each in listed if not each.everyone]
    if not any(each.everyone for each in listed):
        return await of(visit, keys)
    whom = await usual(visit)
    if isinstance(whom, Party) and keys:
        return await of(visit, [*(each.id for each in whom.members), *keys])
    return whom


async def here(visit: Visit, names: str | None = None) -> list[Character]:
    """Return the same as `named`, for a command that can't stop to ask which group is meant."""
    whom = await named(visit, names)
    if isinstance(whom, Undecided):
        raise Refusal("Nobody plays in this channel yet. Name them, with commas.")
    if not whom.members:
        raise fights.InAnotherFight("Nobody else plays here.", whom.fighting)
    return whom.members


async def of(visit: Visit, keys: Iterable[str]) -> Party:
    """Return a party of the characters with these ids, leaving out the dead and the damaged."""
    keys = list(dict.fromkeys(keys))
    if len(keys) > limits.PARTY:
        raise Refusal(
            f"The limit is {limits.PARTY} characters at once. Name them in target, with commas."
        )
    found = sorted(await visit.records.each([Character], keys), key=lambda each: fold(each.name))
    living = [each for each in found if not each.dead]
    if found and not living:
        raise Refusal("The dead neither heal nor learn. /gm status can bring them back.")
    if not living:
        raise Refusal("There are no characters here yet. Players make them with /char create.")
    rows = await visit.records.rows(*((Character.kind, k) for k in keys))
    out: dict[str, list[Listing]] = {}
    for row in rows:
        if row.body and row.key not in {each.id for each in living}:
            why = "damaged" if row in visit.records.damaged() else "dead"
            out.setdefault(why, []).append(Listing(*row.address, row.folded, row.name, row.owner))
    return Party(living, out)


async def usual(visit: Visit, ending: int | None = None) -> Party | Undecided:
    """Return the party that plays in this channel, or the groups to choose among.

    For a summary's controls, `ending` is the interaction that ended their fight.
    """
    players = await visit.records.every(Active)
    fought, fighting = _sheets(await _last_fighters(visit)), _sheets(await roster.combatants(visit))
    known = await _candidates(visit, players, [*fought, *fighting])
    here, elsewhere = _who_plays_where(visit, players, known)
    fought, fighting = ([key for key in keys if key in known] for keys in (fought, fighting))
    if ending:
        await check_summary(visit, ending)
        fighting = fought
    if not (here or fighting):
        if len(elsewhere.keys() - {""}) > 1:
            return Undecided([[known[key] for key in keys] for keys in elsewhere.values()])
        here, elsewhere = [key for keys in elsewhere.values() for key in keys], {}
    places = await fights.fighting_elsewhere(visit, [key for key in here if key not in fighting])
    busy = set(_sheets(places))
    members = [key for key in (*here, *fighting) if key not in busy]
    # Their players may have taken up other characters since the fight.
    benched = [each.id for each in await visit.records.each([Character], fought) if not each.dead]
    others = dict.fromkeys(chain(benched, *elsewhere.values()))
    away = [key for key in others if key not in members and key not in busy]
    party = await of(visit, members) if members or not busy else Party([], {})
    absent = {FIGHTING: sorted(busy), AWAY: away}
    left_out = {why: [known[key] for key in keys] for why, keys in absent.items() if keys}
    return Party(party.members, party.left_out | left_out, places)


async def _candidates(visit: Visit, players: list[Active], also: list[str]) -> dict[str, Listing]:
    """Return, by id, the listings of the players' chosen characters and of the ids in `also`.

    A player's older choices matter only if their newest has been deleted or handed on.
    """

    async def look_up(keys: Iterable[str]) -> dict[str, Listing]:
        return {each.id: each for each in await visit.directory.listings_of(Character, set(keys))}

    newest = {each.id: here_first(visit, each.choices)[0][1] for each in players if each.choices}
    known = await look_up([*newest.values(), *also])
    lost = {user for user, key in newest.items() if key not in known or known[key].owner != user}
    older = [key for player in players if player.id in lost for _, key in player.choices]
    return known | (await look_up(older) if older else {})


def _sheets(combatants: list[Combatant]) -> list[str]:
    return [each.sheet for each in combatants if each.sheet]


def _who_plays_where(
    visit: Visit, players: list[Active], known: dict[str, Listing]
) -> tuple[list[str], dict[str, list[str]]]:
    """Return the ids of the characters played here, and the other players' latest by channel."""
    here: list[str] = []
    elsewhere: dict[str, list[str]] = {}
    for player in players:
        for place, key in here_first(visit, player.choices):
            if key in known and known[key].owner == player.id:
                (here if place == visit.caller.place else elsewhere.setdefault(place, [])).append(
                    key
                )
                break
    return here, elsewhere


async def check_summary(visit: Visit, ending: int) -> None:
    """Refuse a summary's control unless interaction `ending` ended the latest fight here."""
    entry = await _last_ending(visit)
    if entry is None or entry.id != ending:
        raise Refusal("That summary is out of date. /gm rest and /gm wrap-up work at any time.")


async def _last_ending(visit: Visit) -> Logged | None:
    """Return the entry that ended this channel's last fight, unless another has started."""
    (countdown,) = await visit.records.rows((Countdown.kind, visit.caller.channel))
    over = countdown.stamp and not countdown.body
    return await visit.journal.change_at(visit.caller.channel, countdown.stamp) if over else None


async def _last_fighters(visit: Visit) -> list[Combatant]:
    """Return the combatants of this channel's last fight, unless another has started."""
    entry = await _last_ending(visit)
    rows = await visit.journal.changes(entry) if entry else []
    bodies = [row.body for row in rows if row.kind == Combatant.kind and row.body]
    return [msgspec.json.decode(body, type=Combatant) for body in bodies]


async def welcome(visit: Visit, party: Party) -> None:
    """Make this channel the place of members who have played nowhere yet, as after an import."""
    for each in party.members:
        if not any(place for place, _ in await playing.choices_of(visit, each.owner)):
            await playing.settle_here(visit, each)
