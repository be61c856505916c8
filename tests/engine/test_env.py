import pickle
import random
import sys
from dataclasses import replace

import numpy as np
import pytest
import supersuit
from pettingzoo.test import parallel_api_test, parallel_seed_test
from PIL import ImageColor

from tests.scenarios import agent, build, hunter, prey, shipped
from xolemas import InputError, Scenario, load_scenario, parallel_env, play
from xolemas_core.capture.double_from_games import capture
from xolemas_core.files.shipped_scenarios import shipped_scenarios
from xolemas_core.game.playing_teams import play as play_game
from xolemas_core.game.stepped_game import SteppedGame
from xolemas_core.model import Action, Brain, Double, PlayedGame, Role, Team

HUNTER, PREY, WALL = map(ImageColor.getrgb, ("#56B4E9", "#E69F00", "#3a4763"))


def movers(scenario):
    return [one.name for one in scenario.agents if not one.is_obstacle]


def begun(*agents, controls=None, **more):
    env = parallel_env(Scenario(build(*agents, **more)), agents=controls, render_mode="rgb_array")
    return env, env.reset(seed=0)[0]


def step(env, **actions):
    return env.step(
        {name: env.action_names(name).index(action) for name, action in actions.items()}
    )


def board(env, scenario):
    numbers = env.state()[: 5 * len(scenario.agents)]
    rows = zip(scenario.agents, numbers.reshape(-1, 5).astype(int).tolist(), strict=True)
    return {one.name: [x, y, "NESW"[facing]] for one, (is_free, x, y, facing, _) in rows if is_free}


def follow_the_policy(scenario, seed):
    env = parallel_env(Scenario(scenario), agents=movers(scenario))
    observations, infos = env.reset(seed=seed)
    trace = [board(env, scenario)]
    while env.agents:
        assert all(
            env.observation_space(name).contains(seen) for name, seen in observations.items()
        )
        observations, *_, infos = env.step(env.policy())
        trace.append(board(env, scenario))
    return trace, next(iter(infos.values()))["fitness"]


def with_everything():
    """Signals, limited sight, hesitation, a mixed brain and a double."""
    scenario = shipped("the-tip-off").with_level(turns=60)
    (runner,), scout = scenario.level.agents_with_role(Role.PREY), scenario.level.coachable[0]
    games = [PlayedGame.of("", play_game(scenario, seed=seed), runner.name) for seed in range(3)]
    scenario = scenario.driven(runner.name, capture(scenario, games, Double("double")))
    extra = replace(
        runner, name="other", start=None, brain=Brain.MIXED, mix=(Brain.STRAIGHT, Brain.ERRAND)
    )
    coaching = tuple(
        replace(sap, picture=sap.picture | {"other": sap.picture[runner.name]})
        for sap in scenario.coaching.saps
    )
    agents = (
        *(replace(one, hesitate=0.2) if one == scout else one for one in scenario.agents),
        extra,
    )
    return scenario.with_level(agents=agents).with_coaching(saps=coaching)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", shipped_scenarios())
def test_a_shipped_scenario_passes_pettingzoos_tests_and_its_policy_plays_the_engines_game(name):
    scenario = shipped(name).with_level(turns=40)
    parallel_api_test(parallel_env(Scenario(scenario), agents=movers(scenario)))
    parallel_seed_test(lambda: parallel_env(Scenario(scenario)), 10)
    game = play(Scenario(scenario), seed=3)
    assert follow_the_policy(scenario, 3) == (game.trace, game.fitness)


def test_the_policy_of_agents_with_signals_memory_chance_and_doubles_plays_the_engines_game():
    scenario = with_everything()
    assert any(sap.signal for sap in scenario.coaching.saps)
    for seed in range(3):
        game = play(Scenario(scenario), seed=seed)
        assert follow_the_policy(scenario, seed) == (game.trace, game.fitness)


