"""Plays a prey's tricks against one team: whether they work, where, and how much they forgive."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.result_reading import hunters_won, prey_won
from xolemas_core.game.team_packing import pack_picture
from xolemas_core.game.trick_packing import with_tricks
from xolemas_core.kernels.arrays import Array, GameBatch
from xolemas_core.model import Action, Cell, Drill, Trick

REPLAYS = 16
"""How often a trick is played where chance or a slip can spoil it."""
LEAST_LAP_SHARE = 0.3
"""A lap counts as one only if it takes up so much of a game."""


class Attempt(NamedTuple):
    """A trick, and the number of the game to try it in."""

    start: int
    trick: Trick


class Way(NamedTuple):
    """An attempt that was played."""

    start: int
    trick: Trick
    is_win: bool
    """Where the prey have an objective, merely staying free is none."""


class Walk(NamedTuple):
    """The cells on which a prey makes its choices."""

    approach: tuple[Cell, ...]
    cells: tuple[Cell, ...]
    """Those of its lap or, if it keeps to none, all."""


class TrickTrials(NamedTuple):
    """A packed team, and the games whose starts and luck the tricks are tried with."""

    packed: PackedScenario
    games: GameBatch

    def played(self, attempts: Sequence[Attempt | Way]) -> GameBatch:
        """Return a game for each attempt."""
        some = self.games.some([one.start for one in attempts])
        return with_tricks(self.packed.scenario, some, [one.trick for one in attempts])

    def moved(self, way: Way, drills: Sequence[Drill]) -> GameBatch:
        """Return a game for each drill, with the luck of a way."""
        scenario, games = self.packed.scenario, self.games.some([way.start] * len(drills))
        for index, drill in enumerate(drills):
            games.starts[index] = pack_picture(scenario, drill.picture)
        return with_tricks(scenario, games, [drill.trick for drill in drills])

    def succeed(self, games: GameBatch, must_win: bool) -> Array:
        """Return bool[game]: whether the prey wins or, unless it must, stays free."""
        results = self.packed.results(games)
        has_objective = bool(self.packed.scenario.level.prey_wins)
        return prey_won(results) if must_win and has_objective else ~hunters_won(results)

    def that_work(self, attempts: Sequence[Attempt]) -> list[Way]:
        """Return the attempts in which the hunters do not win."""
        if not (attempts := list(dict.fromkeys(attempts))):
            return []
        results = self.packed.results(self.played(attempts))
        is_free = ~hunters_won(results)
        is_win = prey_won(results) if self.packed.scenario.level.prey_wins else is_free
        return [Way(*attempts[at], bool(is_win[at])) for at in np.flatnonzero(is_free).tolist()]

    def walk(self, game: GameBatch, trick: Trick) -> Walk:
        """Return where a prey goes in a game in which it plays this trick."""
        scenario, (trace, result) = self.packed.scenario, self.packed.trace(game, is_whole=True)
        played = slice(result["turns"] + 1), scenario.agents.index(scenario.agent(trick.agent))
        chooses = (trace.status[played]["wait"] == 0) & trace.status[played]["is_free"]
        cells = tuple(trace.poses[played][["x", "y"]][chooses].tolist())
        lead, period = len(trick.lead), len(trick.lap)
        if not period or prey_won(result) or len(cells) <= lead + period:
            return Walk((), cells)
        # A step that is blocked or overruled shifts a lap, so the last whole one counts.
        last = len(cells) - 1 - period - (len(cells) - 1 - lead) % period
        lap = cells[last : last + period]
        area = set(lap)
        turns_on_it = sum(1 for _ in takewhile(area.__contains__, reversed(cells[lead:])))
        if turns_on_it <= max(period, len(cells) * LEAST_LAP_SHARE):
            return Walk((), cells)
        return Walk(cells[: cells.index(lap[0], len(cells) - turns_on_it) + 1], lap)

    def ease(self, way: Way) -> float:
        """Return the share of replays that work with a turn lost somewhere, and other luck."""
        name, lead, lap = way.trick
        moves = lead + lap
        points = np.linspace(0, len(moves), REPLAYS, endpoint=False).astype(int).tolist()
        slips = (Trick(name, (*moves[:at], Action.STAY, *moves[at:]), lap) for at in points)
        games = self.played([Attempt(way.start, slip) for slip in slips])
        games.seeds[:] += np.arange(1, REPLAYS + 1, dtype=np.uint64)
        return float(self.succeed(games, way.is_win).mean())
