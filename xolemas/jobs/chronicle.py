"""The history of a run: its fitness curve, its recoachings and its records."""

import numpy as np

from xolemas.jobs.snapshot import News
from xolemas_core.kernels.arrays import Array
from xolemas_core.model import Score

_MOST_POINTS = 1000


class Chronicle:
    """However long the run, the curve stays small: it is thinned out as it grows."""

    def __init__(self) -> None:
        self.marks: list[int] = []
        self.news: list[News] = []
        self._points: list[tuple[int, float, float]] = []
        self._latest: tuple[int, float, float] | None = None
        self._stride = 1
        self._record: Score | None = None
        self._fewest_turns: int | None = None

    def curve(self) -> Array:
        tail = [self._latest] if self._latest and self._points[-1:] != [self._latest] else []
        return np.array(self._points + tail, float).reshape(-1, 3)

    def note(self, generation: int, best: Score, mean_fitness: float) -> bool:
        """Adds a generation, and says whether its best is the best so far."""
        self._latest = generation, best.fitness, mean_fitness
        if generation % self._stride == 0:
            self._points.append(self._latest)
        if len(self._points) > _MOST_POINTS:
            self._points, self._stride = self._points[::2], 2 * self._stride
        self._announce(generation, best)
        is_record = self._record is None or (-best.wins, best.fitness) < (-self._record.wins, self._record.fitness)
        if is_record:
            self._record = best
        return is_record

    def recoached(self, generation: int, best: Score, mean_fitness: float) -> None:
        """Records that were set under other coaching no longer count."""
        if generation not in self.marks:
            self.marks.append(generation)
        self._record, self._fewest_turns = best, best.turns if best.caught else None
        self.note(generation, best, mean_fitness)

    def _announce(self, generation: int, best: Score) -> None:
        most_wins = self._record.wins if self._record else 0
        if best.wins > most_wins:
            first = "Caught again" if any(news.is_breakthrough for news in self.news) else "First catch"
            detail = f"{best.turns} turns" if best.games == 1 else f"{best.wins} of {best.games} games"
            self.news.append(News(generation, f"{'A record so far' if most_wins else first}: {detail}", not most_wins))
        elif best.caught and self._fewest_turns and best.turns < self._fewest_turns:
            self.news.append(News(generation, f"Faster catch: {best.mean_turns:.4g} turns"))
        if best.caught:
            self._fewest_turns = min(best.turns, self._fewest_turns or best.turns)
