"""Marks that are painted as tiles, values or letters, as objects like any other."""

from collections.abc import Iterator

import numpy as np

from xolemas_core.levels.level_object import LevelObject, ObjectForm, Point
from xolemas_core.levels.meanings import Meaning
from xolemas_core.levels.object_guess import is_start, is_unnamed, meaning_of
from xolemas_core.levels.source_level import Layer, LayerKind, SourceLevel
from xolemas_core.model import Role, limits

_MOST_CELLS = {
    Meaning.HUNTER: limits.AGENTS,
    Meaning.PREY: limits.AGENTS,
    Meaning.EXIT: limits.ZONES,
    Meaning.ITEM: limits.ITEMS,
}
"""More cells than these are ground, not marks."""
_PELLETS = {".": "pellet", "·": "pellet", "o": "power"}
_DECORATION = "item", "items"
"""A layer of tiles that is called so mostly holds furniture."""


def painted_marks(level: SourceLevel, is_maze: bool) -> list[LevelObject]:
    """Return a point for each letter of a maze, or each cell that is painted with a mark."""
    if is_maze:
        return [*_letters(level), *(mark for own in level.layers for mark in _pellets(level, own))]
    layers = (layer for layer in level.layers if layer.kind is not LayerKind.OBJECTS)
    return [mark for layer in layers for mark in _painted(layer)]


def _point(key: str, layer: str, at: Point, kind: str) -> LevelObject:
    return LevelObject(key, layer, ObjectForm.POINT, (at,), at, kind=kind)


def _cells(layer: Layer, value: int, kind: str) -> Iterator[LevelObject]:
    for number, (y, x) in enumerate(np.argwhere(layer.cells == value).tolist()):
        key = f"{layer.name}/{value}/{number}"
        yield _point(key, layer.name, layer.grid.centre((x, y)), kind)


def _letters(level: SourceLevel) -> Iterator[LevelObject]:
    for number, marker in enumerate(level.markers):
        kind = "player" if marker.role is Role.PREY else "enemy"
        yield _point(f"{kind}/{number}", "", marker.at, kind)


def _pellets(level: SourceLevel, layer: Layer) -> Iterator[LevelObject]:
    """Dots are floor, unless the maze has a player, and also blank floor or power pellets."""
    walls = level.layers[0].cells != 0
    if layer is level.layers[0] or all(mark.role is not Role.PREY for mark in level.markers):
        return
    after, before = (np.logical_or.accumulate(walls[:, ::way], axis=1) for way in (1, -1))
    has_blanks = (after & before[:, ::-1] & ~walls & (layer.cells == 0)).any()
    counts = {sign: layer.counts.get(ord(sign), 0) for sign in _PELLETS}
    if (has_blanks or counts["o"]) and counts["o"] < sum(counts.values()) <= limits.ITEMS:
        for sign, kind in _PELLETS.items():
            yield from _cells(layer, ord(sign), kind)


def _painted(layer: Layer) -> Iterator[LevelObject]:
    is_decoration = layer.kind is LayerKind.TILES and layer.short_name.lower() in _DECORATION
    for value, count in layer.counts.items():
        name = layer.names.get(value, "")
        if _is_mark(name, count):
            yield from _cells(layer, value, name)
        elif not (meaning_of(name) or is_decoration) and _is_mark(layer.short_name, layer.filled):
            yield from _cells(layer, value, layer.short_name)


def _is_mark(name: str, cells: int) -> bool:
    meaning = meaning_of(name) or (Meaning.PREY if is_start(name) and is_unnamed(name) else None)
    return bool(meaning and cells <= _MOST_CELLS.get(meaning, 0))
