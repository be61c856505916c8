"""The numbers by which kernels know actions, roles, brains and the like.

Agents are numbered in the order of the file, and actions in tie-breaking order.
"""

import numpy as np

from xolemas_core.model import Action, Brain, Contact, Role, Sense, Tactic, limits
from xolemas_core.model.catalogue import READING_SLOTS
from xolemas_core.model.cues import Cue
from xolemas_core.model.outcome import EndReason

ACTIONS = tuple(Action)
STEP_X, STEP_Y = (np.array([action.step[axis] for action in ACTIONS]) for axis in (0, 1))
QUARTERS = np.array([action.quarters for action in ACTIONS])
ACTION_COUNT = len(ACTIONS)
STAY = ACTIONS.index(Action.STAY)
VERB_COUNT = ACTION_COUNT + len(Tactic)
ALL_VERBS = (1 << VERB_COUNT) - 1

# A set of actions is a bit mask.
STAY_BIT = 1 << STAY
STEP_BITS = sum(1 << code for code, action in enumerate(ACTIONS) if action.step != (0, 0))
START_BIT = 1 << ACTION_COUNT
CORNER_BITS = np.array(
    [sum(1 << ACTIONS.index(Action(way)) for way in a) if all(a.step) else 0 for a in ACTIONS]
)
"""For a diagonal step, the two straight ones beside it."""


OPPOSITE = np.array(
    [ACTIONS.index(next(b for b in ACTIONS if b.step == (-a.step[0], -a.step[1]))) for a in ACTIONS]
)
"""For a step, the one straight back. For any other action, STAY."""

ROLES = tuple(Role)
HUNTER, PREY = ROLES.index(Role.HUNTER), ROLES.index(Role.PREY)

WINNERS = None, Role.HUNTER, Role.PREY
NOBODY_WON, HUNTERS_WON, PREY_WON = range(len(WINNERS))
END_REASONS = tuple(EndReason)
CAUGHT = END_REASONS.index(EndReason.CAUGHT)
OBJECTIVE = END_REASONS.index(EndReason.OBJECTIVE)
UNDECIDED = END_REASONS.index(EndReason.UNDECIDED)

BRAINS = tuple(Brain)
(
    LEARN,
    STILL,
    FLEE,
    CHASE,
    FLEE_PATH,
    CHASE_PATH,
    RANDOM,
    STRAIGHT,
    ERRAND,
    CUNNING,
    MIXED,
    CAPTURED,
    SEEK,
    LAPS,
) = range(len(BRAINS))


CONTACTS = tuple(Contact)
UNKNOWN, REMEMBERED, SEEN = range(len(CONTACTS))

IMMOVABLE, SETTLED, TRAVELLING, FLEEING = range(4)
"""What teammates can tell of an agent's latest choice.

One that is SETTLED is where it wants to be. It and one that is TRAVELLING may be asked to give way.
"""

MOST_IDLE = 7

SENSES = tuple(Sense)
SIGNALS = limits.SIGNALS
SLOT_COUNT = len(READING_SLOTS)

ACROSS, DOWN, FACING, SENSED = range(4)
"""What a feature measures. SENSED has a place in `MIND.sensed` added to it."""

CUES = tuple(Cue)
CUE_COUNT = len(CUES)
KEY_FACTOR, KEY_PRIME = 4099, 2**40 - 87
"""For folding cues into one key. No step of that passes 2**53, so any language can do the same."""

ENDLESS = 2.0**52
"""The period of what does not wrap.

Whole numbers up to it, and their differences, are exact in a float64.
"""

NONE = -1
FAR = 2**40
"""More steps than any path has."""
NEVER_TAKEN = 2**31 - 1
