"""What a change of the map takes from a level's items, zones and slow ground, in words."""

from xolemas_core.model.level import Level
from xolemas_core.model.wording import counted
from xolemas_core.model.world import SLOW_MARKS, World


def items_words(count: int, kind: str) -> str:
    """Return a number of items in words: "1 gem", "3 gems"."""
    return f"{count:,} {kind}" if kind.endswith("s") else counted(count, kind)


def objective_losses(old: Level, new: Level, counts_ground: bool = True) -> list[str]:
    """Return what the old level has and the new one lacks. Zones and kinds match by their ids.

    Without `counts_ground`, as when the cells change their size, slow ground is left out.
    """
    left = {group.id: len(group.cells) for group in new.items}
    losses = [
        items_words(count, group.kind)
        for group in old.items
        if (count := len(group.cells) - left.get(group.id, 0)) > 0
    ]
    zones = {zone.id for zone in new.zones}
    losses += [f"the zone “{zone.name}”" for zone in old.zones if zone.id not in zones]
    if counts_ground and (count := _slow_cells(old.world) - _slow_cells(new.world)) > 0:
        losses.append(f"{counted(count, 'cell')} of slow ground")
    return losses


def _slow_cells(world: World) -> int:
    return sum(map("".join(world.terrain).count, SLOW_MARKS)) if world.slowest > 1 else 0
