"""The `[world]`, `[[places]]` and `[source]` of a scenario."""

import base64
import os
import zlib
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from xolemas_core.files.file_value import FileValue
from xolemas_core.files.level_design import design_text, read_design
from xolemas_core.files.shared_fields import named
from xolemas_core.files.toml_text import TomlMultilineString
from xolemas_core.model import Cell, Edges, ImportSource, InputError, Place, Scenario, World, limits
from xolemas_core.model.level_design import LevelDesign
from xolemas_core.model.world import SLOW_MARKS

_PIXELS = 2**40
_DAMAGED = "is damaged; delete this line, which only records {} imported"


def read_rows(value: FileValue, longest: int, is_map: bool = False) -> tuple[str, ...]:
    """Read a drawing of # and . as rows: one a line or, on a single line, parted by spaces.

    A map may also have slow ground.
    """
    marks, words = (
        (f"#.{SLOW_MARKS}", "#, . and, for slow ground, 2 to 9") if is_map else ("#.", "# and .")
    )
    text = value.text().strip()
    rows = (
        tuple(filter(None, map(str.strip, text.split("\n"))))
        if "\n" in text
        else tuple(text.split())
    )
    if not rows:
        value.fail("has no rows")
    if max(len(rows), len(rows[0])) > longest:
        value.fail(f"is {len(rows[0]):,} by {len(rows):,} cells; the limit is {longest:,} a side")
    for number, row in enumerate(rows, 1):
        if stray := row.lstrip(marks):
            shown = "a space" if stray[0].isspace() else f'"{stray[0]}"'
            value.fail(
                f"row {number}, column {len(row) - len(stray) + 1}: found {shown}; use only {words}"
            )
        if len(row) != len(rows[0]):
            value.fail(f"row {number} is {len(row)} cells long, but the first is {len(rows[0])}")
    return rows


def read_world(value: FileValue) -> World:
    """Read a `[world]` table: a size or a map, and the kind of edges."""
    fields = value.table(optional=("width", "height", "edges", "map"))
    edges = fields["edges"].member(Edges) if "edges" in fields else Edges.WALLS
    size: dict[str, int] = {
        key: fields[key].whole(1, limits.SIDE) for key in ("width", "height") if key in fields
    }
    if "map" not in fields:
        if len(size) < 2:
            value.fail('needs "width" and "height", or a "map"')
        return World(size["width"], size["height"], edges)
    rows = read_rows(fields["map"], limits.SIDE, is_map=True)
    for key, actual in (("width", len(rows[0])), ("height", len(rows))):
        if size.get(key, actual) != actual:
            fields[key].fail(f"is {size[key]}, but the map's is {actual}")
    return World(len(rows[0]), len(rows), edges, rows)


def _read_pair(value: FileValue, lowest: int, highest: int) -> Cell:
    if not isinstance(value.raw, list) or len(value.raw) != 2:
        value.expected("two numbers, such as [3, 4]")
    x, y = (item.whole(lowest, highest) for item in value.items())
    return x, y


def read_floor_cell(value: FileValue, world: World) -> Cell:
    """Read a cell that must lie on the floor."""
    cell = _read_pair(value, -limits.COORDINATE, limits.COORDINATE)
    if problem := world.misplacement(cell):
        value.fail(f"{list(cell)} {problem}")
    return cell


def read_places(value: FileValue, world: World) -> tuple[Place, ...]:
    """Read the `[[places]]`, each of which must lie on the floor."""
    items, places = named(value.items("place"), "place"), []
    if len(items) > limits.PLACES:
        value.fail(f"there are {len(items)}; the limit is {limits.PLACES}")
    for name, item in items.items():
        places.append(Place(name, read_floor_cell(item.table(("name", "at"))["at"], world)))
    return tuple(places)


