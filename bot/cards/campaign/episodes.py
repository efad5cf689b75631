"""Cards for /recap."""

from bot.cards.card import Button, Card, Press, add_buttons, pager
from bot.cards.sheets.invaders import invader_png
from bot.cards.text import Line, Piece, bold, channel, listed, when
from bot.rules.campaign.episode import Episode
from bot.rules.invasion.invasion import Villains


class RecapPage(Press, frozen=True, tag="recap-page"):
    page: int


class Sequel(Press, frozen=True, tag="sequel"):
    outlasts_undo = True

    episode: str


def highlights(episode: Episode) -> list[Line]:
    """Return a line each for the best hit, the worst botch and the dead, where there are any."""
    lines: list[Line] = []
    hitter = max(episode.cast, key=lambda each: each.best_hit.size, default=None)
    if hitter and (hit := hitter.best_hit).size:
        lines.append([bold("Best hit"), f" {hitter.name}'s {hit.what}, for {hit.size:,}"])
    botcher = max(episode.cast, key=lambda each: each.worst_botch.size, default=None)
    if botcher and (botch := botcher.worst_botch).size:
        lines.append([bold("Worst botch"), f" {botcher.name}'s {botch.what}, at −{botch.size}"])
    if dead := [each.name for each in episode.cast if each.died]:
        lines.append([bold("In memory of"), f" {listed(dead, 8)}"])
    return lines


def sequel_buttons(episode: Episode) -> list[Button]:
    can = episode.villains and not episode.returning
    return [Button("They'll be back", Sequel(episode.id))] if can else []


def recap(episodes: list[Episode], page: int) -> Card:
    """Return the card of one episode, counting back from the newest."""
    if not episodes:
        line = "/play, or a GM's /gm wrap-up, ends with an episode to remember."
        return Card("Nothing has happened yet", [line], own_words=True)
    page = min(page, len(episodes) - 1)
    episode = episodes[page]
    lines: list[Line] = [
        [bold("With"), f" {listed([each.name for each in episode.cast], 10) or 'nobody'}"]
    ]
    if foes := [each.name for each in episode.foes]:
        lines.append([bold("Against"), f" {listed(foes, 6)}"])
    lines += filter(
        None, [episode.outcome, *highlights(episode), episode.line and f"“{episode.line}”"]
    )
    where: list[Piece] = [" in ", channel(episode.channel)] if episode.channel else []
    notes: list[Line] = [["Played ", when(episode.at), *where]]
    notes += ["The next invasion is their sequel."] if episode.returning else []
    title = f"Episode {len(episodes) - page}" + (f": {episode.place}" if episode.place else "")
    card = Card(title, lines, notes, "alien", rows=pager(page, page + 1 < len(episodes), RecapPage))
    card.portrait = invader_png(episode.villains.species.name) if episode.villains else ""
    add_buttons(card, sequel_buttons(episode))
    return card


def promised(villains: Villains) -> Card:
    line = f"Far out in space, the {villains.boss} is already packing."
    note = "The next invasion in this game is their sequel."
    return Card(f"The {villains.species.name} will be back", [line], [note], "alien")
