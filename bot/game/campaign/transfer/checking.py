"""Checking and cleaning a whole file before any of it is written."""

import json
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from bot.game.campaign.transfer.faults import (
    Fault,
    at,
    bounded,
    each_of,
    field,
    mistake_in_words,
    place_in_words,
    unique,
)
from bot.game.campaign.transfer.format import (
    FORMAT,
    VERSION,
    Campaign,
    SavedChallenge,
    SavedFight,
    SavedMacro,
    TableMacro,
)
from bot.game.dice.macros import macro_id, usable_name
from bot.game.sheets import own_conditions
from bot.rules import limits
from bot.rules.exp_aliens.alien import ExpAlien
from bot.rules.fight.conditions import Condition, ConditionRule, Effect
from bot.rules.fight.damage import read_amount, read_damage
from bot.rules.fight.state import Away, Combatant, Tuning
from bot.rules.invasion.invasion import Evening
from bot.rules.names import clean_line, clean_name, clean_notes, printable
from bot.rules.reading.attacks import usual_healing
from bot.rules.refusal import Refusal
from bot.rules.sheets.gear import Item, Weapon
from bot.rules.sheets.inventory import check_load
from bot.rules.sheets.sheet import Alien, S
from bot.rules.sheets.skills import STATS, exact_skill, skill_key
from bot.store.migrations import shapes_v1, shapes_v2

_ROOM_TO_GO_ON = 10**6  # for a fight's counters, which play goes on adding to
_LONGEST_CONDITION = 100 * limits.ROUNDS + 1  # ticks


M = TypeVar("M", SavedMacro, TableMacro)


def cleaned(file: Campaign) -> Campaign:
    """Return the campaign with its text cleaned, refusing any limit passed or name repeated."""
    # First, so that a file that could never fit is refused before any other work.
    limits.at_most(len(file.macros), limits.MACROS_PER_SERVER, "macros on a server")
    limits.at_most(len(file.shared_macros), limits.SHARED_MACROS, "shared macros")
    limits.at_most(len(file.roster), limits.SHEETS_PER_GAME, "characters and aliens in a game")
    limits.at_most(len(file.gear), limits.GEAR_PER_GAME, "kinds of home-made gear")
    limits.at_most(len(file.conditions), limits.CONDITIONS_PER_GAME, "home-made conditions")
    limits.at_most(len(file.invasions), limits.SHEETS_PER_GAME, "invasions in a file")
    limits.at_most(len(file.challenges), limits.SHEETS_PER_GAME, "challenges in a file")
    limits.at_most(len(file.sessions), 10 * limits.SHEETS_PER_GAME, "sessions in a file")
    limits.at_most(len(file.episodes), limits.EPISODES, "episodes")
    limits.at_most(len(file.fights), limits.FIGHTS_PER_GAME, "fights at once")
    limits.at_most(len(file.active), 10 * limits.SHEETS_PER_GAME, "choices of character")
    file = replace(
        file,
        part=printable(file.part)[:20],
        gear=each_of("gear", file.gear, _item),
        conditions=each_of(
            "conditions",
            file.conditions,
            lambda r: replace(_rule(r), name=own_conditions.usable_name(r.name)),
        ),
        characters=each_of("characters", file.characters, _sheet),
        aliens=each_of("aliens", file.aliens, _sheet),
        exp_aliens=each_of("exp_aliens", file.exp_aliens, _exp_alien),
        shared_macros=each_of("shared_macros", file.shared_macros, _macro),
        macros=each_of("macros", file.macros, _macro),
        active=each_of(
            "active", file.active, lambda c: replace(c, character=clean_name(c.character))
        ),
        invasions=each_of("invasions", file.invasions, _evening),
        challenges=each_of("challenges", file.challenges, _challenge),
        fights=each_of("fights", file.fights, _fight),
    )
    unique("name", (each.name for each in file.roster))
    unique("gear", (item.name for item in file.gear))
    unique("condition", (rule.name for rule in file.conditions))
    unique("invasion in channel", (each.id for each in file.invasions))
    unique("challenge in channel", (each.challenge.id for each in file.challenges))
    unique("session in channel", (each.id for each in file.sessions))
    unique("macro", (macro_id(each.owner, each.name) for each in file.macros))
    unique("shared macro", (skill_key(each.name) for each in file.shared_macros))
    unique("fight in channel", (each.countdown.id for each in file.fights))
    return file


