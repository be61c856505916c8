"""What each character is doing, in a line below the live game."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from xolemas.board.scene_painting import portrait
from xolemas.session.captions import order_phrase
from xolemas.session.playback.item_history import item_state
from xolemas.session.playback.replay import Replay
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import tip
from xolemas_core.model import Agent, Brain, Pose, Scenario
from xolemas_core.model.costumes import Costumes
from xolemas_core.model.objective_wording import catch_word
from xolemas_core.model.stakes import leading_prey

_PORTRAIT = 18
_GAP = 14
_NARROWEST, _WIDEST = 130, 260


def _describe(
    agent: Agent, pose: Pose | None, replay: Replay | None, turn: int
) -> list[tuple[str, str]]:
    """Return its name, where it is, what it does and why, each with the token of its colour."""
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


class AgentStatusList(QWidget):
    """Says what the characters last did and why. Its tooltip has all of them, with their cells."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.entries: dict[Agent, list[tuple[str, str]]] = {}
        self._costumes = Costumes()
        self.setAccessibleName("Characters")
        self.setFixedHeight(_PORTRAIT + 4)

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
            told = [", ".join(text for text, _ in lines if text) for lines in entries.values()]
            self.setAccessibleDescription(". ".join(told))
            self.setToolTip(tip(". ".join(told)))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Each has a place of its own, so that nothing shifts as the words change."""
        colours, font, ratio = self._theme.colours, self.font(), self.devicePixelRatioF()
        agents = [agent for agent in self.entries if agent.can_move or agent.signals]
        agents = agents[: max(self.width() // _NARROWEST, 1)]
        width = min(self.width() // max(len(agents), 1), _WIDEST)
        font.setPixelSize(11)
        with QPainter(self) as painter:
            for index, agent in enumerate(agents):
                picture = portrait(agent, colours, _PORTRAIT, ratio, self._costumes.get(agent.name))
                painter.drawPixmap(index * width, 2, picture)
                room = QRect(index * width, 0, width - _GAP, self.height())
                room.setLeft(room.left() + _PORTRAIT + 4)
                name, where, *doing = self.entries[agent]
                for text, token in (name, *(doing or [where])):
                    font.setBold(text is name[0])
                    painter.setFont(font)
                    metrics = painter.fontMetrics()
                    is_remark = (text, token) in doing[1:]
                    if is_remark and metrics.horizontalAdvance(text) > room.width():
                        continue
                    painter.setPen(QColor(getattr(colours, token)))
                    shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room.width())
                    painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, shown)
                    room.setLeft(room.left() + metrics.horizontalAdvance(shown) + 6)
