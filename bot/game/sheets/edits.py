"""Changes to a sheet, as /char edit, /gm set and /alien take them. None leaves a field alone."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.game.fight import fights
from bot.game.sheets import catalogue, own_conditions, playing, roster
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.campaign.healing import with_hp
from bot.rules.fight.conditions import Condition, lasting
from bot.rules.names import N, clean_line, clean_name, clean_notes, find, fold, pick, split_list
from bot.rules.reading.attacks import OwnConditions, read_attacks
from bot.rules.reading.conditions import read_effect
from bot.rules.reading.gear import read_gear
from bot.rules.reading.held import held_item
from bot.rules.reading.scores import read_scores, read_skills, read_tenths
from bot.rules.refusal import Refusal, agreed
from bot.rules.sheets import inventory
from bot.rules.sheets.gear import Ammo, Av
from bot.rules.sheets.portrait import checked_portrait
from bot.rules.sheets.sheet import ALIEN_STATS, Alien, Character, FullHp, Hp, S, Sheet, Spawn
from bot.rules.sheets.skills import with_levels

# A command's option can't be sent empty, so these clear a field.
_NOTHING = ("", "-", "none")


class Edits(Struct, frozen=True, kw_only=True):
    name: str | None = None
    concept: str | None = None
    portrait: str | None = None
    notes: str | None = None
    owner: str | None = None
    stats: str | None = None
    skills: str | None = None
    max_hp: FullHp | None = None
    hp: Hp | None = None
    gear: str | None = None
    item: str | None = None
    av: Av | None = None
    loaded: Ammo | None = None
    # Characters only
    xp: Annotated[float, Meta(ge=0, le=limits.XP_TENTHS // 10)] | None = None
    skill_points: Annotated[int, Meta(ge=0, le=10_000)] | None = None
    # Aliens only
    attacks: str | None = None
    hide: Av | None = None
    stun_immune: bool | None = None
    powers: str | None = None

    def with_typed_hp(self) -> "Edits":
        """Return the edits with any HP that is among the stats, as in "STR 7 … HP 110", set."""
        _check_is_no_change(self.stats)
        hp = read_scores(self.stats, ALIEN_STATS).hp() if self.stats else None
        if hp is None:
            return self
        hurt = agreed("hp", self.hp, hp.now if hp.now < hp.most else None)
        return replace(self, max_hp=agreed("hp", self.max_hp, hp.most), hp=hurt)


async def save(visit: Visit, sheet: S, edits: Edits) -> S:
    """Apply the edits, with any new name or owner, and stage the sheet if it changed."""
    if edits == Edits():
        raise Refusal("Give at least one thing to change.")
    edits = edits.with_typed_hp()
    if sheet.only_hp and edits != Edits(name=edits.name, hp=edits.hp, max_hp=edits.max_hp):
        raise Refusal(f"{sheet.name} is only a name with HP. /alien create makes a whole sheet.")
    if edits.hp is not None:
        roster.in_play(sheet)
    edited = await apply(visit, sheet, edits)
    if edits.name is not None:
        edited = replace(edited, name=await _new_name(visit, sheet, edits.name))
    if edits.owner is not None and edits.owner != sheet.owner:
        edited = replace(edited, owner=edits.owner)
        if isinstance(edited, Character):
            await playing.keep_in_reserve(visit, edited)
    if isinstance(edited, Alien) and (edits.owner or edited.owner == visit.user):
        edited = replace(edited, by_gm=visit.gm and edited.owner == visit.user)
    if edited != sheet:
        visit.records.put(edited)
    return edited


async def apply(visit: Visit, sheet: S, edits: Edits) -> S:
    """Return the sheet with all the edits but its name and owner. Nothing is staged."""
    own = await own_conditions.every(visit) if edits.attacks or edits.powers else []
    sheet = _edit_alien(
        _edit_character(_edit_scores(_edit_words(sheet, edits), edits), edits), edits, own
    )
    sheet = _edit_powers(sheet, edits.powers, own) if edits.powers is not None else sheet
    if edits.gear is not None:
        read = partial(read_gear, catalogue=await catalogue.catalogue(visit), held=sheet.gear)
        kept, new = _merged("item", sheet.gear, edits.gear, read)
        sheet = inventory.receive(replace(sheet, gear=kept), new)
    return inventory.check_load(_edit_item(sheet, edits))


async def _new_name(visit: Visit, sheet: Sheet, typed: str) -> str:
    """Return the cleaned new name, refusing one that is taken, here or in the sheet's fight."""
    name = (
        clean_name(typed)
        if isinstance(sheet, Spawn)
        else await roster.free_name(visit, typed, sheet)
    )
    for place in await fights.places_of(visit, [sheet.id]):
        fight = await fights.load(visit, place.channel)
        other = find(name, fight.combatants.values()) if fight else None
        if other and other.sheet != sheet.id:
            raise Refusal(f"{other.name} is already in {sheet.name}'s fight. Choose another name.")
    return name


def _said(text: str) -> str:
    """Return the text, or "" if it is a word for clearing a field."""
    return "" if fold(text) in _NOTHING else text


