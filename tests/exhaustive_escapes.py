"""Tries every move of a prey in the portable rules, to hold the engine's search against."""

from copy import copy
from dataclasses import fields

from tests.exports.runtimes import python_runtime
from xolemas_core.export.runtime_data import describe
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.game.team_packing import unpack_picture

Game = python_runtime()["Game"]
_CACHES = {"views", "view_count", "views_version", "looked_at", "distances", "traits", "body"}


def can_escape(data, board, name, actions):
    """For one prey without an objective, and hunters that see everything and use no chance."""
    game = Game(board, data)
    world, failed = game._world, set()
    kept = [field.name for field in fields(world.agents[0]) if field.name not in _CACHES]

    def lasts():
        if game.is_over:
            return game.winner != "hunters"
        turn = world.turn
        state = [[copy(getattr(agent, field)) for field in kept] for agent in world.agents]
        if (key := (turn, repr(state))) in failed:
            return False
        for action in actions:
            world.turn, world.are_sides_stale = turn, True
            world.grid.version += 1
            for agent, values in zip(world.agents, state, strict=True):
                for field, value in zip(kept, values, strict=True):
                    setattr(agent, field, copy(value))
            game.step({name: action})
            if lasts():
                return True
        failed.add(key)
        return False

    return lasts()


def exhaustive_rate(scenario, team, games, seed):
    """The share of the starts of `evaluate` from which the prey can stay free."""
    data, prey = describe(scenario, team), scenario.agent("prey")
    starts = PackedScenario(scenario, team).games(stream(seed, StreamPurpose.PLAY), games).starts
    boards = (
        {name: [x, y, way.name] for name, (x, y, way) in unpack_picture(scenario, poses).items()}
        for poses in starts
    )
    actions = [action.value for action in prey.actions]
    return sum(can_escape(data, board, prey.name, actions) for board in boards) / games
