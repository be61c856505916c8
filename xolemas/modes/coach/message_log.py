"""The message log: what was loaded, and what learning did."""

import time

from PySide6.QtWidgets import QPlainTextEdit

from xolemas.session.document import Document
from xolemas.session.training.run_figures import comparison_text, run_score_words
from xolemas.session.training.snapshot import Breakthrough, RecoachingComparison, RunEvent
from xolemas.session.training.training_run import RunPhase, TrainingRun
from xolemas_core.model import Agent
from xolemas_core.model.character_wording import brain_name
from xolemas_core.model.objective_wording import prey_goal_words
from xolemas_core.model.wording import counted


def _introduction(agent: Agent) -> str:
    cells = len(agent.shape.bodies[0])
    start = f"at [{agent.start.x}, {agent.start.y}]" if agent.start else "anywhere"
    return (
        f"{agent.name}: {agent.role}, {cells} cell{'s' * (cells > 1)}, {start}, "
        f"brain “{brain_name(agent.brain)}”"
    )


class MessageLog(QPlainTextEdit):
    """A read-only log of what was opened and what learning did."""

    def __init__(self, document: Document, run: TrainingRun) -> None:
        super().__init__(readOnly=True, maximumBlockCount=2000)
        self._document, self._run = document, run
        self._phase = run.phase
        self._logged: Breakthrough | None = None
        self._comparison: RecoachingComparison | None = None
        self.setTabChangesFocus(True)
        self.setAccessibleName("Messages")
        document.opened.connect(self._opened)
        run.began.connect(self._began)
        run.announced.connect(self._announced)
        run.changed.connect(self._changed)
        run.engine.became_ready.connect(lambda: self.write("Ready to learn."))
        self._opened()

    def write(self, message: str) -> None:
        """Add a line, with the time of day."""
        self.appendPlainText(f"{time.strftime('%H:%M:%S')}  {message}")

    def _opened(self) -> None:
        scenario = self._document.scenario
        world = f"{scenario.world.width} × {scenario.world.height}, edges: {scenario.world.edges}"
        self.write(
            f"Opened {scenario.name}: {world}, goal: {scenario.level.goal} within "
            f"{counted(scenario.level.turns, 'turn')}."
        )
        if scenario.level.prey_wins:
            self.appendPlainText(f"    To win, the prey must {prey_goal_words(scenario.level)}.")
        for agent in scenario.agents:
            self.appendPlainText(f"    {_introduction(agent)}")

    def _began(self) -> None:
        scenario = self._run.plan.scenario
        self.write(
            f"Learner: {scenario.settings.learner}; seed {self._run.plan.seed}; "
            f"{len(scenario.coaching.saps)} coached."
        )

    def _announced(self, event: RunEvent) -> None:
        self.write(f"Generation {event.generation:,}. {event.headline}.")

    def _changed(self) -> None:
        run, snapshot = self._run, self._run.snapshot
        for found in snapshot.breakthroughs[-1:] if snapshot else ():
            if found is not self._logged:
                self._logged = found
                self.write(f"Generation {found.generation:,}. {found.line}")
        before, self._phase = self._phase, run.phase
        if snapshot and run.phase is not before:
            verb = {
                RunPhase.PAUSED: "Paused",
                RunPhase.RUNNING: "Resumed",
                RunPhase.STOPPED: "Stopped",
            }.get(run.phase)
            if verb:
                score = run_score_words(snapshot)
                self.write(f"{verb} at generation {snapshot.generation:,}: {score}.")
        comparison = snapshot.comparison if snapshot else None
        if snapshot and comparison and comparison != self._comparison:
            self.write(
                f"Scored again with your change. {comparison_text(comparison, snapshot.scenario)}"
            )
        self._comparison = comparison
