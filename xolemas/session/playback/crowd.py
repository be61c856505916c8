"""Where the other teams of the population are at a moment of the same game."""

from collections.abc import Sequence

from xolemas.session.scene import Piece
from xolemas_core.model import Facing, Level, Pose
from xolemas_core.model.study_results import Walk

_MOST_FIGURES = 16


def crowd_at(level: Level, walks: Sequence[Walk], time: float) -> list[Piece]:
    """Return a figure for each different step that is under way. Those whose game is over go."""
    turn, part = int(time), time % 1
    steps = dict.fromkeys(
        (name, tuple(poses[turn : turn + 2].ravel().tolist()))
        for name, poses in walks
        if turn + 1 < len(poses)
    )
    pieces = []
    for name, (x, y, facing, next_x, next_y, _) in list(steps)[:_MOST_FIGURES]:
        dx, dy = level.world.offset(Pose(x, y), Pose(next_x, next_y))
        piece = Piece(
            level.agent(name), x + dx * part, y + dy * part, Facing(facing), faces_left=dx < 0
        )
        pieces.append(piece)
    return pieces
