"""Paints a whole scene, for boards and for thumbnails."""

from dataclasses import replace
from functools import lru_cache, reduce

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPixmap

from xolemas.board.arrows import QUIET, paint_arrows
from xolemas.board.art_painting import colours_for
from xolemas.board.art_store import art_store
from xolemas.board.backdrop import paint_still_parts
from xolemas.board.camera import Camera, extent, frame, images, near
from xolemas.board.ground_painting import board_rect
from xolemas.board.item_painting import paint_few_items
from xolemas.board.marks import paint_catch, paint_joy, paint_place, paint_signal, paint_stuck_place
from xolemas.board.overlays import paint_fog
from xolemas.board.pieces import paint_piece
from xolemas.board.sense_painting import paint_mood, paint_search_map, paint_senses
from xolemas.board.trails import paint_path, paint_trail
from xolemas.board.zone_painting import paint_zones
from xolemas.session.scene import Piece, PieceStyle, Scene
from xolemas.theme import Colours
from xolemas_core.model import Action, Agent, Edges, Facing
from xolemas_core.model.appearance import Reaction
from xolemas_core.model.costumes import DEFAULT_COSTUMES, Costume

_LARGEST_WHOLE_THUMBNAIL = 48
_FEWEST_CLOSE_CELLS, _MOST_CLOSE_CELLS = 6, 13
"""Along a side of a close-up. A target further off is left out, and its arrow leads there."""


def paint_figures(painter: QPainter, scene: Scene, camera: Camera, colours: Colours) -> None:
    """Paint all that stands on the ground: zones, items, senses, fog, trails, pieces and arrows."""
    colours = colours_for(scene, colours)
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
    for place in scene.places:
        paint_place(painter, place, camera, colours)
    for trail in scene.trails:
        worn = scene.costumes.get(trail.agent)
        paint_trail(
            painter,
            trail,
            camera,
            colours.line_of(worn) if worn else getattr(colours, trail.colour),
            colours,
        )
    paint_few_items(painter, scene.objectives, camera, colours)
    for path in scene.paths:
        paint_path(painter, path, camera, colours)
    for cell in scene.stuck_places:
        paint_stuck_place(painter, cell, camera, colours)
    for burst in scene.bursts:
        paint_catch(painter, burst, scene.costume(burst.caught.agent), camera, colours)
    for piece in sorted(
        scene.pieces,
        key=lambda piece: (
            not piece.agent.is_obstacle,
            piece.look is not PieceStyle.GHOST,
            piece.y,
        ),
    ):
        for image in images(piece, scene.world):
            paint_mood(painter, image, camera, colours)
            paint_piece(painter, image, scene.costume(piece.agent), camera, colours)
        if piece.signal or (piece.heard and not piece.mood and not piece.is_retreating):
            paint_signal(painter, piece, camera, colours)
        if piece.reaction is Reaction.PLEASED:
            paint_joy(painter, piece, scene.time or 0, camera, colours)
    painter.restore()
    paint_arrows(painter, scene, camera, colours)


def _blank(size: int, ratio: float) -> QPixmap:
    pixmap = QPixmap(round(size * ratio), round(size * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


def _actors(scene: Scene) -> list[Agent]:
    """Those who have an arrow or a route."""
    starts = {path.cells[0] for path in scene.paths}
    drawn = [arrow.piece.agent for arrow in scene.arrows if arrow.colour != QUIET]
    return drawn + [piece.agent for piece in scene.characters if (piece.x, piece.y) in starts]


def close_up(scene: Scene) -> QRectF:
    """Return the square of cells with a card's own character and its route, arrow or target."""
    actors = _actors(scene)
    own = [piece for piece in scene.characters if piece.agent in actors] or scene.characters
    route = (QRectF(*cell, 1, 1) for path in scene.paths for cell in path.cells)
    cells = reduce(QRectF.united, (*map(extent, own), *route))
    # A larger body needs more of the level around it.
    body = max(max(box.width(), box.height()) for box in map(extent, own))
    reach, centre = _MOST_CLOSE_CELLS + body - 3, cells.center()
    for arrow in scene.arrows:
        aims = [QPointF(*aim) - centre for aim in (arrow.target, arrow.onward) if aim]
        if isinstance(arrow.action, Action):
            aims = [QPointF(*arrow.action.step) * (body / 2 + 2) - QPointF(0.5, 0.5)]
        for aim in aims:
            far = max(abs(aim.x()), abs(aim.y()))
            cells |= QRectF(centre + aim * (1 if far <= reach else reach / 2 / far), QSizeF(1, 1))
    for other in (extent(one) for piece in own for one in scene.opponents(piece)):
        if max((cells | other).width(), (cells | other).height()) <= reach:
            cells |= other
    side = max(max(cells.width(), cells.height()) * 1.3, _FEWEST_CLOSE_CELLS)
    board = (frame(scene) | cells).adjusted(-0.5, -0.5, 0.5, 0.5)
    side = min(side, max(board.width(), board.height()))
    spare = QPointF(max(board.width() - side, 0), max(board.height() - side, 0)) / 2
    middle = near(cells.center(), board.center(), spare)
    return QRectF(middle - QPointF(side, side) / 2, QSizeF(side, side))


def thumbnail(
    scene: Scene, colours: Colours, size: int, ratio: float, is_close: bool = False
) -> QPixmap:
    """Return a small square picture of a scene.

    Of a large world, only the part with the pieces; from close up, only what its arrows are about.
    """
    image = art_store.image(scene.art)
    return _thumbnail(scene, colours, size, ratio, is_close, image and image.number)


@lru_cache(maxsize=256)
def _thumbnail(
    scene: Scene, colours: Colours, size: int, ratio: float, is_close: bool, _art: int | None
) -> QPixmap:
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
        cells = close_up(scene)
        scene = replace(scene, patrols=tuple(p for p in scene.patrols if p.agent in _actors(scene)))
    camera = Camera.fitting(cells, view.adjusted(1, 1, -1, -1))
    with QPainter(pixmap) as painter:
        paint_still_parts(painter, scene, None, camera, colours, view)
        paint_figures(painter, scene, camera, colours)
    return pixmap


@lru_cache(maxsize=256)
def portrait(
    agent: Agent, colours: Colours, size: int, ratio: float, costume: Costume | None = None
) -> QPixmap:
    """Return a square picture of one agent, for lists and buttons."""
    costume = costume or DEFAULT_COSTUMES[agent.side][0]
    pixmap, piece = _blank(size, ratio), Piece(agent, 0, 0, Facing.N)
    inset = size * 0.13 if len(agent.shape.bodies[0]) == 1 else 1
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        view = QRectF(inset, inset, size - 2 * inset, size - 2 * inset)
        paint_piece(painter, piece, costume, Camera.fitting(extent(piece), view), colours)
    return pixmap
