"""Works out where on a board the drawing of a challenge begins and ends."""

from PySide6.QtCore import QRectF

from xolemas.board.camera import extent
from xolemas.board.piece_handles import placed_handles
from xolemas.board.tools.draw_action import handle_box
from xolemas.board.tools.draw_tactic import DrawTacticTool
from xolemas.board.view import BoardView
from xolemas.session.tour.challenges import Challenge
from xolemas.window.tour.pointer import Cue
from xolemas_core.model import Order, Role


def drawing_cue(challenge: Challenge, board: BoardView) -> Cue | None:
    """Return what to drag on a board or, during the drag, where to take it."""
    camera, pieces = board.camera, board.scene.characters
    hunter = next((one for one in pieces if one.agent.name == challenge.hunter), None)
    prey = next((one for one in board.scene.pieces if one.agent.role is Role.PREY), None)
    if not (hunter and prey):
        return None
    goal = camera.pixels(extent(prey))
    if not challenge.tactic:
        line = tuple(camera.centre(*cell) for cell in challenge.route)
        return Cue(board, goal if board.gesture else camera.pixels(extent(hunter)), line)
    if isinstance(board.gesture, DrawTacticTool):
        return Cue(board, _tag(board.gesture, Order(challenge.tactic)) or goal)
    for handle in placed_handles(board.scene, camera, challenge.hunter):
        if handle.piece.agent is hunter.agent:
            return Cue(board, handle_box(handle.centre), (handle.centre, goal.center()), handle)
    return None


def _tag(gesture: DrawTacticTool, order: Order) -> QRectF | None:
    """None if the order's tag is hidden, or if dropping on the character itself gives it."""
    for group in gesture.groups:
        if order in list(group.tags)[1:] and not group.is_folded:
            return group.tags[order]
    return None
