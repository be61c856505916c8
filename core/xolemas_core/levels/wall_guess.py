"""The walls that a level gets when nobody has chosen, and what to ask if they are unsure."""

from typing import NamedTuple

from xolemas_core.levels import layer_names
from xolemas_core.levels.object_layers import BETWEEN_CELLS
from xolemas_core.levels.source_level import SHAPES, Layer, LayerKind, SourceLevel, quoted
from xolemas_core.levels.wall_evidence import Strength
from xolemas_core.levels.wall_layers import (
    EMPTY,
    NO_WALLS,
    WallChoice,
    chosen_walls,
    joined,
    value_name,
    wall_choice_texts,
    whole,
    without,
)
from xolemas_core.levels.wall_verdicts import Verdicts, is_collision_layer, weigh

_MOST_ALTERNATIVES = 4
_MOST_NAMED = 8


class WallAnswer(NamedTuple):
    """One complete choice of walls, with a name."""

    label: str
    wall_choice: WallChoice

    @property
    def texts(self) -> tuple[str, ...]:
        """The choice as `--layer` takes it."""
        return wall_choice_texts(self.wall_choice) or (NO_WALLS,)


class WallQuestion(NamedTuple):
    """What to ask about a level that can be read in several ways. The likeliest answer is first."""

    text: str
    answers: tuple[WallAnswer, ...]
    parts: tuple[WallAnswer, ...] = ()
    """If there are too many ways to list: each layer in doubt, to take or to leave on its own."""


class WallGuess(NamedTuple):
    """The layers and values that are walls by the level's own evidence."""

    wall_choice: WallChoice
    question: WallQuestion | None
    verdicts: Verdicts

    @property
    def is_clear(self) -> bool:
        """Whether no other choice is as likely."""
        return self.question is None


def guess_walls(level: SourceLevel) -> WallGuess:
    """Take as walls all that the evidence says blocks, or else the likeliest layer."""
    verdicts = weigh(level)
    wall_choice: WallChoice = {}
    for layer, own in verdicts.items():
        if values := frozenset(value for value in own if own[value].evidence.blocks):
            has_shapes = values & layer.shaped.keys() and not is_collision_layer(layer)
            wall_choice[layer] = values | {SHAPES} if has_shapes else values
    if wall_choice:
        return WallGuess(wall_choice, _about_doubts(level, wall_choice, verdicts), verdicts)
    answers = _candidates(verdicts)
    question = WallQuestion("No layer is clearly the walls. Which are they?", tuple(answers))
    return WallGuess(
        answers[0].wall_choice if answers else {}, question if answers[1:] else None, verdicts
    )


def _about_doubts(level: SourceLevel, usual: WallChoice, verdicts: Verdicts) -> WallQuestion | None:
    """Offer each doubtful layer the other way round, if that changes any cell."""

    def turned(doubts: WallChoice) -> WallChoice:
        return joined(without(usual, doubts), without(doubts, usual))

    walls, doubts = chosen_walls(usual, level.grid), dict[Layer, frozenset[int]]()
    for layer, own in verdicts.items():
        values = frozenset(value for value in own if own[value].is_doubtful)
        if values and (chosen_walls(turned({layer: values}), level.grid) != walls).any():
            doubts[layer] = values
    if not doubts:
        return None
    largest = sorted(doubts, key=lambda layer: -sum(layer.counts[v] for v in doubts[layer]))
    parts = [{layer: doubts[layer]} for layer in largest[: _MOST_ALTERNATIVES - 1]]
    if len(doubts) > 1:
        parts.append(doubts)
    answers = [WallAnswer(_first_label(usual, doubts), usual)]
    answers += [WallAnswer(_label(usual, part), turned(part)) for part in parts]
    listed = _listed(doubts, _MOST_NAMED)
    text = f"The level leaves open whether characters can walk through {listed}."
    each = [WallAnswer(_listed({own: doubts[own]}), {own: doubts[own]}) for own in largest]
    return WallQuestion(text, tuple(answers), tuple(each) if len(doubts) > 2 else ())


