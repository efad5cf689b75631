"""The playground's page in a real browser, at phone width."""

import os
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
WIDTH = 390


class Phone:
    def __init__(self, page):
        self.page = page

    @property
    def newest(self):
        return self.page.locator("article.channel-message").last

    async def settled(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")

    async def _until_answered(self, doing):
        before = await self.newest.inner_html()
        await doing
        await self.page.wait_for_function(
            "before => [...document.querySelectorAll('article.channel-message')].at(-1)"
            "?.innerHTML !== before",
            arg=before,
        )
        await self.settled()
        return await self.newest.inner_text()

    async def view_as(self, name):
        picker = self.page.locator("#viewer-picker")
        (viewer,) = await picker.select_option(label=name)
        await self.page.wait_for_function("id => window.simcordPreview.viewerId === id", arg=viewer)
        await self.settled()

    async def slash(self, command, typed=None):
        """`typed` goes in the command's first option, which must be a required one."""
        await self.page.locator("#channel-composer-input").press_sequentially(f"/{command}")
        await self.page.locator(".command-popup [role=option]").first.click()
        if typed:
            await self.page.locator(".command-option-input").first.fill(typed)
            await self.page.locator(".command-suggestion").first.wait_for()
            await self.settled()
        return await self._until_answered(self.page.locator("#send-message").click())

    async def buttons(self):
        return await self.newest.locator("button").all_inner_texts()

    async def tap(self, label):
        button = self.newest.get_by_role("button", name=label, exact=True).first
        return await self._until_answered(button.click())


@asynccontextmanager
async def phone(url, height=844, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        size = {"width": WIDTH, "height": height}
        opened = Phone(await browser.new_page(viewport=size, device_scale_factor=scale))
        await opened.page.goto(url)
        await opened.settled()
        yield opened
        await browser.close()
