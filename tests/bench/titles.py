"""Tells an answer from a refusal or a question, some of which have titles like any other card."""

import re

_REFUSALS = re.compile(
    r"### (Nothing was saved|Something went wrong|.* is damaged|They have been nudged lately)$",
    re.MULTILINE,
)
# Asking is all that these do.
_ALWAYS_ASK = {"/char delete", "/alien delete", "/macro delete", "/privacy forget", "/game end"}
_ALWAYS_ASK |= {"WhoNeedsAid", "PickGift"}
_ALWAYS_ASK |= {"PlayHere"}  # whether to bring characters, above the lobby that it opens


def is_refusal(answer):
    untitled = answer.private and answer.text and not answer.text.startswith("###")
    return bool(untitled or _REFUSALS.match(answer.text))


def is_late(answer):
    """The bot had to defer, so its card follows in another message."""
    return answer.text.startswith("### Done\nThe answer is in the channel")


def is_question(name, answer):
    """In place of what was asked for."""
    title = answer.text.partition("\n")[0]
    return title.startswith("###") and title.endswith("?") and name not in _ALWAYS_ASK
