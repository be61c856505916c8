"""What a board shows, as plain data. Positions are in cells; colours are named by their token."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from xolemas.session.shown_objectives import ShownObjectives, shown_objectives
from xolemas_core.levels.art.source import LevelLook, look_of
from xolemas_core.model import (
    Action,
    Agent,
    Cell,
    Contact,
    DrawnPlay,
    Facing,
    FrozenMap,
    Level,
    Order,
    Picture,
    Place,
    Pose,
    Role,
    Sap,
    Scenario,
    Situation,
    Tactic,
    World,
)
from xolemas_core.model.agent_walk_map import AgentWalkMap
from xolemas_core.model.appearance import Reaction
from xolemas_core.model.catalogue import ArrowShape, TacticSubject
from xolemas_core.model.costumes import DEFAULT_COSTUMES, Costume, Costumes, costumes_of
from xolemas_core.model.patrols import patrol_legs

if TYPE_CHECKING:
    from xolemas_core.study.fields_of_view import CellPatch, SearchMap

Point = tuple[float, float]


class PieceStyle(Enum):
    """How a piece is drawn: plain, highlighted, as a ghost, or as not fitting."""

    SOLID = auto()
    SELECTED = auto()
    GHOST = auto()
    BLOCKED = auto()


@dataclass(frozen=True)
class Piece:
    """An agent at a position, which may lie between cells."""

    agent: Agent
    x: float
    y: float
    facing: Facing
    look: PieceStyle = PieceStyle.SOLID
    action: Action = Action.STAY
    """Its eyes look that way."""
    tint: str = ""
    """In place of its own colour."""
    signal: str = ""
    """That it raises."""
    heard: str = ""
    """A signal that an item has put up, and that it takes notice of."""
    is_retreating: bool = False
    """Whether it has a rule to keep away while it hears that."""
    mood: str = ""
    heading: float | None = None
    """Where it looks, in degrees clockwise from north. None stands for its facing."""
    reaction: Reaction = Reaction.NONE
    faces_left: bool = False
    """Whether its last step to either side was to the left."""
    remark: str = ""
    """Written over its head."""


class Arrow(NamedTuple):
    """An action or a tactic, drawn from a piece."""

    piece: Piece
    action: Action | Tactic
    colour: str = "coached"
    is_dashed: bool = False
    target: Point | None = None
    """The piece, place, zone, item or point of the patrol that a tactic is about."""
    onward: Point | None = None
    """Where the piece that it is about is driven to."""

    @property
    def shape(self) -> ArrowShape:
        """How it is drawn. A patrol, search or advance that has somewhere to go points there."""
        if is_ring(self.action) and self.target is None:
            return ArrowShape.RING
        if isinstance(self.action, Tactic) and not is_ring(self.action):
            return self.action.arrow
        return ArrowShape.TOWARDS


def is_ring(action: Action | Tactic) -> bool:
    """Return whether an action keeps its agent where it is, and so is drawn as a ring."""
    return action.arrow is ArrowShape.RING if isinstance(action, Tactic) else action is Action.STAY


class Trail(NamedTuple):
    """The points that an agent has passed through."""

    points: Sequence[Point]
    colour: str
    is_ghost: bool = False
    agent: str = ""
    """If it is named, the trail has that agent's own colour."""


class RouteLine(NamedTuple):
    """A drawn route."""

    cells: tuple[Cell, ...]
    colour: str = "coached"
    is_dashed: bool = False


class PatrolLine(NamedTuple):
    """An agent's patrol."""

    agent: Agent
    legs: tuple[tuple[Cell, ...], ...]
    """The cells from each point to the next."""

    @classmethod
    def of(cls, level: Level, agent: Agent, points: Sequence[Cell]) -> "PatrolLine":
        """Return the line along which an agent would walk to some points."""
        floor = AgentWalkMap(Scenario(level), agent.name, (agent.start or Pose(0, 0)).facing)
        return cls(agent, patrol_legs(floor, points))

    @property
    def points(self) -> tuple[Cell, ...]:
        """The points, in order."""
        return tuple(leg[0] for leg in self.legs)


@lru_cache(maxsize=8)
def patrol_lines(level: Level) -> tuple[PatrolLine, ...]:
    """Return the patrols of the agents that can walk one."""
    return tuple(
        PatrolLine.of(level, agent, agent.patrol)
        for agent in level.coachable
        if agent.patrol and Tactic.PATROL in agent.tactics
    )