def _listed(part: WallChoice, most: int = 2) -> str:
    names = list(dict.fromkeys(_part_name(layer, values) for layer, values in part.items()))
    if len(names) > most:
        return f"{', '.join(names[: most - 1])} and {len(names) - most + 1} more layers"
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _part_name(layer: Layer, values: frozenset[int]) -> str:
    names = {layer.names.get(value, "") for value in values}
    if names == {BETWEEN_CELLS}:
        return "the lines between cells"
    if values == whole(layer):
        return f'"{layer.name}"'
    if layer.is_art:
        return f'the {"solid" if values <= layer.solid else "unmarked"} tiles of "{layer.name}"'
    return quoted(sorted(names)) if len(names) <= 2 else f'{len(names)} objects of "{layer.name}"'


def _first_label(usual: WallChoice, doubts: WallChoice) -> str:
    return _label(joined(without(usual, doubts), without(doubts, usual)), doubts)


def _label(before: WallChoice, part: WallChoice) -> str:
    """Name the choice that has this part the other way round."""
    added = without(part, before)
    removed = without(part, added)
    clauses = [
        f"{verb} {_listed(own)}"
        for verb, own in (("stop at", added), ("walk through", removed))
        if own
    ]
    label = "; ".join(clauses)
    return label[0].upper() + label[1:]


def _candidates(verdicts: Verdicts) -> list[WallAnswer]:
    """The choices for a level that gives no evidence, the likeliest first."""
    unknown = {
        layer: frozenset(v for v in own if own[v].evidence.strength is Strength.NONE)
        for layer, own in verdicts.items()
    }
    for layer in unknown:
        if layer.is_full and is_collision_layer(layer) and len(layer.counts) > 1:
            return _by_value(layer)
    partial = {
        layer: values
        for layer, values in unknown.items()
        if values and not (layer.is_full and values == whole(layer)) and _may_be_walls(layer)
    }
    # Where a level has layers of plain values, its tiles only dress them.
    layers = [layer for layer in partial if layer.kind is LayerKind.VALUES] or list(partial)
    layers.sort(key=_unlikeliness)
    answers = [WallAnswer(f'"{own.name}"', {own: partial[own]}) for own in layers]
    answers = answers[:_MOST_ALTERNATIVES]
    if 1 < len(layers) <= _MOST_ALTERNATIVES:
        answers.append(WallAnswer("All of these", {own: partial[own] for own in layers}))
    if len(layers) == 1 and _may_be_no_wall(layers[0]):
        answers.append(WallAnswer("No walls", {}))
    for layer in [own for own in layers if _may_be_floor(own)][:1]:
        label = f'Wherever "{layer.name}" has {"0" if layer.may_hide_tile else "nothing"}'
        answer = WallAnswer(label, {layer: frozenset([EMPTY])})
        answers.insert(0 if layer.may_hide_tile else len(answers), answer)
    return answers


def _by_value(layer: Layer) -> list[WallAnswer]:
    """A layer of collisions without a gap has a tile that means floor."""
    commonest = sorted(layer.counts, key=lambda value: -layer.counts[value])[:_MOST_ALTERNATIVES]
    return [
        WallAnswer(f'All of "{layer.name}" but {value_name(layer, v)}', {layer: whole(layer) - {v}})
        for v in commonest
    ]


def _may_be_walls(layer: Layer) -> bool:
    if layer.kind is not LayerKind.OBJECTS:
        return True
    is_plain = all(name in ("unnamed", "line", BETWEEN_CELLS) for name in layer.names.values())
    return is_plain and not layer.is_art and not layer_names.is_design(layer.short_name)


def _may_be_no_wall(layer: Layer) -> bool:
    name = layer.short_name
    is_unlikely = layer_names.is_open(name) or layer_names.is_hazard(name)
    return not layer_names.is_obstacle(name) and (is_unlikely or layer.kind is LayerKind.OBJECTS)


def _may_be_floor(layer: Layer) -> bool:
    return not layer.is_full and (layer.may_hide_tile or layer_names.is_floor(layer.short_name))


def _unlikeliness(layer: Layer) -> tuple[bool, bool, bool, float]:
    name = layer.short_name
    return (
        layer_names.is_open(name) or layer_names.is_floor(name),
        not layer_names.is_obstacle(name),
        layer.is_hidden,
        abs(layer.filled / layer.cells.size - 1 / 3),
    )
