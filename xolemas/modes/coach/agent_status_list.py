"""Each agent's role, position and last action, beside the live game."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from xolemas.board.scene_painting import portrait
from xolemas.session.captions import order_phrase
from xolemas.session.playback.item_history import item_state
from xolemas.session.playback.replay import Replay
from xolemas.theme import Theme
from xolemas_core.model import Agent, Brain, Pose, Scenario
from xolemas_core.model.costumes import Costumes
from xolemas_core.model.objective_wording import catch_word
from xolemas_core.model.stakes import leading_prey

_LINE = 15
_GAP = 7
_INDENT = 22
_ORDER_LINE = 2


def _describe(
    agent: Agent, pose: Pose | None, replay: Replay | None, turn: int
) -> list[tuple[str, str]]:
    """Lines of text, each with the token of its colour."""
    if pose is None:
        fate = catch_word(replay.scenario.level) if replay else "starts anywhere"
        return [(agent.name, "text"), (fate, "muted")]
    facing = f" {pose.facing.name}" if agent.can_turn else ""
    role = "at" if agent.name.startswith(agent.role) else agent.role
    lines = [(agent.name, "text"), (f"{role} [{pose.x}, {pose.y}]{facing}", "muted")]
    if agent.can_move or agent.signals:
        choice = replay.latest_choice(agent.name, turn) if replay else None
        action, reason = (
            (order_phrase(choice[0]._replace(become="")), choice[1]) if choice else ("ready", "")
        )
        kind = reason.partition(" ")[0]
        kind = "coached" if kind in ("rule", "hint") else kind
        lines.append((action, "text"))
        if replay and agent.brain in (Brain.LEARN, Brain.MIXED, Brain.CAPTURED):
            lines.append((reason, kind if kind in ("coached", "learned") else "muted"))
    if replay and (level := replay.scenario.level).items_needed and agent in leading_prey(level):
        taken = len(item_state(replay, turn).objectives.taken)
        lines.append((f"{taken:,} of {level.items_needed:,} taken", "muted"))
    return lines


def _broken(text: str, metrics: QFontMetrics, width: int) -> list[str]:
    """Break a text between words, into lines of at most a width."""
    first, *words = text.split(" ")
    lines = [first]
    for word in words:
        if metrics.horizontalAdvance(longer := f"{lines[-1]} {word}") <= width:
            lines[-1] = longer
        else:
            lines.append(word)
    return lines


class AgentStatusList(QWidget):
    """Lists where each agent is, what it last did and why."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.entries: dict[Agent, list[tuple[str, str]]] = {}
        self.shown: dict[Agent, list[tuple[str, str]]] = {}
        """The entries, with each order broken into lines that fit."""
        self._costumes = Costumes()
        self.setAccessibleName("Agents")

    def show_turn(
        self,
        scenario: Scenario,
        replay: Replay | None,
        turn: int,
        unseen: set[Agent],
        costumes: Costumes,
    ) -> None:
        """Describe the agents on one turn. The `unseen` are only said to be out of sight."""
        board = replay.game.trace[turn] if replay else scenario.level.start
        entries = {
            agent: _describe(agent, board.get(agent.name), replay, turn)
            for agent in scenario.agents
        }
        entries |= {
            agent: [(agent.name, "text"), ("out of sight", "muted")]
            for agent in unseen
            if agent.name in board
        }
        if (entries, costumes) != (self.entries, self._costumes):
            self.entries, self._costumes = entries, costumes
            self._wrap()
            self.setAccessibleDescription(
                ". ".join(", ".join(text for text, _ in lines) for lines in entries.values())
            )
            self.update()

    def _wrap(self) -> None:
        font = self.font()
        font.setPixelSize(11)
        metrics, self.shown = QFontMetrics(font), {}
        for agent, lines in self.entries.items():
            self.shown[agent] = [
                (part, token)
                for index, (text, token) in enumerate(lines)
                for part in (
                    _broken(text, metrics, self.width() - _INDENT)
                    if index == _ORDER_LINE
                    else [text]
                )
            ]
        self.setMinimumHeight(sum(_LINE * len(lines) + _GAP for lines in self.shown.values()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._wrap()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = self._theme.colours
        top = 0
        font = self.font()
        with QPainter(self) as painter:
            for agent, lines in self.shown.items():
                costume, ratio = self._costumes.get(agent.name), self.devicePixelRatioF()
                painter.drawPixmap(0, top, portrait(agent, colours, 19, ratio, costume))
                for index, (text, token) in enumerate(lines):
                    font.setBold(index == 0)
                    font.setPixelSize(11 if index else 12)
                    painter.setFont(font)
                    painter.setPen(QColor(getattr(colours, token)))
                    line = QRect(_INDENT, top, self.width() - _INDENT, _LINE + 1)
                    text = painter.fontMetrics().elidedText(
                        text, Qt.TextElideMode.ElideRight, line.width()
                    )
                    painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, text)
                    top += _LINE
                top += _GAP
