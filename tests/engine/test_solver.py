import itertools

import pytest

from tests.scenarios import build, generate, hunter, prey, shipped
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.game.playing_teams import play
from xolemas_core.game.solver import solve
from xolemas_core.kernels import state
from xolemas_core.learn.learner import make_learner
from xolemas_core.learn.unattended_run import run
from xolemas_core.model import Edges, InputError


@pytest.mark.parametrize(
    ("name", "turns"), [("flush-it-out", 33), ("round-the-wall", 48), ("deep-den", 47)]
)
def test_perfect_play_of_the_examples(name, turns):
    assert solve(shipped(name))[:2] == (1, turns)
    assert solve(shipped(name).with_level(turns=turns - 1))[:2] == (0, None)


def test_random_starts_are_weighed_exactly():
    pairs = list(itertools.permutations(range(6), 2))
    scenario = build(
        hunter("random"), prey("random", brain="still"), world={"width": 6, "height": 1}, turns=3
    )
    winnable = [abs(a - b) for a, b in pairs if abs(a - b) <= 3]
    assert solve(scenario)[:3] == pytest.approx(
        (len(winnable) / len(pairs), sum(winnable) / len(winnable), len(pairs))
    )


def test_slow_actions_and_several_prey():
    agents = (
        hunter([3, 0], takes={"W": 3}),
        prey([1, 0], "a", brain="still"),
        prey([6, 0], "b", brain="still"),
    )
    assert solve(build(*agents, world={"width": 7, "height": 1})).mean_turns == 2 * 3 + 5


def test_two_hunters_can_do_what_one_cannot():
    one, other, quarry = (
        hunter([0, 0], actions="4-way"),
        hunter([1, 0], "mate", actions="4-way"),
        prey([3, 3]),
    )
    rules = {"world": {"width": 4, "height": 4}, "goal": "immobilise"}
    slow = quarry | {"actions": "4-way", "takes": 2}
    assert solve(build(one, slow, **rules)).winnable_rate == 0
    assert solve(build(one, other, slow, **rules)).winnable_rate == 1


@pytest.mark.slow
def test_no_learned_team_beats_the_solver_and_many_equal_it():
    equalled = 0
    for seed in range(450):
        scenario = parse_scenario(generate(seed)[0]).with_coaching(saps=())
        if (
            len(scenario.agents) > 4
            or scenario.level.learning_prey
            or not scenario.level.learning_hunters
        ):
            continue
        if scenario.world.edges is Edges.OPEN:
            continue
        learner = make_learner(scenario, 1)
        run(learner, 15, keep_going=True)
        if (game := play(scenario, learner.best_team())).outcome.hunters_won:
            try:
                best = solve(scenario).mean_turns
            except InputError:
                continue
            assert best <= game.turns, f"seed {seed}"
            equalled += best == game.turns
    assert equalled >= 10


@pytest.mark.parametrize(
    ("scenario", "cause"),
    [
        (build(hunter([0, 0]), prey([3, 3], brain="random")), '"prey" acts by chance'),
        (
            build(hunter([0, 0]), prey([3, 3]), world={"width": 5, "height": 5, "edges": "open"}),
            "open edges",
        ),
        (build(hunter([0, 0]), prey([3, 3], brain="learn")), '"prey" learns'),
        (shipped("drive-and-ambush"), "too large"),
    ],
)
def test_what_cannot_be_solved_is_refused(scenario, cause):
    with pytest.raises(InputError, match=cause):
        solve(scenario)


def test_a_field_of_the_state_that_the_solver_lacks_is_refused(monkeypatch):
    hunger = state.StateField("mind", "hunger", 2, 4)
    monkeypatch.setattr(state, "STATE_FIELDS", (*state.STATE_FIELDS, hunger))
    with pytest.raises(InputError, match="a hunger, which the solver does not follow"):
        solve(build(hunter([0, 0]), prey([3, 3])))
