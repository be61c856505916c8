"""A scenario, packed and ready to be played."""

import numpy as np

from xolemas_core.game.packing import pack_rules
from xolemas_core.game.recorder import to_recording
from xolemas_core.game.scratch import new_play, new_trace
from xolemas_core.game.slices import Slicer
from xolemas_core.game.teams import empty_teams, pack_team
from xolemas_core.kernels import arrays
from xolemas_core.kernels.arrays import NONE, Array, Games, Record, Teams, Trace
from xolemas_core.kernels.game import play_games
from xolemas_core.kernels.placing import draw_games
from xolemas_core.model import InputError, Recording, Scenario, Score, Team


class Arena:
    """Plays a given team, alone or followed by learned lists of up to `room` SAPs an agent."""

    def __init__(self, scenario: Scenario, team: Team, room: int = 0, slicer: Slicer | None = None) -> None:
        self.scenario = scenario
        self.rules = pack_rules(scenario, team)
        self._given = pack_team(scenario, self.rules, team)
        self._nothing = empty_teams(self.rules, self._given.pool, 1, 0)
        self._slicer = slicer or Slicer()
        self._plays = [new_play(self.rules, self._given.lists.shape[2] + room) for _ in range(self._slicer.threads)]
        self._no_trace = new_trace(self.rules, 0)

    def games(self, stream: int, count: int) -> Games:
        """The first games of a stream."""
        games = Games(np.zeros((count, len(self.scenario.agents)), arrays.POSE), np.zeros(count, np.uint64))
        homeless = draw_games(self.rules, games, np.array([stream], np.uint64), np.zeros(1, np.uint64))
        if homeless != NONE:
            name = self.scenario.agents[homeless].name
            raise InputError(f'agent "{name}", start: there is no free place where its body fits')
        return games

    def results(self, games: Games) -> Array:
        """RESULT[game] for the given team alone."""
        results, only = np.zeros((1, len(games.seeds)), arrays.RESULT), np.zeros(1, np.int64)

        def work(thread: int, part: slice) -> None:
            play, some = self._plays[thread], Games(games.starts[part], games.seeds[part])
            play_games(self.rules, play, self._given, self._nothing, only, some, self._no_trace, results[:, part])

        self._slicer.run(len(games.seeds), work)
        return np.asarray(results[0])

    def contest(self, learned: Teams, teams: Array, games: Games) -> Array:
        """RESULT[team, game] for each of the learned teams listed."""
        results = np.zeros((len(teams), len(games.seeds)), arrays.RESULT)

        def work(thread: int, part: slice) -> None:
            play = self._plays[thread]
            play_games(self.rules, play, self._given, learned, teams[part], games, self._no_trace, results[part])

        self._slicer.run(len(teams), work)
        return results

    def trace(self, games: Games, learned: Teams | None = None, team: int = 0) -> tuple[Trace, Record]:
        """The first of the games, turn by turn, and its result."""
        trace, results = new_trace(self.rules, self.rules.turns + 1), np.zeros((1, 1), arrays.RESULT)
        first, teams = Games(games.starts[:1], games.seeds[:1]), np.array([team], np.int64)
        play_games(self.rules, self._plays[0], self._given, learned or self._nothing, teams, first, trace, results)
        return trace, results[0, 0]

    def record(self, games: Games, learned: Teams | None = None, team: int = 0) -> Recording:
        return to_recording(self.scenario, *self.trace(games, learned, team))


def total(results: Array) -> Score:
    """Sums RESULT[game]."""
    turns = int(results["turns"].sum(dtype=np.int64))
    return Score(len(results), int(results["caught"].sum()), turns, sum(results["fitness"].tolist()))
