"""The command line. Each command imports what it needs, so that --help is quick."""

import argparse
import asyncio
import sys
from importlib.util import find_spec
from io import TextIOWrapper
from pathlib import Path

from bot import config
from bot.rules.refusal import Refusal
from bot.store.files import Unusable, back_up, check_sqlite, checked_version, restore

MISCONFIGURED = 2  # the exit status when restarting won't help
INTERRUPTED = 130  # as a shell reports Ctrl-C


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "alien-attack", description="With no command, connect to Discord and run the bot."
    )
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("setup", help="save a token, and get the application ready to invite")
    playground = commands.add_parser("playground", help="try the bot in a browser, with no token")
    playground.add_argument("--port", type=_port, default=0, help="default: any free one")
    playground.add_argument("--no-browser", action="store_true", help="only print the address")
    demo = commands.add_parser("demo", help="play a short game and print it")
    demo.add_argument("--seed", type=int, help="the same seed plays the same game")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path)
    put_back = commands.add_parser("restore", help="put a backup in the database's place")
    put_back.add_argument("file", type=Path)
    forget = commands.add_parser("forget", help="erase a user from a database that is not in use")
    forget.add_argument("user", type=int, help="their Discord id")
    forget.add_argument("file", type=Path, nargs="?", help="default: the bot's database")
    adopt = commands.add_parser("adopt", help="hand the database to another Discord application")
    adopt.add_argument("application", type=int, help="its id")
    split = commands.add_parser("split", help="make a database for some shards out of others")
    split.add_argument("--shard-count", required=True)
    split.add_argument("--shard-ids", required=True, help="such as 0,1")
    split.add_argument("--to", type=Path, required=True, help="the new file")
    split.add_argument("files", type=Path, nargs="+", help="all the old files")
    return parser


async def _forget(user: int, path: Path) -> None:
    from bot.game.journal import privacy

    erased = await privacy.forget_in_file(path, str(user))
    print(f"Erased {erased.records.total()} record(s) and {erased.log_entries} log entries.")
    if erased.lingers:
        print("Another program is reading the file. Stop it and run this again, to finish.")


async def _adopt(application: int, path: Path) -> None:
    from bot.store.database import open_database
    from bot.store.retention import change_application

    checked_version(path)
    async with open_database(path) as database:
        await change_application(database, application)
    print(f"{path} now belongs to {application}. Servers have 30 days to invite it.")


def _split(options: argparse.Namespace) -> None:
    from bot.store.shards import split

    count, ids = config.read_shards(options.shard_count, options.shard_ids)
    if not (count and ids):
        raise config.BadConfig("Give both --shard-count and --shard-ids.")
    print(f"Copied {split(options.files, options.to, count, ids)} server(s) to {options.to}.")


def _simulate(options: argparse.Namespace) -> None:
    """Run the demo or the playground, or refuse if simcord isn't installed."""
    if find_spec("simcord") is None:
        raise config.BadConfig(
            'That needs the playground extra. In the project folder: pip install ".[playground]"'
        )
    from bot.playground import demo, page

    if options.command == "demo":
        asyncio.run(demo.play(options.seed))
    else:
        asyncio.run(page.serve(options.port, browser=not options.no_browser))


def _run(options: argparse.Namespace) -> None:
    check_sqlite()
    match options.command:
        case "setup":
            from bot.chat.setup import set_up

            set_up()
        case "playground" | "demo":
            _simulate(options)
        case "backup":
            back_up(config.load().database, options.file)
            print(f"Saved a copy as {options.file}.")
        case "restore":
            kept = restore(config.load().database, options.file)
            print(f"Restored {options.file}." + (f" The old file is now {kept}" if kept else ""))
        case "forget":
            asyncio.run(_forget(options.user, options.file or config.load().database))
        case "adopt":
            asyncio.run(_adopt(options.application, config.load().database))
        case "split":
            _split(options)
        case _:
            from bot.chat.service import run, serve

            run(serve(config.load()))


def main() -> int:
    """Run the command line, and return the exit status."""
    if isinstance(sys.stdout, TextIOWrapper):
        # A Windows pipe can't encode every name. Line buffering keeps errors in their place.
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    options = _parser().parse_args()
    try:
        _run(options)
    except (config.BadConfig, Unusable) as problem:
        print(problem, file=sys.stderr)
        return MISCONFIGURED
    except (OSError, Refusal) as problem:
        print(problem, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        # That is how the playground is stopped, but it leaves any other command half done.
        return 0 if options.command == "playground" else INTERRUPTED
    return 0
