"""Each how-to's examples, run just as they stand in an export."""

import re

import pytest

from tests import mazes
from tests.exports.kinds import NAMES
from tests.exports.runtimes import SUFFIXES, require, run_script, samples, target_of
from tests.scenarios import build, hunter, prey
from xolemas_core.export.exported_files import bundle
from xolemas_core.export.folder_writing import write_folder
from xolemas_core.export.how_to import how_to, player_of
from xolemas_core.export.targets import ExportTarget
from xolemas_core.model import Tactic, Team

PLAYER = "".join(NAMES) + ' "$HUNTER" `${x}` | ```'
# By language: each code block of its page. Those with a file's name are run by that file.
BLOCKS = {
    ExportTarget.PYTHON: [("python", "")],
    ExportTarget.LUA: [("lua", "")],
    ExportTarget.CSHARP: [("csharp", "test_unity_package.py"), ("csharp", "")],
    ExportTarget.JAVASCRIPT: [
        ("javascript", ""),
        ("html", "test_javascript.py"),
        ("javascript", "test_javascript.py"),
    ],
}


def chase(player=PLAYER):
    return build(
        hunter([1, 3], "Mr. Fox", **mazes.WISE),
        prey([7, 1], player, brain="cunning"),
        world={"map": "\n".join(["#" * 9, *["." * 9] * 4]), "edges": "wrap"},
    )


def run_example(program, folder, scenario):
    require(program)
    target = target_of(program)
    write_folder(folder, bundle(scenario, mazes.all_do(scenario, Tactic.CHASE), target))
    script = folder / f"example.{SUFFIXES[target]}"
    script.write_text(samples(folder, target)[BLOCKS[target].index((target, ""))], "utf-8")
    return run_script(program, folder, script.name, timeout=30)


@pytest.mark.parametrize("target", BLOCKS)
def test_a_page_has_no_sample_that_is_not_run_and_no_placeholder(target):
    page = how_to(chase("rabbit"), Team(), target, "")
    assert re.findall(r"^```(\w+)$", page, re.M) == [language for language, _ in BLOCKS[target]]
    assert page.count("```") == 2 * len(BLOCKS[target])
    assert re.findall(r"\$[A-Z]+", page) == []


@pytest.mark.parametrize(
    "program",
    ["python", "lua5.4", "luajit", "mcs", "node", pytest.param("dotnet", marks=pytest.mark.slow)],
)
def test_the_example_plays_a_game_to_the_catch_with_the_team_s_own_names(program, tmp_path):
    output = run_example(program, tmp_path, chase())
    assert re.search(rf"\ncaught\s{re.escape(PLAYER)}\sMr\. Fox\s", output), output
    assert output.endswith("winner: hunters\n")


def test_the_python_example_prints_a_name_that_its_output_cannot_encode(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "caught \\u72d0 Mr. Fox" in run_example("python", tmp_path, chase("狐"))


@pytest.mark.parametrize(
    ("brains", "player"),
    [
        (["learn", "flee", "cunning", "seek"], "seek"),
        (["learn", "random", "laps", "cunning"], "laps"),
        (["learn", "flee", "still"], "flee"),
    ],
)
def test_samples_and_the_love_game_give_the_player_the_prey_that_stands_in_for_one(
    brains, player, tmp_path
):
    require("luajit")
    scenario = build(
        hunter([0, 0]),
        *(prey([x, 4], brain, brain=brain) for x, brain in enumerate(brains)),
        items=[{"kind": "gem", "at": [[8, 0]]}],
        prey_wins={"collect": "all"},
    )
    write_folder(tmp_path, bundle(scenario, Team(), ExportTarget.LUA))
    (tmp_path / "who.lua").write_text(
        'print(require("demo_game").new(require("brain_data")).player.agent.name)'
    )
    assert player_of(scenario).name == run_script("luajit", tmp_path, "who.lua").strip() == player
