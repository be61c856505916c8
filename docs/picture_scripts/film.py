"""Records the window as an animated GIF."""

from collections.abc import Iterable

from PIL import Image, ImageDraw
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from docs.picture_scripts.reader import PICTURES, Reader
from tests.driver import LEFT

_POINTER = (0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)


class Film:
    """Keeps frames of the window, with a pointer drawn in, since a grab leaves it out."""

    def __init__(self, app: Reader) -> None:
        self._app = app
        self._frames: list[Image.Image] = []
        self._durations: list[int] = []
        self.pointer = app.at(app.window)

    def frame(self, milliseconds: int = 70) -> None:
        """Add the window as it is now."""
        image, left, top = self._app.grab(), self.pointer.x(), self.pointer.y()
        outline = [(left + x, top + y) for x, y in _POINTER]
        ImageDraw.Draw(image).polygon(outline, fill="white", outline="black")
        self._frames.append(image)
        self._durations.append(milliseconds)

    def glide(self, point: QPoint, steps: int = 6) -> None:
        """Move the pointer to a point of the window."""
        start = self.pointer
        for step in range(1, steps + 1):
            self.pointer = start + (point - start) * step / steps
            QTest.mouseMove(self._app.window.windowHandle(), self.pointer)
            self.frame()

    def push(self, words: str) -> None:
        """Move to the button with these words, and click it."""
        self.glide(self._app.at(self._app.find(words)))
        self._app.click(self.pointer)

    def press(self) -> None:
        """Press the mouse button where the pointer is."""
        QTest.mousePress(self._app.window.windowHandle(), LEFT, pos=self.pointer)

    def watch(self, turns: Iterable[int]) -> None:
        """Add these turns of the live game."""
        for turn in turns:
            self._app.replays.playhead.seek(turn)
            self.frame()

    def save(self, name: str) -> None:
        """Write the GIF, with one palette for all frames so that only what moves is stored."""
        sample = self._frames[:: len(self._frames) // 12]
        strip = Image.new("RGB", (sample[0].width, sample[0].height * len(sample)))
        for index, image in enumerate(sample):
            strip.paste(image, (0, index * image.height))
        palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
        first, *rest = (
            image.quantize(palette=palette, dither=Image.Dither.NONE) for image in self._frames
        )
        first.save(
            PICTURES / f"{name}.gif",
            save_all=True,
            append_images=rest,
            duration=self._durations,
            loop=0,
        )
