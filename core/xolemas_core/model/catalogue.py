"""The catalogue of senses, tactics and brains: one row for each.

A row gives the name in files and exports, the words on screen, and all else that is not behaviour.
Its place gives its code in the kernels. The behaviour is a function in `kernels/decide` and one in
`export/portable`.
"""

from enum import Enum, StrEnum, auto
from typing import NamedTuple, Self

from xolemas_core.model import limits


class SenseReading(NamedTuple):
    """A whole number, or a row of them, that an agent works out from the board."""

    name: str
    weight: int = 0
    """What the square of its difference adds to the distance between two situations."""
    size: int = 1


class Sense(StrEnum):
    """What goes into an agent's situations."""

    OFFSETS = (
        "offsets",
        "Where everybody stands, seen from this agent, as in the paper. "
        "It ties a team to its level.",
    )
    PATHS = (
        "paths",
        "The steps to the prey and between teammates, and who is nearest.",
        SenseReading("own_path", 1),
        SenseReading("mate_path", 1),
        SenseReading("apart", 1),
        SenseReading("rank", 16),
    )
    SIDES = (
        "sides",
        "Whether a teammate comes at the prey from the same side.",
        SenseReading("same_side", 9),
    )
    WALLS = (
        "walls",
        "The walls next to it, and how many ways out the prey has.",
        SenseReading("exits", 1),
        SenseReading("wall", 1, size=4),  # from north, clockwise
    )
    SIGHT = "sight", "Whether there is a clear line to the prey.", SenseReading("contact", 2)
    SIGNALS = "signals", "The signals that its teammates raise."

    meaning: str
    readings: tuple[SenseReading, ...]

    def __new__(cls, key: str, meaning: str = "", *readings: SenseReading) -> Self:
        """Make a member from its row."""
        sense = str.__new__(cls, key)
        sense._value_, sense.meaning, sense.readings = key, meaning, readings
        return sense


MAZE_SENSES = tuple(sense for sense in Sense if sense is not Sense.OFFSETS)
"""The senses that mean the same on any level."""

READINGS = (
    *(reading for sense in Sense for reading in sense.readings),
    # The weights of these depend on the scenario.
    SenseReading("quarry_across"),
    SenseReading("quarry_down"),
    SenseReading("signal", size=limits.SIGNALS),
    SenseReading("mood"),
)
READING_SLOTS = tuple((one.name, index) for one in READINGS for index in range(one.size))
"""Every number that an agent can sense, as its reading's name and its place in that row."""


def reading_slot(name: str) -> int:
    """Return where the reading of that name begins in `READING_SLOTS`."""
    return READING_SLOTS.index((name, 0))


class TacticSubject(Enum):
    """What a tactic is about. To draw the tactic, its handle is dropped on that."""

    QUARRY = auto()
    TEAMMATE = auto()
    PLACE = auto()
    ITSELF = auto()
    TARGET_AGENT = auto()
    """Any other agent, which the order names as its `target`."""
    ANY_TARGET = auto()
    """An agent, a place, a zone or a kind of item, likewise."""
    TARGET_ZONE = auto()


class ArrowShape(Enum):
    """How a tactic is drawn, from its agent to its subject."""

    TOWARDS = auto()
    AROUND = auto()
    AWAY = auto()
    RING = auto()


