"""Each command and control, tried by its owner, another player, a bystander, a GM and an outsider.

They are also tried from a second game on the server: by its GM, the rival, and by the owner as one
of its players, the visitor. The first game is the server's own, and then one that /game started.
"""

from typing import get_args

import discord
import pytest

from bot.rules.fight.actions import Action
from tests.commands.permissions.commands import COMMANDS, set_the_scene
from tests.commands.permissions.controls import CONTROLS, screens
from tests.commands.permissions.evening import MOMENTS, moments
from tests.commands.permissions.roles import (
    GM,
    OUTSIDER,
    RIVAL,
    VISITOR,
    cast,
    expected,
    started,
)
from tests.commands.permissions.trials import PRIVATE_TO_THE_FIRST, may_run, may_use

pytestmark = pytest.mark.usefixtures("quick_workers")


@pytest.fixture(params=["the server's own game", "a game that was started"])
async def first(game, request):
    if request.param == "a game that was started":
        await game.one.make("Veteran")
        named = game.member("Named")
        game.offer = await game.gm.must("game start", name="Nostromo", gm=named.actor)
        game.admin = game.gm
        game.gm, game.key = named, (await game.games())["Nostromo"]["key"]
    return game


async def test_commands(first):
    game, users = first, await set_the_scene(first)
    file = ("sarge.json", await (await game.one("char export")).file())
    newcomer, things = game.env.create_user("Newcomer"), {}
    for guild in (game.guild, users[OUTSIDER].actor.guild):
        theirs = {guild.default_role: discord.PermissionOverwrite(manage_channels=True)}
        channel = guild.create_text_channel("free", overwrites=theirs)
        things[guild.id] = {"file": file, "user": guild.add_member(newcomer), "channel": channel}
    await game.env.settle()

    wrong = []
    for command, options, who in COMMANDS:
        found = await may_run(game, users, command, options, things)
        if differ := found ^ expected(game, command, who):
            wrong.append((command, options, differ))
    assert not wrong, "\n".join(map(str, wrong))


async def test_autocomplete_offers_nothing_of_another_game(first):
    users = await set_the_scene(first)
    offered = dict.fromkeys((GM, RIVAL, VISITOR), "")
    for command in first.env.bot.tree.walk_commands():
        for option in [each for each in getattr(command, "parameters", ()) if each.autocomplete]:
            for role in offered:
                choices = await users[role].choices(command.qualified_name, option.display_name)
                offered[role] += str(choices)
    assert "Sarge" in offered[GM] and "Zog" in offered[GM] and "Slimed" in offered[GM]
    assert "Rivals" in offered[RIVAL] and "boom" in offered[VISITOR]
    assert not [word for word in PRIVATE_TO_THE_FIRST if word in offered[RIVAL] + offered[VISITOR]]


async def test_controls(first):
    game, users, found = first, await set_the_scene(first), {}
    async for screen, seen in screens(game):
        for control in [name for name, on, _ in CONTROLS if on == screen]:
            found[control] = await may_use(game, users, seen, control)
    drawn = [row for row in CONTROLS if started(game) or row[1] != "started"]
    assert found == {control: expected(game, control, who) for control, _, who in drawn}


async def test_an_evening(first):
    game, users, reached, wrong = first, await cast(first), [], []
    async for moment, seen in moments(game):
        reached.append(moment)
        for what, options, who in MOMENTS[moment]:
            if options is None:
                found = await may_use(game, users, seen, what)
            else:
                found = await may_run(game, users, what, options)
            if differ := found ^ expected(game, what, who):
                wrong.append((moment, what, options, differ))
    assert not wrong, "\n".join(map(str, wrong))
    assert reached == list(MOMENTS)


async def test_orders_for_the_aliens_reach_only_those_that_the_user_runs(game):
    await set_the_scene(game)
    await game.gm.must("alien spawn", name="Grey", count=1)
    await game.one.must("init auto", name="aliens")
    await game.gm.must("alien spawn", name="Brute", count=1)
    assert [each["name"] for each in await game.combatants() if "orders" in each] == ["Zog 1"]


async def test_the_tables_leave_nothing_out(game):
    bot, rows = game.env.bot, [row for moment in MOMENTS.values() for row in moment]
    leaves = {
        each.qualified_name for each in bot.tree.walk_commands() if hasattr(each, "parameters")
    }
    commands = COMMANDS + [row for row in rows if row[1] is not None]
    assert {command for command, _, _ in commands} == leaves
    controls = {name for name, _, _ in CONTROLS + [row for row in rows if row[1] is None]}
    handled = {kind.__name__ for kind in bot.switchboard.handlers}
    # These two make a game or an evening, as /game start and /play do, and are tried with /play.
    assert {control.partition(":")[0] for control in controls} == handled - {
        "PlayHere",
        "PlayAgain",
    }
    # No button improvises: that comes from /act and its form.
    actions = {f"Act:{kind.__struct_config__.tag}" for kind in get_args(Action)} - {"Act:improvise"}
    assert {control for control in controls if control.startswith("Act:")} == actions


@pytest.mark.parametrize("custom_id", ["old-button", '["Gone",1]', '["Again"]', "[]", "[[]]"])
async def test_a_button_that_the_bot_does_not_know_says_so(game, custom_id):
    assert "no longer applies" in await game.one.use_copy(custom_id)
