"""The tour's hunters fail until something is drawn, and the drawing need not be neat."""

import random

import pytest

from docs.make_recordings import SEEDS, recording_text
from xolemas.session.editing.editor_state import EditorState
from xolemas.session.editing.order_giving import given
from xolemas.session.jobs.compile_progress import KERNELS, compiled_kernels
from xolemas.session.playback.replay import Replay
from xolemas.session.playback.shipped_games import recording_path, shipped_game
from xolemas.session.tour.attempt import Attempt, Progress
from xolemas.session.tour.challenges import CHALLENGES
from xolemas_core.coaching.route_fitting import fit_play
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.game.playing_teams import play
from xolemas_core.learn.learner import make_learner
from xolemas_core.model import Contact, DrawnPlay, Facing, FrozenMap, Order, Tactic
from xolemas_core.model.agent_walk_map import AgentWalkMap

ROUTE, MOMENT, TEAMWORK = CHALLENGES


def with_route(scenario, corners):
    board = scenario.level.start
    floor, cell, steps = AgentWalkMap(scenario, "Rex", Facing.N), board["Rex"][:2], []
    for corner in corners:
        for step in floor.way(cell, corner):
            steps.append(step)
            cell = floor.after(cell, step)
    drawn = DrawnPlay("Route 1", board, FrozenMap({"Rex": tuple(steps)}))
    return scenario.with_play(drawn, fit_play(scenario, drawn))


def with_tactic_at(scenario, turn, name, tactic):
    state = EditorState.of(scenario).with_moment_of(name, play(scenario).situation(name, turn))
    return given(state, name, Order(tactic)).state.scenario


def with_choice_for(name):
    scenario = load_scenario(TEAMWORK.file)
    state = EditorState.of(scenario).with_rule_open(scenario.coaching.rules_of(name)[0])
    return given(state, name, Order(Tactic.CUT_OFF)).state.scenario


def learned_game(scenario, seed):
    learner = make_learner(scenario, seed=seed)
    for _ in range(5):
        learner.step()
    return learner.best_game()


def watched(scenario, game=None):
    return Replay(scenario, scenario.coaching.team, game or play(scenario), "")


@pytest.mark.parametrize("file", SEEDS, ids=lambda file: file.stem)
def test_a_shipped_game_is_the_one_that_the_engine_plays(file):
    assert recording_path(file).read_text() == recording_text(file), "run docs.make_recordings"
    assert shipped_game(file).game.trace == play(load_scenario(file), seed=SEEDS[file]).trace


@pytest.mark.parametrize("challenge", CHALLENGES, ids=lambda one: one.file.stem)
def test_the_hunters_fail_without_a_drawing(challenge):
    scenario = load_scenario(challenge.file)
    assert not any(play(scenario, seed=seed).outcome.hunters_won for seed in range(5))


@pytest.mark.parametrize("challenge", [MOMENT, TEAMWORK], ids=lambda one: one.file.stem)
def test_learning_is_no_way_round_a_missing_rule(challenge):
    scenario = load_scenario(challenge.file)
    assert not any(learned_game(scenario, seed).outcome.hunters_won for seed in range(3))


def test_the_dashed_route_a_straight_drag_and_shaky_ones_reach_the_cat():
    scenario, rng = load_scenario(ROUTE.file), random.Random(1)
    *corners, cat = ROUTE.route[1:]
    shaky = (
        [(x + rng.randint(-1, 1), y + rng.randint(-1, 1)) for x, y in corners] for _ in range(20)
    )
    for way in (corners, [], *shaky):
        assert play(with_route(scenario, [*way, cat])).outcome.hunters_won, way


@pytest.mark.parametrize("corners", [1, 2, 3, 4])
def test_a_route_that_stops_short_fails_and_can_be_drawn_over(corners):
    short = with_route(load_scenario(ROUTE.file), ROUTE.route[1 : corners + 1])
    assert not play(short).outcome.hunters_won
    assert play(with_route(short, ROUTE.route)).outcome.hunters_won


def test_chasing_catches_the_thief_if_drawn_at_any_moment_when_ada_sees_him():
    scenario = load_scenario(MOMENT.file)
    game = play(scenario)
    seen = [t for t in range(game.turns) if game.belief("Ada", t).awareness.contact is Contact.SEEN]
    assert {MOMENT.moment - 3, MOMENT.moment, MOMENT.moment + 3} <= set(seen)
    for turn in seen:
        assert play(with_tactic_at(scenario, turn, "Ada", Tactic.CHASE)).outcome.hunters_won


@pytest.mark.parametrize("name", ["Bo", "Cy"])
def test_either_ghost_learns_when_to_cut_off(name):
    scenario = with_choice_for(name)
    assert not play(scenario).outcome.hunters_won
    assert all(learned_game(scenario, seed).outcome.hunters_won for seed in range(5))


def test_learning_is_praised_only_if_the_first_try_failed():
    original, chosen = load_scenario(TEAMWORK.file), with_choice_for("Bo")
    learned = watched(chosen, learned_game(chosen, 1))
    for has_failed in (False, True):
        attempt = Attempt(TEAMWORK, original, chosen, learned, True, has_failed)
        assert ("learned" in attempt.words) == has_failed


def test_cutting_off_works_too_if_it_is_drawn_for_bo_in_the_live_game():
    scenario = load_scenario(TEAMWORK.file)
    for turn in range(4, scenario.level.turns, 8):
        assert play(with_tactic_at(scenario, turn, "Bo", Tactic.CUT_OFF)).outcome.hunters_won


def test_only_a_watched_catch_under_the_present_drawing_passes():
    original = load_scenario(ROUTE.file)
    good, short = with_route(original, ROUTE.route), with_route(original, ROUTE.route[:3])
    for scenario, replay, progress in (
        (original, watched(original), Progress.TO_DRAW),
        (original, watched(original, play(good)), Progress.SOLVED_WITHOUT_DRAWING),
        (good, None, Progress.TO_WATCH),
        (short, watched(good), Progress.TO_WATCH),
        (short, watched(short), Progress.FAILED),
        (good, watched(good), Progress.PASSED),
    ):
        assert Attempt(ROUTE, original, scenario, replay).progress is progress
    assert Attempt(ROUTE, original, good, can_play=False).progress is Progress.WAITING


def test_the_last_challenge_asks_for_learning_even_if_the_rule_alone_catches():
    original, chosen = load_scenario(TEAMWORK.file), with_choice_for("Bo")
    for scenario in (chosen, with_tactic_at(original, 8, "Bo", Tactic.CUT_OFF)):
        assert (
            Attempt(TEAMWORK, original, scenario, watched(scenario)).progress is Progress.TO_LEARN
        )
        learned = watched(scenario, learned_game(scenario, 1))
        attempt = Attempt(TEAMWORK, original, scenario, learned, is_learned=True)
        assert attempt.progress is Progress.PASSED


def test_the_progress_of_the_first_compilation_ends_at_its_total():
    assert len([name for name in compiled_kernels() if not name.startswith("test_")]) == KERNELS
    assert not compiled_kernels(since=float("inf"))


def test_a_kernel_counts_once_however_many_copies_and_pythons_share_the_cache(
    tmp_path, monkeypatch
):
    monkeypatch.setattr("xolemas.session.jobs.compile_progress.cache_folder", lambda: tmp_path)
    for name in ("a/game.play-7.py311", "b/game.play-7.py311", "b/game.play-7.py313", "b/x.y-1"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / f"{name}.nbi").touch()
    assert compiled_kernels() == {"game.play", "x.y"}
