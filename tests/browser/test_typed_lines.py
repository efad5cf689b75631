"""What the page's server makes of a typed line. These need no browser."""

import re
from pathlib import Path

import pytest
from discord import app_commands

from bot.cards.help import NOTATION
from bot.playground.hints import hints_for
from bot.playground.options import Prompt, values_of
from bot.playground.party import muster, open_fight
from bot.playground.room import Room
from bot.playground.typed import read
from tests.commands.game import Seen

ROOT = Path(__file__).parents[2]
# In a code span, or on a line of its own. A path such as /etc/x is not a command.
IN_DOCS = re.compile(r"`(/[a-z]+(?: [^`]*)?)`|^ *(/[a-z]+(?: .*)?)$", re.MULTILINE)


@pytest.fixture
def table(game):
    return Room(game.env, game.guild, game.channel, [game.one.actor, game.two.actor, game.gm.actor])


def in_docs():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    found = [a or b for page in pages for a, b in IN_DOCS.findall(page.read_text("utf-8"))]
    # The reference writes an option that may be left out as [option].
    return sorted({re.sub(r" \[\w+\]", "", " ".join(each.split())) for each in found})


async def in_help(game, tree):
    """Its examples are in running text: a command, and any numbers and options after it."""
    names = sorted((each.qualified_name for each in tree.walk_commands()), key=len, reverse=True)
    pattern = rf"(?<!\w)/(?:{'|'.join(names)}|[a-z]+)\b(?: \d+| \w+:[^\s,.]+)*"
    card = await game.one("help")
    text = card.text + (await game.one.tap(card, "How to write a roll")).text
    return re.findall(pattern, text) + [f"/roll {typed}" for typed in NOTATION]


async def test_every_example_in_help_and_the_docs(game, table):
    await muster(game.simulation)
    await open_fight(game.simulation)
    tree, member = game.env.bot.tree, game.one.actor
    known = {f"/{each.qualified_name}": each for each in tree.walk_commands()}
    from_help, from_docs = await in_help(game, tree), in_docs()
    assert "/roll 8" in from_help and len(from_docs) > 50
    for line in from_help + from_docs:
        if isinstance(known.get(line), app_commands.Group):
            offered = [each.label for each in (await hints_for(table, member, line)).choices]
            assert {f"{line} {each.name}" for each in known[line].commands} <= set(offered), line
        elif prompt := await prompt_for(table, member, line):
            assert prompt.line, f"{line}: {prompt}"
            asked = prompt.line.split()[-1].removesuffix(":")
            command = known[max((n for n in known if f"{line} ".startswith(f"{n} ")), key=len)]
            option = next(each for each in command.parameters if each.display_name == asked)
            needed = option.required and f"{asked}:" not in line
            assert needed or line.endswith(f" {asked}") or option.type.name == "attachment", line


def worked_examples():
    """Those that give a value, and not just the name of an option."""
    valued = r" \w+:\S|^/roll (?!dice$)\S|^/gear request (?!items$)\S"
    return [line for line in in_docs() if re.search(valued, line)]


# These need something done first, as the manual says where it gives them.
_FIRST = {
    "/init set name:Ann": "/init add name:Ann",
    "/init start": "/init end",
    "/game start": "/init end",
    "/alien create name:Zog attack:Shrink": "/condition define name:Slimed dice:-2",
    "/act what:first aid": "/gm hp target:Prof change:-10",
    "/hit damage:23 target:Thing": "/init add name:3x Thing hp:40",
    "/play": "/init end",
    "/act what:ladle": "/gm set target:Sarge skills:Cooking 4",
    "/fix": "/attack target:Grey 1 attacker:Sarge",
    "/init auto until:off": "/init auto name:Grey 1",
}


@pytest.mark.parametrize("line", worked_examples())
async def test_each_worked_example_does_its_job_in_a_new_playground(game, table, line):
    await muster(game.simulation)
    await open_fight(game.simulation)
    for start, first in _FIRST.items():
        if line.startswith(start):
            await table.send(game.gm.actor, first, {})
    seen = Seen(await table.send(game.one.actor, line, {}), [])
    if seen.refused:  # it may be a GM's
        seen = Seen(await table.send(game.gm.actor, line, {}), [])
    assert seen.done, seen


async def prompt_for(table, member, line):
    """None if the bot answered."""
    try:
        assert (await table.send(member, line, {})).acknowledged, line
    except Prompt as prompt:
        return prompt
    return None


async def test_lines_are_read_as_discord_would(game, table):
    paper = "STR 5 REF 8 BLD 6"
    for line, command, values in (
        ("/roll 8 7", "roll", {"dice": "8 7"}),
        (" /Roll  8 Secret: true", "roll", {"dice": "8", "secret": True}),
        ("/roll 8 # note: at 12:30", "roll", {"dice": "8 # note: at 12:30"}),
        ("/roll difficulty:7 dice:8", "roll", {"dice": "8", "difficulty": 7}),
        ("/r 1d20+5", "roll", {"dice": "1d20+5"}),
        ("/gear request smg, flak jacket", "gear request", {"items": "smg, flak jacket"}),
        ("/hit weapon:Rifle successes:3", "hit", {"weapon": "Rifle", "successes": 3}),
        (f"/char create name:Doc stats:{paper}", "char create", {"name": "Doc", "stats": paper}),
        ("/gm set Doc max_hp:9\nhp:8", "gm set", {"target": "Doc", "max_hp": 9, "hp": 8}),
        ("/gear define name:Rope kg:1.5", "gear define", {"name": "Rope", "kg": 1.5}),
        ("/init auto until:The End", "init auto", {"until": "the end"}),
        ("/sheet player:@Player 2", "sheet", {"player": game.two.actor}),
    ):
        typed = read(table.commands, line)
        assert (typed.command.name, values_of(typed, table.named, {})) == (command, values)
    await table.send(game.gm.actor, "/settings gm_role:@GM", {})
    assert str(game.guild.roles["GM"].id) in str(await game.records())


async def test_a_line_that_cannot_be_sent_says_why_and_posts_nothing(game, table):
    for line, words, rewritten in (
        ("/char create", "name", "/char create name:"),
        ("/macro save name:zap", "dice", "/macro save name:zap dice:"),
        ("/settings gm_role", "gm_role", "/settings gm_role:"),
        ("/char import file:a.json", "Choose a file", "/char import file:"),
        ("/hit successes:many", "whole number", None),
        ("/roll 8 secret:maybe", "True, False", None),
        ("/help me", "no option", None),
        ("/gear", "from the list", None),
        ("/dance", "no such command", None),
    ):
        prompt = await prompt_for(table, game.one.actor, line)
        assert words in str(prompt) and prompt.line == rewritten, line
    assert not table.history(game.one.actor)
