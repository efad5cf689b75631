"""Starting a fight, bringing characters and aliens into it, and beginning it."""

import re
from itertools import chain, count, islice
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.game.campaign import party
from bot.game.fight import fights
from bot.game.sheets import aliens, playing, roster
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.exp_aliens.alien import ExpAlien
from bot.rules.fight import countdown
from bot.rules.fight.fight import Fight
from bot.rules.fight.state import Combatant, Countdown
from bot.rules.invasion.invasion import Evening
from bot.rules.names import clean_name, find, fold, pick, quoted
from bot.rules.reading.name_lists import Listed, read_names
from bot.rules.refusal import Question, Reading, Refusal
from bot.rules.sheets.sheet import Alien, Character, Sheet, Side, Spawn, hp_for_a_name

_THE_ALIEN = " (ready-made)"


class Entrance(Struct, frozen=True):
    name: str
    count: int
    how: Literal["Rolled", "Set at", "Still at"]  # how the count came about
    spawn: Spawn | None = None
    side: Side | None = None  # the side that a spawn joined


async def new_fight(visit: Visit) -> Fight:
    visit.need_game()
    evening = await visit.records.get(Evening, visit.caller.channel)
    if evening and evening.bot_is_running:
        # It would hold up the evening, whose players couldn't end it.
        visit.need_gm("start a fight where /play is under way")
    return Fight(Countdown(visit.caller.channel, visit.user, visit.stamp), [], [], visit.rules)


def need_starter(visit: Visit, fight: Fight, to: str) -> None:
    """Refuse all but the fight's starter and GMs. `to` completes "Only … can"."""
    if not (visit.gm or fight.starter == visit.user):
        raise Refusal(f"Only whoever started this fight, or a GM, can {to}. {visit.who_is_a_gm}")


def need_part(visit: Visit, fight: Fight, to: str) -> None:
    """Refuse all but the fight's starter, its players and GMs. `to` completes "Only … can"."""
    owners = {fight.starter, *(each.owner for each in fight.combatants.values())}
    if not (visit.gm or visit.user in owners):
        raise Refusal(f"Only someone in this fight, or a GM, can {to}.")


def need_own_mind(visit: Visit, fight: Fight, combatant: Combatant) -> None:
    """Refuse all but a GM while the combatant is under mind control."""
    if fight.is_turned(combatant) and fight.full_sheet(combatant) and not visit.gm:
        raise Refusal(
            f"{combatant.name} isn't taking orders from you just now. The bot plays them."
        )


def _need_free_will(visit: Visit, fight: Fight, combatant: Combatant) -> None:
    """Refuse all but a GM a change of side for someone whom a condition controls or binds."""
    need_own_mind(visit, fight, combatant)
    if binding := fight.binding(combatant):
        visit.need_gm(f"change the side of someone who is {binding.name}")


def combatant_named(fight: Fight, name: str) -> Combatant:
    return pick("one in this fight", name, fight.combatants.values(), "/init show lists them.")


async def start(visit: Visit, names: str | None) -> list[Entrance]:
    """Start a fight here. Given names, bring them in and begin it at once."""
    if await visit.records.get(Countdown, visit.caller.channel):
        raise Refusal("There is already a fight here. /init show finds it, and /init end ends it.")
    fight = await new_fight(visit)
    entrances = []
    if names is not None:
        entrances = await _enter_all(visit, fight, names, None, None)
        countdown.begin(fight)
    await fights.save(visit, fight)
    return entrances


async def join(visit: Visit, sheet: Character | None, *, anyway: bool = False) -> Entrance | None:
    """Bring in this character, or else the user's active one.

    Someone with no character joins under their own name. Returns None if they must be asked first.
    """
    fight = await fights.current(visit)
    sheet = sheet or (None if anyway else await playing.active(visit))
    if sheet is None and fight.sheets and not anyway:
        return None
    name = sheet.name if sheet else clean_name(visit.caller.user_name)
    entrance = await _admit(visit, fight, name, sheet, None, joining=True)
    if sheet is None:
        fight.update(fight.joined, side="party")
    elif sheet.owner == visit.user:
        await playing.choose(visit, sheet)
    await fights.save(visit, fight)
    return entrance


async def add(visit: Visit, names: str, at: int | None, hp: int | None) -> list[Entrance]:
    """Bring the named into the fight, with their counts set to `at` or else rolled.

    Given `hp`, each alien or plain name among them has that much.
    """
    fight = await fights.current(visit)
    need_starter(visit, fight, "add to it. You can /init join")
    entrances = await _enter_all(visit, fight, names, at, hp)
    await fights.save(visit, fight)
    return entrances


