"""Reads a level's objects as characters, patrols and objectives."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from xolemas_core.levels.character_traits import TraitReader, facing_of
from xolemas_core.levels.designed_objectives import designed_items, designed_places, designed_zones
from xolemas_core.levels.layer_names import is_wall
from xolemas_core.levels.level_object import LevelObject, ObjectForm, Point
from xolemas_core.levels.meanings import (
    Meaning,
    ObjectReading,
    combined_meanings,
    key_of,
    objects_called,
    own_name,
    parse_meaning,
)
from xolemas_core.levels.object_groups import ObjectGroup, object_groups
from xolemas_core.levels.object_guess import guess_object, is_start, is_unnamed, meaning_of
from xolemas_core.levels.object_patrols import find_patrols, is_patrol
from xolemas_core.levels.painted_marks import painted_marks
from xolemas_core.levels.start_positions import marked_region, nearest_cell, playable
from xolemas_core.levels.wall_layout import WallLayout
from xolemas_core.model import Cell, Edges, ImportSource, Level, Pose, Role, limits
from xolemas_core.model.level_design import DesignedCharacter, LevelDesign
from xolemas_core.model.unique_names import fresh_name

_GUARD_SIGHT, _GUARD_CONE, _GUARD_HEARING = 6, 100, 2
_FAIR_SPEED = 0.7
"""Of the prey's, for hunters in a level where it has somewhere to get to."""


