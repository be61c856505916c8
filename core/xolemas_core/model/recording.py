"""One game, turn by turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple, TypeVar

from xolemas_core.model.action import Action
from xolemas_core.model.catalogue import Brain
from xolemas_core.model.orders import Awareness, Contact, Order, Situation
from xolemas_core.model.outcome import Outcome
from xolemas_core.model.pose import Cell, Picture, Pose

T = TypeVar("T")


class CatchEvent(NamedTuple):
    """When and where a prey was caught."""

    prey: str
    turn: int
    pose: Pose


class QuarryBelief(NamedTuple):
    """What an agent knew of its quarry on one board."""

    awareness: Awareness
    cell: Cell
    quarry: str
    """Empty if it is unknown."""
    heading: Action = Action.N
    """The way that the agent itself looks."""


class DoubleDecision(NamedTuple):
    """How a double came to a choice."""

    edge: int
    level: int
    """The place of the view that matched, among the double's."""
    quarters: int
    """The clockwise turns of the board that it took to match."""
    is_sequel: bool
    """Whether the edge goes on from the one before."""


@dataclass(frozen=True)
class Recording:
    """A game that was played, with what is known of why each agent chose."""

    outcome: Outcome
    fitness: int
    trace: tuple[Picture, ...]
    """The start and each turn's end, without prey that are caught."""
    actions: tuple[Mapping[str, Action], ...]
    """Each turn's new choices; a busy agent makes none."""
    deciders: tuple[Mapping[str, int], ...]
    """For each choice that a SAP made, the SAP's place in its agent's list."""
    captures: tuple[CatchEvent, ...]
    stuck_at: int | None
    """The turn from which the game only repeats itself, if there is one."""
    beliefs: Mapping[str, Sequence[QuarryBelief]]
    """Of the agents with senses, moods, rules or limited sight, on each board but the last."""
    brains: Mapping[str, Brain]
    """What the mixed ones turned out to be."""
    double_decisions: Mapping[tuple[str, int], DoubleDecision] = field(default_factory=dict)
    """By agent and turn, the choices that doubles made."""
    rules_applied: Mapping[tuple[str, int], int] = field(default_factory=dict)
    """By agent and turn, the rule that held for a choice: its place among the agent's rules."""
    orders: Mapping[tuple[str, int], Order] = field(default_factory=dict)
    """By agent and turn, the order behind each choice of an agent that has tactics or rules."""

    @classmethod
    def plain(
        cls,
        outcome: Outcome,
        fitness: int,
        trace: Sequence[Picture],
        actions: Sequence[Mapping[str, Action]],
    ) -> "Recording":
        """Return a recording from only what a file holds.

        A prey was caught after its last step, or else where it stood.
        """
        captures = []
        for turn, (before, after) in enumerate(pairwise(trace)):
            for name in before.keys() - after.keys() if len(after) < len(before) else ():
                (x, y, facing), (dx, dy) = before[name], actions[turn].get(name, Action.STAY).step
                has_run_in = any(pose[:2] == (x + dx, y + dy) for pose in after.values())
                captures.append(
                    CatchEvent(
                        name, turn + 1, Pose(x + dx, y + dy, facing) if has_run_in else before[name]
                    )
                )
        return cls(
            outcome,
            fitness,
            tuple(trace),
            tuple(actions),
            ({},) * len(actions),
            tuple(captures),
            None,
            {},
            {},
        )

    @property
    def turns(self) -> int:
        """How many turns were played."""
        return len(self.actions)

    def picture(self, turn: int) -> Picture:
        """Return the whole board after a turn. Prey that are gone stand where they were caught."""
        return self.trace[turn] | {
            capture.prey: capture.pose for capture in self.captures if capture.turn <= turn
        }

    def latest_choice(self, name: str, turn: int) -> int:
        """Return the last turn, up to this one, in which an agent chose.

        In a whole game, all do in the first.
        """
        return next(
            (t for t in range(min(turn, self.turns - 1), 0, -1) if name in self.actions[t]), 0
        )

    def belief(self, name: str, turn: int) -> QuarryBelief | None:
        """Return what an agent knew of its quarry after a turn, if it has senses or sight."""
        return self.beliefs[name][min(turn, self.turns - 1)] if self.beliefs.get(name) else None

    def situation(self, name: str, turn: int) -> Situation:
        """Return the board after a turn as one agent knows it.

        Its quarry stands where it was last seen.
        """
        picture, belief = self.picture(turn), self.belief(name, turn)
        if belief and belief.awareness.contact is Contact.REMEMBERED:
            picture |= {belief.quarry: Pose(*belief.cell, picture[belief.quarry].facing)}
        return Situation(picture, belief.awareness if belief else Awareness())

    def renamed(self, names: Mapping[str, str]) -> "Recording":
        """Return a plain copy with other names for some agents."""
        trace = [
            Picture((names.get(name, name), pose) for name, pose in board.items())
            for board in self.trace
        ]
        actions = [
            {names.get(name, name): action for name, action in made.items()}
            for made in self.actions
        ]
        return Recording.plain(self.outcome, self.fitness, trace, actions)

    def followed_by(self, more: "Recording") -> "Recording":
        """Return this game joined to one that goes on from its last board.

        `more` begins on its last board, and has the fitness of both.
        """
        return replace(
            more,
            outcome=more.outcome._replace(turns=self.turns + more.turns),
            trace=self.trace + more.trace[1:],
            actions=self.actions + more.actions,
            deciders=self.deciders + more.deciders,
            captures=self.captures
            + tuple(one._replace(turn=self.turns + one.turn) for one in more.captures),
            beliefs={
                name: [*self.beliefs[name], *beliefs] for name, beliefs in more.beliefs.items()
            },
            double_decisions=self._joined(self.double_decisions, more.double_decisions),
            rules_applied=self._joined(self.rules_applied, more.rules_applied),
            orders=self._joined(self.orders, more.orders),
        )

    def _joined(
        self, own: Mapping[tuple[str, int], T], later: Mapping[tuple[str, int], T]
    ) -> dict[tuple[str, int], T]:
        return {**own, **{(name, self.turns + turn): one for (name, turn), one in later.items()}}
