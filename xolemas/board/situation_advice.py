"""What the situation board says about the pointer: its shape, and a line for the status bar."""

from PySide6.QtCore import Qt

from xolemas.board.tools.drag_ring import DragRingTool
from xolemas.board.tools.draw_action import DrawActionTool
from xolemas.board.tools.draw_route import DrawRouteTool
from xolemas.board.tools.draw_tactic import DrawTacticTool
from xolemas.board.tools.gesture import Gesture
from xolemas.session.captions import action_phrase, order_phrase
from xolemas.session.scene import Piece
from xolemas_core.model import Cell, Tactic
from xolemas_core.model.character_wording import tactic_explanation
from xolemas_core.model.wording import counted

IDLE_HINT = (
    "Drag characters to set up a situation, "
    "then drag a green handle to say what that character should do in it."
)
RING_HINT = "Drag the ring to change the distance. Steps count along paths, as the shading shows."
ROUTE_HINT = "Drag from a hunter along the way it should go, or on from the tip of a route."
_TACTIC_HINT = "Drag onto the prey, a teammate, a marked place or a label to give a tactic."

Advice = tuple[Qt.CursorShape, str]


def gesture_advice(gesture: Gesture, cell: Cell) -> Advice:
    """Say what a gesture will do, with the pointer on a cell."""
    cross = Qt.CursorShape.CrossCursor
    if isinstance(gesture, DragRingTool):
        return Qt.CursorShape.SizeAllCursor, RING_HINT
    if isinstance(gesture, DrawTacticTool) and not gesture.has_order:
        return cross, f"{_TACTIC_HINT} Esc cancels."
    if isinstance(gesture, DrawActionTool):
        order = gesture.order
        more = _TACTIC_HINT if isinstance(gesture, DrawTacticTool) else "On itself means stay."
        more = tactic_explanation(order.action) if isinstance(order.action, Tactic) else more
        return cross, f"Let go to {order_phrase(order)}. {more} Esc cancels."
    if isinstance(gesture, DrawRouteTool):
        end = (
            "That is all the turns a game has."
            if gesture.is_full
            else "Go back along it to rub it out."
        )
        return cross, f"{counted(len(gesture.steps), 'step')}. {end} Esc cancels."
    return Qt.CursorShape.ClosedHandCursor, f"{list(cell)}  Esc cancels."


def gesture_note(gesture: Gesture) -> str:
    """Return what a gesture would do to the coaching, and what the tactic under it means."""
    if isinstance(gesture, DrawTacticTool) and gesture.has_order:
        action = gesture.order.action
        if isinstance(action, Tactic):
            meaning = f"“{action_phrase(action)}”: {tactic_explanation(action)}"
            return f"{gesture.words.removesuffix('.')}. {meaning}"
    return gesture.words


def piece_advice(piece: Piece, by_handle: bool) -> Advice:
    """Say what a press on a piece or on its handle would begin."""
    name = piece.agent.name
    if by_handle:
        step = f"Click, or drag the way {name} should go in this situation."
        return Qt.CursorShape.CrossCursor, _TACTIC_HINT if piece.agent.tactics else step
    return (
        Qt.CursorShape.OpenHandCursor,
        f"Drag {name} to set up a situation, or click and nudge with the arrow keys.",
    )
