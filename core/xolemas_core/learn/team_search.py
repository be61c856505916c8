"""One team that climbs, in parallel lines of descent."""

import math
from collections.abc import Sequence
from copy import copy, deepcopy
from dataclasses import replace
from itertools import accumulate, chain, pairwise

import numpy as np

from xolemas_core.game.allocation import new_decision_log
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.population_packing import pack_population, unpack_population
from xolemas_core.game.team_packing import empty_pool, empty_teams, pack_team, reobserved, with_room
from xolemas_core.kernels import records
from xolemas_core.kernels.arrays import Array, GameBatch
from xolemas_core.kernels.search.hill_climbing import JUDGE, ClimbState, improve
from xolemas_core.kernels.search.scoring import SearchContext
from xolemas_core.learn.guided_search import LearningSide, new_climb
from xolemas_core.model import Brain, Opponents, Sap, Scenario, Team, Weights
from xolemas_core.model.checkpoint import Population

LINES = 2
"""Lines of descent in a generation. It is fixed, so that results do not depend on the threads."""
_PARENT, _FIRST_LINE, _MERGED, _FIRST_SCRATCH = 0, 1, 1 + LINES, 2 + LINES
CANDIDATES = _MERGED + 1
_TURNS_A_CHILD = 4000
_TURNS_A_STRETCH = 400_000
"""A line's budget is spent in stretches of at most so many turns.

What a seed gives depends on it.
"""
_EXPENSIVE_TURN_COST = 4
_LARGEST_SMALL_TEAM = 8
"""Beyond it, a turn and the log of its decisions cost more with every agent."""
_SEEKING_COST = 3
"""On top of that: a seeking prey plans its way anew in every turn."""
_SEARCHING_EFFORT = 8
"""Against a search, one game is thousands of turns."""
_VACANCIES_A_LINE = 2000


def _turns_a_line(scenario: Scenario) -> int:
    """Return the turns that a line plays in a generation, which are fewer where they are slow."""
    turns = scenario.settings.population * _TURNS_A_CHILD
    if scenario.has_expensive_turns:
        crowd = max(len(scenario.level.coachable), _LARGEST_SMALL_TEAM)
        turns = turns // _EXPENSIVE_TURN_COST * _LARGEST_SMALL_TEAM**2 // crowd**2
    if scenario.opponents is Opponents.PERFECT:
        turns *= _SEARCHING_EFFORT
    if any(Brain.SEEK in agent.brains for agent in scenario.agents):
        turns //= _SEEKING_COST
    return max(turns, 1)


