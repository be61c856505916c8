"""Orders, what an agent is aware of, and places to go to."""

import itertools
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from xolemas_core.model.action import Action
from xolemas_core.model.catalogue import Tactic, TacticSubject
from xolemas_core.model.pose import Cell, Picture

_ids = itertools.count(1)


Verb = Action | Tactic


def takes_place(verb: Verb) -> bool:
    """Return whether an action needs a `place`."""
    return isinstance(verb, Tactic) and verb.subject is TacticSubject.PLACE


def takes_target(verb: Verb) -> bool:
    """Return whether an action needs a `target`."""
    subjects = TacticSubject.TARGET_AGENT, TacticSubject.ANY_TARGET, TacticSubject.TARGET_ZONE
    return isinstance(verb, Tactic) and verb.subject in subjects


def usual_distance(verb: Verb) -> int:
    """Return the default `distance` of an action, or 0 if it takes none."""
    return verb.usual_distance if isinstance(verb, Tactic) else 0


class Order(NamedTuple):
    """All that a SAP tells its agent to do."""

    action: Action | Tactic
    place: str = ""
    """For `go-to`."""
    signal: str = ""
    target: str = ""
    """One of `Level.targets`, for the tactics that take one."""
    distance: int | None = None
    """For the tactics that take one. None stands for their usual distance."""
    become: str = ""
    """The mood that the agent is in from its next choice."""


class Contact(StrEnum):
    """What an agent knows of its quarry: the nearest prey or, for a prey, the nearest hunter."""

    UNKNOWN = "unknown"
    REMEMBERED = "remembered"
    SEEN = "seen"


class Awareness(NamedTuple):
    """The part of a situation that the pieces of its picture cannot show."""

    contact: Contact = Contact.SEEN
    """With limited sight. A quarry that is drawn out of sight counts as remembered."""
    heard: frozenset[str] = frozenset()
    quarry: str = ""
    """If it is not the nearest in the picture."""
    mood: str = ""
    """If it is not the agent's first."""


class Situation(NamedTuple):
    """A board, and what one agent is aware of on it."""

    picture: Picture
    awareness: Awareness = Awareness()


@dataclass(frozen=True)
class Place:
    """A named cell that agents can be sent to."""

    name: str
    cell: Cell
    id: int = field(default_factory=_ids.__next__, compare=False, repr=False)
    """Survives `dataclasses.replace`, so that SAPs follow a place that is renamed.

    It is not saved.
    """
