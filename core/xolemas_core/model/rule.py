"""Rules: the firm SAPs, which are always obeyed when their conditions hold."""

import itertools
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from xolemas_core.model.orders import (
    Awareness,
    Contact,
    Order,
    Verb,
    takes_place,
    takes_target,
    usual_distance,
)
from xolemas_core.model.pose import Picture

new_sap_id = itertools.count(1).__next__
"""Rules and other SAPs share it, so ids tell the order in which a file had them."""

Range = tuple[int, int]
"""The least and the most, both included."""


class Conditions(NamedTuple):
    """When a rule applies. All must hold, and one that is left at its default always does."""

    contact: frozenset[Contact] = frozenset()
    """The agent's contact is one of these."""
    steps: Range | None = None
    """From the agent to where it believes its quarry to be. Never with unknown contact."""
    mate_steps: Range | None = None
    """From the agent to its nearest teammate."""
    nearest: bool | None = None
    """Whether no teammate is nearer to the quarry. Neither holds with unknown contact."""
    surrounded: int | None = None
    """The team's members within so many cells of the quarry have it within their convex hull."""
    heard: frozenset[str] = frozenset()
    mood: str = ""
    mood_turns: Range | None = None
    zone: str = ""
    """The agent's anchor is in this zone. Files call it `in`."""
    quarry_in: str = ""
    """The quarry, where the agent believes it to be, is in this zone."""
    taken: Range | None = None
    """The items that have been taken so far."""

    @property
    def counts_steps(self) -> bool:
        """Whether it needs distances along paths."""
        return (self.steps, self.mate_steps, self.nearest) != (None, None, None)


@dataclass(frozen=True)
class Rule:
    """What an agent does whenever some conditions hold, unless an earlier rule of its applies."""

    agent: str
    when: Conditions
    actions: tuple[Verb, ...]
    """With several, the nearest other SAP that has one of them decides, or else the first."""
    place: str = ""
    signal: str = ""
    target: str = ""
    distance: int | None = None
    become: str = ""
    picture: Picture | None = None
    """It illustrates the rule, and has no effect on play."""
    awareness: Awareness = field(default_factory=Awareness)
    """Part of the illustration."""
    id: int = field(default_factory=new_sap_id, compare=False)
    """Survives `dataclasses.replace`, so that a selection follows a rule through edits."""

    @property
    def orders(self) -> tuple[Order, ...]:
        """An order for each action, with those of the rule's keys that apply to it."""
        return tuple(
            Order(
                action,
                self.place if takes_place(action) else "",
                self.signal,
                self.target if takes_target(action) else "",
                self.distance if usual_distance(action) else None,
                self.become,
            )
            for action in self.actions
        )

    @property
    def leaves_choice(self) -> bool:
        """Whether hints and learning choose among its actions."""
        return len(self.actions) > 1

    def with_actions(self, actions: tuple[Verb, ...]) -> "Rule":
        """Return a copy with other actions, and without the keys that none of them takes."""
        return replace(
            self,
            actions=actions,
            place=self.place if any(map(takes_place, actions)) else "",
            target=self.target if any(map(takes_target, actions)) else "",
            distance=self.distance if any(map(usual_distance, actions)) else None,
        )
