import json
from pathlib import Path
from random import Random

import msgspec
import pytest

from bot.game.campaign.transfer.checking import check_file
from bot.game.campaign.transfer.format import Campaign, write_campaign
from bot.rules.refusal import Refusal

FIXTURE = Path(__file__).parents[2] / "fixtures" / "export-v1.json"
WORDS = ["Zoë", "O’Neil", "宇宙人", "👽", "a\\b", '"q"', "*x*", "<@1>", "Ω"]
GEAR = ["smg", "2 smg ammo", "flak jacket", "3 grenades", "anvil (2.5 kg)", "zapper", "mace"]


async def populate(game, random):
    def words():
        return " ".join(random.sample(WORDS, 3))

    gm = game.gm
    await gm.must(
        "settings", luck_minutes=random.randrange(31, 99), stack_armor=random.random() < 0.5
    )
    await gm.must("gear define", name="Zapper", damage="2d10+1", ammo=6, effect="flame", kg=0.3)
    for number in range(random.randint(2, 5)):
        user, name = random.choice([game.one, game.two]), f"{words()} {number}"
        await user.make(name, ", ".join(random.sample(GEAR, 4)), concept=words())
        await user.must("char edit", notes=words())
        await user.must("macro save", name=f"m{number}", dice=f"{number + 1}d6 # {words()}")
        await gm.must("gm xp", amount=random.randrange(1, 99) / 10, target=name)
    await gm.must("alien create", name="Zog", gear="rifle", notes=words())
    await gm.tap(await gm("alien table"), "Save")
    await gm.must("alien spawn", name="Zog", count=2, shared_die=True)
    await user.must("init join")
    await gm.must("init add", name="Bystander")
    await gm.must("init set", name=name, at=1)
    await gm.must("init next")
    await gm.must("attack", target="Zog 1", attacker=name)
    await gm.must("hit", weapon="zapper", target=name)


def without_ids(records):
    """Ids are a server's own, so each is replaced by the name that it stands for."""
    text = json.dumps(list(records.values()), sort_keys=True)
    for (kind, key), body in records.items():
        if kind in ("character", "alien", "expalien", "spawn"):
            text = text.replace(f'"{key}"', json.dumps(body["name"]))
    bodies = [body | {"started": 0} for body in json.loads(text)]
    return sorted(bodies, key=lambda body: (body.get("id", ""), body.get("number", 0)))


@pytest.mark.parametrize("seed", range(4))
async def test_export_then_import_gives_an_equal_campaign(game, seed):
    random = game.dice.random = Random(seed)
    await populate(game, random)
    before = {key: body for key, body in (await game.records()).items() if key[0] != "macro"}
    exported = await game.gm("campaign export")
    assert exported.private
    await game.database.write("DELETE FROM records")
    await game.restart()
    assert "Imported" in await game.gm("campaign import", file=("c.json", await exported.file()))
    assert without_ids(await game.records()) == without_ids(before)
    await game.gm.must("init next")


async def test_an_import_asks_before_replacing_and_can_be_undone(game):
    await game.one.make("Sarge")
    file = ("c.json", await (await game.gm("campaign export")).file())
    await game.gm("gm hp", target="Sarge", change="-40")
    asked = await game.gm("campaign import", file=file)
    assert "would replace Sarge" in asked
    assert (await game.sheet("Sarge"))["hp"] == 60
    await game.gm.tap(asked, "Replace")
    assert (await game.sheet("Sarge"))["hp"] == 100
    await game.gm.must("undo")
    assert (await game.sheet("Sarge"))["hp"] == 60
    await game.gm.tap(await game.gm("campaign import", file=file), "Cancel")
    assert {kind for kind, _ in await game.records()} == {"character", "active"}


async def test_a_player_gets_no_xp_gear_or_ownership_without_a_gm(game):
    await game.one.make("Sarge", "mg")
    await game.gm("gm xp", amount=50)
    file = await (await game.one("char export")).file()
    assert "is taken" in await game.two.refusal("char import", file=("s.json", file))

    asked = await game.two("char import", file=("s.json", file), name="Twin")
    twin = await game.sheet("Twin")
    assert (twin["owner"], twin.get("xp_tenths"), twin.get("gear")) == (
        str(game.two.id),
        None,
        None,
    )
    assert "50 XP" in asked
    assert "MG · 4d10, burst 5 · 100 ammo · 6 kg" in asked
    await game.gm.tap(asked, "Approve")
    twin = await game.sheet("Twin")
    assert (twin["owner"], twin["xp_tenths"], len(twin["gear"])) == (str(game.two.id), 500, 1)

    await game.gm("gm hp", target="Sarge", change="-40")
    assert "until a GM approves" in await game.one("char import", file=("s.json", file))
    assert (await game.sheet("Sarge"))["hp"] == 60


async def test_a_file_past_the_limit_is_refused_before_it_is_read(game):
    assert "8 MiB" in await game.gm.refusal("campaign import", file=("c.json", b" " * (2**23 + 1)))


