"""Moves what a scenario holds into the cells of a new import of its level."""

from collections.abc import Callable
from dataclasses import replace

from xolemas_core.levels.carried_objectives import shifted_area, with_objectives_shifted
from xolemas_core.levels.source_level import Grid
from xolemas_core.model import Cell, FrozenMap, Level, Picture, Pose, Rule, Sap, Scenario
from xolemas_core.model.level_design import DesignedArea, LevelDesign
from xolemas_core.model.sap_board_repair import settled_picture

Shift = Callable[[Cell], Cell]


def shift_between(before: Grid, after: Grid) -> Shift:
    """Return the function that finds a cell of one grid in another."""
    return lambda cell: after.cell(before.centre(cell))


def shifted_picture(picture: Picture, shift: Shift) -> Picture:
    """Return a picture with every piece shifted."""
    return Picture((name, _pose(pose, shift)) for name, pose in picture.items())


def shifted_level(level: Level, before: Grid, after: Grid) -> Level:
    """Return a level with its starts, patrols and objectives shifted, fitting or not."""
    shift = shift_between(before, after)
    agents = (
        replace(
            one, start=one.start and _pose(one.start, shift), patrol=tuple(map(shift, one.patrol))
        )
        for one in level.agents
    )
    places = (replace(place, cell=shift(place.cell)) for place in level.places)
    level = replace(level, agents=tuple(agents), places=tuple(places))
    return with_objectives_shifted(level, before, after)


def shifted_design(design: LevelDesign, before: Grid, after: Grid) -> LevelDesign:
    """Return a design shifted just as `shifted_level` shifts what was made of it."""
    shift = shift_between(before, after)

    def place(one: DesignedArea) -> DesignedArea:
        x, y = shift(one.area[:2])
        return one._replace(area=one.area._replace(x=x, y=y))

    characters = (
        one._replace(
            start=one.start and _pose(one.start, shift), patrol=tuple(map(shift, one.patrol))
        )
        for one in design.characters
    )
    return design._replace(
        characters=tuple(characters),
        items=tuple((kind, shift(cell)) for kind, cell in design.items),
        zones=tuple(z._replace(area=shifted_area(z.area, before, after)) for z in design.zones),
        places=tuple(map(place, design.places)),
    )


def _pose(pose: Pose, shift: Shift) -> Pose:
    return Pose(*shift(pose[:2]), pose.facing)


class PictureMover:
    """Moves the pieces of every picture onto the new level.

    A piece that finds no room stays, and `LevelChange` judges what that costs.
    """

    def __init__(self, old: Scenario, new: Scenario, shift: Shift) -> None:
        self._old, self._shift = old, shift
        self._fixed = Picture(
            (agent.name, agent.start) for agent in new.agents if agent.is_fixed and agent.start
        )
        self.disturbed: set[Picture] = set()

    def moved_scenario(self) -> Scenario:
        """Return the old scenario with all of its pictures moved."""
        old = self._old
        return old.with_coaching(
            saps=self._saps(old.coaching.saps),
            rules=self._rules(old.coaching.rules),
            plays=tuple(
                replace(
                    p, picture=self._picture(p.picture), saps_while_off=self._saps(p.saps_while_off)
                )
                for p in old.coaching.plays
            ),
            drills=tuple(
                drill._replace(picture=self._picture(drill.picture))
                for drill in old.coaching.drills
            ),
        ).with_attachments(
            teams=FrozenMap(
                (name, replace(team, saps=self._saps(team.saps), rules=self._rules(team.rules)))
                for name, team in old.attachments.teams.items()
            )
        )

    def _saps(self, saps: tuple[Sap, ...]) -> tuple[Sap, ...]:
        return tuple(replace(sap, picture=self._picture(sap.picture)) for sap in saps)

    def _rules(self, rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
        return tuple(
            replace(rule, picture=rule.picture and self._picture(rule.picture)) for rule in rules
        )

    def _picture(self, picture: Picture) -> Picture:
        """Move one picture. Pieces that overlap are left so, unless something else disturbs it."""
        shifted = shifted_picture(picture, self._shift) | self._fixed
        is_clear = not any(
            self._old.level.misfit(Picture({name: pose})) for name, pose in shifted.items()
        )
        if is_clear and (shifted == picture or not self._old.level.misfit(shifted)):
            return shifted
        self.disturbed.add(picture)
        return shifted | settled_picture(self._old, shifted)
