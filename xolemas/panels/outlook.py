"""Keeps the situation board's shading, arrow field and ghost in step with what is on it."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from xolemas.board.overlays import Influence
from xolemas.board.scene import Look, Piece, Scene, Trail
from xolemas.board.situation import SituationBoard
from xolemas.document import Document
from xolemas.jobs.engine import Engine, Lane
from xolemas.jobs.tasks import influence_task
from xolemas.panels.lineup import Lineup
from xolemas.panels.watch import Task, Watch
from xolemas.panels.widgets import Actions
from xolemas_core.model import Recording, Role, Sap, Scenario

if TYPE_CHECKING:
    from xolemas_core.study.reasons import Survey


def _ghost(scenario: Scenario, game: Recording) -> Scene:
    """The ways that everybody goes, up to where the game ends or begins to repeat itself."""
    last, pieces, trails = game.turns if game.stuck_at is None else game.stuck_at, [], []
    boards = [game.picture(turn) for turn in range(last + 1)]
    for agent in scenario.agents:
        points = [board[agent.name][:2] for board in boards]
        if len(set(points)) > 1:
            trails.append(Trail(points, agent.role if agent.role is Role.PREY else "hunter", is_ghost=True))
            pieces.append(Piece(agent, *boards[-1][agent.name], Look.GHOST))
    return Scene(scenario.world, tuple(pieces), trails=tuple(trails))


class Outlook(QObject):
    explained = Signal(str)
    """What the marks on the board mean."""
    sensed = Signal(str)
    """What an agent with senses makes of the board."""

    def __init__(
        self, board: SituationBoard, document: Document, lineup: Lineup, engine: Engine, actions: Actions
    ) -> None:
        super().__init__(board)
        self._board, self._document, self._lineup, self._actions = board, document, lineup, actions
        self._about: Sap | None = None
        self.watch = Watch(engine, Lane.QUICK, board, self._question)
        self.watch.answered.connect(self._show)
        self.watch.refused.connect(self._clear)
        lineup.changed.connect(self.watch.outdate)
        for signal in (document.changed, actions["field"].toggled, actions["outlook"].toggled):
            signal.connect(lambda: self.watch.outdate())
        document.level_changed.connect(self._clear)
        self.watch.outdate()

    def _question(self) -> Task | None:
        desk = self._document.desk
        wants_outlook = self._actions["outlook"].isChecked() and (desk.current or desk.play)
        has_senses = desk.agent and desk.scenario.agent(desk.agent).is_extended
        if desk.missing or not desk.agent or not (wants_outlook or has_senses or self._actions["field"].isChecked()):
            self._clear()
            return None
        self._about = desk.current if wants_outlook and (desk.editing or not desk.play) else None
        team = (desk.team or self._lineup.team).under(desk.scenario.coaching)
        return partial(influence_task, desk.scenario, team, desk.agent, desk.situation, self._about)

    def _show(self, answer: tuple["Survey", Recording | None]) -> None:
        (survey, game), desk, sap = answer, self._document.desk, self._about
        game = game if self._actions["outlook"].isChecked() and (desk.current or desk.play) else None
        with_arrows = self._actions["field"].isChecked()
        self._board.show_overlay(Influence(survey, sap, with_arrows))
        self._board.show_outlook(_ghost(desk.scenario, game) if game else Scene(desk.scenario.world))
        arrows = f"Arrows: what {desk.agent} would do there" if survey.saps else f"No arrows: {desk.agent} has no SAPs"
        meanings = {
            arrows: with_arrows and not sap,
            "Shaded: this SAP decides": sap,
            "Outlined: reach": sap and sap.reach,
            f"Dashed: coaching alone{' catches' if game and game.caught else ''}": game,
        }
        self.sensed.emit(f"{desk.agent}: {' · '.join(survey.senses)}" if survey.senses else "")
        self.explained.emit(" · ".join(text for text, is_shown in meanings.items() if is_shown))

    def _clear(self) -> None:
        self._board.show_overlay(None)
        self._board.show_outlook(Scene(self._document.scenario.world))
        self.explained.emit("")
        self.sensed.emit("")
