import dataclasses
import inspect
import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pettingzoo import ParallelEnv

import xolemas as api
from xolemas import InputError, Learner, evaluate, load_scenario, load_team, parallel_env, play

PAGE = (Path(__file__).parents[2] / "docs" / "reference" / "api.md").read_text(encoding="utf-8")
FLUSH = load_scenario("flush-it-out")


@pytest.fixture
def runner(xolemas, tmp_path):
    """A captured brain for the prey of Flush it out."""
    (tmp_path / "game.json").write_text(
        xolemas("play", "flush-it-out", "--brain", "prey=random", "--json").out
    )
    xolemas(
        "capture",
        "flush-it-out",
        tmp_path / "game.json",
        "--agent",
        "prey",
        "-o",
        tmp_path / "runner.json",
    )
    return tmp_path / "runner.json"


def as_listed(name, thing):
    if not callable(thing):
        return name
    parameters = [
        p.replace(annotation=p.empty) for p in inspect.signature(thing).parameters.values()
    ]
    return f"{name}{inspect.Signature([one for one in parameters if one.name != 'self'])}"


def members(name, kind):
    names = (*getattr(kind, "__dataclass_fields__", ()), *vars(kind))
    return {
        as_listed(f"{name}.{n}", getattr(kind, n, None)) for n in names if not n.startswith("_")
    }


def test_the_page_lists_exactly_the_public_names_with_their_arguments():
    public = {"InputError", as_listed("Learner", Learner)}
    for name in api.__all__:
        thing = getattr(api, name)
        public |= members(name, thing) if inspect.isclass(thing) else {as_listed(name, thing)}
    standard = {f"env.{name}" for name in (*dir(ParallelEnv), "metadata")}
    public |= {
        name
        for name in members("env", type(parallel_env(FLUSH)))
        if name.partition("(")[0] not in standard
    }
    tables = re.findall(r"^\| (?:Name|Beyond .*?) \|.*?\n\n", PAGE, re.M | re.S)
    cells = re.findall(r"^\| (`.*?) \|", "".join(tables), re.M)
    assert set(re.findall("`(.*?)`", "".join(cells))) == public


def test_the_examples_of_the_page_run(runner, monkeypatch):
    monkeypatch.chdir(runner.parent)
    names = {}
    for example in re.findall(r"```python\n(.*?)```", PAGE, re.S):
        exec(example, names)
    assert (names["game"].caught, names["frame"].shape[2]) == (True, 3)
    assert "reach = 2" in Path("coached.toml").read_text()


def test_importing_it_and_editing_a_scenario_load_nothing_heavy():
    code = (
        "import sys, xolemas.cli; xolemas.load_scenario('arcade').with_settings(games=5); "
        "print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "xolemas_core.api" in loaded
    assert not {"PySide6", "numba", "PIL", "pettingzoo", "distributed"} & set(loaded)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("flush-it-out", {"learner": "paper"}),
        ("drive-and-ambush", {"keep_going": True, "generations": 12}),
        ("flush-it-out-anywhere", {"generations": 2, "population": 10, "games": 20}),
    ],
)
def test_a_seed_gives_what_the_commands_give(xolemas, tmp_path, name, settings):
    scenario = load_scenario(name).with_settings(**settings)
    theirs = tmp_path / "theirs"
    ours = tmp_path / "ours"
    scenario.save(file := tmp_path / "scenario.toml")
    generations = xolemas.json("learn", file, "-o", theirs, "--seed", 4)["generations"]
    whole, stepped = Learner(scenario, seed=4), Learner(scenario, seed=4, threads=1)
    whole.run()
    for _ in range(generations):
        stepped.team()
        stepped.step()
    for learner in (whole, stepped):
        learner.team().save(ours)
        assert ours.read_text() == theirs.read_text()
    game = dataclasses.asdict(play(scenario, whole.team(), seed=2))
    assert game == {"seed": 2} | xolemas.json("play", file, "--team", theirs, "--seed", 2)
    result = dataclasses.asdict(evaluate(scenario, load_team(ours, scenario), seed=2))
    assert result.items() <= xolemas.json("evaluate", file, "--team", theirs, "--seed", 2).items()


def test_coaching_takes_plain_values_and_leaves_the_original_alone():
    bare = FLUSH.without_coaching()
    coached = bare.with_coaching(
        "hunter", {"hunter": np.array([27, 20]), "prey": (np.int64(18), 14, "E")}, "north"
    )
    assert [play(one).actions[0]["hunter"] for one in (bare, coached)] == ["stay", "N"]
    assert (coached.name, coached.agents["hunter"]) == ("Flush it out", "hunter")


