"""The LÖVE game that comes with a Lua export."""

import json
import re

import pytest

from tests import mazes
from tests.exports.kinds import learned_games
from tests.exports.runtimes import output_of, require, run_script
from tests.scenarios import build, hunter, prey
from xolemas_core.export.exported_files import bundle
from xolemas_core.export.folder_writing import write_folder
from xolemas_core.export.targets import ExportTarget
from xolemas_core.model import Role, Tactic

# Plays the demonstration with a fixed clock, and prints where its picture shows the prey.
PLAYER = """
local Demo = require("demo_game")
local new, game = Demo.new, nil
Demo.new = function(...) game = new(...) return game end
require("demonstration")
local function look()
  local canvas, sum, count, gems = love.graphics.newCanvas(), 0, 0, 0
  canvas:renderTo(love.draw)
  local image = canvas:newImageData()
  for y = 80, image:getHeight() - 1, 2 do
    for x = 0, image:getWidth() - 1 do
      local red, green, blue = image:getPixel(x, y)
      if red > 0.85 and green > 0.55 and blue < 0.05 then sum, count = sum + x, count + 1 end
      if red > .95 and math.abs(green - 0.9) + math.abs(blue - 0.66) < .01 then gems = gems + 1 end
    end
  end
  print("x", sum / count, "gems", gems)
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
  love.keypressed("right", "right")
  for frame = 1, 30 do love.update(1 / 60) end
  look()
  print("then", game.outcome, game.rules.winner)
end
"""


def test_in_the_love_game_the_keyboard_s_prey_glides_is_caught_and_wins(display, tmp_path):
    require("love")
    pack = (hunter([7, y], f"h{y}", **mazes.WISE) for y in (1, 4))
    scenario = build(
        *pack,
        prey([4, 4], actions="4-way", brain="seek"),
        world={"map": mazes.RING.replace("#.......#", "#.3.....#", 1)},
        zones=[{"name": "exit", "area": [5, 4, 1, 1]}],
        items=[{"kind": "gem", "at": [[5, 4]]}],
        prey_wins={"collect": "all", "reach": "exit"},
    )
    write_folder(tmp_path, bundle(scenario, mazes.all_do(scenario, Tactic.CHASE), ExportTarget.LUA))
    (tmp_path / "main.lua").rename(tmp_path / "demonstration.lua")
    (tmp_path / "main.lua").write_text(PLAYER)
    output = output_of(["love", "."], tmp_path, timeout=60)
    assert "end\tcaught\t2\nagain\tnil\t4" in output
    first, second, third, _ = map(float, re.findall(r"x\t(\S+)", output))
    assert first > second > third > first - 56, "all three lie within one cell"
    assert "then\twon\tprey" in output
    assert [int(pixels) > 0 for pixels in re.findall(r"gems\t(\d+)", output)] == [1, 1, 1, 0]


# Plays the demonstration without a window, in uneven frames, with the keys given for each turn.
REPLAY = """
local data = require("brain_data")
local function replay(starts, keys)
  for index, agent in ipairs(data.agents) do agent.start = starts[index] end
  local demo = require("demo_game").new(data, math.random)
  demo.has_begun = true
  while not demo.rules.is_over do
    demo:update(0.13, function() return { keys[demo.rules.turn + 1] } end)
  end
  print(demo.rules.winner, demo.rules.turn)
end
"""


@pytest.mark.parametrize("name", ["four-on-one", "rabbit-warren"])
def test_a_team_wins_the_demonstration_as_it_wins_in_the_engine(name, tmp_path):
    require("luajit")
    scenario, team, games = learned_games(name)
    write_folder(tmp_path, bundle(scenario, team, ExportTarget.LUA))
    player, lines = scenario.level.agents_with_role(Role.PREY)[0].name, [REPLAY]
    for game in games:
        starts = [game.trace[0][agent.name] for agent in scenario.agents]
        keys = [chosen.get(player, "stay") for chosen in game.actions]
        tables = json.dumps([starts, keys])[1:-1].replace("[", "{").replace("]", "}")
        lines.append(f"replay({tables})")
    (tmp_path / "replay.lua").write_text("\n".join(lines))
    printed = run_script("luajit", tmp_path, "replay.lua").splitlines()
    assert printed == [f"hunters\t{game.turns}" for game in games]
