"""The guided search for games with chance."""

from collections.abc import Callable
from copy import copy
from functools import partial

import numpy as np

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import total
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.game.result_reading import hunters_won
from xolemas_core.game.team_packing import overwritten, unpack_learned
from xolemas_core.kernels.arrays import GameBatch
from xolemas_core.kernels.codes import NONE
from xolemas_core.learn.guided_search import GuidedSearch, LearningSide
from xolemas_core.learn.team_search import CANDIDATES, LINES, TeamSearch
from xolemas_core.model import Opponents, Recording, Score, Team, Weights
from xolemas_core.model.checkpoint import SearchState, require
from xolemas_core.model.study_results import Walk

_FEWEST_GAMES = 48
_GAMES_A_GENERATION = 8
_LOSSES_WANTED = 24
_TRIAL_GENERATIONS = 12


class HillClimbingSearch(GuidedSearch):
    """Improves one team, and judges every generation on fresh games.

    The next generation then learns from those games. Where there are teammates, a second team that
    ignores them competes during the first generations: its situations are far simpler, so it often
    learns faster.
    """

    def __init__(self, side: LearningSide, given: Team, seed: int, runner: BatchRunner) -> None:
        super().__init__(side, seed, runner)
        self._given = given
        self._begin(0)

    def _begin(self, generation: int) -> None:
        simpler = self.side.without_teammates(self._given)
        options = [Weights(), simpler] if simpler else [Weights()]
        self._team_searches = [
            TeamSearch(self.side, self._given, weights, self._runner) for weights in options
        ]
        self._began = self._generation = generation
        self._judge(self._draw(generation, _FEWEST_GAMES))

    def face(self, given: Team) -> None:
        """Judge the candidates against another given team."""
        self._given = given
        allowed = self.side.without_teammates(given)
        for team_search in self._team_searches:
            team_search.weights = allowed if team_search.ignores_teammates else team_search.weights
            team_search.side = self.side
            team_search.face(given)
        self._judge(self._draw(self._generation, self._ordinary_games))

    def fork(self) -> "HillClimbingSearch":
        """Return a twin with its own copies of the candidates."""
        twin = copy(self)
        twin._team_searches = [team_search.fork() for team_search in self._team_searches]
        return twin

    def back_up(self) -> Callable[[], None]:
        """Return a function that goes back to a fork made now."""
        return partial(vars(self).update, vars(self.fork()))

    def state(self) -> SearchState:
        """Return the candidates, and which games judged them, for a checkpoint."""
        populations = tuple(team_search.population() for team_search in self._team_searches)
        games = self._ordinary_games
        return SearchState(
            populations, self.games_played, began=self._began, judged=self._generation, games=games
        )

    def restore(self, state: SearchState) -> None:
        """Take the candidates from a checkpoint, and draw its games again."""
        require(1 <= len(state.populations) <= 2, "its populations")
        self._began = state.began
        self._generation = state.judged
        self.games_played = state.games_played
        self._games, self._team_searches = self._draw(state.judged, state.games), []
        for population in state.populations:
            weights = (
                self.side.without_teammates(self._given)
                if population.ignores_teammates
                else Weights()
            )
            self._team_searches.append(TeamSearch(self.side, self._given, weights, self._runner))
            self._team_searches[-1].restore(population, self._games)

    def adopt(self, team: Team) -> None:
        """Go on with one team alone, which holds what a team has learned.

        Against a search the openings compete with it. It takes another plan for the whole team to
        close most ways out, and single changes show no gain on the way there.
        """
        team_search = self._leader
        team_search.teams = overwritten(
            team_search.teams,
            self.side.scenario,
            team_search.packed.rules,
            self.side.learned_in(team),
        )
        if self.side.scenario.opponents is Opponents.PERFECT and not self.side.is_prey:
            learned = unpack_learned(self.side.scenario, team_search.teams, 0)
            team_search.rival_with_openings(learned, self._given)
        team_search.ignores_teammates = self.side.ignores_teammates_in(team)
        team_search.weights = Weights()
        self._team_searches = [team_search]

    def step(self, generation: int) -> None:
        """Improve the teams on the present games, then judge them on fresh ones."""
        score = self.best_score
        if generation - self._began > _TRIAL_GENERATIONS:
            self._team_searches = [self._leader]
        for team_search in self._team_searches:
            self.games_played += team_search.breed(
                self._games,
                [
                    stream(self._seed, StreamPurpose.BREEDING, generation * LINES + n)
                    for n in range(LINES)
                ],
            )
        losses = score.wins if self.side.is_prey else score.games - score.wins
        if self.side.is_prey and self.side.scenario.level.prey_wins:
            losses = score.games - score.prey_wins
        steady = _FEWEST_GAMES + _GAMES_A_GENERATION * (generation - self._began)
        self._judge(
            self._draw(generation, max(steady, _LOSSES_WANTED * score.games // max(losses, 1)))
        )
        self.games_played += len(self._team_searches) * CANDIDATES * len(self._games.seeds)
        self._generation = generation

    def thin(self, share: float) -> None:
        """Keep a share of the team's SAPs: the oldest, which have proved themselves longest."""
        if share == 0:
            self._begin(self._generation)
            return
        for team_search in self._team_searches:
            team_search.crown()
            team_search.teams.counts[:] = np.round(team_search.teams.counts * share)
        self._judge(self._games)

    @property
    def best_score(self) -> Score:
        """The best candidate's score, without the sparring games."""
        leader = self._leader
        return total(
            leader.results[leader.best, ~self._games.is_sparring],
            self.side.scenario.measure,
        )

    @property
    def wins_sparring(self) -> bool:
        """Whether the best candidate catches the prey that play tricks, or that search."""
        leader = self._leader
        return bool(hunters_won(leader.results[leader.best, self._games.is_sparring]).all())

    @property
    def mean_fitness(self) -> float:
        """The fitness of one game, over the leading team's candidates."""
        results = self._leader.results[:, ~self._games.is_sparring]
        return total(results.ravel(), self.side.scenario.measure).mean_fitness

    def best_part(self) -> Team:
        """Return the best candidate's learned SAPs and weights."""
        leader = self._leader
        return Team(unpack_learned(self.side.scenario, leader.teams, leader.best), leader.weights)

    def best_game(self) -> Recording:
        """Return the best candidate's first game."""
        return self._leader.packed.record(self._games, self._leader.teams, self._leader.best)

    def walks(self, count: int) -> list[Walk]:
        """Return how the learners of the candidates move."""
        teams, learners = np.arange(CANDIDATES), self.side.learners
        return [
            walk
            for s in self._team_searches
            for walk in s.packed.walks(self._games, s.teams, teams, count, learners)
        ]

    @property
    def _leader(self) -> TeamSearch:
        return min(self._team_searches, key=lambda team_search: team_search.costs[team_search.best])

    @property
    def _ordinary_games(self) -> int:
        return int(np.count_nonzero((self._games.drill == NONE) & ~self._games.is_sparring))

    def _draw(self, generation: int, count: int) -> GameBatch:
        count = min(count, self.side.scenario.games_per_fitness)
        return self.side.games(
            self._team_searches[0].packed,
            stream(self._seed, StreamPurpose.TRAINING, generation),
            count,
        )

    def _judge(self, games: GameBatch) -> None:
        for team_search in self._team_searches:
            team_search.judge(games)
        self._games = games
