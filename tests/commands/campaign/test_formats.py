import json
import re

import pytest

from tests.support import FIXTURES


@pytest.mark.parametrize("old", ["export-v1.json", "export-v2.json"])
async def test_the_example_export_is_what_each_older_format_becomes(game, old):
    def here(name):
        """Fights are imported only on their own server."""
        file = json.loads((FIXTURES / name).read_bytes())
        return json.dumps(file | {"server": str(game.guild.id)}).encode()

    await game.gm.must("campaign import", file=("c.json", here(old)))
    exported = await (await game.gm("campaign export")).file()
    assert without_ids(exported) == without_ids(here("export-v3.json"))


async def test_a_boss_fight_from_the_second_format_knows_its_boss(game):
    text = (FIXTURES / "export-v2-mid-invasion.json").read_text(encoding="utf-8")
    old = json.loads(text)
    text = text.replace(old["server"], str(game.guild.id))
    text = text.replace(old["invasions"][0]["id"], str(game.channel.id))
    await game.gm.must("campaign import", file=("c.json", text.encode()))
    evening = (await game.records())["evening", str(game.channel.id)]
    boss = next(each for each in await game.combatants() if each["number"] == evening["boss"])
    assert boss["name"] == evening["invasion"]["boss"]
    assert "intensive_care" not in await game.sheet("Doc")


def without_ids(file):
    return re.sub(r'"[0-9a-f]{16}(\.\d+)?"', "id", json.dumps(json.loads(file)))
