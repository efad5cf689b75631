"""Stats, and the skills that are rolled with them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, get_args

from bot.rules import limits
from bot.rules.names import clean_name, fold, quoted, typo, unquoted
from bot.rules.refusal import Question, Reading, Refusal

Stat = Literal["STR", "REF", "BLD", "INT", "WIL", "APP"]
STATS: tuple[Stat, ...] = get_args(Stat)
STAT_WORDS: dict[str, Stat] = {stat.lower(): stat for stat in STATS} | {
    "strength": "STR",
    "reflexes": "REF",
    "build": "BLD",
    "intelligence": "INT",
    "will": "WIL",
    "willpower": "WIL",
    "appearance": "APP",
}
# These give way to a skill or a macro of the same name, as those above do not.
STAT_SPELLINGS: dict[str, Stat] = STAT_WORDS | {"reflex": "REF", "refl": "REF", "intel": "INT"}

# Ruling: the book fixes only REF for Melee and Shooting.
SKILLS_BY_STAT: dict[Stat, str] = {
    "STR": "Swim",
    "REF": "Shooting Melee Athletics Drive Pilot Ski-ing Stealth",
    "INT": "Archeology Awareness Biology Chemistry Communications Computers Demolitions "
    "Electronics Gambling Gardening History Law Mechanic Medical Navigation Occult Physics",
    "WIL": "Leadership Streetwise",
    "APP": "Diplomacy Fast-talk Posing Singing",
}
BOOK_SKILLS: dict[str, Stat] = {
    skill: stat for stat, skills in SKILLS_BY_STAT.items() for skill in skills.split()
}


@lru_cache(maxsize=4096)
def skill_key(name: str) -> str:
    """Return the form in which two names of skills are compared."""
    return fold(name).replace("-", "")


SKILL_WORDS = {skill_key(skill): skill for skill in BOOK_SKILLS} | {
    "archaeology": "Archeology",
    "driving": "Drive",
    "fasttalking": "Fast-talk",
    "medicine": "Medical",
    "piloting": "Pilot",
    "swimming": "Swim",
}
# What other games call the book's stats and skills. These are offered, and never assumed.
_STATS_ELSEWHERE = {
    "STR": "might power muscle brawn",
    "REF": "dex dexterity agi agility speed reaction reactions",
    "BLD": "blood con constitution body bod toughness stamina endurance size",
    "INT": "iq smarts intellect wits brains",
    "WIL": "wp wis wisdom cool resolve guts courage",
    "APP": "attr cha charisma looks charm attractiveness",
}
_SKILLS_ELSEWHERE = {
    "Shooting": "shoot gun guns firearm firearms marksman marksmanship pistol pistols handgun "
    "handguns rifle rifles smg shotgun sniper sniping gunnery ranged rangedcombat smallarms "
    "gunplay gunslinging longarms automatics archery aim "
    "mg machinegun flamer flamethrower rocketlauncher heavyweapons",
    "Melee": "fight fighting brawl brawling punch unarmed martialarts boxing karate kungfu sword "
    "swords knife knives fencing handtohand closecombat club clubs "
    "blades fisticuffs wrestling judo cqc",
    "Awareness": "perception notice spot spothidden search listen observation alertness "
    "investigation investigate",
    "Stealth": "sneak sneaking hide hiding prowl infiltration shadowing",
    "Medical": "firstaid med medic doctor heal healing surgery paramedic",
    "Athletics": "climb climbing run running jump jumping throw throwing acrobatics dodge "
    "grenade grenades",
    "Computers": "hack hacking programming coding computing computeruse",
    "Diplomacy": "persuade persuasion negotiate negotiation etiquette rhetoric",
    "Fast-talk": "bluff bluffing lie lying deception deceive subterfuge",
    "Demolitions": "demo demos explosives bombs px",
    "Mechanic": "mech repair repairs engineering engineer",
    "Communications": "comms radio",
    "Pilot": "fly flying aviation aircraft plane helicopter boat boating sailing",
    "Drive": "driver car cars auto truck trucking motorcycle ground groundcraft",
    "Navigation": "nav navigate orienteering",
    "Leadership": "command",
    "Streetwise": "streetsmarts",
    "Gambling": "gamble poker",
    "Occult": "arcana",
    "Chemistry": "chem",
    "Gardening": "horticulture farming botany",
    "Ski-ing": "ski",
}
# Fields that the book divides among several skills.
_FIELDS = {
    word: skills.split()
    for words, skills in {
        "science sciences scientist": "Biology Chemistry Physics",
        "combat weapons weaponry soldier": "Shooting Melee",
        "tech technology technician": "Electronics Computers Mechanic",
        "vehicle vehicles": "Drive Pilot",
        "social talking speech": "Diplomacy Fast-talk Leadership",
    }.items()
    for word in words.split()
}
STAT_BY_WORD = {word: stat for stat, words in _STATS_ELSEWHERE.items() for word in words.split()}
SKILL_BY_WORD = {word: name for name, words in _SKILLS_ELSEWHERE.items() for word in words.split()}
# What is left of a word without these is shared by "Shooting", "Shooter" and "Sharpshooter".
_ENDING = re.compile(r"(?<=[a-z]{4})(?:ing|ers?|ors?|ists?|ions?|ive|ian|s?m[ae]n(?:ship)?|[esy])$")
_LANGUAGE = re.compile(
    r"(?:(?:foreign )?lang(?:uages?|\.)?|speaks?)[ :(/-]+(?P<first>[^\W\d][^()]*?)\)?"
    r"|(?P<second>.+?) (?:\((?:lang|language|fluent|native|basic)\)|(?<!sign )(?<!body )language)",
    re.IGNORECASE,
)
_SKILL_BY_ROOT = {
    _ENDING.sub("", word): skill for word, skill in (SKILL_BY_WORD | SKILL_WORDS).items()
}
_SHORTEST_ENDING_ROOT = 5  # letters; shorter ones end words by chance, as in Outlaw


def usual_stat(skill: str) -> Stat:
    """Return the stat that a skill is rolled with. Ruling: INT for languages and invented ones."""
    return BOOK_SKILLS.get(skill, "INT")


def with_levels(skills: dict[str, int], levels: dict[str, int]) -> dict[str, int]:
    """Return the skills with some levels changed. Level 0 takes a skill off the sheet."""
    merged = {skill: level for skill, level in (skills | levels).items() if level}
    limits.at_most(len(merged), limits.SKILLS, "skills on a sheet")
    return merged


def exact_skill(name: str, known: Iterable[str] = ()) -> str:
    """Return the skill with just this name, and refuse a name that no skill may have.

    This is for a name from a file or a menu, or in quotes: it is never asked about or corrected.
    """
    name = clean_name(name)
    key = skill_key(name)
    if key in STAT_WORDS:
        raise Refusal(f"{name} is a stat, not a skill.")
    if not name[0].isalpha():
        raise Refusal(f"A skill's name must start with a letter, and “{name}” doesn't.")
    own = (skill for skill in known if skill_key(skill) == key)
    return SKILL_WORDS.get(key) or next(own, clean_name(name[0].upper() + name[1:]))


def skill_named(typed: str, known: Iterable[str] = ()) -> str:
    """Return the skill that a person means: the book's, one that is `known`, or else a new one.

    Ruling: a slip for a book skill is that skill. A near spelling or a synonym is asked about.
    """
    known = list(known)
    if inside := unquoted(typed):
        return exact_skill(inside, known)
    whole = clean_name(typed)
    if skill_key(whole) in map(skill_key, known):
        return exact_skill(whole, known)
    name = exact_skill(_undecorated(whole), known)
    if name in BOOK_SKILLS or name in known:
        return name
    if slipped := _slip_for(name):
        return slipped
    if like := skills_like(name)[:4]:
        cause = f"Is “{name}” the book's {' or '.join(like)}, or a new skill, rolled with INT?"
        new = Reading(f"New skill: {name[:30]}", quoted(name))
        raise Question(cause, typed, [*(Reading(skill, skill) for skill in like), new])
    return name


def _undecorated(name: str) -> str:
    """Return the name without "Language:", or a book skill's speciality."""
    if language := _LANGUAGE.fullmatch(name):
        return language["first"] or language["second"]
    general, *special = re.split(r" ?[(\[:]| - ", name)
    skill = SKILL_WORDS.get(skill_key(general))
    # "Pilot (car)" is another game's way to say Drive.
    meant = skills_like("".join(special).strip(" )]"), loosely=False)
    return general if skill and meant in ([], [skill]) else name


