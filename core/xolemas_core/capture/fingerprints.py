"""Fingerprints: how often each action follows each other. Players whose fingerprints point the same way are alike."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from xolemas_core.kernels.arrays import ACTION_COUNT, ACTIONS, Array
from xolemas_core.model import PlayedGame


def fingerprint(takes: Iterable[PlayedGame]) -> Array:
    """float[action, next action], which adds up to 1; or all 0, where no two moves followed each other."""
    counts = np.zeros((ACTION_COUNT, ACTION_COUNT))
    for take in takes:
        own, game = set(take.turns), take.game
        chosen = (
            (turn, ACTIONS.index(made[take.agent]))
            for turn, made in enumerate(game.actions)
            if take.agent in made
        )
        for (first, action), (second, sequel) in pairwise(chosen):
            counts[action, sequel] += first in own and second in own
    return np.asarray(counts / max(counts.sum(), 1))


def unit(vector: Array) -> Array:
    """Of length 1, unless it is all 0."""
    return np.asarray(vector / (np.linalg.norm(vector) or 1))


def similarities(prints: Sequence[Array]) -> Array:
    """float[one, other]: normalised dot products, from 0 to 1."""
    vectors = np.array([unit(one.ravel()) for one in prints])
    return np.asarray((vectors @ vectors.T).clip(0, 1))


def map_of(similar: Array) -> Array:
    """float[one, 2]: the flat map that best keeps the angles between fingerprints (classical scaling)."""
    centring = np.eye(len(similar)) - 1 / len(similar)
    values, axes = np.linalg.eigh(-centring @ np.arccos(similar) ** 2 @ centring / 2)
    points = np.zeros((len(similar), 2))
    for column, axis in enumerate(values.argsort()[::-1][:2]):
        # An axis has no direction of its own, and the map should not flip from one look to the next.
        points[:, column] = (
            axes[:, axis] * max(values[axis], 0) ** 0.5 * (-1 if axes[0, axis] > 0 else 1)
        )
    return points
