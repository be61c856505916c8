"""The history of a run: its fitness curve, its recoachings and its records."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from xolemas.session.training.run_figures import curve_values
from xolemas.session.training.snapshot import BestTeamPeriod, RunEvent
from xolemas_core.kernels.arrays import Array
from xolemas_core.model import Scenario, Score, Team
from xolemas_core.model.checkpoint import Checkpoint
from xolemas_core.model.objective_wording import catch_word, opening, winner_words
from xolemas_core.model.wording import counted, percent

_MOST_POINTS = 1000
_MOST_MILESTONES = 300
# Over many games nearly every generation sets some record, so only a clear gain is news.
_NOTABLE_RATE = 0.1
_NOTABLE_TURNS = 0.05


class RunHistory:
    """Records a run's curve, records and best teams, and thins them out as they grow."""

    def __init__(self, scenario: Scenario, favours_prey: bool = False) -> None:
        self._scenario, self._level = scenario, scenario.level
        self.marks: list[int] = []
        self.events: list[RunEvent] = []
        self.milestones: list[BestTeamPeriod] = []
        self._milestone_score: Score | None = None
        self._favours_prey = favours_prey
        self._points: list[tuple[int, float, float]] = []
        self._latest: tuple[int, float, float] | None = None
        self._stride = 1
        self._record: Score | None = None
        self._told: Score | None = None

    def resume_from(self, checkpoint: Checkpoint, best: Score) -> None:
        """Go on from the curve and the recoaching marks of a checkpoint."""
        self._points = [point for point in checkpoint.curve if point[0] < checkpoint.generation]
        self._stride = checkpoint.generation // _MOST_POINTS + 1
        self.marks = list(checkpoint.marks)
        self._told = best

    def curve(self) -> Array:
        """Return float[point, 3]: generation, then the two `curve_values`."""
        tail = [self._latest] if self._latest and self._points[-1:] != [self._latest] else []
        return np.array(self._points + tail, float).reshape(-1, 3)

    def note(self, generation: int, best: Score, mean_fitness: float) -> bool:
        """Adds a generation, and says whether its best is the best so far."""
        self._latest = generation, *curve_values(self._scenario, best, mean_fitness)
        if generation % self._stride == 0:
            self._points.append(self._latest)
        if len(self._points) > _MOST_POINTS:
            self._points, self._stride = self._points[::2], 2 * self._stride
        event_of = self._escape if self._favours_prey else self._catch
        if self._level.prey_wins:
            event_of, self._told = self._objective, self._told or best
        if event := event_of(generation, best):
            self.events.append(event)
            self._told = best
        is_record = self._record is None or self._merit(best) > self._merit(self._record)
        if is_record:
            self._record = best
        return is_record

    def keep_best(self, generation: int, best: Score, team: Callable[[], Team]) -> None:
        """Note a generation's best team, which is asked for only if the score has changed."""
        if best == self._milestone_score:
            self.milestones[-1] = self.milestones[-1]._replace(last=generation)
            return
        if len(self.milestones) >= _MOST_MILESTONES:
            self.milestones = self.milestones[::2]
        self._milestone_score = best
        self.milestones.append(BestTeamPeriod(generation, generation, self._sharing(team())))

    def _sharing(self, team: Team) -> Team:
        """Successive teams are much alike.

        Kept as copies, their SAPs would make every garbage collection long.
        """
        known = {sap: sap for sap in self.milestones[-1].team.saps} if self.milestones else {}
        return replace(team, saps=tuple(known.pop(sap, sap) for sap in team.saps))

    def recoached(self, generation: int, best: Score, mean_fitness: float) -> None:
        """Mark a change of coaching. Records that were set before it no longer count."""
        if generation not in self.marks:
            self.marks.append(generation)
        self._record = best
        self._told = best
        self._milestone_score = None
        self.note(generation, best, mean_fitness)

    def _merit(self, score: Score) -> tuple[float, ...]:
        merit = -score.prey_rate, score.rate, -score.mean_fitness
        return tuple(-part for part in merit) if self._favours_prey else merit

    def _objective(self, generation: int, best: Score) -> RunEvent | None:
        """Where the prey can win, the news is a clear change in how often they do.

        It gives no figure, since the next generation's differs by chance while it is on show.
        """
        told, winner = self._told or best, opening(winner_words(self._level))
        gain = (best.prey_rate - told.prey_rate) * (1 if self._favours_prey else -1)
        is_complete = best.prey_rate == self._favours_prey
        if gain < _NOTABLE_RATE and not (is_complete and gain > 0):
            return None
        if best.games == 1:
            headline = f"{winner} {'wins' if self._favours_prey else 'is stopped'}"
        elif is_complete:
            headline = f"{winner} wins {'every' if self._favours_prey else 'no'} game"
        else:
            headline = f"{winner} wins {'more' if self._favours_prey else 'less'} often"
        return RunEvent(generation, headline, is_breakthrough=is_complete)

    def _catch(self, generation: int, best: Score) -> RunEvent | None:
        told = self._told
        if not best.wins:
            return None
        if not (told and told.wins):
            is_again = any(event.is_breakthrough for event in self.events)
            first = "First time in the pen" if self._level.pen else "First catch"
            first = f"{opening(catch_word(self._level))} again" if is_again else first
            detail = (
                f"{counted(best.turns, 'turn')}"
                if best.games == 1
                else f"{percent(best.rate)} of games"
            )
            return RunEvent(generation, f"{first}: {detail}", is_breakthrough=True)
        if best.rate >= told.rate + _NOTABLE_RATE or best.all_won > told.all_won:
            return RunEvent(generation, f"A record so far: {percent(best.rate)} of games")
        if best.all_won and best.mean_turns < told.mean_turns * (
            1 - _NOTABLE_TURNS * (best.games > 1)
        ):
            faster = "Penned sooner" if self._level.pen else "Faster catch"
            return RunEvent(generation, f"{faster}: {round(best.mean_turns, 1):,g} turns")
        return None

    def _escape(self, generation: int, best: Score) -> RunEvent | None:
        if self._told and best.mean_turns <= self._told.mean_turns * (
            1 + _NOTABLE_TURNS * (best.games > 1)
        ):
            return None
        headline = (
            f"The prey lasts {best.mean_turns:.0f} turns" if best.wins else "The prey gets away"
        )
        return RunEvent(generation, headline, is_breakthrough=not best.wins)
