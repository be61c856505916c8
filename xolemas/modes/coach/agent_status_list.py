"""What each character is doing, in a line below the live game."""

from typing import NamedTuple

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from xolemas.board.scene_painting import portrait
from xolemas.session.captions import action_phrase, order_phrase
from xolemas.session.playback.item_history import item_state
from xolemas.session.playback.replay import Replay
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import tip
from xolemas_core.model import Agent, Brain, Pose, Scenario
from xolemas_core.model.costumes import Costumes
from xolemas_core.model.objective_wording import catch_word
from xolemas_core.model.stakes import leading_prey

_PORTRAIT = 18
_GAP = 10
_NARROWEST, _WIDEST = 140, 280
_TONES = {"rule": "coached", "hint": "coached", "learned": "learned"}


class AgentStatus(NamedTuple):
    """One character on one turn, in words."""

    doing: str
    briefly: str = ""
    """The same in a word or two, for when there is no room."""
    reason: str = ""
    where: str = ""
    haul: str = ""


def _status(agent: Agent, pose: Pose | None, replay: Replay | None, turn: int) -> AgentStatus:
    """Describe the move that it chooses on a turn, which is the one that Why explains."""
    if pose is None:
        return AgentStatus(catch_word(replay.scenario.level) if replay else "starts anywhere")
    where = f"at [{pose.x}, {pose.y}]" + f" facing {pose.facing.name}" * agent.can_turn
    choice = replay.latest_choice(agent.name, turn + 1) if replay and replay.game.turns else None
    if not (replay and choice and (agent.can_move or agent.signals)):
        return AgentStatus("", where=where)
    (order, reason), level, haul = choice, replay.scenario.level, ""
    if level.items_needed and agent in leading_prey(level):
        haul = f"{len(item_state(replay, turn).objectives.taken):,} of {level.items_needed:,} taken"
    has_reason = agent.brain in (Brain.LEARN, Brain.MIXED, Brain.CAPTURED)
    return AgentStatus(
        order_phrase(order._replace(become="")),
        action_phrase(order.action).removeprefix("move "),
        reason.replace("learned ", "learned card ") if has_reason else "",
        where,
        haul,
    )


class AgentStatusList(QWidget):
    """Says what the characters do and why. Its tooltip has all of them, with their cells."""

    clicked = Signal(str)
    """A character's name."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.entries: dict[Agent, AgentStatus] = {}
        self._costumes = Costumes()
        self.setAccessibleName("Characters")
        self.setFixedHeight(_PORTRAIT + 4)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_turn(
        self,
        scenario: Scenario,
        replay: Replay | None,
        turn: int,
        unseen: set[Agent],
        costumes: Costumes,
    ) -> None:
        """Describe the characters on one turn. The `unseen` are only said to be out of sight."""
        board = replay.game.trace[turn] if replay else scenario.level.start
        entries = {
            agent: _status(agent, board.get(agent.name), replay, turn) for agent in scenario.agents
        }
        entries |= {agent: AgentStatus("out of sight") for agent in unseen if agent.name in board}
        if (entries, costumes) != (self.entries, self._costumes):
            self.entries, self._costumes = entries, costumes
            told = ". ".join(
                ", ".join(filter(None, (agent.name, one.where, one.doing, one.reason, one.haul)))
                for agent, one in entries.items()
            )
            self.setAccessibleDescription(told)
            self.setToolTip(tip(told))
            self.update()

    def _places(self) -> dict[Agent, QRect]:
        """Each has a place of its own, so that nothing shifts as the words change."""
        agents = [agent for agent in self.entries if agent.can_move or agent.signals]
        agents = agents[: max(self.width() // _NARROWEST, 1)]
        width = min(self.width() // max(len(agents), 1), _WIDEST)
        return {
            agent: QRect(index * width, 0, width - _GAP, self.height())
            for index, agent in enumerate(agents)
        }

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for agent, place in self._places().items():
            if place.contains(event.position().toPoint()):
                self.clicked.emit(agent.name)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, ratio = self._theme.colours, self.devicePixelRatioF()
        with QPainter(self) as painter:
            for agent, room in self._places().items():
                picture = portrait(agent, colours, _PORTRAIT, ratio, self._costumes.get(agent.name))
                painter.drawPixmap(room.left(), 2, picture)
                room.setLeft(room.left() + _PORTRAIT + 4)
                status = self.entries[agent]
                tone = _TONES.get(status.reason.partition(" ")[0], "muted")
                name = self.fontMetrics().elidedText(
                    agent.name, Qt.TextElideMode.ElideRight, room.width() * 2 // 3
                )
                self._write(painter, room, [name], "text", is_bold=True)
                self._write(painter, room, [status.doing, status.briefly], "text")
                self._write(painter, room, [status.haul or status.reason], tone)

    def _write(
        self, painter: QPainter, room: QRect, texts: list[str], tone: str, is_bold: bool = False
    ) -> None:
        """Write the first of some texts that fits, and take its width from the room."""
        font = self.font()
        font.setPixelSize(11)
        font.setBold(is_bold)
        painter.setFont(font)
        width = painter.fontMetrics().horizontalAdvance
        if text := next((one for one in texts if width(one) <= room.width()), ""):
            painter.setPen(QColor(getattr(self._theme.colours, tone)))
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, text)
            room.setLeft(room.left() + width(text) + 6)
