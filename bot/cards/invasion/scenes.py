"""An invasion: the GM's private plan, and each scene as the table sees it."""

from bot.cards.campaign.episodes import highlights, sequel_buttons
from bot.cards.campaign.party import SpendXp
from bot.cards.campaign.wrap_up import earned_line
from bot.cards.card import (
    Button,
    Cancel,
    Card,
    Controls,
    Ping,
    Press,
    Reply,
    add_buttons,
    as_menu,
    confirmation,
    mentions,
    private,
    public,
)
from bot.cards.dice import challenges
from bot.cards.fight.entrances import entrances
from bot.cards.invasion.encounters import odds_card
from bot.cards.sheets.gear import figures
from bot.cards.sheets.invaders import invader_png
from bot.cards.text import Line, Span, bold, capital, listed, numbered, small
from bot.game.dice.challenges import OpenChallenge
from bot.game.fight.initiative import Entrance
from bot.game.invasion.scenes import Aftermath, OpenedFight, SceneChoice, Tried
from bot.game.journal.replay import Done
from bot.odds.encounters import Brief
from bot.rules.invasion.invasion import Danger, Ending, Evening, Scene

_ENDINGS: dict[Ending, str] = {
    "won": "The Earth is saved!",
    "talked": "Peace in our time!",
    "lost": "The Earth is not saved",
}


class StartScene(Press, frozen=True, tag="start-scene"):
    outlasts_undo = True

    choice: SceneChoice
    at_a_fork: bool = False  # whose card has told the start of the story


class ShowFork(Press, frozen=True, tag="show-fork"):
    outlasts_undo = True

    token: int
    scene: int


class AnotherInvasion(Press, frozen=True, tag="another-invasion"):
    outlasts_undo = True

    token: int
    sure: bool = False  # even if it is under way


class RevealWeakness(Press, frozen=True, tag="reveal-weakness"):
    outlasts_undo = True

    token: int


class EndScene(Press, frozen=True, tag="end-scene"):
    saved: bool


class JoinEvening(Press, frozen=True, tag="join-evening"):
    outlasts_undo = True

    token: int


class SitOut(Press, frozen=True, tag="sit-out"):
    outlasts_undo = True

    token: int


class PlayAgain(Press, frozen=True, tag="play-again"):
    outlasts_undo = True

    danger: Danger
    replaces: int | None = None  # the token of a GM's invasion that may go


def _stakes(evening: Evening, scene: Scene) -> str:
    """Return what a scene can win and lose, as far as the party may know that."""
    people = f"{evening.stake_of(scene):,} {evening.invasion.people}"
    if scene.kind == "parley":
        return "An even chance to save everyone. If it fails, you fight, with one more alien."
    if scene.is_fight:
        return f"A fight, with {people} at stake."
    prize = evening.prize_of(scene)
    if prize == scene.cost == "people":
        return f"A challenge, with {people} at stake."
    aims = {"weakness": "learn their weakness", "ally": "win an ally", "gadget": "win a gadget"}
    risks = {"people": f" Failing costs {people}.", "aliens": " Failing brings more aliens."}
    aim, risk = aims.get(prize or "", f"save {people}"), risks.get(scene.cost or "", "")
    return f"A challenge, to {aim}.{risk}"


def _start(evening: Evening, number: int, label: str) -> Button:
    """Return the button that starts a scene, or that puts its fork to the table."""
    token, (way, *others) = evening.token, evening.ways(number)
    press = ShowFork(token, number) if others else StartScene(SceneChoice(token, number, way))
    return Button(label, press, "main")


def plan_card(evening: Evening, *, new: bool) -> Card:
    invasion, name = evening.invasion, evening.invasion.species.name
    weakness, known = invasion.weakness, " (the party knows)" * evening.revealed
    people = f"{invasion.at_stake:,} {invasion.people}"
    lines: list[Line] = [
        f"{capital(invasion.species.look)}.",
        [bold("Motive"), f" {invasion.motive}"],
        [bold("Place"), f" {invasion.place}, with {people} at stake."],
        [bold("Weakness"), f" {weakness.what}{known}. {weakness.clue}"],
        [bold("Boss"), f" The {invasion.boss}."],
    ]
    skips = []
    for number in range(1, len(invasion.plot) + 1):
        ways, left = evening.ways(number), number > evening.scene
        titles = ", or ".join(each.title for each in ways.values())
        if number == evening.scene and evening.under_way:
            lines.append(small(f"{number} {evening.current.title} · under way"))
        else:
            lines.append(small([f"{number} ", titles if left else Span("struck", titles)]))
        skips += [
            Button(each.title, StartScene(SceneChoice(evening.token, number, way)))
            for way, each in ways.items()
            if left
        ]
    notes: list[Line] = [
        f"The boss fight is {evening.danger}, and the skirmish a warm-up. Each scene is fitted to "
        "the party when you start it, and the table sees nothing until then."
    ]
    if not (new or evening.by_bot):
        notes.append("This channel has this one already. Another rolls a new one in its place.")
    buttons = []
    if skips and not evening.under_way:
        buttons.append(_start(evening, evening.scene + 1, f"Scene {evening.scene + 1}"))
    if not evening.by_bot:
        buttons.append(Button("Another", AnotherInvasion(evening.token)))
    if evening.scene and not evening.revealed:
        buttons.append(Button("Reveal the weakness", RevealWeakness(evening.token)))
    rows = [Controls(buttons)] if buttons else []
    rows += [as_menu("Or skip to…", skips)] if skips else []
    title = f"The {name} invasion"
    return Card(title, lines, notes, tone="alien", rows=rows, portrait=invader_png(name))


