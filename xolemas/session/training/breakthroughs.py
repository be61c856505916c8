"""Watches a run for breakthroughs, by playing its best teams on the same starts."""

import math
import time

from xolemas.session.training.snapshot import Breakthrough, FirstTry
from xolemas_core.model import Scenario, Team
from xolemas_core.study.progress import TeamTrial, breakthrough, progress_games

_SPACING = 1.15
"""Gains grow rarer as a run goes on, so each look is so many times as far into it as the last."""
_TIME_SHARE = 0.1
_MOST_KEPT = 12


class BreakthroughFinder:
    """Compares the best team with the one of the last breakthrough, now and then.

    It only looks at teams, so it changes nothing that the learner does.
    """

    def __init__(self, scenario: Scenario, team: Team, seed: int, began: float) -> None:
        """`team` is the one that the run starts from, and `began` is by `time.monotonic`."""
        self.found: list[Breakthrough] = []
        self._games = progress_games(scenario, seed)
        self._began, self._spent = began, 0.0
        self.restart(scenario, team, 0)
        self.first_try = FirstTry(scenario, team, self._reference.score)

    def restart(self, scenario: Scenario, team: Team, generation: int) -> None:
        """Measure from a team that was just edited, so that the edit is not taken for learning."""
        self._reference = TeamTrial(scenario, team, self._games)
        self._seen, self._start, self._due = team, generation, generation + 1

    def is_due(self, generation: int) -> bool:
        """Return whether it is time to look, given how much time looking has taken."""
        return generation >= self._due and self._spent <= _TIME_SHARE * (
            time.monotonic() - self._began
        )

    def look(self, generation: int, team: Team) -> bool:
        """Look at a generation's best team, and return whether it is a breakthrough."""
        began, pair = time.monotonic(), None
        if team != self._seen:
            trial = TeamTrial(self._reference.scenario, team, self._games)
            if pair := breakthrough(self._reference, trial, [one.line for one in self.found]):
                self._reference = trial
                self.found = [*self.found[1 - _MOST_KEPT :], Breakthrough(generation, team, pair)]
        self._seen = team
        self._due = self._start + math.floor((generation - self._start) * _SPACING) + 1
        self._spent += time.monotonic() - began
        return pair is not None
