"""Keeps the situation board's shading, arrow field and ghost in step with what is on it."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from xolemas.board.overlays import InfluenceOverlay
from xolemas.board.situation_board import SituationBoard
from xolemas.session.document import Document
from xolemas.session.jobs.auto_job import Task
from xolemas.session.jobs.job_runner import JobQueue, JobRunner
from xolemas.session.jobs.tasks import influence_task
from xolemas.session.scene import Piece, PieceStyle, Scene, Trail
from xolemas.session.team_selection import TeamSelection
from xolemas.widgets.basic_widgets import Actions
from xolemas.widgets.while_visible_job import WhileVisibleJob
from xolemas_core.model import Recording, Role, Rule, Sap, Scenario

if TYPE_CHECKING:
    from xolemas_core.study.explanations import DecisionMap


def _ghost(scenario: Scenario, game: Recording) -> Scene:
    """The ways that everybody goes, up to where the game ends or begins to repeat itself."""
    last = game.turns if game.stuck_at is None else game.stuck_at
    pieces = []
    trails = []
    boards = [game.picture(turn) for turn in range(last + 1)]
    for agent in scenario.agents:
        points = [board[agent.name][:2] for board in boards]
        if len(set(points)) > 1:
            trails.append(
                Trail(
                    points,
                    agent.role if agent.role is Role.PREY else "hunter",
                    is_ghost=True,
                    agent=agent.name,
                )
            )
            pieces.append(Piece(agent, *boards[-1][agent.name], PieceStyle.GHOST))
    return Scene(scenario.world, tuple(pieces), trails=tuple(trails))


class SituationOverlays(QObject):
    """Works out the situation board's shading, arrows and ghost in the background."""

    explained = Signal(str)
    """What the marks on the board mean."""
    sensed = Signal(str)
    """What an agent with senses makes of the board."""

    def __init__(
        self,
        board: SituationBoard,
        document: Document,
        team_selection: TeamSelection,
        engine: JobRunner,
        actions: Actions,
    ) -> None:
        super().__init__(board)
        self._board = board
        self._document = document
        self._team_selection = team_selection
        self._actions = actions
        self._about: Sap | Rule | None = None
        self.job = WhileVisibleJob(engine, JobQueue.QUICK, board, self._question)
        self.job.answered.connect(self._show)
        self.job.refused.connect(self._clear)
        team_selection.changed.connect(self.job.outdate)
        for signal in (document.changed, actions["field"].toggled, actions["outlook"].toggled):
            signal.connect(lambda: self.job.outdate())
        document.level_changed.connect(self._clear)
        self.job.outdate()

    @property
    def _wants_overlays(self) -> bool:
        state = self._document.state
        return self._actions["outlook"].isChecked() and any((state.rule, state.current, state.play))

    def _question(self) -> Task | None:
        state = self._document.state
        wants_overlays = self._wants_overlays
        has_senses = state.agent and state.scenario.agent(state.agent).is_extended
        if (
            state.missing
            or not state.agent
            or not (wants_overlays or has_senses or self._actions["field"].isChecked())
        ):
            self._clear()
            return None
        sap = state.current if state.editing or not state.play else None
        self._about = (state.rule or sap) if wants_overlays else None
        team = (state.team or self._team_selection.team).under(state.scenario.coaching.saps)
        return partial(
            influence_task, state.scenario, team, state.agent, state.situation, self._about
        )

    def _show(self, answer: tuple["DecisionMap", Recording | None]) -> None:
        (decision_map, game) = answer
        state = self._document.state
        sap = self._about if isinstance(self._about, Sap) else None
        rule = state.rule_number(self._about) - 1 if isinstance(self._about, Rule) else None
        game = game if self._wants_overlays else None
        with_arrows = self._actions["field"].isChecked()
        self._board.show_overlay(InfluenceOverlay(decision_map, sap, with_arrows, rule))
        self._board.show_overlays(
            _ghost(state.scenario, game) if game else Scene(state.scenario.world)
        )
        arrows = (
            f"Arrows: what {state.agent} would do there"
            if decision_map.saps or state.rules
            else f"No arrows: {state.agent} has no coaching yet"
        )
        winning = ", into the pen" if state.scenario.level.pen else ", up to the catch"
        ending = winning if game and game.outcome.hunters_won else ""
        meanings = {
            arrows: with_arrows and not sap,
            f"Shaded: where {state.agent} follows this rule": rule is not None,
            f"Shaded: where {state.agent} follows this card": sap,
            "Outlined: where it is protected": sap and sap.reach,
            f"Dashed: what happens next with your coaching{ending}": game,
        }
        self.sensed.emit(
            f"{state.agent}: {' · '.join(decision_map.senses)}" if decision_map.senses else ""
        )
        self.explained.emit(" · ".join(text for text, is_shown in meanings.items() if is_shown))

    def _clear(self) -> None:
        self._board.show_overlay(None)
        self._board.show_overlays(Scene(self._document.scenario.world))
        self.explained.emit("")
        self.sensed.emit("")
