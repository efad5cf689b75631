"""Bar charts that read well at phone width."""

from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

WIDTH, HEIGHT = 660, 330
_MARGIN, _TOP, _FLOOR = 20, 88, HEIGHT - 48
_SIZE = 28
_PAPER, _INK, _RULE = "#1e1f22", "#f2f3f5", "#6d6f78"
# These three stay apart for colour-blind eyes.
GOOD, MIDDLING, BAD = "#4fb4e8", "#9a9ca5", "#f08a3c"


class Bar(NamedTuple):
    label: str
    height: float
    colour: str = GOOD


def bar_chart(title: str, bars: Sequence[Bar], fair: float | None = None) -> bytes:
    """Draw the bars as a PNG.

    Heights are percentages, unless `fair` gives a count to draw a line across at.
    """
    from PIL import Image, ImageDraw, ImageFont  # not before it is needed: it takes megabytes

    image = Image.new("RGB", (WIDTH, HEIGHT), _PAPER)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(_SIZE)
    draw.text((_MARGIN, 12), title, _INK, font)
    slot = (WIDTH - 2 * _MARGIN) / len(bars)
    tallest = max(bars, key=lambda bar: bar.height)
    scale = (_FLOOR - _TOP) / max(tallest.height, fair or 0)
    # Labels that would collide are thinned out, and then only the tallest bar has its figure.
    every = int((max(len(bar.label) for bar in bars) * 16 + 12) // slot) + 1
    for at, bar in enumerate(bars):
        middle, top = _MARGIN + (at + 0.5) * slot, _FLOOR - bar.height * scale
        half = min(slot * 0.42, 50)
        draw.rectangle((middle - half, top, middle + half, _FLOOR), bar.colour)
        if at % every == every // 2:
            draw.text((middle, _FLOOR + 8), bar.label, _INK, font, anchor="ma")
        if fair is None and (slot >= 66 or bar is tallest):
            figure = f"{bar.height:.{0 if bar.height >= 10 else 1}f}%"
            centre = min(max(middle, 40), WIDTH - 40)
            draw.text(
                (centre, top - 6), figure if bar.height >= 0.05 else "", _INK, font, anchor="md"
            )
    draw.line((_MARGIN, _FLOOR, WIDTH - _MARGIN, _FLOOR), _RULE, 2)
    if fair:
        draw.line((_MARGIN, _FLOOR - fair * scale, WIDTH - _MARGIN, _FLOOR - fair * scale), BAD, 3)
    png = BytesIO()
    image.save(png, "PNG", compress_level=1)
    return png.getvalue()
