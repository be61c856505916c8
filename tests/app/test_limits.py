"""At the limits everything works, and beyond them a file is refused. The benchmark times it."""

import pytest

from tests.large import MONSTERS, command_for, large_scenario
from tests.scenarios import build, hunter, prey
from xolemas_core.game.playing_teams import evaluate, play
from xolemas_core.model import limits

FAR = limits.SIDE - 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "cause"), [(kind, cause) for kind in MONSTERS for cause in MONSTERS[kind]]
)
def test_a_file_beyond_the_limits_is_refused_with_its_cause(xolemas, tmp_path, kind, cause):
    (file := tmp_path / "monster").write_text(MONSTERS[kind][cause]())
    assert cause in xolemas(*command_for(kind, file, tmp_path), status=2).err
    file.unlink()


@pytest.mark.slow
@pytest.mark.parametrize(
    "size", [{"side": 1024}, {"agents": 64}, {"saps": 2000}, {"turns": 10_000}], ids=str
)
def test_a_large_scenario_is_learned_and_its_team_plays_as_reported(xolemas, tmp_path, size):
    (file := tmp_path / "large.toml").write_text(large_scenario(**size))
    team = tmp_path / "team.json"
    learned = xolemas.json(
        "learn", file, "-o", team, "--generations", 1, "--set", "population=4", "--seed", 1
    )
    played = xolemas.json("play", file, "--team", team)
    assert (played["caught"], played["turns"]) == (learned["caught"], learned["turns"])


@pytest.mark.slow
def test_fitness_and_turns_add_up_beyond_32_bits():
    world = {"width": limits.SIDE, "height": limits.SIDE}
    quarry = [prey([FAR, FAR - n], f"prey {n}", brain="still") for n in range(8)]
    short, long = (
        build(hunter([0, 0]), *quarry, world=world, turns=turns) for turns in (1, limits.TURNS)
    )
    score = evaluate(long, long.coaching.team, 30_000, 1)
    assert score.mean_turns == limits.TURNS
    assert score.mean_fitness == limits.TURNS * play(short, short.coaching.team, 1).fitness > 2**31


@pytest.mark.slow
def test_a_difference_of_one_decides_between_the_farthest_pictures():
    """The heavy agent is equally far off in both; the light one is a cell off in the first."""
    agents = (
        hunter([0, 0], weights={"prey": 10**7}),
        prey([FAR, FAR], brain="still"),
        hunter([5, 5], "mate"),
    )
    boards = {"E": {"prey": [1, 0], "mate": [5, 6]}, "S": {"prey": [0, 1]}}
    coaching = [
        {"agent": "hunter", "board": board, "action": action} for action, board in boards.items()
    ]
    scenario = build(
        *agents, world={"width": limits.SIDE, "height": limits.SIDE}, coaching=coaching, turns=1
    )
    assert play(scenario, scenario.coaching.team, 1).trace[1]["hunter"][:2] == (0, 1)
