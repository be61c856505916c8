"""Dragging, adding and removing the points of the patrols on a board."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QLineF, QPointF, Qt

from xolemas.board.camera import Camera
from xolemas.board.tools.gesture import Gesture
from xolemas.board.trails import patrol_point_radius
from xolemas.board.view import BoardView
from xolemas.session.scene import PatrolLine, Scene
from xolemas_core.model import Agent, Cell, Level

SetPatrol = Callable[[str, Sequence[Cell]], object]
"""Takes an agent's name and the new points."""

_GRAB = 4
"""In pixels, beyond a point's ring."""


class MovePatrolPointTool(Gesture):
    """The gesture that drags a point of a patrol, which may be one that it adds."""

    def __init__(
        self,
        level: Level,
        agent: Agent,
        points: Sequence[Cell],
        index: int,
        camera: Camera,
        drop: SetPatrol,
    ) -> None:
        self._level = level
        self._index = index
        self._camera = camera
        self._drop = drop
        self._line = PatrolLine.of(level, agent, points)
        self.must_move = True
        """Whether a mere click leaves the patrol as it is."""
        self._origin = points[index]

    def move(self, point: QPointF) -> None:
        """Carry the point to the cell under the pointer, if it can lie there."""
        cell, points = self._camera.cell(point), list(self._line.points)
        if cell != points[self._index] and not self._level.world.misplacement(cell):
            points[self._index] = cell
            self._line = PatrolLine.of(self._level, self._line.agent, points)

    def end(self) -> None:
        """Drop the point."""
        if not self.must_move or self._line.points[self._index] != self._origin:
            self._drop(self._line.agent.name, self._line.points)

    def preview(self, scene: Scene) -> Scene:
        """Show the patrol as it would be walked."""
        others = (line for line in scene.patrols if line.agent != self._line.agent)
        return replace(scene, patrols=(*others, self._line))


class PatrolHandles:
    """Lets the pointer take hold of the patrols that a board shows."""

    def __init__(self, board: BoardView, level: Callable[[], Level], apply: SetPatrol) -> None:
        self._board = board
        self._level = level
        self._apply = apply

    def gesture_at(self, point: QPointF, button: Qt.MouseButton) -> Gesture | None:
        """Begin to drag a point, or a new one out of a line. The right button removes a point."""
        if found := self._point_at(point):
            agent, index = found
            if button is not Qt.MouseButton.RightButton:
                return self._drag(agent, agent.patrol, index)
            return _Click(
                lambda: self._apply(agent.name, agent.patrol[:index] + agent.patrol[index + 1 :])
            )
        if button is Qt.MouseButton.LeftButton and (found := self._leg_at(point)):
            return self._insert(found[0], found[1] + 1, self._board.camera.cell(point))
        return None

    def grasp(self, agent: Agent, cell: Cell) -> Gesture:
        """Begin to drag an agent's point on a cell, or else a new one that comes after its last."""
        if cell in agent.patrol:
            return self._drag(agent, agent.patrol, agent.patrol.index(cell))
        tool = self._insert(agent, len(agent.patrol), cell)
        tool.must_move = False
        return tool

    def advice(self, point: QPointF) -> tuple[Qt.CursorShape, str] | None:
        """Return the cursor and the status bar's words, if the pointer is on a patrol."""
        if found := self._point_at(point):
            return Qt.CursorShape.OpenHandCursor, (
                f"Point {found[1] + 1} of the patrol of {found[0].name}: "
                "drag it, or right-click to remove it."
            )
        if found := self._leg_at(point):
            words = f"The patrol of {found[0].name}: drag the line to add a point."
            return Qt.CursorShape.CrossCursor, words
        return None

    def _insert(self, agent: Agent, index: int, cell: Cell) -> MovePatrolPointTool:
        return self._drag(agent, (*agent.patrol[:index], cell, *agent.patrol[index:]), index)

    def _drag(self, agent: Agent, points: Sequence[Cell], index: int) -> MovePatrolPointTool:
        return MovePatrolPointTool(
            self._level(), agent, points, index, self._board.camera, self._apply
        )

    def _point_at(self, point: QPointF) -> tuple[Agent, int] | None:
        camera = self._board.camera
        gaps = {
            (line.agent, index): QLineF(camera.centre(*cell), point).length()
            for line in self._board.scene.patrols
            for index, cell in enumerate(line.points)
        }
        near = (found for found, gap in gaps.items() if gap <= patrol_point_radius(camera) + _GRAB)
        return min(near, key=gaps.__getitem__, default=None)

    def _leg_at(self, point: QPointF) -> tuple[Agent, int] | None:
        cell = self._board.camera.cell(point)
        legs = (
            (line.agent, index)
            for line in self._board.scene.patrols
            for index, leg in enumerate(line.legs)
            if cell in leg[1:-1]
        )
        return next(legs, None)


class _Click(Gesture):
    """Makes its edit when the button is released."""

    def __init__(self, edit: Callable[[], object]) -> None:
        self._edit = edit

    def move(self, point: QPointF) -> None:
        """Ignore the pointer."""

    def end(self) -> None:
        """Make the edit."""
        self._edit()