def _merged(
    what: str, held: Sequence[N], text: str, read: Callable[[str], Sequence[N]]
) -> tuple[tuple[N, ...], Sequence[N]]:
    """Return the held things to keep, and the typed ones to add.

    What isn't mentioned stays, except that "no X" removes X, and a word for nothing removes all.
    """
    if not _said(text):
        return (), ()
    if removal := re.match(r"(?i)\s*no\s+(.*)", text):
        gone = [pick(what, name, held) for name in split_list(removal[1])]
        return tuple(each for each in held if each not in gone), ()
    new = read(text)
    return tuple(each for each in held if not find(each.name, new)), new


def _edit_words(sheet: S, edits: Edits) -> S:
    if edits.concept is not None:
        sheet = replace(
            sheet, concept=clean_line("a concept", _said(edits.concept), limits.CONCEPT)
        )
    if edits.notes is not None:
        sheet = replace(sheet, notes=clean_notes(_said(edits.notes)))
    if edits.portrait is not None:
        sheet = replace(sheet, portrait=checked_portrait(_said(edits.portrait)))
    return sheet


def _check_is_no_change(scores: str | None) -> None:
    if re.search(r"\+\s*\d", scores or ""):
        raise Refusal("Give the new score, such as REF 7, and not a change to it.")


def _edit_scores(sheet: S, edits: Edits) -> S:
    _check_is_no_change(edits.skills)
    if edits.stats is not None:
        sheet = replace(sheet, stats=sheet.stats | read_scores(edits.stats, ALIEN_STATS).stats())
    if edits.skills is not None:
        levels = read_skills(edits.skills, sheet.skills)
        sheet = replace(sheet, skills=with_levels(sheet.skills, levels))
    if edits.max_hp is not None:
        hp = edits.max_hp if sheet.hp == sheet.max_hp else sheet.hp
        sheet = with_hp(replace(sheet, max_hp=edits.max_hp), hp)
    if edits.hp is not None:
        if edits.hp > sheet.max_hp:
            raise Refusal(f"{sheet.name}'s full HP is {sheet.max_hp:,}. Raise max_hp too.")
        sheet = with_hp(sheet, edits.hp)
    return sheet


def _edit_character(sheet: S, edits: Edits) -> S:
    if not isinstance(sheet, Character) and (edits.xp, edits.skill_points) != (None, None):
        raise Refusal("Aliens have no XP or skill points. Set their skills directly.")
    if edits.xp is not None:
        sheet = replace(sheet, xp_tenths=read_tenths(edits.xp))
    if edits.skill_points is not None:
        sheet = replace(sheet, skill_points=edits.skill_points)
    return sheet


def _edit_alien(sheet: S, edits: Edits, own: OwnConditions) -> S:
    if not isinstance(sheet, Alien):
        return sheet
    attacks = sheet.attacks
    if edits.attacks is not None:
        read = partial(read_attacks, own=own, held=attacks)
        kept, new = _merged("attack", attacks, edits.attacks, read)
        places = {attack.name: at for at, attack in enumerate(attacks)}
        attacks = tuple(sorted((*kept, *new), key=lambda a: places.get(a.name, len(places))))
        limits.at_most(len(attacks), limits.ATTACKS, "attacks on an alien")
    immune = sheet.immune
    if edits.stun_immune is not None:
        immune = tuple(each for each in immune if each != "stun") + ("stun",) * edits.stun_immune
    return replace(
        sheet,
        attacks=attacks,
        hide=sheet.hide if edits.hide is None else edits.hide,
        immune=immune,
    )


def _edit_powers(sheet: S, text: str, own: OwnConditions) -> S:
    def read(text: str) -> list[Condition]:
        names = [name for part in split_list(text) for name in re.split(" (?:and|&) ", part)]
        limits.at_most(len(names), limits.CONDITIONS_AT_ONCE, "conditions on one fighter")
        powers = [Condition(read_effect(name, own), lasting=True) for name in names]
        return list({fold(each.name): each for each in powers}.values())

    kept, new = _merged("power", lasting(sheet.conditions), text, read)
    passing = [each for each in sheet.conditions if not (each.lasting or find(each.name, new))]
    conditions = (*passing, *kept, *new)
    limits.at_most(len(conditions), limits.CONDITIONS_AT_ONCE, "conditions on one fighter")
    return replace(sheet, conditions=conditions)


def _edit_item(sheet: S, edits: Edits) -> S:
    if (edits.item is None) != (edits.av is None and edits.loaded is None):
        raise Refusal("Give an item together with its av or its loaded rounds.")
    if edits.item is None:
        return sheet
    item = new = held_item(f"item on {sheet.name}", edits.item, sheet.gear)[0]
    if edits.av is not None:
        if item.armor is None:
            raise Refusal(f"{item.name} isn't armor, so it has no AV.")
        new = replace(new, wear=item.armor.av - limits.within("Its AV", edits.av, 0, item.armor.av))
    if edits.loaded is not None:
        if not (item.weapon and item.weapon.ammo):
            raise Refusal(f"{item.name} takes no ammo.")
        full = item.weapon.ammo
        new = replace(new, fired=full - limits.within("Its rounds", edits.loaded, 0, full))
    return inventory.swap(sheet, item, new)
