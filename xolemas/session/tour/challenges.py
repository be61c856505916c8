"""The three challenges of the tour. In each, the hunters fail until the user draws something."""

from pathlib import Path
from typing import NamedTuple

from xolemas_core.files.shipped_scenarios import TOUR_FOLDER
from xolemas_core.model import Cell, Tactic


class Challenge(NamedTuple):
    """A small scenario, the drawing that solves it, and the words that go with it."""

    file: Path
    title: str
    hunter: str
    """Whom to draw for."""
    problem: str
    task: str
    correction: str
    """For a drag that taught nothing."""
    help: str
    """For a drawing after which the hunters still fail."""
    praise: str
    route: tuple[Cell, ...] = ()
    """The corners of a route that solves it, if a route is what to draw."""
    tactic: Tactic | None = None
    """Otherwise, the tactic to give."""
    moment: int | None = None
    """The turn of the live game to draw at. None stands for the situation board."""
    needs_learning: bool = False
    turns_a_second: float = 6
    """How fast its games are shown before learning. A short game needs time to be taken in."""


CHALLENGES = (
    Challenge(
        TOUR_FOLDER / "route.toml",
        "Draw a route",
        "Rex",
        problem="By himself, Rex runs into the fence, as the small live game shows.",
        task="Press on Rex, and drag along the dashed line to the cat.",
        correction="That only moved someone. Choose Draw route below the board, then drag Rex.",
        help="Rex did not get there. Drag from Rex again, all the way onto the cat.",
        praise="Rex follows your route, and gets the cat. That is coaching: you draw, he does it.",
        route=((1, 3), (4, 6), (8, 6), (9, 2), (13, 2), (16, 5)),
    ),
    Challenge(
        TOUR_FOLDER / "moment.toml",
        "Fix a bad move",
        "Ada",
        problem="Ada sees the thief, and walks on.",
        task="The game is paused. Drag her green handle onto the thief.",
        correction="Nearly. Drag the small green handle beside Ada, and let go on the thief.",
        help="The thief is still free. Press Try again, and tell her to chase while she sees him.",
        praise="You gave Ada a rule: whenever she sees the thief, she chases. "
        "You can grab anyone in a live game like that.",
        tactic=Tactic.CHASE,
        moment=9,
    ),
    Challenge(
        TOUR_FOLDER / "teamwork.toml",
        "Make a team",
        "Bo",
        problem="Both ghosts trail after the rabbit, and never catch it.",
        task="Drag Bo's green handle towards the rabbit, and let go on “cut off”.",
        correction="Nearly. Drag Bo's small green handle, and let go on the words “cut off”.",
        help="The rabbit still gets away. Press Try again, and give Bo “cut off”.",
        praise="Caught, together! Their first try failed, and then they learned to use your idea.",
        tactic=Tactic.CUT_OFF,
        needs_learning=True,
        turns_a_second=12,
    ),
)
