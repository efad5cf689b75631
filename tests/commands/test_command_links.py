import re

import pytest

from bot.cards.card import Card
from bot.chat.command_links import with_links
from bot.chat.markdown import line_text


@pytest.mark.parametrize(
    ("note", "shown"),
    [
        ("Use /init show.", "Use </init show:1>."),
        ("/undo it, or (/undo) twice", "</undo:2> it, or (</undo:2>) twice"),
        ("/undo steps:3 and /roll 8", "/undo steps\\:3 and /roll 8"),
        ("/init shower, /undone, and/undo, “/undo”", "/init shower, /undone, and/undo, “/undo”"),
    ],
)
def test_only_a_command_that_is_named_with_no_options_is_a_link(note, shown):
    card = with_links(Card("", notes=[note]), {"init show": 1, "undo": 2, "roll": 3})
    assert line_text(card.notes[0]) == shown


async def test_help_and_refusals_link_to_the_registered_commands(game):
    ids = {each.name: each.id for each in await game.env.bot.tree.fetch_commands()}
    assert f"</char create:{ids['char']}>" in (await game.one("help")).markdown
    assert f"</init start:{ids['init']}>" in (await game.one("init show")).markdown


async def test_a_users_words_are_not_linked(game):
    await game.one.make("/undo", concept="/help")
    for seen in (await game.one("roll", dice="8 # /undo"), await game.one("sheet")):
        assert "/undo" in seen and not re.search("</", seen.markdown)