@pytest.mark.parametrize("method", ["guided", "paper"])
@pytest.mark.parametrize("steps", [0, 2])
def test_recoaching_turns_a_failing_run_into_a_success(method, steps):
    scenario = load_scenario("round-the-wall").with_settings(learner=method)
    learner = Learner(scenario.without_coaching(), seed=1)
    for _ in range(steps):
        learner.step()
    assert not learner.has_succeeded
    learner.recoach(scenario)
    learner.run()
    assert (learner.has_succeeded, play(scenario, learner.team()).caught) == (True, True)
    reached = learner.generation
    learner.run(3, keep_going=True)
    assert learner.generation == reached + 3


def test_a_captured_brain_drives_as_on_the_command_line_and_is_saved_with_the_scenario(
    xolemas, runner, tmp_path
):
    FLUSH.with_brain("prey", runner).save(tmp_path / "driven.toml")
    expected = xolemas.json("play", "flush-it-out", "--brain", f"prey={runner}", "--seed", 3)
    assert dataclasses.asdict(play(load_scenario(tmp_path / "driven.toml"), seed=3)) == expected
    assert expected["trace"] != play(FLUSH).trace


def test_two_brains_of_one_name_stay_apart(runner, tmp_path):
    (still := tmp_path / "still.json").write_text(
        json.dumps(json.loads(runner.read_text()) | {"nodes": []})
    )
    game = play(FLUSH.with_brain("prey", runner).with_brain("hunter", still), seed=1)
    assert {made.get("hunter", "stay") for made in game.actions} == {"stay"}
    assert {made.get("prey", "stay") for made in game.actions} != {"stay"}


def test_a_team_goes_to_another_level_as_its_file_does(xolemas, tmp_path):
    Learner(load_scenario("the-pincer")).team().save(tmp_path / "team.json")
    xolemas("copy", "the-pincer", "arcade", "-o", tmp_path / "other.toml")
    with pytest.warns(UserWarning, match="made without the present coaching"):
        game = play(
            load_scenario(tmp_path / "other.toml"),
            Learner(load_scenario("the-pincer")).team(),
            seed=1,
        )
    assert (
        game.trace
        == xolemas.json(
            "play", tmp_path / "other.toml", "--team", tmp_path / "team.json", "--seed", 1
        )["trace"]
    )


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: load_scenario("flush-it"), 'did you mean "flush-it-out"'),
        (lambda: load_scenario(None), "expected the name of a file"),
        (lambda: api.Scenario("flush-it-out"), "comes from load_scenario"),
        (lambda: api.Team("team.json"), "comes from Learner.team"),
        (lambda: load_team("nowhere/team.json", FLUSH), "cannot be read"),
        (lambda: FLUSH.save("nowhere/scenario.toml"), "cannot be written"),
        (lambda: FLUSH.with_coaching("huntr", {}, "N"), 'did you mean "hunter"'),
        (lambda: FLUSH.with_coaching("hunter", {"prey": (1,)}, "N"), "board, prey: expected"),
        (lambda: FLUSH.with_coaching("hunter", {}, "up"), '"up" is not known'),
        (lambda: FLUSH.with_coaching("hunter", {}, "N", raech=1), 'did you mean "reach"'),
        (lambda: FLUSH.with_settings(population=1), "population: expected a whole number"),
        (lambda: FLUSH.with_brain("prey", "cuning"), 'did you mean "cunning"'),
        (lambda: FLUSH.with_brain("den", "flee"), "part of the level"),
        (lambda: play("flush-it-out"), "expected a Scenario, found str"),
        (lambda: play(FLUSH, "team.json"), "expected a Team, found str"),
        (lambda: play(FLUSH, seed=-1), "seed: expected"),
        (lambda: play(load_scenario("sheepdogs"), Learner(FLUSH).team()), "from another scenario"),
        (lambda: evaluate(FLUSH, games=0), "games: expected"),
        (lambda: Learner(FLUSH, threads=0), "threads: expected"),
        (lambda: Learner(FLUSH.with_brain("hunter", "chase")), "nothing to learn"),
        (lambda: Learner(FLUSH).run("all"), "generations: expected"),
        (lambda: Learner(FLUSH).recoach(load_scenario("round-the-wall")), "make a new Learner"),
        (lambda: Learner(FLUSH).recoach(FLUSH.with_settings(population=7)), "make a new Learner"),
    ],
)
def test_bad_input_raises_the_one_error(mistake, message):
    with pytest.raises(InputError, match=message):
        mistake()
