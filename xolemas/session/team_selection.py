"""The team that the playbook and the studies are about, and what a review of it found."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from xolemas.session.document import Document
from xolemas.session.jobs.auto_job import AutoRefreshJob, Task
from xolemas.session.jobs.job_runner import JobQueue
from xolemas.session.jobs.tasks import review_task
from xolemas.session.kept_teams import KeptTeam
from xolemas.session.training.training_run import RunPhase, TrainingRun
from xolemas_core.model import Scenario, Team
from xolemas_core.model.study_results import TeamReview
from xolemas_core.model.team_fit import plays_a_part

BEST, COACHING = "Best team", "Coaching alone"

_DURING_LEARNING_MILLISECONDS = 500


class TeamSelection(QObject):
    """Knows which team is chosen, and keeps a review of it. The newest team takes over."""

    changed = Signal(bool)
    """The team or the scenario. The flag is clear where it is only learning that has moved on."""
    reviewed = Signal()

    def __init__(self, document: Document, run: TrainingRun, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._run = document, run
        self._chosen: str | KeptTeam = COACHING
        self._known: tuple[Scenario | None, Team] = None, Team()
        self.review: TeamReview | None = None
        self.review_job = AutoRefreshJob(run.engine, JobQueue.REVIEW, self, self._question)
        self.review_job.answered.connect(self._show_review)
        self.review_job.refused.connect(lambda: self._show_review(None))
        document.opened.connect(self._reset)
        document.team_loaded.connect(lambda: self.choose(document.loaded or COACHING))
        run.began.connect(lambda: self.choose(BEST))
        document.scenario_edited.connect(self._follow_edit)
        self._later = QTimer(self, singleShot=True, interval=_DURING_LEARNING_MILLISECONDS)
        for signal in (document.kept_teams_changed, self._later.timeout):
            signal.connect(self._follow)
        run.changed.connect(self._follow_run)
        self._follow()

    @property
    def options(self) -> dict[str | KeptTeam, Team]:
        """The teams that can be chosen.

        The best team plays under the present coaching. A kept team keeps the coaching that it was
        saved with.
        """
        document, snapshot = self._document, self._run.snapshot
        options: dict[str | KeptTeam, Team] = {COACHING: document.scenario.coaching.team}
        if snapshot and snapshot.scenario.game_definition == document.scenario.game_definition:
            is_current = snapshot.scenario.coaching.saps == document.scenario.coaching.saps
            options[BEST] = (
                snapshot.team
                if is_current
                else snapshot.team.under(document.scenario.coaching.saps)
            )
        options.update(
            (name, team)
            for name, team in document.scenario.attachments.teams.items()
            if name not in options
        )
        options |= {kept: kept.on(document.scenario) for kept in document.kept_teams}
        # The results of a team that plays no part would be those of other brains.
        return {
            one: team
            for one, team in options.items()
            if one == COACHING or plays_a_part(document.scenario, team)
        }

    @property
    def chosen(self) -> str | KeptTeam:
        """The key of the chosen team in `options`, or the coaching's if that team is gone."""
        return self._chosen if self._chosen in self.options else COACHING

    @property
    def team(self) -> Team:
        """The chosen team, as it plays on the open scenario."""
        return self.options[self.chosen]

    @property
    def is_kept_team(self) -> bool:
        """Whether the chosen team has coaching of its own, and so may lag behind the scenario."""
        return self.chosen not in (BEST, COACHING)

    def choose(self, option: str | KeptTeam) -> None:
        """Choose a team by its key in `options`."""
        self._chosen, self._known = option, (None, Team())
        self._follow()

    def _reset(self) -> None:
        self.review = None
        self.choose(COACHING)

    def _follow_edit(self) -> None:
        """A kept team has coaching of its own, so it cannot show what new coaching does."""
        before, scenario = self._known[0], self._document.scenario
        if (
            before
            and before.game_definition == scenario.game_definition
            and before.coaching.saps != scenario.coaching.saps
        ):
            self._chosen = self._chosen if self._chosen == COACHING else BEST
        self._follow()

    def _follow_run(self) -> None:
        """Several panels hang on this, so they do not redraw for every generation."""
        if self._run.phase is not RunPhase.RUNNING:
            self._follow()
        elif not self._later.isActive():
            self._later.start()

    def _follow(self) -> None:
        scenario, team = self._document.scenario, self.team
        if (scenario, team) != self._known:
            is_void = scenario != self._known[0] or self._run.phase is not RunPhase.RUNNING
            self._known = scenario, team
            self.review_job.outdate(is_void)
            self.changed.emit(is_void)

    def _question(self) -> Task:
        return partial(review_task, self._document.scenario, self.team)

    def _show_review(self, review: TeamReview | None) -> None:
        self.review = review
        self.reviewed.emit()


def title_of(option: str | KeptTeam) -> str:
    """Return the name on screen of one of the teams that can be chosen."""
    return option if isinstance(option, str) else option.name
