"""Reads the results that kernels write."""

import numpy as np

from xolemas_core.kernels.arrays import Array, Record
from xolemas_core.kernels.codes import END_REASONS, HUNTERS_WON, PREY_WON, WINNERS
from xolemas_core.model import Outcome


def hunters_won(results: Array) -> Array:
    """Return, for each RESULT of an array, whether the hunters won that game."""
    return np.asarray(results["winner"] == HUNTERS_WON)


def prey_won(results: Array) -> Array:
    """Return, for each RESULT of an array, whether the prey met their objective in that game."""
    return np.asarray(results["winner"] == PREY_WON)


def outcome_of(result: Record, first: int = 0) -> Outcome:
    """Return the outcome of one RESULT. Its turns are counted from `first` on."""
    winner, reason = WINNERS[result["winner"]], END_REASONS[result["reason"]]
    return Outcome(winner, reason, int(result["turns"]) - first)
