"""A board as numbers, for learners from outside."""

import numpy as np

from xolemas_core.game.move_table import is_scenery
from xolemas_core.game.objective_view import ObjectiveView
from xolemas_core.game.stepped_game import SteppedGame
from xolemas_core.kernels.arrays import Array
from xolemas_core.kernels.codes import SEEN, STAY, STEP_X, STEP_Y, UNKNOWN
from xolemas_core.model import Agent, Edges, Pose, Scenario

_REACH = 3
"""How many cells far an agent feels the walls round it."""
_REMEMBERED = 0.5
_SIDE = 2 * _REACH + 1


class ObservationEncoder:
    """Turns the board of a match into the vectors of a PettingZoo environment.

    A row is: known, x, y, facing, and the turns for which the agent is still busy. Where any agent
    has a cone, hearing, moods or a patrol, or tells, a view ends with headings, mood and signals.
    It does so too where items put up signals. Last comes the `ObjectiveView`.
    """

    def __init__(self, scenario: Scenario, game: SteppedGame) -> None:
        self._scenario, self._game, world = scenario, game, scenario.world
        self._is_blocked = np.zeros((world.height, world.width), bool)
        if world.terrain:
            self._is_blocked[:] = (
                np.frombuffer("".join(world.terrain).encode(), "S1").reshape(-1, world.width)
                == b"#"
            )
        for agent in scenario.agents:
            if agent.start and is_scenery(scenario, agent):
                for x, y in scenario.level.covered(agent.name, agent.start):
                    self._is_blocked[y, x] = True
        names = [agent.name for agent in scenario.agents]
        self._opponents = [
            [names.index(other.name) for other in scenario.level.opponents(a)]
            for a in scenario.agents
        ]
        self._objectives = ObjectiveView(scenario.level, _REACH)
        self._shows_minds = bool(scenario.level.item_signals) or any(
            a.sight_arc != Agent.sight_arc or a.hearing or a.tells or a.moods or a.patrol
            for a in scenario.agents
        )
        self._moods = max(len(agent.moods) for agent in scenario.agents)

    def state_bounds(self) -> tuple[Array, Array]:
        """Return the lowest and highest value of each number of `state`."""
        (low, high), items = self._row_bounds(), (0, len(self._scenario.level.all_items))
        return np.pad(low, items), np.pad(high, items, constant_values=1)

    def _row_bounds(self) -> tuple[Array, Array]:
        scenario, world = self._scenario, self._scenario.world
        far = max(world.width, world.height)
        if world.edges is Edges.OPEN:
            far = 2 * (
                max([far, *(abs(n) for pose in scenario.level.start.values() for n in pose[:2])])
                + scenario.level.turns
            )
        low, high = np.array(
            [[0, -far, -far, 0, 0], [1, far, far, 3, scenario.level.turns]], np.float32
        )
        return np.tile(low, len(scenario.agents)), np.tile(high, len(scenario.agents))

    def view_bounds(self) -> tuple[Array, Array]:
        """Return the lowest and highest value of each number of `view`."""
        low, high = self._row_bounds()
        least, most = self._objectives.bounds(high[1])
        low = np.pad(low, (0, _SIDE**2))
        if self._shows_minds:
            low = np.pad(low, (0, 2 * len(self._scenario.agents)), constant_values=-1)
            low = np.pad(low, (0, self._moods + len(self._scenario.level.signals)))
        high = np.pad(high, (0, len(low) - len(high)), constant_values=1)
        return np.concatenate((low, least)), np.concatenate((high, most))

    def state(self) -> Array:
        """Return a row for each agent, in cells of the board, then a 1 for each item left."""
        return np.concatenate((self._rows().ravel(), self._game.items_left), dtype=np.float32)

    def view(self, agent: int) -> Array:
        """Return an agent's own row, the others' in offsets from it, and the walls round it."""
        rows, (x, y, _) = self._rows(), self._game.poses[agent].tolist()
        if self._scenario.agents[agent].sight:
            self._hide_opponents(rows, agent)
        others = np.delete(rows, agent, axis=0)
        for row in others:
            row[1:3] = (
                self._scenario.world.offset(Pose(x, y), Pose(int(row[1]), int(row[2])))
                if row[0]
                else (0, 0)
            )
        mind = self._mind(agent, rows[:, 0] == 1) if self._shows_minds else ()
        objectives = self._objectives.view(x, y, self._game.items_left)
        return np.concatenate(
            (rows[agent], others.ravel(), self._walls(x, y).ravel(), *mind, *objectives),
            dtype=np.float32,
        )

    def _mind(self, agent: int, is_seen: Array) -> tuple[Array, ...]:
        """Return the headings, its own first, then a 1 for its mood and for each signal heard."""
        game, own = self._game, self._scenario.agents[agent]
        codes = game.headings if len(game.headings) else np.full(len(is_seen), STAY)
        headings = np.column_stack((STEP_X[codes], STEP_Y[codes])) * is_seen[:, None]
        mood, heard = game.minds[["mood", "heard"]][agent].tolist()
        return (
            headings[agent],
            np.delete(headings, agent, axis=0).ravel(),
            (np.arange(self._moods) == mood) & bool(own.moods),
            heard >> np.arange(len(self._scenario.level.signals)) & 1,
        )

    def _rows(self) -> Array:
        poses, status = self._game.poses, self._game.status
        busy = status["wait"].clip(0, self._scenario.level.turns)
        rows = np.column_stack(
            (status["is_free"], poses["x"], poses["y"], poses["facing"], busy)
        ).astype(np.float32)
        rows[~status["is_free"]] = 0
        return rows

    def _hide_opponents(self, rows: Array, agent: int) -> None:
        """All but the quarry, which stands where the agent believes it to be."""
        quarry, contact, x, y = self._game.minds[["quarry", "contact", "x", "y"]][agent].tolist()
        is_current = contact == SEEN and not self._game.is_over
        for other in self._opponents[agent]:
            if other != quarry or contact == UNKNOWN or not rows[other, 0]:
                rows[other] = 0
            elif not is_current:
                rows[other] = _REMEMBERED, x, y, 0, 0

    def _walls(self, x: int, y: int) -> Array:
        world, steps = self._scenario.world, np.arange(-_REACH, _REACH + 1)
        rows, columns = y + steps, x + steps
        walls = np.asarray(self._is_blocked[np.ix_(rows % world.height, columns % world.width)])
        if world.edges is not Edges.WRAP:
            is_inside = np.outer(rows // world.height == 0, columns // world.width == 0)
            walls[~is_inside] = world.edges is Edges.WALLS
        return walls
