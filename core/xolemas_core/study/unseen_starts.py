"""Games that a team has not learned on."""

import numpy as np

from xolemas_core.game.allocation import new_games
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.team_packing import pack_picture
from xolemas_core.kernels import records
from xolemas_core.kernels.arrays import GameBatch
from xolemas_core.learn.training_games import ordinary_games
from xolemas_core.model import Opponents, Pose, Scenario

NEARBY_CELLS = 2
_TRIES_A_START = 20


def unseen_games(scenario: Scenario, state: int, count: int) -> GameBatch:
    """Return fresh games of the kind that the scenario learns on, with its varied prey if any."""
    if scenario.opponents is Opponents.SCENARIO:
        return unseen_starts(scenario, state, count)
    return ordinary_games(PackedScenario(scenario, scenario.coaching.team), state, count)


def unseen_starts(scenario: Scenario, state: int, count: int) -> GameBatch:
    """Return fresh games against the scenario's own prey.

    Without chance they start anywhere, if learning's games do, or else with each hunter up to two
    cells from its own start.
    """
    if scenario.has_varied_games:
        packed = PackedScenario(scenario, scenario.coaching.team)
        return packed.games(state, count, anywhere=not scenario.level.has_chance)
    chance, boards = np.random.default_rng(state), []
    for _ in range(count):
        picture = scenario.level.start
        for agent in (
            scenario.level.learning_hunters or [a for a in scenario.agents if a.can_move][:1]
        ):
            x, y, facing = picture[agent.name]
            shifts = chance.integers(-NEARBY_CELLS, NEARBY_CELLS + 1, (_TRIES_A_START, 2))
            for dx, dy in shifts.tolist():
                pose = Pose(*scenario.world.wrap(x + dx, y + dy), facing)
                if (dx or dy) and not scenario.level.obstruction(agent.name, pose, picture):
                    picture |= {agent.name: pose}
                    break
        boards.append(pack_picture(scenario, picture))
    games = new_games(np.array(boards, records.POSE))
    games.seeds[:] = chance.integers(2**63, size=count)  # a team may hesitate
    return games
