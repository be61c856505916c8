"""`capture`, `reinforce`, `fingerprints`, `difficulty` and `--brain`, and their files."""

import json
from dataclasses import replace

import pytest

from tests.players import field, games_of, sloppy, weaving
from xolemas_core.capture.double_from_games import capture
from xolemas_core.files.double import load_double, save_double
from xolemas_core.files.recording import recording_data
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.scenario_writer import save_scenario, scenario_text
from xolemas_core.model import Double, InputError


@pytest.fixture
def studio(tmp_path, monkeypatch):
    """A folder with a scenario, two players' games, and the sloppy one's brain."""
    monkeypatch.chdir(tmp_path)
    save_scenario(field(), tmp_path / "field.toml")
    for style in (weaving, sloppy):
        (tmp_path / style.__name__).mkdir()
        for number, take in enumerate(takes := games_of(style, field(), "hunter", 8)):
            (tmp_path / style.__name__ / f"{number}.json").write_text(
                json.dumps(recording_data(take.game))
            )
    save_double(capture(field(), takes, Double("brain")), tmp_path / "brain.json")
    return tmp_path


def test_a_game_that_play_prints_is_captured_and_played_again(xolemas, tmp_path):
    team, recording, brain = (tmp_path / f"{name}.json" for name in ("team", "game", "brain"))
    xolemas("learn", "flush-it-out", "-o", team, "--seed", 1)
    game = xolemas.json("play", "flush-it-out", "--team", team)
    recording.write_text(json.dumps(game))
    assert (
        xolemas.json("capture", "flush-it-out", recording, "--agent", "hunter", "-o", brain)[
            "moves"
        ]
        == game["turns"]
    )
    again = xolemas.json("play", "flush-it-out", "--brain", f"hunter={brain}", "--seed", 4)
    assert again == {**game, "seed": 4}


@pytest.mark.slow
def test_a_brain_is_captured_from_a_folder_reinforced_and_found_nearest_its_teacher(
    xolemas, studio
):
    assert (
        "depend on"
        in xolemas("capture", "field.toml", "sloppy", "--agent", "hunter", "-o", "again.json").out
    )
    assert replace(load_double(studio / "again.json"), name="brain") == load_double(
        studio / "brain.json"
    )
    gain = xolemas.json(
        "reinforce",
        "field.toml",
        "brain.json",
        "--agent",
        "hunter",
        "--games",
        200,
        "-o",
        "rl.json",
        "--seed",
        1,
    )
    played = xolemas.json("evaluate", "field.toml", "--brain", "hunter=rl.json", "--seed", 1)
    assert played["mean_turns"] == gain["after"]["mean_turns"] < gain["before"]["mean_turns"]
    players = "weaving", "sloppy", "brain.json", "rl.json", "random"
    found = xolemas.json(
        "fingerprints", "field.toml", *players, "--agent", "hunter", "--games", 50, "--seed", 1
    )
    assert [one["kind"] for one in found["players"]] == [
        "player",
        "player",
        "captured",
        "reinforced",
        "scripted",
    ]
    assert found["similarity"][2][1] > max(found["similarity"][2][0], found["similarity"][2][4])
    assert (
        "Nearest"
        in xolemas(
            "fingerprints",
            "field.toml",
            "sloppy/0.json",
            "chase",
            "--agent",
            "hunter",
            "--games",
            5,
        ).out
    )