def _slip_for(name: str) -> str | None:
    """Return the book skill that this surely is, but for accents or one slip.

    A slip in a short word, or at its start, often makes another skill: Plot, Diving, Signing.
    """
    bare = unicodedata.normalize("NFD", skill_key(name)).encode("ascii", "ignore").decode()
    alike = (known for known in SKILL_WORDS if len(known) >= 7 and known[:3] == bare[:3])
    return SKILL_WORDS.get(next((known for known in alike if typo(bare, known) == "slip"), bare))


def stats_like(word: str) -> list[str]:
    """Return the stats that a word may be: by another game's name, or misspelt."""
    key = skill_key(word)
    if key in STAT_BY_WORD:
        return [STAT_BY_WORD[key]]
    near = (stat for known, stat in STAT_SPELLINGS.items() if key[2:] and typo(key, known))
    return list(dict.fromkeys(near))


def skills_like(name: str, *, loosely: bool = True) -> list[str]:
    """Return the book skills that a name may be: a synonym, misspelt, or `loosely`, in part."""
    key = skill_key(name)
    if named := SKILL_BY_WORD.get(key) or SKILL_BY_WORD.get(key.removesuffix("s")):
        return [named]
    like = [skill for known, skill in SKILL_WORDS.items() if len(known) > 4 and typo(key, known)]
    if loosely:
        like += _FIELDS.get(key, [])
        like += [skill for known, skill in SKILL_WORDS.items() if key[2:] and known.startswith(key)]
        for word in re.findall(r"[\w-]+", name):
            part = skill_key(word)
            like.append(SKILL_WORDS.get(part) or SKILL_WORDS.get(f"{part}s") or "")
            like += [SKILL_BY_WORD.get(part, ""), *_with_root_of(part)]
    return list(dict.fromkeys(filter(None, like)))


def _with_root_of(word: str) -> list[str]:
    """Return the skills that a word is another form of, alone or at the end of a compound."""
    mine = _ENDING.sub("", word)
    return [
        skill
        for root, skill in _SKILL_BY_ROOT.items()
        if mine == root or (len(root) >= _SHORTEST_ENDING_ROOT and mine.endswith(root))
    ]
