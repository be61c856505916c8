"""What a board shows, as plain data. Positions are in cells; colours are named by their token."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, NamedTuple

from xolemas_core.model import Action, Agent, Facing, Picture, Sap, Scenario, World

Point = tuple[float, float]


class Look(Enum):
    SOLID = auto()
    SELECTED = auto()
    GHOST = auto()
    BLOCKED = auto()


@dataclass(frozen=True)
class Piece:
    agent: Agent
    x: float
    y: float
    facing: Facing
    look: Look = Look.SOLID
    action: Action = Action.STAY
    """Its eyes look that way."""


class Arrow(NamedTuple):
    piece: Piece
    action: Action
    colour: str = "coached"
    is_dashed: bool = False


class Trail(NamedTuple):
    points: Sequence[Point]
    colour: str
    is_ghost: bool = False


class Burst(NamedTuple):
    """A capture. It spreads as its age goes from 0 to 1, then stays as a mark."""

    at: Point
    age: float


@dataclass(frozen=True)
class Scene:
    world: World
    pieces: tuple[Piece, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    trails: tuple[Trail, ...] = ()
    bursts: tuple[Burst, ...] = ()

    @classmethod
    def of(cls, scenario: Scenario, picture: Picture, saps: Sequence[Sap] = ()) -> "Scene":
        """A picture, with the actions of some SAPs drawn on it."""
        actions = {sap.agent: sap.action for sap in saps}
        pieces = tuple(
            Piece(agent, *picture[agent.name], action=actions.get(agent.name, Action.STAY))
            for agent in scenario.agents
            if agent.name in picture
        )
        arrows = tuple(Arrow(piece, piece.action) for piece in pieces if piece.agent.name in actions)
        return cls(scenario.world, pieces, arrows)

    def restyled(self, name: str | None, **changes: Any) -> "Scene":
        return replace(self, pieces=tuple(replace(p, **changes) if p.agent.name == name else p for p in self.pieces))
