import os
import re

import pytest

from tests.browser.phone import CHROMIUM, phone
from tests.process.running import launch


@pytest.mark.skipif(not (CHROMIUM or os.environ.get("CI")), reason="needs Chromium")
async def test_rolling_hitting_and_a_round_of_the_fight(tmp_path):
    playground = await launch(None, tmp_path, "playground", "--no-browser", TMPDIR=str(tmp_path))
    try:
        await playground.until(lambda: "Ctrl+C" in playground.output)
        async with phone(re.search(r"http://127\S+", playground.output)[0]) as screen:
            for player, character in (("Player 1", "Sarge"), ("Player 2", "Prof")):
                await screen.view_as(player)
                assert f"{character} joins the fight" in await screen.tap("Join")
            assert "3 · Player 2" in await screen.slash("roll", "7d1/2")
            assert "Fists 1d10" in await screen.slash("hit")

            await screen.view_as("GM")
            assert "Tick" in await screen.slash("init next")
            while "Attack" not in await screen.buttons():
                await screen.tap("Run aliens")
            await screen.tap("Attack")
            assert re.search(r"(hits|misses) Grey 1", await screen.tap("Grey 1"))
            assert await screen.newest.evaluate("card => card.scrollWidth <= card.clientWidth")
    finally:
        playground.process.terminate()
        await playground.exit_code()
    assert "Traceback" not in playground.output