def test_overruling_one_agent_leaves_the_signals_memory_and_chance_of_the_others_alone():
    scenario = with_everything()
    # Its actions are all the same to the board, so the others must play as if it had not been
    # overruled.
    spinner = build(
        hunter([0, 0]),
        prey([1, 1]),
        agent("top", "bystander", "random", brain="learn", actions=["left"]),
    )
    top = replace(spinner.agents[2], brain=Brain.CHASE)
    coaching = tuple(
        replace(sap, picture=sap.picture | {"top": sap.picture["other"]})
        for sap in scenario.coaching.saps
    )
    agents = (*(replace(one, weights=one.weights | {"top": 0}) for one in scenario.agents), top)
    scenario = scenario.with_level(agents=agents).with_coaching(saps=coaching)
    env = parallel_env(Scenario(scenario), agents=["top"])
    for seed in range(4):
        env.reset(seed=seed)
        for expected in play(Scenario(scenario), seed=seed).trace[1:]:
            assert env.policy() == {"top": 0}
            step(env, top="left")
            assert board(env, scenario) | {"top": None} == expected | {"top": None}


@pytest.mark.parametrize("name", ["every-rule", "forklift", "small-planet"])
def test_actions_from_outside_have_the_effect_that_they_have_at_the_keyboard(name):
    scenario, rng = shipped(name).with_level(turns=40), random.Random(1)
    env, match = (
        parallel_env(Scenario(scenario), agents=movers(scenario)),
        SteppedGame(scenario, Team(), 1),
    )
    env.reset(seed=1)
    while env.agents:
        actions = {name: rng.choice(env.action_names(name)) for name in env.agents}
        step(env, **actions)
        match.advance({name: Action(action) for name, action in actions.items()})
        assert board(env, scenario) == {
            name: [x, y, f.name] for name, (x, y, f) in match.game.trace[-1].items()
        }
    assert match.is_over


def test_a_caught_prey_leaves_and_the_last_catch_ends_the_game():
    cast = hunter([0, 0]), prey([1, 0], "near"), prey([2, 0], "far", brain="still")
    env, _ = begun(*cast, controls=["near", "hunter", "far"], turns=10)
    observations, rewards, terminations, _, _ = step(env, hunter="E", near="stay", far="stay")
    assert rewards == pytest.approx({"hunter": 0.9, "near": -0.9, "far": 0.1})
    assert (terminations, env.agents) == (
        {"hunter": False, "near": True, "far": False},
        ["hunter", "far"],
    )
    assert observations["hunter"]["observation"][:15].tolist() == [
        1,
        1,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        1,
        1,
        0,
        0,
        0,
    ]
    _, _, terminations, truncations, _ = step(env, hunter="stay", near="N", far="W")
    assert (set(terminations.values()), set(truncations.values()), env.agents) == (
        {True},
        {False},
        [],
    )


def test_the_turn_limit_truncates():
    env, _ = begun(hunter([0, 0]), prey([5, 5]), turns=1)
    assert step(env, hunter="E")[1:4] == ({"hunter": -1}, {"hunter": False}, {"hunter": True})


def test_walls_and_being_busy_show_in_the_mask_and_the_observation():
    env, seen = begun(
        hunter([0, 0], actions="4-way", takes=2), prey([3, 1]), world={"map": ".#..\n...."}
    )
    assert seen["hunter"]["action_mask"].tolist() == [1, 0, 0, 1, 0]
    assert seen["hunter"]["observation"][10:].reshape(7, 7)[3:5].tolist() == [
        [1, 1, 1, 0, 1, 0, 0],
        [1, 1, 1, 0, 0, 0, 0],
    ]
    busy = step(env, hunter="S")[0]["hunter"]
    assert (busy["action_mask"].tolist(), busy["observation"][:5].tolist()) == (
        [1, 0, 0, 0, 0],
        [1, 0, 0, 0, 1],
    )
    assert step(env, hunter="E")[0]["hunter"]["observation"][:5].tolist() == [1, 0, 1, 0, 0]


def test_an_agent_with_limited_sight_knows_only_what_it_sees_or_remembers():
    env, seen = begun(hunter([0, 0], sight=3), prey([4, 0]), controls=["hunter", "prey"])
    views = [seen, *(step(env, hunter="stay", prey=way)[0] for way in "WEE")]
    assert [view["hunter"]["observation"][5:7].tolist() for view in views] == [
        [0, 0],
        [1, 3],
        [0.5, 3],
        [0.5, 3],
    ]


def test_offsets_go_the_short_way_round_a_torus():
    _, seen = begun(hunter([0, 0]), prey([8, 5]), world={"width": 9, "height": 6, "edges": "wrap"})
    assert seen["hunter"]["observation"][6:8].tolist() == [-1, -1]


