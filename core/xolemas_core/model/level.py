"""The level: the ground, the agents and the rules, which together define the game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from xolemas_core.model.agent import Agent, Role
from xolemas_core.model.catalogue import Brain, Sense, Tactic, TacticSubject
from xolemas_core.model.errors import InputError
from xolemas_core.model.objectives import ALL, Item, ItemGroup, PreyObjective, Zone
from xolemas_core.model.orders import (
    Awareness,
    Contact,
    Order,
    Place,
    Verb,
    takes_place,
    takes_target,
)
from xolemas_core.model.pose import Cell, Picture, Pose
from xolemas_core.model.rule import Rule
from xolemas_core.model.sap import Sap, Team
from xolemas_core.model.world import Edges, World


class Goal(StrEnum):
    """How the hunters catch a prey."""

    KILL = "kill"
    IMMOBILISE = "immobilise"
    HERD = "herd"


@dataclass(frozen=True)
class Level:
    """The part of a scenario that defines the game. A change to it ends a learning run."""

    world: World
    agents: tuple[Agent, ...]
    goal: Goal = Goal.KILL
    turns: int = 200
    """The turn limit."""
    places: tuple[Place, ...] = ()
    cuts_corners: bool = True
    """Whether a diagonal step may brush past the corner of a wall."""
    zones: tuple[Zone, ...] = ()
    items: tuple[ItemGroup, ...] = ()
    pen: str = ""
    """The zone that the prey are driven into, if the goal is to herd them."""
    prey_wins: PreyObjective | None = None

    def __post_init__(self) -> None:
        if any(agent.like for agent in self.agents):
            models = {agent.name: agent for agent in self.agents}
            agents = (a.made_like(models[a.like]) if a.like in models else a for a in self.agents)
            object.__setattr__(self, "agents", tuple(agents))

    @property
    def has_objectives(self) -> bool:
        """Whether a side plays for more than a catch: the prey can win, or are to be penned."""
        return bool(self.prey_wins or self.pen)

    @cached_property
    def zones_by_name(self) -> Mapping[str, Zone]:
        """The zones by name."""
        return {zone.name: zone for zone in self.zones}

    @cached_property
    def all_items(self) -> tuple[Item, ...]:
        """Every item, group by group. An item's number is its place here."""
        return tuple(Item(cell, group) for group in self.items for cell in group.cells)

    @property
    def item_kinds(self) -> tuple[str, ...]:
        """The names of the kinds of item."""
        return tuple(dict.fromkeys(group.kind for group in self.items))

    @property
    def items_needed(self) -> int:
        """How many items the prey must take to win."""
        collect = self.prey_wins.collect if self.prey_wins else 0
        return len(self.all_items) if collect == ALL else collect

    @property
    def reachable(self) -> list[str]:
        """The names that the prey's objective can have as `reach`: zones, then other agents."""
        others = (agent.name for agent in self.agents if agent.role is not Role.PREY)
        return list(dict.fromkeys((*self.zones_by_name, *others)))

    @property
    def escort(self) -> Agent | None:
        """The agent that the prey must touch to win, if there is one."""
        reach = self.prey_wins.reach if self.prey_wins else ""
        return None if reach in self.zones_by_name else self.agents_by_name.get(reach)

    @cached_property
    def agents_by_name(self) -> Mapping[str, Agent]:
        """The agents by name."""
        return {agent.name: agent for agent in self.agents}

    def agent(self, name: str) -> Agent:
        """Return the agent of that name."""
        return self.agents_by_name[name]

    def agents_with_role(self, role: Role) -> tuple[Agent, ...]:
        """Return the agents that have this role."""
        return tuple(agent for agent in self.agents if agent.role is role)

    def teammates(self, agent: Agent) -> tuple[Agent, ...]:
        """Return the other agents on an agent's side."""
        return tuple(
            other for other in self.agents if other.name != agent.name and other.side is agent.side
        )

    def playbook_owner(self, agent: Agent) -> Agent:
        """Return whose learned SAPs an agent uses: the one that it is like, or else itself."""
        model = self.agents_by_name.get(agent.like, agent)
        return model if model.brain is agent.brain is Brain.LEARN else agent

    def saps_for(self, team: Team, name: str) -> tuple[Sap, ...]:
        """Return the list that an agent decides by: its own SAPs and those that it shares."""
        owner = self.playbook_owner(self.agent(name)).name
        return (
            team.of(name)
            if owner == name
            else tuple(sap for sap in team.saps if sap.agent in (name, owner))
        )

    def opponents(self, agent: Agent) -> tuple[Agent, ...]:
        """Return the agents that an agent hunts, or is hunted by."""
        return self.agents_with_role(Role.HUNTER if agent.role is Role.PREY else Role.PREY)

    @property
    def signals(self) -> tuple[str, ...]:
        """The names of all signals that any agent or item can raise."""
        raised = (signal for agent in self.agents for signal in agent.signals)
        return tuple(dict.fromkeys((*raised, *self.item_signals)))

    @property
    def item_signals(self) -> tuple[str, ...]:
        """The signals that taking an item puts up for the hunters' side."""
        return tuple(dict.fromkeys(group.signal for group in self.items if group.signal))

    def signals_for(self, agent: Agent) -> tuple[str, ...]:
        """Return the signals that an agent's rules can depend on: its teammates' and the items'."""
        raised = {signal for mate in self.teammates(agent) for signal in mate.signals}
        raised.update(self.item_signals if agent.side is Role.HUNTER else ())
        return tuple(signal for signal in self.signals if signal in raised)

    def audible(self, agent: Agent) -> tuple[str, ...]:
        """Return the signals that are part of an agent's situations."""
        return self.signals_for(agent) if Sense.SIGNALS in agent.senses else ()

    def targets(self, agent: Agent, verb: Verb) -> list[str]:
        """Return the names that an agent's order can have as its `target`.

        A name that several things have means the first: an agent, a place, a zone, a kind of item.
        """
        if not isinstance(verb, Tactic) or not takes_target(verb):
            return []
        if verb.subject is TacticSubject.TARGET_ZONE:
            return list(self.zones_by_name)
        others = [other.name for other in self.agents if other.name != agent.name]
        if verb.subject is TacticSubject.TARGET_AGENT:
            return others
        things = *(place.name for place in self.places), *self.zones_by_name, *self.item_kinds
        return others + [name for name in dict.fromkeys(things) if name not in self.agents_by_name]

    def can_use(self, agent: Agent, verb: Verb) -> bool:
        """Return whether an agent has an action, and the level has what that needs."""
        if verb is Tactic.ADVANCE and not (self.prey_wins and agent.role is Role.PREY):
            return False
        lacks = (verb is Tactic.PATROL and not agent.patrol) or (
            verb is Tactic.HERD and not self.zones
        )
        return verb in (*agent.actions, *agent.tactics) and not lacks

    def can_obey(self, agent: Agent, order: Order) -> bool:
        """Return whether an order is one that an agent can be given."""
        verb = order.action
        places = [place.name for place in self.places] if takes_place(verb) else [""]
        return (
            self.can_use(agent, verb)
            and order.place in places
            and order.target in (self.targets(agent, verb) or [""])
            and order.signal in ("", *agent.signals)
            and order.become in ("", *agent.moods)
        )

    def can_be_aware(self, agent: Agent, awareness: Awareness) -> bool:
        """Return whether an agent can be in a situation with this awareness."""
        return (
            bool(agent.sight or awareness.contact is Contact.SEEN)
            and awareness.heard <= set(self.audible(agent))
            and awareness.quarry in ("", *(other.name for other in self.opponents(agent)))
            and awareness.mood in ("", *agent.moods[1:])
        )

    def allows(self, sap: Sap) -> bool:
        """Return whether a SAP's agent can be in its situation, and can do what it says."""
        agent = self.agent(sap.agent)
        return self.can_obey(agent, sap.order) and self.can_be_aware(agent, sap.awareness)

    def allows_rule(self, rule: Rule) -> bool:
        """Return whether a rule's agent can check its conditions, and can do what it says."""
        agent, when = self.agent(rule.agent), rule.when
        return (
            all(self.can_obey(agent, order) for order in rule.orders)
            and when.heard <= set(self.signals_for(agent))
            and when.mood in ("", *agent.moods)
            and {when.zone, when.quarry_in} <= {"", *self.zones_by_name}
            and not (when.counts_steps and self.world.edges is Edges.OPEN)
        )

    def orders(self, agent: Agent) -> list[Order]:
        """Return an order for each of an agent's tactics and their subjects, then its actions."""
        tactics = [
            Order(tactic, place, target=target)
            for tactic in agent.tactics
            for place in ([place.name for place in self.places] if takes_place(tactic) else [""])
            for target in self.targets(agent, tactic) or [""]
            if self.can_use(agent, tactic)
        ]
        return [*tactics, *map(Order, agent.actions)]

    @property
    def coachable(self) -> tuple[Agent, ...]:
        """The agents that act on SAPs."""
        return tuple(agent for agent in self.agents if agent.brain is Brain.LEARN)

    @property
    def learning_hunters(self) -> tuple[Agent, ...]:
        """The agents that learn on the hunters' side, bystanders included."""
        return tuple(agent for agent in self.coachable if agent.role is not Role.PREY)

    @property
    def learning_prey(self) -> tuple[Agent, ...]:
        """The prey that learn."""
        return tuple(agent for agent in self.coachable if agent.role is Role.PREY)

    @cached_property
    def start(self) -> Picture:
        """The poses of the agents whose start is fixed."""
        return Picture((agent.name, agent.start) for agent in self.agents if agent.start)

    @property
    def has_chance(self) -> bool:
        """Whether games differ: by random starts, random brains or hesitation."""
        return any(agent.start is None or agent.acts_by_chance for agent in self.agents)

    @property
    def has_expensive_turns(self) -> bool:
        """Whether senses, tactics or thinking prey make a turn take about ten times as long."""
        return any(
            agent.senses_paths or {Brain.ERRAND, Brain.CUNNING, Brain.SEEK} & set(agent.brains)
            for agent in self.agents
        )

    def has_agents_of(self, other: "Level") -> bool:
        """Return whether both have the same agents and targets, so that teams fit either."""
        own, theirs = ((one.agents, one.places, one.zones, one.items) for one in (self, other))
        return own == theirs

    @property
    def without_hesitation(self) -> "Level":
        """A copy in which nobody hesitates."""
        return replace(self, agents=tuple(replace(agent, hesitate=0.0) for agent in self.agents))

    def played_by(self, team: Team) -> "Level":
        """Return a copy in which the team's agents hesitate as the team says."""
        changed = {
            a.name: replace(a, hesitate=team.hesitate[a.name])
            for a in self.coachable
            if a.name in team.hesitate
        }
        return (
            replace(self, agents=tuple(changed.get(a.name, a) for a in self.agents))
            if changed
            else self
        )

    def with_brain(self, agents: Iterable[Agent], *brains: Brain) -> "Level":
        """Return a copy in which these agents have this brain. Several make a mixed one."""
        changes: dict[str, Any] = (
            {"brain": Brain.MIXED, "mix": brains} if brains[1:] else {"brain": brains[0]}
        )
        names = {agent.name for agent in agents}
        if self.world.edges is Edges.OPEN and (
            finders := [brain for brain in brains if brain.finds_paths]
        ):
            raise InputError(f'"{finders[0]}" cannot find paths in a world with open edges')
        return replace(
            self,
            agents=tuple(
                replace(a, double="", **changes) if a.name in names else a for a in self.agents
            ),
        )

    def in_order(self, picture: Picture) -> Picture:
        """Return a picture that places everybody, sorted into the order of the agents."""
        return Picture((agent.name, picture[agent.name]) for agent in self.agents)

    def covered(self, name: str, pose: Pose) -> set[Cell]:
        """Return the cells under an agent's body."""
        return {
            self.world.wrap(pose.x + x, pose.y + y)
            for x, y in self.agent(name).shape.bodies[pose.facing]
        }

    def obstruction(self, name: str, pose: Pose, picture: Picture) -> str | None:
        """Return why an agent cannot be set down among those of a picture, or None if it can."""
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
        """Return the first agent that keeps a game from starting on a picture, and why."""
        placed = Picture()
        for name, pose in picture.items():
            is_astray = self.world.edges is Edges.WRAP and not self.world.contains(pose.x, pose.y)
            if problem := "is off the board" if is_astray else self.obstruction(name, pose, placed):
                return name, problem
            placed |= {name: pose}
        return None
