"""Says when a team is not ready for a player, and trains it for one."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from xolemas.session.document import Document
from xolemas.session.jobs.job_runner import JobQueue, JobRunner
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.training.snapshot import PauseReason, RunSnapshot
from xolemas.session.training.training_run import TrainingRun
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.model import Scenario, Team
from xolemas_core.model.opponent_wording import ONE_GAME
from xolemas_core.model.readiness import (
    for_a_player,
    knows_one_game,
    needs_training,
    one_game_note,
)
from xolemas_core.model.stakes import Stakes

TRAINING_HINT = "Learn on from this team, against all kinds of prey and from anywhere"


def train_for_a_player(document: Document, run: TrainingRun, team: Team) -> None:
    """Set the opponents to varied as one step of undo, and begin a run from a team."""
    settings = for_a_player(document.scenario).settings
    run.stop()
    document.edit("train for a player", document.state.with_scenario(settings=settings))
    run.start(onward_from=team.flawless if team.learned else None)


def one_game_ending(snapshot: RunSnapshot) -> str:
    """Return the words on a run that has ended well, if all that its team knows is one game."""
    scenario = snapshot.scenario
    is_held = Stakes.of(scenario.level).held(snapshot.score) == snapshot.score.games
    if snapshot.comparison or not (is_held and needs_training(scenario, snapshot.team)):
        return ""
    if snapshot.halt not in (PauseReason.SUCCEEDED, PauseReason.AT_LIMIT):
        return ""
    return f"The team wins, but only {ONE_GAME}: a player who does something else may beat it."


def _note_task(scenario: Scenario, team: Team, runner: BatchRunner) -> str:
    """The engine is imported here, so that the window can open before it has loaded."""
    from xolemas_core.coaching.level_transfer import transplanted
    from xolemas_core.study.varied_trial import varied_trial, winning_trick

    moved = transplanted(scenario, team)
    if knows_one_game(team):
        return one_game_note(scenario.level, varied_trial(scenario, moved, 0, runner))
    trick = winning_trick(scenario, moved, 0, runner)
    return f"{trick} See Loopholes in Study mode." if trick else ""


class ReadinessNotice(QObject):
    """The words on a team that knows one game or, with `tries_tricks`, loses to a cheap trick.

    What has to be measured joins them when it is known.
    """

    measured = Signal()

    def __init__(self, engine: JobRunner, parent: QObject, tries_tricks: bool = False) -> None:
        super().__init__(parent)
        self._subject: tuple[Scenario, Team] | None = None
        self._tries_tricks = tries_tricks
        self.text = ""
        """What there is to say. It is empty for any other team."""
        self._job = LatestJob(engine, JobQueue.REVIEW, self)
        self._job.answered.connect(self._receive)

    def follow(self, scenario: Scenario, team: Team | None) -> None:
        """Be about this team from now on, or about none."""
        subject = (
            (scenario, team) if team and (self._tries_tricks or knows_one_game(team)) else None
        )
        if subject == self._subject:
            return
        self._subject = subject
        self.text = one_game_note(scenario.level) if team and knows_one_game(team) else ""
        if subject:
            self._job.ask(partial(_note_task, *subject))
        else:
            self._job.cancel()

    def _receive(self, text: str) -> None:
        self.text = text
        self.measured.emit()
