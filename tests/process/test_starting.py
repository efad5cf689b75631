"""A start that fails names the cause and the cure. Exit code 2 stops systemd from trying again."""

import ast
import shutil
import ssl
import subprocess
from pathlib import Path

import pytest

from tests.process.loopback import ENTRY_POINT, TOKEN, Loopback
from tests.process.running import run, running
from tests.process.test_setup import set_up

IMPATIENT = "import bot.chat.connecting as it; it.SYNC_WAIT = 2"


async def fails(discord, folder, expected, *words, **settings):
    code, output = await run(discord, folder, **settings)
    assert (code, [each for each in words if each not in output]) == (expected, []), output
    assert "Traceback" not in output and TOKEN not in output


async def test_an_old_python(discord, tmp_path):
    old = "sys.version_info = (3, 10, 12)"
    await fails(discord, tmp_path, 2, "Python 3.11 or later", "is 3.10", "python.org", PRETEND=old)
    source = (Path(__file__).parents[2] / "bot" / "__init__.py").read_text()
    assert ast.parse(source, feature_version=(3, 6))


async def test_an_old_sqlite_touches_no_file(discord, tmp_path):
    old = "import sqlite3 as s; s.sqlite_version, s.sqlite_version_info = '3.36.0', (3, 36, 0)"
    await fails(discord, tmp_path, 2, "SQLite 3.37 or later", "3.36.0", "Upgrade", PRETEND=old)
    assert not list(tmp_path.iterdir())


def certified(folder, address):
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    command = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=loopback -keyout key.pem -out cert.pem"
        f" -addext subjectAltName=IP:{address}"
    )
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "cert.pem", folder / "key.pem")
    return Loopback(tls=context)


async def test_missing_root_certificates(tmp_path):
    async with certified(tmp_path, "127.0.0.1") as discord:
        await fails(discord, tmp_path, 2, "macOS", "Install Certificates.command", SCHEME="https")
        code, output = await set_up(discord, tmp_path, SCHEME="https")
        assert (code, "Install Certificates.command" in output) == (2, True)
        assert (await set_up(discord, tmp_path, SCHEME="https", SSL_CERT_FILE="cert.pem"))[0] == 0


async def test_another_sites_certificate_is_worth_trying_again(tmp_path):
    async with certified(tmp_path, "127.0.0.2") as discord:
        trusting = {"SCHEME": "https", "SSL_CERT_FILE": "cert.pem"}
        await fails(discord, tmp_path, 1, "mismatch", "Check the network", **trusting)


@pytest.mark.parametrize("close_code", [4010, 4011])
async def test_a_shard_count_that_discord_refuses(discord, tmp_path, close_code):
    discord.recommended_shards, discord.turn_away = 3, close_code
    words = "refused SHARD_COUNT=1", "recommended 3", "Remove SHARD_COUNT"
    await fails(discord, tmp_path, 2, *words, SHARD_COUNT="1")
    assert len(discord.identified) == 1


async def test_so_many_shards_that_discord_would_reset_the_token(discord, tmp_path):
    await fails(discord, tmp_path, 2, "1000 connections", "recommended 1", SHARD_COUNT="1001")
    assert not discord.identified


async def test_outgrowing_the_recommended_count_is_cured_by_a_restart(discord, tmp_path):
    discord.turn_away = 4011
    await fails(discord, tmp_path, 1, "number of shards", "Start the bot again")


@pytest.mark.parametrize(
    ("refusal", "code", "cure"),
    [
        ((400, 50035), 2, "bot setup"),
        ((403, 50001), 2, "bot setup"),
        ((503, 0), 1, "try again"),
        ((429, 30034), 1, "try again"),
    ],
)
async def test_a_failed_sync_stops_only_a_bot_with_no_commands(
    discord, tmp_path, refusal, code, cure
):
    discord.refusals = {"sync": refusal}
    await fails(discord, tmp_path, code, "didn't take the bot's commands", cure, PRETEND=IMPATIENT)
    assert not discord.identified

    discord.refusals = {}
    async with running(discord, tmp_path):
        discord.refusals = {"sync": refusal}
    async with running(discord, tmp_path, PRETEND=IMPATIENT) as bot:
        assert "### 7 " in (await discord.slash("roll", {"dice": "7d1"})).text
    assert (cure in bot.output, "Carrying on" in bot.output) == (True, True)
    assert "missing" not in bot.output


async def test_an_upgrade_that_cannot_sync_names_the_commands_that_are_missing(discord, tmp_path):
    async with running(discord, tmp_path):
        discord.commands["launch"] = ENTRY_POINT
        del discord.commands["odds"]
    async with running(discord, tmp_path) as bot:
        assert "### 7 " in (await discord.slash("roll", {"dice": "7d1"})).text
    assert ("Enable Activities" in bot.output, "missing: odds\n" in bot.output) == (True, True)


async def test_an_endpoint_url_is_named_at_each_start(discord, tmp_path):
    discord.portal = {"interactions_endpoint_url": "https://example.invalid/"}
    async with running(discord, tmp_path) as bot:
        await bot.until(lambda: "Clear that field" in bot.output)
