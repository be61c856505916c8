"""Paints a whole scene, for boards and for thumbnails."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, reduce

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from xolemas.board.arrows import paint_arrows, paint_tactic_names
from xolemas.board.camera import Camera, extent, frame
from xolemas.board.ground_painting import board_rect, paint_ground
from xolemas.board.item_painting import paint_few_items, paint_many_items
from xolemas.board.name_tags import paint_place, paint_place_name, paint_signal
from xolemas.board.overlays import paint_fog
from xolemas.board.pieces import paint_name, paint_piece
from xolemas.board.sense_painting import paint_mood, paint_search_map, paint_senses, paint_thoughts
from xolemas.board.trails import (
    paint_burst,
    paint_path,
    paint_patrol,
    paint_stuck_place,
    paint_trail,
)
from xolemas.board.zone_painting import paint_zone_names, paint_zones
from xolemas.session.scene import Piece, PieceStyle, Scene
from xolemas.theme import Colours
from xolemas_core.model import Agent, Edges, Facing, Tactic, World
from xolemas_core.model.costumes import DEFAULT_COSTUMES, Costume

_LARGEST_WHOLE_THUMBNAIL = 48
_MOST_NAMES = 12
_WITH_FAR_TARGETS = Tactic.GUARD, Tactic.HERD, Tactic.ADVANCE


def paint_figures(painter: QPainter, scene: Scene, camera: Camera, colours: Colours) -> None:
    """Paint all that stands on the ground: zones, items, senses, fog, trails, pieces and arrows."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.save()
    if scene.world.edges is Edges.WRAP:
        painter.setClipRect(board_rect(scene.world, camera), Qt.ClipOperation.IntersectClip)
    if scene.shows_senses:
        paint_senses(painter, scene, camera, colours)
    paint_zones(painter, scene, camera, colours)
    if scene.fog:
        paint_fog(painter, scene.fog, scene.world, camera, colours)
    if scene.fog and scene.fog.search_map:
        paint_search_map(painter, scene.fog.search_map, camera, colours)
    for patrol in scene.patrols:
        paint_patrol(painter, patrol, camera, colours.of(scene.costume(patrol.agent)), colours)
    for place in scene.places:
        paint_place(painter, place, camera, colours)
    for trail in scene.trails:
        worn = scene.costumes.get(trail.agent)
        paint_trail(
            painter, trail, camera, colours.of(worn) if worn else getattr(colours, trail.colour)
        )
    paint_few_items(painter, scene.objectives, camera, colours)
    for path in scene.paths:
        paint_path(painter, path, camera, colours)
    for cell in scene.stuck_places:
        paint_stuck_place(painter, cell, camera, colours)
    for piece in sorted(
        scene.pieces,
        key=lambda piece: (not piece.agent.is_obstacle, piece.look is not PieceStyle.GHOST),
    ):
        for image in _images(piece, scene.world):
            paint_mood(painter, image, camera, colours)
            paint_piece(painter, image, scene.costume(piece.agent), camera, colours)
        if piece.signal or piece.heard:
            paint_signal(painter, piece, camera, colours)
    painter.restore()
    paint_arrows(painter, scene, camera, colours)
    for burst in scene.bursts:
        paint_burst(painter, burst, camera, colours)


def paint_names(
    painter: QPainter,
    scene: Scene,
    camera: Camera,
    colours: Colours,
    view: QRectF,
    gap: Callable[[Piece], float],
    handles: Sequence[QRectF] = (),
) -> None:
    """Label zones, places, tactics, moods and signals, and the agents unless two or very many."""
    font, characters = painter.font(), scene.characters
    font.setPixelSize(10)
    painter.setFont(font)
    taken = [paint_place_name(painter, place, camera, colours, view) for place in scene.places]
    taken += paint_zone_names(painter, scene, camera, colours, view)
    taken += [*handles, *(camera.pixels(extent(piece)) for piece in characters)]
    for piece in characters:
        if piece.mood or piece.signal or piece.heard or piece.has_spotted or piece.remark:
            paint_thoughts(painter, piece, camera, colours, view, taken)
    tags = scene.name_tags
    for piece, text in tags if len(characters) > 2 and len(tags) <= _MOST_NAMES else ():
        paint_name(painter, piece, text, camera, colours, view, gap(piece), taken)
    paint_tactic_names(painter, scene, camera, colours, view, taken)


def _images(piece: Piece, world: World) -> list[Piece]:
    """On a torus, a piece that crosses an edge shows on the other side too."""
    board, box = QRectF(0, 0, world.width, world.height), extent(piece)
    if world.edges is not Edges.WRAP or board.contains(box):
        return [piece]
    shifts = [
        (across * world.width, down * world.height) for across in (-1, 0, 1) for down in (-1, 0, 1)
    ]
    return [
        replace(piece, x=piece.x + x, y=piece.y + y)
        for x, y in shifts
        if board.intersects(box.translated(x, y))
    ]


def _blank(size: int, ratio: float) -> QPixmap:
    pixmap = QPixmap(round(size * ratio), round(size * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


@lru_cache(maxsize=256)
def thumbnail(
    scene: Scene, colours: Colours, size: int, ratio: float, is_close: bool = False
) -> QPixmap:
    """Return a small square picture of a scene.

    Of a large world, only the part with the pieces; from close up, only that with the characters.
    """
    pixmap = _blank(size, ratio)
    view = QRectF(0, 0, size, size)
    cells = frame(scene)
    if scene.pieces and max(cells.width(), cells.height()) > _LARGEST_WHOLE_THUMBNAIL:
        cells = extent(scene.pieces[0])
        for piece in scene.pieces:
            cells = cells.united(extent(piece).adjusted(-4, -4, 4, 4))
        for x, y in (cell for path in scene.paths for cell in path.cells):
            cells = cells.united(QRectF(x - 1, y - 1, 3, 3))
    if is_close and scene.characters:
        cells = reduce(
            QRectF.united, (extent(piece).adjusted(-2, -2, 2, 2) for piece in scene.characters)
        )
        for arrow in scene.arrows:
            if arrow.action in _WITH_FAR_TARGETS and (aim := arrow.onward or arrow.target):
                cells = cells.united(QRectF(aim[0] - 2, aim[1] - 2, 5, 5))
        cells = cells.intersected(frame(scene))
    camera = Camera.fitting(cells, view.adjusted(1, 1, -1, -1))
    with QPainter(pixmap) as painter:
        paint_ground(painter, scene.world, camera, colours, view)
        paint_many_items(painter, scene.objectives, camera, colours, view)
        paint_figures(painter, scene, camera, colours)
    return pixmap


@lru_cache(maxsize=256)
def portrait(
    agent: Agent, colours: Colours, size: int, ratio: float, costume: Costume | None = None
) -> QPixmap:
    """Return a square picture of one agent, for lists and buttons."""
    costume = costume or DEFAULT_COSTUMES[agent.side][0]
    pixmap, piece = _blank(size, ratio), Piece(agent, 0, 0, Facing.N)
    inset = size * 0.12 if len(agent.shape.bodies[0]) == 1 else 0
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        view = QRectF(inset, inset, size - 2 * inset, size - 2 * inset)
        paint_piece(painter, piece, costume, Camera.fitting(extent(piece), view), colours)
    return pixmap
