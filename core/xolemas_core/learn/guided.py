"""The default learner. It learns from the boards that its teams meet, and keeps to the coaching."""

from copy import copy
from dataclasses import replace

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.learn.archive_search import ArchiveSearch
from xolemas_core.learn.guided_search import GuidedSearch, sides
from xolemas_core.learn.hill_climbing import HillClimbingSearch
from xolemas_core.model import (
    Experience,
    FrozenMap,
    Opponents,
    RecoachingPolicy,
    Recording,
    Scenario,
    Score,
    Team,
)
from xolemas_core.model.checkpoint import Checkpoint, require
from xolemas_core.model.study_results import Walk


class GuidedLearner:
    """Runs one search for each side that learns.

    When both do, they take turns, and the prey have the last word. The agents that have SAPs in
    `fixed` play those, and do not learn.
    """

    def __init__(
        self,
        scenario: Scenario,
        seed: int,
        runner: BatchRunner | None = None,
        fixed: Team | None = None,
    ) -> None:
        self.scenario, self.seed, self.generation = scenario, seed, 0
        self._fixed = fixed or Team()
        played = scenario.played_by(self._fixed.as_opponent)
        learning = sides(played, self._fixed)
        self.favours_prey = learning[-1].is_prey
        self._experience = played.experience
        if learning[0].is_prey:
            own = Experience.SCENARIO if played.level.has_chance else Experience.ONE_GAME
            self._experience = self._fixed.learned_against or own
        self._has_adopted_one_game = False
        self._searches: list[GuidedSearch] = []
        for index, side in enumerate(learning):
            kind = HillClimbingSearch if played.has_varied_games else ArchiveSearch
            self._searches.append(
                kind(
                    side,
                    self._given(),
                    stream(seed, StreamPurpose.SIDE, index),
                    runner or BatchRunner(),
                )
            )

    def step(self, most: float = 1, until_success: bool = False) -> None:
        """Run one generation of each search. If it is stopped, all are put back."""
        backups = [search.back_up() for search in self._searches]
        try:
            for search in self._searches:
                if len(self._searches) > 1:
                    search.face(self._given(search))
                search.step(self.generation + 1)
        except BaseException:
            for restore in backups:
                restore()
            raise
        self.generation += 1
        self._has_adopted_one_game = False

    def recoach(
        self, scenario: Scenario, way: RecoachingPolicy = RecoachingPolicy.REEVALUATE
    ) -> None:
        """Take over other coaching, and keep as much of the population as `way` says."""
        self.scenario = scenario
        for search in self._searches:
            search.side = search.side.taught_as(scenario)
            search.face(self._given(search))
            if way is not RecoachingPolicy.REEVALUATE:
                search.thin(
                    scenario.settings.keep_share if way is RecoachingPolicy.KEEP_SHARE else 0
                )

    def fork(self) -> "GuidedLearner":
        """Return a twin with a fork of each search."""
        twin = copy(self)
        twin._searches = [search.fork() for search in self._searches]
        return twin

    def checkpoint(self) -> Checkpoint:
        """Return what is needed to resume every search."""
        states = tuple(search.state() for search in self._searches)
        against = None if self._fixed == Team() else self._fixed
        # The agents as they were, without the fixed team's hesitation.
        scenario = self._searches[0].side.scenario.with_level(agents=self.scenario.agents)
        return Checkpoint(scenario, self.seed, self.generation, states, against)

    def restore(self, checkpoint: Checkpoint) -> None:
        """Put every search where a checkpoint left it."""
        require(len(checkpoint.searches) == len(self._searches), "its searches")
        for search, state in zip(self._searches, checkpoint.searches, strict=True):
            if len(self._searches) > 1:
                search.face(self._given(search))
            if (
                isinstance(search, HillClimbingSearch)
                and state.is_archive
                and not checkpoint.scenario.has_varied_games
            ):
                # Format 1 has runs that left out the hesitation of the fixed team, and so had no
                # chance in them.
                search.adopt(Team(state.populations[0].best_saps))
                search.face(self._given(search))
            else:
                search.restore(state)
        self.generation = checkpoint.generation

    def adopt(self, team: Team) -> None:
        """Let every search go on from what a team has learned."""
        self._has_adopted_one_game = team.learned_against is Experience.ONE_GAME
        for search in self._searches:
            search.adopt(team)
            search.face(self._given(search))
        if len(self._searches) > 1:
            self.recoach(self.scenario)

    @property
    def games_played(self) -> int:
        """The games of all searches together."""
        return sum(search.games_played for search in self._searches)

    @property
    def best_score(self) -> Score:
        """The score of the side that has the last word."""
        return self._searches[-1].best_score

    @property
    def has_succeeded(self) -> bool:
        """Whether hunters won a full set of games, or prey did: by their objective, or lasting.

        When both sides learn, there is no end.
        """
        score, side = self.best_score, self._searches[-1].side
        is_proven = len(
            self._searches
        ) == 1 and score.games == side.scenario.games_per_fitness + len(side.set_starts)
        if side.is_prey and side.scenario.level.prey_wins:
            return is_proven and score.prey_wins == score.games
        if side.is_prey:
            return is_proven and score.wins == 0
        # Tricks that nobody asked for do not hold a run up: guards on patrol may never find a prey
        # that hides.
        is_for_player = side.scenario.opponents is not Opponents.SCENARIO
        holds_up = self._searches[-1].wins_sparring or not is_for_player
        return is_proven and score.all_won and holds_up

    @property
    def mean_fitness(self) -> float:
        """The mean fitness of the side that has the last word."""
        return self._searches[-1].mean_fitness

    def best_team(self) -> Team:
        """Return the coaching, the fixed agents and the best of every search."""
        experience = Experience.ONE_GAME if self._has_adopted_one_game else self._experience
        return replace(self._given(None), learned_against=experience)

    def best_game(self) -> Recording:
        """Return the best team's first game, from the last search."""
        return self._searches[-1].best_game()

    def walks(self, count: int) -> list[Walk]:
        """Return how the teams of the last search move."""
        return self._searches[-1].walks(count)

    def _given(self, apart_from: GuidedSearch | None = None) -> Team:
        """The coaching, the fixed agents, and the best of every search but one."""
        parts = [
            self._fixed,
            *(search.best_part() for search in self._searches if search is not apart_from),
        ]
        coaching = (sap for sap in self.scenario.coaching.saps if not self._fixed.of(sap.agent))
        weights = FrozenMap(item for part in parts for item in part.weights.items())
        saps = (*coaching, *(sap for part in parts for sap in part.saps))
        return replace(self._fixed.as_opponent, saps=saps, weights=weights, home=None)
