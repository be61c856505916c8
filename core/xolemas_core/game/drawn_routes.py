"""Packs the routes of plays, and measures how far a game walks them."""

from collections.abc import Collection, Sequence
from itertools import groupby

import numpy as np

from xolemas_core.game.packed_scenario import PackedScenario, turns_traced
from xolemas_core.game.result_reading import outcome_of
from xolemas_core.kernels import records
from xolemas_core.kernels.arrays import DrawnRoutes
from xolemas_core.kernels.codes import NONE
from xolemas_core.kernels.search.coaching_adherence import walk_drawn_routes
from xolemas_core.model import DrawnPlay, Drill, Scenario


def pack_drawn_routes(
    scenario: Scenario, plays: Sequence[DrawnPlay], starts: Sequence[Drill], who: Collection[str]
) -> DrawnRoutes:
    """Pack the routes that some agents have in some plays.

    A play is walked in the game that begins on its board if `starts` has one, or else in the
    ordinary games. The route of an agent with tactics says what to aim for, not where to step, so
    it is left out.
    """
    drawn_routes, cells = [], list[tuple[int, int, int]]()
    for play in plays:
        boards = [None if start.trick else start.picture for start in starts]
        drill = boards.index(play.picture) if play.picture in boards else NONE
        for number, agent in enumerate(scenario.agents):
            if agent.name in who and agent.name in play.routes and not agent.tactics:
                passed = [(*cell, 0) for cell, _ in groupby(play.cells(scenario.world, agent.name))]
                drawn_routes.append((number, drill, len(cells), len(passed)))
                cells += passed
    return DrawnRoutes(np.array(drawn_routes, records.DRAWN_ROUTE), np.array(cells, records.POSE))


def share_of_play(packed: PackedScenario, play: DrawnPlay, stream: int) -> float:
    """Return how much of a play's least walked route the packed scenario's team walks.

    The game begins on the play's board.
    """
    drawn_routes = pack_drawn_routes(packed.scenario, [play], [], play.routes)
    shares = np.zeros(len(drawn_routes.drawn_routes))
    trace, result = packed.trace(packed.set_games([play.as_drill], stream))
    walk_drawn_routes(
        trace, turns_traced(result), outcome_of(result).hunters_won, drawn_routes, shares
    )
    return float(shares.min(initial=1))