def test_easy_normal_and_hard_are_made_in_one_step_against_a_brain(xolemas, studio):
    made = xolemas.json(
        "difficulty", "field.toml", "--brain", "prey=random", "-o", "team.json", "--seed", 1
    )
    assert [one["team"] for one in made] == ["team-easy.json", "team-normal.json", "team-hard.json"]
    played = xolemas.json(
        "evaluate",
        "field.toml",
        "--brain",
        "prey=random",
        "--team",
        "team-normal.json",
        "--seed",
        5,
    )
    assert played["caught_rate"] == pytest.approx(0.6, abs=0.07)
    assert all(one["opponent"].startswith("against a prey that moves at random") for one in made)
    assert made[0]["standing_caught"] < made[2]["standing_caught"]
    command = "difficulty", "field.toml", "--team", "team-easy.json", "--catches", 50, "--seed", 1
    again = xolemas(*command, "--brain", "prey=random", "-o", "half.json").out
    assert "Flaw: The hunter is slow to react" in again
    assert "A prey that stands still is caught in" in again
    # This double was a hunter's, so it runs straight into the other side.
    rash = xolemas(*command, "--brain", "prey=brain.json", "-o", "rash.json").out
    assert "that often whatever the hunters do" in rash


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("capture field.toml sloppy --agent huntr -o out.json", 'did you mean "hunter"'),
        (
            "capture field.toml brain.json --agent hunter -o out.json",
            "this is a brain, and a recording is needed",
        ),
        (
            "capture flush-it-out sloppy --agent hunter -o out.json",
            "probably played in another scenario",
        ),
        (
            "capture field.toml sloppy --agent hunter -o sloppy/1.json",
            "is a recording, not a brain",
        ),
        ("capture field.toml field.toml --agent hunter -o out.json", "a recording is a JSON file"),
        ("play field.toml --brain brain.json", "expected AGENT=FILE"),
        ("play field.toml --brain wolf=brain.json", 'no agent "wolf"'),
        (
            "play field.toml --brain hunter=sloppy/0.json",
            "this is a recording, and a brain is needed",
        ),
        ("play field.toml --team brain.json", "this is a brain, and a team is needed"),
        ("play flush-it-out --brain den=brain.json", "still bystander"),
        ("reinforce field.toml none.json --agent hunter -o out.json", "none.json: cannot be read"),
    ],
)
def test_bad_input_is_named(xolemas, studio, arguments, cause):
    assert cause in xolemas(*arguments.split(), status=2).err
    assert not (studio / "out.json").exists()


@pytest.mark.parametrize(
    ("file", "damage", "cause"),
    [
        ("sloppy/0.json", lambda data: data["trace"].pop(), "boards; the start and"),
        (
            "sloppy/0.json",
            lambda data: data["trace"][2].update(hunter=[99, 0]),
            'at [99, 0] "hunter" is off the board',
        ),
        (
            "sloppy/0.json",
            lambda data: data["trace"][2].pop("prey"),
            '"prey" is not on the board before',
        ),
        (
            "sloppy/0.json",
            lambda data: data["actions"][1].update(hunter="left"),
            "not one of its actions",
        ),
        (
            "sloppy/0.json",
            lambda data: data["actions"][1].update(hunter="up"),
            'actions of turn 2, hunter: "up"',
        ),
        ("sloppy/0.json", lambda data: data.update(format=2), "from a newer XOLEMAS"),
        (
            "brain.json",
            lambda data: data["nodes"][3]["edges"][0].update(to=10**6),
            "node 3, edge 1, to",
        ),
        (
            "brain.json",
            lambda data: data["nodes"][3]["edges"][0].update(weight=-1),
            "a number from 0",
        ),
        ("brain.json", lambda data: data["nodes"][3]["cues"].pop(), "a list of 16 or 17 numbers"),
        ("brain.json", lambda data: data.update(format=2), "from a newer XOLEMAS"),
    ],
)
def test_a_damaged_file_is_refused_with_the_place(xolemas, studio, file, damage, cause):
    data = json.loads((studio / file).read_text())
    damage(data)
    (studio / file).write_text(json.dumps(data))
    assert cause in xolemas("fingerprints", "field.toml", file, "--agent", "hunter", status=2).err


def test_a_scenario_keeps_its_games_and_doubles_whatever_their_names():
    takes = [
        replace(take, name=f"'''{n}\\ \x7f 狼\n", player="it's me")
        for n, take in enumerate(games_of(sloppy, field(), "hunter", 2))
    ]
    scenario = (
        field()
        .with_attachments(games=tuple(takes))
        .driven("prey", capture(field(), takes, Double("a ''' b")))
    )
    read = parse_scenario(text := scenario_text(scenario))
    assert (read.agents, read.attachments.doubles) == (
        scenario.agents,
        scenario.attachments.doubles,
    )
    assert [
        (t.name, t.player, t.turns, t.game.trace, t.game.captures) for t in read.attachments.games
    ] == [(t.name, t.player, t.turns, t.game.trace, t.game.captures) for t in takes]
    with pytest.raises(InputError, match="there is no double"):
        parse_scenario(text[: text.index("[[doubles]]")])
