"""What a board shows, as plain data. Positions are in cells; colours are named by their token."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, NamedTuple

from xolemas_core.model import Action, Agent, Cell, Facing, Picture, Sap, Scenario, SetPlay, World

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
    tint: str = ""
    """In place of its role's colour."""


class Arrow(NamedTuple):
    piece: Piece
    action: Action
    colour: str = "coached"
    is_dashed: bool = False


class Trail(NamedTuple):
    points: Sequence[Point]
    colour: str
    is_ghost: bool = False


class Path(NamedTuple):
    """A drawn route."""

    cells: tuple[Cell, ...]
    colour: str = "coached"
    is_dashed: bool = False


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
    paths: tuple[Path, ...] = ()
    snags: tuple[Cell, ...] = ()
    """Where a hunter gets stuck."""

    @classmethod
    def of(cls, scenario: Scenario, picture: Picture, saps: Sequence[Sap] = ()) -> "Scene":
        """A picture, with the actions of some SAPs drawn on it."""
        actions = {sap.agent: sap.action for sap in saps}
        kinds = {sap.agent: "coached" if sap.coached else "learned" for sap in saps}
        pieces = tuple(
            Piece(agent, *picture[agent.name], action=actions.get(agent.name, Action.STAY))
            for agent in scenario.agents
            if agent.name in picture
        )
        arrows = tuple(
            Arrow(piece, piece.action, kind, is_dashed=kind == "learned")
            for piece in pieces
            if (kind := kinds.get(piece.agent.name))
        )
        return cls(scenario.world, pieces, arrows)

    @property
    def characters(self) -> list[Piece]:
        return [piece for piece in self.pieces if not piece.agent.is_obstacle and piece.look is not Look.GHOST]

    def with_play(self, play: SetPlay) -> "Scene":
        """Its routes take the place of their agents' arrows."""
        colour = "coached" if play.is_on else "muted"
        paths = tuple(Path(tuple(play.cells(self.world, name)), colour, not play.is_on) for name in play.routes)
        return replace(self, paths=paths, arrows=tuple(a for a in self.arrows if a.piece.agent.name not in play.routes))

    def restyled(self, name: str | None, **changes: Any) -> "Scene":
        """Ghosts stay as they are."""
        pieces = (
            replace(p, **changes) if p.agent.name == name and p.look is not Look.GHOST else p for p in self.pieces
        )
        return replace(self, pieces=tuple(pieces))
