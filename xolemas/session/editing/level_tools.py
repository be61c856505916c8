"""The tool in hand in Level mode, its options, and the edits that painting with it makes."""

from collections.abc import Iterable
from enum import Enum
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from xolemas.session.editing import item_edits, zone_edits
from xolemas.session.editing.level_editor import LevelEditor
from xolemas.session.editing.level_edits import Span, painted, region, with_slowness
from xolemas_core.model import Area, Cell, ItemGroup, Zone


class LevelTool(Enum):
    """What a gesture on the level works on. Its value is the name of its command."""

    MOVE = "move_start"
    WALLS = "paint_walls"
    SLOW = "paint_slow"
    ITEMS = "paint_items"
    ZONES = "draw_zones"
    PLACES = "mark_place"

    @property
    def paints(self) -> bool:
        """Whether it is used with a `Stroke`."""
        return self in (LevelTool.WALLS, LevelTool.SLOW, LevelTool.ITEMS)


class Stroke(Enum):
    """How a tool paints. Its value is the name of its command."""

    BRUSH = "brush"
    RECTANGLE = "rectangle"
    FILL = "fill"
    ERASE = "erase"


class LevelTools(QObject):
    """Holds the choices that are no part of the scenario, and makes the edits that follow them."""

    changed = Signal()

    def __init__(self, editor: LevelEditor) -> None:
        super().__init__(editor)
        self._editor = editor
        self.tool, self.stroke, self.slowness = LevelTool.MOVE, Stroke.BRUSH, 3
        self._kind: ItemGroup | None = None
        self._zone = 0
        editor.changed.connect(self.changed)

    def use(self, tool: LevelTool) -> None:
        """Take up a tool."""
        self.tool = tool
        self.changed.emit()

    @property
    def kind(self) -> ItemGroup:
        """The kind of item that is painted. The level need not have it yet."""
        offered, chosen = item_edits.offered_kinds(self._editor.scenario.level), self._kind
        if not chosen:
            return offered[0]
        return min(offered, key=lambda group: (group.id != chosen.id, group.kind != chosen.kind))

    def choose_kind(self, group: ItemGroup) -> None:
        """Paint this kind of item from now on."""
        self._kind = group
        self.changed.emit()

    def change_kind(self, what: str, **changes: Any) -> None:
        """Replace fields of the chosen kind. `what` names them in the undo history."""
        self._kind = group = self.kind
        edit = partial(item_edits.with_kind_changed, group=group, **changes)
        self._editor.apply(f"change the {what} of {group.kind}", edit)

    def remove_kind(self) -> None:
        """Remove the chosen kind, with all its items."""
        group = self.kind
        self._editor.apply(
            f"remove every {group.kind}", partial(item_edits.without_kind, group=group)
        )

    def fill_corridors(self) -> None:
        """Put pellets on all the free floor that the prey can reach."""
        self._editor.apply("fill the corridors", item_edits.with_corridors_filled)

    @property
    def zone(self) -> Zone | None:
        """The chosen zone, or else the last."""
        zones = self._editor.scenario.level.zones
        return next((zone for zone in zones if zone.id == self._zone), zones[-1] if zones else None)

    def choose_zone(self, zone: Zone | None) -> None:
        """Make a zone the one with handles, or with None, the last."""
        self._zone = zone.id if zone else 0
        self.changed.emit()

    def put_zone(self, zone: Zone | None, area: Area) -> None:
        """Give a zone another area, or add a zone there."""
        if zone:
            verb = "move" if area[2:] == zone.area[2:] else "resize"
            edit = partial(zone_edits.with_zone_area, zone=zone, area=area)
            self._editor.apply(f"{verb} {zone.name}", edit)
        elif self._editor.apply("add a zone", partial(zone_edits.with_new_zone, area=area)):
            self.choose_zone(None)

    def remove_zone(self, zone: Zone | None) -> None:
        """Remove a zone, if one is given."""
        if zone:
            self._editor.apply(f"remove {zone.name}", partial(zone_edits.without_zone, zone=zone))

    def paint(self, spans: Iterable[Span], erases: bool) -> None:
        """Paint some spans with the tool in hand, or erase what it paints."""
        editor, spans = self._editor, list(spans)
        world = editor.scenario.world
        if self.tool is LevelTool.WALLS:
            edit = partial(painted, spans=spans, as_wall=not erases)
            editor.change_map("clear walls" if erases else "build walls", edit)
        elif not erases and all(map(world.misplacement, item_edits.cells_of(spans))):
            things = "Slow ground goes" if self.tool is LevelTool.SLOW else "Items go"
            editor.refused.emit(f"{things} on the floor. The Walls tool can clear a wall.")
        elif self.tool is LevelTool.SLOW:
            edit = partial(with_slowness, spans=spans, slowness=1 if erases else self.slowness)
            editor.apply(f"{'clear' if erases else 'paint'} slow ground", edit)
        elif erases:
            editor.apply("erase items", partial(item_edits.without_items, spans=spans))
        else:
            self._kind = group = self.kind
            is_fill = self.stroke is Stroke.FILL
            put = item_edits.with_free_cells_filled if is_fill else item_edits.with_items
            editor.apply(
                "put items down", partial(put, group=group, cells=item_edits.cells_of(spans))
            )

    def fill(self, cell: Cell, erases: bool) -> None:
        """Paint all that is joined to a cell. On a wall, the wall tool clears it."""
        world = self._editor.scenario.world
        if world.contains(*cell):
            spans = region(world, cell, is_alike=self.tool is LevelTool.SLOW)
            self.paint(spans, erases or (self.tool is LevelTool.WALLS and world.is_wall(*cell)))
