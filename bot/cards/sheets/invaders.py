"""A portrait for any species: an arcade invader, put together from parts that its name picks."""

import re
from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from io import BytesIO

from bot.rules.names import fold
from bot.rules.sheets.portrait import is_link
from bot.rules.sheets.sheet import Alien, Sheet
from bot.rules.tables import TableRow, read_table

_CELLS, _SCALE = 15, 10
_SIZE = (_CELLS + 1) * _SCALE  # twice a thumbnail, with half a cell of margin
_INKS = ".#+o@"  # clear, skin, trim, white and black, in the palette's order


class Layer(TableRow, frozen=True):
    top: int
    parts: str


class Art(TableRow, frozen=True):
    colours: list[tuple[str, str]]
    layers: list[Layer]


_ART = read_table("bot.cards.sheets", "invaders", Art)


def invader_png(species: str) -> bytes:
    return _draw(fold(species))


def portrait_of(sheet: Sheet) -> str | bytes:
    """Return a sheet's portrait link, or else a PNG of an alien's species. People get ""."""
    if is_link(sheet.portrait):
        return sheet.portrait
    if isinstance(sheet, Alien) and sheet.side == "aliens":
        return invader_png(re.sub(r" \d+$", "", sheet.name))
    return ""


def _cells(picks: Iterator[int]) -> bytes:
    """Return an invader's pixels as palette indexes, with `picks` choosing each layer's part.

    Each row is a left half and its mirror image, which share the middle column.
    """
    halves = [[0] * (_CELLS // 2 + 1) for _ in range(_CELLS)]
    for layer in _ART.layers:
        parts = list(zip(*map(str.split, layer.parts.splitlines()), strict=True))
        for y, row in enumerate(parts[next(picks) % len(parts)], layer.top):
            halves[y] = [_INKS.index(ink) or old for ink, old in zip(row, halves[y], strict=True)]
    return b"".join(bytes(half + half[-2::-1]) for half in halves if any(half))


@lru_cache(maxsize=256)
def _draw(name: str) -> bytes:
    from PIL import Image  # not before it is needed, since it takes megabytes

    picks = iter(sha256(name.encode()).digest())
    skin, trim = _ART.colours[next(picks) % len(_ART.colours)]
    cells = _cells(picks)
    rows = len(cells) // _CELLS
    creature = Image.frombytes("P", (_CELLS, rows), cells).resize(
        (_CELLS * _SCALE, rows * _SCALE), Image.Resampling.NEAREST
    )
    image = Image.new("P", (_SIZE, _SIZE))
    image.paste(creature, ((_SIZE - creature.width) // 2, (_SIZE - creature.height) // 2))
    image.putpalette(bytes.fromhex(f"000000 {skin} {trim} ffffff 14121f"))
    file = BytesIO()
    image.save(file, "PNG", transparency=0)
    return file.getvalue()
