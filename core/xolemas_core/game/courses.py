"""Packs the routes of plays, and measures how far a game walks them."""

from collections.abc import Collection, Sequence
from itertools import groupby

import numpy as np

from xolemas_core.game.arena import Arena, turns_traced
from xolemas_core.kernels import arrays
from xolemas_core.kernels.arrays import NONE, Courses
from xolemas_core.kernels.fidelity import walk_courses
from xolemas_core.model import Picture, Scenario, SetPlay


def pack_courses(
    scenario: Scenario, plays: Sequence[SetPlay], starts: Sequence[Picture], who: Collection[str]
) -> Courses:
    """A play is walked in the game that begins on its board if `starts` has one, or else in the ordinary games.

    The route of an agent with tactics says what to aim for, not where to step, so it is no course.
    """
    courses, cells = [], list[tuple[int, int, int]]()
    for play in plays:
        drill = starts.index(play.picture) if play.picture in starts else NONE
        for number, agent in enumerate(scenario.agents):
            if agent.name in who and agent.name in play.routes and not agent.tactics:
                passed = [(*cell, 0) for cell, _ in groupby(play.cells(scenario.world, agent.name))]
                courses.append((number, drill, len(cells), len(passed)))
                cells += passed
    return Courses(np.array(courses, arrays.COURSE), np.array(cells, arrays.POSE))


def share_of_play(arena: Arena, play: SetPlay, stream: int) -> float:
    """How much of its least walked route the arena's team walks, in a game that begins on the play's board."""
    courses = pack_courses(arena.scenario, [play], [], play.routes)
    shares, (trace, result) = np.zeros(len(courses.courses)), arena.trace(arena.set_games([play.picture], stream))
    walk_courses(trace, turns_traced(result), bool(result["caught"]), courses, shares)
    return float(shares.min(initial=1))
