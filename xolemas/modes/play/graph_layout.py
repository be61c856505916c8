"""Where the nodes of an acting graph go: all of them, or those around one."""

import math
from functools import cached_property

from xolemas_core.model import Cell, Double, Picture
from xolemas_core.model.cues import LAST_RESORTS, Cue

_MOST_BRANCHES, _MOST_COLUMNS = 3, 2


class IndexedGraph:
    """A double, with its edges listed by node."""

    def __init__(self, double: Double) -> None:
        self.double = double
        self.leaving: list[list[int]] = [[] for _ in double.nodes]
        self._arriving: list[list[int]] = [[] for _ in double.nodes]
        for number, edge in enumerate(double.edges):
            self.leaving[edge.source].append(number)
            if edge.target is not None:
                self._arriving[edge.target].append(edge.source)
        view = next((view for view in double.view_order if view.least == 1), LAST_RESORTS[0])
        self._telling = [list(Cue).index(cue) for cue in view.cues]

    @cached_property
    def by_picture(self) -> dict[Picture, list[int]]:
        """The edges that leave each board."""
        found: dict[Picture, list[int]] = {}
        for node, edges in zip(self.double.nodes, self.leaving, strict=True):
            found.setdefault(node.picture, []).extend(edges)
        return found

    def whole(self) -> dict[int, Cell]:
        """Return a grid position for every node.

        In the order in which they were met, back and forth, so that a node stands beside the next.
        """
        width = max(math.ceil(math.sqrt(0.7 * len(self.leaving))), 2)
        rows = (divmod(node, width) for node in range(len(self.leaving)))
        return {
            node: (width - 1 - column if row % 2 else column, row)
            for node, (row, column) in enumerate(rows)
        }

    def around(self, focus: int) -> tuple[dict[int, Cell], list[int]]:
        """Return grid positions for a node's neighbours and for one like it, and list that.

        Time runs downwards, which suits the narrow column that they are shown in.
        """
        places, alike = dict[int, Cell](), list[int]()
        self._place(focus, 0, places)
        nodes, cues = self.double.nodes, self.double.nodes[focus].cues
        for node in (*range(focus + 1, len(nodes)), *range(focus)):
            if (column := max(x for x, _ in places.values()) + 1) >= _MOST_COLUMNS:
                break
            if node not in places and all(
                nodes[node].cues[cue] == cues[cue] for cue in self._telling
            ):
                self._place(node, column, places)
                alike.append(node)
        return places, alike

    def _place(self, centre: int, left: int, places: dict[int, Cell]) -> None:
        places[centre] = left, 0
        for way in (1, -1):
            found = dict.fromkeys(one for one in self._neighbours(centre, way) if one not in places)
            places |= {node: (left + x, way) for x, node in enumerate(list(found)[:_MOST_BRANCHES])}

    def _neighbours(self, node: int, way: int) -> list[int]:
        targets = (self.double.edges[edge].target for edge in self.leaving[node])
        return (
            [target for target in targets if target is not None]
            if way > 0
            else self._arriving[node]
        )
