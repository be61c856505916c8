"""Dragging a piece, on the board or in from the tray."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QPointF

from xolemas.board.camera import Camera
from xolemas.board.tools.gesture import Gesture
from xolemas.session.editing.editor_state import EditorState
from xolemas.session.scene import Piece, PieceStyle, Scene
from xolemas_core.model import Cell, Edges, Facing, Pose


class MovePieceTool(Gesture):
    """The gesture that drags a piece to another cell."""

    def __init__(
        self,
        state: EditorState,
        name: str,
        camera: Camera,
        grip: Cell,
        drop: Callable[[str, Pose], None],
    ) -> None:
        """`grip` is the cell that is held, relative to the anchor."""
        self._state = state
        self._name = name
        self._camera = camera
        self._grip = grip
        self._drop = drop
        self._pose = self._origin = state.picture.get(name)

    def move(self, point: QPointF) -> None:
        """Carry the piece to the cell under the pointer."""
        (x, y), world = self._camera.cell(point), self._state.scenario.world
        if world.edges is Edges.OPEN or world.contains(x, y):
            facing = self._origin.facing if self._origin else Facing.N
            self._pose = Pose(*world.wrap(x - self._grip[0], y - self._grip[1]), facing)
        else:
            self.leave()

    def leave(self) -> None:
        """Put the piece back while the pointer is off the board."""
        self._pose = self._origin

    def end(self) -> None:
        """Drop the piece, if it has moved."""
        if self._pose and self._pose != self._origin:
            self._drop(self._name, self._pose)

    def preview(self, scene: Scene) -> Scene:
        """Show the piece where it is held, and a ghost where it was."""
        if not self._pose or self._pose == self._origin:
            return scene
        scenario = self._state.scenario
        is_blocked = scenario.level.obstruction(self._name, self._pose, self._state.picture)
        held = Piece(
            scenario.agent(self._name),
            *self._pose,
            PieceStyle.BLOCKED if is_blocked else PieceStyle.SELECTED,
        )
        scene = scene.restyled(self._name, look=PieceStyle.GHOST)
        arrows = [
            a._replace(piece=held) if a.piece.agent is held.agent else a for a in scene.arrows
        ]
        arrows = arrows if self._state.editing else []
        return replace(
            scene, pieces=(*scene.pieces, held), arrows=tuple(arrows), trails=(), paths=()
        )
