"""What the guided learner's two searches have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from xolemas_core.game.allocation import joined, new_trace, new_workspace, unshared
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.drawn_routes import pack_drawn_routes
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.packing import numbers
from xolemas_core.game.team_packing import unpack_picture
from xolemas_core.kernels import records
from xolemas_core.kernels.arrays import Array, DecisionLog, GameBatch, PackedTeams
from xolemas_core.kernels.codes import FLEE
from xolemas_core.kernels.search.hill_climbing import MOST_EDITS, ClimbState
from xolemas_core.kernels.search.scoring import CostWeights, SearchContext
from xolemas_core.learn.openings import opening_orders
from xolemas_core.learn.training_games import ordinary_games, sparring_count, sparring_games
from xolemas_core.model import (
    Agent,
    Drill,
    Fitness,
    Recording,
    Role,
    Sap,
    Scenario,
    Score,
    Sense,
    Team,
    Weights,
)
from xolemas_core.model.checkpoint import SearchState
from xolemas_core.model.playbooks import playbook_owners
from xolemas_core.model.study_results import Walk

_DRILL_WEIGHT = 20.0
"""In turn limits: with chance, a drill or a route weighs as much as ten lost games."""
_TIERS = 1e3
"""Without chance, each thing that matters outweighs all that matter less."""
_ROUTE_WEIGHT = 16
_IDLER_PRICE = 0.1
"""In turn limits: how much later a catch may come if one more hunter takes part."""
_PINCER_WORTH = 0.25
"""In turn limits: how much later a catch from two sides may come than one from one side."""


@dataclass(frozen=True)
class LearningSide:
    """The agents that one search learns for."""

    scenario: Scenario
    agents: Sequence[Agent]
    spars: bool = False
    """Whether each game is played against fleeing prey too, lest hunters know only one trick."""

    @property
    def is_prey(self) -> bool:
        """Whether these agents learn to escape, rather than to catch."""
        return self.agents[0].role is Role.PREY

    @property
    def learners(self) -> Array:
        """The numbers by which the kernels know the agents."""
        return numbers(self.scenario, self.agents)

    @property
    def set_starts(self) -> list[Drill]:
        """The coach's own starts, which the side plays beside its ordinary games.

        They are the hunters' drills and, where no ordinary game is sure to pass through them, the
        boards of the plays.
        """
        scenario = self.scenario
        drills = () if self.is_prey else scenario.coaching.drills
        plays = scenario.coaching.active_plays if scenario.has_varied_games else ()
        names = {agent.name for agent in self.agents}
        boards = [drill.picture for drill in drills if not drill.trick]
        walked = (p for p in plays if p.picture not in boards and names & p.routes.keys())
        return [*drills, *(play.as_drill for play in walked)]

    @property
    def owners(self) -> list[Agent]:
        """The agents that have learned SAPs of their own."""
        return playbook_owners(self.scenario.level, self.agents)

    def taught_as(self, scenario: Scenario) -> "LearningSide":
        """Return the same side with the coaching of another scenario."""
        return replace(self, scenario=replace(self.scenario, coaching=scenario.coaching))

    def learned_in(self, team: Team) -> list[Sap]:
        """Return the SAPs that a team has learned for these agents."""
        return [sap for agent in self.owners for sap in team.of(agent.name) if not sap.coached]

    def ignores_teammates_in(self, team: Team) -> bool:
        """Return whether a team replaces these agents' weights, to hide teammates."""
        return any(agent.name in team.weights for agent in self.agents)

    def packed(self, given: Team, weights: Weights, room: int = 0) -> PackedScenario:
        """Pack the scenario with a given team and weights, and room for learned lists."""
        given = replace(given, weights=given.weights | weights)
        settings = self.scenario.settings
        return PackedScenario(
            self.scenario, given, max(room, settings.longest_list), fitness=settings.measure
        )

    def openings(self, packed: PackedScenario, given: Team) -> list[list[Sap]]:
        """Return three teams to begin with. Each has a SAP for the same uncoached agents."""
        board = unpack_picture(self.scenario, packed.games(0, 1).starts[0])
        uncoached = [agent for agent in self.owners if not given.of(agent.name)]
        return [
            [Sap(name, board, order.action, target=order.target) for name, order in orders.items()]
            for orders in opening_orders(self.scenario.level, uncoached)
        ]

    def games(self, packed: PackedScenario, stream: int, count: int) -> GameBatch:
        """Return so many ordinary games, then the sparring games, then the coach's own."""
        if self.is_prey:
            return joined(packed.games(stream, count), packed.set_games(self.set_starts, stream))
        games = ordinary_games(packed, stream, count)
        if self.spars:
            sparring = joined(games)
            sparring.is_sparring[:], sparring.steering["stand_in"] = True, FLEE
        else:
            sparring = sparring_games(packed, games)
        return joined(games, sparring, packed.set_games(self.set_starts, stream))

    def most_games(self) -> int:
        """Return how many games the side is ever judged on at once."""
        count = self.scenario.games_per_fitness
        sparring = count if self.spars else sum(sparring_count(self.scenario, count))
        return count + sparring + len(self.set_starts)

    def context(self, packed: PackedScenario, games: GameBatch) -> SearchContext:
        """Allocate what the kernels need to search on some games."""
        rules, names = packed.rules, [agent.name for agent in self.agents]
        drawn_routes = pack_drawn_routes(
            self.scenario, self.scenario.coaching.active_plays, self.set_starts, names
        )
        return SearchContext(
            given=packed.given,
            games=games,
            drawn_routes=drawn_routes,
            learners=self.learners,
            cost_weights=self.cost_weights(len(games.seeds)),
            work=new_workspace(rules, packed.longest_list),
            trace=new_trace(rules, rules.turns + 1),
            result=unshared(1, records.RESULT),
            adherences=unshared(len(packed.given.pool.saps), records.ADHERENCE),
            walked=unshared(len(drawn_routes.drawn_routes)),
            chance=unshared(1, np.uint64),
            vacant=np.zeros(0, np.uint32),
            tally=unshared(1, records.TALLY),
        )

    def without_teammates(self, given: Team) -> Weights:
        """Return weights that hide teammates, which often makes learning faster.

        They change nothing that the designer has said. An agent keeps the weights it is given by
        name. It keeps them all if a SAP of its has a reach, or if two of its SAPs differ only in
        where the teammates stand.
        """
        scenario, weights = self.scenario, {}
        for agent in self.agents:
            mates = [
                other.name
                for other in scenario.level.agents_with_role(agent.role)
                if other is not agent and other.name not in agent.weights
            ]
            seen = [
                other.name
                for other in scenario.agents
                if other.name not in mates and agent.weights.get(other.name, 1)
            ]
            saps = given.of(agent.name)
            views = [
                tuple(
                    scenario.world.offset(sap.picture[agent.name], sap.picture[name])
                    for name in seen
                )
                for sap in saps
            ]
            is_clear = len(set(views)) == len(
                {(view, sap.action) for view, sap in zip(views, saps, strict=True)}
            )
            if (
                mates
                and Sense.OFFSETS in agent.senses
                and is_clear
                and not any(sap.reach for sap in saps)
            ):
                weights[agent.name] = agent.weights | dict.fromkeys(mates, 0)
        return Weights(weights)

    def cost_weights(self, games: int) -> CostWeights:
        """Return the prices that make up a team's cost over so many games.

        Must SAPs matter most, then catches, the other coaching, the fitness, and few SAPs. With
        chance, a game need not pass through the coach's pictures; it must only obey them when it
        does.
        """
        scenario, world = self.scenario, self.scenario.world
        pairs = len(scenario.level.agents_with_role(Role.HUNTER)) * len(
            scenario.level.agents_with_role(Role.PREY)
        )
        cost_weights = CostWeights(
            sign=-1.0 if self.is_prey else 1.0,
            must_win=self.is_prey and bool(scenario.level.prey_wins),
            counts_turns=scenario.settings.measure is Fitness.TURNS,
            distance=4 / (pairs * (world.width + world.height)),
            no_catch=0.0 if scenario.level.has_objectives else 2.0 * scenario.level.turns,
            prey_win=0.0,
            easy_escape=2.0 * scenario.level.turns,
            lost_drill=_DRILL_WEIGHT * scenario.level.turns,
            missed=0.0,
            missed_must=0.0,
            overruled=4.0,
            detour=_DRILL_WEIGHT * scenario.level.turns,
            lone_catch=_PINCER_WORTH * scenario.level.turns
            if scenario.has_pincer and not self.is_prey
            else 0.0,
            idler=0.0 if self.is_prey else _IDLER_PRICE * scenario.level.turns,
            sap=0.5 * games**0.5,  # in step with the noise of a sum over so many games
        )
        if scenario.has_varied_games:
            return cost_weights
        missed = 10.0 * scenario.level.turns
        return cost_weights._replace(
            missed=missed,
            detour=missed * _ROUTE_WEIGHT,
            no_catch=missed * _TIERS,
            prey_win=missed * _TIERS,
            missed_must=missed * _TIERS * 4,
            sap=0.001,
        )


