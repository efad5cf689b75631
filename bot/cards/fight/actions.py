"""Cards for what one tap set off: an action in full, then what the bot played and what ticked."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct

from bot.cards.card import A_PHONEFUL, Card, Reply
from bot.cards.dice.faces import modifier_lines, pool_faces, tone_of, verdict, working
from bot.cards.dice.mishaps import with_mishap
from bot.cards.dice.rolls import roll_card
from bot.cards.fight.conditions import describe
from bot.cards.fight.hits import aftermath, injury_lines, now_at, save_line, takes, victims_lines
from bot.cards.sheets.gear import item_name
from bot.cards.text import (
    Line,
    Piece,
    bold,
    counted,
    dotted,
    listed,
    numbered,
    pieces,
    plain,
    small,
)
from bot.game.dice.rolls import Rolls
from bot.game.fight.turns import Played
from bot.rules.dice.pool import Pool
from bot.rules.fight.actions import (
    LONGEST_DELAY,
    TICKS_A_SUCCESS,
    WEAKNESS_EFFECTS,
    Aided,
    Exploited,
    Handed,
    Improvised,
    Left,
    Passed,
    Reloaded,
    Stunted,
    TookStance,
    Treated,
)
from bot.rules.fight.afflicting import Harmed, WoreOff
from bot.rules.fight.attacks import ATTACK_ROLLS, Attacked
from bot.rules.fight.conditions import CONDITIONS
from bot.rules.fight.damage import Injury
from bot.rules.fight.engine import Event
from bot.rules.fight.fight import Acted
from bot.rules.fight.modifiers import Plan
from bot.rules.fight.state import Aim
from bot.rules.fight.tactics import Lapsed
from bot.rules.sheets import inventory
from bot.rules.sheets.gear import Weapon
from bot.rules.sheets.sheet import Alien, Character, Sheet
from bot.rules.sheets.skills import usual_stat


def manner(weapon: Weapon, aim: Aim) -> str:
    """Return how an attack is made, as in "SMG burst, medium range"."""
    name = f"{weapon.name} burst" if aim.burst else weapon.name
    if not weapon.ranged:
        return name
    return f"{name}, {aim.range}" + ("" if aim.range == "point blank" else " range")


def supply(sheet: Sheet, weapon: Weapon) -> str:
    """Return how much ammo, or how many blasts, are left. A secret sheet gives no text."""
    item = inventory.carried(sheet, weapon)
    if sheet.secret or not (weapon.ammo or weapon.blast):
        return ""
    if item is None:
        return f"{weapon.name} used up"
    return f"{item.count} left" if weapon.blast else f"{item.loaded}/{weapon.ammo} loaded"


def _new_count(count: int | None) -> str:
    return f"new count {count}" if count else ""


def _attack(attack: Attacked) -> Card:
    attacker, pool, injuries = attack.attacker, attack.pool, attack.injuries
    whom = numbered(attack.targets)
    if len(injuries) == 1:
        wound = f" for {injuries[0].wound}" if injuries[0].hits else ""
        title = f"{attacker.name} hits {whom}{wound}"
    elif injuries:
        title = f"{attacker.name} catches {whom} in the blast"
    else:
        title = f"{'Botch! ' if pool.botched else ''}{attacker.name} misses {whom}"
    fired = (
        f"{len(injuries[0].hits)} of {attack.shots} land" if attack.aim.burst and injuries else ""
    )
    lines: list[Line] = [
        dotted(manner(attack.weapon, attack.aim), f"difficulty {pool.difficulty}", fired),
        *modifier_lines(attack.plan),
        [bold(verdict(pool)), ": ", *pool_faces(pool)],
    ]
    notes: list[Line] = []
    if len(injuries) == 1:
        lines += injury_lines(injuries[0])
        notes.append(aftermath(injuries[0]))
    else:
        lines += victims_lines(injuries)
    botch = "0.5 XP pending" if pool.botched and isinstance(attacker, Character) else ""
    own = dotted(supply(attacker, attack.weapon), botch, _new_count(attack.count))
    notes.append(f"{attacker.name}: {own}")
    card = Card(title, lines, notes, tone_of(pool), most_lines=A_PHONEFUL)
    return with_mishap(card, ATTACK_ROLLS[attack.weapon.kind][1], pool)


def _rolled(what: str, plan: Plan, pool: Pool) -> list[Line]:
    line: Line = [f"{what} at {pool.difficulty}: ", *pool_faces(pool), " → ", bold(verdict(pool))]
    return [line, *modifier_lines(plan)]


def _reloaded(action: Reloaded) -> Card:
    sheet, gun = action.sheet, action.gun
    spares = inventory.spares(sheet, gun.weapon) if gun.weapon else None
    left = counted(spares.count if spares else 0, "spare")
    lost = f"{counted(gun.loaded, 'round')} thrown out" if gun.loaded else ""
    own = () if sheet.secret else (left, lost)
    return Card(
        f"{sheet.name} reloads the {gun.name}", [], [dotted(*own, _new_count(action.count))]
    )


def _treated(action: Treated) -> Card:
    pool, remedy = action.pool, action.remedy
    did = remedy.verb[1] if pool.succeeded else f"fails to {remedy.verb[0]}"
    whom = remedy.noun if action.target == action.name else action.target
    lines = _rolled(remedy.stat, action.plan, pool)
    card = Card(f"{action.name} {did} {whom}", lines, [_new_count(action.count)], tone_of(pool))
    return with_mishap(card, remedy.stat, pool)


def _aided(action: Aided) -> Card:
    medic, patient, pool = action.medic, action.patient, action.pool
    whom = "themselves" if medic.id == patient.id else patient.name
    healed = "" if patient.secret else f" for {action.healed} HP"
    did = f"patches up {whom}{healed}" if action.healed else f"fails to patch up {whom}"
    spent = f"{action.kit.name} used up" if action.kit else "no more first aid until a rest"
    notes: list[Line] = [dotted(now_at(patient), spent)]
    notes += [f"{medic.name}: {_new_count(action.count)}"] if action.count else []
    lines = _rolled("INT + Medical", action.plan, pool)
    if action.kit and (rolled := action.kit_roll):
        line = working(rolled.term, iter(rolled.throws), [f"{action.kit.name}: "])
        lines.append([*line, " = ", bold(rolled.total)])
    return with_mishap(Card(f"{medic.name} {did}", lines, notes, tone_of(pool)), "Medical", pool)


def _improvised(action: Improvised) -> Card:
    rolls, at = action.rolls, f"Target: {numbered(action.targets)}" if action.targets else ""
    card = Card("")
    if rolls.rolled:
        card = roll_card(
            Rolls(
                action.name, rolls.rolled, secret=False, earns_xp=action.earns_xp, plans=rolls.plans
            )
        )
        card.lines.append([bold(plain(card.title).removesuffix(f" · {action.name}"))])
    lines = [at, *card.lines] if at else card.lines
    notes = [*card.notes, _new_count(action.count)]
    return Card(
        f"{action.name}: {action.what}",
        lines,
        notes,
        tone=card.tone,
        rows=card.rows,
        most_lines=A_PHONEFUL,
    )


def _stunted(action: Stunted) -> Card:
    stunt, pool, foe = action.stunt, action.pool, action.foe
    verb = "heckles" if stunt.heckle else "delays" if action.ticks else "fails to delay"
    title = f"{action.name} {verb} {foe}"
    if action.ticks:
        title += f"{', who loses' if stunt.heckle else ' by'} {counted(action.ticks, 'tick')}"
    elif stunt.heckle:
        title += ", who takes no notice"
    lines: list[Line] = [stunt.what] if stunt.what else []
    lines += _rolled(f"{usual_stat(stunt.skill)} + {stunt.skill}", action.plan, pool)
    rate = f"{TICKS_A_SUCCESS} ticks a success, up to {LONGEST_DELAY}" if action.ticks else ""
    card = Card(title, lines, [dotted(rate, _new_count(action.count))], tone_of(pool))
    return with_mishap(card, stunt.skill, pool)


def _took_stance(action: TookStance) -> Card:
    note = "Quick: up again on the next tick" if action.quick else _new_count(action.count)
    return Card(f"{action.name} is {action.rule.name}", [describe(action.rule)], [note])


def _exploited(action: Exploited) -> Card:
    weakness, pool = action.weakness, action.pool
    lines = _rolled(f"{usual_stat(weakness.skill)} + {weakness.skill}", action.plan, pool)
    title, notes = f"{action.name}: {weakness.action}", list[Line]()
    if pool.succeeded:
        rule = WEAKNESS_EFFECTS[weakness.effect]
        effect = f"is {rule.name}" + (
            "" if weakness.effect == "hide" else f" ({describe(rule).lower()})"
        )
        lines += weakness.works, [bold(f"{action.boss.name} loses half of its full HP")]
        notes = [f"It {effect}", now_at(action.boss)] if action.boss.hp else [now_at(action.boss)]
    else:
        lines.append("Not quite. Anyone can try again.")
    card = Card(title, lines, [*notes, f"{action.name}: {_new_count(action.count)}"], tone_of(pool))
    return with_mishap(card, weakness.skill, pool)


def action_card(action: Acted) -> Card:
    match action:
        case Attacked():
            return _attack(action)
        case Reloaded():
            return _reloaded(action)
        case Treated():
            return _treated(action)
        case Passed():
            return Card(f"{action.name} passes", [], [_new_count(action.count)])
        case TookStance():
            return _took_stance(action)
        case Stunted():
            return _stunted(action)
        case Aided():
            return _aided(action)
        case Handed(giver=giver, taker=taker):
            title = f"{giver.name} hands {taker.name} {item_name(action.item)}"
            return Card(title, [], [_new_count(action.count)])
        case Left():
            note = "Now a neutral, who takes no turns. /init join or /init set brings them back."
            return Card(f"{action.name} {action.how}", [], [note])
        case Improvised():
            return _improvised(action)
        case Exploited():
            return _exploited(action)
    raise NotImplementedError(f"{type(action).__name__} has no card")


# A run of more events than these is summed up. The second is for a run under another card.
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
    """Return the lines for one event, as it is told in a run of events."""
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
    """Return a line for each reason why standing orders ended, with whose they were."""
    whose: dict[str, list[str]] = defaultdict(list)
    for event in events:
        if isinstance(event, Lapsed):
            whose[event.why].append(event.name)
    return [f"Orders end for {numbered(names)}: {why}" for why, names in whose.items()]


class _Tally(Struct):
    """One fighter's totals over a run of events."""

    sheet: Sheet | None = None  # as the run left it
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
    """Return the line that sums up one fighter's wounds, healing and attacks."""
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
    """Return one card for a run of events, cut to its totals if there are over `told_in_full`."""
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
    """Return the cards that tell a fight's events.

    `chosen` is whether a person chose the first action, which is then always told in full.
    """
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
    cards = events_cards(played.events, chosen=played.chosen)
    if played.passed_by:
        cards[0].notes.append(f"Turn ended by {played.passed_by}")
    return Reply(cards, done=played.done)
