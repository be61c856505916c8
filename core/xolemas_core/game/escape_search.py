"""Searches the prey's moves against a team, from many starts: see `kernels.rules.escapes`."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from xolemas_core.game.allocation import no_steering
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.result_reading import hunters_won, prey_won
from xolemas_core.game.trick_packing import trick_in
from xolemas_core.kernels import records
from xolemas_core.kernels.arrays import Array, GameBatch
from xolemas_core.kernels.codes import BRAINS
from xolemas_core.kernels.rules.batches import play_games
from xolemas_core.model import Brain, Opponents, Scenario, Team, Trick
from xolemas_core.model.stakes import leading_prey

_STARTS_TOGETHER = 16
"""They share what is known of lost states. It is fixed, so results do not depend on the threads."""


class Effort(NamedTuple):
    """How many turns a search may try."""

    first: int
    """From each start, in the first round."""
    growth: float
    """The starts that are left open get so many times as many in the next."""
    in_all: int
    """For each start, on average. Another round begins only if it fits into this."""


class Escapes(NamedTuple):
    """What a search found, start by start."""

    tricks: dict[int, Trick]
    is_proven: Array
    """bool[start]: whether every line was tried, in vain."""


def packed_for_search(scenario: Scenario, team: Team, runner: BatchRunner) -> PackedScenario:
    """Pack a scenario with room for searches, and for other brains of the prey."""
    settings = replace(scenario.settings, opponents=Opponents.PERFECT)
    return PackedScenario(replace(scenario, settings=settings), team, runner=runner)


def search_escapes(
    packed: PackedScenario,
    games: GameBatch,
    starts: Sequence[int],
    effort: Effort,
    runner: BatchRunner,
    must_win: bool = False,
) -> Escapes:
    """Search some of the games for moves with which a prey wins or, unless it must, stays free.

    Of several prey, one is steered at a time, and the others keep their brains.
    """
    scenario, tricks = packed.scenario, dict[int, Trick]()
    players = leading_prey(scenario.level)
    failures = np.zeros(len(games.seeds), int)
    for player in players:
        left, budget = np.array([one for one in starts if one not in tricks], int), effort.first
        allowed = effort.in_all * len(starts) // len(players)
        while len(left) and (budget == effort.first or len(left) * budget <= allowed):
            batch = _searching(packed, games, left, player.name, budget, must_win)
            results = _search(packed, batch, runner)
            is_found = prey_won(results) if must_win else ~hunters_won(results)
            tricks |= {
                int(left[game]): trick_in(scenario, batch, game)
                for game in np.flatnonzero(is_found).tolist()
            }
            failures[left] += results["is_proven"] & ~is_found
            allowed -= int(results["tried"].sum())
            left, budget = (
                left[~is_found & ~results["is_proven"]],
                math.ceil(budget * effort.growth),
            )
    is_exact = len(players) == 1 and not (must_win or packed.rules.has_search_maps)
    return Escapes(tricks, (failures > 0) & is_exact & (not scenario.level.all_items))


def _searching(
    packed: PackedScenario, games: GameBatch, starts: Array, name: str, budget: int, must_win: bool
) -> GameBatch:
    steering = no_steering(len(starts))
    steering["agent"] = packed.scenario.agents.index(packed.scenario.agent(name))
    steering["budget"], steering["must_win"] = budget, must_win
    if must_win and name not in (one.name for one in packed.scenario.level.learning_prey):
        steering["stand_in"] = BRAINS.index(Brain.SEEK)
    moves = np.zeros((len(starts), packed.rules.turns + 1), np.int8)
    return games.some(starts)._replace(steering=steering, moves=moves)


def _search(packed: PackedScenario, games: GameBatch, runner: BatchRunner) -> Array:
    results, only = np.zeros((1, len(games.seeds)), records.RESULT), np.zeros(1, np.int64)

    def search_groups(thread: int, groups: slice) -> None:
        work = packed.workspaces[thread]
        for group in range(groups.start, groups.stop):
            part = slice(group * _STARTS_TOGETHER, (group + 1) * _STARTS_TOGETHER)
            given, nothing, some = packed.given, packed.nothing, games.part(part)
            play_games(
                packed.rules, work, given, nothing, only, some, work.no_trace, results[:, part]
            )

    runner.run(-(-len(games.seeds) // _STARTS_TOGETHER), search_groups, packed.workspaces)
    return np.asarray(results[0])
