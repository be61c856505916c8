"""What a programmer does with an export, beyond replaying its self-test."""

import json
import random
import re
import runpy
import tomllib

import pytest

from tests import mazes
from tests.engine.test_referee import REFEREE
from tests.exports.kinds import NAMES, random_team
from tests.exports.runtimes import SUFFIXES, TARGETS, output_of, require, run_script
from tests.scenarios import build, generate, hunter, prey, shipped
from xolemas_core.export.bundle import bundle, runtime_files
from xolemas_core.export.describing import describe
from xolemas_core.export.folder import write_folder
from xolemas_core.export.targets import Target
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.shipped import RESOURCES
from xolemas_core.game.play import play
from xolemas_core.model import Action, Tactic, Team

# Each prints the codes of the first agent's name, and then what three mistakes come to.
PROBES = {
    "python": """
import json, brain
data = json.load(open("brain_data.json"))
print("codes", *data["agents"][0]["name"].encode())
asking = lambda: brain.decide("nobody", {}), lambda: brain.decide("prey", {})
for mistake in (*asking, lambda: brain.Brain({"format": 2})):
    try: mistake()
    except ValueError as error: print(error)
""",
    "lua": """
local brain = require("brain")
print("codes " .. table.concat({ require("brain_data").agents[1].name:byte(1, -1) }, " "))
print(pcall(brain.decide, "nobody", {}))
print(pcall(brain.decide, "prey", {}))
print(pcall(brain.new, { format = 2 }))
""",
    "csharp": """
using System; using Xolemas;
class Probe { static void Main() {
    string data = System.IO.File.ReadAllText("brain_data.json");
    string name = Json.Parse(data)["agents"].Items[0]["name"].Text;
    Console.WriteLine("codes " + string.Join(" ", System.Text.Encoding.UTF8.GetBytes(name)));
    var board = new System.Collections.Generic.Dictionary<string, Spot>();
    Action[] mistakes = {
        () => new Brain(data).Move("nobody", board), () => new Brain(data).Move("prey", board),
        () => new Brain("{\\"format\\": 2}") };
    foreach (var mistake in mistakes) try { mistake(); } catch (ArgumentException e) { Console.WriteLine(e.Message); }
} }
""",
    "gdscript": """
extends SceneTree
func _init():
    var codes = Array(load("res://brain_data.gd").DATA["agents"][0]["name"].to_utf8())
    print("codes ", PoolStringArray(codes).join(" "))
    var brain = load("res://brain.gd")
    print(brain.new().move("nobody", {}), brain.new().move("prey", {}), brain.new({"format": 2}))
    quit()
""",
}


def export(scenario, target, folder, team=None):
    write_folder(folder, bundle(scenario, team or scenario.coaching.team, target))


def example(target):
    return re.search(rf"```{target}\n(.*?)```", runtime_files(target)["HOW-TO.md"].decode(), re.S)[
        1
    ]


@pytest.mark.parametrize("program", TARGETS)
def test_names_arrive_letter_for_letter_and_mistakes_are_explained(program, tmp_path):
    require(program)
    name, target = "".join(NAMES), TARGETS[program]
    export(build(hunter([0, 0], name), prey([4, 4], brain="cunning")), target, tmp_path)
    (script := tmp_path / f"probe.{SUFFIXES[target]}").write_text(PROBES[target])
    output = run_script(program, tmp_path, script.name, timeout=60)
    assert f"codes {' '.join(map(str, name.encode()))}\n" in output
    for words in (
        "no agent named .nobody",
        "cunning brain of .prey. is not exported",
        "reads format 1",
    ):
        assert re.search(words, output), output


@pytest.mark.parametrize("program", ["python", "lua5.4", "luajit"])
def test_the_example_of_the_how_to_walks_the_hunter_to_the_prey(program, tmp_path):
    require(program)
    scenario, target = build(hunter([5, 3], **mazes.WISE), prey([1, 2])), TARGETS[program]
    export(scenario, target, tmp_path, mazes.all_do(scenario, Tactic.CHASE))
    (script := tmp_path / f"example.{SUFFIXES[target]}").write_text(example(target))
    assert re.findall(r"[\d.]+", run_script(program, tmp_path, script.name))[-2:] == ["1.5", "2.5"]


