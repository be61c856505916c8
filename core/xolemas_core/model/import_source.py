"""Where an imported level came from."""

from dataclasses import dataclass, field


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
