"""The channel as one person sees it, in the shape that the page draws."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

import discord
from simcord import MemberActor

from bot.playground.room import Room

BOT_NAME = "Alien Attack"


def view_of(room: Room, member: MemberActor) -> dict[str, Any]:
    pings = _pings(room)
    return {
        "people": list(room.people),
        "apps": room.apps,
        "mentions": room.mentions,
        "messages": [_message(room, member, each, pings) for each in room.history(member)],
    }


def _words(part: Mapping[str, Any]) -> str:
    return (part.get("content") or "") + "".join(map(_words, part.get("components") or []))


def _pings(room: Room) -> dict[str, list[str]]:
    """Return the names that each message pinged, keyed by its text.

    They come from what the bot sent, because simcord's `mentions` has silent ones too.
    """
    names = {each.id: name for name, each in room.people.items()}
    pings = {}
    for request in room.env.http_requests:
        body = request.json.get("data", request.json) if isinstance(request.json, dict) else {}
        if users := body.get("allowed_mentions", {}).get("users"):
            pings[_words(body)] = [names[user] for user in map(int, users) if user in names]
    return pings


def _message(
    room: Room, member: MemberActor, message: discord.Message, pings: Mapping[str, list[str]]
) -> dict[str, Any]:
    body = {"content": message.content, "components": [c.to_dict() for c in message.components]}
    interaction = message.interaction_metadata
    files = {}
    for number, file in enumerate(message.attachments):
        link = f"/files/{message.id}/{number}?as={quote(member.name)}"
        shown = {"name": file.filename, "size": file.size, "link": link}
        files[file.url] = files[f"attachment://{file.filename}"] = shown
    return {
        "id": str(message.id),  # too large for JavaScript's numbers
        "author": BOT_NAME if message.author.bot else message.author.name,
        "bot": message.author.bot,
        "at": message.created_at.timestamp(),
        "by": interaction and interaction.user.name,
        "used": room.used.get(message.id),
        "private": message.flags.ephemeral,
        "pings": pings.get(_words(body), []),
        "files": files,
        **body,
    }
