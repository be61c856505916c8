"""Draws the app's icon in the formats of Windows and macOS."""

from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from bundling.layout import ICON

_PIXELS = 1024


def write_icon(path: Path) -> Path:
    """Write the icon in all the sizes of the format that a name ends in, .ico or .icns."""
    image = QImage(_PIXELS, _PIXELS, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    Image.frombytes("RGBA", (_PIXELS, _PIXELS), bytes(image.constBits())).save(path)
    return path
