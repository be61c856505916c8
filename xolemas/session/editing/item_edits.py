"""Edits to a level's items. The first items become what the prey play for."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from xolemas.session.editing.level_edits import Span, with_item_cells
from xolemas_core.levels.reach import prey_reach
from xolemas_core.model import Cell, InputError, ItemGroup, Level, PreyObjective, Scenario, limits
from xolemas_core.model.objectives import ALL

PELLET = "pellet"
_USUAL_KINDS: tuple[tuple[str, str, int | None], ...] = (
    ("gem", "", None),
    (PELLET, "", None),
    ("power", "power", 30),
    *((kind, "", None) for kind in ("coin", "key", "clover", "apple", "heart", "star")),
)
"""What is offered before a level has it: each kind, with its signal and how long that lasts."""


def offered_kinds(level: Level) -> list[ItemGroup]:
    """Return a level's own groups of items, and then the usual kinds that it lacks."""
    lacking = (usual for usual in _USUAL_KINDS if usual[0] not in level.item_kinds)
    return [*level.items, *(ItemGroup(kind, (), signal, lasts) for kind, signal, lasts in lacking)]


def cells_of(spans: Iterable[Span]) -> Iterable[Cell]:
    """Return the cells of some spans, one at a time."""
    return ((x, y) for y, columns in spans for x in columns)


def with_items(scenario: Scenario, group: ItemGroup, cells: Iterable[Cell]) -> Scenario:
    """Put items of a kind on the floor among some cells, in place of any others there."""
    level, added = scenario.level, set[Cell]()
    blocked = _start_cells(level, only_obstacles=True)
    for cell in cells:
        if not level.world.misplacement(cell) and cell not in blocked:
            added.add(cell)
        if len(added) > limits.ITEMS:
            raise InputError(f"the limit is {limits.ITEMS:,} items")
    if added <= set(group.cells):
        return scenario
    own = tuple(sorted({*group.cells, *added}, key=lambda cell: cell[::-1]))
    scenario = _having(scenario, group)
    scenario = with_item_cells(
        scenario,
        [
            own if other.id == group.id else tuple(c for c in other.cells if c not in added)
            for other in scenario.level.items
        ],
    )
    if level.all_items:
        return scenario
    return scenario.with_level(prey_wins=(level.prey_wins or PreyObjective())._replace(collect=ALL))


def without_items(scenario: Scenario, spans: Iterable[Span]) -> Scenario:
    """Take the items of every kind off some spans."""
    rows: dict[int, list[range]] = {}
    for y, columns in spans:
        rows.setdefault(y, []).append(columns)
    return with_item_cells(
        scenario,
        [
            tuple((x, y) for x, y in group.cells if not any(x in run for run in rows.get(y, ())))
            for group in scenario.level.items
        ],
    )


def with_free_cells_filled(scenario: Scenario, group: ItemGroup, cells: Iterable[Cell]) -> Scenario:
    """Put items on those of some cells that have no start, item or zone."""
    level = scenario.level
    used = _start_cells(level, only_obstacles=False) | {item.cell for item in level.all_items}
    areas = [zone.area for zone in level.zones]
    free = (c for c in cells if c not in used and not any(area.contains(*c) for area in areas))
    return with_items(scenario, group, free)


def with_corridors_filled(scenario: Scenario) -> Scenario:
    """Put a pellet on all the free floor that the prey can reach."""
    rows, columns = np.nonzero(prey_reach(scenario.level))
    cells = zip(map(int, columns), map(int, rows), strict=True)
    pellets = next(group for group in offered_kinds(scenario.level) if group.kind == PELLET)
    filled = with_free_cells_filled(scenario, pellets, cells)
    if filled is scenario:
        raise InputError("the prey can reach no floor that is still free")
    return filled


def with_item_moved(scenario: Scenario, origin: Cell, target: Cell) -> Scenario:
    """Move the items of one cell to another, and any that lie there to the first."""
    groups, swaps = scenario.level.items, {origin: target, target: origin}
    return with_item_cells(
        scenario, [tuple(swaps.get(c, c) for c in group.cells) for group in groups]
    )


def with_kind_changed(scenario: Scenario, group: ItemGroup, **changes: Any) -> Scenario:
    """Replace a kind's name, signal or how long that lasts. It need not have any items yet."""
    changed = replace(group, **changes)
    if changed.kind != group.kind and changed.kind in scenario.level.item_kinds:
        raise InputError(f'there is already a kind called "{changed.kind}"')
    changed = changed if changed.signal else replace(changed, lasts=None)
    groups = _having(scenario, group).level.items
    return scenario.with_level(items=tuple(changed if g.id == group.id else g for g in groups))


def without_kind(scenario: Scenario, group: ItemGroup) -> Scenario:
    """Remove a kind of item, with all its items."""
    return scenario.with_level(items=tuple(g for g in scenario.level.items if g.id != group.id))


def _having(scenario: Scenario, group: ItemGroup) -> Scenario:
    groups = scenario.level.items
    is_there = any(other.id == group.id for other in groups)
    return scenario if is_there else scenario.with_level(items=(*groups, group))


def _start_cells(level: Level, only_obstacles: bool) -> set[Cell]:
    return {
        cell
        for name, pose in level.start.items()
        if level.agent(name).is_fixed or not only_obstacles
        for cell in level.covered(name, pose)
    }
