"""The genetic algorithm of Denzinger and Winder."""

import time
from copy import copy, deepcopy
from dataclasses import replace

import numpy as np

from xolemas_core.game.allocation import joined, new_decision_log, new_trace
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import PackedScenario, total
from xolemas_core.game.packing import numbers
from xolemas_core.game.population_packing import pack_population, unpack_population
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.game.team_packing import (
    empty_pool,
    empty_teams,
    overwritten,
    reobserved,
    unpack_learned,
)
from xolemas_core.kernels import records
from xolemas_core.kernels.arrays import Array, GameBatch, PackedRules, PackedTeams, Workspace
from xolemas_core.kernels.jit.simd import LANES
from xolemas_core.kernels.search.breeding import (
    CHAMPION,
    BreedingContext,
    breed,
    rank_teams,
    refill,
)
from xolemas_core.kernels.search.paper_generations import BestTeamLog, GenerationArrays, evolve
from xolemas_core.model import (
    Action,
    Fitness,
    InputError,
    RecoachingPolicy,
    Recording,
    Sap,
    Scenario,
    Score,
    Team,
    limits,
)
from xolemas_core.model.checkpoint import Checkpoint, SearchState, require
from xolemas_core.model.playbooks import playbook_owners
from xolemas_core.model.study_results import Walk

_STEP_SECONDS = 0.01
_MOST_RANKS = 2**23