def sides(scenario: Scenario, fixed: Team) -> list[LearningSide]:
    """Return the sides that learn, hunters first. Agents with SAPs in `fixed` do not."""
    hunters, prey = (
        [agent for agent in agents if not scenario.level.saps_for(fixed, agent.name)]
        for agents in (scenario.level.learning_hunters, scenario.level.learning_prey)
    )
    both = LearningSide(scenario, hunters, spars=bool(prey)), LearningSide(scenario, prey)
    return [side for side in both if side.agents]


def new_climb(
    teams: PackedTeams, parent: int, child: int, log: DecisionLog, games: int
) -> ClimbState:
    """Allocate what is needed to improve one row of the teams on so many games."""
    costs = np.zeros(games)
    results = np.zeros(games, records.RESULT)
    edits = unshared(MOST_EDITS, records.EDIT)
    return ClimbState(teams, parent, child, log, costs, results, edits)


class GuidedSearch(ABC):
    """Evolves the lists of one side against a given team: the coaching, and the other side."""

    def __init__(self, side: LearningSide, seed: int, runner: BatchRunner) -> None:
        self.side, self._seed, self._runner = side, seed, runner
        self.games_played = 0

    @abstractmethod
    def face(self, given: Team) -> None:
        """Score the population against another given team, and the side's present drills.

        Facing the old team undoes it.
        """

    @abstractmethod
    def fork(self) -> "GuidedSearch":
        """Return a twin that goes its own way.

        The two share scratch, so they belong to one thread.
        """

    @abstractmethod
    def back_up(self) -> Callable[[], None]:
        """Return a function that undoes a later `face` or `step` that was stopped."""

    @abstractmethod
    def state(self) -> SearchState:
        """Return what a checkpoint needs to resume this search. It uses no scratch."""

    @abstractmethod
    def restore(self, state: SearchState) -> None:
        """Go on from a checkpoint's state. The search must be new."""

    @abstractmethod
    def adopt(self, team: Team) -> None:
        """Puts what a team has learned in place of the population. `face` must follow."""

    @abstractmethod
    def step(self, generation: int) -> None:
        """Run one generation, whose number picks its random streams."""

    @abstractmethod
    def thin(self, share: float) -> None:
        """Forgets all but the best share of what has been learned."""

    @property
    @abstractmethod
    def best_score(self) -> Score:
        """How the best team did in the games that it was scored on."""

    @property
    def wins_sparring(self) -> bool:
        """Whether the best team also wins all of the games that its score leaves out."""
        return True

    @property
    @abstractmethod
    def mean_fitness(self) -> float:
        """The fitness of one game, averaged over the population."""

    @abstractmethod
    def best_part(self) -> Team:
        """This side's learned SAPs, and its weights if it has learned any."""

    @abstractmethod
    def best_game(self) -> Recording:
        """Return the first of the games that the best team was scored on."""

    @abstractmethod
    def walks(self, count: int) -> list[Walk]:
        """Return how up to so many teams of the population move in the best team's first game."""
