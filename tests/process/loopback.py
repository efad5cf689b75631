"""Enough of Discord's REST API and gateway to run the real process against."""

import asyncio
import itertools
import json
import re
import time
from dataclasses import dataclass, field

from aiohttp import web

from bot.playground.simulator import components

TOKEN = "loopback.SECRET-token_1"
BOT = {"id": "10", "username": "Bot", "discriminator": "0", "avatar": None, "bot": True}
_DELAY = web.RequestKey("delay", float)
GM = 1  # has Manage Server everywhere
ENTRY_POINT = {"id": "4", "name": "launch", "type": 4}  # comes with Activities
_ids = itertools.count(1 << 61, 1 << 22)  # a millisecond apart, as Discord counts them


def server_id(number):
    """Its shard is `number` modulo the count."""
    return number << 22


def user_payload(user):
    return {"id": str(user), "username": f"user{user}", "discriminator": "0", "avatar": None}


def reply(data, status=200, **headers):
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(data), status=status, headers=headers)


def refusal(status, code):
    body = {"message": "Injected", "code": code, "retry_after": 86_400}
    return reply(body, status, Via="1.1 loopback")


def text_in(message):
    parts = (message, *components(message.get("components", [])))
    text = "\n".join(part["content"] for part in parts if part.get("content"))
    return re.sub(r"<(/[a-z -]+):\d+>", r"\1", text)


@dataclass
class Answer:
    payload: dict
    sent: float
    done: asyncio.Future
    first: float = 0  # seconds until the first response
    last: float = 0
    responses: int = 0
    kinds: list = field(default_factory=list)  # each response's type; an edit has none
    data: dict = field(default_factory=dict)
    files: list = field(default_factory=list)
    follow_ups: list = field(default_factory=list)

    @property
    def parts(self):
        return list(components(self.data.get("components", [])))

    @property
    def text(self):
        return text_in(self.data)

    @property
    def shown(self):
        return [part.get("content") or part.get("label") for part in self.parts]

    @property
    def private(self):
        return bool(self.data.get("flags", 0) & 64)

    def control(self, label):
        return next(p for p in self.parts if label in (p.get("label"), p.get("placeholder")))


