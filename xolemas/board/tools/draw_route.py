"""Drawing a route: the piece follows the pointer, round whatever is in its way."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QPointF

from xolemas.board.camera import Camera
from xolemas.board.labels import Label, LabelStyle
from xolemas.board.pieces import body_box
from xolemas.board.tools.gesture import Gesture
from xolemas.session.scene import Piece, PieceStyle, RouteLine, Scene
from xolemas_core.model import Action, Cell, Route, Scenario, limits
from xolemas_core.model.agent_walk_map import AgentWalkMap
from xolemas_core.model.patrols import is_closed
from xolemas_core.model.route_geometry import steadied

_STEPS_RETRACED = 6
"""Going back onto one of the last so many cells rubs out what came after it."""


class DrawRouteTool(Gesture):
    """The gesture that draws an agent's route, by pointer or by keys."""

    def __init__(
        self,
        scenario: Scenario,
        piece: Piece,
        camera: Camera,
        begun: Route,
        draw: Callable[[str, Route], None],
    ) -> None:
        """It goes on from the end of `begun`."""
        self._piece = piece
        self._camera = camera
        self._draw = draw
        self._begun = begun
        self._floor = AgentWalkMap(scenario, piece.agent.name, piece.facing)
        self._cells, self.steps = [(int(piece.x), int(piece.y))], list[Action]()
        self._longest = min(scenario.level.turns, limits.ROUTE)
        self._pointed: Cell | None = None
        self._reached: Cell | None = None
        for action in begun:
            self.step(action)
        self._exact = len(self.steps)

    @property
    def is_full(self) -> bool:
        """Whether the route is as long as a route may be."""
        return len(self.steps) >= self._longest

    def move(self, point: QPointF) -> None:
        """Extend the route to the cell under the pointer.

        A cell counts once the pointer is well inside it, so that a diagonal does not come out as
        stairs.
        """
        (x, y), tip = self._camera.cell(point), self._cells[-1]
        self._pointed = x, y
        is_inside = (point - self._camera.centre(x, y)).manhattanLength() <= self._camera.scale / 2
        if is_inside or max(abs(x - tip[0]), abs(y - tip[1])) > 1:
            self._reach((x, y))

    def _reach(self, target: Cell) -> None:
        origin, body = self._cells[0], self._piece.agent.shape.bodies[self._piece.facing]
        is_still_home = not self.steps and (target[0] - origin[0], target[1] - origin[1]) in body
        if target == self._reached or is_still_home:
            return
        self._reached = target
        for action in self._floor.way(self._cells[-1], target):
            cell = self._floor.after(self._cells[-1], action)
            if cell in self._cells[-_STEPS_RETRACED:]:
                while self._cells[-1] != cell:
                    self.step_back()
            else:
                self.step(action)

    def step(self, action: Action) -> None:
        """Add a step, if the agent can take it and the route has room."""
        cell = self._floor.after(self._cells[-1], action)
        if (
            action in self._piece.agent.actions
            and self._floor.allows(self._cells[-1], action)
            and not self.is_full
        ):
            self._cells.append(cell)
            self.steps.append(action)

    def step_back(self) -> None:
        """Remove the last step, if there is one."""
        if self.steps:
            del self._cells[-1], self.steps[-1]
            self._exact = min(self._exact, len(self.steps))

    def end(self) -> None:
        """Hand over the route. What the pointer drew is smoothed; what the keys drew is exact."""
        if self._pointed:
            self._reach(self._pointed)
        exact = len(self.steps) if self._pointed is None else self._exact
        route = (
            *self.steps[:exact],
            *steadied(self._floor, self._cells[exact], self.steps[exact:]),
        )
        if route != self._begun and any(action is not Action.STAY for action in route):
            self._draw(self._piece.agent.name, route)

    def labels(self) -> list[Label]:
        """Say so if the route is closed, and will become a patrol."""
        if not (self._piece.agent.tactics and is_closed(self._floor.world, self._cells)):
            return []
        body = body_box(self._piece, self._camera)
        return [Label("patrol", "patrol", body, "coached", LabelStyle.BOLD)]

    def preview(self, scene: Scene) -> Scene:
        """Add the route so far to the scene, with a ghost at its tip."""
        (x, y), name = self._cells[-1], self._piece.agent.name
        paths = (
            *(path for path in scene.paths if path.cells[0] != self._cells[0]),
            RouteLine(tuple(self._cells)),
        )
        arrows = tuple(arrow for arrow in scene.arrows if arrow.piece.agent.name != name)
        ghost = replace(self._piece, x=x, y=y, look=PieceStyle.GHOST)
        solid = (piece for piece in scene.pieces if piece.look is not PieceStyle.GHOST)
        return replace(scene, pieces=(*solid, ghost), paths=paths, arrows=arrows, trails=())
