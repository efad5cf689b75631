"""Having everyone try one command or control, each from the same state."""

import json
import re

from bot.chat.controls import Kept
from bot.game.stored import SERVER_WIDE
from bot.playground.simulator import components
from tests.commands.permissions.roles import (
    OUTSIDER,
    RIVAL,
    VISITOR,
)

PRIVATE_TO_THE_FIRST = ("Sarge", "Spare", "Zog", "Nostromo", "Slimed", "Vasquez", "Krell")


async def all_of_the_first(game):
    """But for what is the whole server's."""
    records = {at: body for at, body in (await game.records()).items() if at[0] not in SERVER_WIDE}
    return records, await game.database.read("SELECT * FROM journal WHERE game = ?", game.key)


async def allowed(game, users, attempt, typed=""):
    """Who gets their way, each starting from the same state. The rest change nothing."""
    database, permitted = game.database, set()
    tables = ("games", "records", "journal", "players", "deletions")
    for table in tables:
        await database.write(f"CREATE TEMP TABLE old_{table} AS SELECT * FROM {table}")
    before, first = await game.dump(), await all_of_the_first(game)
    for role, user in users.items():
        seen = await attempt(user)
        if not seen.refused:
            assert "Which did you mean?" not in seen, "a question shows no right"
            permitted.add(role)
        else:
            assert await game.dump() == before
        if role == OUTSIDER:
            assert await game.records() == before[0]
        # /privacy is about the user, in every game.
        if role in (RIVAL, VISITOR) and not (role == VISITOR and "privacy" in typed):
            assert await all_of_the_first(game) == first
            shown = seen.everything + str(
                [await a.read() for m in seen.messages for a in m.attachments]
            )
            leaked = [word for word in PRIVATE_TO_THE_FIRST if word in shown and word not in typed]
            assert not leaked, seen
        for table in tables if not seen.refused else ():
            await database.write(f"DELETE FROM {table}")
            await database.write(f"INSERT INTO {table} SELECT * FROM old_{table}")
    for table in tables:
        await database.write(f"DROP TABLE old_{table}")
    return permitted


async def press_of(game, custom_id):
    read = game.env.bot.switchboard.read
    press, _ = read(custom_id)
    if isinstance(press, Kept):
        ((kept,),) = await game.database.read(
            "SELECT controls FROM journal WHERE id = ?", press.event
        )
        press, _ = read(json.loads(kept)[press.number][0])
    return press


async def name_of(game, custom_id):
    press = await press_of(game, custom_id)
    name = type(press).__name__
    if action := getattr(press, "action", None):
        return f"{name}:{action.__struct_config__.tag}"
    return f"{name}:everyone" if getattr(press, "everyone", False) else name


async def id_and_values(game, seen, control):
    if form := seen.result.modal:
        typed = ["1" if control == "ProposeWrapUp" else "Fresh", "A concept", "-", "Notes"]
        typed = ["Sing", "6"] if control == "DoIt" else typed
        typed = ["Fresh", "nurse"] if control == "JoinAs" else typed
        typed = ["club"] if control == "TreatAsTyped" else typed
        typed = ["Fresh", "STR 6", "Law 1", "mop", "Shy"] if control == "PasteFields" else typed
        # The form is for whoever opened it. Its own press is tried, where that fits in an id.
        key = (await press_of(game, form["custom_id"])).key
        return key if len(key) <= 100 else form["custom_id"], typed[: len(form["components"])]
    shown = [part for each in seen.messages for part in components(each.components)]
    parts = [part for part in shown if "custom_id" in part]
    # A menu of buttons is called Kind:menu, where there are such buttons too.
    kind, menu, _ = control.partition(":menu")
    parts = sorted(parts, key=lambda part: ("options" in part) != bool(menu))
    part, *_ = [part for part in parts if await name_of(game, part["custom_id"]) == kind]
    return part["custom_id"], [part["options"][0]["value"]] if "options" in part else None


async def may_run(game, users, command, options, things=None):
    """`things` has, for each server, the values of options that aren't text."""

    def run(user):
        real = things[user.actor.guild.id] if things else {}
        return user(command, **{name: real.get(name, value) for name, value in options.items()})

    return await allowed(game, users, run, f"{command} {options}")


async def may_use(game, users, seen, control):
    """Even one on a private message, which Discord itself would keep from other users."""
    second = f".{(await game.games())['Rivals']['number']}"
    endings = {users[RIVAL].channel.id: second, users[OUTSIDER].channel.id: ""}
    key, values = await id_and_values(game, seen, control)

    def use(user):
        """Elsewhere, it is passed off as a control of that game, and still mustn't reach this."""
        ending = endings.get(user.channel.id)
        there = key if ending is None else re.sub(r"\.\d+$", "", key) + ending
        return user.use_copy(there, values)

    assert "from another game" in await users[RIVAL].use_copy(key, values)
    return await allowed(game, users, use, "privacy" if control == "Forget" else key)
