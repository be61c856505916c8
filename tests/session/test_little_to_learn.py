"""Telling a curve that goes nowhere from one that has gained."""

import numpy as np

from xolemas.session.training.little_to_learn import is_flat


def curve(best):
    return np.array([(generation, one, one) for generation, one in enumerate(best, 1)], float)


def test_a_curve_is_flat_once_it_has_stayed_within_its_noise_for_long_enough():
    assert is_flat(curve([15, 14] * 8))
    assert not is_flat(curve([15, 14] * 6))
    assert not is_flat(curve([20, 17] + [15, 14] * 8))
