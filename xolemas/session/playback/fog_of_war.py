"""The fog: what one agent with limited sight knows, on the situation board or in a game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from xolemas.session.jobs.job_runner import JobQueue, JobRunner
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.jobs.tasks import view_task
from xolemas.session.scene import Fog, Piece, PieceStyle, Scene
from xolemas_core.model import Agent, Cell, Contact, Facing, Recording, Scenario

if TYPE_CHECKING:
    from xolemas_core.study.explanations import FieldOfView


def fogged_agent(scenario: Scenario, *wishes: str | None) -> Agent | None:
    """Return the first named agent whose sight is limited, or else any such agent."""
    limited = {agent.name: agent for agent in scenario.agents if agent.sight}
    return next((limited[name] for name in (*wishes, *limited) if name in limited), None)


class FieldsOfView(QObject):
    """An agent's fields of view from some cells. They arrive a moment after they are asked for."""

    changed = Signal()

    def __init__(self, engine: JobRunner, parent: QObject) -> None:
        super().__init__(parent)
        self._fogs: dict[Cell, Fog] = {}
        self._asked: tuple[object, object] = None, None
        self._job = LatestJob(engine, JobQueue.QUICK, self)
        self._job.answered.connect(self._receive)

    def want(self, scenario: Scenario, agent: Agent | None, cells: Sequence[Cell]) -> None:
        """Ask for an agent's fields of view from some cells.

        Those of the cells that it has already stay, so that a game that is being played never shows
        too much.
        """
        if (wish := ((scenario.game_definition, agent), cells)) != self._asked:
            kept = set(cells) & self._fogs.keys() if wish[0] == self._asked[0] else set()
            self._asked, self._fogs = wish, {cell: self._fogs[cell] for cell in kept}
            self._job.cancel()
            if agent:
                self._job.ask(partial(view_task, scenario, agent.name, cells))

    def at(self, cell: Cell) -> Fog | None:
        """Return the fog as seen from a cell, if it has arrived."""
        return self._fogs.get(cell)

    def _receive(self, views: dict[Cell, "FieldOfView"]) -> None:
        self._fogs = {cell: Fog(view) for cell, view in views.items()}
        self.changed.emit()


def as_known(
    scene: Scene, scenario: Scenario, game: Recording, agent: Agent, turn: int, views: FieldsOfView
) -> Scene:
    """Hide the opponents that an agent does not see, and add a ghost where it remembers one."""
    board = game.picture(turn)
    fog, belief = views.at(board[agent.name][:2]), game.belief(agent.name, turn)
    if not fog:
        return scene
    hidden = [
        other
        for other in scenario.level.opponents(agent)
        if not fog.view.holds(board[other.name][:2])
    ]
    pieces = [piece for piece in scene.pieces if piece.agent not in hidden]
    if belief and belief.awareness.contact is Contact.REMEMBERED:
        pieces.append(
            Piece(scenario.agent(belief.quarry), *belief.cell, Facing.N, PieceStyle.GHOST)
        )
    trails = tuple(
        trail for trail in scene.trails if trail.colour != scenario.level.opponents(agent)[0].role
    )
    return replace(scene, pieces=tuple(pieces), trails=trails, fog=fog)
