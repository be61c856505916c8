"""Smooth shapes and text on a picture."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from PIL import Image, ImageDraw, ImageFont

Spot = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_FONTS = ("DejaVuSans.ttf", "segoeui.ttf", "Arial Unicode.ttf")


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """The system's fonts know more scripts than Pillow's own."""
    for name in _FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)


class Canvas:
    """Pillow does not smooth edges, so all is drawn larger and then reduced."""

    def __init__(self, width: int, height: int, colour: str | None, scale: int) -> None:
        """Without a colour it is transparent."""
        self._scale = scale
        self._image = Image.new(
            "RGB" if colour else "RGBA", (width * scale, height * scale), colour or 0
        )
        self._draw = ImageDraw.Draw(self._image)

    def picture(self, sharpness: int = 1) -> Image.Image:
        """With so many pixels to a unit."""
        return self._image.reduce(self._scale // sharpness)

    def line(self, spots: Sequence[Spot], colour: str, width: float = 1) -> None:
        self._draw.line(self._scaled(spots), colour, round(width * self._scale), "curve")

    def polygon(self, spots: Sequence[Spot], colour: str) -> None:
        self._draw.polygon(self._scaled(spots), colour)

    def box(self, box: Box, colour: str, radius: float = 0) -> None:
        self._draw.rounded_rectangle(self._scaled([box[:2], box[2:]]), radius * self._scale, colour)

    def disc(self, centre: Spot, radius: float, colour: str) -> None:
        self._draw.circle(self._scaled([centre])[0], radius * self._scale, colour)

    def width_of(self, text: str, size: int) -> float:
        return self._draw.textlength(text, _font(size * self._scale)) / self._scale

    def text(
        self, at: Spot, text: str, size: int, colour: str, anchor: str = "lm", room: float = 10**4
    ) -> None:
        """One line, cut short to fit its room. The anchors are Pillow's."""
        whole = "".join(mark if mark.isprintable() else " " for mark in text[:200])
        cuts = (whole[:end] + "…" * (end < len(whole)) for end in range(len(whole), 0, -1))
        shown = next((cut for cut in cuts if self.width_of(cut, size) <= room), "")
        self._draw.text(self._scaled([at])[0], shown, colour, _font(size * self._scale), anchor)

    def _scaled(self, spots: Sequence[Spot]) -> list[Spot]:
        return [(x * self._scale, y * self._scale) for x, y in spots]
