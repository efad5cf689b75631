"""Getting the bot onto Discord: its application's settings, its commands, and why that may fail."""

import asyncio
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import aiohttp
import discord
from discord.app_commands import AppCommand
from discord.ext import commands

from bot.config import NO_TOKEN, PORTAL, PROGRAM, BadConfig

DESCRIPTION = "Dice, sheets and combat for the tabletop game Alien Attack!!! Type /help to begin."

ACTIVITIES = (
    "The application has Activities turned on, and Discord won't take the bot's commands in place "
    f"of the Activity's Entry Point command. At {PORTAL}, open Activities, then Settings, and "
    f"turn off Enable Activities. Then clear that command away with: {PROGRAM} setup"
)


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=discord.Permissions.none())


def obstacles(application: discord.AppInfo) -> list[str]:
    """Return the settings that would keep a running bot silent, each with its cure."""
    found = []
    if application.interactions_endpoint_url:
        found.append(
            "The application has an Interactions Endpoint URL, so Discord sends every command "
            f"there and none to the bot. Clear that field at {PORTAL}/{application.id}/information"
        )
    if application.bot_require_code_grant:
        found.append(
            "The application has Requires OAuth2 Code Grant turned on, so the invite link won't "
            f"add the bot to a server. Turn it off at {PORTAL}/{application.id}/bot"
        )
    return found


def install_settings(application: discord.AppInfo) -> dict[str, Any]:
    """Return the edit to the application that lets both servers and users install the bot."""
    # Scopes belong to Discord's own install link, which a private application may not have.
    if not application.bot_public or application.custom_install_url:
        return {"integration_types_config": {"0": {}, "1": {}}}
    server = application.guild_integration_config
    chosen = server and server.oauth2_install_params
    permissions = chosen.permissions.value if chosen else 0
    for_servers = {"scopes": ["applications.commands", "bot"], "permissions": permissions}
    for_users = {"scopes": ["applications.commands"], "permissions": 0}
    return {
        "integration_types_config": {
            "0": {"oauth2_install_params": for_servers},
            "1": {"oauth2_install_params": for_users},
        }
    }


def missing_policy(application: discord.AppInfo) -> str:
    """Return the advice for an application that links no privacy policy, or nothing."""
    if application.privacy_policy_url:
        return ""
    return (
        "The application has no privacy policy. Discord requires one before other people use the "
        f"bot. Publish docs/privacy.md, and link it at {PORTAL}/{application.id}/information"
    )


_AUTHENTICATION_FAILED = 4004
WRONG_SHARDS = (4010, 4011)  # the gateway's "invalid shard" and "sharding required"

# OpenSSL's codes for a certificate that leads to no known authority. The rest, such as a wrong
# clock or a network's sign-in page, may pass by themselves.
_UNKNOWN_AUTHORITY = (2, 18, 19, 20, 21)

_NO_CERTIFICATES = f"""\
Python can't verify Discord's certificate, because it lacks the root certificates.
On macOS, run: open "/Applications/Python {sys.version_info[0]}.{sys.version_info[1]}\
/Install Certificates.command"
On Linux, install the ca-certificates package.
If your network inspects traffic, set SSL_CERT_FILE in the environment to its certificate."""


class TryAgain(ConnectionError):
    """Trouble that should pass by itself."""


@contextmanager
def explained() -> Iterator[None]:
    """Turn connection errors into BadConfig if the host must put them right, or else TryAgain."""
    try:
        yield
    except TryAgain:
        raise
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        code = error.code if isinstance(error, discord.ConnectionClosed) else None
        if isinstance(error, discord.LoginFailure) or code == _AUTHENTICATION_FAILED:
            raise BadConfig(f"Discord rejected the DISCORD_TOKEN.\n{NO_TOKEN}") from None
        if (
            isinstance(error, aiohttp.ClientConnectorCertificateError)
            and getattr(error.certificate_error, "verify_code", None) in _UNKNOWN_AUTHORITY
        ):
            raise BadConfig(_NO_CERTIFICATES) from None
        if code in WRONG_SHARDS:
            raise TryAgain(
                "Discord wants another number of shards. Start the bot again, and it will use that."
            ) from None
        raise TryAgain(
            f"Can't reach Discord, or stay connected to it: {str(error) or 'it timed out'}\n"
            "Check the network and this computer's clock, and try again."
        ) from None


log = logging.getLogger(__name__)

SYNC_WAIT = 30  # seconds; discord.py would wait out a daily limit, with the bot offline
_ENTRY_POINT_OMITTED = 50240


async def register(bot: commands.AutoShardedBot) -> list[AppCommand]:
    """Sync the commands if this process has shard 0, and log the invite link.

    Returns the commands as Discord has them, or none if another process syncs them.
    """
    assert bot.application_id
    synced = await _sync(bot) if bot.shard_ids is None or 0 in bot.shard_ids else []
    log.info("Invite the bot to a server with %s", invite_link(bot.application_id))
    return synced


async def _sync(bot: commands.AutoShardedBot) -> list[AppCommand]:
    """Send the commands to Discord. If that fails, carry on only if some are registered already."""
    try:
        async with asyncio.timeout(SYNC_WAIT):
            return await bot.tree.sync()
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        cure = _cure(error)
        problem = (
            f"Discord didn't take the bot's commands: {str(error) or 'it timed out'}\n"
            f"{cure or 'That should pass, and the next start will try again.'}"
        )
        ours = {command.name for command in bot.tree.get_commands()}
        theirs = await bot.tree.fetch_commands()
        registered = {command.name for command in theirs}
        if not ours & registered:
            raise (BadConfig if cure else TryAgain)(problem) from None
        log.warning("%s\nCarrying on with the commands that are already registered.", problem)
        if missing := ours - registered:
            log.warning("Until then, these commands are missing: %s", ", ".join(sorted(missing)))
        return theirs


def _cure(error: Exception) -> str | None:
    """Return how to put a failed sync right, or None if the trouble should pass by itself."""
    if not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500:
        return None
    if error.code == _ENTRY_POINT_OMITTED:
        return ACTIVITIES
    return (
        f"Put the application's install settings right with: {PROGRAM} setup\n"
        "If Discord still refuses, upgrade the bot, or report this message as a bug."
    )
