"""The distances that an export works out beforehand: see `portable/hierarchy.py`."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from xolemas_core.export.contraction import Contraction, Graph, contract
from xolemas_core.export.portable.hierarchy import (
    CELLS_A_BLOCK,
    END_OF_CELL,
    FIRST_LAST_DIGIT,
    FIRST_LEADING_DIGIT,
    RADIX,
)
from xolemas_core.game.interruption import check_stop
from xolemas_core.game.move_table import is_scenery
from xolemas_core.kernels.arrays import Array
from xolemas_core.model import Brain, Cell, Edges, Facing, Scenario
from xolemas_core.model.wall_mask import walls_of

Walker = tuple[frozenset[Cell], frozenset[Cell]]
"""The cells of a body, and the offsets of its actions."""

FEWEST_CELLS = 1000
"""With less floor, a search of it all is quick enough."""
MOST_CELLS = 300_000
"""For all walkers together. It keeps the data to a few megabytes."""
_SAMPLES = 64
_OFTEN = 4
"""Of so many sampled climbs, so many come by a cell that is read before the game begins."""
_NO_PERIOD = 2**30


def path_finders(
    scenario: Scenario, agents: list[dict[str, Any]], walkers: list[Walker]
) -> dict[int, Walker]:
    """Return the walkers whose paths are measured, by number, and those of hunters first."""
    found = {}
    pairs = zip(scenario.agents, agents, strict=True)
    for agent, traits in sorted(pairs, key=lambda pair: pair[1]["side"] != "hunter"):
        if agent.finds_paths or traits["has_mind"] or agent.brain is Brain.CAPTURED:
            facings = range(len(Facing)) if agent.can_turn else [traits["start"][2]]
            for facing in [0] if traits["is_small"] else facings:
                number = traits["bodies"][facing]["walker"]
                found[number] = walkers[number]
    return found


def hierarchies(
    scenario: Scenario, walkers: dict[int, Walker], margin: int
) -> list[dict[str, Any]]:
    """Return a hierarchy for each of some numbered walkers that gains by one, while there is room.

    One whose steps cannot all be undone gets none, nor any among obstacles that start at random.
    """
    world, found, room = scenario.world, [], MOST_CELLS
    is_floor = ~walls_of(world)
    for agent in scenario.agents:
        if agent.start and is_scenery(scenario, agent):
            for x, y in scenario.level.covered(agent.name, agent.start):
                is_floor[y, x] = False
        elif agent.is_obstacle:
            return []
    cells, wraps = int(is_floor.sum()), world.edges is Edges.WRAP
    if world.edges is Edges.OPEN or cells < FEWEST_CELLS:
        return []
    for number, (body, offsets) in walkers.items():
        steps = offsets - {(0, 0)}
        is_needless = is_floor.all() and body == {(0, 0)} and _is_regular(steps)
        if steps and steps == {(-x, -y) for x, y in steps} and cells <= room and not is_needless:
            check_stop()
            ground = is_floor.tobytes(), is_floor.shape, margin, wraps, scenario.level.cuts_corners
            if hierarchy := _hierarchy(*ground, (body, steps)):
                found.append({"walker": number, **hierarchy})
                room -= cells
    return found


def _is_regular(steps: frozenset[Cell]) -> bool:
    return len(steps) == 8 or steps == {(0, -1), (1, 0), (0, 1), (-1, 0)}


def _ahead(cells: Array, x: int, y: int) -> Array:
    return np.roll(cells, (-y, -x), axis=(0, 1))


@lru_cache(maxsize=8)
def _hierarchy(
    floor: bytes,
    shape: tuple[int, int],
    margin: int,
    wraps: bool,
    cuts_corners: bool,
    walker: Walker,
) -> dict[str, Any]:
    (body, steps), border = walker, 0 if wraps else margin
    is_floor = np.pad(np.frombuffer(floor, bool).reshape(shape), border)
    fits = np.all([_ahead(is_floor, *part) for part in body], axis=0)
    nodes, edges = fits.cumsum().reshape(fits.shape) - 1, []
    for x, y in sorted(steps):
        is_open = fits & _ahead(fits, x, y)
        if not cuts_corners:
            is_open &= _ahead(fits, x, 0) & _ahead(fits, 0, y)
        edges.append(np.column_stack((nodes[is_open], _ahead(nodes, x, y)[is_open])))
    joined = np.concatenate(edges)
    cells = np.ascontiguousarray(np.argwhere(fits)[:, ::-1]) + margin - border
    periods = shape[::-1] if wraps else (_NO_PERIOD, _NO_PERIOD)
    # On a very narrow torus, a step leads back to its own cell.
    graph = Graph(cells, joined[joined[:, 0] != joined[:, 1]], any(map(all, steps)), *periods)
    if not len(cells) or not (contraction := contract(graph)):
        return {}
    rows, columns = (side + 2 * margin for side in shape)
    firsts = np.searchsorted(contraction.links[:, 0], np.arange(len(cells) + 1)).tolist()
    places, times = cells @ (1, columns), _times_climbed(contraction, firsts)
    links_of_a_climb = int(times @ np.diff(firsts)) // _SAMPLES
    return {
        "level_count": int(contraction.levels.max()) + 1,
        "size": len(cells) + len(contraction.links),
        "near": math.isqrt(links_of_a_climb // (2 * len(steps))),
        "top": places[times >= _OFTEN].tolist(),
        "blocks": _blocks(contraction, firsts, places, rows * columns),
    }


def _times_climbed(contraction: Contraction, firsts: list[int]) -> Array:
    """Return, by node, above how many of a sample of nodes it lies."""
    times = np.zeros(len(contraction.levels), int)
    for start in np.linspace(0, len(times) - 1, _SAMPLES, dtype=int).tolist():
        queue, reached = [start], {start}
        for node in queue:
            above = set(contraction.links[firsts[node] : firsts[node + 1], 1].tolist()) - reached
            queue += above
            reached |= above
        times[queue] += 1
    return times


def _blocks(contraction: Contraction, firsts: list[int], places: Array, size: int) -> list[str]:
    lower, upper, steps = contraction.links.T
    offsets = places[upper] - places[lower]
    numbers = np.column_stack((2 * abs(offsets) - (offsets < 0), steps)).ravel().tolist()
    texts = [""] * size
    for place, level, (first, last) in zip(
        places.tolist(), contraction.levels.tolist(), pairwise(firsts), strict=True
    ):
        texts[place] = _in_letters([level, *numbers[2 * first : 2 * last]])
    return [
        chr(END_OF_CELL).join(texts[first : first + CELLS_A_BLOCK]) + chr(END_OF_CELL)
        for first in range(0, size, CELLS_A_BLOCK)
    ]


def _in_letters(numbers: Iterable[int]) -> str:
    return "".join(map(_letters_of, numbers))


@lru_cache(maxsize=2**16)
def _letters_of(number: int) -> str:
    letters = chr(FIRST_LAST_DIGIT + number % RADIX)
    while number := number // RADIX:
        letters = chr(FIRST_LEADING_DIGIT + number % RADIX) + letters
    return letters
