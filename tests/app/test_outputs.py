"""No write destroys work: every writing command against every kind of file that may be there
already.
"""

import io
import json
import shutil
import signal
from pathlib import Path

import pytest
from PIL import Image

import xolemas as api
from tests.inputs import INPUTS
from xolemas_core.export import folder_writing as folders
from xolemas_core.files import scenario_writer
from xolemas_core.files.checkpoint import load_checkpoint
from xolemas_core.files.file_kinds import kind_of_file
from xolemas_core.files.scenario_reader import load_scenario

SAMPLES = Path(__file__).parents[1] / "samples" / "format-1"
SOURCE = Path(__file__).parents[2]


def image(kind):
    Image.new("RGB", (2, 2)).save(data := io.BytesIO(), kind)
    return data.getvalue()


EXISTING = {
    "scenario": (INPUTS / "coached.toml").read_bytes(),
    "team": (INPUTS / "corner-team.json").read_bytes(),
    "checkpoint": (SAMPLES / "checkpoint-paper.json").read_bytes(),
    "recording": (SAMPLES / "recording.json").read_bytes(),
    "brain": (SAMPLES / "brain.json").read_bytes(),
    "table of results": b"scenario,arm,runs\nCorner,both,1\n",
    "journal of a sweep": b'{"xolemas": "journal", "format": 1, ',
    "PNG picture": image("PNG"),
    "GIF animation": image("GIF"),
}
STRANGERS = {
    "text level": (INPUTS / "maze.txt").read_bytes(),
    "Tiled map": b'{"type": "map", "layers": [], "tilewidth": 16}',
    "3D model": b'{"nodes": [], "asset": {}}',
    "export's data": b'{"format": 1, "agents": []}',
    "spreadsheet": b"name,score\nAda,3\n",
    "notes": "Ideas for the next level".encode("utf-16"),
    "archive": b"PK\3\4\0\0\0\xff\xfe",
    "team that is cut off": EXISTING["team"][:200],
}
LEARN = "learn corner-random.toml --generations 1 --set population=2 --set games=2"
EXPERIMENT = (
    "experiment corner-random.toml --runs 1 --set generations=1 --set population=2 --set games=2"
)
WRITERS = {
    f"{LEARN} -o {{}}": "team",
    f"{LEARN} -o new.json --checkpoint {{}}": "checkpoint",
    "difficulty corner-random.toml --team corner-team.json --catches 50 -o {}": "team",
    "difficulty corner-random.toml --team corner-team.json -o there.png": "team",
    "capture yard.toml recording.json --agent prey -o {}": "brain",
    "reinforce yard.toml brain.json --agent prey --games 1 --faithfulness 0 -o {}": "brain",
    "copy copy-from.toml copy-into.toml -o {}": "scenario",
    "import maze.txt -o {}": "scenario",
    "import maze.txt --fresh -o {}": "scenario",
    f"{EXPERIMENT} --csv {{}}": "table of results",
    f"{EXPERIMENT} --chart {{}}": "PNG picture",
    f"{EXPERIMENT} --journal {{}}": "journal of a sweep",
}
COPIED = "scenario", "checkpoint", "PNG picture"


@pytest.fixture(autouse=True)
def _with_samples(inputs):
    for name in ("yard.toml", "recording.json", "brain.json"):
        shutil.copy(SAMPLES / name, name)


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def target_of(command):
    """Its suffix says nothing of its kind. Without a rate, `difficulty` adds to the name."""
    return Path("there.png" if "{}" in command else "there-hard.png")


@pytest.mark.parametrize(("command", "kind"), WRITERS.items())
def test_a_file_of_another_kind_is_refused_by_name_and_nothing_is_written(xolemas, command, kind):
    target = target_of(command)
    for other, data in (EXISTING | STRANGERS).items():
        if other != kind:
            target.write_bytes(data)
            before = contents()
            message = xolemas(*command.format(target).split(), status=2).err
            assert (
                f"{target}: is a {other}," if other in EXISTING else f"{target}: is not a {kind}"
            ) in message
            assert contents() == before


@pytest.mark.parametrize(("command", "kind"), WRITERS.items())
def test_a_file_of_its_own_kind_is_replaced_and_copied_first_if_it_could_not_be_made_again(
    xolemas, command, kind
):
    (target := target_of(command)).write_bytes(EXISTING[kind])
    printed = xolemas(*command.format(target).split()).out
    copies = list(Path().glob("*.before*"))
    assert (kind_of_file(target), target.read_bytes() != EXISTING[kind]) == (kind, True)
    assert [copy.read_bytes() for copy in copies] == [EXISTING[kind]] * (kind in COPIED)
    assert all(copy.name in printed for copy in copies)


