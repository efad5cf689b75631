"""Checking a whole file before any of it is written. Each refusal names the field at fault."""

import json
from typing import Any

import msgspec

from bot.game.campaign.transfer.cleaning import cleaned
from bot.game.campaign.transfer.faults import Fault, mistake_in_words, place_in_words, unique
from bot.game.campaign.transfer.format import (
    FORMAT,
    VERSION,
    Campaign,
)
from bot.rules.names import printable
from bot.rules.refusal import Refusal
from bot.store.migrations import shapes_v1, shapes_v2


def check_file(data: bytes) -> bytes:
    """Return the campaign in a file, checked, cleaned and encoded again as compact JSON."""
    document = _decode(data)
    try:
        campaign = cleaned(msgspec.convert(document, Campaign, strict=False))
    except msgspec.ValidationError as error:
        cause = mistake_in_words(error, document, Campaign)
    except UnicodeError:
        cause = "It has a broken character in its text."
    except Fault as fault:
        cause = f"In {place_in_words(fault.args[0], document)}: {fault.args[1]}"
    else:
        return msgspec.json.encode(campaign)
    raise Refusal(f"Nothing was imported. {cause}")


def _decode(data: bytes) -> object:
    """Return the file's JSON, converted to the newest format."""
    try:
        document = json.loads(data, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError:
        raise Refusal("That file isn't UTF-8 text. Save it again as UTF-8.") from None
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That file isn't valid JSON. At line {error.lineno}, column {error.colno}: "
            f"{error.msg}. Check its commas, and that its quotes are straight ones."
        ) from None
    except (RecursionError, ValueError):
        raise Refusal("That file has a number or a nesting far beyond any sheet's.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(f'That isn\'t one of this bot\'s exports: it has no "format": "{FORMAT}".')
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise Refusal("That file is from a newer version of the bot. Ask its host to upgrade.")
    try:
        for number, convert in enumerate((shapes_v1.campaign, shapes_v2.campaign), 1):
            if str(document.get("version")) in (f"{number}", f"{number}.0"):
                document = convert(document)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        # The second format is near enough to the third for the usual check to name the fault.
        if str(version) in ("1", "1.0"):
            cause = printable(repr(error))[:200]
            raise Refusal(f"Nothing was imported. A sheet or fight is malformed: {cause}") from None
    return document


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    unique("field", (name for name, _ in pairs), str)
    return dict(pairs)