async def _enter_all(
    visit: Visit, fight: Fight, text: str, at: int | None, hp: int | None
) -> list[Entrance]:
    entrances = []
    for listed in await roster.names_in(visit, text):
        if listed.everyone:
            sheets = await _party_outside(visit, fight)
        else:
            sheets = [await _sheet_for(visit, listed, text)]
        for sheet in sheets:
            if isinstance(sheet, Character) and not visit.controls(sheet):
                raise Refusal(
                    f"Only {sheet.name}'s player or a GM can bring them in. They can /init join."
                )
            name = clean_name(listed.name)
            if hp and sheet is None and (place := _without_hp(fight, name)):
                entrances.append(_give_hp(visit, fight, place, at, hp))
            else:
                entrant = _entrant(visit, fight, listed, sheet, hp)
                entrances.append(await _admit(visit, fight, name, entrant, at))
    return entrances


def _entrant(
    visit: Visit, fight: Fight, listed: Listed, sheet: Sheet | None, hp: int | None
) -> Sheet | None:
    """Return the sheet to bring in for a listed name: a character, a copy, bare HP, or none."""
    number = fight.joined + 1
    if isinstance(sheet, Alien):
        name = clean_name(listed.name) if listed.copy_of else sheet.name
        copy = aliens.copy_of(visit, sheet, name, number)
        return replace(copy, hp=hp, max_hp=hp) if hp else copy
    if sheet and hp:
        raise Refusal(f"{sheet.name} has HP already, on a sheet. Leave out hp, or add them apart.")
    if hp:
        return hp_for_a_name(visit.new_id(number), clean_name(listed.name), visit.user, hp)
    return sheet


def _without_hp(fight: Fight, name: str) -> Combatant | None:
    """Return the plain name that is in the fight already, if it has no HP yet."""
    place = find(name, fight.combatants.values())
    return place if place and not fight.sheet(place) else None


def _give_hp(visit: Visit, fight: Fight, place: Combatant, at: int | None, hp: int) -> Entrance:
    visit.need_control(place, "give HP to")
    sheet = hp_for_a_name(visit.new_id(place.number), place.name, place.owner, hp)
    sheet = replace(sheet, side=place.side or sheet.side, secret=place.side != "party")
    countdown.take_place(fight, place, sheet)
    if at:
        countdown.set_count(fight, place, at)
    count = countdown.count(fight, fight.combatants[place.number])
    return Entrance(place.name, count, "Set at" if at else "Still at", sheet, sheet.side)


async def _party_outside(visit: Visit, fight: Fight) -> list[Sheet | None]:
    """Return the party's members who aren't in this fight yet, or refuse if there are none."""
    whom = await party.usual(visit)
    if isinstance(whom, party.Undecided):
        raise Refusal("Nobody plays in this channel yet. Name them, or have them tap Join.")
    if outside := [each for each in whom.members if not fight.holder(each)]:
        return [*outside]
    if whom.fighting:
        raise fights.InAnotherFight("Nobody else who plays here is free.", whom.fighting)
    raise Refusal("Everyone who plays here is in this fight already.")


async def _sheet_for(visit: Visit, listed: Listed, text: str) -> Sheet | None:
    """Return the character or spawnable alien of that name, or None for a plain name.

    The user is asked about an unquoted name that is a ready-made alien's.
    """
    if listed.copy_of:
        saved = await aliens.to_spawn(visit, listed.copy_of)
        return saved if isinstance(saved, Alien) and not aliens.is_ready_made(saved) else None
    name = listed.name.removesuffix(_THE_ALIEN)
    if character := await visit.records.named([Character], name):
        return character
    alien = await aliens.to_spawn(visit, name)
    if not isinstance(alien, Alien) or (listed.quoted and aliens.is_ready_made(alien)):
        return None
    place = re.search(rf"(?:^|[,;\n&+]| and) *({re.escape(name)})(?= *(?:$|[,;\n&+]|and ))", text)
    if aliens.is_ready_made(alien) and name == listed.name and place:
        before, after = text[: place.start(1)], text[place.end(1) :]
        what = "alien" if alien.side == "aliens" else "person"
        readings = {f"The {what}": name + _THE_ALIEN, "Just the name": quoted(name)}
        raise Question(
            f"{alien.name} is a ready-made {what}, with a sheet and attacks.",
            text,
            [Reading(label, before + said + after) for label, said in readings.items()],
        )
    return alien


def place_left_by(fight: Fight, character: Character) -> Combatant | None:
    """Return the plain name that stayed when a sheet was deleted, if this one can take it up."""
    place = find(character.name, fight.combatants.values())
    return place if place and place.owner == character.owner and not fight.sheet(place) else None