async def test_the_first_export_format_opens_whole_even_in_parts_on_another_server(game):
    # The second format differs in how it spells this one field of the fixture's.
    fixture = json.loads(
        FIXTURE.read_bytes().replace(b'"stun_immune": true', b'"immune": ["stun"]')
    )
    parts = write_campaign(
        msgspec.json.decode(check_file(FIXTURE.read_bytes()), type=Campaign), 7_000
    )
    assert len(parts) > 2
    assert max(map(len, parts)) <= 7_000
    stranger = await game.stranger()
    for part in parts:
        seen = await stranger.must("campaign import", file=("c.json", part))
    assert "fights belong to another server" in seen
    again = json.loads(await (await stranger("campaign export")).file())
    for section in ("characters", "aliens", "exp_aliens", "gear", "active"):
        ours, theirs = ([row | {"id": ""} for row in file[section]] for file in (again, fixture))
        assert ours == theirs != []
    macros = [
        body
        for (kind, _), body in (await game.records(stranger.actor.guild.id)).items()
        if kind == "macro"
    ]
    assert [(m["owner"], m["text"]) for m in macros] == [
        (m["owner"], m["text"]) for m in fixture["macros"]
    ]
    assert again["settings"]["rules"] == fixture["settings"]["rules"]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode(),
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text), sort_keys=True, indent="\t").encode(),
        lambda text: text.replace("ë", "e\u0308").encode(),
        lambda text: text.replace('"hp": 100,', '"hp": 100.0,').encode(),
        lambda text: text.replace('"hp": 100,', '"hp": "100",').encode(),
    ],
)
def test_a_resaved_file_imports_the_same(resave):
    clean = FIXTURE.read_bytes()
    assert resave(clean.decode()) != clean
    assert json.loads(check_file(resave(clean.decode()))) == json.loads(check_file(clean))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"hp": 100,', '"hp": 101,', "In characters › Prof › hp: HP must be from 0 to 100"),
        ('"hp": 100,', '"hp": -1,', "Prof › hp must be a whole number from 0 to 1,000,000"),
        ('"hp": 100,', '"hp": 100, "hp": 1,', "“hp” is in the file twice"),
        ('"hp": 100,', '"hp": 100, "luck": 1,', "In characters › Prof, “luck” is not a field"),
        ('"hp": 100,', '"hp": 100,,', r"line \d+, column \d+"),
        ('"hp"', "“hp”", "straight"),
        ('"STR": 6', '"DEX": 6', "Prof › stats, each name must be one of .*BLD"),
        ('"STR": 6', '"STR": "big"', "Each of characters › Prof › stats must be .* 0 to 100"),
        ('"from paper"', '"paper"', "Prof › origin must be one of from paper, imported, rolled"),
        ('"max_hp": 100,', "", "Prof, “max_hp” is missing"),
        ('"2d10+1"', '"2d0"', r"In gear › \w[^›]* › weapon › damage"),
        ('"version": 1', '"version": 999', "newer version"),
        ('"alien-attack"', '"avrae"', "isn't one of this bot's exports"),
        ("{", "[" * 100_000, "nesting"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_file_is_refused_with_the_field_named(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        check_file(FIXTURE.read_text(encoding="utf-8").replace(old, new, 1).encode())


def test_a_file_saved_as_ansi_is_refused_with_the_cause():
    with pytest.raises(Refusal, match="UTF-8"):
        check_file(FIXTURE.read_text(encoding="utf-8").encode("cp1252", "replace"))


async def test_a_late_approval_overwrites_nothing_that_happened_meanwhile(game):
    await game.one.make("Sarge", "mg")
    await game.gm("gm xp", amount=5)
    file = (await (await game.one("char export")).file()).replace(b"Sarge", b"Twin")
    asked = await game.two("char import", file=("s.json", file))
    await game.gm("gm set", target="Twin", hp=10, xp=9)
    await game.gm.tap(asked, "Approve")
    twin = await game.sheet("Twin")
    assert (twin["hp"], twin["xp_tenths"], len(twin["gear"])) == (10, 140, 1)

    superhuman = file.replace(b"Twin", b"Hero").replace(b'"STR": 6', b'"STR": 11')
    asked = await game.one("char import", file=("s.json", superhuman))
    await game.two.make("Hero")
    assert "weren't asked" in await game.gm.tap(asked, "Approve")
    assert (await game.sheet("Hero"))["owner"] == str(game.two.id)


async def test_each_of_a_players_imported_characters_waits_for_its_own_approval(game):
    await game.one.make("Sarge", "smg")
    file = ("s.json", await (await game.one("char export")).file())
    asked = {name: await game.two("char import", file=file, name=name) for name in "ABC"}
    await game.two.tap(await game.two("char delete", name="C"), "Delete")
    for name in "AB":
        await game.gm.tap(asked[name], "Approve")
        assert [item["name"] for item in (await game.sheet(name))["gear"]] == ["SMG"]
    assert "heldimport" not in {kind for kind, _ in await game.records()}


async def test_a_huge_import_waits_whole_and_is_undone_whole(game):
    await game.duel()
    file = json.loads(await (await game.gm("campaign export")).file())
    extra = file["characters"][0] | {"notes": "ж" * 1_000}
    file["characters"] += [
        extra | {"name": f"X{n}", "owner": str(n // 50 + 1)} for n in range(1_500)
    ]
    await game.gm.must("alien spawn", name="Grey", count=1)
    before = await game.records()
    asked = await game.gm(
        "campaign import", file=("c.json", json.dumps(file, ensure_ascii=False).encode())
    )
    assert sum(kind == "heldimport" for kind, _ in await game.records()) == 1
    await game.gm.tap(asked, "Replace")
    assert (await game.gm("char list")).title == "1,502 characters"
    assert len(await game.combatants()) == 3
    await game.gm.must("undo")
    assert await game.records() == before
