import asyncio
import os
import pty
import termios
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

from tests.process.loopback import ENTRY_POINT, TOKEN
from tests.process.running import LAUNCHER, PYTHON, launch, run, running

INVITE = "https://discord.com/oauth2/authorize?client_id=10&scope=bot+applications.commands"
EMBEDDED = 1 << 17  # the flag of an application with Activities on


async def set_up(discord, folder, typed=TOKEN, **settings):
    settings = {"DISCORD_TOKEN": ""} | settings
    setup = await launch(discord, folder, "setup", stdin=asyncio.subprocess.PIPE, **settings)
    setup.process.stdin.write(typed if isinstance(typed, bytes) else f"{typed}\n".encode())
    setup.process.stdin.close()
    code = await setup.exit_code()
    assert TOKEN not in setup.output
    assert "Traceback" not in setup.output, setup.output
    return code, setup.output


async def at_a_terminal(discord, folder, keys):
    """Returns the exit code, all that was on the screen, and whether typing shows again."""
    screen, terminal = pty.openpty()
    process = await asyncio.create_subprocess_exec(
        *(PYTHON, LAUNCHER, str(discord.port), "bot", "setup"),
        cwd=folder,
        env={"HOME": str(folder)},
        preexec_fn=lambda: os.login_tty(terminal),
    )
    shown, loop = bytearray(), asyncio.get_running_loop()
    loop.add_reader(screen, lambda: shown.extend(os.read(screen, 4096)))

    async def until(text):
        while text not in shown:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    try:
        async with asyncio.timeout(60):
            await until(b"and press Enter: ")
            os.write(screen, keys)
            code = await process.wait()
            os.write(terminal, b"[end]")
            await until(b"[end]")
        return code, shown.decode(), bool(termios.tcgetattr(terminal)[3] & termios.ECHO)
    finally:
        loop.remove_reader(screen)
        os.close(screen)
        os.close(terminal)


async def test_from_a_token_pasted_at_a_terminal_to_a_first_roll(discord, tmp_path):
    code, screen, echoes = await at_a_terminal(discord, tmp_path, f"{TOKEN}\r".encode())
    assert (code, TOKEN in screen, INVITE in screen, echoes) == (0, False, True, True)
    env = tmp_path / ".env"
    assert (env.read_text(), env.stat().st_mode & 0o777) == (f"DISCORD_TOKEN={TOKEN}\n", 0o600)

    installs = discord.portal["integration_types_config"]
    assert {context: each["oauth2_install_params"] for context, each in installs.items()} == {
        "0": {"scopes": ["applications.commands", "bot"], "permissions": 0},
        "1": {"scopes": ["applications.commands"], "permissions": 0},
    }
    assert "/help" in discord.portal["description"]
    icon = Image.open(
        BytesIO(b64decode(discord.portal["icon"].removeprefix("data:image/png;base64,")))
    )
    assert (icon.format, icon.size) == ("PNG", (512, 512))

    async with running(discord, tmp_path, DISCORD_TOKEN=""):
        assert "### 7 " in (await discord.slash("roll", {"dice": "7d1"})).text


@pytest.mark.parametrize("keys", [b"abc\x03", b"\x04"])
async def test_giving_up_at_the_prompt_changes_nothing(discord, tmp_path, keys):
    code, screen, echoes = await at_a_terminal(discord, tmp_path, keys)
    assert (code, "nothing has changed" in screen, echoes) == (2, True, True)
    assert (discord.edits, (tmp_path / ".env").exists()) == ([], False)


