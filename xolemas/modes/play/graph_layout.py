"""Where the nodes of an acting graph go: all of them, or those around one."""

import math
from functools import cached_property

from xolemas_core.model import Cell, Double, Picture
from xolemas_core.model.cues import LAST_RESORTS, Cue

_BEFORE, _AFTER = 1, 2
_MOST_BRANCHES, _MOST_ROWS = 4, 3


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
        width = max(math.ceil(math.sqrt(1.3 * len(self.leaving))), 4)
        rows = (divmod(node, width) for node in range(len(self.leaving)))
        return {
            node: (width - 1 - column if row % 2 else column, row)
            for node, (row, column) in enumerate(rows)
        }

    def around(self, focus: int) -> tuple[dict[int, Cell], list[int]]:
        """Return grid positions for a node's neighbours and for a few like it, and list those."""
        places, alike = dict[int, Cell](), list[int]()
        self._place(focus, 0, places)
        nodes, cues = self.double.nodes, self.double.nodes[focus].cues
        for node in (*range(focus + 1, len(nodes)), *range(focus)):
            if (row := max(row for _, row in places.values()) + 1) >= _MOST_ROWS:
                break
            if node not in places and all(
                nodes[node].cues[cue] == cues[cue] for cue in self._telling
            ):
                self._place(node, row, places)
                alike.append(node)
        return places, alike

    def _place(self, centre: int, top: int, places: dict[int, Cell]) -> None:
        places[centre] = 0, top
        for way, reach in ((1, _AFTER), (-1, _BEFORE)):
            edge = [centre]
            for column in range(1, reach + 1):
                found = (
                    other
                    for node in edge
                    for other in self._neighbours(node, way)
                    if other not in places
                )
                edge = list(dict.fromkeys(found))[:_MOST_BRANCHES]
                places |= {node: (way * column, top + row) for row, node in enumerate(edge)}

    def _neighbours(self, node: int, way: int) -> list[int]:
        targets = (self.double.edges[edge].target for edge in self.leaving[node])
        return (
            [target for target in targets if target is not None]
            if way > 0
            else self._arriving[node]
        )