def _sheet(sheet: S) -> S:
    bounded("hp", "HP", sheet.hp, 0, sheet.max_hp)
    sheet = replace(sheet, secret=isinstance(sheet, Alien) and sheet.secret)
    with at(".skills"):
        skills = [exact_skill(skill) for skill in sheet.skills]
        unique("skill", skills)
    if isinstance(sheet, Alien):
        sheet = replace(sheet, attacks=each_of("attacks", sheet.attacks, _weapon))
    sheet = replace(
        sheet,
        name=field("name", sheet.name, clean_name),
        concept=clean_line("a concept", sheet.concept, limits.CONCEPT),
        notes=clean_notes(sheet.notes),
        portrait=printable(sheet.portrait).strip(),
        stats={stat: sheet.stats[stat] for stat in STATS},
        skills=dict(zip(skills, sheet.skills.values(), strict=True)),
        gear=each_of("gear", sheet.gear, _item),
        conditions=each_of("conditions", sheet.conditions, _untimed),
    )
    with at(".gear"):
        unique("item", (item.name for item in sheet.gear))
        return check_load(sheet)


def _item(item: Item) -> Item:
    item = replace(item, name=field("name", item.name, clean_name))
    bounded("count", "Its count", item.count, 1, item.most)
    bounded("fired", "Rounds fired", item.fired, 0, item.weapon.ammo if item.weapon else 0)
    bounded("wear", "Wear", item.wear, 0, item.armor.av if item.armor else 0)
    if item.heals:
        item = replace(item, heals=field("heals", item.heals, usual_healing))
    if item.armor:
        item = replace(item, armor=replace(item.armor, counts_as=printable(item.counts_as)))
    if item.weapon is None:
        return item
    return replace(item, weapon=field("weapon", replace(item.weapon, name=item.name), _weapon))


def _weapon(weapon: Weapon) -> Weapon:
    field("damage", weapon.damage, read_damage)
    name = field("name", weapon.name, clean_name)
    weapon = replace(weapon, counts_as=printable(weapon.counts_as))
    effect = weapon.effect and field("effect", weapon.effect, _effect)
    return replace(weapon, name=name, damage=printable(weapon.damage), effect=effect)


def _rule(rule: ConditionRule) -> ConditionRule:
    if rule.harm and rule.harm.damage:
        with at(".harm.damage"):
            read_amount(rule.harm.damage, healing=rule.harm.heals)
    return replace(rule, name=field("name", rule.name, clean_name))


def _effect(effect: Effect) -> Effect:
    return effect if isinstance(effect, str) else _rule(effect)


def _condition(condition: Condition) -> Condition:
    if condition.damage:
        field("damage", condition.damage, read_damage)
    return replace(condition, effect=field("effect", condition.effect, _effect))


def _untimed(condition: Condition) -> Condition:
    """Return a sheet's condition, checked and without its ticks, which belong to a fight."""
    return replace(_condition(condition), ends_at=0, harms_at=0)


def _exp_alien(alien: ExpAlien) -> ExpAlien:
    return replace(alien, name=field("name", alien.name, clean_name))


def _macro(macro: M) -> M:
    return replace(macro, name=field("name", macro.name, usable_name), text=printable(macro.text))


def _evening(evening: Evening) -> Evening:
    plot = evening.invasion.plot
    bounded("scene", "Its scene", evening.scene, int(evening.under_way), len(plot))
    if evening.scene:
        bounded("way", "Its way", evening.way, 0, len(plot[evening.scene - 1]) - 1)
    if not any(each.kind == "boss" for each in plot[-1]):
        raise Refusal("An invasion's last scene must have the boss in it.")
    if any(each.kind == "parley" for ways in plot[:-1] for each in ways):
        raise Refusal("Only an invasion's last scene can be a parley.")
    unique("member", (each.owner for each in evening.members))
    return evening


def _challenge(saved: SavedChallenge) -> SavedChallenge:
    challenge = saved.challenge
    unique("sheet", challenge.who)
    most = challenge.rolls_each * len(challenge.who)
    limits.at_most(len(challenge.tries), most, "rolls in that challenge")
    return saved


