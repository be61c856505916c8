"""The first guess at a level's walls, and at who starts where."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from xolemas_core.levels import layer_names
from xolemas_core.levels.source_level import Layer, LayerKind, SourceLevel, StartMarker
from xolemas_core.levels.wall_layers import WallChoice, whole
from xolemas_core.model import limits


class WallGuess(NamedTuple):
    """The layers and values that are probably walls, and how sure that is."""

    wall_choice: WallChoice
    is_clear: bool = True
    """If not, other layers would do as well."""


def guess_walls(level: SourceLevel) -> WallGuess:
    """Guess which layers and values are walls.

    Layers that are called walls come first, then values that are, then the one layer that leaves
    room to play.
    """
    layers = [layer for layer in level.layers if layer.is_solid is not False]
    logic = [layer for layer in layers if layer.kind is LayerKind.VALUES]
    # Where a level has layers of plain values, its tiles only dress them.
    for group in (logic, layers):
        for rule in (_as_wall_layer, _wall_values):
            if wall_choice := _chosen_by(group, rule):
                return WallGuess(wall_choice)
    wall_choice = _chosen_by(logic, _closed_values) or _chosen_by(
        [own for own in layers if own.kind is LayerKind.TILES], _closed_values
    )
    if len(wall_choice) < 2:
        return WallGuess(wall_choice)
    likeliest = min(
        wall_choice,
        key=lambda layer: (layer.is_hidden, abs(layer.filled / layer.cells.size - 1 / 3)),
    )
    return WallGuess({likeliest: wall_choice[likeliest]}, is_clear=False)


def _chosen_by(layers: list[Layer], rule: Callable[[Layer], frozenset[int]]) -> WallChoice:
    wall_choice = {layer: rule(layer) for layer in layers}
    return {
        layer: values
        for layer, values in wall_choice.items()
        if 0 < _cells(layer, values) < layer.cells.size
    }


def _cells(layer: Layer, values: frozenset[int]) -> int:
    return sum(layer.counts[value] for value in values)


def _as_wall_layer(layer: Layer) -> frozenset[int]:
    is_called_so = any(
        map(layer_names.is_wall, layer.name.split("/"))
    ) and not layer_names.is_scenery(layer.short_name)
    return _closed_values(layer) if layer.is_solid or is_called_so else frozenset()


def _wall_values(layer: Layer) -> frozenset[int]:
    if layer_names.is_touched(layer.short_name) or layer_names.role_of(layer.short_name):
        return frozenset()
    return frozenset(
        v for v in layer.counts if v in layer.solid or layer_names.is_wall(layer.names.get(v, ""))
    )


def _closed_values(layer: Layer) -> frozenset[int]:
    if layer_names.role_of(layer.short_name):
        return frozenset()
    named = whole(layer) & layer.names.keys() - layer.solid
    return whole(layer) - {value for value in named if layer_names.is_open(layer.names[value])}


def find_markers(level: SourceLevel) -> list[StartMarker]:
    """Find the start marks: objects, letters, and cells painted with a player or an enemy.

    A bare "start" comes last.
    """
    painted = (
        marker
        for layer in level.layers
        if layer.kind is not LayerKind.OBJECTS
        for marker in _painted(layer)
    )
    markers = [*level.markers, *painted]
    return [marker for marker in markers if not marker.is_vague] + [
        marker for marker in markers if marker.is_vague
    ]


def _painted(layer: Layer) -> Iterator[StartMarker]:
    """More cells than there can be agents are an area, not starts."""
    is_sparse = layer.filled <= limits.AGENTS
    for value, count in layer.counts.items():
        if count <= limits.AGENTS and (is_sparse or value in layer.names):
            found = layer_names.marker(
                (0, 0), [layer.names.get(value, "")], layer.short_name if is_sparse else ""
            )
            if found:
                spots = np.argwhere(layer.cells == value).tolist()
                yield from (found._replace(at=layer.grid.centre((x, y))) for y, x in spots)
