"""What an agent with limited sight sees, and where it takes an unseen quarry to be."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from xolemas_core.game.decision_probe import DecisionProbe
from xolemas_core.game.interruption import check_stop
from xolemas_core.game.stepped_game import LIKELY, UNSEARCHED, SteppedGame
from xolemas_core.kernels.arrays import Array
from xolemas_core.model import Action, Cell, Recording, Scenario, Team

_MOST_SEARCH_MAPS = 3000
_FARTHEST_UNSEARCHED = 48
"""In cells from the agent, so that the maps of a long game on a large level stay small."""

Viewpoint = tuple[Cell, Action]
"""A cell, and the step that an agent looks along from it. `stay` looks all round."""


class CellPatch(NamedTuple):
    """Some cells of the board, within their bounding box."""

    corner: Cell
    is_in: Array
    """bool[y, x], from that corner on."""

    @classmethod
    def of(cls, is_in: Array, corner: Cell = (0, 0)) -> "CellPatch":
        """Return the cells that are set in bool[y, x], which begins at a corner."""
        rows, columns = np.nonzero(is_in)
        if not len(rows):
            return cls(corner, np.zeros((0, 0), bool))
        left, top = int(columns.min()), int(rows.min())
        window = is_in[top : rows.max() + 1, left : columns.max() + 1]
        return cls((corner[0] + left, corner[1] + top), window.copy())

    def holds(self, cell: Cell) -> bool:
        """Return whether a cell of the board is one of them."""
        height, width = self.is_in.shape
        x, y = cell[0] - self.corner[0], cell[1] - self.corner[1]
        return 0 <= x < width and 0 <= y < height and bool(self.is_in[y, x])


class SearchMap(NamedTuple):
    """Where an agent takes its unseen quarry to be, on one turn."""

    likely: CellPatch
    """The cells that the quarry can have reached since it was last known."""
    unsearched: CellPatch
    """With none of those left, the ground that a search has yet to look at."""


def fields_of_view(
    scenario: Scenario, name: str, viewpoints: Iterable[Viewpoint]
) -> dict[Viewpoint, CellPatch]:
    """Return what an agent sees from each of some viewpoints."""
    probe, views = DecisionProbe(scenario, Team(), name), {}
    for cell, heading in set(viewpoints):
        check_stop()
        if scenario.world.contains(*cell):
            views[cell, heading] = CellPatch.of(probe.visible(cell, heading))
    return views


def search_maps(scenario: Scenario, team: Team, game: Recording, name: str) -> list[SearchMap]:
    """Return an agent's search map on each board of a game, for as long as that can be repeated."""
    if game.trace[0].keys() != scenario.level.agents_by_name.keys():
        return []
    match, maps = SteppedGame(scenario, team, 0, game.trace[0]), []
    for board in game.trace[: min(game.turns, _MOST_SEARCH_MAPS)]:
        check_stop()
        if match.is_over or name not in board:
            break
        match.repeat(game)
        marks, (x, y, _), reach = match.search_map(name), board[name], _FARTHEST_UNSEARCHED
        left, top = max(x - reach, 0), max(y - reach, 0)
        near = marks[top : y + reach + 1, left : x + reach + 1]
        maps.append(
            SearchMap(CellPatch.of(marks == LIKELY), CellPatch.of(near == UNSEARCHED, (left, top)))
        )
    return maps
