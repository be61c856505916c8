"""Where a board looks while the user has not zoomed or panned it."""

import math
from functools import reduce

from PySide6.QtCore import QPointF, QRectF

from xolemas.board.camera import Camera, extent, frame, near
from xolemas.session.scene import Piece, PieceStyle, Scene
from xolemas_core.model import Edges, Role

_SMALLEST_READABLE = 11
"""In pixels a cell. A level that would be smaller as a whole is shown from closer."""
_CELLS_ACROSS = 26
"""The cells that a close view shows along its shorter side, as far as the next limits allow."""
_CLOSE_SCALES = 18, 28
_COMPACT_READABLE, _COMPACT_SCALE = 3.5, 9
_ROOM_AROUND = 5
"""The cells to show around the characters on a board that is edited."""
_SLACK, _LEASH = 0.1, 0.4
"""As shares of the view: how far the action may stray from the middle before the camera sets off,
and how far the followed character ever gets from it."""
_STIFFNESS = 5.0
"""Of the critically damped spring that draws the camera along, per second."""


def followed_piece(scene: Scene) -> Piece | None:
    """Return the selected character, or else the first prey."""
    return min(
        scene.characters,
        key=lambda piece: (
            piece.look is not PieceStyle.SELECTED,
            piece.agent.role is not Role.PREY,
        ),
        default=None,
    )


class AutoCamera:
    """Shows a whole level if it can be read. Otherwise it follows a game, or frames a situation."""

    def __init__(self) -> None:
        self._key: object = None
        self._camera = Camera(1, 0, 0)
        self._centre = self._goal = self._speed = QPointF()

    def reset(self) -> None:
        """Forget where it was looking."""
        self._key = None

    def camera(self, scene: Scene, view: QRectF, is_compact: bool) -> Camera:
        """Return the camera for a scene. It changes only if it must, or by `advance`."""
        scale, world = _close_scale(scene, view, is_compact), scene.world
        if scale is None:
            self.reset()
            return Camera.fitting(frame(scene), view)
        key = world.width, world.height, view, scale, scene.time is None
        is_new, self._key = key != self._key, key
        seen = self._camera.cells(view)
        if scene.time is None:
            if is_new or not all(seen.intersects(extent(piece)) for piece in scene.characters):
                self._camera = _on_characters(scene, view, scale)
            return self._camera
        followed = followed_piece(scene)
        if is_new or (followed and not seen.intersects(extent(followed))):
            self._camera = Camera(scale, 0, 0)
            self._centre = self._goal = self._wish(scene, view) or frame(scene).center()
            self._speed = QPointF()
            self._settle(scene, view)
        return self._camera

    def advance(self, scene: Scene, view: QRectF, seconds: float) -> bool:
        """Move on towards the action of a game, and return whether there is further to go."""
        if self._key is None or scene.time is None or (wish := self._wish(scene, view)) is None:
            return False
        slack = _SLACK * (scene.world.edges is not Edges.OPEN or _has_strayed(scene))
        self._goal = near(self._goal, wish, self._span(view) * slack)
        gap, decay = self._centre - self._goal, math.exp(-_STIFFNESS * seconds)
        pull = (self._speed + gap * _STIFFNESS) * seconds
        self._centre = self._goal + (gap + pull) * decay
        self._speed = (self._speed - pull * _STIFFNESS) * decay
        self._settle(scene, view)
        return (self._centre - self._goal).manhattanLength() * self._camera.scale > 0.5

    def _span(self, view: QRectF) -> QPointF:
        return QPointF(view.width(), view.height()) / self._camera.scale

    def _settle(self, scene: Scene, view: QRectF) -> None:
        if followed := followed_piece(scene):
            self._centre = near(self._centre, extent(followed).center(), self._span(view) * _LEASH)
        scale = self._camera.scale
        self._camera = Camera.centred(_on_board(self._centre, scene, view, scale), scale, view)

    def _wish(self, scene: Scene, view: QRectF) -> QPointF | None:
        """The followed character, drawn towards its opponents: the nearer, the more.

        The weights change gradually, so that nothing jumps when another becomes the nearest.
        """
        if not (followed := followed_piece(scene)):
            return None
        world = scene.world
        is_small = self._span(view).x() >= world.width and self._span(view).y() >= world.height
        if is_small and not _has_strayed(scene):
            return frame(scene).center()
        own, span = extent(followed).center(), self._span(view)
        pull, total = QPointF(), 1.0
        for other in scene.opponents(followed):
            gap = extent(other).center() - own
            weight = max(1 - math.hypot(gap.x() / span.x(), gap.y() / span.y()), 0)
            pull, total = pull + gap * weight, total + weight
        return own + pull / total


def _close_scale(scene: Scene, view: QRectF, is_compact: bool) -> float | None:
    """The pixels a cell of a close view, or None if the whole level is to be shown.

    A game in an open world keeps one scale, however far its characters go.
    """
    world, is_open = scene.world, scene.world.edges is Edges.OPEN
    whole = Camera.fitting(
        QRectF(0, 0, world.width + 4 * is_open, world.height + 4 * is_open), view
    )
    if whole.scale >= (_COMPACT_READABLE if is_compact else _SMALLEST_READABLE):
        return whole.scale if is_open and scene.time is not None else None
    if is_compact:
        return _COMPACT_SCALE
    least, most = _CLOSE_SCALES
    return min(max(round(min(view.width(), view.height()) / _CELLS_ACROSS), least), most)


def _has_strayed(scene: Scene) -> bool:
    """Whether somebody has left the board of an open world."""
    board = QRectF(0, 0, scene.world.width, scene.world.height)
    return not all(board.contains(extent(piece)) for piece in scene.characters)


def _on_characters(scene: Scene, view: QRectF, closest: float) -> Camera:
    """The closest view that holds every character."""
    whole, room = Camera.fitting(frame(scene), view), _ROOM_AROUND
    if not scene.characters:
        return whole
    cells = reduce(QRectF.united, map(extent, scene.characters)).adjusted(-room, -room, room, room)
    scale = min(Camera.fitting(cells, view).scale, closest)
    if scale < whole.scale * 1.3:  # too little gain for losing sight of the rest
        return whole
    return Camera.centred(_on_board(cells.center(), scene, view, scale), scale, view)


def _on_board(centre: QPointF, scene: Scene, view: QRectF, scale: float) -> QPointF:
    """Move the centre of a view so that it shows nothing beyond the edges, if there are any."""
    if scene.world.edges is Edges.OPEN:
        return centre
    board = frame(scene)
    across, down = board.width() - view.width() / scale, board.height() - view.height() / scale
    return near(centre, board.center(), QPointF(max(across, 0), max(down, 0)) / 2)
