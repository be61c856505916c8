"""The characters above the playbook: a click opens one's cards, and a drag puts it on the board."""

from itertools import pairwise

from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import QCursor, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QToolButton, QWidget

from xolemas.board.scene_painting import portrait
from xolemas.board.situation_board import SituationBoard
from xolemas.board.tools.move_piece import MovePieceTool
from xolemas.session.document import Document
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import tip
from xolemas.widgets.chips import WrappingRow
from xolemas_core.model import Agent, Pose
from xolemas_core.model.costumes import costumes_of
from xolemas_core.model.playbooks import sharers_of

_PORTRAIT = 20
_WIDEST_NAME = 110
_MOST_HEIGHT = 76


class TrayPiece(QToolButton):
    """The button for one character. Dragging it runs the situation board's own gesture."""

    carrying = Signal()

    def __init__(self, agent: Agent, board: SituationBoard, document: Document) -> None:
        super().__init__()
        self.setCheckable(True)
        self.agent, self._board, self._document = agent, board, document
        self._has_left = False
        self.setObjectName("chip")
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setIconSize(QSize(_PORTRAIT, _PORTRAIT))
        self.setAccessibleName(f"Character {agent.name}")
        self.clicked.connect(self._pick)

    def refresh(self) -> None:
        """Show whether its cards are open, and whether it is still off the board."""
        state, name = self._document.state, self.agent.name
        costume, ratio = costumes_of(state.scenario)[name], self.devicePixelRatioF()
        self.setIcon(portrait(self.agent, self._board.theme.colours, _PORTRAIT, ratio, costume))
        sharers = len(sharers_of(state.scenario.level, self.agent))
        shown = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _WIDEST_NAME)
        self.setText(shown.replace("&", "&&") + f" + {sharers:,} like it" * bool(sharers))
        self.setChecked(state.agent == name)
        is_missing = name in state.missing
        use = "Drag it onto the board" if is_missing else "Click for its cards"
        self.setToolTip(tip(f"{name} ({self.agent.role}). {use}."))
        if self.property("waiting") != is_missing:
            self.setProperty("waiting", is_missing)
            self.style().polish(self)

    def _pick(self) -> None:
        state, name = self._document.state, self.agent.name
        if name in state.playbook_names:
            self._document.show(state.with_agent(name))
        if name in state.missing and (name == state.agent or name not in state.playbook_names):
            world, level = state.scenario.world, state.scenario.level
            poses = (Pose(x, y) for y in range(world.height) for x in range(world.width))
            free = (pose for pose in poses if not level.obstruction(name, pose, state.picture))
            self._board.place(name, next(free, Pose(0, 0)))
            self._board.setFocus()
        self.refresh()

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
            self.carrying.emit()
            self._board.setFocus()
            self._board.begin(self._board.carry(self.agent.name))
        self._follow(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._follow(event)
        self.unsetCursor()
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
    """The characters that have cards, and any that are not on the situation board yet."""

    carrying = Signal()
    """One is being dragged out."""

    def __init__(self, theme: Theme, document: Document, board: SituationBoard) -> None:
        super().__init__(widgetResizable=True)
        self._document, self._board = document, board
        self.chips: dict[str, TrayPiece] = {}
        self._row = WrappingRow()
        self.setWidget(self._row)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for signal in (document.changed, theme.changed):
            signal.connect(self._refresh)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.setFixedHeight(min(self._row.height(), _MOST_HEIGHT))

    def _rebuild(self, agents: list[Agent]) -> None:
        self._row.show_items([])
        for chip in self.chips.values():
            chip.deleteLater()
        self.chips = {agent.name: TrayPiece(agent, self._board, self._document) for agent in agents}
        for chip in self.chips.values():
            chip.setParent(self._row)
            chip.hide()
            chip.carrying.connect(self.carrying)
        for before, after in pairwise(self.chips.values()):
            QWidget.setTabOrder(before, after)

    def _refresh(self) -> None:
        state = self._document.state
        agents = [agent for agent in state.scenario.agents if not agent.is_fixed]
        if agents != [chip.agent for chip in self.chips.values()]:
            self._rebuild(agents)
        names = {*state.playbook_names, *state.missing}
        shown = [chip for name, chip in self.chips.items() if name in names]
        for chip in shown:
            chip.refresh()
        self._row.show_items(shown)
        self.setFixedHeight(min(self._row.height(), _MOST_HEIGHT))
