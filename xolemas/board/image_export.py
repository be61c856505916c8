"""Scenes as files: a PNG of one, or an animated GIF of many. Any thread may make them."""

import io
from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from xolemas.board.art_store import art_store
from xolemas.board.backdrop import paint_still_parts
from xolemas.board.camera import Camera, frame
from xolemas.board.labels import LabelLayout, paint_labels
from xolemas.board.overlays import Overlay
from xolemas.board.scene_labels import label_obstacles, scene_labels
from xolemas.board.scene_painting import paint_figures
from xolemas.session.scene import PieceStyle, Scene
from xolemas.theme import Colours

if TYPE_CHECKING:
    from PIL import Image

_SIDE = 480
_MARGIN = 8
_PNG_SHARPNESS = 3
_LAST_FRAME_MILLISECONDS = 1500


def to_pillow(image: QImage) -> "Image.Image":
    """Convert a Qt image to an RGB image of Pillow."""
    from PIL import Image

    rgb = image.convertToFormat(QImage.Format.Format_RGB888)
    return Image.frombytes(
        "RGB", rgb.size().toTuple(), bytes(rgb.constBits()), "raw", "RGB", rgb.bytesPerLine()
    )


def _picture(
    scene: Scene,
    colours: Colours,
    layout: LabelLayout,
    overlay: Overlay | None = None,
    sharpness: int = 1,
) -> "Image.Image":
    world = scene.world
    art_store.wait(scene.art)
    scale = _SIDE / max(world.width, world.height)
    view = QRectF(
        0, 0, round(world.width * scale) + 2 * _MARGIN, round(world.height * scale) + 2 * _MARGIN
    )
    camera = Camera.fitting(frame(scene), view.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN))
    image = QImage(view.size().toSize() * sharpness, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(sharpness)
    image.fill(colours.panel)
    with QPainter(image) as painter:
        paint_still_parts(painter, scene, overlay, camera, colours, view)
        paint_figures(painter, scene, camera, colours)
        labels, obstacles = scene_labels(scene, camera), label_obstacles(scene, camera)
        paint_labels(painter, layout.place(labels, obstacles, view, scene.time), colours)
    return to_pillow(image)


def png(scene: Scene, colours: Colours, overlay: Overlay | None) -> bytes:
    """Return the bytes of a PNG of a scene, with every piece drawn solid."""
    for piece in scene.pieces:
        scene = scene.restyled(piece.agent.name, look=PieceStyle.SOLID)
    file = io.BytesIO()
    _picture(scene, colours, LabelLayout(), overlay, _PNG_SHARPNESS).save(file, "PNG")
    return file.getvalue()


def gif(scenes: Iterable[Scene], colours: Colours, milliseconds: int) -> bytes:
    """Return the bytes of a looping GIF of some scenes, which rests on its last frame."""
    layout = LabelLayout()
    frames = [
        _picture(scene, colours, layout).quantize(256 if scene.art else 128, method=2)
        for scene in scenes
    ]
    file = io.BytesIO()
    durations = [milliseconds] * (len(frames) - 1) + [_LAST_FRAME_MILLISECONDS]
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()
