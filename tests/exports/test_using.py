"""What a programmer does with an export, beyond replaying its self-test."""

import json
import random
import re
import runpy
import tomllib

import pytest

from tests.exports.kinds import NAMES, random_team
from tests.exports.runtimes import SUFFIXES, TARGETS, require, run_script
from tests.scenarios import build, generate, hunter, prey, shipped
from xolemas_core.export.exported_files import bundle
from xolemas_core.export.folder_writing import write_folder
from xolemas_core.export.portable.data import FORMAT
from xolemas_core.export.runtime_data import describe
from xolemas_core.export.targets import ExportTarget
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.shipped_scenarios import RESOURCES
from xolemas_core.game.playing_teams import play
from xolemas_core.model import Action

MISTAKES = (
    "no agent named .nobody",
    f"reads format {FORMAT}",
    "no action named .up",
    ".prey. has no action .left",
)
# Each prints the codes of the first agent's name, and then what the mistakes come to.
PROBES = {
    "python": """
import json, brain
data = json.load(open("brain_data.json"))
print("codes", *data["agents"][0]["name"].encode())
for mistake in (
    lambda: brain.decide("nobody", {}),
    lambda: brain.Brain({"format": 1}), lambda: brain.Game({"prey": [1, 1, "up"]}),
    lambda: brain.Game().step({"prey": "up"}), lambda: brain.Game().step({"prey": "left"}),
):
    try: mistake()
    except ValueError as error: print(error)
""",
    "lua": """
local brain = require("brain")
print("codes " .. table.concat({ require("brain_data").agents[1].name:byte(1, -1) }, " "))
print(pcall(brain.decide, "nobody", {}))
print(pcall(brain.new, { format = 1 }))
print(pcall(brain.Game.new, { prey = { 1, 1, "up" } }))
local game = brain.Game.new()
print(pcall(game.step, game, { prey = "up" }))
print(pcall(game.step, game, { prey = "left" }))
""",
    "javascript": """
import { Brain, Game } from "./brain.mjs";
import data from "./brain_data.mjs";
console.log("codes", ...new TextEncoder().encode(data.agents[0].name));
for (const mistake of [
  () => new Brain().move("nobody", {}), () => new Brain({ data: { format: 1 } }),
  () => new Game({ prey: [1, 1, "up"] }),
  () => new Game().step({ prey: "up" }), () => new Game().step({ prey: "left" }),
]) try { mistake(); } catch (error) { console.log(error.message); }
""",
    "csharp": """
using System; using System.Collections.Generic; using Xolemas;
class Probe { static void Main() {
    string data = System.IO.File.ReadAllText("brain_data.json");
    string name = Json.Parse(data)["agents"].Items[0]["name"].Text;
    Console.WriteLine("codes " + string.Join(" ", System.Text.Encoding.UTF8.GetBytes(name)));
    var board = new Dictionary<string, Spot>();
    Action[] mistakes = {
        () => new Brain(data).Move("nobody", board),
        () => new Brain("{\\"format\\": 1}"),
        () => new Game(data).Step(new Dictionary<string, string> { ["prey"] = "up" }),
        () => new Game(data).Step(new Dictionary<string, string> { ["prey"] = "left" }) };
    foreach (var mistake in mistakes)
        try { mistake(); } catch (ArgumentException e) { Console.WriteLine(e.Message); }
} }
""",
    "gdscript": """
extends SceneTree
const Brain := preload("res://brain.gd")
func _init() -> void:
    var agent: String = load("res://brain_data.gd").DATA["agents"][0]["name"]
    print("codes ", " ".join(Array(agent.to_utf8_buffer())))
    print(Brain.new().move("nobody", {}), Brain.new({"format": 1}))
    Brain.Game.new({"prey": [1, 1, "up"]})
    Brain.Game.new().step({"prey": "up"})
    Brain.Game.new().step({"prey": "left"})
    var node := Node.new()
    node.name = agent
    var team := Brain.new()
    var cell: Vector2i = team.to_cell(Vector2(1.5, 2.5)) + Brain.STEPS["E"]
    var game := Brain.Game.new({node.name: cell, "prey": Vector2(4.5, 4.5)})
    print("by node ", node.name != agent, game.cell_of(node.name), team.to_pixel(Vector2(1, 2)))
    node.free()
    quit()
""",
}


def export(scenario, target, folder, team=None):
    write_folder(folder, bundle(scenario, team or scenario.coaching.team, target))


