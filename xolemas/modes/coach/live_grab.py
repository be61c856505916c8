"""Carries a drag that began in the live game over to the situation board."""

from PySide6.QtCore import QObject, QPointF
from PySide6.QtGui import QAction

from xolemas.board.live_board import Grab
from xolemas.board.situation_advice import IDLE_HINT
from xolemas.board.situation_board import SituationBoard
from xolemas.board.tools.move_piece import MovePieceTool
from xolemas.modes.coach.live_panel import LivePanel
from xolemas.modes.coach.stage import Stage
from xolemas.session.document import Document
from xolemas.session.editing.playbook_moments import with_moment
from xolemas_core.model.playbooks import holder_for

_NEXT_STEP = "That sets up the situation. Now drag a green handle to say what to do in it."


class LiveGrab(QObject):
    """Stops the live game at a press, and turns a drag into coaching from that moment."""

    def __init__(
        self,
        document: Document,
        live: LivePanel,
        board: SituationBoard,
        stage: Stage,
        move_tool: QAction,
    ) -> None:
        super().__init__(stage)
        self._document, self._live, self._board, self._stage = document, live, board, stage
        self._move_tool = move_tool
        self._origin = QPointF()
        """The point of the screen that stands for the situation board's top left corner."""
        live.board.held.connect(self._hold)
        live.board.grabbed.connect(self._hand_over)
        live.board.dragged.connect(lambda point: board.drag_to(point - self._origin))
        live.board.dropped.connect(self._drop)

    def _hold(self) -> None:
        playhead = self._live.replays.playhead
        playhead.seek(round(playhead.time))

    def _drop(self) -> None:
        has_only_moved = isinstance(self._board.gesture, MovePieceTool)
        self._board.finish()
        self._board.hinted.emit(IDLE_HINT)
        if has_only_moved and self._board.flash_tone != "danger":
            self._board.flash(_NEXT_STEP, "coached")

    def _hand_over(self, grab: Grab) -> None:
        board, live, replays = self._board, self._live.board, self._live.replays
        name, state = grab.name, self._document.state
        camera, corner = live.camera, live.mapToGlobal(QPointF())
        if replay := replays.replay:  # there is none while the engine compiles
            self._document.show(with_moment(state, replay.game, replays.playhead.turn, name))
            name = holder_for(state.scenario, name)
        if grab.by_handle:
            self._move_tool.setChecked(True)
        self._stage.show_board(board)
        # Side by side, the pointer stays over the live game and steers the other board from there.
        self._origin = corner if self._stage.is_side_by_side else board.mapToGlobal(QPointF())
        shift = corner - self._origin
        if board.camera != camera.panned(shift):
            board.look_through(camera.panned(shift))
        board.setFocus()
        board.flash("")
        board.take_hold(name, grab.by_handle, grab.point + shift, grab.button)
