import pytest

from xolemas.session.play.blind_test import BlindTest
from xolemas_core.model.play_mode_results import BlindTestClip


def guessed(*guesses):
    """A test of twelve clips, of which the first is a person's, and so on by turns."""
    test = BlindTest([BlindTestClip(None, number % 2 == 0) for number in range(12)])
    for guess in guesses:
        test.guess(guess)
    return test


@pytest.mark.parametrize(
    ("pair", "right", "meaning"),
    [
        ((True, False), 12, "better than guessing"),
        ((False, True), 0, "worse than guessing"),
        ((True, True), 6, "does not show"),
    ],
)
def test_the_guesses_are_held_against_chance(pair, right, meaning):
    test = guessed(*pair * 6)
    assert (test.clip, test.right) == (None, right)
    assert meaning in test.conclusion()


def test_a_test_that_is_stopped_early_scores_only_its_guesses_and_claims_nothing():
    test = guessed(True, True, False, False)
    assert test.clip is test.clips[4]
    test.stop()
    assert (test.clip, test.right) == (None, 2)
    assert test.machine_text() == "The machine passed for a person in 1 of its 2 clips."
    assert test.conclusion().endswith(
        "So few clips show nothing.\n\nWrong on clip 2 (a machine), 3 (a person)."
    )
