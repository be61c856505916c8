"""A whole game description, with its coaching."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from xolemas_core.model.agent import Agent, Brain, Role
from xolemas_core.model.double import Double
from xolemas_core.model.errors import InputError
from xolemas_core.model.frozen_map import FrozenMap
from xolemas_core.model.pose import Cell, Picture, Pose
from xolemas_core.model.sap import Sap, Team
from xolemas_core.model.set_play import Drill, SetPlay
from xolemas_core.model.settings import Fitness, Method, Settings
from xolemas_core.model.source import Source
from xolemas_core.model.tactics import Contact, Order, Place, Sense, Tactic
from xolemas_core.model.take import Take
from xolemas_core.model.world import Edges, World

_TURNS_A_FITNESS = 100_000


class Goal(StrEnum):
    KILL = "kill"
    IMMOBILISE = "immobilise"


class Manuscript(NamedTuple):
    """A file as it was written, and what was read from it. Saving changes only what differs from that."""

    text: str
    scenario: "Scenario"


@dataclass(frozen=True)
class Scenario:
    world: World
    agents: tuple[Agent, ...]
    name: str = ""
    about: str = ""
    goal: Goal = Goal.KILL
    turns: int = 200
    coaching: tuple[Sap, ...] = ()
    settings: Settings = field(default_factory=Settings)
    plays: tuple[SetPlay, ...] = ()
    drills: tuple[Drill, ...] = ()
    places: tuple[Place, ...] = ()
    cuts_corners: bool = True
    """Whether a diagonal step may brush past the corner of a wall."""
    source: Source | None = None
    takes: tuple[Take, ...] = ()
    doubles: tuple[Double, ...] = ()
    teams: FrozenMap[str, Team] = field(default_factory=FrozenMap)
    """Finished ones that are kept with it, by name."""
    manuscript: Manuscript | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if self.settings.fitness is Fitness.PATH and self.world.edges is Edges.OPEN:
            raise InputError("the fitness cannot count along paths in a world with open edges")

    @cached_property
    def cast(self) -> Mapping[str, Agent]:
        return {agent.name: agent for agent in self.agents}

    def agent(self, name: str) -> Agent:
        return self.cast[name]

    def with_role(self, role: Role) -> tuple[Agent, ...]:
        return tuple(agent for agent in self.agents if agent.role is role)

    def double(self, name: str) -> Double:
        return next(double for double in self.doubles if double.name == name)

    @property
    def drivers(self) -> dict[str, Double]:
        """The doubles of the agents whose brain is `captured`, by agent."""
        return {agent.name: self.double(agent.double) for agent in self.agents if agent.brain is Brain.CAPTURED}

    def with_double(self, double: Double) -> "Scenario":
        """Adds it, or replaces the one of that name."""
        return replace(self, doubles=tuple(({d.name: d for d in self.doubles} | {double.name: double}).values()))

    def with_double_renamed(self, double: Double, name: str) -> "Scenario":
        doubles = tuple(replace(own, name=name) if own.name == double.name else own for own in self.doubles)
        agents = tuple(replace(a, double=name) if a.double == double.name else a for a in self.agents)
        return replace(self, doubles=doubles, agents=agents)

    def driven(self, name: str, double: Double) -> "Scenario":
        agents = (replace(a, brain=Brain.CAPTURED, double=double.name) if a.name == name else a for a in self.agents)
        return replace(self.with_double(double), agents=tuple(agents))

    def teammates(self, agent: Agent) -> tuple[Agent, ...]:
        return tuple(other for other in self.agents if other.name != agent.name and other.side is agent.side)

    def opponents(self, agent: Agent) -> tuple[Agent, ...]:
        return self.with_role(Role.HUNTER if agent.role is Role.PREY else Role.PREY)

    @property
    def signals(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(signal for agent in self.agents for signal in agent.signals))

    def audible(self, agent: Agent) -> tuple[str, ...]:
        """The signals that are part of an agent's situations."""
        raised = {signal for mate in self.teammates(agent) for signal in mate.signals}
        return tuple(signal for signal in self.signals if signal in raised and Sense.SIGNALS in agent.senses)

    def allows(self, sap: Sap) -> bool:
        """Whether its agent can be in its situation, and can do what it says."""
        agent, (contact, heard, quarry) = self.agent(sap.agent), sap.awareness
        can_act = sap.order._replace(signal="") in self.orders(agent) and sap.signal in ("", *agent.signals)
        can_know = bool(agent.sight or contact is Contact.SEEN) and heard <= set(self.audible(agent))
        return can_act and can_know and quarry in ("", *(other.name for other in self.opponents(agent)))

    def orders(self, agent: Agent) -> list[Order]:
        """All that an agent can be told to do, signals apart: tactics first."""
        tactics = [Order(tactic) for tactic in agent.tactics if tactic is not Tactic.GO_TO]
        errands = [Order(Tactic.GO_TO, place.name) for place in self.places if Tactic.GO_TO in agent.tactics]
        return [*tactics, *errands, *map(Order, agent.actions)]

    @property
    def coachable(self) -> tuple[Agent, ...]:
        """The agents that act on SAPs."""
        return tuple(agent for agent in self.agents if agent.brain is Brain.LEARN)

    @property
    def learning_hunters(self) -> tuple[Agent, ...]:
        """Learning bystanders are on the hunters' side."""
        return tuple(agent for agent in self.coachable if agent.role is not Role.PREY)

    @property
    def learning_prey(self) -> tuple[Agent, ...]:
        return tuple(agent for agent in self.coachable if agent.role is Role.PREY)

    @cached_property
    def start(self) -> Picture:
        """The agents whose start is fixed."""
        return Picture((agent.name, agent.start) for agent in self.agents if agent.start)

    @property
    def coached_team(self) -> Team:
        return Team(self.coaching)

    @property
    def uncoached(self) -> "Scenario":
        """Drills stay: they are part of the task."""
        return replace(self, coaching=(), plays=())

    @property
    def bare(self) -> "Scenario":
        """Without what has no bearing on a run."""
        doubles = tuple({double.name: double for double in self.drivers.values()}.values())
        return replace(self, source=None, takes=(), doubles=doubles, teams=FrozenMap(), manuscript=None)

    @property
    def active_plays(self) -> tuple[SetPlay, ...]:
        return tuple(play for play in self.plays if play.is_on)

    @property
    def has_routes_to_walk(self) -> bool:
        """Those of agents with tactics only say what to aim for."""
        return any(not self.agent(name).tactics for play in self.active_plays for name in play.routes)

    @property
    def has_pincer(self) -> bool:
        """Whether a play has hunters come from several sides."""
        return any(
            sap.play and sap.action is Tactic.CUT_OFF and self.agent(sap.agent).side is Role.HUNTER
            for sap in self.coaching
        )

    @property
    def level(self) -> tuple[object, ...]:
        """All that makes the game. A population cannot outlast a change to it."""
        return self.world, self.agents, self.goal, self.turns, self.places, self.cuts_corners, self.drivers

    def has_cast_of(self, other: "Scenario") -> bool:
        """Whether its teams fit the other too."""
        return (self.agents, self.places) == (other.agents, other.places)

    @property
    def teaching(self) -> tuple[object, ...]:
        """All that a learner can be recoached with."""
        return self.coaching, self.drills, [(play.picture, play.routes) for play in self.active_plays]

    @property
    def drill_starts(self) -> list[Picture]:
        return [drill.picture for drill in self.drills]

    @property
    def without_hesitation(self) -> "Scenario":
        return replace(self, agents=tuple(replace(agent, hesitate=0.0) for agent in self.agents))

    def played_by(self, team: Team) -> "Scenario":
        """With the team's hesitation."""
        changed = {
            a.name: replace(a, hesitate=team.hesitate[a.name]) for a in self.coachable if a.name in team.hesitate
        }
        return replace(self, agents=tuple(changed.get(a.name, a) for a in self.agents)) if changed else self

    def with_play(self, play: SetPlay, saps: tuple[Sap, ...]) -> "Scenario":
        """Adds a play, or replaces the one of that name. Its SAPs come first, where they win ties."""
        plays = {other.name: other for other in self.plays} | {
            play.name: replace(play, benched=() if play.is_on else saps)
        }
        coaching = (*(saps if play.is_on else ()), *(sap for sap in self.coaching if sap.play != play.name))
        return replace(self, plays=tuple(plays.values()), coaching=coaching)

    def with_brain(self, agents: Iterable[Agent], *brains: Brain) -> "Scenario":
        """Several brains make a mixed one."""
        changes: dict[str, Any] = {"brain": Brain.MIXED, "mix": brains} if brains[1:] else {"brain": brains[0]}
        names = {agent.name for agent in agents}
        if self.world.edges is Edges.OPEN and (finders := [brain for brain in brains if brain.finds_paths]):
            raise InputError(f'"{finders[0]}" cannot find paths in a world with open edges')
        return replace(
            self, agents=tuple(replace(a, double="", **changes) if a.name in names else a for a in self.agents)
        )

    def in_order(self, picture: Picture) -> Picture:
        """A picture that places everybody, in the order of the agents."""
        return Picture((agent.name, picture[agent.name]) for agent in self.agents)

    def taught_as(self, other: "Scenario") -> "Scenario":
        return replace(self, coaching=other.coaching, plays=other.plays, drills=other.drills)

    @property
    def has_chance(self) -> bool:
        return any(agent.start is None or agent.acts_by_chance for agent in self.agents)

    @property
    def games_per_fitness(self) -> int:
        if self.has_chance and self.has_dear_turns and self.settings.learner is Method.GUIDED:
            return self.settings.games or min(max(_TURNS_A_FITNESS // self.turns, 100), 500)
        return self.settings.games_with_chance if self.has_chance else 1

    @property
    def has_dear_turns(self) -> bool:
        """Senses, tactics and thinking prey make a turn take ten times as long, and need far fewer games."""
        return any(agent.is_extended or {Brain.ERRAND, Brain.CUNNING} & set(agent.brains) for agent in self.agents)

    def covered(self, name: str, pose: Pose) -> set[Cell]:
        """The cells under an agent's body."""
        return {self.world.wrap(pose.x + x, pose.y + y) for x, y in self.agent(name).shape.bodies[pose.facing]}

    def obstruction(self, name: str, pose: Pose, picture: Picture) -> str | None:
        """Why an agent cannot be set down among the others of a picture, or None if it can."""
        world, cells = self.world, self.covered(name, pose)
        if world.edges is Edges.WALLS and not all(world.contains(*cell) for cell in cells):
            return "is off the board"
        if any(world.is_wall(*cell) for cell in cells):
            return "stands in a wall"
        for other, there in picture.items():
            if other != name and not cells.isdisjoint(self.covered(other, there)):
                return f'overlaps "{other}"'
        return None

    def misfit(self, picture: Picture) -> tuple[str, str] | None:
        """The first agent that keeps a game from starting on a picture, and why."""
        placed = Picture()
        for name, pose in picture.items():
            is_astray = self.world.edges is Edges.WRAP and not self.world.contains(pose.x, pose.y)
            if problem := "is off the board" if is_astray else self.obstruction(name, pose, placed):
                return name, problem
            placed |= {name: pose}
        return None
