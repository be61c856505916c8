"""A recorded game at any moment, between turns too."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from xolemas.session.scene import CatchAnimation, Piece, PieceStyle, Point, Scene, Trail
from xolemas_core.model import Action, Agent, Brain, Order, Recording, Role, Scenario, Team
from xolemas_core.model.study_results import sap_title

BURST_TURNS = 6
"""How long a capture takes to fade."""

# The more agents move, the shorter their trails, or the board would be all lines.
_TRAIL_INK = 500
_SHORTEST_TRAIL = 8


class TimelineMarks(NamedTuple):
    """The turns to mark on a replay's slider."""

    coached: tuple[range, ...] = ()
    loop: int | None = None
    captures: tuple[int, ...] = ()
    stretch: range | None = None
    """The one that is marked for cutting out."""


@dataclass(frozen=True)
class Replay:
    """A recorded game with all that is needed to draw and explain it."""

    scenario: Scenario
    team: Team
    game: Recording
    title: str
    ghost: Recording | None = None
    ghost_title: str = ""

    def marks(self, name: str) -> TimelineMarks:
        """Return the timeline's marks, with the coached moves of one agent or of any."""
        game = self.game
        names = [name] if name else [agent.name for agent in self.scenario.level.coachable]
        lists = {name: self.team.of(name) for name in names}
        is_coached = [
            any(
                (n, turn) in game.rules_applied or (n in chosen and lists[n][chosen[n]].coached)
                for n in names
            )
            for turn, chosen in enumerate(game.deciders)
        ]
        stretches = [
            list(turns)
            for flag, turns in groupby(range(game.turns), is_coached.__getitem__)
            if flag
        ]
        coached = tuple(range(turns[0], turns[-1] + 1) for turns in stretches)
        return TimelineMarks(
            coached, game.stuck_at, tuple(capture.turn for capture in game.captures)
        )

    def latest_choice(self, name: str, turn: int) -> tuple[Order, str] | None:
        """What an agent last chose up to a turn, and why: by which rule, SAP or brain."""
        if not turn:
            return None
        chosen = self.game.latest_choice(name, turn - 1)
        return self.order(name, chosen), self._reason(name, chosen)

    def order(self, name: str, turn: int) -> Order:
        """Return the order that an agent chose on a turn in which it was free to choose."""
        if order := self.game.orders.get((name, turn)):
            return order
        place = self.game.deciders[turn].get(name)
        return (
            Order(self.game.actions[turn].get(name, Action.STAY))
            if place is None
            else self.team.of(name)[place].order
        )

    def _reason(self, name: str, turn: int) -> str:
        agent, saps = self.scenario.agent(name), self.team.of(name)
        place = self.game.deciders[turn].get(name)
        if (rule := self.game.rules_applied.get((name, turn))) is not None:
            chooser = "" if place is None else ", hint" if saps[place].coached else ", learned"
            return f"rule {rule + 1}{chooser}"
        if place is not None:
            number = sum(sap.coached == saps[place].coached for sap in saps[: place + 1])
            return sap_title(saps[place], number)
        if agent in self.scenario.level.coachable:
            if self.scenario.played_by(self.team).coaching.rules_of(name) and not saps:
                return "waits: no rule"
            return "hesitated" if saps else "has no SAPs"
        if agent.brain is Brain.CAPTURED:
            return agent.double
        return f"brain: {self.game.brains.get(name, agent.brain)}"

    @cached_property
    def _movers(self) -> list[Agent]:
        return [agent for agent in self.scenario.agents if agent.can_move]

    def scene(self, time: float, with_trails: bool, with_ghost: bool) -> Scene:
        """Return the board at a time in turns, which may run past the end while a capture fades."""
        pieces, trails = [], []
        length = max(_TRAIL_INK // max(len(self._movers), 1) ** 2, _SHORTEST_TRAIL)
        if with_ghost and self.ghost:
            for agent in self._movers:
                if agent.role is not Role.PREY and (piece := self._piece(self.ghost, agent, time)):
                    pieces.append(replace(piece, look=PieceStyle.GHOST))
                    trails.append(
                        Trail(
                            _walked(self.ghost, agent.name, int(time), piece)[-length:],
                            "muted",
                            True,
                        )
                    )
        for agent in self.scenario.agents:
            piece = self._piece(self.game, agent, time)
            if piece and agent.signals and self.game.turns:
                piece = replace(
                    piece,
                    signal=self.order(
                        agent.name, self.game.latest_choice(agent.name, int(time))
                    ).signal,
                )
            pieces += [piece] if piece else []
            if with_trails and agent.can_move and agent.name in self.game.trace[0]:
                trails.append(
                    Trail(_walked(self.game, agent.name, int(time), piece)[-length:], agent.role)
                )
        bursts = tuple(
            CatchAnimation((pose.x, pose.y), min((time - turn) / BURST_TURNS, 1))
            for _, turn, pose in self.game.captures
            if turn <= time
        )
        return Scene(
            self.scenario.world,
            tuple(pieces),
            trails=tuple(trails),
            bursts=bursts,
            places=self.scenario.level.places,
        )

    def _piece(self, game: Recording, agent: Agent, time: float) -> Piece | None:
        turn, part = (int(time), time % 1) if time < game.turns else (game.turns, 0.0)
        if (pose := game.trace[turn].get(agent.name)) is None:
            return None
        dx, dy = (
            self.scenario.world.offset(pose, game.picture(turn + 1)[agent.name]) if part else (0, 0)
        )
        made = game.actions[turn if part else max(turn - 1, 0)] if game.turns else {}
        return Piece(
            agent,
            pose.x + dx * part,
            pose.y + dy * part,
            pose.facing,
            action=made.get(agent.name, Action.STAY),
        )


def _walked(game: Recording, name: str, turn: int, piece: Piece | None) -> tuple[Point, ...]:
    """A game that is stuck walks nothing new."""
    last = turn if game.stuck_at is None else min(turn, game.stuck_at)
    points: list[Point] = [
        (pose.x, pose.y) for board in game.trace[: last + 1] if (pose := board.get(name))
    ]
    return (*points, (piece.x, piece.y)) if piece and last == turn else tuple(points)