@pytest.mark.parametrize(
    "command",
    [
        "difficulty corner-random.toml --team corner-team.json --catches 50 -o corner-team.json",
        "difficulty corner-random.toml --team corner-team.json --catches 50 -o "
        "../inputs/corner-team.json",
        f"{LEARN} --from corner-team.json --no-coaching -o corner-team.json",
        "reinforce yard.toml brain.json --agent prey --games 1 -o brain.json",
        "copy copy-from.toml copy-into.toml -o copy-into.toml",
    ],
)
def test_a_commands_own_input_is_kept_as_a_numbered_copy(xolemas, command):
    path = Path(command.split()[-1])
    before = path.read_bytes()
    printed = xolemas(*command.split(), "--json")
    assert path.with_stem(f"{path.stem}.before-1").read_bytes() == before != path.read_bytes()
    assert ".before-1" in printed.out + printed.err
    assert json.loads(printed.out)


def test_an_empty_file_is_no_obstacle(xolemas):
    Path("team.json").touch()
    xolemas(*LEARN.split(), "-o", "team.json")
    assert kind_of_file(Path("team.json")) == "team"


def test_forgetting_resume_again_and_again_loses_no_run(xolemas):
    for seed in (1, 2, 3):
        xolemas(*LEARN.split(), "-o", "team.json", "--checkpoint", "run.json", "--seed", seed)
    assert [
        load_checkpoint(Path(f"run{end}.json")).seed for end in (".before", ".before-2", "")
    ] == [1, 2, 3]


def test_interrupted_runs_keep_each_others_checkpoints_and_teams(xolemas, monkeypatch):
    monkeypatch.setattr(
        "xolemas.cli.checkpoints.CheckpointSaver.save_if_due", lambda *_: signal.raise_signal(2)
    )
    for seed in (1, 2):
        xolemas(
            "learn",
            "corner-random.toml",
            "--keep-going",
            "-o",
            "corner-team.json",
            "--seed",
            seed,
            status=130,
        )
    assert [
        load_checkpoint(Path(f"corner-team.checkpoint{end}.json")).seed for end in (".before", "")
    ] == [1, 2]
    assert Path("corner-team.before-1.json").read_bytes() == EXISTING["team"]
    Path("other.checkpoint.json").write_text("my notes")
    assert (
        "other.checkpoint-2.json"
        in xolemas("learn", "corner-random.toml", "-o", "other.json", status=130).out
    )


def test_the_api_goes_through_the_same_gate():
    scenario = api.load_scenario("corner-random.toml")
    team, before = api.load_team("corner-team.json", scenario), contents()
    for save, name, kind in (
        (team.save, "coached.toml", "scenario"),
        (scenario.save, "corner-team.json", "team"),
    ):
        with pytest.raises(api.InputError, match=f"{name}: is a {kind}"):
            save(name)
    assert contents() == before
    for _ in range(2):
        scenario.save("coached.toml")
    assert {name: data for name, data in contents().items() if name not in before} == {
        "coached.before-1.toml": before["coached.toml"]
    }


def test_only_the_gate_and_the_apps_own_stores_write_files():
    sources = [*SOURCE.glob("xolemas/**/*.py"), *SOURCE.glob("core/**/*.py")]
    calls = "write_text(", "write_bytes(", "write_files(", '.open("w', '.open("a', "copyfile("
    writers = {
        path.stem
        for path in sources
        if any(call in path.read_text(encoding="utf-8") for call in calls)
    }
    gates = {"text", "safe_writing", "folder_writing"}
    assert writers == gates | {"journal", "cache", "drafts", "last_runs"}


def test_an_export_replaces_no_team_even_by_force(xolemas):
    shutil.copy("corner-team.json", "brain_data.json")
    command = "export corner-random.toml --team brain_data.json --to python -o . --force"
    assert "brain_data.json: is a team" in xolemas(*command.split(), status=2).err


def test_a_killed_export_is_cleared_up_and_finished_by_the_next(monkeypatch):
    out, replace_file = Path("out"), Path.replace
    folders.write_folder(out, {"a": b"1", "b": b"1"})

    def die_before_b(source, target):
        if target.name == "b":
            raise SystemExit
        replace_file(source, target)

    with monkeypatch.context() as killed, pytest.raises(SystemExit):
        killed.setattr(Path, "replace", die_before_b) or folders.write_folder(
            out, {"a": b"2", "b": b"2"}
        )
    (out / ".xolemas-k3_x9abc").mkdir()
    (out / ".xolemas-k3_x9abc" / "a").touch()
    (out / ".xolemas-0a1b2c3d.tmp").touch()
    (out / ".xolemas-notes").touch()
    folders.write_folder(out, {"a": b"3", "b": b"3"})
    assert {path.name for path in out.iterdir()} == {"a", "b", folders.RECEIPT, ".xolemas-notes"}


def test_a_fault_in_keeping_comments_is_reported_and_costs_neither_them_nor_the_edit(
    monkeypatch, caplog
):
    path = Path("doorway.toml")
    before, edited = path.read_bytes(), load_scenario(path).with_level(turns=9)
    monkeypatch.setattr(scenario_writer, "amended", lambda *_: {}["bug"])
    saved = scenario_writer.save_scenario(edited, path, is_update=True)
    assert (load_scenario(path), saved.copy.read_bytes()) == (edited, before)
    assert "KeyError" in saved.problem
    assert "Traceback" in caplog.text