class Tactic(StrEnum):
    """An action that becomes a step only on the board where it is taken."""

    CHASE = (
        "chase",
        "Take the shortest path to the prey. With no contact, search.",
        TacticSubject.QUARRY,
        ArrowShape.TOWARDS,
    )
    CUT_OFF = (
        "cut-off",
        "Go where the prey will flee from the teammates.",
        TacticSubject.QUARRY,
        ArrowShape.AROUND,
    )
    SPREAD_OUT = (
        "spread-out",
        "Step away from the nearest teammate.",
        TacticSubject.TEAMMATE,
        ArrowShape.AWAY,
    )
    KEEP_AWAY = "keep-away", "Step away from the other side.", TacticSubject.QUARRY, ArrowShape.AWAY
    WAIT = "wait", "Stay where it is.", TacticSubject.ITSELF, ArrowShape.RING
    GO_TO = (
        "go-to",
        "Take the shortest path to a marked place, and wait there.",
        TacticSubject.PLACE,
        ArrowShape.TOWARDS,
    )
    PATROL = (
        "patrol",
        "Walk the patrol, from point to point and round again.",
        TacticSubject.ITSELF,
        ArrowShape.RING,
    )
    AMBUSH = (
        "ambush",
        "Head for the cell some steps ahead of the prey, following the corridor.",
        TacticSubject.QUARRY,
        ArrowShape.AROUND,
        4,
    )
    HOLD = "hold", "Keep some steps from the prey.", TacticSubject.QUARRY, ArrowShape.TOWARDS, 3
    CIRCLE = (
        "circle",
        "Take a share of a ring round the prey, without passing through it.",
        TacticSubject.QUARRY,
        ArrowShape.AROUND,
        3,
    )
    SEARCH = (
        "search",
        "Go where the prey was last known, then where it may have got to unseen.",
        TacticSubject.ITSELF,
        ArrowShape.RING,
    )
    FOLLOW = (
        "follow",
        "Stay within some steps of another agent, and out of its way.",
        TacticSubject.TARGET_AGENT,
        ArrowShape.TOWARDS,
        2,
    )
    GUARD = (
        "guard",
        "Stand between the prey and an agent, a place, a zone or a kind of item.",
        TacticSubject.ANY_TARGET,
        ArrowShape.TOWARDS,
        2,
    )
    HERD = (
        "herd",
        "Get behind the prey, and press it towards a zone.",
        TacticSubject.TARGET_ZONE,
        ArrowShape.AROUND,
        3,
    )
    ADVANCE = (
        "advance",
        "For a prey: take the quickest way to the nearest item, and then to what it must reach.",
        TacticSubject.ITSELF,
        ArrowShape.RING,
    )
    CORNER = (
        "corner",
        "Take the step that, with the teammates, leaves the prey the least ground nearby.",
        TacticSubject.QUARRY,
        ArrowShape.AROUND,
        16,
    )
    OUTWIT = (
        "outwit",
        "Think some turns ahead for the step that catches a fleeing prey soonest.",
        TacticSubject.QUARRY,
        ArrowShape.AROUND,
        24,
    )

    meaning: str
    subject: TacticSubject
    arrow: ArrowShape
    usual_distance: int
    """The `distance` of an order that gives none, or 0 if the tactic takes no distance."""

    def __new__(
        cls,
        key: str,
        meaning: str = "",
        subject: TacticSubject = TacticSubject.QUARRY,
        arrow: ArrowShape = ArrowShape.TOWARDS,
        usual_distance: int = 0,
    ) -> Self:
        """Make a member from its row."""
        tactic = str.__new__(cls, key)
        tactic._value_, tactic.meaning, tactic.subject, tactic.arrow = key, meaning, subject, arrow
        tactic.usual_distance = usual_distance
        return tactic


class Brain(StrEnum):
    """What chooses an agent's actions."""

    LEARN = "learn", "coach it, and it learns"
    STILL = "still", "never moves"
    FLEE = "flee", "straight away"
    CHASE = "chase", "straight at the prey"
    FLEE_PATH = "flee-path", "knows the ways", True
    CHASE_PATH = "chase-path", "round walls", True
    RANDOM = "random", "any step"
    STRAIGHT = "straight", "until it bumps"
    ERRAND = "errand", "from place to place", True
    CUNNING = "cunning", "keeps its ground", True
    MIXED = "mixed", "another in each game"
    CAPTURED = "captured", "a player's double"
    SEEK = "seek", "plays to win", True
    LAPS = "laps", "round and round one block"

    meaning: str
    finds_paths: bool

    def __new__(cls, key: str, meaning: str = "", finds_paths: bool = False) -> Self:
        """Make a member from its row."""
        brain = str.__new__(cls, key)
        brain._value_, brain.meaning, brain.finds_paths = key, meaning, finds_paths
        return brain
