"""A double: the acting graph of a player, which can drive an agent in that player's place."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from xolemas_core.model.action import Action
from xolemas_core.model.agent import Role
from xolemas_core.model.cues import ASPECTS, EXACT, LAST_RESORTS, Cue, CueSet
from xolemas_core.model.frozen_map import FrozenMap
from xolemas_core.model.pose import Picture
from xolemas_core.model.world import World

T = TypeVar("T")

FAITHFULNESS = 97
"""In percent: the likeness to its old self that a double usually keeps when it is reinforced."""
_TOWARDS_GOAL = CueSet((Cue.GOAL, Cue.CLOSER)), CueSet((Cue.GOAL,))
"""With an objective, these come before the usual last resorts, which know only of the hunters."""


@dataclass(frozen=True)
class DemonstrationLevel:
    """The level on which moves were shown.

    It serves only to draw them, so a double can play on any level.
    """

    world: World
    roles: FrozenMap[str, Role]
    player: str


class GraphNode(NamedTuple):
    """A situation in which the player chose."""

    cues: tuple[int, ...]
    """One for each `Cue`. No two nodes of a double have the same."""
    picture: Picture
    stage: DemonstrationLevel


class GraphEdge(NamedTuple):
    """An action that the player took in a situation, and how much it counts."""

    source: int
    action: Action
    target: int | None
    """The node on which the player chose next, if there is one."""
    shown: int = 1
    weight: float = 1.0


@dataclass(frozen=True)
class Double:
    """A captured brain: the graph of a player's situations and actions."""

    name: str
    nodes: tuple[GraphNode, ...] = field(default=(), hash=False, repr=False)
    edges: tuple[GraphEdge, ...] = field(default=(), hash=False, repr=False)
    """In the order of their sources."""
    view_order: tuple[CueSet, ...] = ()
    """The views that suit its player, from the finest."""
    is_reinforced: bool = False

    @property
    def views(self) -> tuple[CueSet, ...]:
        """The levels of match, in the order in which they are tried."""
        return EXACT, *self.view_order, *(_TOWARDS_GOAL if self.has_goal else ()), *LAST_RESORTS

    @cached_property
    def has_goal(self) -> bool:
        """Whether it was shown moves that were made with an objective to go for."""
        place = list(Cue).index(Cue.GOAL)
        return any(node.cues[place] for node in self.nodes)

    @property
    def role(self) -> Role | None:
        """The role of the agent that it was first captured from."""
        return self.nodes[0].stage.roles[self.nodes[0].stage.player] if self.nodes else None

    @property
    def habits(self) -> list[str]:
        """In words, what its player's moves were found to depend on, the most telling first."""
        cues = next((view.cues for view in self.view_order if view.least == 1), ())
        return [words for cue in cues for aspect, words in ASPECTS.items() if aspect[0] is cue]

    @cached_property
    def moves(self) -> int:
        """How many moves it was shown."""
        return sum(edge.shown for edge in self.edges)

    def joined(self, others: Iterable["Double"]) -> "Double":
        """Return a double that also has the moves of others.

        Equal situations become one node, and the weights of equal edges add up. Old nodes keep
        their numbers.
        """
        nodes, edges = list(self.nodes), {edge[:3]: edge for edge in self.edges}
        known = {node.cues: number for number, node in enumerate(nodes)}
        for other in others:
            numbers = []
            for node in other.nodes:
                numbers.append(known.setdefault(node.cues, len(nodes)))
                nodes += [node] * (numbers[-1] == len(nodes))
            for source, action, target, shown, weight in other.edges:
                key = numbers[source], action, None if target is None else numbers[target]
                old = edges.get(key)
                edges[key] = (
                    GraphEdge(*key, shown + old.shown, weight + old.weight)
                    if old
                    else GraphEdge(*key, shown, weight)
                )
        return replace(
            self,
            nodes=tuple(nodes),
            edges=tuple(sorted(edges.values(), key=lambda edge: edge.source)),
        )

    def renamed(self, names: Mapping[str, str]) -> "Double":
        """Return a copy with other names for agents.

        A player's own double, "PLAYER as AGENT", follows its agent's name.
        """
        stages = {
            stage: DemonstrationLevel(
                stage.world, _renamed(stage.roles, names), names.get(stage.player, stage.player)
            )
            for stage in {node.stage for node in self.nodes}
        }
        nodes = tuple(
            GraphNode(cues, _renamed(picture, names), stages[stage])
            for cues, picture, stage in self.nodes
        )
        played = {stage.player for stage in stages} & names.keys()
        old = next((name for name in sorted(played) if self.name.endswith(f" as {name}")), None)
        return replace(
            self, nodes=nodes, name=self.name.removesuffix(old) + names[old] if old else self.name
        )

    def with_edge(self, number: int, **changes: Any) -> "Double":
        """Return a copy with these fields of one edge replaced."""
        edge = self.edges[number]._replace(**changes)
        return replace(self, edges=(*self.edges[:number], edge, *self.edges[number + 1 :]))

    def without_edge(self, number: int) -> "Double":
        """Return a copy without one edge."""
        return replace(self, edges=self.edges[:number] + self.edges[number + 1 :])

    def without_moves(self, moves: Counter[tuple[Picture, Action]]) -> "Double":
        """Return a copy that was shown each of these moves so many times less.

        A node that loses its last edge goes too.
        """
        moves, edges = moves.copy(), []
        for edge in self.edges:
            move = self.nodes[edge.source].picture, edge.action
            left = max(edge.shown - moves[move], 0)
            moves[move] -= edge.shown - left
            edges += (
                [edge._replace(shown=left, weight=edge.weight * left / edge.shown)] if left else []
            )
        emptied = {edge.source for edge in self.edges} - {edge.source for edge in edges}
        return replace(self, edges=tuple(edges)).without_nodes(emptied)

    def without_nodes(self, numbers: Collection[int]) -> "Double":
        """Return a copy without these nodes and their edges.

        Edges that led to them stay, and lead nowhere.
        """
        kept = {
            old: new
            for new, old in enumerate(n for n in range(len(self.nodes)) if n not in numbers)
        }
        edges = (
            edge._replace(
                source=kept[edge.source],
                target=None if edge.target is None else kept.get(edge.target),
            )
            for edge in self.edges
            if edge.source in kept
        )
        return replace(self, nodes=tuple(self.nodes[old] for old in kept), edges=tuple(edges))


def _renamed(by_agent: FrozenMap[str, T], names: Mapping[str, str]) -> FrozenMap[str, T]:
    return FrozenMap((names.get(name, name), value) for name, value in by_agent.items())