def test_godot_4_s_grammar_accepts_the_export_and_its_example():
    parser = pytest.importorskip("gdtoolkit.parser", reason="gdtoolkit is not installed").parser
    scenario = build(*(hunter("random", name) for name in NAMES), prey("random"), turns=1)
    files = bundle(scenario, Team(), Target.GDSCRIPT)
    sources = [files[name].decode() for name in ("brain.gd", "brain_data.gd", "self_test.gd")]
    assert all(parser.parse(source).children for source in (*sources, example(Target.GDSCRIPT)))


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
    export(scenario, Target.PYTHON, tmp_path, team)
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
    export(scenario, Target.LUA, tmp_path / "ai" / "team")
    for name, board, action in boards_and_answers(scenario, scenario.coaching.team):
        poses = ", ".join(
            f"[{json.dumps(one)}] = {{{json.dumps(pose)[1:-1]}}}" for one, pose in board.items()
        )
        lines.append(f'print(brain.decide("{name}", {{{poses}}}))')
        actions.append(action)
    (tmp_path / "game.lua").write_text("\n".join(lines))
    assert run_script("luajit", tmp_path, "game.lua").split() == actions


def test_decide_follows_the_referee_on_any_board_even_with_facings_that_no_game_has(tmp_path):
    if not REFEREE.exists():
        pytest.skip("the reference referee is not beside this checkout")
    referee, rng, answers = runpy.run_path(REFEREE), random.Random(1), []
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
    export(scenario, Target.PYTHON, tmp_path)
    brain = runpy.run_path(tmp_path / "brain.py")["Brain"]()
    for cell in range(400):
        assert (
            brain.move(
                "hunter", {"hunter": [cell % 90, cell // 90], "prey": [cell % 90 + 2, cell // 90]}
            )
            == "E"
        )
    assert 0 < sum(len(field.steps) for field in brain._map._fields.values()) <= 2**20


# Plays the demonstration with a fixed clock, and prints where its picture shows the prey's colour.
PLAYER = """
local Game = require("demo_game")
local new, game = Game.new, nil
Game.new = function(...) game = new(...) return game end
require("demonstration")
local function look()
  local canvas, sum, count = love.graphics.newCanvas(), 0, 0
  canvas:renderTo(love.draw)
  local image = canvas:newImageData()
  for y = 80, image:getHeight() - 1, 2 do
    for x = 0, image:getWidth() - 1 do
      local red, green, blue = image:getPixel(x, y)
      if red > 0.85 and green > 0.55 and blue < 0.05 then sum, count = sum + x, count + 1 end
    end
  end
  print("x", sum / count)
end
function love.errorhandler(message) print(message) end
function love.run()
  look()
  love.keypressed("left", "left")
  for frame = 1, 2000 do
    love.update(1 / 60)
    if frame == 4 or frame == 7 then look() end
    if frame == 15 then love.keyreleased("left", "left") end
  end
  love.draw()
  print("end", game.outcome, game.player.pose[1])
  love.keypressed("r", "r")
  print("again", game.outcome, game.player.pose[1])
end
"""


def test_in_the_love_game_the_keyboard_s_prey_glides_and_is_caught(display, tmp_path):
    require("love")
    pack = (hunter([7, y], f"h{y}", **mazes.WISE) for y in (1, 4))
    scenario = build(*pack, prey([4, 4], actions="4-way"), world={"map": mazes.RING})
    export(scenario, Target.LUA, tmp_path, mazes.all_do(scenario, Tactic.CHASE))
    (tmp_path / "main.lua").rename(tmp_path / "demonstration.lua")
    (tmp_path / "main.lua").write_text(PLAYER)
    output = output_of(["love", "."], tmp_path, timeout=60)
    assert "end\tcaught\t2\nagain\tnil\t4" in output
    first, second, third = map(float, re.findall(r"x\t(\S+)", output))
    assert first > second > third > first - 56, "all three lie within one cell"
