"""What lies in one cell of a level: why it is a wall or floor, and what a click on it changes."""

from xolemas_core.levels import layer_names
from xolemas_core.levels.source_level import Layer, Point, SourceLevel
from xolemas_core.levels.wall_guess import WallGuess
from xolemas_core.levels.wall_layers import EMPTY, WallChoice, joined, value_name, without

_Found = list[tuple[Layer, int]]


def reason(level: SourceLevel, wall_choice: WallChoice, guess: WallGuess, at: Point) -> str:
    """Say in a sentence why a position is a wall or floor."""
    walls = _chosen_at(wall_choice, at)
    if not (found := walls or _chosen_at(guess.wall_choice, at) or _lying_at(level, at)):
        return "Floor: no layer has anything here that could block."
    known = [(layer, v, guess.verdicts[layer][v].evidence) for layer, v in found if v != EMPTY]
    if not known:
        return f'{"Wall" if walls else "Floor"}: "{found[0][0].name}" has nothing here.'
    layer, value, evidence = max(known, key=lambda own: (own[2].blocks, own[2].strength))
    was_wall = value in guess.wall_choice.get(layer, ())
    if not walls and was_wall and value in wall_choice.get(layer, ()):
        why = "its collision shape lies in other cells"
    elif bool(walls) != was_wall:
        why = "you chose so"
    elif walls and not evidence.blocks:
        why = "its layer is the likeliest to be the walls"
    else:
        why = evidence.why
    thing = f'{value_name(layer, value)} in "{layer.name}"'
    return f"{'Wall' if walls else 'Floor'}: {thing}, because {why}."


def flipped(level: SourceLevel, wall_choice: WallChoice, guess: WallGuess, at: Point) -> WallChoice:
    """Return the choice with what lies at a position turned from wall to floor, or back."""
    if walls := _chosen_at(wall_choice, at):
        return without(wall_choice, _everywhere(level, walls))
    if undone := _chosen_at(guess.wall_choice, at):
        same = _everywhere(level, undone)
        restored = without(same, without(same, guess.wall_choice))
        flags = {own: guess.wall_choice[own] - {EMPTY, *own.counts} for own in restored}
        return joined(joined(wall_choice, restored), flags)
    return joined(wall_choice, _everywhere(level, _lying_at(level, at)[:1]))


def _chosen_at(wall_choice: WallChoice, at: Point) -> _Found:
    return [
        (layer, value)
        for layer, values in wall_choice.items()
        for value in layer.values_at(at, values)
        if value in values
    ]


def _lying_at(level: SourceLevel, at: Point) -> _Found:
    """What is seen at a position, from the top down, but for what belongs to the design."""
    layers = sorted(
        level.layers,
        key=lambda own: (
            own.is_hidden and own.is_art,
            layer_names.is_overhead(own.short_name),
            -own.height,
        ),
    )
    return [
        (layer, value)
        for layer in layers
        for value in layer.values_at(at)
        if value != EMPTY and not layer.is_design(value)
    ]


def _everywhere(level: SourceLevel, found: _Found) -> WallChoice:
    """The same tiles in every layer that uses their tileset."""
    same: WallChoice = {}
    for own, value in found:
        for layer in level.layers:
            if layer is own or (
                own.palette and layer.palette == own.palette and value in layer.counts
            ):
                same[layer] = same.get(layer, frozenset()) | {value}
    return same
