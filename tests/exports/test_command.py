import json
import os
import re
import runpy
from pathlib import Path

import pytest

from tests import mazes
from tests.exports.runtimes import TARGETS, require, self_test
from tests.scenarios import build, hunter, prey, text_of
from xolemas_core.export import folder_writing as folders
from xolemas_core.export.how_to import how_to
from xolemas_core.export.targets import ExportTarget
from xolemas_core.model import InputError, Team


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.mark.parametrize("program", ["python", "lua5.4", "node", "mcs", "godot"])
def test_a_learned_team_and_a_captured_brain_pass_their_self_test(xolemas, tmp_path, program):
    require(program)
    team, game, brain, folder = (
        tmp_path / name for name in ("team.json", "game.json", "brain.json", "new/export")
    )
    xolemas(
        "learn", "flush-it-out", "-o", team, "--learner", "paper", "--generations", 2, "--seed", 1
    )
    game.write_text(xolemas("play", "flush-it-out", "--team", team, "--json").out)
    xolemas("capture", "flush-it-out", game, "--agent", "prey", "-o", brain)
    options = "--team", team, "--brain", f"prey={brain}", "--to", TARGETS[program], "-o", folder
    report = xolemas.json("export", "flush-it-out", *options)
    assert (report["agents"], report["left_out"]) == (["hunter", "prey"], [])
    assert sorted(contents(folder)) == sorted([*report["files"], folders.RECEIPT])
    ((agreed, asked),) = self_test(program, folder, timeout=60)
    assert agreed == asked > 200


def test_rules_are_exported_with_no_team_and_with_one_saved_before_them(xolemas, tmp_path):
    pack = hunter([1, 1], "shy", moods=["calm", "cross"], **mazes.WISE), prey([7, 4])
    rule = {"agent": "shy", "when": {"steps": [0, 20]}, "action": "keep-away", "become": "cross"}
    path, team = tmp_path / "level.toml", tmp_path / "team.json"
    path.write_text(text_of(*pack, world={"map": mazes.RING}, turns=20))
    xolemas("learn", path, "-o", team, "--generations", 1)
    path.write_text(text_of(*pack, world={"map": mazes.RING}, turns=20, coaching=[rule]))
    for name, options in {"alone": [], "team": ["--team", team]}.items():
        folder = tmp_path / name
        printed = xolemas("export", path, *options, "--to", "python", "-o", folder).out
        assert "stand still" not in printed
        page = (folder / "HOW-TO.md").read_text()
        assert re.search(r'Moods: "calm", "cross"\s+Rule 1: "When .* 20 steps: keep away', page)
        game = runpy.run_path(folder / "brain.py")["Game"]()
        game.step()
        game.step()
        assert (game.rule_of("shy"), game.mood_of("shy")) == (1, "cross")
        ((agreed, asked),) = self_test("python", folder, timeout=60)
        assert agreed == asked


def test_the_how_to_lists_what_the_sides_play_for():
    alarm = {"kind": "gem", "at": [[1, 1], [2, 2]], "signal": "alarm", "lasts": 20}
    scenario = build(
        hunter([0, 0], reverses=False),
        prey([5, 5], "decoy", brain="flee", bolts=2),
        prey([4, 4], "thief", brain="seek"),
        zones=[{"name": "exit", "area": [7, 1, 2, 3]}],
        items=[alarm],
        prey_wins={"collect": "all", "reach": "exit"},
    )
    page = how_to(scenario, Team(), ExportTarget.PYTHON, "")
    for line in (
        'Zone "exit": 2 by 3 cells from [7, 1]',
        'Items "gem": 2; taking one puts up "alarm" for 20 turns',
        'The prey play to: "take every gem, then reach the exit"',
        "It does not step straight back",
        "It bolts from a hunter within 2 steps",
        'PLAYER = "thief"',
    ):
        assert line in page


def test_it_says_who_will_not_move_and_a_seed_repeats_it(xolemas, tmp_path):
    printed = [
        xolemas("export", "arcade", "--to", "Lua", "-o", tmp_path / name, "--seed", seed).out
        for name, seed in {"a": 1, "b": 1, "c": 2}.items()
    ]
    assert "muncher as Lua" in printed[0]
    assert "stand still: ghost 1" in printed[0]
    assert contents(tmp_path / "a") == contents(tmp_path / "b") != contents(tmp_path / "c")


def test_it_replaces_its_own_files_but_no_others_unless_forced(xolemas, tmp_path):
    command = "export", "flush-it-out", "--to", "lua", "-o", tmp_path
    (tmp_path / "notes.txt").write_text("mine")
    xolemas("export", "first-steps", *command[2:])
    (tmp_path / "brain_data.lua").write_bytes(
        (tmp_path / "brain_data.lua").read_bytes().replace(b"\n", b"\r\n")
    )
    xolemas(*command)
    assert "Flush it out" in (tmp_path / "brain_data.lua").read_text()
    (tmp_path / "main.lua").write_text("-- my game")
    before = contents(tmp_path)
    assert "not from an export: main.lua; choose" in xolemas(*command, "--seed", 5, status=2).err
    assert contents(tmp_path) == before
    xolemas(*command, "--force")
    assert (
        (tmp_path / "notes.txt").read_text(),
        "love" in (tmp_path / "main.lua").read_text(),
    ) == ("mine", True)


def test_a_failed_write_leaves_the_old_export_whole(tmp_path, monkeypatch):
    folders.write_folder(tmp_path, {"a": b"old", "b": b"old"})
    before = contents(tmp_path)

    room = iter(range(2))

    def fill_the_disk(_):
        if next(room, None) is None:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fill_the_disk)
    with pytest.raises(InputError, match="no space left"):
        folders.write_folder(tmp_path, {"a": b"new", "b": b"new"})
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--to", "rust", "-o", "out"], "gdscript"),
        (["--to", "lua", "-o", "team.json"], "team.json is a file"),
        (["--to", "lua", "-o", "team.json/out"], "team.json is a file"),
        (["--to", "lua", "-o", "x" * 300], "name too long"),
        (["--to", "lua", "-o", "taken"], "brain.lua: cannot be written: it is a folder"),
        (["--to", "lua", "-o", "out", "--team", "team.json"], "stranger"),
        (["--to", "lua", "-o", "out", "--brain", "prey=lost.json"], "lost.json"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(xolemas, tmp_path, monkeypatch, options, words):
    monkeypatch.chdir(tmp_path)
    Path("team.json").write_text(json.dumps({"format": 1, "agents": {"stranger": []}}))
    Path("taken/brain.lua").mkdir(parents=True)
    assert words in xolemas("export", "flush-it-out", *options, status=2).err
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["brain.lua", "taken", "team.json"]