class TeamSearch:
    """One team with one set of weights, and the candidates to succeed it."""

    def __init__(
        self, side: LearningSide, given: Team, weights: Weights, runner: BatchRunner
    ) -> None:
        self.side, self.weights, self._runner = side, weights, runner
        self.ignores_teammates = bool(weights)
        self._pack(given)
        rules, longest = self.packed.rules, side.scenario.settings.longest_list
        self.teams = empty_teams(rules, empty_pool(rules, 0), _FIRST_SCRATCH + LINES, longest)
        self._open(given)
        self.best = _PARENT
        self.costs = np.zeros(CANDIDATES)
        self.results = np.zeros((CANDIDATES, 1), records.RESULT)

    def _open(self, given: Team) -> None:
        """The candidates beside the empty team are the side's openings."""
        openings = self.side.openings(self.packed, given)
        packed = pack_team(self.side.scenario, self.packed.rules, Team(tuple(chain(*openings))))
        for number in np.flatnonzero(packed.counts[0]):
            self.teams.lists[1:CANDIDATES, number, 0] = packed.lists[0, number]
            self.teams.counts[1:CANDIDATES, number] = 1
        self.teams = self.teams._replace(pool=packed.pool)

    def rival_with_openings(self, learned: Sequence[Sap], given: Team) -> None:
        """Make some learned SAPs the first candidate, and the side's openings the others."""
        side, rules = self.side, self.packed.rules
        teams = [learned, *side.openings(self.packed, given)]
        ends = list(accumulate(map(len, teams), initial=0))
        places = tuple(tuple(range(*span)) for span in pairwise(ends))
        population, rows = Population(tuple(chain(*teams)), places), range(CANDIDATES)
        self.teams = pack_population(
            side.scenario, rules, population, self.teams, rows, side.learners
        )

    def _pack(self, given: Team) -> None:
        self.packed = self.side.packed(given, self.weights)
        most_games = self.side.most_games()
        self._contexts = [
            self.side.context(self.packed, self.packed.games(0, 1)) for _ in range(LINES)
        ]
        self._logs = [
            new_decision_log(
                self.packed.rules, self.side.learners, most_games, self.packed.rules.turns
            )
            for _ in range(LINES)
        ]

    def face(self, given: Team) -> None:
        """Take over another given team. The candidates are still to be judged against it."""
        self._pack(given)
        self.teams = reobserved(self.packed.rules, self.teams)

    def fork(self) -> "TeamSearch":
        """Return a twin with its own copy of the candidates."""
        twin = copy(self)
        twin.teams = deepcopy(self.teams)
        return twin

    def population(self) -> Population:
        """Return the candidates, and which is best, for a checkpoint."""
        population = unpack_population(self.side.scenario, self.teams, range(CANDIDATES))
        cost = float(self.costs[self.best])
        return replace(
            population, best=self.best, ignores_teammates=self.ignores_teammates, cost=cost
        )

    def restore(self, population: Population, games: GameBatch) -> None:
        """Take the candidates from a checkpoint.

        The other side may have moved on since it was judged, so the best stays the one that it was.
        """
        side, self.ignores_teammates = self.side, population.ignores_teammates
        rows = range(CANDIDATES)
        self.teams = pack_population(
            side.scenario, self.packed.rules, population, self.teams, rows, side.learners
        )
        self.judge(games)
        self.best, self.costs[population.best] = population.best, population.cost

    def crown(self) -> None:
        """Make every candidate a copy of the best."""
        for array in (self.teams.lists, self.teams.counts):
            array[:] = array[self.best]
        self.best = _PARENT

    def breed(self, games: GameBatch, seeds: list[int]) -> int:
        """Make new candidates from the best, and return how many games that took.

        Each line improves the best team on its own, and their changes together are one more
        candidate.
        """
        self.crown()
        self.teams, vacant = with_room(self.teams, LINES * _VACANCIES_A_LINE)
        # Always as many, or a run would depend on the size that its pool happens to have.
        vacant = vacant[: LINES * _VACANCIES_A_LINE]
        climbs = [
            self._prepare(line, _FIRST_LINE + line, games, vacant[line::LINES].copy())
            for line in range(LINES)
        ]
        for (context, _), seed in zip(climbs, seeds, strict=True):
            context.chance[0] = seed

        scenario = self.side.scenario
        stretches = math.ceil(scenario.settings.population * _TURNS_A_CHILD / _TURNS_A_STRETCH)
        budget = _turns_a_line(scenario)

        def work(_: int, part: slice) -> None:
            for context, climb in climbs[part]:
                improve(self.packed.rules, context, climb, max(budget // stretches, 1))

        for _ in range(stretches):
            self._runner.run(LINES, work, [context.work for context in self._contexts])
        self._merge()
        return sum(int(context.tally["games"][0]) for context, _ in climbs)

    def judge(self, games: GameBatch) -> None:
        """Play some games with every candidate, and note the cheapest as the best."""
        costs = np.zeros(CANDIDATES)
        results = np.zeros((CANDIDATES, len(games.seeds)), records.RESULT)

        def work(_: int, part: slice) -> None:
            for line in range(part.start, part.stop):
                for row in range(line, CANDIDATES, LINES):
                    context, climb = self._prepare(line, row, games, self._contexts[line].vacant)
                    improve(self.packed.rules, context, climb, JUDGE)
                    costs[row] = (
                        climb.costs.sum() + context.cost_weights.sap * self.teams.counts[row].sum()
                    )
                    results[row] = climb.results

        self._runner.run(LINES, work, [context.work for context in self._contexts])
        self.costs, self.results, self.best = costs, results, int(costs.argmin())

    def _prepare(
        self, line: int, row: int, games: GameBatch, vacant: Array
    ) -> tuple[SearchContext, ClimbState]:
        count = len(games.seeds)
        context = self._contexts[line]._replace(
            games=games, cost_weights=self.side.cost_weights(count), vacant=vacant
        )
        context.tally[:] = 0
        return context, new_climb(self.teams, row, _FIRST_SCRATCH + line, self._logs[line], count)

    def _merge(self) -> None:
        lists, counts = self.teams.lists, self.teams.counts
        for agent in self.side.learners:
            parent, *lines = (
                lists[row, agent, : counts[row, agent]].tolist() for row in range(_MERGED)
            )
            kept, old = set(parent).intersection(*lines), set(parent)
            merged = [sap for sap in parent if sap in kept] + [
                sap for line in lines for sap in line if sap not in old
            ]
            counts[_MERGED, agent] = count = min(len(merged), lists.shape[2])
            lists[_MERGED, agent, :count] = merged[:count]
