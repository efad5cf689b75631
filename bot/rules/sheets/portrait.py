"""Links to portraits. Discord rejects a whole message for one that isn't a valid URI."""

import re

from bot.rules import limits
from bot.rules.refusal import Refusal

_PART = r"(?:[\w.~!$&'()*+,;=:@/?-]|%[0-9a-f]{2})*"
_LINK = re.compile(
    rf"https://(?:[a-z0-9]+(?:-+[a-z0-9]+)*\.)+[a-z]{{2,}}/{_PART}(?:#{_PART})?",
    re.IGNORECASE | re.ASCII,
)
_ATTACHMENT = re.compile(
    r"https://\w+\.discordapp\.(?:com|net)/(ephemeral-)?attachments/[^?#]*", re.IGNORECASE
)


def is_link(text: str) -> bool:
    return bool(_LINK.fullmatch(text))


def checked_portrait(link: str) -> str:
    """Return a portrait's link tidied, or refuse one that Discord would reject or delete."""
    link = link.strip().strip("<>")
    if attachment := _ATTACHMENT.match(link):
        if attachment[1]:
            raise Refusal(
                "That picture is in a private reply, which Discord deletes. Post it first."
            )
        # Its query expires, but Discord renews a link that is sent without one.
        link = attachment[0]
    limits.at_most(len(link), limits.URL, "characters in a link")
    if link and not is_link(link):
        raise Refusal("A portrait is a link to a picture, starting with https://")
    return link
