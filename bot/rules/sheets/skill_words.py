"""What other games call the book's stats and skills. These are offered, and never assumed."""

import re

from bot.rules.words import word_set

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
FIELDS = {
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
ENDING = re.compile(r"(?<=[a-z]{4})(?:ing|ers?|ors?|ists?|ions?|ive|ian|s?m[ae]n(?:ship)?|[esy])$")

# These stand beside numbers on a sheet, but name neither a skill nor a character.
BOOKKEEPING = word_set(
    "hp xp age height weight load total point points pts level levels lvl rank dice die pool bonus "
    "skill skills stat stats gear inventory equipment notes name spent left unspent remaining plus "
    "minus now max everything character char sheet player session campaign draft"
)

# What a paper sheet puts around a skill's name: "Shooting (REF)", "REF + Shooting", "Shooting lvl".
_STAT = "(?:str|ref|bld|int|wil|app|strength|reflex(?:es)?|intelligence|willpower|appearance)"
_LEVEL = (
    r"(?:levels?|lvl?|ranks?|rating|points?|pts?|dots?|skill|at|in|into|on|of|is|x|×|both|all|each)"
)
DECORATION = re.compile(
    rf" ?[(\[]{_STAT}[)\]]|^{_STAT} ?[-+/:] ?|^(?:str|ref|bld|int|wil|app) | ?[-+/] ?{_STAT}$"
    rf"| (?:str|ref|bld|int|wil|app)$|^(?:{_LEVEL} )+|(?:[ :(-]+{_LEVEL}\.?)+$",
    re.IGNORECASE,
)
# The stat of "Cooking (WIL) 2" in the name, or of "Cooking 2 (WIL)" in what follows the name.
STAT_IN_NAME = re.compile(rf"(?i)\b{_STAT}\b")
STAT_AFTER = re.compile(rf"(?i)[ :=+-]*\d+ ?\({_STAT}\)")
LANGUAGE = re.compile(
    r"(?:(?:foreign )?lang(?:uages?|\.)?|speaks?)[ :(/-]+(?P<first>[^\W\d][^()]*?)\)?"
    r"|(?P<second>.+?) (?:\((?:lang|language|fluent|native|basic)\)|(?<!sign )(?<!body )language)",
    re.IGNORECASE,
)