def test_an_open_world_is_observed_and_drawn_far_beyond_its_size():
    env, _ = begun(
        hunter([0, 0]),
        prey([2, 0]),
        controls=["hunter", "prey"],
        world={"width": 9, "height": 6, "edges": "open"},
    )
    for _ in range(30):
        seen = step(env, hunter="NW", prey="NW")[0]["hunter"]
    assert (seen["observation"][1:3].tolist(), seen["action_mask"].all()) == ([-30, -30], True)
    assert env.observation_space("hunter").contains(seen)
    assert env.state_space.contains(env.state())
    assert {HUNTER, PREY} <= set(map(tuple, env.render()[26]))


def test_a_frame_shows_everything_in_its_cell():
    frame = begun(hunter([0, 1]), prey([3, 0]), world={"map": ".#..\n...."})[0].render()
    assert (frame.shape, frame.dtype) == ((64, 128, 3), np.uint8)
    assert [tuple(frame[32 * y + 26, 32 * x + 16]) for x, y in ((0, 1), (3, 0), (1, 0))] == [
        HUNTER,
        PREY,
        WALL,
    ]


def test_resets_draw_new_starts_that_follow_from_the_seed_in_a_pickled_copy_too():
    env = parallel_env(load_scenario("flush-it-out-anywhere"))
    first, second = (
        [tuple(one.reset(seed)[0]["hunter"]["observation"]) for seed in (np.int64(7), None, None)]
        for one in (env, pickle.loads(pickle.dumps(env)))
    )
    assert first == second
    assert len(set(first)) == 3


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda env: env.step({}), "has been given no action"),
        (lambda env: env.step([0]), "expected a dict"),
        (lambda env: env.step({"hunter": 9}), "from 0 to 8"),
        (lambda env: env.step({"hunter": "N"}), "from 0 to 8"),
        (lambda env: env.step({"hunter": 0, "prey": 0}), '"prey" is not controlled'),
        (lambda env: env.reset(seed=-1), "seed: expected"),
        (lambda _: parallel_env(load_scenario("flush-it-out")).step({}), "call reset"),
        (lambda _: parallel_env(load_scenario("flush-it-out")).state(), "call reset"),
        (
            lambda _: parallel_env(load_scenario("flush-it-out"), agents=["den"]),
            "part of the level",
        ),
        (lambda _: parallel_env(load_scenario("flush-it-out"), agents="prey"), "expected a list"),
        (lambda _: parallel_env(load_scenario("flush-it-out"), agents=[]), "is empty"),
        (lambda _: parallel_env(load_scenario("flush-it-out"), render_mode="human"), "rgb_array"),
    ],
)
def test_bad_input_raises_the_one_error(mistake, message):
    with pytest.raises(InputError, match=message):
        mistake(begun(hunter([0, 0]), prey([5, 5]))[0])


def test_without_pettingzoo_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.delitem(sys.modules, "xolemas_core.env", raising=False)
    with pytest.raises(
        InputError, match=f"{sys.executable} -m pip install 'gymnasium.* 'pettingzoo"
    ):
        parallel_env(load_scenario("flush-it-out"))


def heist():
    return begun(
        hunter([0, 2], "guard"),
        prey([2, 0], "thief"),
        controls=["guard", "thief"],
        world={"map": ".......\n..5....\n.......\n"},
        zones=[{"name": "exit", "area": [5, 0, 2, 2]}],
        items=[{"kind": "gem", "at": [[3, 0], [4, 0]], "signal": "alarm"}],
        prey_wins={"collect": "all", "reach": "exit"},
    )


def test_items_and_the_win_are_rewarded_and_the_win_terminates_everybody():
    env, _ = heist()
    steps = [step(env, guard="stay", thief=action) for action in ("stay", "E", "E", "E")]
    assert [rewards for _, rewards, *_ in steps] == [
        {"guard": -gain, "thief": gain} for gain in (0, 0.5, 0.5, 1)
    ]
    assert [set(ended.values()) for _, _, ended, *_ in steps] == [{False}] * 3 + [{True}]
    assert not any(steps[-1][3].values())


