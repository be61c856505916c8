-- A demonstration: the keyboard plays the prey against the exported team. Run `love .` in this folder.

local data, Demo, draw = require("brain_data"), require("demo_game"), require("demo_view")

local WAYS = { up = "N", w = "N", down = "S", s = "S", left = "W", a = "W", right = "E", d = "E" }
local TURNS = { q = "left", e = "right" }
local LONGEST_FRAME = 0.1
local game, tapped, held, turns_a_second = Demo.new(data, love.math.random), nil, {}, 6

-- What the player wants, the best first: two keys make a diagonal, and the newest key beats an older one.
local function wishes()
  local list, upright, sideways = {}, "", ""
  for _, action in ipairs(held) do
    table.insert(list, 1, action)
    if action == "N" or action == "S" then upright = action elseif #action == 1 then sideways = action end
  end
  if upright ~= "" and sideways ~= "" then table.insert(list, 1, upright .. sideways) end
  list[#list + 1], tapped = tapped, nil
  return list
end

function love.keypressed(key, place)
  local action = WAYS[place] or TURNS[place]
  if key == "escape" then
    love.event.quit()
  elseif key == "r" or (key == "return" and game.outcome) then
    game, tapped = Demo.new(data, love.math.random), nil
  elseif key == "=" or key == "+" or key == "kp+" or key == "-" or key == "kp-" then
    turns_a_second = math.max(1, math.min(20, turns_a_second + (key:sub(-1) == "-" and -1 or 1)))
  elseif action or key == "space" then
    held[#held + 1], tapped, game.has_begun = action, action, true
  end
end

function love.keyreleased(_, place)
  for index = #held, 1, -1 do
    if held[index] == (WAYS[place] or TURNS[place]) then table.remove(held, index) end
  end
end

function love.update(seconds) game:update(math.min(seconds, LONGEST_FRAME) * turns_a_second, wishes) end

function love.draw() draw(game, turns_a_second) end