def read_source(value: FileValue) -> ImportSource:
    """Read the `[source]` table, which says what a level was imported from."""
    fields = value.table(
        ("file",),
        ("level", "layers", "tile", "origin", "walls", "world_offset", "objects", "design"),
    )
    if "\0" in fields["file"].text() or not fields["file"].text():
        fields["file"].expected("the name of a file")
    design, played = _read_packed_design(fields["design"]) if "design" in fields else (None, ())
    return ImportSource(
        file=fields["file"].text(),
        level=fields["level"].text() if "level" in fields else "",
        layers=tuple(item.text() for item in fields["layers"].items())
        if "layers" in fields
        else (),
        tile=_read_pair(fields["tile"], 1, _PIXELS) if "tile" in fields else (1, 1),
        origin=_read_pair(fields["origin"], -_PIXELS, _PIXELS) if "origin" in fields else (0, 0),
        walls=_read_packed_rows(fields["walls"]) if "walls" in fields else (),
        world_offset=_read_pair(fields["world_offset"], -_PIXELS, _PIXELS)
        if "world_offset" in fields
        else (0, 0),
        meanings=tuple(item.text() for item in fields["objects"].items())
        if "objects" in fields
        else (),
        design=design,
        played_objects=played,
    )


def _unpacked(value: FileValue) -> str:
    packed = base64.b64decode(value.text())
    return zlib.decompressobj().decompress(packed, (limits.SIDE + 1) ** 2).decode()


def _read_packed_rows(value: FileValue) -> tuple[str, ...]:
    try:
        text = _unpacked(value)
    except (ValueError, zlib.error):
        value.fail(_DAMAGED.format("the map as it was"))
    return read_rows(replace(value, raw=text), limits.SIDE)


def _read_packed_design(value: FileValue) -> tuple[LevelDesign, tuple[str, ...]]:
    try:
        return read_design(value, _unpacked(value))
    except (ValueError, InputError, RecursionError, zlib.error):
        value.fail(_DAMAGED.format("the objects as they were"))


@lru_cache(maxsize=4)
def _packed(lines: tuple[str, ...]) -> str:
    """Packed, so that nobody takes it for the level and edits it."""
    return base64.b64encode(zlib.compress("\n".join(lines).encode())).decode()


def with_source_found(scenario: Scenario, path: Path) -> Scenario:
    """Make the path of the imported level absolute, for a scenario read from `path`."""
    if not scenario.attachments.source:
        return scenario
    file = os.path.normpath(path.absolute().parent / scenario.attachments.source.file)
    return scenario.with_attachments(source=replace(scenario.attachments.source, file=file))


def with_source_relative(scenario: Scenario, path: Path) -> Scenario:
    """Make the imported level's path relative to `path`, so that both files can move together."""
    if (
        not scenario.attachments.source
        or Path(scenario.attachments.source.file).drive != path.absolute().drive
    ):
        return scenario
    file = Path(
        os.path.relpath(scenario.attachments.source.file, path.absolute().parent)
    ).as_posix()
    return scenario.with_attachments(source=replace(scenario.attachments.source, file=file))


def source_data(source: ImportSource) -> dict[str, object]:
    """Return where a level was imported from, as a `[source]` table."""
    chosen = {
        "level": source.level,
        "layers": list(source.layers),
        "objects": list(source.meanings),
    }
    pixels = {"tile": list(source.tile), "origin": list(source.origin)}
    if any(source.world_offset):
        pixels["world_offset"] = list(source.world_offset)
    packed = {"walls": _packed(source.walls)} if source.walls else {}
    if source.design:
        packed["design"] = _packed((design_text(source.design, source.played_objects),))
    return {
        "file": source.file,
        **{key: value for key, value in chosen.items() if value},
        **pixels,
        **packed,
    }


def rows_data(rows: tuple[str, ...]) -> TomlMultilineString:
    """Return a map or a shape as text that is written one row a line."""
    return TomlMultilineString("\n".join((*rows, "")))


def world_data(world: World) -> dict[str, object]:
    """Return a world as a `[world]` table, with either its map or its size."""
    data: dict[str, object] = {} if world.edges is Edges.WALLS else {"edges": world.edges.value}
    return (
        data | {"map": rows_data(world.terrain)}
        if world.terrain
        else {"width": world.width, "height": world.height} | data
    )
