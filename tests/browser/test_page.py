"""Each thing that the page shows or does."""

import re

import discord
from PIL import Image
from playwright.async_api import expect

from bot.chat.setup import draw_icon
from tests.browser.phone import needs_chromium, phone, photograph

pytestmark = needs_chromium


async def test_a_whole_fight_needs_nobody_but_the_first_player(url):
    async with phone(url) as screen:
        await screen.tap("Attack")
        await screen.tap("Grey 1")
        for _ in range(60):
            offered = await screen.buttons()
            label = next(b for b in ("End fight", "Go on", "Repeat", "Reload") if b in offered)
            text = await screen.tap(label)
            await expect(screen.page.locator("#waiting")).to_be_hidden()
            if label == "End fight":
                break
        assert "The fight is over" in text


async def test_a_ping_for_somebody_else_offers_to_be_them(url, game):
    await game.two.must("init auto", until="off")
    await game.gm.must("init set", name="Grey 1", at=10)
    await game.gm.must("init set", name="Prof", at=2)
    game.dice.script(initiative=[9])
    async with phone(url) as screen:
        assert "@Player 2" in await screen.send("/sheet name:Prof")  # which pings nobody
        await expect(screen.page.locator("#waiting")).to_be_hidden()
        assert "Prof is up" in await screen.tap("Pass", screen.page)
        await screen.tap("Be Player 2", screen.page)
        await expect(screen.page.get_by_role("button", pressed=True)).to_have_text("Player 2")


async def test_time_passes_and_a_late_turn_pings_in_plain_text(url, game):
    async with phone(url) as screen:
        await screen.send("/roll 8")
        await screen.tap("Dumb Luck")
        await screen.send("/luck")
        returns = screen.page.locator("time.relative").last
        await expect(returns).to_have_text("in 30 minutes")
        await screen.tap("Let an hour pass", screen.page)
        await expect(returns).to_have_text("30 minutes ago")
        await screen.send("/roll 8")
        assert "Dumb Luck" in await screen.buttons()

        await screen.tap("Let an hour pass", screen.page)
        await screen.view_as("GM")
        await screen.tap("Pass", screen.page)
        await screen.view_as("Player 1")
        await expect(screen.newest.locator(".text")).to_have_text("@Player 1 Sarge is up.")
        await expect(screen.newest).to_have_class("pinged")


async def test_dumb_luck_returns_by_itself(url, game):
    async with phone(url) as screen:
        await screen.send("/roll 8")
        await screen.tap("Dumb Luck")
        await screen.send("/luck")
        await game.env.advance_time(30 * 60 - 12)
        await expect(screen.newest.locator("time.relative")).to_contain_text(
            re.compile(r"in \d+ s")
        )
        await expect(screen.newest.locator("time.relative")).to_contain_text("ago", timeout=20_000)
        await screen.send("/roll 8")
        assert "Dumb Luck" in await screen.buttons()


async def test_prompts_and_autocomplete(url):
    async with phone(url) as screen:
        await screen.send("/char create")
        await expect(screen.box).to_have_value("/char create name:")
        await screen.type("Doc")
        assert "Doc" in await screen.send()

        await screen.send("/roll 8 difficulty:12")
        await expect(screen.notice).to_contain_text("10")
        await expect(screen.box).to_have_value("/roll 8 difficulty:12")

        await screen.box.clear()
        await screen.type("/hit succ")
        await screen.tap("successes", screen.hints)
        await screen.type("3 weapon:rif")
        await screen.box.press("Tab")
        await expect(screen.box).to_have_value("/hit successes:3 weapon:Rifle ")
        assert "Rifle" in await screen.send()

        assert "hello" in await screen.send("hello")
        await expect(screen.notice).to_contain_text("Commands start with /")


async def test_menus_forms_and_apps(url):
    async with phone(url) as screen:
        await screen.send("/help")
        await screen.tap("Look up a rule…")
        topic = await screen.dialog.get_by_role("button").first.inner_text()
        assert topic.lower() in (await screen.tap(topic, screen.dialog)).lower()

        await screen.send("/char edit")
        await expect(screen.dialog.get_by_label("Name")).to_have_value("Sarge")
        await screen.dialog.get_by_label("Name").fill("Major")
        await screen.tap("Submit", screen.dialog)
        await expect(screen.dialog).to_be_hidden()
        await screen.tap("@Player 1", screen.page)
        assert "Major" in await screen.tap("Character sheet", screen.dialog)

        await screen.view_as("GM")
        await screen.send("/gm wrap-up")
        await screen.newest.locator(".menu").first.click()
        await screen.dialog.get_by_label("Major").uncheck()
        paid = await screen.tap("Select", screen.dialog)
        assert "Prof:" in paid and "Major:" not in paid


async def test_pictures_and_files(url, game, tmp_path):
    async with phone(url) as screen:
        await screen.send("/odds 8")
        assert await screen.newest.locator(".picture").evaluate("image => image.naturalWidth")

        await screen.send("/char export")
        async with screen.page.expect_download() as download:
            await screen.newest.get_by_role("link", name="sarge.json").click()
        saved = await (await download.value).path()
        await screen.send("/char import name:Twin")
        async with screen.page.expect_file_chooser() as chooser:
            await screen.tap("Choose a file…", screen.hints)
        await (await chooser.value).set_files(saved)
        await expect(screen.box).not_to_have_value("/char import name:Twin file:")
        await screen.send()
        assert (await game.sheet("Twin"))["hp"] == 110

        await screen.send("/char edit portrait:https://example.invalid/twin.png")
        assert "Linked picture" in await screen.send("/sheet")

        (tmp_path / "face.png").write_bytes(draw_icon())
        section = discord.ui.Section("Hi", accessory=discord.ui.Thumbnail("attachment://face.png"))
        await game.env.bot.get_channel(game.channel.id).send(
            view=discord.ui.LayoutView().add_item(section), file=discord.File(tmp_path / "face.png")
        )
        await screen.reload()
        assert await screen.newest.locator(".thumbnail").evaluate("i => i.naturalWidth") == 512


async def test_users_text_stays_text(url, game):
    name = f"<img src=x> **b** `c` ~~d~~ <@{game.gm.id}> \\"
    async with phone(url) as screen:
        await screen.send(f"/char edit name:{name}")
        await screen.send("/sheet")
        heading = screen.newest.get_by_role("heading").first
        await expect(heading).to_have_text(name)
        await expect(heading.locator("*")).to_have_count(0)
        assert "<b>chat</b>" in await screen.send("<b>chat</b>")


async def test_any_card_can_be_photographed(game, tmp_path):
    await game.two("help")
    await photograph(game.simulation, tmp_path / "help.png", "Player 2")
    with Image.open(tmp_path / "help.png") as image:
        assert image.width == 720 and image.height > 400