@pytest.mark.parametrize(
    "old", ["DISCORD_TOKEN=Bot old\n", "\ufeffDISCORD_TOKEN=old\r\n", "discord_token=old\n", ""]
)
async def test_other_settings_are_kept(discord, tmp_path, old):
    env, others = tmp_path / ".env", "# Zoë's\nDATABASE_PATH=C:\\new.db\nOTHER='a ${b}'"
    env.write_bytes((old + others).encode())
    env.chmod(0o644)
    assert (await set_up(discord, tmp_path, f' "{TOKEN}" '))[0] == 0
    assert (others in env.read_text("utf-8"), env.stat().st_mode & 0o777) == (True, 0o600)
    assert f"DISCORD_TOKEN={TOKEN}" in env.read_text("utf-8-sig").splitlines()


async def test_enter_keeps_the_token_and_what_the_host_chose(discord, tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\n")
    chosen = {"oauth2_install_params": {"scopes": ["bot"], "permissions": "2048"}}
    discord.portal = {"description": "Ours", "icon": "a1", "name": "👽"}
    discord.portal["integration_types_config"] = {"0": chosen}
    assert (await set_up(discord, tmp_path, "", PYTHONIOENCODING="cp1252"))[0] == 0
    (edit,) = discord.edits
    assert list(edit) == ["integration_types_config"]
    assert edit["integration_types_config"]["0"]["oauth2_install_params"]["permissions"] == 2048


async def test_a_private_application_is_given_no_install_link(discord, tmp_path):
    discord.portal = {"bot_public": False}
    code, output = await set_up(discord, tmp_path)
    assert (code, "only for its owner" in output) == (0, True)
    assert discord.portal["integration_types_config"] == {"0": {}, "1": {}}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("wrong", "rejected"), (f"Bot {TOKEN}", "stray character"), (b"", "No token was read")],
)
async def test_a_bad_token_changes_nothing(discord, tmp_path, typed, cause):
    env = tmp_path / ".env"
    env.write_text("DISCORD_TOKEN=old\n")
    code, output = await set_up(discord, tmp_path, typed)
    assert (code, cause in output, discord.edits) == (2, True, [])
    assert env.read_text() == "DISCORD_TOKEN=old\n"


async def test_an_env_that_cannot_be_written(discord, tmp_path):
    (tmp_path / ".env").symlink_to(tmp_path / "nowhere" / "settings")
    code, output = await set_up(discord, tmp_path)
    assert (code, "Can't write" in output, discord.edits) == (2, True, [])


async def test_all_that_would_keep_the_bot_silent_is_named_at_once(discord, tmp_path):
    discord.portal = {
        "interactions_endpoint_url": "https://example.invalid/",
        "bot_require_code_grant": True,
        "flags": EMBEDDED,
    }
    discord.commands["launch"] = ENTRY_POINT
    discord.refusals = dict.fromkeys(("integration_types_config", "icon"), (400, 50035))
    code, output = await set_up(discord, tmp_path, DISCORD_TOKEN="other")
    for cause in ("Endpoint URL", "Code Grant", "Activities", "User Install", "the environment"):
        assert cause in output.split("Put this right")[1]
    assert (code, INVITE in output, list(discord.commands)) == (2, True, ["launch"])
    assert TOKEN in (tmp_path / ".env").read_text()


async def test_the_cure_for_an_entry_point_command_works(discord, tmp_path):
    discord.commands["launch"] = ENTRY_POINT
    code, output = await run(discord, tmp_path)
    assert (code, discord.identified) == (2, [])
    assert all(words in output for words in ("50240", "turn off Enable Activities", "bot setup"))
    assert (await set_up(discord, tmp_path))[0] == 0
    async with running(discord, tmp_path):
        assert "roll" in discord.commands


async def test_a_refused_description_does_not_cost_the_icon(discord, tmp_path):
    discord.refusals = {"description": (400, 50035)}
    code, output = await set_up(discord, tmp_path)
    assert (code, "icon" in discord.portal, "refused the description" in output) == (0, True, True)
    assert "no privacy policy" in output
    discord.portal["privacy_policy_url"] = "https://example.org/privacy"
    assert "no privacy policy" not in (await set_up(discord, tmp_path))[1]
