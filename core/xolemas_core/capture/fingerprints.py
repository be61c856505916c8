"""Fingerprints: how often each action follows each other.

Players whose fingerprints point the same way are alike.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from xolemas_core.kernels.arrays import Array
from xolemas_core.kernels.codes import ACTION_COUNT, ACTIONS
from xolemas_core.model import PlayedGame


def fingerprint(played_games: Iterable[PlayedGame]) -> Array:
    """Return the shares float[action, next action] of a player's games.

    They add up to 1, or are all 0 if no two moves followed each other.
    """
    counts = np.zeros((ACTION_COUNT, ACTION_COUNT))
    for played in played_games:
        own, game = set(played.turns), played.game
        chosen = (
            (turn, ACTIONS.index(made[played.agent]))
            for turn, made in enumerate(game.actions)
            if played.agent in made
        )
        for (first, action), (second, sequel) in pairwise(chosen):
            counts[action, sequel] += first in own and second in own
    return np.asarray(counts / max(counts.sum(), 1))


def unit(vector: Array) -> Array:
    """Return a vector scaled to length 1, unless it is all 0."""
    return np.asarray(vector / (np.linalg.norm(vector) or 1))


def similarities(prints: Sequence[Array]) -> Array:
    """Return float[one, other]: how alike fingerprints are, as cosines from 0 to 1."""
    vectors = np.array([unit(one.ravel()) for one in prints])
    return np.asarray((vectors @ vectors.T).clip(0, 1))


def map_of(similar: Array) -> Array:
    """Return float[one, 2]: the flat map that best keeps the angles between fingerprints.

    The method is classical scaling.
    """
    centring = np.eye(len(similar)) - 1 / len(similar)
    values, axes = np.linalg.eigh(-centring @ np.arccos(similar) ** 2 @ centring / 2)
    points = np.zeros((len(similar), 2))
    for column, axis in enumerate(values.argsort()[::-1][:2]):
        # An axis has no direction of its own, and the map should not flip from one look to the
        # next.
        points[:, column] = (
            axes[:, axis] * max(values[axis], 0) ** 0.5 * (-1 if axes[0, axis] > 0 else 1)
        )
    return points
