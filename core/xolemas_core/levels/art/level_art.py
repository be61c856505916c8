"""Reads a level's file for its picture, and for the sprites of its objects."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from xolemas_core.levels.art.canvas import Canvas, LevelPicture
from xolemas_core.levels.art.images import ImageFiles
from xolemas_core.levels.art.ldtk_art import LdtkArt
from xolemas_core.levels.art.source import ArtSource
from xolemas_core.levels.art.tiled_art import TiledArt
from xolemas_core.levels.level_file_table import LevelFileTable, read_companion
from xolemas_core.levels.local_paths import check_local, local_path
from xolemas_core.levels.source_level import check_size, distinct, matching
from xolemas_core.levels.tiled_xml import parse_xml_or_json
from xolemas_core.model import InputError


def draw_level(source: ArtSource, with_marks: bool = False) -> LevelPicture | None:
    """Return a level's picture, or None if it has no art.

    `with_marks` keeps the layers that only mark collisions. An `InputError` names what is wrong.
    """
    images, grid = ImageFiles(), source.grid
    check_size(source.file, grid.width, grid.height)
    with _reading(source.file):
        art = _open(Path(source.file), source.level, images)
        drawing = art.drawing(with_marks) if isinstance(art, TiledArt) else art.drawing()
        # An LDtk level's origin may be counted from the corner of its world.
        own = grid.shifted((-drawing.world_position[0], -drawing.world_position[1]))
        grid = min(grid, own, key=lambda one: math.hypot(*one.origin))
        canvas = Canvas(grid, images)
        for layer in drawing.layers:
            canvas.paint(layer, source.without)
    return canvas.picture(drawing.background)


def object_sprites(path: Path, level: str = "") -> dict[str, str]:
    """Return a value for `Appearance.sprite` by the id of each object whose image can be read."""
    images, found = ImageFiles(), {}
    with suppress(InputError), _reading(str(path)):
        for name, part in _open(path, level, images).sprites():
            with suppress(InputError):
                images.size(part.path)
                found[name] = str(part)
    return found


def read_level_file(path: Path) -> LevelFileTable:
    """Parse a file of Tiled or LDtk."""
    check_local(str(path))
    try:
        text = read_companion(path, path.name)[1]
    except InputError as error:
        raise InputError(f"{path} is missing, or cannot be read") from error
    return parse_xml_or_json(text, str(path))


@contextmanager
def _reading(file: str) -> Iterator[None]:
    """Long lists of tiles are not checked value by value, so their faults show as these."""
    try:
        yield
    except InputError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise InputError(f"{file} has a tile or an image that is not well described") from error
    except RecursionError as error:
        raise InputError(f"{file} is nested too deeply") from error


def _open(path: Path, level: str, images: ImageFiles) -> TiledArt | LdtkArt:
    root = read_level_file(path)
    path = path.absolute()
    if root.has("layerInstances"):
        return _lone_level(path, root)
    if not root.has("levels") and not root.has("worlds"):
        return TiledArt(path, root, images)
    worlds = [world for world in (root, *root.each("worlds")) if world.each("levels")]
    found = [(world, own) for world in worlds for own in world.each("levels")]
    names = distinct(
        "/".join(one.word("identifier") or "unnamed" for one in pair[len(worlds) == 1 :])
        for pair in found
    )
    if not (matches := matching(level, names) if level else names):
        raise InputError(f'{path} has no level "{level}"')
    record = found[names.index(matches[0])][1]
    if not record.has("layerInstances") and record.word("externalRelPath"):
        record = read_level_file(local_path(path, record.word("externalRelPath")))
    return LdtkArt(path, root, record)


def _lone_level(path: Path, level: LevelFileTable) -> LdtkArt:
    """Its paths count from its project, which is named like its folder."""
    file = local_path(path, f"../{path.parent.name}.ldtk")
    project = LevelFileTable({}, level.source)
    with suppress(InputError):
        project = read_level_file(file)
    return LdtkArt(file, project, level)
