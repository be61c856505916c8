"""Dragging a marked place."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QPointF

from xolemas.board.camera import Camera
from xolemas.board.tools.gesture import Gesture
from xolemas.session.scene import Scene
from xolemas_core.model import Cell, Place, World


class MovePlaceTool(Gesture):
    """The gesture that drags a marked place to another cell."""

    def __init__(
        self, world: World, place: Place, camera: Camera, drop: Callable[[Place, Cell], None]
    ) -> None:
        self._world = world
        self._place = place
        self._camera = camera
        self._drop = drop
        self._cell = place.cell

    def move(self, point: QPointF) -> None:
        """Carry the place to the cell under the pointer, if it can lie there."""
        if not self._world.misplacement(cell := self._camera.cell(point)):
            self._cell = cell

    def end(self) -> None:
        """Drop the place, if it has moved."""
        if self._cell != self._place.cell:
            self._drop(self._place, self._cell)

    def preview(self, scene: Scene) -> Scene:
        """Show the place where it is held."""
        places = (
            replace(place, cell=self._cell) if place == self._place else place
            for place in scene.places
        )
        return replace(scene, places=tuple(places))
