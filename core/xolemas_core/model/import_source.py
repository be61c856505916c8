"""Where an imported level came from."""

from dataclasses import dataclass, field

from xolemas_core.model.level_design import LevelDesign


@dataclass(frozen=True)
class ImportSource:
    """The file and the choices that a level was imported from, for importing it again."""

    file: str
    """Absolute in memory; a scenario file holds it relative to its own folder."""
    level: str = ""
    """Within a file that has several."""
    layers: tuple[str, ...] = ()
    """Those that were taken as walls."""
    tile: tuple[int, int] = (1, 1)
    """The width and height of a cell, in the level's pixels."""
    origin: tuple[int, int] = (0, 0)
    """The top left corner of cell [0, 0], in the level's pixels."""
    walls: tuple[str, ...] = field(default=(), repr=False)
    """The map as it was imported.

    Where the scenario's own differs from it, somebody has painted.
    """
    world_offset: tuple[int, int] = (0, 0)
    """Where an LDtk level lies in its world. It is part of `origin`."""
    meanings: tuple[str, ...] = ()
    """What the user said that objects are, each as `OBJECTS=MEANING`."""
    design: LevelDesign | None = field(default=None, repr=False)
    """What the objects gave. None in a scenario from a release that did not read them."""
    played_objects: tuple[str, ...] = field(default=(), repr=False)
    """The ids of the objects that became characters or items."""

    @property
    def own_origin(self) -> tuple[int, int]:
        """The top left corner of cell [0, 0], from the level's own corner and not its world's."""
        return self.origin[0] - self.world_offset[0], self.origin[1] - self.world_offset[1]
