import discord
import pytest
from markdown_it import MarkdownIt

KEY = 123456789012345678


async def test_a_pool_shows_its_verdict_and_the_cancelled_die(game):
    game.dice.script(9, 7, 1)
    seen = await game.one("roll", dice="3 # climb the fence")
    assert seen.title == "1 success · Player 1"
    assert "climb the fence\n3 dice, difficulty 6\n~~9~~ **7** __1__" in seen.markdown
    assert (seen.private, seen.buttons, len(seen.requests)) == (False, ["Again", "Dumb Luck"], 1)


@pytest.mark.parametrize(
    ("dice", "faces", "verdict", "detail"),
    [
        ("3 7", [7, 1, 1], "Botch", "difficulty 7"),
        ("3d10", [9, 7, 1], "1 success, total 17", "as a pool at difficulty 6 and as a sum"),
        ("3D10+5", [4, 2, 6], "17", "3d10 + 5: (4, 2, 6) + 5 = 17"),
        ("2d10!+5", [10, 2, 10, 3], "30", "(10→10→3, 2) + 5 = 30"),
        ("4d6kh3", [3, 1, 6, 4], "13", "(3, ~~1~~, 6, 4) = 13"),
        ("2d6rr1", [1, 5, 2], "7", "(~~1~~ 2, 5) = 7"),
        ("3d6>=5", [5, 1, 6], "2 successes", "1s don't cancel"),
        ("1d20; 2d6", [11, 2, 3], "11; 5", "5  (2, 3)"),
    ],
)
async def test_the_first_line_is_the_verdict_and_the_working_follows(
    game, dice, faces, verdict, detail
):
    game.dice.script(*faces)
    seen = await game.one("roll", dice=dice)
    assert seen.title == f"{verdict} · Player 1"
    assert detail in seen


async def test_damage_that_was_not_rolled_again_says_so_only_if_it_matters(game):
    game.dice.script(10, 4, 9, 4)
    assert "use /hit" in await game.one("roll", dice="2d10 damage")
    assert "use /hit" not in await game.one("roll", dice="2d10 damage")


async def test_a_sheet_roll_uses_the_active_character_and_banks_a_botch(game):
    await game.one.make("Sarge", "flak jacket")
    game.dice.script(1, 2, 3, 4, 5, 6)
    seen = await game.one("roll", dice="shooting")
    assert seen.title == "Botch · Sarge"
    assert "REF 5 + Shooting 1 = 6 dice, difficulty 7 with armor" in seen
    game.dice.script(1)
    await game.one("roll", dice="1")
    assert "0 XP · 0.5 pending" in await game.one("sheet")


async def test_the_biggest_roll_is_one_message_with_its_total(game):
    user = game.member("x", nick="*" * 32)
    game.dice.script(*[1000] * 1000)
    seen = await user("roll", dice="1000d1000 #" + "*" * 489)
    assert seen.title == "1000000 · " + "*" * 32
    assert "more not shown" in seen
    assert "Shortened to fit" in await user("roll", dice="20x 50d1000000")


@pytest.mark.parametrize(
    "text",
    [
        "a`b`c",
        "@everyone",
        "<@123>",
        "[x](http://example.com)",
        "# big",
        "- item",
        "1. one",
        "> q",
        "||s||",
        "a\\",
        "*a* __b__ ~~c~~",
        "&amp;",
        "<t:1:R>",
        "http://example.com",
        "-# small",
    ],
)
async def test_text_stays_text(game, text):
    await game.one.make(text)
    for seen in (await game.one("roll", dice=f"2d6 # {text}"), await game.one("char list")):
        tokens = MarkdownIt("gfm-like").parse(seen.markdown)
        assert {t.tag for t in tokens} <= {"", "h3", "p"}
        inline = [child for token in tokens for child in token.children or ()]
        assert {child.type for child in inline} <= {
            "text",
            "softbreak",
            "strong_open",
            "strong_close",
        }
        assert text in "".join(child.content for child in inline)
        assert not seen.pings
        assert "<@123>" not in seen.markdown


