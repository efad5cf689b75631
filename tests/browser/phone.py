"""The playground's page in a real browser, at phone width unless told otherwise.

To look at any card, play up to it in a test or a script, and then:

    await photograph(game.simulation, "card.png")
"""

import os
import shutil
from contextlib import asynccontextmanager
from urllib.parse import quote

import pytest
from playwright.async_api import async_playwright

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
WIDTH = 360

needs_chromium = pytest.mark.skipif(not (CHROMIUM or os.environ.get("CI")), reason="needs Chromium")


class Phone:
    def __init__(self, page):
        self.page = page
        self.box, self.notice = page.get_by_label("Message"), page.locator("#notice")
        self.hints, self.dialog = page.locator("#hints"), page.get_by_role("dialog")
        self.newest = page.locator("article").last

    async def settled(self):
        await self.page.locator("body[aria-busy=false]").wait_for()
        return await self.newest.inner_text() if await self.newest.count() else ""

    async def reload(self):
        await self.page.reload()
        return await self.settled()

    async def view_as(self, name):
        await self.page.get_by_role("navigation").get_by_role("button", name=name).click()
        return await self.settled()

    async def type(self, keys):
        await self.box.press_sequentially(keys)
        await self.page.locator("#hints[aria-busy=false]").wait_for(state="attached")

    async def send(self, line=None):
        """Paste a line, or send what is in the box. Returns the newest message's text."""
        if line:
            await self.box.fill(line)
        await self.box.press("Enter")
        return await self.settled()

    async def buttons(self):
        return await self.newest.locator(".row button").all_inner_texts()

    async def tap(self, label, within=None):
        await (within or self.newest).get_by_role("button", name=label, exact=True).last.click()
        return await self.settled()

    async def pick(self, prompt, label):
        await self.newest.get_by_role("button", name=prompt).click()
        await self.dialog.get_by_text(label).click()
        return await self.settled()

    async def photograph(self, path, message=None):
        """One message: normally the newest."""
        article = self.page.locator(f"#message-{message.id}") if message else self.newest
        await article.screenshot(path=path)


@asynccontextmanager
async def phone(url, height=740, scale=1, width=WIDTH):
    """Fails if the page has an error, or asks for anything from elsewhere."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        size = {"width": width, "height": height}
        page = await browser.new_page(viewport=size, device_scale_factor=scale)
        errors, asked = [], []
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("request", lambda request: asked.append(request.url))
        opened = Phone(page)
        await page.goto(url)
        await opened.settled()
        yield opened
        await browser.close()
    assert not errors, errors
    assert all(each.startswith(url.partition("?")[0]) for each in asked), asked


async def photograph(simulation, path, viewer="Player 1"):
    """The channel's newest message, which `viewer` must be able to see."""
    async with (
        simulation.page() as address,
        phone(f"{address}?as={quote(viewer)}", height=2400, scale=2) as screen,
    ):
        await screen.photograph(path)
