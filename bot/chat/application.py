"""The bot's application, as Discord's developer portal shows it."""

from typing import Any

import discord

from bot.config import PORTAL, PROGRAM

DESCRIPTION = "Dice, sheets and combat for the tabletop game Alien Attack!!! Type /help to begin."

ACTIVITIES = (
    "The application has Activities turned on, and Discord won't take the bot's commands in place "
    f"of the Activity's Entry Point command. At {PORTAL}, open Activities, then Settings, and "
    f"turn off Enable Activities. Then clear that command away with: {PROGRAM} setup"
)


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=discord.Permissions.none())


def obstacles(application: discord.AppInfo) -> list[str]:
    """Settings that would keep a running bot silent, each with its cure."""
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
    """The edit that lets both servers and users install the bot."""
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