@pytest.mark.parametrize(
    "dice", ["9999999d10", "1d1!", "1d6rr<7", "d0", "1d6/0", "(" * 400, "9" * 400]
)
async def test_bad_rolls_are_refused_privately(game, dice):
    assert await game.one.refusal("roll", dice=dice)


async def test_a_roll_from_a_sheet_needs_one(game):
    assert "/char create" in await game.one.refusal("roll", dice="ref+shooting")


async def test_a_secret_roll_is_private_until_revealed(game):
    game.dice.script(17)
    secret = await game.one("roll", dice="d20", secret=True)
    assert secret.private
    assert "17" not in (await game.two("log")).title + (await game.two("log")).text
    assert "17 · Player 1" in await game.gm("log")
    revealed = await game.one.tap(secret, "Reveal")
    assert (revealed.private, revealed.title) == (False, "17 · Player 1")


async def test_again_works_after_a_restart_and_a_day_but_only_for_the_roller(game):
    first = await game.one("roll", dice="d20+1")
    await game.restart()
    await game.env.advance_time(24 * 3600)
    assert (await game.two.tap(first, "Again")).refused
    game.dice.script(4)
    assert (await game.one.tap(first, "Again")).title == "5 · Player 1"


async def test_the_bot_needs_no_permissions(game):
    nothing = discord.PermissionOverwrite.from_pair(
        discord.Permissions.none(), discord.Permissions.all()
    )
    channel = game.guild.create_text_channel("shut", overwrites={game.env.bot.user: nothing})
    await game.env.settle()
    seen = await game.one.at(channel)("init start", names="A")
    assert "A is up" in seen
    assert game.env.bot.intents == discord.Intents(guilds=True)


async def test_macros(game):
    await game.one.must("macro save", name="Big Boom", dice="2d6+1 # boom")
    game.dice.script(2, 3)
    assert (await game.one("roll", dice="big boom*2")).title == "12 · Player 1"
    assert "not dice" in await game.two.refusal("roll", dice="big boom")

    asked = await game.one("macro save", name="big boom", dice="3d6")
    assert "2d6+1" in await game.one("macro list")
    await game.one.tap(asked, "Replace")
    assert "Big Boom: 3d6" in await game.one("macro list")
    await game.one.tap(await game.one("macro delete", name="BIG BOOM"), "Delete")
    assert "None yet" in await game.one("macro list")


@pytest.mark.parametrize(
    ("name", "dice", "cause"),
    [
        ("ref", "1d6", "stat or a skill"),
        ("Fast talk", "1d6", "stat or a skill"),
        ("d20", "1d6", "read as dice"),
        ("a+b", "1d6", "read as dice"),
        ("ok", "1d6q", "can't read"),
    ],
)
async def test_bad_macros(game, name, dice, cause):
    assert cause in await game.one.refusal("macro save", name=name, dice=dice)


async def test_a_hundred_macros_have_pages_and_are_the_limit(game):
    for number in range(100):
        await game.one.must("macro save", name=f"m{number:02}", dice="1d6 #" + "x" * 490)
    assert "limit is 100" in await game.one.refusal("macro save", name="more", dice="1d6")
    assert "m06" in await game.one.tap(await game.one("macro list"), "More ▶")


async def test_autocomplete_shows_the_reading_and_offers_words(game):
    await game.one.make("Sarge")
    await game.one.must("macro save", name="shove", dice="str 7")
    (choice,) = await game.one.choices("roll", "dice", "8 7")
    assert (choice["value"], choice["name"]) == ("8 7", "8 7 ⇒ 8 dice, difficulty 7")
    assert "8 dice, difficulty 7" in await game.one("roll", dice=choice["name"])
    assert (await game.one.offers("roll", "dice", "ref+sho"))[:2] == ["ref+shove", "ref+Shooting"]
    assert await game.one.offers("roll", "dice", "1d6+" * 30 + "1") == []


