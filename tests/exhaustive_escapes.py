"""Tries every move of a prey in the portable rules, to hold the engine's search against."""

import math
from copy import copy
from dataclasses import fields

from tests.exports.runtimes import python_runtime
from xolemas_core.export.runtime_data import describe
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.game.team_packing import unpack_picture

Game = python_runtime()["Game"]
_CACHES = {"views", "view_count", "views_version", "looked_at", "distances", "sensed"}
_CACHES |= {"traits", "body", "walker", "reaches"}


def can_escape(data, board, name, actions, known):
    """For one prey without an objective, and hunters that see everything and use no chance.

    `known` holds how long the prey lasts from each state that has failed.
    """
    game = Game(board, data)
    world = game._world
    kept = [field.name for field in fields(world.agents[0]) if field.name not in _CACHES]

    def lasts():
        """For how many more turns the prey can stay free, if that is short of the limit."""
        if game.is_over:
            return -1 if game.winner == "hunters" else math.inf
        turn = world.turn
        state = [[copy(getattr(agent, field)) for field in kept] for agent in world.agents]
        if (key := repr(state)) in known:
            return known[key] if turn + known[key] < world.scenario.turns else math.inf
        longest = 0
        for action in actions:
            world.turn, world.are_sides_stale = turn, True
            world.grid.version += 1
            for agent, values in zip(world.agents, state, strict=True):
                for field, value in zip(kept, values, strict=True):
                    setattr(agent, field, copy(value))
            game.step({name: action})
            if (longest := max(longest, 1 + lasts())) == math.inf:
                return longest
        known[key] = longest
        return longest

    return lasts() == math.inf


def exhaustive_rate(scenario, team, games, seed):
    """The share of the starts of `evaluate` from which the prey can stay free."""
    data, prey = describe(scenario, team), scenario.agent("prey")
    starts = PackedScenario(scenario, team).games(stream(seed, StreamPurpose.PLAY), games).starts
    boards = (
        {name: [x, y, way.name] for name, (x, y, way) in unpack_picture(scenario, poses).items()}
        for poses in starts
    )
    actions = [action.value for action in prey.actions]
    known = {}
    return sum(can_escape(data, board, prey.name, actions, known) for board in boards) / games