def ask_to_replace(evening: Evening, replacing: Press) -> Card:
    line = "It is under way." if evening.scene else "A GM has it ready here."
    title = f"Replace the {evening.invasion.species.name} invasion?"
    return Card(title, [line], tone="bad", rows=confirmation("Replace it", replacing))


def comings_and_goings(evening: Evening) -> list[Controls]:
    """Return the row by which players join or leave an evening that the bot runs, or no rows."""
    buttons = [Button("Join", JoinEvening(evening.token))]
    buttons += [Button("Sit out", SitOut(evening.token))] if evening.members[1:] else []
    return [Controls(buttons)] if evening.by_bot else []


def fork_card(evening: Evening, number: int) -> Card:
    """Return the card on which the party chooses a way. At the last fork, the boss has its say."""
    ways = evening.ways(number)
    boss = next((each for each in ways.values() if each.kind == "boss"), None)
    lines: list[Line] = [boss.text] if boss else []
    for each in ways.values():
        hook = [each.text] if each.kind == "challenge" else []
        lines += [bold(each.title)], *hook, small(_stakes(evening, each))
    buttons = [
        Button(
            each.title, StartScene(SceneChoice(evening.token, number, way), at_a_fork=True), "main"
        )
        for way, each in ways.items()
    ]
    rows = [Controls(buttons, "" if evening.by_bot else "The party chooses, and a GM taps")]
    title = f"Scene {number} · " + (f"The {evening.invasion.boss}" if boss else "Which way?")
    card = Card(title, lines, tone="alien", rows=rows + comings_and_goings(evening))
    card.portrait = invader_png(evening.invasion.boss) if boss else ""
    return card


def way_on(evening: Evening, card: Card) -> None:
    """Add to a card the buttons that go on to the next scene, if there is one."""
    if not (evening.over or evening.under_way):
        label = "Next scene" if evening.by_bot else "GM: next scene"
        if evening.parleyed:
            label = "Fight the boss" if evening.by_bot else "GM: fight the boss"
        card.rows.append(Controls([_start(evening, evening.scene + 1, label)]))
        card.rows += comings_and_goings(evening)


def challenge_scene(evening: Evening, opened: OpenChallenge, *, at_a_fork: bool) -> Reply:
    """Return the opening of a challenge. One that was chosen at a fork has told its story."""
    scene, invasion = evening.current, evening.invasion
    reply = challenges.opened(opened)
    (card,) = reply.cards
    card.title, card.tone = f"Scene {evening.scene} · {scene.title}", "alien"
    if scene.kind == "parley" or not at_a_fork:
        card.lines[:0] = [scene.text, *([small(_stakes(evening, scene))] if not at_a_fork else [])]
    if evening.scene == 1:
        card.lines.insert(1, small(f"{capital(invasion.species.look)}."))
        card.portrait = invader_png(invasion.species.name)
    return reply


def fight_scene(opened: OpenedFight, brief: Brief, *, at_a_fork: bool) -> Reply:
    """Return the public opening of a fight, and for a GM's invasion, its private odds."""
    evening, invasion = opened.evening, opened.evening.invasion
    arrival, scene = entrances(opened.entrances).cards[0], evening.current
    foe = invasion.boss if scene.kind == "boss" else invasion.species.name
    told = scene.kind == "boss" and (at_a_fork or evening.parleyed)
    lines: list[Line] = [] if told else [scene.text]
    lines.append(small(_stakes(evening, scene)))
    if scene.kind == "boss" and evening.revealed:
        lines.append(f"Their weakness will be a button on your turn: “{invasion.weakness.action}”.")
    notes = [arrival.title, *arrival.notes]
    card = Card(
        f"Scene {evening.scene} · The {foe}", lines, notes, "alien", portrait=arrival.portrait
    )
    reply = public(card, Done(tracker=True))
    if players := mentions(opened.to_join):
        lines.append(["Tap Join:", *players])
        reply.ping = Ping(opened.to_join, "A fight is brewing. Tap Join.")
    if evening.by_bot:
        return reply
    forecast = odds_card(brief, opened.encounter)
    if scene.kind == "boss":
        forecast.notes.append(
            "The weakness isn't counted, nor is anyone whom earlier scenes bring."
        )
        if not evening.revealed:
            reveal = RevealWeakness(evening.token)
            add_buttons(forecast, [Button("Reveal the weakness", reveal)])
    reply.then = private(forecast)
    return reply


