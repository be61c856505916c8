"""Tricks as a batch of games holds them."""

from collections.abc import Sequence

import numpy as np

from xolemas_core.game.allocation import no_steering
from xolemas_core.kernels.arrays import GameBatch
from xolemas_core.kernels.codes import ACTIONS, NONE
from xolemas_core.model import Scenario, Trick

_CODES = {action: code for code, action in enumerate(ACTIONS)}


def with_tricks(scenario: Scenario, games: GameBatch, tricks: Sequence[Trick | None]) -> GameBatch:
    """Return the same games, each with one of the tricks or with none."""
    longest = max((len(trick.lead + trick.lap) for trick in tricks if trick), default=0)
    steering, moves = no_steering(len(tricks)), np.zeros((len(tricks), longest), np.int8)
    numbers = {agent.name: number for number, agent in enumerate(scenario.agents)}
    for game, trick in enumerate(tricks):
        if trick:
            codes, row = [_CODES[action] for action in trick.lead + trick.lap], steering[game]
            row["agent"], row["length"] = numbers[trick.agent], len(codes)
            row["lap"], moves[game, : len(codes)] = len(trick.lead) if trick.lap else NONE, codes
    return games._replace(steering=steering, moves=moves)


def trick_in(scenario: Scenario, games: GameBatch, game: int) -> Trick:
    """Return the trick of a game that has one."""
    steering = games.steering[game]
    moves = tuple(ACTIONS[code] for code in games.moves[game, : steering["length"]].tolist())
    lap = len(moves) if steering["lap"] == NONE else int(steering["lap"])
    return Trick(scenario.agents[steering["agent"]].name, moves[:lap], moves[lap:])
