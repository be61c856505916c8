"""Builds a contraction hierarchy (Geisberger et al., 2008) of a graph whose edges go both ways.

Nodes are taken out one by one. Wherever that would lengthen a path between two of a node's
neighbours, a shortcut joins them. Each node keeps the links that it had when it was taken out,
which all lead to higher levels. Any shortest path then goes up such links, and then down.

It is compiled apart from the kernels, since only the export of a large level needs it.
"""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np

from xolemas_core.kernels.arrays import Array
from xolemas_core.kernels.jit.decorators import _RepairingCache

F = TypeVar("F", bound=Callable[..., Any])

_FAR = 2**30
_MOST_SETTLED = 400
"""After so many nodes, the search for another way gives up, and a shortcut is added."""
_LINKS_A_NODE = 24
"""The room for shortcuts, beyond which the graph gets no hierarchy."""
# The node that costs least is taken out next. Shortcuts count for each of its neighbours.
_LEVEL_COST, _NEIGHBOUR_COST, _SHORTCUT_COST = 10, 4, 50
# The columns of a link. Those of one node form a list, which ends in -1.
_TO, _STEPS, _NEXT = range(3)


class Graph(NamedTuple):
    """Cells, and the single steps between them."""

    cells: Array
    """int64[node, 2]: x and y."""
    edges: Array
    """int64[edge, 2]: the nodes of each step. The step back is among them too."""
    has_diagonals: bool
    period_x: int
    """After how many cells the map comes round again. It is huge unless the edges wrap."""
    period_y: int


class _Work(NamedTuple):
    """By node, its first link; all links; and by node, the steps of the present search."""

    first: Array
    links: Array
    steps: Array


class Contraction(NamedTuple):
    """By node, its level; and int[link, 3], the lower node, the higher one and the steps."""

    levels: Array
    links: Array


def _compiled(function: F) -> F:
    """Unlike a kernel, the function may allocate."""
    compiled = numba.njit(nogil=True)(function)
    compiled._cache = _RepairingCache(function)
    return cast(F, compiled)


@_compiled
def _join(first: Array, links: Array, used: int, node: int, to: int, steps: int) -> int:
    """Add a link or shorten it, and return how many links are in use."""
    link = first[node]
    while link >= 0:
        if links[link, _TO] == to:
            links[link, _STEPS] = min(links[link, _STEPS], steps)
            return used
        link = links[link, _NEXT]
    links[used, _TO], links[used, _STEPS], links[used, _NEXT] = to, steps, first[node]
    first[node] = used
    return used + 1


@_compiled
def _unlink(first: Array, links: Array, node: int, to: int) -> None:
    before, link = -1, first[node]
    while links[link, _TO] != to:
        before, link = link, links[link, _NEXT]
    if before < 0:
        first[node] = links[link, _NEXT]
    else:
        links[before, _NEXT] = links[link, _NEXT]


@_compiled
def _fewest_steps(graph: Graph, one: int, other: int) -> int:
    """Return the steps between two nodes if there were no walls."""
    across = abs(graph.cells[one, 0] - graph.cells[other, 0])
    down = abs(graph.cells[one, 1] - graph.cells[other, 1])
    across, down = min(across, graph.period_x - across), min(down, graph.period_y - down)
    return int(max(across, down) if graph.has_diagonals else across + down)


@_compiled
def _strike_other_ways(
    graph: Graph, work: _Work, start: int, avoided: int, wanted: list[tuple[int, int]]
) -> None:
    """Strike each node and steps that a way from the start matches, without the avoided node."""
    links, steps, count = work.links, work.steps, len(work.first)
    reached, queue, settled = [start], [start], 0
    steps[start] = 0
    while queue and wanted and settled < _MOST_SETTLED:
        so_far, node = divmod(heappop(queue), count)
        settled, link = settled + 1, work.first[node] if so_far == steps[node] else -1
        while link >= 0:
            to, total = links[link, _TO], so_far + links[link, _STEPS]
            link = links[link, _NEXT]
            if total >= steps[to] or to == avoided:
                continue
            steps[to] = total
            reached.append(to)
            for goal, most in wanted:
                if total + _fewest_steps(graph, to, goal) <= most:
                    heappush(queue, total * count + to)
                    break
        for place in range(len(wanted) - 1, -1, -1):
            if steps[wanted[place][0]] <= wanted[place][1]:
                wanted.pop(place)
    for node in reached:
        steps[node] = _FAR


@_compiled
def _weigh(graph: Graph, work: _Work, node: int) -> tuple[list[int], list[tuple[int, int, int]]]:
    """Return a node's neighbours, and the shortcuts that taking it out would need."""
    neighbours, steps, link = [], [], work.first[node]
    while link >= 0:
        neighbours.append(work.links[link, _TO])
        steps.append(work.links[link, _STEPS])
        link = work.links[link, _NEXT]
    shortcuts = []
    for one, start in enumerate(neighbours):
        wanted = [(neighbours[other], steps[one] + steps[other]) for other in range(one)]
        _strike_other_ways(graph, work, start, node, wanted)
        for goal, total in wanted:
            shortcuts.append((start, goal, total))
    return neighbours, shortcuts


@_compiled
def _take_out_all(graph: Graph, work: _Work, levels: Array) -> bool:
    """Leave each node with its upward links. Return whether there was room for them."""
    first, links, used, count = work.first, work.links, 0, len(levels)
    for edge in range(len(graph.edges)):
        used = _join(first, links, used, graph.edges[edge, 0], graph.edges[edge, 1], 1)
    queue = list(range(count))
    while queue:
        node = heappop(queue) % count
        neighbours, shortcuts = _weigh(graph, work, node)
        cost = _LEVEL_COST * levels[node] + _NEIGHBOUR_COST * len(neighbours)
        cost += _SHORTCUT_COST * len(shortcuts) // max(len(neighbours), 1)
        if queue and cost > queue[0] // count:
            heappush(queue, cost * count + node)
            continue
        if used + 2 * len(shortcuts) > len(links):
            return False
        for other in neighbours:
            levels[other] = max(levels[other], levels[node] + 1)
            _unlink(first, links, other, node)
        for one, other, total in shortcuts:
            used = _join(first, links, used, one, other, total)
            used = _join(first, links, used, other, one, total)
    return True


def contract(graph: Graph) -> Contraction | None:
    """Return a graph's hierarchy, or None if that would be too large."""
    count = len(graph.cells)
    levels, first = np.zeros(count, np.int64), np.full(count, -1)
    links = np.empty((_LINKS_A_NODE * count, 3), np.int64)
    if not _take_out_all(graph, _Work(first, links, np.full(count, _FAR)), levels):
        return None
    found, nodes = [np.empty((0, 3), np.int64)], np.arange(count)
    while len(nodes := nodes[first[nodes] >= 0]):
        found.append(np.column_stack((nodes, links[first[nodes], :_NEXT])))
        first[nodes] = links[first[nodes], _NEXT]
    upward = np.concatenate(found)
    return Contraction(levels, upward[np.argsort(upward[:, 0], kind="stable")])
