"""Weighs the evidence for each tile, value and kind of object of a level.

What a file states outranks what it only names, and what it says of a tile or an object outranks
what it says of the whole layer.
"""

from typing import NamedTuple

from xolemas_core.levels import layer_names
from xolemas_core.levels.object_layers import BETWEEN_CELLS
from xolemas_core.levels.source_level import Layer, LayerKind, SourceLevel
from xolemas_core.levels.wall_evidence import Evidence, Strength

_MOSTLY, _FEW, _HARDLY = 0.5, 0.25, 0.1
_NOTHING = Evidence(False, Strength.NONE, "nothing marks it as solid")


class Verdict(NamedTuple):
    """The evidence that decides a value, and whether games differ on what it means."""

    evidence: Evidence
    is_doubtful: bool = False


Verdicts = dict[Layer, dict[int, Verdict]]


def weigh(level: SourceLevel) -> Verdicts:
    """Decide for every value in use whether it blocks."""
    scale = _Scale(level)
    return {layer: scale.weigh(layer) for layer in level.layers}


def is_collision_layer(layer: Layer) -> bool:
    """Tell whether a layer is stated or named to be the game's own record of what blocks."""
    if layer.statement:
        return layer.statement.blocks
    return _is_named_wall(layer) and any(map(layer_names.is_collision, layer.name.split("/")))


def _is_named_wall(layer: Layer) -> bool:
    return (
        any(map(layer_names.is_wall, layer.name.split("/")))
        and not layer_names.is_scenery(layer.short_name)
        and not layer_names.role_of(layer.short_name)
    )


def _is_overhead(layer: Layer) -> bool:
    return (
        layer.is_art
        and not is_collision_layer(layer)
        and any(map(layer_names.is_overhead, layer.name.split("/")))
    )


def _refusal(layer: Layer) -> Evidence | None:
    """Why nothing in a layer blocks, whatever its tiles say."""
    if layer.statement:
        return None if layer.statement.blocks else layer.statement
    name = layer.short_name
    if any(map(layer_names.denies_collision, layer.name.split("/"))):
        return Evidence(False, Strength.LAYER_NAME, "the name of its layer says so")
    if layer_names.is_touched(name) or layer_names.role_of(name):
        return Evidence(False, Strength.LAYER_NAME, "its layer is named for items or characters")
    return None


def _named(layer: Layer, value: int) -> Evidence | None:
    name = layer.names.get(value, "")
    if layer_names.is_wall(name):
        return Evidence(True, Strength.NAME, "it is named like a wall")
    if layer_names.is_open(name):
        return Evidence(False, Strength.NAME, "it is named like something to walk on or through")
    return None


