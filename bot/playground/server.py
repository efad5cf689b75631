"""The page's web server. simcord's own page can't read a typed line, or open on a welcome."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from uuid import uuid4

import msgspec
import simcord
from aiohttp import web
from aiohttp.typedefs import Handler
from simcord import BackendError, MemberActor, SetupError

from bot.chat.setup import draw_icon
from bot.playground.hints import hints_for
from bot.playground.options import Prompt
from bot.playground.requests import Request, do
from bot.playground.room import Room
from bot.playground.view import view_of

_LOOPBACK = "127.0.0.1"
_LARGEST_REQUEST = 40 * 2**20  # well over the bot's limit for a file, so that the bot says so
# Not by mimetypes, which on Windows takes whatever the registry says.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
# Many Linux machines have no emoji font. simcord, whose version is pinned, brings one.
_EMOJI = Path(simcord.__file__).parent / "preview/static/fonts/noto-color-emoji-v2.051.ttf"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def _json(body: object, status: int = 200) -> web.Response:
    data = msgspec.json.encode(body)
    return web.Response(body=data, status=status, content_type="application/json")


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuse requests from any page but ours, and turn a Prompt or a bad request into JSON.

    Other sites in the same browser can reach loopback too.
    """
    ours = f"http://{request.host}"
    local = request.host.partition(":")[0] in (_LOOPBACK, "localhost")
    if not local or request.headers.get("Origin", ours) != ours:
        raise web.HTTPForbidden
    try:
        response = await handler(request)
    except (Prompt, SetupError, BackendError, msgspec.DecodeError) as problem:
        line = problem.line if isinstance(problem, Prompt) else None
        response = _json({"problem": str(problem), "line": line}, 400)
    response.headers.update(_HEADERS)
    return response


class _Site:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._version = uuid4().hex
        files = [f for f in Path(__file__).with_name("static").iterdir() if f.suffix in _TYPES]
        self._static = {each.name: (each.read_bytes(), _TYPES[each.suffix]) for each in files}
        self._static |= {"": self._static["index.html"], "icon.png": (draw_icon(), "image/png")}
        self._static["emoji.ttf"] = (_EMOJI.read_bytes(), "font/ttf")

    def _member(self, request: web.Request) -> MemberActor:
        if member := self._room.people.get(request.query.get("as", "")):
            return member
        raise Prompt("Nobody here has that name.")

    async def static(self, request: web.Request) -> web.Response:
        if found := self._static.get(request.match_info["name"]):
            return web.Response(body=found[0], content_type=found[1])
        raise web.HTTPNotFound

    async def view(self, request: web.Request) -> web.Response:
        """Respond with the time, and with the channel if it has changed since the page saw it."""
        view = {"version": self._version, "now": self._room.clock.now()}
        if request.query.get("seen") != self._version:
            view |= view_of(self._room, self._member(request))
        return _json(view)

    async def hints(self, request: web.Request) -> web.Response:
        line = msgspec.json.decode(await request.read(), type=str)
        return _json(await hints_for(self._room, self._member(request), line))

    async def perform(self, request: web.Request) -> web.Response:
        asked = msgspec.json.decode(await request.read(), type=Request)
        try:
            return _json(await do(self._room, self._member(request), asked))
        finally:
            self._version = uuid4().hex

    async def file(self, request: web.Request) -> web.Response:
        message = self._room.message(self._member(request), request.match_info["message"])
        for number, file in enumerate(message.attachments):
            if str(number) == request.match_info["number"]:
                saved = {"Content-Disposition": "attachment"}  # and never opened as a page
                data = await file.read()
                return web.Response(body=data, content_type=file.content_type, headers=saved)
        raise web.HTTPNotFound


@asynccontextmanager
async def serving(room: Room, port: int) -> AsyncIterator[str]:
    """Serve the room's page on loopback, and yield its address."""
    site = _Site(room)
    app = web.Application(middlewares=[_guard], client_max_size=_LARGEST_REQUEST)
    app.router.add_get("/api/view", site.view)
    app.router.add_post("/api/hints", site.hints)
    app.router.add_post("/api/do", site.perform)
    app.router.add_get("/files/{message}/{number}", site.file)
    app.router.add_get("/{name:[^/]*}", site.static)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, _LOOPBACK, port).start()
        yield f"http://{_LOOPBACK}:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()
