"""A level's picture, ready to be painted at any zoom."""

from functools import lru_cache, partial
from itertools import count
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from xolemas_core.levels.art.changed_cells import walls_in_art
from xolemas_core.levels.art.veil import veil_opacity

if TYPE_CHECKING:
    from PIL import Image

    from xolemas_core.levels.art.canvas import LevelPicture

_SMALLEST_SIDE = 64
_BAND = 128
_numbers = count(1)


class ArtImage:
    """A picture at its full size and at each half of it, so that it is smooth when it is small."""

    def __init__(self, art: "LevelPicture") -> None:
        picture = art.image
        self.walls_shown = lru_cache(1)(partial(walls_in_art, covered=art.covered))
        """Gives those of the imported walls that the picture shows."""
        self.number = next(_numbers)
        """Tells it from all others in a cache that should not keep it alive."""
        self._sizes = [_to_qt(picture)]
        while max(picture.size) >= 2 * _SMALLEST_SIDE:
            picture = picture.reduce(2)
            self._sizes.append(_to_qt(picture))
        pixels = np.asarray(picture)
        self.veils = {is_dark: veil_opacity(pixels, is_dark) for is_dark in (False, True)}
        """How much of the board's colour to lay over it, by whether the theme is dark."""

    def paint(self, painter: QPainter, box: QRectF) -> None:
        """Paint it into a box. Enlarged, its pixels stay square."""
        width = box.width() * painter.device().devicePixelRatioF()
        image = next((one for one in self._sizes[::-1] if one.width() >= width), self._sizes[0])
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, image.width() > width)
        painter.drawImage(box, image)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)


def _to_qt(picture: "Image.Image") -> QImage:
    """It is copied in bands, since each whole copy of a large picture costs a tenth of a second."""
    width, height = picture.size
    image = QImage(width, height, QImage.Format.Format_RGBA8888_Premultiplied)
    rows = np.frombuffer(image.bits(), np.uint8).reshape(height, width, 4)
    for top in range(0, height, _BAND):
        band = picture.crop((0, top, width, min(top + _BAND, height)))
        rows[top : top + _BAND] = np.asarray(band)
    image.convertTo(QImage.Format.Format_ARGB32_Premultiplied)
    return image
