"""Carries what was painted on an imported map over to a new import of its level."""

import os
from typing import NamedTuple

from xolemas_core.levels.regions import world_of
from xolemas_core.levels.source_level import Grid, Mask
from xolemas_core.levels.text_cells import code_points
from xolemas_core.levels.wall_layout import WallLayout
from xolemas_core.model import Scenario, World, limits
from xolemas_core.model.wall_mask import walls_of
from xolemas_core.model.wording import counted

_SHARED_WALLS = 0.8
"""A file of another name counts as the same level if both have this share of either's walls."""


class ReimportedWorld(NamedTuple):
    """The world after importing again, with what to tell the user and what is lost."""

    world: World
    is_same_level: bool
    notes: list[str]
    losses: list[str]


def new_world(old: Scenario, layout: WallLayout, before: Grid) -> ReimportedWorld:
    """Return the level's walls with the painted changes on top.

    `before` is where the old cells lie in the level.
    """
    walls, size = walls_of(old.world), f"{old.world.width} by {old.world.height} cells"
    is_unchanged = walls.shape == layout.walls.shape and bool((walls == layout.walls).all())
    if not old.attachments.source:
        return ReimportedWorld(
            layout.world,
            is_unchanged,
            [],
            [] if is_unchanged else [f"the scenario's own map of {size}"],
        )
    if not old.attachments.source.walls:
        differing = int((layout.grid.sample(walls, before) != layout.walls).sum())
        loss = (
            f"any painting by hand among the {counted(differing, 'cell')} "
            "that the level has otherwise"
        )
        return ReimportedWorld(
            layout.world,
            _is_same_level(old, layout, walls, before),
            [],
            [loss] if differing else [],
        )

    original = code_points(list(old.attachments.source.walls)) == ord("#")
    imported = before.sample(
        original, before._replace(width=original.shape[1], height=original.shape[0])
    )
    painted = walls != imported
    if not _is_same_level(old, layout, imported, before):
        loss = f"{counted(int(painted.sum()), 'cell')} painted on the old level"
        return ReimportedWorld(layout.world, False, [], [loss] if painted.any() else [])

    grid = _resized_grid(layout.grid, before, original)
    built, cleared = (grid.sample(painted & kind, before) for kind in (walls, ~walls))
    world = world_of((grid.sample(layout.walls, layout.grid) | built) & ~cleared, layout.edges)
    kept = int((painted & before.sample(built | cleared, grid)).sum())
    notes = (
        [f"What was painted by hand stays on top of the level: {counted(kept, 'cell')}."]
        if kept
        else []
    )
    if grid != layout.grid:
        notes.append(
            "The board keeps the size that it was given by hand: "
            f"{grid.width} by {grid.height} cells."
        )
    lost = int(painted.sum()) - kept
    return ReimportedWorld(
        world,
        True,
        notes,
        [f"{counted(lost, 'painted cell')} that the level no longer has"] if lost else [],
    )


def _is_same_level(old: Scenario, layout: WallLayout, imported: Mask, before: Grid) -> bool:
    if not old.attachments.source or old.attachments.source.level != layout.level_name:
        return False
    if os.path.realpath(old.attachments.source.file) == os.path.realpath(layout.file.path):
        return True
    walls = layout.grid.sample(imported, before)
    return bool((walls & layout.walls).sum() >= _SHARED_WALLS * (walls | layout.walls).sum())


def _resized_grid(grid: Grid, before: Grid, original: Mask) -> Grid:
    """A board that was enlarged or cropped by hand stays so."""
    corner = grid.cell(before.centre((before.width - 1, before.height - 1)))
    sides = []
    for new, last, own, imported in zip(
        (grid.width, grid.height),
        corner,
        (before.width, before.height),
        original.shape[::-1],
        strict=True,
    ):
        by_hand = min(max(last + 1, 1), limits.SIDE)
        sides.append(
            new if own == imported else max(new, by_hand) if own > imported else min(new, by_hand)
        )
    return grid._replace(width=sides[0], height=sides[1])