class _Scale:
    """Knows how the level as a whole marks its walls, which decides what a mere name is worth."""

    def __init__(self, level: SourceLevel) -> None:
        layers = [layer for layer in level.layers if layer.filled and not _refusal(layer)]
        self._records = [
            layer
            for layer in layers
            if (is_collision_layer(layer) and not layer.is_full)
            or (layer.kind is LayerKind.VALUES and _has_wall_names(layer))
        ]
        self._has_solids = any(layer.solid and not _is_overhead(layer) for layer in layers)
        self._most_solid = max(
            layers, key=lambda own: sum(own.counts[value] for value in own.solid), default=None
        )
        self._has_names = any(map(_has_wall_names, layers))
        self._has_wall_shapes = any(_is_named_wall(own) and not own.is_art for own in layers)
        self._has_wall_sprites = any(
            own.kind is LayerKind.OBJECTS and own.is_art for own in self._records
        )

    def weigh(self, layer: Layer) -> dict[int, Verdict]:
        refusal = _refusal(layer)
        if not refusal and _is_overhead(layer) and (self._has_solids or not layer.solid):
            refusal = Evidence(
                False, Strength.LAYER_NAME, "its layer is drawn above the characters"
            )
        if refusal:
            return {value: self._refused(layer, value, refusal) for value in layer.counts}
        usual = self._of_layer(layer)
        verdicts = {value: self._of_value(layer, value, usual) for value in layer.counts}
        if layer.is_full and all(own.evidence.blocks for own in verdicts.values()):
            full = Verdict(Evidence(False, Strength.NONE, "its layer fills the whole level"))
            is_mixed = 0 < len(layer.solid) < len(verdicts)
            return {v: verdicts[v] if is_mixed and v in layer.solid else full for v in verdicts}
        return verdicts

    def _refused(self, layer: Layer, value: int, refusal: Evidence) -> Verdict:
        """A property on a plain shape is about that very object, and outranks its layer."""
        is_own = not layer.is_art and value in layer.solid and layer.kind is LayerKind.OBJECTS
        return Verdict(layer.evidence[value] if is_own else refusal)

    def _of_value(self, layer: Layer, value: int, usual: Verdict) -> Verdict:
        own, name = layer.evidence.get(value), layer.names.get(value, "")
        if own and own.strength is Strength.SHAPE and is_collision_layer(layer):
            own = own if own.blocks else None
        if own := own or _named(layer, value):
            is_art_name = own.strength is Strength.NAME and layer.kind is LayerKind.TILES
            if own.blocks and is_art_name and not usual.evidence.blocks:
                return self._beside_records(layer, own, [value])
            if own.strength is Strength.NAME and layer.members and usual.evidence.blocks:
                # Among walls, a "door" is open, but a "locked door" or a "floor" may not be.
                return Verdict(own, not own.blocks and layer_names.may_be_closed(name))
            return Verdict(own, own.blocks and self._may_ignore_tiles(layer))
        if name == BETWEEN_CELLS and usual.evidence.blocks:
            return usual._replace(is_doubtful=True)
        is_value = layer.kind is LayerKind.VALUES and not usual.evidence.blocks
        if is_value and _has_wall_names(layer) and layer_names.is_obstacle(name):
            return Verdict(Evidence(True, Strength.NAME, "it is named like an obstacle"))
        return usual

    def _may_ignore_tiles(self, layer: Layer) -> bool:
        """Whether solid tiles may be mere pictures here, as they block in other layers."""
        if not layer.is_art or is_collision_layer(layer):
            return False
        if layer.kind is LayerKind.OBJECTS and self._has_wall_sprites:
            return True
        return layer is not self._most_solid and layer_names.is_out_of_play(layer.short_name)

    def _of_layer(self, layer: Layer) -> Verdict:
        """The verdict on values that say nothing of themselves."""
        if layer.statement:
            return Verdict(layer.statement)
        named = Evidence(True, Strength.LAYER_NAME, "its layer is named like walls")
        if is_collision_layer(layer):
            return Verdict(named._replace(why="its layer is named for collisions"))
        if not _is_named_wall(layer):
            return self._of_other_layer(layer)
        if layer.kind is LayerKind.TILES and layer.solid:
            why = "other tiles of its layer are marked as solid, and it is not"
            marked = sum(layer.counts[value] for value in layer.solid) / layer.filled
            return Verdict(Evidence(False, Strength.SHAPE, why), is_doubtful=marked < _FEW)
        return self._beside_records(layer, named, list(layer.counts))

    def _beside_records(self, layer: Layer, named: Evidence, values: list[int]) -> Verdict:
        """Art that is called a wall adds nothing where a layer of collisions lies over it."""
        if not (layer.is_art and self._records):
            return Verdict(named)
        own = rest = layer.mask(values)
        for record in self._records:
            rest = rest & ~layer.grid.sample(record.cells != 0, record.grid)
        share = 1 - rest.sum() / own.sum()
        if share >= _MOSTLY:
            why = f'it is art, and the layer "{self._records[0].name}" says what blocks'
            return Verdict(Evidence(False, Strength.LAYER_NAME, why))
        return Verdict(named, is_doubtful=bool(share > _HARDLY))

    def _of_other_layer(self, layer: Layer) -> Verdict:
        """Crates block in a level that tells its walls by names. Water may."""
        name = layer.short_name
        is_obstacle, is_hazard = layer_names.is_obstacle(name), layer_names.is_hazard(name)
        words = f"{layer_names.spaced(layer.name)} "
        if twin := next(
            (own for own in self._records if layer_names.spaced(own.name).startswith(words)), None
        ):
            why = f'those that block are in the layer "{twin.name}"'
            return Verdict(Evidence(False, Strength.LAYER_NAME, why))
        is_by_names = self._has_names and not (
            layer.is_art and (self._records or self._has_solids or self._has_wall_shapes)
        )
        if is_by_names and is_obstacle and not layer.is_hidden:
            why = "its layer is named like things that stand in the way"
            return Verdict(Evidence(True, Strength.LAYER_NAME, why), bool(self._records))
        is_prop = self._has_wall_sprites and layer.kind is LayerKind.OBJECTS and layer.is_art
        is_doubtful = (is_by_names and is_hazard) or (is_prop and not layer_names.is_design(name))
        return Verdict(_NOTHING, is_doubtful and not layer.is_full)


def _has_wall_names(layer: Layer) -> bool:
    return (_is_named_wall(layer) and not layer.is_full) or any(
        layer_names.is_wall(layer.names.get(value, "")) for value in layer.counts
    )