class CatchAnimation(NamedTuple):
    """A capture. It spreads as its age goes from 0 to 1, and the caught one stays, faded."""

    at: Point
    age: float
    caught: Piece


@dataclass(frozen=True, eq=False)
class Fog:
    """The shade over all that one agent does not see."""

    view: "CellPatch"
    search_map: "SearchMap | None" = None


@dataclass(frozen=True)
class Scene:
    """Everything that is drawn on a board at one moment."""

    world: World
    pieces: tuple[Piece, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    trails: tuple[Trail, ...] = ()
    bursts: tuple[CatchAnimation, ...] = ()
    paths: tuple[RouteLine, ...] = ()
    stuck_places: tuple[Cell, ...] = ()
    """Where a hunter gets stuck."""
    places: tuple[Place, ...] = ()
    fog: Fog | None = None
    costumes: Costumes = field(default_factory=FrozenMap)
    patrols: tuple[PatrolLine, ...] = ()
    objectives: ShownObjectives = field(default=ShownObjectives())
    shows_senses: bool = False
    """Whether cones and hearing are drawn. A SAP's picture has no headings, and so no cones."""
    time: float | None = None
    """In turns, if it is a moment of a game. The camera follows such scenes."""
    art: LevelLook | None = None
    tints_walls: bool = False
    """Whether the walls are marked over the art."""

    def __hash__(self) -> int:
        """Hash only once, since a card looks up its thumbnail by its scene on every frame."""
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.world, self.pieces, self.arrows, self.paths, self.objectives))

    def costume(self, agent: Agent) -> Costume:
        """Return how an agent is drawn: as the scene says, or else as the first of its side."""
        return self.costumes.get(agent.name) or DEFAULT_COSTUMES[agent.side][0]

    @classmethod
    def of(cls, scenario: Scenario, picture: Picture, saps: Sequence[Sap] = ()) -> "Scene":
        """Return the scene of a picture, with the actions of some SAPs drawn on it."""
        pieces = tuple(
            Piece(agent, *picture[agent.name]) for agent in scenario.agents if agent.name in picture
        )
        scene = cls(
            scenario.world,
            pieces,
            places=scenario.level.places,
            costumes=costumes_of(scenario),
            patrols=patrol_lines(scenario.level),
            objectives=shown_objectives(scenario.level),
            art=look_of(scenario),
        )
        for sap in saps:
            scene = scene.with_order(
                sap.agent, sap.order, "coached" if sap.coached else "learned", not sap.coached
            )
        return scene

    @classmethod
    def of_sap(cls, scenario: Scenario, sap: Sap) -> "Scene":
        """Return the scene of a SAP, with only what its agent knows."""
        return cls.of_situation(scenario, sap.agent, sap.situation).with_order(
            sap.agent, sap.order, "coached" if sap.coached else "learned", not sap.coached
        )

    @classmethod
    def of_situation(cls, scenario: Scenario, name: str, situation: Situation) -> "Scene":
        """Return the scene of a situation, with only what the agent of that name knows."""
        scene, contact = cls.of(scenario, situation.picture), situation.awareness.contact
        if contact is Contact.SEEN:
            return scene
        hidden, pieces = scenario.level.opponents(scenario.agent(name)), scene.pieces
        ghosts = [
            replace(p, look=PieceStyle.GHOST)
            for p in pieces
            if p.agent in hidden and contact is Contact.REMEMBERED
        ]
        return replace(scene, pieces=(*(p for p in pieces if p.agent not in hidden), *ghosts))

    def with_order(
        self, name: str, order: Order, colour: str = "coached", is_dashed: bool = False
    ) -> "Scene":
        """Draw an order from an agent, in place of the arrows that it has."""
        return self.with_orders(name, (order,), colour, is_dashed)

    def with_orders(
        self, name: str, orders: Sequence[Order], colour: str = "coached", is_dashed: bool = False
    ) -> "Scene":
        """Draw one or more orders from an agent, in place of the arrows that it has."""
        first = orders[0]
        gaze = {"action": first.action} if isinstance(first.action, Action) else {}
        scene = self.restyled(name, signal=first.signal, **gaze)
        arrows = (
            Arrow(
                piece,
                order.action,
                colour,
                is_dashed,
                self._target(piece, order),
                self._onward(order),
            )
            for piece in scene.pieces
            if piece.agent.name == name and piece.look is not PieceStyle.GHOST
            for order in orders
        )
        return replace(
            scene, arrows=(*(a for a in self.arrows if a.piece.agent.name != name), *arrows)
        )

    def _target(self, piece: Piece, order: Order) -> Point | None:
        if not isinstance(order.action, Tactic):
            return None
        if order.action is Tactic.PATROL:
            points = (cell for cell in piece.agent.patrol if cell != (piece.x, piece.y))
            return min(points, key=lambda cell: math.dist(cell, (piece.x, piece.y)), default=None)
        if order.action is Tactic.ADVANCE:
            objectives = self.objectives
            item = objectives.nearest_item((piece.x, piece.y)) if objectives.still_needed else None
            escort = ((p.x, p.y) for p in self.pieces if p.agent.name == objectives.reach)
            return item or objectives.zone_middle(objectives.reach) or next(escort, None)
        if order.action is Tactic.HERD:
            if not (others := self.opponents(piece)):
                return self._onward(order)
        elif order.action is Tactic.SEARCH:
            others = [p for p in self.opponents(piece) if p.look is PieceStyle.GHOST]
        elif order.target:
            others = [p for p in self.pieces if p.agent.name == order.target]
        else:
            others = self.subjects(piece, order.action.subject)
        if order.place or (order.target and not others):
            return self._named(order.place or order.target, piece)
        nearest = min(
            others,
            key=lambda p: (p.look is PieceStyle.GHOST, math.hypot(p.x - piece.x, p.y - piece.y)),
            default=None,
        )
        return (nearest.x, nearest.y) if nearest else None

    def _named(self, name: str, piece: Piece) -> Point | None:
        """Where a place or a zone is, or the item of a kind that a piece's quarry is nearest to."""
        taker = next(iter(self.opponents(piece)), piece)
        return (
            next((place.cell for place in self.places if place.name == name), None)
            or self.objectives.zone_middle(name)
            or self.objectives.nearest_item((taker.x, taker.y), name)
        )

    def _onward(self, order: Order) -> Point | None:
        return self.objectives.zone_middle(order.target) if order.action is Tactic.HERD else None

    def subjects(self, piece: Piece, subject: TacticSubject) -> list[Piece]:
        """Return the other pieces that a piece's tactic can be about, given its kind of subject."""
        if subject is TacticSubject.TEAMMATE:
            return self.teammates(piece)
        if subject in (TacticSubject.TARGET_AGENT, TacticSubject.ANY_TARGET):
            return [other for other in self.pieces if other.agent != piece.agent]
        return self.opponents(piece) if subject is TacticSubject.QUARRY else []

    def teammates(self, piece: Piece) -> list[Piece]:
        """Return the other pieces on a piece's side."""
        return [
            other
            for other in self.pieces
            if other.agent.side is piece.agent.side and other.agent != piece.agent
        ]

    def opponents(self, piece: Piece) -> list[Piece]:
        """Return the hunters for a prey, and the prey for anyone else."""
        role = Role.HUNTER if piece.agent.role is Role.PREY else Role.PREY
        return [other for other in self.pieces if other.agent.role is role]

    @property
    def characters(self) -> list[Piece]:
        """The pieces that are neither obstacles nor ghosts."""
        return [
            piece
            for piece in self.pieces
            if not piece.agent.is_obstacle and piece.look is not PieceStyle.GHOST
        ]

    @property
    def name_tags(self) -> list[tuple[Piece, str]]:
        """The characters that are named, with their words. A horde has one tag, on its model."""
        characters = self.characters
        names = {piece.agent.name for piece in characters}
        likes = Counter(piece.agent.like for piece in characters)
        return [
            (piece, name + f" + {likes[name]} like it" * (name in likes))
            for piece in characters
            if piece.agent.like not in names
            for name in [piece.agent.name]
        ]

    def with_play(self, play: DrawnPlay) -> "Scene":
        """Draw a play's routes, in place of their agents' arrows."""
        colour = "coached" if play.is_on else "muted"
        paths = tuple(
            RouteLine(tuple(play.cells(self.world, name)), colour, not play.is_on)
            for name in play.routes
        )
        return replace(
            self,
            paths=paths,
            arrows=tuple(a for a in self.arrows if a.piece.agent.name not in play.routes),
        )

    def restyled(self, name: str | None, **changes: Any) -> "Scene":
        """Replace fields of an agent's piece. Its ghosts stay as they are."""
        pieces = (
            replace(p, **changes) if p.agent.name == name and p.look is not PieceStyle.GHOST else p
            for p in self.pieces
        )
        return replace(self, pieces=tuple(pieces))
