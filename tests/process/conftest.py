import pytest

from tests.process.loopback import Loopback


@pytest.fixture
async def discord():
    async with Loopback(servers=8) as loopback:
        yield loopback
