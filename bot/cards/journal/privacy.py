"""Cards for /privacy."""

from bot.cards.card import Card, Press, confirmation
from bot.cards.text import Line, counted, link, listed
from bot.game.journal.privacy import Holdings

POLICY = (
    "The bot stores your Discord id with what you make here: sheets, macros, and your rolls and "
    "changes in each server's log, with your display name as it was shown.",
    "It can't read your messages, and it shares nothing. A game's GMs can see and export its "
    "characters and aliens, but not your macros.",
    "A server's data goes 30 days after the bot is removed from it, or after a year unused if it "
    "has only the commands. Days when the bot is off don't count. Rolls made outside a server go "
    "after 30 days, and the game in your DM with the bot after a year unused.",
)


class Forget(Press, frozen=True, tag="forget"):
    records: int  # how many the question said would be erased


def _held(holdings: Holdings) -> list[Line]:
    records = holdings.records
    named = {
        "character": records["character"],
        "alien": records["alien"] + records["expalien"],
        "macro": records["macro"],
    }
    others = records.total() - sum(named.values())
    parts = [counted(number, what) for what, number in named.items()]
    return [
        listed([*parts, counted(others, "other record")]),
        f"{counted(holdings.log_entries, 'log entry', 'log entries')} by you or about you, "
        f"on {counted(holdings.servers, 'server')} and in DMs",
    ]


def coverage(*, whole: bool) -> str:
    """Return which servers are covered, in words. `whole` is whether the bot has every shard."""
    if whole:
        return "This covers every server that has this bot."
    return (
        "This bot keeps its servers in several files, and this covers only the one that serves "
        "you here. Do it again on your other servers and in a DM, or ask the bot's host."
    )


def privacy_card(holdings: Holdings, *, whole: bool, owner: str, policy: str | None) -> Card:
    notes: list[Line] = [
        *POLICY,
        "/privacy export gives you a copy, and /privacy forget erases it.",
    ]
    lines = [*_held(holdings), coverage(whole=whole)]
    lines.append(f"To report a problem, write to {owner}, who runs this bot.")
    if policy:
        lines.append(["Its privacy policy: ", link(policy)])
    return Card("What is stored about you", lines, notes)


def ask_to_forget(holdings: Holdings, *, again: bool = False) -> Card:
    """Return the question before erasing. `again` means that more was stored meanwhile."""
    lines = _held(holdings)
    lines.append(
        "You leave any fight that you are in, and /undo won't reach back past those entries."
    )
    if again:
        lines.insert(0, "More has been stored since you were asked, so nothing is erased yet.")
    note = "This can't be undone. /privacy export gives you a copy first."
    rows = confirmation("Erase it all", Forget(holdings.records.total()))
    return Card("Erase everything about you?", lines, [note], tone="dire", rows=rows)


def forgotten(holdings: Holdings, *, whole: bool) -> Card:
    note = "Messages in Discord, exported files and the host's backups are out of the bot's reach."
    title, lines = "Erased", [*_held(holdings), coverage(whole=whole)]
    if holdings.lingers:
        title = "Erased, but not yet from the disk"
        lines.append(
            "Another program, such as a backup, is reading the database. The last copy is "
            "overwritten within a minute of its finishing."
        )
    return Card(title, lines, [note], "good")
