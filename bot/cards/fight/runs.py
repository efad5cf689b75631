"""All that one tap set off: an action, what the bot then played, and conditions ticking."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct

from bot.cards.card import A_PHONEFUL, Card, Reply
from bot.cards.dice.faces import pool_faces, working
from bot.cards.dice.modifiers import modifier_lines
from bot.cards.fight.actions import action_card
from bot.cards.fight.hits import injury_lines, now_at, save_line, takes
from bot.cards.text import Line, Piece, bold, counted, listed, numbered, pieces, small
from bot.game.fight.turns import Played
from bot.rules.fight.acted import Acted
from bot.rules.fight.attacks import Attacked
from bot.rules.fight.conditions import CONDITIONS
from bot.rules.fight.engine import Event
from bot.rules.fight.injury import Injury
from bot.rules.fight.orders import Lapsed
from bot.rules.fight.timed_conditions import Harmed, WoreOff
from bot.rules.sheets.sheet import Alien, Character, Sheet

# A run of more events than this is summed up. Under another card there is less room.
_TOLD_IN_FULL, _UNDER_A_CARD = 8, 2
_FIGHTERS = 12  # whose totals are shown


def _harm_line(harmed: Harmed) -> Line:
    assert harmed.rule.harm
    rule = harmed.rule
    cause = "" if rule in CONDITIONS.values() else f" ({rule.name})"
    start = f"{rule.icon} {harmed.name} {harmed.rule.harm.verb}{cause}: ".lstrip()
    line = working(harmed.damage.term, iter(harmed.damage.throws), [start])
    state = f" · {now_at(harmed.after)}" if harmed.after else ""
    return [*line, " = ", bold(harmed.damage.total), state]


def _attack_lines(attack: Attacked) -> list[Line]:
    pool, whom = attack.pool, listed(attack.targets, 2)
    wounds = [injury.wound for injury in attack.injuries if injury.hits]
    result = f"hits {whom}" + (f" for {sum(wounds)}" if wounds else "")
    rolled = [f"{attack.weapon.name} at {pool.difficulty}: ", *pool_faces(pool)]
    return [
        f"{attack.attacker.name} {result if pool.succeeded else f'misses {whom}'}",
        small([*rolled, ", a botch" if pool.botched else ""]),
        *modifier_lines(attack.plan),
        *(small(line) for injury in attack.injuries for line in injury_lines(injury)),
    ]


def _brief(event: Event) -> list[Line]:
    match event:
        case Harmed():
            return [_harm_line(event)]
        case WoreOff():
            return [f"{event.name} is no longer {event.rule.name}"]
        case Lapsed():
            return []
        case Attacked():
            return _attack_lines(event)
    card = action_card(event)
    return [card.title, *map(small, card.lines)]


def _lapses(events: Sequence[Event]) -> list[Line]:
    whose: dict[str, list[str]] = defaultdict(list)
    for event in events:
        if isinstance(event, Lapsed):
            whose[event.why].append(event.name)
    return [f"Orders end for {numbered(names)}: {why}" for why, names in whose.items()]


class _Tally(Struct):
    """What a run came to for one fighter."""

    sheet: Sheet | None = None  # as it was last
    injuries: list[Injury] = []
    attacks: list[Attacked] = []
    harms: list[Harmed] = []
    wore_off: list[str] = []


def _tallies(events: Sequence[Event], *, with_attacks: bool) -> dict[str, _Tally]:
    tallies: dict[str, _Tally] = defaultdict(_Tally)
    for event in events:
        if isinstance(event, Harmed):
            tallies[event.name].sheet = event.after
            tallies[event.name].harms.append(event)
        elif isinstance(event, WoreOff):
            tallies[event.name].wore_off.append(event.rule.name)
        elif isinstance(event, Attacked):
            if with_attacks:
                tallies[event.attacker.name].sheet = event.attacker
                tallies[event.attacker.name].attacks.append(event)
            for injury in (each for each in event.injuries if each.hits):
                tallies[injury.name].sheet = injury.after
                tallies[injury.name].injuries.append(injury)
    return tallies


def _total(name: str, tally: _Tally) -> Line:
    by_cause: Counter[str] = Counter()
    for each in tally.harms:
        by_cause[each.rule.name] -= each.change
    harms = {cause: lost for cause, lost in by_cause.items() if lost > 0}
    # How much a secret sheet has healed could give away its full HP.
    healed = -sum(lost for lost in by_cause.values() if lost < 0)
    heals = "heals" if tally.sheet and tally.sheet.secret else f"heals {healed}"
    line: list[Piece] = [bold(name)]
    if tally.injuries or tally.harms:
        wound = sum(each.wound for each in tally.injuries) + sum(harms.values())
        verdict, state = takes(name, wound, tally.sheet, tally.injuries)
        causes = ", ".join(f"{lost} from being {cause}" for cause, lost in harms.items())
        line = [verdict if tally.injuries or harms else bold(name), causes and f" ({causes})"]
        line += f" · {heals}" if healed else "", state
    if made := tally.attacks:
        dealt = sum(injury.wound for each in made for injury in each.injuries)
        hits = sum(each.pool.succeeded for each in made)
        line.append(f" · hits {hits} of {len(made)}" + (f", for {dealt}" if hits else ""))
    return [*line, *(f" · no longer {each}" for each in dict.fromkeys(tally.wore_off))]


def _totals(events: Sequence[Event], *, with_attacks: bool) -> list[Line]:
    """Return a line for each fighter, characters first."""
    tallies = _tallies(events, with_attacks=with_attacks)
    names = sorted(tallies, key=lambda name: not isinstance(tallies[name].sheet, Character))
    return [_total(name, tallies[name]) for name in names]


def _run(events: Sequence[Event], told_in_full: int) -> Card:
    attacks = [event for event in events if isinstance(event, Attacked)]
    actions = sum(isinstance(event, Acted) for event in events)
    just_aliens = all(
        isinstance(each.attacker, Alien) and each.side == "aliens" for each in attacks
    )
    long = len(events) > told_in_full
    lines = _totals(events, with_attacks=long and not just_aliens)
    # After a long run, the totals are what the table needs.
    most = min(len(lines), _FIGHTERS) if long else None
    lines += [line for event in events for line in _brief(event)]
    title = f"The fight goes on for {counted(actions, 'action')}"
    if attacks and just_aliens:
        title = f"The aliens attack: {sum(a.pool.succeeded for a in attacks)} of {len(attacks)} hit"
    notes = _lapses(events)
    if long and attacks:
        # The run may have stopped for this, and Dumb Luck needs the dice to be seen.
        saves = [each for each in attacks[-1].injuries if each.failed_save]
        notes += [[f"{each.name}, ", *pieces(save_line(each))] for each in saves[:4]]
    return Card(title, lines, notes, "alien", most_lines=most)


def events_cards(
    events: Sequence[Event], *, chosen: bool, under_a_card: bool = False
) -> list[Card]:
    """`chosen` is whether a person chose the first action, which is then always told in full."""
    actions = [event for event in events if isinstance(event, Acted)]
    if len(actions) > 1:
        if not chosen:
            return [_run(events, _UNDER_A_CARD if under_a_card else _TOLD_IN_FULL)]
        return [action_card(actions[0]), _run(events[1:], _UNDER_A_CARD)]
    rest = [line for event in events if not isinstance(event, Acted) for line in _brief(event)]
    rest = _lapses(events) + rest
    dire = any(isinstance(event, Harmed) and event.change < 0 for event in events)
    after = (
        [Card("", rest, tone="dire" if dire else "plain", most_lines=A_PHONEFUL)] if rest else []
    )
    return [*map(action_card, actions), *after]


def played_reply(played: Played) -> Reply:
    return Reply(events_cards(played.events, chosen=played.chosen), done=played.done)