def _tuning(tuning: Tuning) -> Tuning:
    def species(alien: Alien) -> Alien:
        return replace(_sheet(alien), owner="")

    boss = tuning.boss and field("boss", tuning.boss, species)
    return replace(tuning, alien=field("alien", tuning.alien, species), boss=boss)


def _fight(saved: SavedFight) -> SavedFight:
    countdown = saved.countdown
    gone = countdown.departed
    counters = countdown.tick, countdown.joined, gone.actions, gone.aliens, gone.slain
    bounded("countdown", "Each of its counts", max(counters), 0, _ROOM_TO_GO_ON)
    held = sum(len(each.conditions) for each in saved.combatants + saved.aliens)
    # Attacks may have added to the most that can be given by hand.
    limits.at_most(held, 2 * limits.CONDITIONS_IN_A_FIGHT, "conditions in a fight")

    def condition(each: Condition) -> Condition:
        limits.within("Its end", each.ends_at, 0, countdown.tick + _LONGEST_CONDITION)
        return _condition(each)

    def combatant(each: Combatant) -> Combatant:
        bounded("number", "Its number", each.number, 1, countdown.joined)
        bounded("due_at", "Its tick", each.due_at, 0, 2 * _ROOM_TO_GO_ON)
        bounded("actions", "That", each.actions, 0, _ROOM_TO_GO_ON)
        conditions = each_of("conditions", each.conditions, condition)
        aim = replace(each.aim.plain, weapon=clean_name(each.aim.weapon)) if each.aim else None
        name = field("name", each.name, clean_name)
        return replace(each, channel=countdown.id, name=name, aim=aim, conditions=conditions)

    def away(each: Away) -> Away:
        bounded("since", "Its tick", each.since, 0, countdown.tick)
        bounded("due_at", "Its tick", each.due_at, 0, 2 * _ROOM_TO_GO_ON)
        return replace(each, conditions=each_of("conditions", each.conditions, condition))

    with at(".countdown"):
        if gone.characters:
            gone = replace(gone, characters=each_of("departed.characters", gone.characters, away))
        tuning = countdown.tuning and field("tuning", countdown.tuning, _tuning)
    countdown = replace(countdown, departed=gone, tuning=tuning)
    combatants = each_of("combatants", saved.combatants, combatant)
    unique("combatant number", (str(each.number) for each in combatants))
    unique("sheet", (each.sheet for each in combatants if each.sheet))
    return SavedFight(countdown, combatants, each_of("aliens", saved.aliens, _sheet))


def check_file(data: bytes) -> bytes:
    """Return the campaign in a file, checked, cleaned and encoded again as compact JSON."""
    document = _decode(data)
    try:
        campaign = cleaned(msgspec.convert(document, Campaign, strict=False))
    except msgspec.ValidationError as error:
        cause = mistake_in_words(error, document, Campaign)
    except UnicodeError:
        cause = "It has a broken character in its text."
    except Fault as fault:
        cause = f"In {place_in_words(fault.args[0], document)}: {fault.args[1]}"
    else:
        return msgspec.json.encode(campaign)
    raise Refusal(f"Nothing was imported. {cause}")


def _decode(data: bytes) -> object:
    """Return the file's JSON, converted to the newest format."""
    try:
        document = json.loads(data, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError:
        raise Refusal("That file isn't UTF-8 text. Save it again as UTF-8.") from None
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That file isn't valid JSON. At line {error.lineno}, column {error.colno}: "
            f"{error.msg}. Check its commas, and that its quotes are straight ones."
        ) from None
    except (RecursionError, ValueError):
        raise Refusal("That file has a number or a nesting far beyond any sheet's.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(f'That isn\'t one of this bot\'s exports: it has no "format": "{FORMAT}".')
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise Refusal("That file is from a newer version of the bot. Ask its host to upgrade.")
    try:
        for number, convert in enumerate((shapes_v1.campaign, shapes_v2.campaign), 1):
            if str(document.get("version")) in (f"{number}", f"{number}.0"):
                document = convert(document)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        # The second format is near enough to the third for the usual check to name the fault.
        if str(version) in ("1", "1.0"):
            cause = printable(repr(error))[:200]
            raise Refusal(f"Nothing was imported. A sheet or fight is malformed: {cause}") from None
    return document


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Return a JSON object's pairs as a dict, refusing a field that is given twice."""
    unique("field", (name for name, _ in pairs), str)
    return dict(pairs)
