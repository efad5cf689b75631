"""Export and then import gives the same campaign, as judged by what is stored."""

from dataclasses import replace

import msgspec

from bot.game.stored import KINDS, Settings
from bot.rules.invasion.invasion import Evening

ROSTER = ("character", "alien", "expalien", "definition", "condition", "sharedmacro")


def _respelt(state):
    """A field that has its default value may be stored or left out, which means the same."""
    read = {at: msgspec.json.decode(body, type=KINDS[at[1]]) for at, body in state.records.items()}
    return replace(state, records={at: msgspec.json.encode(each) for at, each in read.items()})


def _campaign(state, server):
    """With names in place of ids."""
    state = _respelt(state)
    names = {each["id"]: each["name"] for each in state.every(server, "character", "spawn")}

    def plain(value):
        if isinstance(value, list):
            return list(map(plain, value))
        if not isinstance(value, dict):
            return value
        links = {key: names.get(value[key]) for key in ("sheet", "by") if key in value}
        kept = {key: plain(each) for key, each in value.items() if key not in ("id", "started")}
        return {key: each for key, each in (kept | links).items() if each is not None}

    found = {}
    for kind in ROSTER:
        found |= {(kind, each["name"]): plain(each) for each in state.every(server, kind)}
    settings = state.get(server, "settings", Settings().id) or {}
    found["rules", ""] = settings.get("rules") or {}
    fights = {("countdown", each["id"]): plain(each) for each in state.every(server, "countdown")}
    for each in state.every(server, "combatant"):
        spawn = state.get(server, "spawn", each.get("sheet"))
        fights["combatant", each["channel"], each["number"]] = plain(each), plain(spawn)
    for each in state.every(server, "evening"):
        # A member who has no sheet is left out.
        owners = {c["id"]: c["owner"] for c in state.every(server, "character")}
        members = [m for m in each.get("members", []) if owners.get(m["sheet"]) == m["owner"]]
        members = [m | {"name": None} for m in members]
        fights["evening", each["id"]] = plain(each | {"members": members})
    for each in state.every(server, "challenge"):
        who = [names.get(key) for key in each["who"]]
        fights["challenge", each["id"]] = plain(each | {"who": who, "token": None})
    for each in state.every(server, "episode"):
        found["episode", each["id"]] = each | {"channel": None}
    return found, fights


async def _plans(table, gm):
    """The GM's card for each unfinished invasion."""
    plans, server = {}, table.server_of(gm)
    for there in [gm.at(each) for each in table.channels]:
        evening = table.disk.state().get(server, "evening", there.channel.id)
        read = evening and msgspec.convert(evening, Evening)
        if read and not read.over and table.server_of(there) == server:
            plans[there.channel.id] = (await table.command(there, "alien invasion")).text
    return plans


def _check_same(was, now):
    for key in sorted(was.keys() | now.keys()):
        assert was.get(key) == now.get(key), f"{key} was\n{was.get(key)}\nand is\n{now.get(key)}"


async def _import(table, gm, file):
    step = await table.command(gm, "campaign import", file=file)
    if step.controls:
        step = await table.press(gm, step.controls[0])
    assert step.text.startswith("Imported"), "the bot's own export was not taken back"
    return step.after


async def check_round_trip(table):
    """Fights go only to their own server, and anything left out shows only on an empty one."""
    # It is for the game of the busiest channel, from a channel that has no fight to move on.
    await table.command(table.gm, "game channel", channel=table.spare)
    gm = table.gm.at(table.spare)
    server = table.server_of(gm)
    await table.command(table.gm, "alien invasion")
    await table.command(gm, "condition define", name="Gooey", dice=-1, save="BLD at 8")
    plans = await _plans(table, gm)
    step = await table.command(gm, "campaign export")
    (file,) = [file for sent, file in table.files if sent is step]
    sheets, fights = _campaign(step.after, server)

    for channel in table.channels:
        await table.command(gm.at(channel), "init end")
    back = _campaign(await _import(table, gm, file), server)
    _check_same(sheets | fights, back[0] | back[1])
    again = await _plans(table, gm)
    _check_same(plans, {channel: again.get(channel) for channel in plans})

    table.checks.clear()  # the secrets are being handed over on purpose
    newcomer = await table.game.stranger()
    state = await _import(table, newcomer, file)
    _check_same(sheets, _campaign(state, table.server_of(newcomer))[0])
    evenings = step.after.every(server, "evening")
    unfinished = [each["invasion"] for each in evenings if not msgspec.convert(each, Evening).over]
    came = [each["invasion"] for each in state.every(table.server_of(newcomer), "evening")]
    waiting = unfinished or [each["invasion"] for each in evenings if each.get("owed")]
    sessions = {each["id"] for each in step.after.every(server, "session")}
    in_a_session = [each["invasion"] for each in evenings if each["id"] in sessions]
    assert bool(waiting) <= len(came) <= 1, "another server gets one invasion"
    assert all(each in (waiting or in_a_session) for each in came)
    assert not state.every(table.server_of(newcomer), "macro"), "macros were exported"
