"""The run of `xolemas learn`: learning, shrinking and the report, each of which ends on time and at
Ctrl+C.
"""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from xolemas.cli.ctrl_c import CtrlC
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.interruption import StoppedError, stop_after, stop_when
from xolemas_core.learn.learner import Learner, opening_team, start_learner
from xolemas_core.learn.shrinking import shrink
from xolemas_core.learn.unattended_run import is_finished, run
from xolemas_core.model import Scenario, Score, Team, TeamReport
from xolemas_core.model.checkpoint import Checkpoint
from xolemas_core.model.run_plan import RunPlan
from xolemas_core.study.team_report import growing_reports, report_team

_FINISHING_SHARE, _LEAVING_SECONDS, _LEAST_FINISHING_SECONDS = 0.2, 0.5, 0.5
"""After a limited time of learning, the command gets this share of it to finish.

Saving and leaving take their part of that. Shrinking and the report get the rest, or the least.
"""
_SECONDS_AFTER_CTRL_C = 0.2
_LEAST_REPORT_SECONDS, _LEAST_SECONDS_WITH_RULES = 0.15, 0.6
"""What the report gets even if shrinking has used up the time. Rules need more games to come up."""


class CommandLineLearningRun:
    """One run of `xolemas learn`, which has a best team and a checkpoint at every moment."""

    def __init__(self, plan: RunPlan, taught: Scenario, runner: BatchRunner, ctrl_c: CtrlC) -> None:
        """A run that goes on takes up the coaching of `taught`.

        Ctrl+C raises `StoppedError`: nothing is new yet.
        """
        self._plan, self._runner, self._ctrl_c = plan, runner, ctrl_c
        self._learner: Learner | None = None
        self._finish_by = math.inf
        self.seconds, self.is_shrunk = 0.0, False
        with stop_when(ctrl_c.is_pressed):
            if taught.coaching.learner_input != plan.scenario.coaching.learner_input:
                taught = replace(taught, settings=plan.scenario.settings.following(taught.settings))
                self._plan = plan._replace(scenario=taught)
            self.team: Team = Team() if plan.checkpoint else opening_team(self._plan)
            if plan.checkpoint:
                self._learner = start_learner(plan, runner)
                if self._plan is not plan:
                    self._learner.recoach(taught, taught.settings.recoaching)

    @property
    def generation(self) -> int:
        """How many generations are finished."""
        return self._learner.generation if self._learner else 0

    @property
    def best_score(self) -> Score | None:
        """The best team's score, once there has been a generation."""
        return self._learner.best_score if self._learner else None

    def checkpoint(self) -> Checkpoint:
        """Return the run as it stands after its last whole generation."""
        return self._learner.checkpoint() if self._learner else self._plan.first_checkpoint

    def learn(
        self, generations: float, seconds: float, keep_going: bool, report: Callable[[float], None]
    ) -> None:
        """Learn until a limit or Ctrl+C. A generation that is cut off does not count.

        `report` hears the seconds so far.
        """
        began = last = time.perf_counter()
        allowance = max(_FINISHING_SHARE * seconds - _LEAVING_SECONDS, _LEAST_FINISHING_SECONDS)

        def after_generation() -> None:
            """Shrinking takes about as long as a generation, so a slow one is begun only if there
            is time for both.
            """
            nonlocal last
            now = time.perf_counter()
            report(now - began)
            if now + 2 * (now - last) > began + seconds + allowance:
                raise StoppedError
            last = now

        if generations and not (
            self._learner and is_finished(self._learner, generations, keep_going)
        ):
            with suppress(StoppedError), stop_when(self._ctrl_c.is_pressed), stop_after(seconds):
                if not self._learner:
                    self._learner = start_learner(self._plan, self._runner)
                    after_generation()
                if not is_finished(self._learner, generations, keep_going):
                    run(self._learner, generations, keep_going, after_generation)
            self.seconds = time.perf_counter() - began
        self._finish_by = began + seconds + allowance
        self.team = self._learner.best_team() if self._learner else self.team

    def shrink(self) -> None:
        """Drop the SAPs that the team does not need.

        If time runs out, it stays as it was learned.
        """
        with suppress(StoppedError), stop_when(self._is_out_of_time):
            self.team = shrink(self._plan.scenario, self.team, self._plan.seed, self._plan.fixed)
            self.is_shrunk = True

    def report_team(self) -> TeamReport | None:
        """Try the team on as many unseen games as there is time for."""
        counts_rules = self._plan.scenario.coaching.rules and not self._ctrl_c.is_pressed()
        least = _LEAST_SECONDS_WITH_RULES if counts_rules else _LEAST_REPORT_SECONDS
        team_report, earliest_end = None, time.perf_counter() + least
        is_hurried = self._finish_by < math.inf or self._ctrl_c.is_pressed()
        with (
            suppress(StoppedError),
            stop_when(lambda: self._is_out_of_time() and time.perf_counter() > earliest_end),
        ):
            subject = self._plan.scenario, self.team, self._plan.seed, self._runner
            for report in growing_reports(*subject) if is_hurried else [report_team(*subject)]:
                team_report = report
        return team_report

    def _is_out_of_time(self) -> bool:
        return time.perf_counter() > self._finish_by or self._ctrl_c.is_pressed(
            _SECONDS_AFTER_CTRL_C
        )
