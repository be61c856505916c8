"""Reads which games went the hunters' way."""

from xolemas_core.game.result_reading import hunters_won, prey_won
from xolemas_core.kernels.arrays import Array
from xolemas_core.model.stakes import Stakes


def are_held(stakes: Stakes, results: Array) -> Array:
    """Return, for each RESULT of an array, whether that game went the hunters' way."""
    return ~prey_won(results) if stakes.can_prey_win else hunters_won(results)
