"""The starts from which a team loses."""

import math
from dataclasses import replace

import numpy as np

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.game.team_packing import unpack_picture
from xolemas_core.model import Scenario, Team
from xolemas_core.model.stakes import Stakes
from xolemas_core.model.study_results import StartAreaResult, WeakSpots
from xolemas_core.study.held_games import are_held

_MOST_SQUARES_A_SIDE = 48
_GAMES_A_SQUARE = 12


def find_weak_spots(
    scenario: Scenario, team: Team, name: str, runner: BatchRunner, is_rough: bool = False
) -> WeakSpots:
    """Count a team's losses by where one agent starts. The others start as always.

    Where the prey can win, only their wins are losses. A rough answer has larger squares, and
    takes about a tenth of the games.
    """
    world, number = scenario.world, scenario.agents.index(scenario.agent(name))
    thrift = 1.5 if scenario.level.has_expensive_turns else 1
    side = math.ceil(max(world.width, world.height) * thrift / _MOST_SQUARES_A_SIDE)
    side, each = (2 * side, 2) if is_rough else (side, int(_GAMES_A_SQUARE / thrift**2))
    columns, rows = math.ceil(world.width / side), math.ceil(world.height / side)
    games = _scattered(scenario, name).games(
        stream(0, StreamPurpose.WEAK_SPOTS), columns * rows * each
    )
    if start := scenario.agent(name).start:
        games.starts["facing"][:, number] = start.facing
    results = PackedScenario(scenario, team, runner=runner).results(games)
    is_lost = ~are_held(Stakes.of(scenario.level), results)
    squares = games.starts["y"][:, number] // side * columns + games.starts["x"][:, number] // side
    losers_first = np.argsort(~is_lost, kind="stable")
    found, firsts, counts = np.unique(squares[losers_first], return_index=True, return_counts=True)
    losses = np.bincount(squares, is_lost)
    spots = {
        (square % columns, square // columns): StartAreaResult(
            count,
            int(losses[square]),
            unpack_picture(scenario, games.starts[game]),
            int(games.seeds[game]),
        )
        for square, game, count in zip(
            found.tolist(), losers_first[firsts].tolist(), counts.tolist(), strict=True
        )
    }
    return WeakSpots(name, side, spots)


def _scattered(scenario: Scenario, name: str) -> PackedScenario:
    """A random start faces north, so the body is drawn the way that its own start faces."""
    agent = scenario.agent(name)
    free = replace(
        agent, start=None, shape=agent.shape.turned(agent.start.facing if agent.start else 0)
    )
    return PackedScenario(
        scenario.with_level(agents=tuple(free if a is agent else a for a in scenario.agents)),
        Team(),
    )
