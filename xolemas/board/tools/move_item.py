"""Dragging an item."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QPointF

from xolemas.board.camera import Camera
from xolemas.board.tools.gesture import Gesture
from xolemas.session.scene import Scene
from xolemas_core.model import Cell, World


class MoveItemTool(Gesture):
    """The gesture that drags an item, of a kind with few, to another cell."""

    def __init__(
        self, world: World, origin: Cell, camera: Camera, drop: Callable[[Cell, Cell], None]
    ) -> None:
        self._world, self._camera, self._drop = world, camera, drop
        self._origin = self._cell = origin

    def move(self, point: QPointF) -> None:
        """Carry the item to the cell under the pointer, if that is floor."""
        if not self._world.misplacement(cell := self._camera.cell(point)):
            self._cell = cell

    def end(self) -> None:
        """Drop the item, if it has moved."""
        if self._cell != self._origin:
            self._drop(self._origin, self._cell)

    def preview(self, scene: Scene) -> Scene:
        """Show the item where it is held."""
        layout = scene.objectives.layout
        few = [i._replace(cell=self._cell) if i.cell == self._origin else i for i in layout.few]
        return replace(scene, objectives=replace(scene.objectives, layout=replace(layout, few=few)))
