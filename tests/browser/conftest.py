import pytest

from bot.playground.party import muster, open_fight
from tests.commands.conftest import game  # noqa: F401


@pytest.fixture
async def url(game):  # noqa: F811
    """The playground as it opens, but with seeded dice."""
    await muster(game.simulation)
    await open_fight(game.simulation)
    async with game.simulation.page() as address:
        yield address
