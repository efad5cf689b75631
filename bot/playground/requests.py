"""The page's requests. Each is one thing that a Discord user could do, or a wait."""

from typing import Any

from msgspec import Struct
from simcord import InteractionResult, MemberActor

from bot.playground.clock import HOUR
from bot.playground.options import Prompt, Upload
from bot.playground.room import Room


class Send(Struct, tag="send"):
    line: str
    files: dict[str, Upload] = {}


class Tap(Struct, tag="press"):
    message: str
    control: str
    values: list[str] | None = None  # from a menu


class Submit(Struct, tag="submit"):
    form: str
    values: dict[str, str]


class UseApp(Struct, tag="app"):
    name: str
    on: str


class Wait(Struct, tag="wait"):
    pass


class NewThread(Struct, tag="thread"):
    pass


Request = Send | Tap | Submit | UseApp | NewThread | Wait


async def do(room: Room, member: MemberActor, asked: Request) -> dict[str, Any]:
    """Carry out a request, and return what the page should bring up: a form, or the reply's ids."""
    async with room.turn():
        result = await _dispatch(room, member, asked)
    if result is None:
        return {}
    if not result.acknowledged:
        raise Prompt("The application did not respond.")
    if form := result.modal:
        room.forms[form["custom_id"]] = result
        return {"form": form}
    return {"reply": [str(each.id) for each in (result.response, *result.followups) if each]}


async def _dispatch(room: Room, member: MemberActor, asked: Request) -> InteractionResult | None:
    match asked:
        case Send(line, files):
            return await room.send(member, line, files)
        case Tap(message, control, values):
            shown = room.message(member, message)
            if values is None:
                return await member.click(shown, custom_id=control)
            return await member.select(shown, values, custom_id=control)
        case Submit(form, typed) if form in room.forms:
            return await member.submit_modal(room.forms[form], typed)
        case UseApp(name, on) if on in room.people:
            return await member.context_menu(room.channel, name, room.people[on])
        case NewThread():
            await room.move_to_a_thread(member)
            return None
        case Wait():
            room.clock.skip(HOUR)
            return None
    raise Prompt("That is no longer here. Reload the page.")