@pytest.mark.parametrize("program", TARGETS)
def test_names_arrive_letter_for_letter_and_mistakes_are_explained(program, tmp_path):
    require(program)
    name, target = "".join(NAMES), TARGETS[program]
    export(build(hunter([0, 0], name), prey([4, 4], brain="cunning")), target, tmp_path)
    (script := tmp_path / f"probe.{SUFFIXES[target]}").write_text(PROBES[target])
    output = run_script(program, tmp_path, script.name, timeout=60)
    assert f"codes {' '.join(map(str, name.encode()))}\n" in output
    for words in MISTAKES:
        assert re.search(words, output), output
    # In C#, a facing is a number of quarter turns, and none is wrong.
    assert target is ExportTarget.CSHARP or "must face N, E, S or W" in output
    assert target is not ExportTarget.GDSCRIPT or "by node true(2, 2)(1.5, 2.5)" in output


def boards_and_answers(scenario, team):
    """With facings by letter, and only where they are not north."""
    game = play(scenario, team)
    for board, actions in zip(game.trace, game.actions, strict=False):
        poses = {
            name: [x, y, *[facing.name] * bool(facing)] for name, (x, y, facing) in board.items()
        }
        yield from ((name, poses, action) for name, action in actions.items())


def test_decide_repeats_a_game_in_any_order_in_python(tmp_path):
    scenario = shipped("every-rule")
    team = random_team(scenario, random.Random(1), 20)
    export(scenario, ExportTarget.PYTHON, tmp_path, team)
    decide, asked = (
        runpy.run_path(tmp_path / "brain.py")["decide"],
        list(boards_and_answers(scenario, team))[::-1],
    )
    assert [decide(name, board) for name, board, _ in asked] == [action for _, _, action in asked]
    assert len({action for _, _, action in asked}) > 3


@pytest.mark.parametrize("loading", ['dofile("ai/team/brain.lua")', 'require("ai.team.brain")'])
def test_decide_finds_its_data_from_another_folder_in_lua(tmp_path, loading):
    require("luajit")
    scenario, lines, actions = shipped("every-rule"), [f"local brain = {loading}"], []
    export(scenario, ExportTarget.LUA, tmp_path / "ai" / "team")
    for name, board, action in boards_and_answers(scenario, scenario.coaching.team):
        poses = ", ".join(
            f"[{json.dumps(one)}] = {{{json.dumps(pose)[1:-1]}}}" for one, pose in board.items()
        )
        lines.append(f'print(brain.decide("{name}", {{{poses}}}))')
        actions.append(action)
    (tmp_path / "game.lua").write_text("\n".join(lines))
    assert run_script("luajit", tmp_path, "game.lua").split() == actions


def test_decide_follows_the_referee_even_with_facings_that_no_game_has(tmp_path, shared_file):
    referee = runpy.run_path(shared_file("reference/referee.py"))
    rng, answers = random.Random(1), []
    brain_class = runpy.run_path(RESOURCES / "runtimes" / "python" / "brain.py")["Brain"]
    for seed in range(40):
        (tmp_path / "scenario.toml").write_text(text := generate(seed)[0])
        scenario, judge = parse_scenario(text), referee["load"](tmp_path / "scenario.toml")
        brain, coaching = (
            brain_class(describe(scenario, scenario.coaching.team)),
            tomllib.loads(text).get("coaching", []),
        )
        for name in [agent.name for agent in scenario.level.coachable] * 30:
            present = (
                a.name
                for a in scenario.agents
                if a.name == name or a.role != "prey" or rng.random() < 0.8
            )
            board = {
                one: [rng.randint(-2, 9), rng.randint(-2, 9), rng.choice("NESW")] for one in present
            }
            saps, poses = (
                [s for s in coaching if s["agent"] == name],
                {k: referee["pose"](v) for k, v in board.items()},
            )
            answers.append(brain.move(name, board))
            assert answers[-1] == judge.decide(name, saps, poses), (seed, name, board)
    assert len(set(answers)) == len(Action)


def test_the_cache_of_paths_is_bounded(tmp_path):
    scenario = build(
        hunter([0, 0], brain="chase-path", actions="4-way"),
        prey([4, 4]),
        world={"width": 100, "height": 100},
    )
    export(scenario, ExportTarget.PYTHON, tmp_path)
    brain = runpy.run_path(tmp_path / "brain.py")["Brain"]()
    for cell in range(400):
        assert (
            brain.move(
                "hunter", {"hunter": [cell % 90, cell // 90], "prey": [cell % 90 + 2, cell // 90]}
            )
            == "E"
        )
    assert 0 < sum(len(search.marks) for search in brain._world.grid.searches) <= 2**20


def test_decide_takes_its_data_where_lua_cannot_find_it(tmp_path):
    require("luajit")
    export(build(hunter([0, 0], brain="chase"), prey([4, 4])), ExportTarget.LUA, tmp_path)
    (tmp_path / "brain_data.lua").rename(tmp_path / "moved.lua")
    board = "{ hunter = { 0, 0 }, prey = { 0, 4 } }"
    script = f'print(require("brain").decide("hunter", {board}, require("moved")))'
    (tmp_path / "game.lua").write_text(script)
    assert run_script("luajit", tmp_path, "game.lua") == "S\n"
