"""Starts the unmodified bot, pointed at a Discord on loopback: launcher.py PORT MODULE [ARGS]."""

import os
import runpy
import signal
import sys


def stay_home(event, arguments):
    if event == "socket.getaddrinfo" or (
        event == "socket.connect" and isinstance(arguments[1], tuple)
    ):
        check(arguments[0] if event == "socket.getaddrinfo" else arguments[1][0])


def check(host):
    if host != "127.0.0.1":
        raise RuntimeError(f"the bot tried to reach {host}")


async def resolve_at_home(resolver, host, *arguments, **options):
    """uvloop looks names up in C, where no audit hook sees it. An address needs no look-up."""
    check(host)


if __name__ == "__main__":
    import aiohttp
    import discord
    import yarl

    # A shell's background job ignores Ctrl-C, and its children would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.addaudithook(stay_home)
    aiohttp.DefaultResolver.resolve = resolve_at_home
    port, module = int(sys.argv.pop(1)), sys.argv.pop(1)
    if port:  # the demo and playground bring their own Discord
        scheme = os.environ.get("SCHEME", "http")
        discord.http.Route.BASE = f"{scheme}://127.0.0.1:{port}/api"
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(
            f"ws://127.0.0.1:{port}/gateway"
        )
        discord.asset.Asset.BASE = f"http://127.0.0.1:{port}/cdn"
    exec(os.environ.get("PRETEND", ""))  # such as that Python is older than it is
    runpy.run_module(module, run_name="__main__", alter_sys=True)
