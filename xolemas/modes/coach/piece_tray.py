"""The tray of pieces beside the situation board."""

from itertools import pairwise

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QCursor, QMouseEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QToolButton, QWidget

from xolemas.board.scene_painting import portrait
from xolemas.board.situation_board import SituationBoard
from xolemas.board.tools.move_piece import MovePieceTool
from xolemas.session.document import Document
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import clear, column, label, tip
from xolemas_core.model import Agent, Pose
from xolemas_core.model.costumes import costumes_of

_WIDTH = 78
_PORTRAIT = 24
_MOST_TALL_CHIPS = 3


class TrayPiece(QToolButton):
    """The button for one agent in the tray.

    One piece. Dragging it runs the board's own gesture; a click selects it, and sets it down if
    need be.
    """

    def __init__(
        self, agent: Agent, board: SituationBoard, document: Document, is_compact: bool
    ) -> None:
        super().__init__()
        self.agent = agent
        self._board = board
        self._document = document
        self._has_left = False
        self.setCheckable(True)
        self.setObjectName("chip")
        look = (
            Qt.ToolButtonStyle.ToolButtonTextBesideIcon
            if is_compact
            else Qt.ToolButtonStyle.ToolButtonTextUnderIcon
        )
        self.setToolButtonStyle(look)
        self.setProperty("compact", is_compact)
        self.setIconSize(QSize(_PORTRAIT, _PORTRAIT) / (2 if is_compact else 1))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setText(
            self.fontMetrics()
            .elidedText(agent.name, Qt.TextElideMode.ElideRight, _WIDTH - 24)
            .replace("&", "&&")
        )
        self.setAccessibleName(f"Piece {agent.name}")
        self.setToolTip(tip(f"{agent.name} ({agent.role}). Drag it onto the board."))
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.clicked.connect(self._pick)

    def refresh(self) -> None:
        """Show whether the agent is selected, and whether it is still off the board."""
        colours = self._board.theme.colours
        costume = costumes_of(self._document.scenario)[self.agent.name]
        self.setIcon(portrait(self.agent, colours, _PORTRAIT, self.devicePixelRatioF(), costume))
        self.setChecked(self._board.selected == self.agent.name)
        self.setProperty("waiting", self.agent.name in self._document.state.missing)
        self.style().polish(self)

    def _pick(self) -> None:
        state, name = self._document.state, self.agent.name
        if name in state.missing:
            poses = (
                Pose(x, y)
                for y in range(state.scenario.world.height)
                for x in range(state.scenario.world.width)
            )
            level = state.scenario.level
            free = (pose for pose in poses if not level.obstruction(name, pose, state.picture))
            self._board.place(name, next(free, Pose(0, 0)))
        else:
            self._board.select(name)
        self._board.setFocus()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._has_left = False
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if (
            event.buttons()
            and not self._has_left
            and not self.rect().contains(event.position().toPoint())
        ):
            self._has_left = True
            self.setCursor(QCursor(self.icon().pixmap(_PORTRAIT)))
            self._board.setFocus()
            self._board.begin(self._board.carry(self.agent.name))
        self._follow(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._follow(event)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        super().mouseReleaseEvent(event)
        self._board.finish()

    def _follow(self, event: QMouseEvent) -> None:
        if isinstance(move := self._board.gesture, MovePieceTool):
            point: QPointF = self._board.mapFrom(
                self.window(), self.mapTo(self.window(), event.position())
            )
            if self._board.rect().contains(point.toPoint()):
                move.move(point)
            else:
                move.leave()
            self._board.update()


class PieceTray(QScrollArea):
    """A column of the agents that can be dragged onto the situation board."""

    def __init__(self, theme: Theme, document: Document, board: SituationBoard) -> None:
        super().__init__(widgetResizable=True)
        self._document, self._board = document, board
        self.chips: dict[str, TrayPiece] = {}
        self._column = column(spacing=4)
        content = QWidget()
        content.setLayout(self._column)
        self.setWidget(content)
        self.setFixedWidth(_WIDTH)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for signal in (document.changed, board.piece_selected, theme.changed):
            signal.connect(self._refresh)
        self._refresh()

    def _rebuild(self, agents: list[Agent]) -> None:
        clear(self._column)
        self.chips = {
            agent.name: TrayPiece(
                agent, self._board, self._document, len(agents) > _MOST_TALL_CHIPS
            )
            for agent in agents
        }
        self._column.addWidget(label("TRAY", "caps"), alignment=Qt.AlignmentFlag.AlignHCenter)
        for chip in self.chips.values():
            self._column.addWidget(chip)
        self._column.addStretch()
        for before, after in pairwise(
            (self._board, *self.chips.values()) if self.window() is self._board.window() else ()
        ):
            QWidget.setTabOrder(before, after)

    def _refresh(self) -> None:
        agents = [agent for agent in self._document.scenario.agents if not agent.is_fixed]
        if agents != [chip.agent for chip in self.chips.values()]:
            self._rebuild(agents)
        for chip in self.chips.values():
            chip.refresh()
