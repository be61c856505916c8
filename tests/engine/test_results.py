"""What the kernels say of how a game ended, and stepping a game."""

import pytest

from tests.scenarios import build, hunter, prey, shipped
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.playing_teams import play
from xolemas_core.game.result_reading import outcome_of
from xolemas_core.game.stepped_game import SteppedGame
from xolemas_core.model import Outcome, Team


@pytest.mark.parametrize(
    ("turns", "outcome", "hunters_progress", "prey_progress"),
    [
        (1, Outcome.undecided(1), 0, 1),
        (4, Outcome.undecided(4), 0.5, 1),
        (10, Outcome.caught(6), 1, 0.5),
    ],
)
def test_a_result_has_an_outcome_and_the_progress_of_each_side(
    turns, outcome, hunters_progress, prey_progress
):
    scenario = build(
        hunter([0, 0], brain="chase"),
        prey([2, 0], "near", brain="still"),
        prey([6, 0], "far", brain="still"),
        world={"width": 7, "height": 1},
        turns=turns,
    )
    packed = PackedScenario(scenario, Team())
    (result,) = packed.results(packed.games(0, 1))
    assert outcome_of(result) == outcome
    assert result["hunters_progress"] == hunters_progress
    assert result["prey_progress"] == prey_progress


@pytest.mark.parametrize("looks_ahead", [False, True])
def test_a_match_left_to_itself_is_the_game_of_its_seed_however_often_it_is_recorded(looks_ahead):
    scenario = shipped("arcade")
    match = SteppedGame(scenario, scenario.coaching.team, 0, looks_ahead=looks_ahead)
    match.advance({})
    match.restart(3)
    while not match.is_over:
        match.advance({})
        if match.turn % 3 == 0:
            assert match.game.turns == match.turn
    whole = play(scenario, seed=3)
    assert match.game.trace == whole.trace
    assert match.game.actions == whole.actions
    assert match.outcome == match.game.outcome == whole.outcome
