"""Situation-action pairs, and teams made of them."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from xolemas_core.model.action import Action
from xolemas_core.model.catalogue import Tactic
from xolemas_core.model.frozen_map import FrozenMap
from xolemas_core.model.orders import Awareness, Order, Situation
from xolemas_core.model.pose import Picture
from xolemas_core.model.rule import Rule, new_sap_id
from xolemas_core.model.world import World

Weights = FrozenMap[str, FrozenMap[str, int]]
"""By observer, then by the agent observed."""

Content = tuple[str, Situation, Order]

MUST_REACH = 4
"""The reach of a Must SAP that is given none."""


@dataclass(frozen=True)
class Sap:
    """A picture that places every agent, and what one of them should do in it."""

    agent: str
    picture: Picture
    action: Action | Tactic
    reach: int = 0
    coached: bool = True
    must: bool = False
    """Learning puts playing it before winning.

    It always has a reach, within which nothing learned can decide.
    """
    id: int = field(default_factory=new_sap_id, compare=False)
    """Survives `dataclasses.replace`, so that a selection follows a SAP through edits.

    It is not saved.
    """
    play: str = ""
    """The name of the play that it belongs to."""
    place: str = ""
    signal: str = ""
    awareness: Awareness = field(default_factory=Awareness)
    is_flaw: bool = False
    """A deliberate mistake, which makes its team easier to escape.

    It counts only within its reach.
    """
    target: str = ""
    distance: int | None = None
    become: str = ""

    def __post_init__(self) -> None:
        if self.must and not self.reach:
            object.__setattr__(self, "reach", MUST_REACH)

    @classmethod
    def of(cls, agent: str, situation: Situation, order: Order, **more: Any) -> "Sap":
        """Return the SAP that gives an agent an order in a situation."""
        return cls(
            agent, situation.picture, awareness=situation.awareness, **order._asdict(), **more
        )

    @property
    def situation(self) -> Situation:
        """Its picture, with what the agent is aware of there."""
        return Situation(self.picture, self.awareness)

    @property
    def order(self) -> Order:
        """All that it tells its agent to do."""
        return Order(self.action, self.place, self.signal, self.target, self.distance, self.become)

    @property
    def content(self) -> Content:
        """Who does what where. A coached SAP and its copy in a saved team have this in common."""
        return self.agent, self.situation, self.order

    def copy(self) -> "Sap":
        """Return an equal SAP with an id of its own."""
        return replace(self, id=new_sap_id())


class Experience(StrEnum):
    """What a team last learned against. All but the first are values of the setting `opponents`."""

    ONE_GAME = "one-game"
    """The same starts and the same prey every time, and perhaps some drills."""
    SCENARIO = "scenario"
    VARIED = "varied"
    PERFECT = "perfect"


@dataclass(frozen=True)
class Team:
    """Every agent's whole list of SAPs, and weights that replace the scenario's."""

    saps: tuple[Sap, ...] = ()
    weights: Weights = field(default_factory=FrozenMap)
    home: World | None = None
    """The world of its pictures, if it is from another level and has yet to be moved to this one.
    """
    hesitate: FrozenMap[str, float] = field(default_factory=FrozenMap)
    """In place of the scenario's, for the learning agents that it names."""
    rules: tuple[Rule, ...] = ()
    """Those that its file had. They count only for agents that the scenario gives no rules."""
    left_out: int = field(default=0, compare=False)
    """The learned SAPs of its file that are about a zone, an item or a goal that is not here."""
    learned_against: Experience | None = field(default=None, compare=False)
    """None if it has not learned, or if that is not known."""

    def of(self, agent: str) -> tuple[Sap, ...]:
        """Return one agent's SAPs, in order."""
        return self._lists.get(agent, ())

    @cached_property
    def _lists(self) -> dict[str, tuple[Sap, ...]]:
        lists: dict[str, list[Sap]] = {}
        for sap in self.saps:
            lists.setdefault(sap.agent, []).append(sap)
        return {agent: tuple(saps) for agent, saps in lists.items()}

    @property
    def learned(self) -> tuple[Sap, ...]:
        """The SAPs that were not coached."""
        return tuple(sap for sap in self.saps if not sap.coached)

    @property
    def flawless(self) -> "Team":
        """A copy without the flaws and hesitation of the difficulty dial."""
        return replace(
            self, saps=tuple(sap for sap in self.saps if not sap.is_flaw), hesitate=FrozenMap()
        )

    @property
    def as_opponent(self) -> "Team":
        """A copy for others to learn against.

        Agents that have no SAPs in it learn, and so lose its hesitation and its rules.
        """
        return replace(
            self,
            hesitate=FrozenMap(item for item in self.hesitate.items() if self.of(item[0])),
            rules=tuple(rule for rule in self.rules if self.of(rule.agent)),
        )

    def under(self, coaching: tuple[Sap, ...]) -> "Team":
        """Return what was learned, behind other coaching."""
        return replace(self, saps=coaching + self.learned)
