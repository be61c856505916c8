"""A scenario: a level with its coaching, its attachments and the settings of learning."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from xolemas_core.model.agent import Agent, Role
from xolemas_core.model.attachments import Attachments
from xolemas_core.model.catalogue import Brain, Tactic
from xolemas_core.model.coaching import Coaching
from xolemas_core.model.double import Double
from xolemas_core.model.errors import InputError
from xolemas_core.model.level import Level
from xolemas_core.model.plays import DrawnPlay
from xolemas_core.model.rule import Rule
from xolemas_core.model.sap import Experience, Sap, Team
from xolemas_core.model.settings import Fitness, LearnerKind, Opponents, Settings
from xolemas_core.model.world import Edges, World

_EXPENSIVE_TURNS_PER_FITNESS = 100_000


class OriginalFile(NamedTuple):
    """A file's text and the scenario read from it, so that saving can keep its comments."""

    text: str
    scenario: "Scenario"


@dataclass(frozen=True)
class Scenario:
    """All that one scenario file holds. Its methods are those that need several of its parts."""

    level: Level
    name: str = ""
    about: str = ""
    coaching: Coaching = field(default_factory=Coaching)
    attachments: Attachments = field(default_factory=Attachments)
    settings: Settings = field(default_factory=Settings)
    original_file: OriginalFile | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if self.settings.fitness is Fitness.PATH and self.world.edges is Edges.OPEN:
            raise InputError("the fitness cannot count along paths in a world with open edges")

    @property
    def world(self) -> World:
        """The level's world."""
        return self.level.world

    @property
    def agents(self) -> tuple[Agent, ...]:
        """The level's agents."""
        return self.level.agents

    def agent(self, name: str) -> Agent:
        """Return the level's agent of that name."""
        return self.level.agent(name)

    def rules_for(self, name: str) -> tuple[Rule, ...]:
        """Return the rules that an agent tries, in order: its own and those that it shares."""
        names = name, self.level.playbook_owner(self.agent(name)).name
        return tuple(rule for rule in self.coaching.rules if rule.agent in names)

    def with_level(self, **changes: Any) -> "Scenario":
        """Return a copy with these fields of the level replaced."""
        return replace(self, level=replace(self.level, **changes))

    def with_coaching(self, **changes: Any) -> "Scenario":
        """Return a copy with these fields of the coaching replaced."""
        return replace(self, coaching=replace(self.coaching, **changes))

    def with_attachments(self, **changes: Any) -> "Scenario":
        """Return a copy with these attachments replaced."""
        return replace(self, attachments=replace(self.attachments, **changes))

    def with_brain(self, agents: Iterable[Agent], *brains: Brain) -> "Scenario":
        """Return a copy in which these agents have this brain. Several make a mixed one."""
        return replace(self, level=self.level.with_brain(agents, *brains))

    def played_by(self, team: Team) -> "Scenario":
        """Return a copy with the team's hesitation, and its rules for agents that have none."""
        level, own = self.level.played_by(team), self.coaching.rules
        brought = tuple(rule for rule in team.rules if not self.coaching.rules_of(rule.agent))
        if level is self.level and not brought:
            return self
        return replace(self, level=level).with_coaching(rules=own + brought)

    @property
    def without_hesitation(self) -> "Scenario":
        """A copy in which nobody hesitates."""
        return replace(self, level=self.level.without_hesitation)

    def with_play(self, play: DrawnPlay, saps: tuple[Sap, ...]) -> "Scenario":
        """Add a play with its SAPs, or replace the one of that name."""
        return replace(self, coaching=self.coaching.with_play(play, saps))

    @property
    def uncoached(self) -> "Scenario":
        """A copy without hints and plays. Rules and drills are kept."""
        return self.with_coaching(saps=(), plays=())

    def with_double(self, double: Double) -> "Scenario":
        """Add a double, or replace the one of that name."""
        return replace(self, attachments=self.attachments.with_double(double))

    def with_double_renamed(self, double: Double, name: str) -> "Scenario":
        """Rename a double, also in the agents that it drives."""
        old = double.name
        doubles = (replace(d, name=name) if d.name == old else d for d in self.attachments.doubles)
        agents = (replace(a, double=name) if a.double == old else a for a in self.agents)
        return self.with_attachments(doubles=tuple(doubles)).with_level(agents=tuple(agents))

    def driven(self, name: str, double: Double) -> "Scenario":
        """Return a copy in which a double drives the agent of that name."""
        captured = replace(self.agent(name), brain=Brain.CAPTURED, double=double.name)
        agents = tuple(captured if agent.name == name else agent for agent in self.agents)
        return self.with_double(double).with_level(agents=agents)

    @property
    def drivers(self) -> dict[str, Double]:
        """The doubles of the agents whose brain is `captured`, by agent."""
        captured = (agent for agent in self.agents if agent.brain is Brain.CAPTURED)
        return {agent.name: self.attachments.double(agent.double) for agent in captured}

    @property
    def game_definition(self) -> tuple[Level, dict[str, Double]]:
        """The level and the doubles that drive agents. A run cannot outlast a change to these."""
        return self.level, self.drivers

    @property
    def for_learning(self) -> "Scenario":
        """A copy without the attachments that have no bearing on a run."""
        doubles = tuple({double.name: double for double in self.drivers.values()}.values())
        return replace(self, attachments=Attachments(doubles=doubles), original_file=None)

    @property
    def has_routes_to_walk(self) -> bool:
        """Whether a play has a route to be walked cell for cell, as those without tactics are."""
        walkers = (name for play in self.coaching.active_plays for name in play.routes)
        return any(not self.agent(name).tactics for name in walkers)

    @property
    def has_pincer(self) -> bool:
        """Whether a play has hunters come from several sides."""
        return any(
            sap.play and sap.action is Tactic.CUT_OFF and self.agent(sap.agent).side is Role.HUNTER
            for sap in self.coaching.saps
        )

    @property
    def has_expensive_turns(self) -> bool:
        """Whether the turns of learning are expensive, as they are against varied prey."""
        return self.level.has_expensive_turns or self.opponents is not Opponents.SCENARIO

    @property
    def measure(self) -> Fitness:
        """The fitness that learning lowers."""
        return Fitness.OBJECTIVE if self.level.has_objectives else self.settings.measure

    @property
    def opponents(self) -> Opponents:
        """Whom the hunters learn against. Only the guided learner follows the setting."""
        is_guided = self.settings.learner is LearnerKind.GUIDED
        has_hunters = bool(self.level.learning_hunters)
        return self.settings.opponents if is_guided and has_hunters else Opponents.SCENARIO

    @property
    def has_varied_games(self) -> bool:
        """Whether learning plays more than one game, apart from the drills."""
        return self.level.has_chance or self.opponents is not Opponents.SCENARIO

    @property
    def experience(self) -> Experience:
        """What hunters that learn here have learned against."""
        return Experience(self.opponents.value) if self.has_varied_games else Experience.ONE_GAME

    @property
    def practises_tricks(self) -> bool:
        """Whether the hunters also learn against the cheap tricks.

        Those with tactics do whenever their games vary. Where the sides play for more than a catch,
        merely staying free wins nothing.
        """
        level = self.level
        is_wanted = self.opponents is not Opponents.SCENARIO or (
            self.settings.learner is LearnerKind.GUIDED
            and level.has_chance
            and any(hunter.tactics for hunter in level.learning_hunters)
        )
        return is_wanted and not (level.has_objectives or level.learning_prey)

    @property
    def games_per_fitness(self) -> int:
        """How many games a learner judges a team on."""
        level, settings = self.level, self.settings
        if not self.has_varied_games:
            return 1
        if self.has_expensive_turns and settings.learner is LearnerKind.GUIDED:
            return settings.games or min(max(_EXPENSIVE_TURNS_PER_FITNESS // level.turns, 100), 500)
        return settings.games_with_chance
