"""Each command that a card recommends exists, and does what the card says."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
MENTION = re.compile(r"(?<![\w/}#)\]])/([a-z]+)(?: ([a-z-]+)\b(?!:))?((?: [a-z_]+:(?! )\S*)*)")


def strings_in_the_source():
    for folder in ("bot/cards", "bot/chat", "bot/game", "bot/rules", "cogs"):
        for path in (ROOT / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    yield node.value


async def test_every_command_and_option_that_is_mentioned_exists(game):
    commands = {each.qualified_name: each for each in game.env.bot.tree.walk_commands()}
    found = {m.groups() for text in strings_in_the_source() for m in MENTION.finditer(text)}
    found = {each for each in found if each[0] in commands}
    assert len(found) > 50
    for top, second, options in found:
        command = commands.get(f"{top} {second}") or commands[top]
        if options:
            known = {each.display_name for each in command.parameters}
            assert set(re.findall(r"([a-z_]+):", options)) <= known, (top, second, options)


async def follow(user, seen, command, **more):
    """Run a command just as the card gives it."""
    advice = re.search(rf"/{command}((?: [a-z_]+:\S+)*)", seen.text)
    options = dict(re.findall(r"([a-z_]+):(\S+?)[.,]?(?= |$)", advice[1]))
    return await user.must(command, **options, **more)


async def test_advice_in_a_fight(game):
    await game.duel()
    orders = await game.two("init auto")
    assert (await follow(game.two, orders, "init auto")).title == "No more orders for Prof"

    left = await game.one("act", what="flee")
    assert (await follow(game.one, left, "init join")).title == "Sarge joins the fight"

    await game.gm.must("init set", name="Grey 1", at=1)
    for user in (game.one, game.gm):
        refused = await user("alien attack", name="Grey 1")
        assert "use /attack with it as the attacker" in refused
    attack = await follow(game.gm, refused, "attack", attacker="Grey 1", target="Prof")
    assert re.match(r"(Botch! )?Grey 1 (hits|misses) Prof", attack.title)

    await game.gm.must("gm status", target="Prof", status="dead")
    dead = await game.gm("gm hp", target="Prof", change="5")
    await follow(game.gm, dead, "gm status", target="Prof", status="awake")
    await game.gm.must("gm hp", target="Prof", change="5")


async def test_a_new_game_says_how_to_bring_a_character(game):
    await game.one.make("Sarge")
    started = await game.gm("game start", name="Roswell")
    assert "tap Copy in" in await game.one.refusal("sheet")
    await game.one.tap(started, "Copy in")
    assert (await game.one("sheet")).title == "Sarge"