class DesignReading:
    """What a level's objects come to, given its walls and the meanings that the user chose."""

    def __init__(
        self, layout: WallLayout, given: Sequence[str] = (), remembered: Sequence[str] = ()
    ) -> None:
        self.layout = layout
        marks = painted_marks(layout.level, layout.file.format == "Text maze")
        things = [*layout.level.objects, *marks]
        self.meanings = combined_meanings(remembered, given, things)
        fresh = (parse_meaning(text) for text in given)
        self.asked_for = {
            thing.id
            for key, meaning, _ in fresh
            if meaning
            for thing in objects_called(key, things)
        }
        """The ids of the objects that the user has just given a meaning."""
        self._readings = self._read(things)
        self._settle_roles()
        self._cast = self._named_characters()
        self.marks = {name: layout.grid.cell(one.thing.foot) for name, one in self._cast.items()}
        """Where the level puts each character, even if that is in a wall."""
        prey = self.marks.get(self._prey_name)
        loot = (layout.grid.cell(one.thing.foot) for one in self._with_meaning(Meaning.ITEM))
        self.region = marked_region(layout, prey, [*self.marks.values(), *loot])
        """The connected floor on which the game is played."""
        self._traits = TraitReader(list(self._cast.values()), min(layout.grid.tile))
        zones, goal = designed_zones(self._readings, layout, self.region, prey)
        items = designed_items(self._readings, layout, self.region)
        places = designed_places(self._readings, layout, self.region)
        runner = self._cast.get(self._prey_name)
        fair = _FAIR_SPEED * ((runner and self._traits.speed(runner)) or 100)
        self.usual_speed = max(round(fair), 1) if items or goal else 100
        """Of a hunter that states none."""
        self.design = LevelDesign(self._characters(), items, zones, places, goal)

    @property
    def notes(self) -> list[str]:
        """What was assumed in reading the objects."""
        exits = sum(one.meaning is Meaning.EXIT for one in self._readings)
        has_others = exits > 1 and self.design.zones[1:]
        others = (
            f"Of the level's exits, “{self.design.exit}” is the goal, and the others are zones."
        )
        return self._traits.notes + [others] * bool(has_others)

    def thing(self, character: DesignedCharacter) -> LevelObject:
        """Return the object that a character was read from."""
        return next(one.thing for one in self._cast.values() if one.thing.id == character.id)

    def source(self, characters: Sequence[DesignedCharacter], level: Level) -> ImportSource:
        """Return what a scenario remembers, given its level and what it calls each character."""
        own = {thing.id for thing in self.layout.level.objects}
        played = [character.id for character in characters if character.called]
        if level.all_items:
            played += [one.thing.id for one in self._with_meaning(Meaning.ITEM)]
        return replace(
            self.layout.source,
            world_offset=self.layout.level.world_offset,
            meanings=self.meanings,
            design=self.design._replace(characters=tuple(characters)),
            played_objects=tuple(key for key in played if key in own),
        )

    def asked(self, meaning: Meaning) -> list[ObjectReading]:
        """Return the objects that the user has just given this meaning."""
        return [one for one in self._with_meaning(meaning) if one.thing.id in self.asked_for]

    def groups(
        self, characters: Sequence[DesignedCharacter], level: Level, why: str
    ) -> tuple[ObjectGroup, ...]:
        """Return what became of the objects in a level. `why` is for those that it lacks."""
        called = {character.id: character.called for character in characters}
        names = {name: called[one.thing.id] for name, one in self._cast.items()}
        has_any = {
            Meaning.ITEM: level.all_items,
            Meaning.EXIT: level.zones,
            Meaning.ZONE: level.zones,
            Meaning.PLACE: level.places,
        }
        for one in self._readings:
            is_there = bool(has_any.get(one.meaning, True))
            if one.meaning is Meaning.PATROL:
                one.character = names.get(one.character, "")
                is_there = bool(one.character and level.agent(one.character).patrol)
            elif one.meaning in (Meaning.HUNTER, Meaning.PREY):
                one.character = called[one.thing.id]
                is_there = bool(one.character)
            if not is_there:
                one.leave_out(why)
        return object_groups(self._readings, self.layout.grid)

    def _read(self, things: list[LevelObject]) -> list[ObjectReading]:
        """Objects that are walls are left out, unless the user gave them a meaning."""
        chosen: dict[LevelObject, ObjectReading] = {}
        for key, meaning, character in map(parse_meaning, self.meanings):
            for thing in objects_called(key, things) if meaning else ():
                chosen[thing] = ObjectReading(
                    thing, meaning or Meaning.NOTHING, "you chose so", True, character=character
                )
        readings = (chosen.get(thing) or guess_object(thing) for thing in things)
        return [one for one in readings if one.is_chosen or not self._is_wall(one)]

    def _is_wall(self, reading: ObjectReading) -> bool:
        """A solid chest is still an item, but the rest of a layer of walls means nothing."""
        thing = reading.thing
        if reading.meaning is Meaning.NOTHING:
            return thing.id in self.layout.wall_object_ids
        is_area = thing.form is ObjectForm.AREA
        return is_area and is_wall(thing.layer) and thing.id in self.layout.wall_object_ids

    def _with_meaning(self, meaning: Meaning) -> list[ObjectReading]:
        return [one for one in self._readings if one.meaning is meaning]

    def _settle_roles(self) -> None:
        """Leave one prey, and no more hunters than fit. A lone unexplained spawn is the prey."""
        prey = self._with_meaning(Meaning.PREY)
        spawns = [one for one in self._with_meaning(Meaning.HUNTER) if one.is_vague]
        entries = [one for one in spawns if is_start(own_name(one.thing))]
        is_lone = not prey and len(spawns) == 1 and self._is_small(spawns[0].thing)
        prey += entries or (spawns if is_lone else [])
        prey.sort(key=lambda one: (not one.is_chosen, one.is_vague, one.thing.is_hidden))
        for one in prey:
            one.meaning = Meaning.PREY
        for one in prey[1:]:
            one.leave_out("another mark is the prey's start")
        if not self._with_meaning(Meaning.HUNTER):
            for one in self._with_meaning(Meaning.PATROL):
                if one.thing.form is ObjectForm.LINE and not one.is_chosen:
                    is_enemy = is_patrol(one) or meaning_of(one.thing.layer) is Meaning.HUNTER
                    one.meaning = Meaning.HUNTER if is_enemy else one.meaning
        hunters = sorted(self._with_meaning(Meaning.HUNTER), key=lambda one: not one.is_chosen)
        for one in hunters[limits.AGENTS - 1 :]:
            one.leave_out(f"the limit is {limits.AGENTS} characters")

    def _is_small(self, thing: LevelObject) -> bool:
        """A large area is where creatures roam, not where a player starts."""
        reach = 2 * max(self.layout.grid.tile)
        return all(math.dist(corner, thing.foot) <= reach for corner in thing.outline)

    def _named_characters(self) -> dict[str, ObjectReading]:
        """The prey comes first, so that it keeps a cell that is marked twice."""
        cast = [*self._with_meaning(Meaning.PREY), *self._with_meaning(Meaning.HUNTER)]
        counts = Counter(map(_given_name, cast))
        taken = {name for name, count in counts.items() if count == 1} | {"prey"}
        named = {}
        for one in cast:
            name = _given_name(one)
            if one.meaning is Meaning.PREY and not name:
                name = "prey"
            elif not name or counts[name] > 1:
                stem = name or (_kind_of(one.thing) if one.is_chosen else "")
                name = fresh_name(stem or "hunter", taken, always_numbered=True)
            taken.add(name)
            named[name] = one
        return named

    @property
    def _prey_name(self) -> str:
        return next((name for name, one in self._cast.items() if one.meaning is Meaning.PREY), "")

    def _characters(self) -> tuple[DesignedCharacter, ...]:
        traits, finds_paths = self._traits, self.layout.edges is not Edges.OPEN
        hunters = {name: one for name, one in self._cast.items() if name != self._prey_name}
        cell_size = min(self.layout.grid.tile)
        rounds = find_patrols(hunters if finds_paths else {}, self._readings, cell_size)
        starts, _ = playable(self.layout.world, self.region, self.marks)
        prey = self._cast.get(self._prey_name)
        characters = []
        for name, one in self._cast.items():
            patrol, facing = self._patrol(rounds.get(name, [])), facing_of(one)
            character = DesignedCharacter(
                one.thing.id,
                _given_name(one),
                Role.PREY if one is prey else Role.HUNTER,
                name,
                Pose(*starts[name], facing) if name in starts else None,
                patrol,
                traits.speed(one) or (100 if one is prey else self.usual_speed),
            )
            characters.append(self._with_senses(character, one) if finds_paths else character)
        return tuple(characters)

    def _with_senses(self, character: DesignedCharacter, one: ObjectReading) -> DesignedCharacter:
        """One that patrols has a guard's senses, but for those that the level states."""
        traits, is_guard = self._traits, bool(character.patrol)
        sight, cone, hearing = traits.sight(one), traits.cone(one), traits.hearing(one)
        if not (is_guard or sight or cone or hearing):
            return character
        return character._replace(
            sight=sight or _GUARD_SIGHT,
            sight_arc=cone or (_GUARD_CONE if is_guard else 360),
            hearing=_GUARD_HEARING * is_guard if hearing is None else hearing,
        )

    def _patrol(self, points: list[Point]) -> tuple[Cell, ...]:
        stride = len(points) // limits.PATROL + 1
        near = (nearest_cell(self.region, self.layout.grid.cell(at)) for at in points[::stride])
        cells = [cell for cell, _ in groupby(filter(None, near))]
        return tuple(cells[:-1] if cells[1:] and cells[0] == cells[-1] else cells)


def _kind_of(thing: LevelObject) -> str:
    """An unnamed object on the layer "Lizards" is a Lizard."""
    kind = re.sub(r"(?<=[^isu])s$", "", key_of(replace(thing, name="")))
    return "" if is_unnamed(kind) else kind


def _given_name(character: ObjectReading) -> str:
    name = own_name(character.thing)
    return "" if is_unnamed(name) else name
