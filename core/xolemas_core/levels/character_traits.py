"""A character's facing, speed and senses, from custom properties in whatever units."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from xolemas_core.levels.layer_names import spaced
from xolemas_core.levels.level_object import ObjectForm
from xolemas_core.levels.meanings import Meaning, ObjectReading
from xolemas_core.model import Facing, limits

_UNIT = r"( (in )?(px|pixels?|tiles?|cells?|deg|degrees|rad|radians|percent))?"
_EXTENT = r"( ?(range|radius|distance|dist|length))"
_SPEED = re.compile(rf"((move|movement|walk|walking|max|patrol) ?)?(speed|velocity){_UNIT}")
_SIGHT = re.compile(
    rf"((sight|vision){_EXTENT}?|(view|detect|detection|aggro|see|cone){_EXTENT}){_UNIT}"
)
_CONE = re.compile(
    rf"(fov|field of view|cone|(sight|vision|view|cone|fov) ?(arc|angle|cone)){_UNIT}"
)
_HEARING = re.compile(rf"(hearing|hear|earshot){_EXTENT}?{_UNIT}")
_FACING = re.compile(r"((start|initial) )?(facing|faces?|direction|dir|orientation|heading|angle)")
_AMOUNT = re.compile(r"\s*(-?\d{1,9}(?:\.\d+)?)\s*(%|°|[a-z/]*)\s*")
_DIRECTIONS = {
    word: facing
    for facing, words in zip(
        Facing,
        ("n north up top", "e east right", "s south down bottom", "w west left"),
        strict=True,
    )
    for word in words.split()
}
_FARTHEST_IN_CELLS = 20
"""A greater distance without a unit is in pixels, if that makes it more than a cell."""
_GREATEST_RATIO = 2
_LEAST_PERCENT = 10


class _Amount(NamedTuple):
    key: str
    number: float
    units: frozenset[str]
    """The words of the key, and what follows the number."""


class TraitReader:
    """Reads the traits of characters, and gathers notes on the units that it assumed."""

    def __init__(self, characters: Sequence[ObjectReading], cell_size: int) -> None:
        self._cell_size = cell_size
        self._assumed: dict[str, str] = {}
        self._speeds = self._percentages(characters)

    @property
    def notes(self) -> list[str]:
        """A sentence for each property whose unit was a guess."""
        return [f'The property "{key}" was read as {unit}.' for key, unit in self._assumed.items()]

    def speed(self, character: ObjectReading) -> int | None:
        """Return a character's speed in per cent, if it has one."""
        return self._speeds.get(character)

    def sight(self, character: ObjectReading) -> int | None:
        """Return how many cells far a character sees, if it says so."""
        cells = self._cells(_amount(character, _SIGHT))
        return None if cells is None else max(cells, 1)

    def hearing(self, character: ObjectReading) -> int | None:
        """Return how many steps far a character hears, if it says so."""
        return self._cells(_amount(character, _HEARING))

    def cone(self, character: ObjectReading) -> int | None:
        """Return the width of a character's cone in degrees, if it says so."""
        if not (amount := _amount(character, _CONE)) or not amount.number:
            return None
        degrees = amount.number
        if degrees <= math.tau + 0.01 and amount.units.isdisjoint(("°", "deg", "degrees")):
            degrees, self._assumed[amount.key] = math.degrees(degrees), "radians"
        return min(max(round(degrees), 1), 360)

    def _cells(self, amount: _Amount | None) -> int | None:
        if not amount:
            return None
        is_pixels = not amount.units.isdisjoint(("px", "pixel", "pixels"))
        if not is_pixels and amount.units.isdisjoint(("tile", "tiles", "cell", "cells")):
            is_pixels = amount.number > max(_FARTHEST_IN_CELLS, self._cell_size)
            if self._cell_size > 1:
                unit = f"pixels, {self._cell_size} to a cell" if is_pixels else "cells"
                self._assumed[amount.key] = unit
        return min(round(amount.number / (self._cell_size if is_pixels else 1)), limits.SIDE)

    def _percentages(self, characters: Sequence[ObjectReading]) -> dict[ObjectReading, int]:
        """Nobody is faster than 100, so speeds are scaled together and keep their proportions."""
        amounts = {one: found for one in characters if (found := _amount(one, _SPEED))}
        if not (fastest := max((amount.number for amount in amounts.values()), default=0)):
            return dict.fromkeys(amounts, 1)
        is_stated = all(amount.units & {"%", "percent"} for amount in amounts.values())
        has_prey = any(one.meaning is Meaning.PREY for one in amounts)
        if fastest <= 100 and (is_stated or fastest >= _LEAST_PERCENT):
            full, unit = 100.0, "per cent"
        elif fastest <= 1 or (fastest <= _GREATEST_RATIO and not has_prey):
            full, unit = max(fastest, 1), f"a ratio, with {max(fastest, 1):g} as full speed"
        else:
            full, unit = fastest, f"your game's own unit, with {fastest:g} as full speed"
        if not (is_stated and fastest <= 100):
            self._assumed |= {amount.key: unit for amount in amounts.values()}
        return {one: max(round(100 * own.number / full), 1) for one, own in amounts.items()}


def facing_of(character: ObjectReading) -> Facing:
    """Return a character's facing. Angles run clockwise from east, as in Tiled."""
    thing = character.thing
    for key, value in thing.properties.items():
        if _FACING.fullmatch(spaced(key)):
            found = _AMOUNT.fullmatch(value)
            facing = _DIRECTIONS.get(value.strip().lower())
            if facing is None and found and float(found[1]) % 45 == 0:
                facing = Facing.E.turned(round(float(found[1]) / 90))
            if facing is not None:
                character.used_properties.add(key)
                return facing
    if thing.form is ObjectForm.LINE or not (thing.rotation or thing.is_flipped):
        return Facing.N
    return (Facing.W if thing.is_flipped else Facing.E).turned(round(thing.rotation / 90))


def _amount(character: ObjectReading, pattern: re.Pattern[str]) -> _Amount | None:
    """Find the first property of such a name that holds a number, and count it as used."""
    for key, value in character.thing.properties.items():
        words = spaced(key.rpartition(".")[2])
        found = pattern.fullmatch(words) or pattern.fullmatch(spaced(key))
        if found and (number := _AMOUNT.fullmatch(value.lower())) and float(number[1]) >= 0:
            character.used_properties.add(key)
            return _Amount(key, float(number[1]), frozenset((*words.split(), number[2])))
    return None
