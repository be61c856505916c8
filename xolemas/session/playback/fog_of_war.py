"""The fog: what one agent with limited sight knows, on the situation board or in a game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import repeat
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from xolemas.session.jobs.fog_tasks import search_map_task, view_task
from xolemas.session.jobs.job_runner import JobQueue, JobRunner
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.playback.replay import Replay
from xolemas.session.playback.replay_scene import heading_at
from xolemas.session.scene import Fog, Piece, PieceStyle, Scene
from xolemas.session.sense_shapes import heard_cells
from xolemas_core.model import Action, Agent, Cell, Contact, Facing, Recording, Scenario

if TYPE_CHECKING:
    from xolemas_core.study.fields_of_view import CellPatch, SearchMap, Viewpoint


def fogged_agent(scenario: Scenario, *wishes: str | None) -> Agent | None:
    """Return the first named agent whose sight is limited, or else any such agent."""
    limited = {agent.name: agent for agent in scenario.agents if agent.sight}
    return next((limited[name] for name in (*wishes, *limited) if name in limited), None)


class FieldsOfView(QObject):
    """An agent's fields of view from some cells. They arrive a moment after they are asked for."""

    changed = Signal()

    def __init__(self, engine: JobRunner, parent: QObject) -> None:
        super().__init__(parent)
        self._fogs: dict[Viewpoint, Fog] = {}
        self._asked: tuple[object, object] = None, None
        self._job = LatestJob(engine, JobQueue.QUICK, self)
        self._job.answered.connect(self._receive)

    def want(
        self,
        scenario: Scenario,
        agent: Agent | None,
        cells: Sequence[Cell],
        headings: Sequence[Action] = (),
    ) -> None:
        """Ask for an agent's fields of view from some cells: along a heading each, or all round.

        Those that it has already stay, so that a game that is being played never shows too much.
        """
        viewpoints = list(zip(cells, headings or repeat(Action.STAY), strict=False))
        if (wish := ((scenario.game_definition, agent), viewpoints)) != self._asked:
            kept = set(viewpoints) & self._fogs.keys() if wish[0] == self._asked[0] else set()
            self._asked, self._fogs = wish, {one: self._fogs[one] for one in kept}
            self._job.cancel()
            if agent:
                self._job.ask(partial(view_task, scenario, agent.name, viewpoints))

    def at(self, cell: Cell, heading: Action = Action.STAY) -> Fog | None:
        """Return the fog as seen from a cell, if it has arrived."""
        return self._fogs.get((cell, heading))

    def _receive(self, views: dict["Viewpoint", "CellPatch"]) -> None:
        self._fogs = {viewpoint: Fog(view) for viewpoint, view in views.items()}
        self.changed.emit()


class SearchMaps(QObject):
    """An agent's search map on each turn of a replay, worked out in the background."""

    changed = Signal()

    def __init__(self, engine: JobRunner, parent: QObject) -> None:
        super().__init__(parent)
        self._maps: list[SearchMap] = []
        self._game: Recording | None = None
        self._name = ""
        self._job = LatestJob(engine, JobQueue.REVIEW, self)
        self._job.answered.connect(self._receive)

    def want(self, replay: Replay, agent: Agent) -> None:
        """Ask for an agent's search maps, in place of any others. Only tactics keep one."""
        if replay.game is not self._game or agent.name != self._name:
            self._game, self._name, self._maps = replay.game, agent.name, []
            self._job.cancel()
            if agent.tactics:
                self._job.ask(
                    partial(search_map_task, replay.scenario, replay.team, replay.game, agent.name)
                )

    def at(self, turn: int) -> "SearchMap | None":
        """Return the search map on a turn, if it has arrived."""
        return self._maps[turn] if turn < len(self._maps) else None

    def _receive(self, maps: list["SearchMap"]) -> None:
        self._maps = maps
        self.changed.emit()


def as_known(
    scene: Scene,
    replay: Replay,
    agent: Agent,
    turn: int,
    views: FieldsOfView,
    search_map: "SearchMap | None" = None,
) -> Scene:
    """Hide the opponents that an agent does not notice, and add a ghost where it remembers one."""
    scenario, game = replay.scenario, replay.game
    board, belief = game.picture(turn), game.belief(agent.name, turn)
    if not (fog := views.at(board[agent.name][:2], heading_at(game, agent.name, turn))):
        return scene
    heard = heard_cells(scene, Piece(agent, *board[agent.name]))
    opponents = scenario.level.opponents(agent)
    hidden = [
        other
        for other in opponents
        if not (fog.view.holds(board[other.name][:2]) or board[other.name][:2] in heard)
    ]
    pieces = [piece for piece in scene.pieces if piece.agent not in hidden]
    if belief and belief.awareness.contact is Contact.REMEMBERED:
        pieces.append(
            Piece(scenario.agent(belief.quarry), *belief.cell, Facing.N, PieceStyle.GHOST)
        )
    return replace(
        scene,
        pieces=tuple(pieces),
        trails=tuple(trail for trail in scene.trails if trail.colour != opponents[0].role),
        patrols=tuple(patrol for patrol in scene.patrols if patrol.agent not in opponents),
        fog=Fog(fog.view, search_map),
    )
