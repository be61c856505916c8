"""Works out what a scenario would take over from its level, as that is now saved."""

from pathlib import Path
from typing import NamedTuple

from xolemas_core.levels.import_plan import ImportPlan, plan_import
from xolemas_core.levels.new_scenario import AgentOptions
from xolemas_core.levels.reader import read_levels
from xolemas_core.levels.reimport import reimported
from xolemas_core.model import ImportSource, InputError, Scenario, World
from xolemas_core.model.wall_mask import walls_of
from xolemas_core.model.wording import counted


class LevelUpdate(NamedTuple):
    """A scenario on its changed level, and what has changed."""

    scenario: Scenario
    changes: tuple[str, ...]
    """Short sentences. There are none if the game is the same as before."""
    needs_preview: bool
    """Whether there is a question to answer, or work that would be lost."""


def read_again(source: ImportSource) -> ImportPlan:
    """Read the level that a scenario came from, with the choices that were made then."""
    file = read_levels(Path(source.file))
    if source.level not in file.levels:
        raise InputError(f'{file.path}: the level "{source.level}" is no longer in it')
    return plan_import(file, source.level, source)


def level_update(old: Scenario, plan: ImportPlan) -> LevelUpdate:
    """Put a level that was read again under a scenario."""
    outcome = reimported(old, plan.with_edges(old.world.edges).layout, AgentOptions())
    new = outcome.scenario
    if new.level == old.level:
        return LevelUpdate(new, (), needs_preview=False)
    changes = *_wall_changes(old.world, new.world), *outcome.changes
    return LevelUpdate(
        new,
        changes or ("Positions have changed.",),
        bool(plan.layout.is_unsure or plan.forgotten or outcome.losses),
    )


def _wall_changes(old: World, new: World) -> list[str]:
    if (old.width, old.height) != (new.width, new.height):
        return [f"It is now {new.width} by {new.height} cells."]
    before, after = walls_of(old), walls_of(new)
    counts = {"added": int((after & ~before).sum()), "removed": int((before & ~after).sum())}
    parts = [f"{counted(count, 'wall')} {verb}" for verb, count in counts.items() if count]
    return [f"{', '.join(parts)}."] if parts else []
