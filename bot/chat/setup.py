"""`alien-attack setup`: from a token to an application that is ready to invite."""

import asyncio
import sys
from getpass import getpass
from io import BytesIO
from typing import Any

import discord
from PIL import Image, ImageDraw

from bot import config
from bot.chat.connecting import (
    ACTIVITIES,
    DESCRIPTION,
    explained,
    install_settings,
    invite_link,
    missing_policy,
    obstacles,
)

_SPACE, _SKIN = "#1b1d3a", "#7be06b"


def draw_icon() -> bytes:
    """Draw an alien's head as a PNG, to fit the circle that Discord crops it to."""
    image = Image.new("RGB", (1024, 1024), _SPACE)
    draw = ImageDraw.Draw(image)
    draw.ellipse((212, 170, 812, 730), _SKIN)
    draw.polygon([(268, 613), (756, 613), (582, 836), (442, 836)], _SKIN)
    draw.ellipse((422, 690, 602, 870), _SKIN)
    for x, tilt in ((262, -35), (522, 35)):
        eye = Image.new("L", (240, 240))
        ImageDraw.Draw(eye).ellipse((15, 65, 225, 175), 255)
        image.paste(_SPACE, (x, 410), eye.rotate(tilt))
    file = BytesIO()
    image.reduce(2).save(file, "PNG")  # drawn at twice the size, to smooth the edges
    return file.getvalue()


# ruff: noqa: T201


_ENTRY_POINT = 4  # a type of command that discord.py has no name for


def set_up() -> None:
    """Ask for a token, save it and prepare its application. Raises BadConfig for what remains."""
    token = _ask_for_token(config.read_settings().get("DISCORD_TOKEN", ""))
    with explained():
        problems = asyncio.run(_prepare(token))
    try:
        if config.load().token != token:
            problems.append(
                "DISCORD_TOKEN is also set in the environment, to another token, which the bot "
                "would use in place of this one. Unset it."
            )
    except config.BadConfig as problem:
        problems.append(str(problem))
    if problems:
        raise config.BadConfig(
            "\n- ".join(["\nPut this right before starting the bot:", *problems])
        )
    print(f"\nStart the bot with `make run`, or: {config.PROGRAM}\nThen type /help in a channel.")


def _ask_for_token(saved: str) -> str:
    print(f"To get a token:\n{config.TOKEN_STEPS}")
    if saved:
        print("To keep the token that you already have, just press Enter.")
    try:
        if sys.stdin.isatty():
            typed = getpass("Paste the token, which won't be shown, and press Enter: ")
        else:
            typed = input("Reading the token from standard input.\n")
    except (EOFError, KeyboardInterrupt, UnicodeError):
        raise config.BadConfig("\nNo token was read, and nothing has changed.") from None
    if token := config.checked_token(config.stripped(typed) or saved):
        return token
    raise config.BadConfig("No token was given, and nothing has changed.")


async def _prepare(token: str) -> list[str]:
    """Log in, save the token and set up the application. Return what the host must put right."""
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(token)
        application = client.application
        assert application
        # Saved before anything else can fail, because Discord shows a token only once.
        path = config.save_token(token)
        print(f"That is the token of {application.name}. It is saved in {path}")
        await _fill_in_profile(application)
        problems = obstacles(application) + await _allow_installs(client, application)
        problems += await _clear_entry_point(client, application)
    print(f"\nInvite the bot to a server with this link:\n{invite_link(application.id)}")
    if not application.bot_public:
        print("The bot is private, so the link works only for its owner.")
    if advice := missing_policy(application):
        print(advice)
    return problems


async def _fill_in_profile(application: discord.AppInfo) -> None:
    """Add a description and an icon if there are none. Each goes alone, in case one is refused."""
    missing: dict[str, Any] = {} if application.description else {"description": DESCRIPTION}
    missing |= {} if application.icon else {"icon": draw_icon()}
    for part, value in missing.items():
        try:
            await application.edit(**{part: value})
            print(f"Added the missing {part}.")
        except discord.HTTPException as error:
            print(f"Discord refused the {part}, which can be left out: {error}")


async def _allow_installs(client: discord.Client, application: discord.AppInfo) -> list[str]:
    """Turn on both kinds of install. Returns what the host must do if Discord refuses."""
    # Not AppInfo.edit, which can't turn on an install context without giving it scopes.
    edit = client.http.edit_application_info
    try:
        await edit(reason=None, payload=install_settings(application))
    except discord.HTTPException as error:
        return [
            f"Discord refused the install settings: {error}\n  Tick User Install and Guild Install "
            f"yourself, at {config.PORTAL}/{application.id}/installation"
        ]
    print("Both servers and users can now install it.")
    return []


async def _clear_entry_point(client: discord.Client, application: discord.AppInfo) -> list[str]:
    """Delete a leftover Entry Point command. Return what the host must do if Activities are on."""
    for command in await discord.app_commands.CommandTree(client).fetch_commands():
        if command.type.value == _ENTRY_POINT:
            if application.flags.embedded:
                return [ACTIVITIES]
            await command.delete()
            print(f"Removed the Entry Point command {command.name}, left over from an Activity.")
    return []
