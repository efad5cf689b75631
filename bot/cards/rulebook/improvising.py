"""Our rulings on what the book leaves to the GM."""

from bot.cards.fight.conditions import describe
from bot.cards.rulebook.rule import Rule
from bot.cards.text import Line, bold, capital
from bot.odds.encounters import ACTIONS_EACH, BANDS
from bot.rules.campaign.house_rules import HouseRules
from bot.rules.dice.pool import CALLED_SHOT, EASIEST_HEAD_SHOT
from bot.rules.fight.actions import LONGEST_DELAY, TICKS_A_SUCCESS
from bot.rules.fight.attacks import FAR_OFF
from bot.rules.fight.conditions import CONDITIONS, ConditionRule
from bot.rules.fight.engine import MOST_IN_ONE_RUN

_UP_TO_THE_GM: list[Line] = ["It leaves this to the GM."]


def _preset(name: str, rule: ConditionRule) -> Line:
    return [bold(name), f" · {describe(rule)}"]


def modifiers(rules: HouseRules) -> Rule:
    return Rule(
        _UP_TO_THE_GM,
        [
            "Modifiers add up. Difficulty stays within 2–10, and they never take the last die.",
            f"A called shot is one shot or blow, {CALLED_SHOT} harder, and can't pass 10. The head "
            f"is never easier than {EASIEST_HEAD_SHOT}.",
            "A blast has one pool, which is as hard as for its easiest target.",
            "/fix corrects the latest attack, and keeps its dice.",
        ],
    )


def other_actions(rules: HouseRules) -> Rule:
    return Rule(
        _UP_TO_THE_GM,
        [
            "Each of these is one action. Something else, or /act, spends a turn on anything.",
            *(
                _preset(label, CONDITIONS[effect])
                for label, effect in (
                    ("Take cover", "cover"),
                    ("Aim", "aiming"),
                    ("Dodge", "dodging"),
                )
            ),
            "Take cover and Aim are quick: you act again on the next tick, with no new die. A "
            "second one in a row takes an ordinary turn.",
            "Hand over gives an item to someone on your side.",
            "First aid is INT + Medical at 6, and heals 1 HP a success. Each patient gets one try "
            "between rests. It gets the downed up. With a thing that heals, a success heals its "
            "dice instead. That uses the thing up, and not the patient's try.",
            "Whoever flees or surrenders is a neutral. A neutral takes no turns, and the bot never "
            "picks one as a target. Whoever comes back has the turn and the conditions that they "
            "left with. A character is in one fight at a time.",
            "As loot, dead aliens give anything, and those who surrendered give their gear.",
            "In an opposed check, a tie goes to the party.",
        ],
    )


def stunts(rules: HouseRules) -> Rule:
    return Rule(
        _UP_TO_THE_GM,
        [
            "A stunt is an action. Roll a skill that you have a level in, at 6. Each success "
            f"delays one foe by {TICKS_A_SUCCESS} ticks, up to {LONGEST_DELAY}.",
            "The foe leaves its horde, and can't be delayed again until it has acted.",
            "Each skill works once a fight for each character. No typed bonus counts.",
            "If you are down, you may heckle once a fight, while a friend stands. That is a stunt "
            "out of turn, with half the dice, rounded up.",
        ],
    )


def challenges(rules: HouseRules) -> Rule:
    return Rule(
        _UP_TO_THE_GM,
        [
            "The party needs so many successes in all. Each player rolls one of the skills on "
            "offer, or any other at 2 harder, and nobody uses the same skill twice.",
            "A party of four or more has one roll each, two or three have two each, and one alone "
            "has three. A botch counts as no successes.",
        ],
    )


def alien_tactics(rules: HouseRules) -> Rule:
    return Rule(
        _UP_TO_THE_GM,
        [
            "You stand at the range of your last attack, or at point blank after melee. Before "
            "your first, you are at medium range.",
            "Aliens shoot you at that range. Their blows at long range are "
            f"{FAR_OFF.harder} harder.",
            "They go for the near and the sturdy. Your chance of being drawn as a target goes by "
            "(HP × nearness)², where nearness is 4 at point blank, and 3, 2 and 1 beyond it.",
            "Anyone whose HP is secret counts as average. A target that a GM picks stays picked.",
        ],
    )


def conditions(rules: HouseRules) -> Rule:
    presets = [_preset(capital(word), rule) for word, rule in list(CONDITIONS.items())[2:]]
    return Rule(
        ["It has stun and flame, and lets aliens have any abilities."],
        [
            *presets,
            f"Here a round is {rules.round_ticks} ticks. Powers, and conditions that a GM adds "
            "with no duration, stay until removed. All others end with the fight or a rest, "
            "and those that count rounds end at 0 HP.",
        ],
    )


def orders(rules: HouseRules) -> Rule:
    return Rule(
        _UP_TO_THE_GM,
        [
            "With /init auto or Keep going, the bot attacks, retargets and reloads for you. It "
            "never spends grenades, rockets or Dumb Luck.",
            "Orders lapse when you are badly hurt, unless you said otherwise, or out of ammo. "
            "Aliens and allies fight to the end.",
            f"The bot stops when a player fails a save, and after {MOST_IN_ONE_RUN} actions.",
            "Nudge pings whoever is up, once in 12 hours. After a day's silence, the bot can stand "
            "in for them until they are back.",
        ],
    )


def encounters(rules: HouseRules) -> Rule:
    bands: list[Line] = [
        [bold(capital(danger)), " · the party wins {:.0%} to {:.0%}".format(*band.wins)]
        for danger, band in BANDS.items()
    ]
    return Rule(
        _UP_TO_THE_GM,
        [
            *bands,
            f"A tuned fight usually takes at most {ACTIONS_EACH} actions for each of the party.",
            "In an invasion, a tenth of the people hang on a challenge, a third on the skirmish, "
            "and the rest on the boss. Talking it round earns the same XP as killing it.",
            "In /play, wounds heal and guns are filled between scenes.",
            "A known weakness is an action, at difficulty 6. It works once, and takes half of the "
            "boss's full HP.",
        ],
    )
