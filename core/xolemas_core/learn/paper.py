"""The genetic algorithm of Denzinger and Winder."""

import numpy as np

from xolemas_core.game.arena import Arena, total
from xolemas_core.game.packing import numbers
from xolemas_core.game.slices import Slicer
from xolemas_core.game.streams import Purpose, stream
from xolemas_core.game.teams import empty_pool, empty_teams, reobserved, unpack_learned
from xolemas_core.kernels import arrays
from xolemas_core.kernels.arrays import NONE, Array, Games, Teams
from xolemas_core.kernels.breeding import Nursery, breed, randomise
from xolemas_core.model import InputError, Recoaching, Recording, Role, Scenario, Score, Team, limits

_CHAMPION = 0
"""Row 0 holds the best team so far, which breeding may lose; the population proper follows it."""


class PaperLearner:
    """Evolves one list of SAPs for each learning agent on the hunters' side. It keeps the settings it began with."""

    def __init__(self, scenario: Scenario, seed: int, slicer: Slicer | None = None) -> None:
        self.scenario, self.settings, self.seed = scenario, scenario.settings, seed
        self.generation = 0
        self._slicer = slicer
        self._arena = Arena(scenario, scenario.coached_team, self.settings.max_saps, slicer)
        learners = [agent for agent in scenario.coachable if agent.role is not Role.PREY]
        if not learners:
            raise InputError('there is nothing to learn: no hunter has brain = "learn"')
        self._everyone = np.arange(self.settings.population + 1, dtype=np.int64)
        self._teams, self._spare = self._allocate(len(learners))
        self._nursery = Nursery(
            min_saps=self.settings.min_saps,
            max_saps=self.settings.max_saps,
            tournament=self.settings.tournament,
            crossover=float(self.settings.crossover),
            learners=numbers(scenario, learners),
            chance=np.zeros(1, np.uint64),
            vacant=np.zeros(0, np.uint32),
            used=np.zeros(1, np.int64),
            both=np.zeros(2 * self.settings.max_saps, np.uint32),
        )
        self._games = self._draw_games(1)
        self._accept(np.zeros((len(self._everyone), 1), arrays.RESULT))

    def step(self) -> None:
        """Breeds and scores one generation; the first is random. If it is interrupted, the last one stands."""
        generation, children = self.generation + 1, self._spare
        games = self._draw_games(generation) if self.scenario.has_chance else self._games
        if generation == 1:
            kept = self._everyone[:0]
            self._randomise(children, kept, stream(self.seed, Purpose.BREEDING, generation))
        else:
            kept = np.concatenate(([self._best], self._ranking()[: self.settings.survivors]))
            self._prepare(self.settings.population, stream(self.seed, Purpose.BREEDING, generation))
            breed(self._arena.rules, self._teams, self._fitness[1:], kept, children, self._nursery)
        known = 0 if self.scenario.has_chance else len(kept)
        results = self._arena.contest(children, self._everyone[known:], games)
        if known:
            results = np.concatenate((self._results[kept], results), dtype=arrays.RESULT)
        self._teams, self._spare, self._games, self.generation = children, self._teams, games, generation
        self._accept(results)

    def recoach(self, scenario: Scenario, way: Recoaching = Recoaching.REEVALUATE) -> None:
        """Takes over a scenario that differs in its coaching, and scores everybody again, survivors too."""
        self.scenario = scenario
        self._arena = Arena(scenario, scenario.coached_team, self.settings.max_saps, self._slicer)
        pool = reobserved(self._arena.rules, self._teams.pool)
        self._teams, self._spare = self._teams._replace(pool=pool), self._spare._replace(pool=pool)
        if self.generation == 0:
            return
        self._accept(self._arena.contest(self._teams, self._everyone, self._games))
        if way is not Recoaching.REEVALUATE:
            share = scenario.settings.keep_share if way is Recoaching.KEEP_SHARE else 0
            kept = self._ranking()[: round(share * self.settings.population)]
            self._randomise(self._spare, kept, stream(self.seed, Purpose.REFILL, self.generation))
            self._teams, self._spare = self._spare, self._teams
            self._accept(self._arena.contest(self._teams, self._everyone, self._games))

    @property
    def best_score(self) -> Score:
        return total(self._results[self._best])

    @property
    def mean_fitness(self) -> float:
        return float(self._fitness[1:].mean())

    def best_team(self) -> Team:
        return Team(self.scenario.coaching + unpack_learned(self.scenario, self._teams, self._best))

    def best_game(self) -> Recording:
        """The first of the games that the best team was scored on."""
        return self._arena.record(self._games, self._teams, self._best)

    def trails(self, count: int) -> list[Array]:
        """The cells, as int[turn, 2], that the hunters of so many teams walk in that same game."""
        ranking, trails = self._ranking(), []
        for team in ranking[:: max(len(ranking) // count, 1)][:count]:
            trace, result = self._arena.trace(self._games, self._teams, team)
            poses = trace.poses[: (result["turns"] if result["stuck_at"] == NONE else result["stuck_at"]) + 1]
            trails += [np.stack((poses["x"][:, i], poses["y"][:, i]), axis=1) for i in self._arena.rules.hunters]
        return trails

    def _allocate(self, learners: int) -> tuple[Teams, Teams]:
        """Two generations over one pool, which has room for both to be full of different SAPs."""
        rules, rows, longest = self._arena.rules, len(self._everyone), self.settings.max_saps
        size = 2 * rows * learners * longest
        games = self.settings.games if self.scenario.has_chance else 1
        needed = size * (sum(array.nbytes for array in empty_pool(rules, 1)) + 4 * len(rules.agents))
        needed += 2 * rows * games * arrays.RESULT.itemsize
        if needed > limits.POPULATION_BYTES:
            raise InputError(
                f"learning: these settings need {needed / 2**30:.1f} GB, and the limit is "
                f"{limits.POPULATION_BYTES / 2**30:.0f} GB; lower the population, the most SAPs or the games"
            )
        pool = empty_pool(rules, size)
        return empty_teams(rules, pool, rows, longest), empty_teams(rules, pool, rows, longest)

    def _draw_games(self, generation: int) -> Games:
        count = self.settings.games if self.scenario.has_chance else 1
        return self._arena.games(stream(self.seed, Purpose.TRAINING, generation), count)

    def _prepare(self, new_saps: int, state: int) -> None:
        """Seeds the nursery, and makes sure that it has room in the pool."""
        if self._nursery.used[0] + new_saps > len(self._nursery.vacant):
            teams = self._teams
            is_vacant = np.ones(len(teams.pool.saps), bool)
            is_vacant[teams.lists[np.arange(teams.lists.shape[2]) < teams.counts[..., None]]] = False
            self._nursery = self._nursery._replace(vacant=np.flatnonzero(is_vacant).astype(np.uint32))
            self._nursery.used[0] = 0
        self._nursery.chance[0] = state

    def _randomise(self, teams: Teams, kept: Array, state: int) -> None:
        """Fills `teams` with the kept ones of the present generation, then random ones. There is no champion yet."""
        self._prepare(len(teams.pool.saps) // 2, state)
        randomise(self._arena.rules, teams, self._everyone[1 + len(kept) :], self._nursery)
        for new, old in ((teams.lists, self._teams.lists), (teams.counts, self._teams.counts)):
            new[1 : 1 + len(kept)] = old[kept]
            new[_CHAMPION] = new[1]

    def _accept(self, results: Array) -> None:
        """The best team wins the most games, then has the lowest fitness. Ties go to the champion."""
        self._results, self._fitness = results, results["fitness"].sum(axis=1)
        self._best = int(np.lexsort((self._fitness, -results["caught"].sum(axis=1)))[0])

    def _ranking(self) -> Array:
        """The rows of the population, fittest first."""
        return np.asarray(self._fitness[1:].argsort(kind="stable") + 1)