class PaperLearner:
    """Evolves one list of SAPs for each learning agent on the hunters' side."""

    def __init__(self, scenario: Scenario, seed: int, runner: BatchRunner | None = None) -> None:
        self.scenario, self.seed, self.generation, self.favours_prey = scenario, seed, 0, False
        self._settings = settings = scenario.settings
        self._runner = runner or BatchRunner()
        self._champion_log: BestTeamLog | None = None
        self._pack()
        learners = playbook_owners(scenario.level, scenario.level.learning_hunters)
        self._now, self._next = self._allocate(len(learners))
        self._breeding = BreedingContext(
            min_saps=settings.min_saps,
            max_saps=settings.longest_list,
            tournament=settings.tournament,
            crossover=float(settings.crossover),
            counts_turns=scenario.measure is Fitness.TURNS,
            stream=stream(seed, StreamPurpose.BREEDING),
            learners=numbers(scenario, learners),
            fitness=np.zeros(1 + settings.population, np.int64),
            kept=np.zeros(1 + settings.survivors, np.int64),
            chance=np.zeros(1, np.uint64),
            vacant=np.zeros(len(self._now.teams.pool.saps), np.uint32),
            room=np.zeros(1, np.int64),
            both=np.zeros(2 * settings.longest_list, np.uint32),
        )
        self._games = self._draw(1)
        self._generations_a_step, self.games_played = 1, 0

    def step(self, most: float = 1, until_success: bool = False) -> None:
        """Breed and score one generation or, without chance, up to `most`. The first is random."""
        has_many_games = self.scenario.level.has_chance or self.scenario.coaching.drills
        shares_saps = any(agent.like for agent in self.scenario.agents)
        if self.generation and not (has_many_games or shares_saps):
            self._evolve(int(min(most, self._generations_a_step)), until_success)
            return
        if self.generation == 0:
            self._refill(0)
        else:
            games = self._draw(self.generation + 1)
            breed(
                *self._rules_and_workspace,
                self._now.teams,
                self._next.teams,
                self._breeding,
                self.generation + 1,
            )
            self._score_next_generation(games)
        self._count(1)

    def _count(self, generations: int) -> None:
        self.generation += generations
        self.games_played += generations * self._settings.population * len(self._games.seeds)

    def recoach(
        self, scenario: Scenario, way: RecoachingPolicy = RecoachingPolicy.REEVALUATE
    ) -> None:
        """Take over other coaching, and keep as much of the population as `way` says."""
        self.scenario = scenario
        self._pack()
        pool = reobserved(self._packed.rules, self._now.teams).pool
        self._next, self._now = (
            one._replace(teams=one.teams._replace(pool=pool)) for one in (self._now, self._next)
        )
        self._score_next_generation(self._draw(max(self.generation, 1)))
        if way is not RecoachingPolicy.REEVALUATE:
            self._refill(scenario.settings.keep_share if way is RecoachingPolicy.KEEP_SHARE else 0)

    def fork(self) -> "PaperLearner":
        """Return a twin with its own copy of the population."""
        twin = copy(self)
        twin._now, twin._next, twin._breeding = deepcopy((self._now, self._next, self._breeding))
        twin._champion_log = None
        return twin

    def checkpoint(self) -> Checkpoint:
        """Return the champion and the population, for resuming."""
        population = unpack_population(
            self.scenario, self._now.teams, range(1 + self._settings.population)
        )
        state = SearchState((population,), self.games_played)
        return Checkpoint(
            replace(self.scenario, settings=self._settings), self.seed, self.generation, (state,)
        )

    def restore(self, checkpoint: Checkpoint) -> None:
        """Take the population from a checkpoint, and score it again."""
        require([len(state.populations) for state in checkpoint.searches] == [1], "its populations")
        state, like, learners = checkpoint.searches[0], self._next.teams, self._breeding.learners
        require(len(state.populations[0].saps) <= len(like.pool.saps), "its SAPs")
        rows = range(len(like.counts))
        teams = pack_population(
            self.scenario, self._packed.rules, state.populations[0], like, rows, learners
        )
        require(bool(teams.counts[:, learners].min() >= self._settings.min_saps), "its teams")
        self.generation, self.games_played = checkpoint.generation, state.games_played
        self._install(teams, self._draw(self.generation))

    def adopt(self, team: Team) -> None:
        """Make every team a copy of what a team has learned."""
        saps: list[Sap] = []
        for agent in playbook_owners(self.scenario.level, self.scenario.level.learning_hunters):
            own = [sap for sap in team.of(agent.name) if not sap.coached]
            # A list that is too short is filled up with a SAP that never decides otherwise.
            idle = Sap(agent.name, self.best_game().trace[0], Action.STAY)
            filler = next(iter((*own, *self.scenario.coaching.team.of(agent.name))), idle)
            saps += own + [replace(filler, coached=False)] * (self._settings.min_saps - len(own))
        self._install(
            overwritten(self._next.teams, self.scenario, self._packed.rules, saps), self._games
        )

    def _install(self, teams: PackedTeams, games: GameBatch) -> None:
        """Teams on a pool of their own become the present generation."""
        self._next = self._next._replace(teams=teams)
        self._now = self._now._replace(teams=self._now.teams._replace(pool=teams.pool))
        self._breeding.room[0], self._champion_log = 0, None
        self._score_next_generation(games)

    @property
    def best_score(self) -> Score:
        """The champion's score in the present generation's games."""
        return total(
            self._now.results[self._best], replace(self.scenario, settings=self._settings).measure
        )

    @property
    def has_succeeded(self) -> bool:
        """Whether the champion won all of those games."""
        return self.best_score.all_won

    @property
    def mean_fitness(self) -> float:
        """The fitness of one game, averaged over the population."""
        return float(self._breeding.fitness[1:].mean()) / len(self._games.seeds)

    def best_team(self) -> Team:
        """Return the coaching, followed by the champion's SAPs."""
        return Team(
            self.scenario.coaching.saps
            + unpack_learned(self.scenario, self._now.teams, self._best),
            learned_against=self.scenario.experience,
        )

    def best_game(self) -> Recording:
        """Return the first of the games that the best team was scored on."""
        return self._packed.record(self._games, self._now.teams, self._best)

    def walks(self, count: int) -> list[Walk]:
        """Return how the hunters move, for teams from best to worst."""
        return self._packed.walks(
            self._games, self._now.teams, self._ranking(), count, self._packed.rules.hunters
        )

    @property
    def _best(self) -> int:
        return int(self._breeding.kept[CHAMPION])

    @property
    def _rules_and_workspace(self) -> tuple[PackedRules, Workspace]:
        return self._packed.rules, self._packed.workspaces[0]

    def _pack(self) -> None:
        team, settings = self.scenario.coaching.team, self._settings
        self._packed = PackedScenario(
            self.scenario, team, settings.longest_list, self._runner, settings.measure
        )
        self._champion_log = None

    def _draw(self, generation: int) -> GameBatch:
        state = stream(self.seed, StreamPurpose.TRAINING, generation)
        count = self._settings.games_with_chance if self.scenario.level.has_chance else 1
        return joined(
            self._packed.games(state, count),
            self._packed.set_games(self.scenario.coaching.drills, state),
        )

    def _allocate(self, learners: int) -> tuple[GenerationArrays, GenerationArrays]:
        """Two generations over one pool, which has room for both to be full of different SAPs."""
        rules = self._packed.rules
        rows = 1 + self._settings.population
        longest = self._settings.longest_list
        size = 2 * rows * learners * longest
        needed = size * (
            sum(array.nbytes for array in empty_pool(rules, 1)) + 4 * len(rules.agents)
        )
        needed += 2 * rows * self.scenario.games_per_fitness * records.RESULT.itemsize
        if needed > limits.POPULATION_BYTES:
            raise InputError(
                f"learning: these settings need {needed / 2**30:.1f} GB, and the limit is "
                f"{limits.POPULATION_BYTES / 2**30:.0f} GB; "
                "lower the population, the most SAPs or the games"
            )
        pool = empty_pool(rules, size)
        now, later = (
            GenerationArrays(
                empty_teams(rules, pool, rows, longest), np.zeros((rows, 1), records.RESULT)
            )
            for _ in range(2)
        )
        return now, later

    def _refill(self, share: float) -> None:
        kept = self._ranking()[: round(share * self._settings.population)]
        self._breeding.chance[0] = stream(self.seed, StreamPurpose.REFILL, self.generation)
        refill(*self._rules_and_workspace, self._now.teams, kept, self._next.teams, self._breeding)
        self._score_next_generation(self._games)

    def _score_next_generation(self, games: GameBatch) -> None:
        """Scores the next generation, which then is the present one."""
        results = self._packed.contest(self._next.teams, games)
        spare = self._now._replace(results=np.zeros_like(results))
        self._now, self._next, self._games = self._next._replace(results=results), spare, games
        rank_teams(results, self._breeding)

    def _evolve(self, count: int, until_success: bool) -> None:
        packed, saps, began = self._packed, len(self._breeding.vacant), time.perf_counter()
        if not self._champion_log:
            rules, boards = packed.rules, min(self.scenario.level.turns, _MOST_RANKS // saps)
            decisions, coached = (
                new_decision_log(rules, self._breeding.learners, 1, boards) for _ in range(2)
            )
            ranks = np.empty((saps, decisions.boards.shape[2] * LANES))
            trace = new_trace(rules, rules.turns + 1)
            self._champion_log = BestTeamLog(
                trace, np.zeros(1, records.RESULT), decisions, coached, ranks, np.zeros(saps, bool)
            )
        arguments = (
            *self._rules_and_workspace,
            packed.given,
            self._games,
            self._now,
            self._next,
            self._breeding,
            self._champion_log,
        )
        before = self.generation

        def work(*_: object) -> None:
            """It takes over the generations that were bred whole, even if it is stopped."""
            bred = evolve(*arguments, before + 1, before + count, until_success) - before
            self._count(bred)
            if bred % 2:
                self._now, self._next = self._next, self._now

        self._runner.run(1, work, packed.workspaces)
        self._generations_a_step = max(
            int(
                _STEP_SECONDS * (self.generation - before) / max(time.perf_counter() - began, 1e-6)
            ),
            1,
        )

    def _ranking(self) -> Array:
        """The rows of the population, fittest first."""
        return np.asarray(self._breeding.fitness[1:].argsort(kind="stable") + 1)