class Loopback:
    def __init__(self, servers=1, tls=None):
        self.servers = [server_id(number) for number in range(1, servers + 1)]
        self.answers, self.commands, self.files, self.sockets = {}, {}, {}, {}
        # For the next replies: a status, or "drop", "arrive and drop", or seconds to wait.
        self.faults = []
        self.posted = []  # messages sent straight to a channel
        self.application, self.tls = "10", tls
        self.portal = {}  # how the application differs from a new one
        self.guild = {}  # more fields for each server
        self.edits = []  # each one that was sent
        self.refusals = {}  # for "sync", or a field of an edit: the status and Discord's code
        self.recommended_shards, self.turn_away = 1, None  # the gateway's close code
        self.identified, self.resumed = [], asyncio.Event()
        self._sequence = itertools.count(1)
        self._shards = 1

    async def __aenter__(self):
        app = web.Application(client_max_size=2**26)
        app.add_routes(
            [
                web.post("/api/interactions/{id}/{token}/callback", self._respond),
                web.get("/api/users/@me", self._me),
                web.get("/api/oauth2/applications/@me", self._application),
                web.get("/api/gateway/bot", self._gateway_address),
                web.put("/api/applications/{app}/commands", self._register),
                web.get("/api/applications/{app}/commands", self._registered),
                web.delete("/api/applications/{app}/commands/{id}", self._unregister),
                web.patch("/api/applications/@me", self._edit_application),
                web.patch("/api/webhooks/{app}/{token}/messages/@original", self._respond),
                web.post("/api/webhooks/{app}/{token}", self._follow_up),
                web.post("/api/channels/{id}/messages", self._post),
                web.get("/cdn/{id}", self._download),
                web.get("/gateway{tail:/?}", self._gateway),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048, ssl_context=self.tls).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *error):
        await self._runner.cleanup()

    async def _me(self, request):
        if request.headers["Authorization"] == f"Bot {TOKEN}":
            return reply(BOT)
        return reply({"message": "401: Unauthorized", "code": 0}, 401)

    async def _application(self, request):
        new = {"name": "Dice", "description": "", "icon": None, "verify_key": "", "owner": BOT}
        new |= {"id": self.application, "bot_public": True, "bot_require_code_grant": False}
        return reply(new | self.portal)

    async def _edit_application(self, request):
        self.edits.append(edit := await request.json())
        for name in edit.keys() & self.refusals:
            return refusal(*self.refusals[name])
        self.portal |= edit
        return await self._application(request)

    async def _gateway_address(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 1, "max_concurrency": 1}
        shards = self.recommended_shards
        return reply({"url": self._address, "shards": shards, "session_start_limit": limit})

    @property
    def _address(self):
        return f"ws://127.0.0.1:{self.port}/gateway"

    async def _register(self, request):
        if any(command["type"] == ENTRY_POINT["type"] for command in self.commands.values()):
            return refusal(400, 50240)
        if "sync" in self.refusals:
            return refusal(*self.refusals["sync"])
        self.commands |= {command["name"]: command for command in await request.json()}
        return await self._registered(request)

    async def _registered(self, request):
        added = {"id": "1", "application_id": self.application, "description": ""}
        return reply([added | command for command in self.commands.values()])

    async def _unregister(self, request):
        gone = request.match_info["id"]
        self.commands = {name: c for name, c in self.commands.items() if c.get("id") != gone}
        return web.Response(status=204)

    async def _download(self, request):
        return web.Response(body=self.files[request.match_info["id"]])

    async def _gateway(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        shard = 0
        async for frame in socket:
            message = frame.json()
            if message["op"] == 1:
                await socket.send_json({"op": 11})
            elif message["op"] == 2:
                self.identified.append(message["d"])
                if self.turn_away:
                    await socket.close(code=self.turn_away)
                    break
                shard, self._shards = message["d"]["shard"]
                self.sockets[shard] = socket
                await self._welcome(shard)
            elif message["op"] == 6:
                self.sockets[shard] = socket
                await self.dispatch("RESUMED", {})
                self.resumed.set()
        return socket

    async def _welcome(self, shard):
        ours = [server for server in self.servers if (server >> 22) % self._shards == shard]
        ready = {
            "user": BOT,
            "session_id": "session",
            "resume_gateway_url": self._address,
            "shard": [shard, self._shards],
            "application": {"id": self.application, "flags": 0},
            "guilds": [{"id": str(server), "unavailable": True} for server in ours],
        }
        await self.dispatch("READY", ready, shard)
        for server in ours:
            guild = {"id": str(server), "name": "Earth", "unavailable": False}
            await self.dispatch("GUILD_CREATE", guild | self.guild, shard)

    async def dispatch(self, event, data, shard=0):
        await self.sockets[shard].send_json(
            {"op": 0, "t": event, "s": next(self._sequence), "d": data}
        )

    async def _body(self, request):
        if request.content_type == "application/json":
            return await request.json(), []
        form = await request.post()
        files = [part.file.read() for name, part in form.items() if name != "payload_json"]
        return json.loads(form["payload_json"]), files

    async def _fault(self, request):
        """A delay comes after the reply has been taken, as when Discord is slow to answer."""
        fault = self.faults.pop(0) if self.faults else None
        request[_DELAY] = fault if isinstance(fault, float) else 0
        if fault in ("drop", "arrive and drop"):
            request.transport.abort()
        if fault in (None, "arrive and drop") or request[_DELAY]:
            return None
        code = {400: 200000, 404: 10062}.get(fault, 0)  # AutoMod, and an expired interaction
        body = {"message": "Injected", "code": code, "retry_after": 0.05}
        return reply(body, fault if isinstance(fault, int) else 500, Via="1.1 loopback")

    async def _post(self, request):
        self.posted.append((await self._body(request))[0])
        return reply(message_payload(request.match_info["id"]))

    async def _respond(self, request):
        body, files = await self._body(request)
        if (failure := await self._fault(request)) is not None:
            return failure
        answer = self.answers[request.match_info["token"]]
        if answer.responses and request.method == "POST":
            return reply({"message": "Already acknowledged", "code": 40060}, 400)
        answer.responses += 1
        answer.last = time.perf_counter() - answer.sent
        answer.first = answer.first or answer.last
        answer.data = (
            answer.data
            | body.get("data", body)
            | {"flags": answer.data.get("flags", 0) or body.get("data", body).get("flags", 0)}
        )
        answer.files += files
        answer.kinds.append(body.get("type"))
        if body.get("type") not in (5, 6) and not answer.done.done():
            answer.done.set_result(answer)
        await asyncio.sleep(request[_DELAY])
        if request.method == "PATCH":
            return reply(message_payload(answer.payload["channel"]["id"]))
        return reply({"interaction": {"id": answer.payload["id"], "type": answer.payload["type"]}})

    async def _follow_up(self, request):
        body, files = await self._body(request)
        if (failure := await self._fault(request)) is not None:
            return failure
        if answer := self.answers.get(request.match_info["token"]):
            owners = answer.payload["authorizing_integration_owners"]
            if "0" not in owners and len(answer.follow_ups) == 5:
                return refusal(400, 40094)
            answer.follow_ups.append(body)
            answer.files += files
            if not answer.done.done():  # after a deferred update, this is the reply
                answer.data, answer.last = body, time.perf_counter() - answer.sent
                answer.done.set_result(answer)
        await asyncio.sleep(request[_DELAY])
        return reply(message_payload("1"))

    async def interact(self, kind, data, *, user=GM, server=None, channel=5, extra=None):
        """Sends an interaction. Await the result's `done` for its answer."""
        server, event = server or self.servers[0], str(next(_ids))
        member = {"user": user_payload(user), "roles": [], "joined_at": None, "flags": 0}
        payload = {
            "id": event,
            "token": event,
            "application_id": self.application,
            "version": 1,
            "type": kind,
            "data": data,
            "guild_id": str(server),
            "channel": {"id": str(channel), "type": 0, "name": "table", "position": 0},
            "member": member | {"permissions": "32" if user == GM else "0"},
            "authorizing_integration_owners": {"0": str(server)},
            "attachment_size_limit": 10 * 2**20,
        } | (extra or {})
        done = asyncio.get_running_loop().create_future()
        answer = self.answers[event] = Answer(payload, time.perf_counter(), done)
        await self.dispatch("INTERACTION_CREATE", payload, (server >> 22) % self._shards)
        return answer

    def command(self, name, options, focused=None):
        top, *below = name.split()
        spec = self.commands[top]
        spec = next(each for each in spec["options"] if each["name"] == below[0]) if below else spec
        kinds = {option["name"]: option["type"] for option in spec.get("options", [])}
        given, files = [], {}
        for option, value in options.items():
            sent = value
            if isinstance(value, bytes):
                sent = str(next(_ids))
                self.files[sent] = value
                url = f"http://127.0.0.1:{self.port}/cdn/{sent}"
                files[sent] = {
                    "id": sent,
                    "size": len(value),
                    "filename": "f.json",
                    "url": url,
                    "proxy_url": url,
                }
            given.append(
                {"name": option, "type": kinds[option], "value": sent, "focused": option == focused}
            )
        given = [{"name": below[0], "type": 1, "options": given}] if below else given
        return {
            "id": "1",
            "name": top,
            "type": 1,
            "options": given,
            "resolved": {"attachments": files},
        }

    async def slash(self, name, options=None, focused=None, **where):
        data = self.command(name, options or {}, focused)
        return await finished(await self.interact(4 if focused else 2, data, **where))

    async def choose(self, answer, prompt, label, **where):
        """Pick the first option of a menu whose label starts like that."""
        options = answer.control(prompt)["options"]
        value = next(each["value"] for each in options if each["label"].startswith(label))
        return await self.press(answer, prompt, [value], **where)

    async def press(self, answer, label, values=None, **where):
        control = answer.control(label) if isinstance(label, str) else label
        data = {"custom_id": control["custom_id"], "component_type": control.get("type", 2)}
        data |= {} if values is None else {"values": values}
        origin = answer.payload
        where = {"server": int(origin["guild_id"]), "channel": origin["channel"]["id"]} | where
        message = message_payload(where["channel"]) | {"flags": answer.data.get("flags", 0)}
        return await finished(await self.interact(3, data, extra={"message": message}, **where))


async def finished(answer):
    async with asyncio.timeout(60):
        return await answer.done


def message_payload(channel):
    empty = {name: [] for name in ("attachments", "embeds", "mentions", "mention_roles")}
    off = dict.fromkeys(("pinned", "mention_everyone", "tts"), False)
    return (
        empty
        | off
        | {
            "id": "99",
            "channel_id": str(channel),
            "author": BOT,
            "content": "",
            "type": 0,
            "edited_timestamp": None,
        }
    )