async def test_commands_for_anywhere_work_in_a_dm(game):
    dm = game.in_dm(game.one)
    await dm.must("macro save", name="boom", dice="2d6")
    for command, options in [
        ("roll", {"dice": "boom"}),
        ("hit", {"weapon": "sword"}),
        ("odds", {"dice": "8"}),
        ("rules", {"topic": "armor"}),
        ("help", {}),
        ("privacy show", {}),
    ]:
        await dm.must(command, **options)
    await dm.tap(await dm("alien table", name="Zog"), "Save")
    await dm.must("alien attack", name="zog")
    assert "not dice" in await game.one.refusal("roll", dice="boom")


@pytest.mark.parametrize("dice", ["8 helping {}", "8 # helping {}", "2x 8 {}", "pick: {0}, {0}"])
async def test_mentions_links_and_emoji_show_as_in_chat_and_ping_nobody(game, dice):
    shown = f"<@{game.two.actor.id}> <@&{KEY}> <#{game.channel.id}> <a:big_grin:{KEY}>"
    seen = await game.one("roll", dice=dice.format(f"{shown} @everyone *a*"))
    assert f"{shown} \\@everyone \\*a\\*" in seen.markdown
    assert not (seen.private or seen.pings)
    assert shown in (await game.one.tap(seen, "Again")).markdown


async def test_a_pick_saved_as_a_macro_is_a_random_table(game):
    await game.one.must("macro save", name="loot", dice="pick: a map, 20 dollars, nothing")
    game.dice.script(2)
    assert (await game.one("roll", dice="loot")).title == "20 dollars · Player 1"
    assert "1 in 3" in await game.one.refusal("odds", dice="loot")
    assert "can't be part of a sum" in await game.one.refusal("roll", dice="loot+1")


async def test_a_macro_is_saved_as_plain_notation(game):
    saved = await game.one("macro save", name="snipe", dice="shooting from the roof at long range")
    assert "Shooting @8 # from the roof" in saved


async def with_older_macros(game, **macros):
    """Macros as an earlier release stored them: just as they were typed."""
    for name, text in macros.items():
        await game.one.must("macro save", name=name, dice=f"1d6 # {name}")
        await game.database.write(
            f"UPDATE records SET body = replace(body, '1d6 # {name}', '{text}')"
        )
    await game.restart()


async def test_an_older_macro_with_unmarked_words_is_shown_once(game):
    await with_older_macros(game, stats="4d6 lowest dropped")
    asked = await game.one("roll", dice="stats")
    assert (asked.private, asked.buttons) == (True, ["It's a comment"])
    assert "saved as: 4d6 lowest dropped\nIt now reads as: 4d6 # lowest dropped" in asked
    assert "4d6 lowest dropped" in await game.one("macro list")
    assert "4d6" in await game.one.tap(asked, "It's a comment")
    game.dice.script(1, 2, 3, 4)
    assert (await game.one("roll", dice="stats")).title == "10 · Player 1"


async def test_odds_show_an_older_macro_too(game):
    await with_older_macros(game, axe="1d8 chop")
    asked = await game.one("odds", dice="axe")
    assert (await game.one.tap(asked, "It's a comment")).title == "4.50 on average"


async def test_one_tap_confirms_all_the_older_macros_in_a_roll(game):
    await with_older_macros(game, axe="1d8 chop", fire="1d4 burn")
    asked = await game.one("roll", dice="axe+fire")
    game.dice.script(5, 2)
    assert (await game.one.tap(asked, "It's a comment")).title == "7 · Player 1"
    assert "axe: 1d8 # chop\nfire: 1d4 # burn" in await game.one("macro list")


async def test_a_late_tap_leaves_a_macro_that_has_been_saved_again(game):
    await with_older_macros(game, axe="1d8 chop")
    asked = await game.one("roll", dice="axe")
    await game.one.tap(await game.one("macro save", name="axe", dice="1d12"), "Replace")
    assert "1d12" in await game.one.tap(asked, "It's a comment")
