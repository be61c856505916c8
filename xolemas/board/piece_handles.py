"""Where the handles of all the pieces on a board lie, and which one a press takes."""

from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF

from xolemas.board.arrows import step_line
from xolemas.board.camera import Camera, extent
from xolemas.board.tools.draw_action import HANDLE_RADIUS, handle_box, handles
from xolemas.session.scene import Piece, PieceStyle, Scene
from xolemas_core.model import Action, Brain


class PieceHandle(NamedTuple):
    """A handle from which an action is drawn."""

    piece: Piece
    step: Action
    centre: QPointF


def placed_handles(scene: Scene, camera: Camera, first: str | None) -> list[PieceHandle]:
    """Return the handles that lie on no piece that can move, and on no other handle.

    Those of the agent `first` have the first pick. Once it has an arrow, those that are like it
    have no handles.
    """
    solid = [piece for piece in scene.pieces if piece.look is not PieceStyle.GHOST]
    bodies = [camera.pixels(extent(piece)) for piece in solid if not piece.agent.is_fixed]
    model = first if any(piece.agent.name == first for piece, *_ in scene.arrows) else None
    coachable = (one for one in solid if one.agent.brain is Brain.LEARN and one.agent.like != model)
    found: list[PieceHandle] = []
    for piece in sorted(coachable, key=lambda piece: piece.agent.name != first):
        others = [handle.centre for handle in found]
        for step, at in handles(piece, camera, [*bodies, *map(handle_box, others)]).items():
            is_crowded = any(QLineF(at, other).length() < 1.6 * HANDLE_RADIUS for other in others)
            if not (is_crowded or any(body.contains(at) for body in bodies)):
                found.append(PieceHandle(piece, step, at))
    return found


def handled_piece(scene: Scene, camera: Camera, first: str | None, point: QPointF) -> Piece | None:
    """Return the piece whose handle is at a point. The tip of a step's arrow is a handle too."""
    grips = [(piece, at) for piece, _, at in placed_handles(scene, camera, first)]
    grips += [
        (piece, step_line(piece, action, camera).pointAt(0.8))
        for piece, action, *_ in scene.arrows
        if isinstance(action, Action) and any(action.step)
    ]
    return next((piece for piece, at in grips if QLineF(at, point).length() <= HANDLE_RADIUS), None)
