"""Which layers and values are walls, and how that is written: `Walls` or `Terrain=rock,3`."""

from collections.abc import Iterable

import numpy as np

from xolemas_core.files.file_value import suggestion
from xolemas_core.levels.source_level import (
    SHAPES,
    Grid,
    Layer,
    LayerKind,
    Mask,
    SourceLevel,
    matching,
    quoted,
)
from xolemas_core.model import InputError

WallChoice = dict[Layer, frozenset[int]]
"""A choice of walls: for each layer, the values that count as wall."""

EMPTY = 0
AUTOMATIC = ":auto"
"""The text for whatever the level's own evidence says."""
NO_WALLS = ":none"
_NOT = "not:"
_NOUNS = {LayerKind.VALUES: "value", LayerKind.TILES: "tile", LayerKind.OBJECTS: "object"}
_MOST_VALUES_NAMED = 12


def whole(layer: Layer) -> frozenset[int]:
    """Return every value that a layer uses, which chooses all of it."""
    return frozenset(layer.counts)


def joined(one: WallChoice, other: WallChoice) -> WallChoice:
    """Return what is in either choice."""
    return {
        layer: one.get(layer, frozenset()) | other.get(layer, frozenset()) for layer in one | other
    }


def without(one: WallChoice, other: WallChoice) -> WallChoice:
    """Return what is in the first choice only."""
    left = {layer: values - other.get(layer, frozenset()) for layer, values in one.items()}
    return {layer: values for layer, values in left.items() if values - {SHAPES}}


def chosen_walls(wall_choice: WallChoice, grid: Grid) -> Mask:
    """Return the cells of a grid that any chosen layer makes a wall."""
    walls = np.zeros((grid.height, grid.width), bool)
    for layer, values in wall_choice.items():
        walls |= grid.sample(layer.mask(values), layer.grid)
    return walls


def read_wall_choice(
    level: SourceLevel, texts: Iterable[str], automatic: WallChoice | None = None
) -> WallChoice:
    """Read a choice from texts such as `Walls`, `Terrain=rock,3`, `:auto` and `not:Walls=7`."""
    added: WallChoice = {}
    removed: WallChoice = {}
    for text in (own for own in texts if own != NO_WALLS):
        if text == AUTOMATIC and automatic is not None:
            added = joined(added, automatic)
        elif text.startswith(_NOT) and not any(
            text.startswith(own.name) and own.name.startswith(_NOT) for own in level.layers
        ):
            layer, values = _read_layer_choice(level, text.removeprefix(_NOT))
            removed = joined(removed, {layer: values - {SHAPES}})
        else:
            added = joined(added, dict([_read_layer_choice(level, text)]))
    return without(added, removed) if removed else added


def _read_layer_choice(level: SourceLevel, text: str) -> tuple[Layer, frozenset[int]]:
    """A layer's name may itself hold an equals sign."""
    layers = {layer.name: layer for layer in level.layers}
    for end in (len(text), *(index for index, symbol in enumerate(text) if symbol == "=")):
        found = matching(text[:end], layers)
        if found[1:]:
            raise InputError(f'the layer "{text[:end]}" could be any of {quoted(found)}')
        if found and end == len(text):
            return layers[found[0]], whole(layers[found[0]])
        if found:
            words = text[end + 1 :].split(",")
            return layers[found[0]], frozenset(
                value for word in words for value in _read_value(layers[found[0]], word)
            )
    name = text.partition("=")[0]
    raise InputError(
        f'there is no layer "{name}"; '
        f"{suggestion(name, layers) if layers else 'the level has none'}"
    )


def _read_value(layer: Layer, word: str) -> Iterable[int]:
    word = word.strip()
    for is_same in (word.__eq__, lambda name: name.casefold() == word.casefold()):
        named = {value for value, name in layer.names.items() if is_same(name)}
        aliased = {v for name, own in layer.aliases.items() if is_same(name) for v in own}
        # The name of an object stands for all that have it, whatever each states.
        if word and (found := named | aliased if layer.members else named or aliased):
            return found
    if (number := word.removeprefix("#")).isdecimal() and len(number) < 10:
        return [int(number)]
    if word.lower() == "solid" and any(own.blocks for own in layer.evidence.values()):
        return layer.solid | {SHAPES} if layer.shaped else layer.solid
    if word.lower() in ("empty", "shapes"):
        return [EMPTY if word.lower() == "empty" else SHAPES]
    raise InputError(
        f'the layer "{layer.name}" has no value "{word}"; it has {describe_values(layer) or "none"}'
    )


def wall_choice_texts(wall_choice: WallChoice) -> tuple[str, ...]:
    """Write a choice of walls in the words likeliest to mean the same once the level changes."""
    return tuple(
        layer.name if values == whole(layer) else f"{layer.name}={','.join(_words(layer, values))}"
        for layer, values in wall_choice.items()
    )


def change_texts(automatic: WallChoice, wall_choice: WallChoice) -> tuple[str, ...]:
    """Write a choice as the automatic one and its changes, so that it follows the level."""
    removed = wall_choice_texts(without(automatic, wall_choice))
    added = wall_choice_texts(without(wall_choice, automatic))
    return AUTOMATIC, *added, *(_NOT + text for text in removed)


def _words(layer: Layer, values: frozenset[int]) -> list[str]:
    def word(value: int) -> str:
        name = layer.names.get(value, "")
        if name and name == name.strip() and "," not in name and is_within(name):
            return name
        return {EMPTY: "empty", SHAPES: "shapes"}.get(
            value
        ) or f"{'#' * bool(layer.members)}{value}"

    def is_within(text: str) -> bool:
        return whole(layer).intersection(_read_value(layer, text)) <= values

    if (
        layer.kind is not LayerKind.VALUES
        and layer.solid
        and values == frozenset(_read_value(layer, "solid"))
    ):
        return ["solid"]
    return list(dict.fromkeys(map(word, sorted(values, key=lambda own: (own == SHAPES, own)))))


def value_name(layer: Layer, value: int) -> str:
    """Name a tile, a value or a kind of object for a sentence."""
    name = layer.names.get(value)
    if layer.members and name == "unnamed":
        return "an object"
    return f'"{name}"' if name else f"{_NOUNS[layer.kind]} {value}"


def describe_values(layer: Layer) -> str:
    """List a layer's commonest values for a message, each with its number of cells."""
    values = sorted(layer.counts, key=lambda value: -layer.counts[value])
    named = [
        f"{layer.names.get(value) or value} ({layer.counts[value]:,})"
        for value in values[:_MOST_VALUES_NAMED]
    ]
    return ", ".join([*named, "..."] if values[_MOST_VALUES_NAMED:] else named)