def test_slow_ground_zones_and_the_items_left_are_observed():
    env, _ = heist()
    observations = step(env, guard="stay", thief="E")[0]
    slowness, door, share, nearest, gems = np.split(
        observations["thief"]["observation"][-103:], [49, 51, 52, 54]
    )
    assert (np.flatnonzero(slowness).tolist(), slowness.max()) == ([4 * 7 + 2], 0.5)
    assert (door.tolist(), share.tolist(), nearest.tolist()) == ([2, 0], [0.5], [1, 0])
    assert np.flatnonzero(gems).tolist() == [3 * 7 + 4]
    assert env.state()[-2:].tolist() == [0, 1]
    assert env.state_space.contains(env.state())
    assert env.observation_space("thief").contains(observations["thief"])


def test_an_item_that_an_overruled_brain_would_have_taken_stays():
    env, _ = begun(
        hunter([0, 5]),
        prey([2, 0], brain="seek"),
        controls=["prey"],
        items=[{"kind": "gem", "at": [[3, 0]]}],
        prey_wins={"collect": "all"},
    )
    assert env.action_names("prey")[env.policy()["prey"]] == "E"
    _, rewards, ended, *_ = step(env, prey="W")
    assert (rewards, ended, env.state()[-1]) == ({"prey": 0}, {"prey": False}, 1)


def test_the_mask_bars_a_step_back_exactly_where_the_engine_does():
    env, _ = begun(
        hunter([0, 0], reverses=False, actions="4-way"),
        prey([0, 2], brain="still"),
        world={"map": "...\n###\n...\n"},
    )
    names, seen = env.action_names("hunter"), []
    for action in ("E", "W", "E", "W"):
        mask = step(env, hunter=action)[0]["hunter"]["action_mask"]
        seen.append((env.state()[1], [names[number] for number in np.flatnonzero(mask)[1:]]))
    assert seen == [(1, ["E"]), (1, ["E"]), (2, ["W"]), (1, ["W"])]


ANY_OBSERVATION = {
    "frame_skip_v0": ((1, 3),),
    "sticky_actions_v0": (0.3,),
    "pad_action_space_v0": (),
    "clip_reward_v0": (),
}
ARRAYS_ONLY = {
    "flatten_v0": (),
    "frame_stack_v1": (3,),
    "frame_stack_v2": (3,),
    "pad_observations_v0": (),
    "normalize_obs_v0": (),
    "dtype_v0": (np.float64,),
    "delay_observations_v0": (1,),
    "max_observation_v0": (2,),
    "agent_indicator_v0": (),
}


@pytest.mark.parametrize(
    ("wrapper", "flat"),
    [(name, True) for name in ANY_OBSERVATION | ARRAYS_ONLY]
    + [(name, False) for name in ANY_OBSERVATION],
)
@pytest.mark.parametrize("name", ["flush-it-out", "pellet-run", "sheepdogs"])
def test_supersuit_wraps_it_for_a_whole_game(name, wrapper, flat):
    scenario = shipped(name).with_level(turns=12)
    env = parallel_env(Scenario(scenario), agents=movers(scenario), flat=flat)
    env = getattr(supersuit, wrapper)(env, *(ANY_OBSERVATION | ARRAYS_ONLY)[wrapper])
    env.reset(seed=1)
    while env.agents:
        observations, *_ = env.step(dict.fromkeys(env.agents, 1))
        for agent_name, seen in observations.items():
            space = env.observation_space(agent_name)
            assert np.isfinite(seen).all() and seen.shape == space.shape if flat else seen in space


def test_supersuit_makes_copies_of_it_into_one_vector_environment():
    env = parallel_env(load_scenario("four-ghosts"), flat=True)
    env = supersuit.black_death_v3(env)
    vector = supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(env), 2)
    vector.reset(seed=1)
    observations, *_ = vector.step(np.zeros(vector.num_envs, int))
    assert observations.shape == (8, *env.observation_space(env.possible_agents[0]).shape)


def test_a_flat_observation_is_the_usual_one_with_its_mask_in_the_infos():
    usual, flat = (parallel_env(load_scenario("arcade"), flat=flat) for flat in (False, True))
    (parts, _), (observations, infos) = usual.reset(seed=3), flat.reset(seed=3)
    for name in usual.agents:
        assert np.array_equal(observations[name], parts[name]["observation"])
        assert np.array_equal(infos[name]["action_mask"], parts[name]["action_mask"])
    assert usual.np_random.random() == flat.np_random.random()
    parallel_api_test(flat, 30)
