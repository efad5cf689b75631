"""Finding a rule, and its card."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from bot.cards.card import Card
from bot.cards.rulebook import campaign, exp_aliens, fighting, improvising
from bot.cards.rulebook.rule import Rule
from bot.cards.text import Line, bold, pieces
from bot.game.fight.improvising import STOCK
from bot.rules import limits
from bot.rules.campaign.house_rules import HouseRules
from bot.rules.fight.conditions import CONDITIONS
from bot.rules.names import fold, similar
from bot.rules.refusal import Question, Reading, Refusal
from bot.rules.sheets.book_gear import ALSO_CALLED, BOOK_GEAR

TOPICS: dict[str, Callable[[HouseRules], Rule]] = {
    "Pools and botches": fighting.pools,
    "Dumb Luck": fighting.luck,
    "Initiative": fighting.initiative,
    "Attacks, range and bursts": fighting.attacks,
    "Damage and hit location": fighting.damage,
    "Weapons": fighting.weapons,
    "Armor": fighting.armor,
    "Stun": fighting.stun,
    "Flame and fire": fighting.fire,
    "Modifiers and called shots": improvising.modifiers,
    "Other actions and first aid": improvising.other_actions,
    "Stunts and heckling": improvising.stunts,
    "Whom aliens go for": improvising.alien_tactics,
    "Conditions and powers": improvising.conditions,
    "Standing orders": improvising.orders,
    "Challenges": improvising.challenges,
    "Encounters and invasions": improvising.encounters,
    "Characters": campaign.characters,
    "Skills": campaign.skills,
    "Healing": campaign.recovery,
    "Experience (XP)": campaign.xp,
    "Aliens": campaign.aliens,
    "EXP attack tables": exp_aliens.attacks,
    "EXP aliens": exp_aliens.aliens,
    "EXP random tables": exp_aliens.random_tables,
}
_ACTIONS, _CONDITIONS = "Other actions and first aid", "Conditions and powers"
# Where to go for a term that several rules mention, or that its own rule doesn't use.
_INDEX = {
    "Pools and botches": "dice, roll, difficulty, success, fumble, botch",
    "Dumb Luck": "reroll",
    "Initiative": "init, turn, order, turn order, pass",
    "Attacks, range and bursts": "attack, combat, grenade, reload, shooting, melee, autofire",
    "Damage and hit location": "head, headshot, death, dying, unarmed, crit, tens, exploding",
    "Weapons": "ammo, ammunition, grenade, gun, gear, equipment",
    "Armor": "armour, av",
    "Flame and fire": "put out",
    _CONDITIONS: "poison, break free",
    "Stunts and heckling": "heckle, delay",
    "Standing orders": "auto, nudge, post, keep going",
    "Characters": "stat, hp, hit points, creation, load, encumbrance",
    "Healing": "rest, hospital",
    "Experience (XP)": "xp, advance, levelling",
}
_FILLER = frozenset("a an and the of for to how do doe i work what is rule".split())


def rule_card(topic: str, rules: HouseRules) -> Card:
    rule = TOPICS[topic](rules)
    lines: list[Line] = [[bold("📖 The book")], *rule.book, [bold("⚖️ Our rulings")], *rule.rulings]
    return Card(topic, lines, own_words=True)


def topic_named(typed: str) -> str:
    """Return the topic with that name, or else the one whose rule holds those words.

    Raises a Question if there are several or only near misses, and refuses if there are none.
    """
    found = topics_for(typed) if fold(typed) else []
    if len(found) == 1:
        return found[0]
    offers = found[:5] or similar(typed[: limits.NAME], TOPICS, cutoff=75)
    if not offers:
        raise Refusal(f"No rule mentions “{typed[: limits.NAME]}”. Pick one from the list.")
    asks = "Several rules mention" if found else "No rule mentions"
    message = f"{asks} “{typed[: limits.NAME]}”. Did you mean {' or '.join(offers)}?"
    raise Question(message, typed, [Reading(topic, topic) for topic in offers])


def topics_for(typed: str) -> list[str]:
    """Return the matching topics, likeliest first: by name, by the index, or by a rule's words."""
    if exact := [topic for topic in TOPICS if fold(topic) == fold(typed)]:
        return exact
    words = _term(typed[: limits.NAME])
    if words and (indexed := _index().get(words)):
        return indexed
    named = [topic for topic in TOPICS if _occurrences(_words(topic), words)]
    starting = [topic for topic in named if words and _occurrences(_words(topic)[:1], words[:1])]
    if named:
        return starting or named
    counts = {topic: _occurrences(_words_of_rule(topic), words) for topic in TOPICS}
    return sorted(filter(counts.__getitem__, TOPICS), key=lambda topic: -counts[topic])


@cache
def _index() -> dict[tuple[str, ...], list[str]]:
    """Return the topics for each term: those above, and every action, condition and item."""
    index: dict[tuple[str, ...], list[str]] = {}
    for topic, terms in _INDEX.items():
        for term in terms.split(", "):
            index.setdefault(_term(term), []).append(topic)
    own_topics = {"stun": "Stun", "flame": "Flame and fire"}
    things = [
        (name, own_topics.get(word, _CONDITIONS))
        for word, rule in CONDITIONS.items()
        for name in (word, rule.name)
    ]
    things += [(name, _ACTIONS) for action in STOCK for name in action.names]
    kinds = {
        each.name: "Weapons" if each.weapon else "Armor"
        for each in BOOK_GEAR
        if each.weapon or each.armor
    }
    things += [
        *kinds.items(),
        *((word, kinds[name]) for word, name in ALSO_CALLED.items() if name in kinds),
    ]
    return {_term(name): [topic] for name, topic in things} | index


def _term(text: str) -> tuple[str, ...]:
    """Return the text's stemmed words, without filler."""
    return tuple(word for word in _words(text) if word not in _FILLER)


def _words(text: str) -> list[str]:
    """Return the text's words in lower case, without -ing, -ed or -s."""
    words = re.findall(r"\w+", text.casefold())
    return [re.sub(r"(?<=\w{3})(?:ing|ed|s)$", "", word) for word in words]


def _occurrences(text: list[str], words: Sequence[str]) -> int:
    """Count how often the rarest of the words is in the text, whole or as the start of a word."""
    return min((sum(each.startswith(word) for each in text) for word in words), default=1)


@cache
def _words_of_rule(topic: str) -> list[str]:
    rule = TOPICS[topic](HouseRules())
    parts = (piece for line in (*rule.book, *rule.rulings) for piece in pieces(line))
    text = " ".join(part if isinstance(part, str) else part.text for part in parts)
    return _words(f"{topic} {_INDEX.get(topic, '')} {text}")
