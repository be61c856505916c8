"""Which layers and values are walls, and how that is written: `Walls` or `Terrain=rock,3`."""

from collections.abc import Iterable

from xolemas_core.files.file_value import suggestion
from xolemas_core.levels.source_level import Layer, SourceLevel, matching, quoted
from xolemas_core.model import InputError

WallChoice = dict[Layer, frozenset[int]]
"""A choice of walls: for each layer, the values that count as wall."""

EMPTY = 0
_MOST_VALUES_NAMED = 12


def whole(layer: Layer) -> frozenset[int]:
    """Return every value that a layer uses, which chooses all of it."""
    return frozenset(layer.counts)


def read_wall_choice(level: SourceLevel, texts: Iterable[str]) -> WallChoice:
    """Read a choice of walls from texts such as `Walls` or `Terrain=rock,3`."""
    wall_choice: WallChoice = {}
    for text in texts:
        layer, values = _read_layer_choice(level, text)
        wall_choice[layer] = wall_choice.get(layer, frozenset()) | values
    return wall_choice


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
    exact = [value for value, name in layer.names.items() if name == word]
    named = exact or [
        value for value, name in layer.names.items() if name.casefold() == word.casefold()
    ]
    if word and named:
        return named
    if word.isdecimal() and len(word) < 10:
        return [int(word)]
    if special := {"empty": frozenset([EMPTY]), "solid": layer.solid}.get(word.lower()):
        return special
    raise InputError(
        f'the layer "{layer.name}" has no value "{word}"; it has {describe_values(layer) or "none"}'
    )


def wall_choice_texts(wall_choice: WallChoice) -> tuple[str, ...]:
    """Write a choice of walls in the words likeliest to mean the same once the level changes."""
    return tuple(
        layer.name if values == whole(layer) else f"{layer.name}={','.join(_words(layer, values))}"
        for layer, values in wall_choice.items()
    )


def _words(layer: Layer, values: frozenset[int]) -> list[str]:
    def word(value: int) -> str:
        name = layer.names.get(value, "")
        is_safe = name and name == name.strip() and "," not in name and name not in left_out
        return name if is_safe else str(value) if value else "empty"

    if layer.solid and values & (whole(layer) | {EMPTY}) == layer.solid & whole(layer):
        return ["solid"]
    left_out = {layer.names.get(value) for value in whole(layer) - values}
    return list(dict.fromkeys(map(word, sorted(values))))


def describe_values(layer: Layer) -> str:
    """List a layer's commonest values for a message, each with its number of cells."""
    values = sorted(layer.counts, key=lambda value: -layer.counts[value])
    named = [
        f"{layer.names.get(value) or value} ({layer.counts[value]:,})"
        for value in values[:_MOST_VALUES_NAMED]
    ]
    return ", ".join([*named, "..."] if values[_MOST_VALUES_NAMED:] else named)