async def _admit(
    visit: Visit,
    fight: Fight,
    name: str,
    sheet: Sheet | None,
    at: int | None,
    *,
    joining: bool = False,
) -> Entrance:
    """Put a sheet or a plain name into the countdown, in its old place if it had one."""
    if sheet and sheet.dead:
        raise Refusal(f"{sheet.name} is dead. A GM can change that with /gm status.")
    if isinstance(sheet, Character):
        # Ruling: a character is in one fight at a time, which holds their timed conditions.
        if not fight.holder(sheet) and (places := await fights.places_elsewhere(visit, [sheet.id])):
            raise fights.InAnotherFight("It is one fight at a time.", places, joining=joining)
        await playing.settle_here(visit, sheet)
    if sheet and (place := _old_place(fight, sheet)):
        if not at and place.due_at >= fight.tick:
            return Entrance(sheet.name, countdown.count(fight, place), "Still at")
        # Whoever has missed their turn is a latecomer.
        countdown.set_count(fight, place, count := at or countdown.roll_count(visit.dice))
        return Entrance(sheet.name, count, "Set at" if at else "Rolled")
    count = at or countdown.roll_count(visit.dice)
    name, owner = (sheet.name, sheet.owner) if sheet else (name, visit.user)
    countdown.join(fight, name, owner, count, sheet)
    spawn = sheet if isinstance(sheet, Spawn) else None
    return Entrance(name, count, "Set at" if at else "Rolled", spawn, spawn.side if spawn else None)


def _old_place(fight: Fight, sheet: Sheet) -> Combatant | None:
    """Put the sheet back where it was, if it has been in this fight before."""
    if isinstance(sheet, Character) and (place := place_left_by(fight, sheet)):
        countdown.take_place(fight, place, sheet)
        return place
    return countdown.come_back(fight, sheet)


async def fight_to_begin(visit: Visit) -> Fight:
    """Return this channel's fight, if it hasn't begun and the user may begin it."""
    fight = await fights.current(visit)
    if fight.tick:
        raise Refusal("This fight has already begun. /init show says who is up.")
    (need_part if fight.by_bot else need_starter)(visit, fight, "begin it")
    return fight


async def arrange(visit: Visit, name: str, at: int | None, side: Side | None) -> list[str]:
    """Set the count or the side of those named, and return their names."""
    fight = await fights.current(visit)
    listed = read_names(name, (each.name for each in fight.combatants.values()))
    whom = list(dict.fromkeys(combatant_named(fight, each.name) for each in listed))
    if at is None and side is None:
        raise Refusal("Give a count with at, or a side.")
    for combatant in whom:
        if at:
            need_starter(visit, fight, "set a count")
            countdown.set_count(fight, combatant, at)
        if side:
            visit.need_control(combatant, "choose a side for")
            _need_free_will(visit, fight, combatant)
            if fight.by_bot and side == "aliens":
                visit.need_gm("put someone with the aliens in an evening that the bot runs")
            fight.change_side(combatant, side)
    await fights.save(visit, fight)
    return [each.name for each in whom]


async def fight_to_spawn_into(visit: Visit) -> Fight:
    """Return this channel's fight, or a new one that waits for the players to join.

    Only its starter or a GM may spawn into it.
    """
    fight = await fights.load(visit) or await new_fight(visit)
    need_starter(visit, fight, "spawn aliens into it")
    return fight


async def spawn(
    visit: Visit,
    alien: Alien | ExpAlien | None,
    name: str,
    number: int | None,
    *,
    shared_die: bool,
    side: Side | None = None,
) -> list[Entrance]:
    """Put `number` copies of the alien into the fight, or refuse `name` if `alien` is None.

    With no number it is one, and unless that is ready-made, it goes by its own name.
    """
    fight = await fight_to_spawn_into(visit)
    if alien is None:
        raise await aliens.not_known(visit, name)
    entrances = bring_in(
        visit,
        fight,
        aliens.of_this_game(alien),
        number or 1,
        shared_die=shared_die,
        side=side,
        unique=number is None and not aliens.is_ready_made(alien),
    )
    await fights.save(visit, fight)
    return entrances


def bring_in(
    visit: Visit,
    fight: Fight,
    alien: Alien,
    number: int,
    *,
    shared_die: bool = False,
    side: Side | None = None,
    unique: bool = False,
    owner: str | None = None,
) -> list[Entrance]:
    """Put copies of an alien into the fight, numbered unless it is `unique`.

    They belong to `owner`, or else to the user.
    """
    limits.at_most(len(fight.combatants) + number, limits.COMBATANTS, "combatants in a fight")
    taken = {fold(each.name) for each in fight.combatants.values()}
    stem = alien.name[: limits.NAME - 4].rstrip()
    names = chain([alien.name] * unique, (f"{stem} {n}" for n in count(1)))
    horde = fight.joined + 1 if shared_die else 0
    entrances: list[Entrance] = []
    for name in islice((each for each in names if fold(each) not in taken), number):
        copy = aliens.copy_of(visit, alien, name, fight.joined + 1)
        shown = entrances[0].count if shared_die and entrances else countdown.roll_count(visit.dice)
        copy = replace(copy, side=side or copy.side, owner=visit.user if owner is None else owner)
        countdown.enlist(fight, name, copy.owner, shown, copy, horde)
        entrances.append(Entrance(name, shown, "Rolled", copy, copy.side))
    return entrances