def arrivals_cards(arrived: list[Entrance]) -> list[Card]:
    """Return a card for those whom earlier scenes bring to the last fight, or no cards."""
    names = {side: [e.name for e in arrived if e.side == side] for side in ("party", "aliens")}
    lines: list[Line] = []
    if names["party"]:
        lines.append(f"The help that you won arrives: {listed(names['party'])}.")
    if names["aliens"]:
        lines.append(f"Their reinforcements arrive: {numbered(names['aliens'])}.")
    return [Card("Late arrivals", lines, tone="alien")] if lines else []


def weakness_card(evening: Evening) -> Card:
    weakness = evening.invasion.weakness
    note = f"Against the boss, “{weakness.action}” will be a button on your turn."
    return Card(f"Their weakness: {weakness.what}", [weakness.clue], [note], "alien")


def ask_whether_saved(evening: Evening) -> Card:
    stake = evening.stake_of(evening.current)
    line = f"No side has won. {stake:,} {evening.invasion.people} hang on this scene."
    buttons = [
        Button("They were saved", EndScene(saved=True), "yes"),
        Button("They were lost", EndScene(saved=False), "danger"),
        Button("Cancel", Cancel()),
    ]
    return Card("Were the people saved?", [line], rows=[Controls(buttons)])


def consequences(result: Aftermath) -> list[Line]:
    """Return a line for each thing that a scene has changed."""
    before, after, invasion = result.before, result.after, result.after.invasion
    lines: list[Line] = []
    if after.revealed and not before.revealed:
        weakness = invasion.weakness
        lines.append([bold(f"Their weakness: {weakness.what}."), f" {weakness.clue}"])
    if after.allies > before.allies:
        lines.append([bold("An ally will join you against the boss.")])
    if after.extra_aliens > before.extra_aliens:
        lines.append([bold("The boss will have one more alien.")])
    gets = "salvages a weapon" if before.current.is_fight else "gets a gadget"
    for name, item in result.given.items():
        lines.append([bold(f"{name} {gets}: {item.name}"), f" · {figures(item)}"])
    if lost := after.lost - before.lost:
        lines.append([bold(f"{lost:,} {invasion.people} are lost.")])
    if after.saved > before.saved or after.over:
        so_far = "" if after.over else " so far"
        score = f"{after.saved:,} of {invasion.at_stake:,} {invasion.people} saved{so_far}"
        lines.append([bold(score)])
    return lines if after.over else lines + _sitting_out(result.benched)


def _sitting_out(names: list[str]) -> list[Line]:
    return [f"Sitting out until they tap Join: {listed(names, 8)}"] if names else []


def ending_cards(result: Aftermath, event: int) -> list[Card]:
    """Return the card of an invasion's ending, with any XP that the bot paid, or no cards."""
    if result.ending is None:
        return []
    story = result.after.invasion.endings.get(result.ending)
    card = Card(_ENDINGS[result.ending], [story] if story else [])
    card.tone = "dire" if result.ending == "lost" else "good"
    if result.episode is None:
        card.notes.append("/gm wrap-up pays the XP, and keeps this as an episode.")
        return [card]
    card.lines += "", *map(earned_line, result.paid), *highlights(result.episode)
    if result.ending == "talked":
        card.notes.append("Talking them round earns what killing them would have, shared out.")
    card.notes.append("Everyone is patched up. /recap remembers this episode.")
    buttons = [Button("Spend my XP", SpendXp(event))] if result.paid else []
    buttons += *sequel_buttons(result.episode), Button("Play again", PlayAgain(result.after.danger))
    add_buttons(card, buttons)
    return [card]


def tried_cards(tried: Tried, event: int) -> list[Card]:
    """Return the cards for a roll in a challenge, and for how that stands or has ended."""
    challenge, result = tried.standing.challenge, tried.aftermath
    rolled = challenges.attempts_card(challenge, tried.attempts)
    rolled.notes += _sitting_out(tried.benched)
    if not tried.standing.decided:
        return [rolled, challenges.standing_card(tried.standing)]
    card = challenges.result_card(challenge)
    if result is None:
        return [rolled, card]
    scene = result.before.current
    story = scene.won if result.won else scene.lost
    if scene.kind == "parley" and not result.won:
        story = f"The {result.after.invasion.boss} hears you out, and then calls for help."
    elif result.won and scene.prize != result.before.prize_of(scene):
        story += " You knew their weakness already, but in the fuss some people slip away."
    card.lines += *filter(None, [story]), *consequences(result)
    way_on(result.after, card)
    return [rolled, card, *ending_cards(result, event)]
