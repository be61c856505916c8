-- Replays games that XOLEMAS recorded: `lua self_test.lua [FOLDER]...`, or this folder's.

local here = arg[0]:match("^(.*)[/\\]") or "."
local runtime = dofile(here .. "/brain.lua")
local FACINGS = { [0] = "N", "E", "S", "W" }

local function contains(board, part)
  for name, pose in pairs(part) do
    for index = 1, 3 do
      if not board[name] or board[name][index] ~= pose[index] then return false end
    end
  end
  return true
end

local function check(folder)
  local data, record = dofile(folder .. "/brain_data.lua"), dofile(folder .. "/self_test_data.lua")
  local drawn, agreed, asked = 0, 0, 0
  local function random()
    drawn = drawn + 1
    return (record.draws[drawn] or 0) / 2 ^ 53
  end
  local function name(number) return data.agents[number + 1].name end
  local function expect(truth) agreed, asked = agreed + (truth and 1 or 0), asked + 1 end
  local function board_of(call, first)
    local board = {}
    for at = first, #call, 4 do
      board[name(call[at])] = { call[at + 1], call[at + 2], FACINGS[call[at + 3]] }
    end
    return board
  end
  local brain, game, board = runtime.new(data, random), runtime.Game.new(nil, data, random), {}
  for _, call in ipairs(record.calls) do
    if call[1] == "game" then
      game = runtime.Game.new(board_of(call, 2), data, random)
    elseif call[1] == "step" then
      local told = {}
      for at = 2, #call, 2 do told[name(call[at])] = call[at + 1] end
      game:step(told)
    elseif call[1] == "shows" then
      local wanted = board_of(call, 5)
      expect(game.turn == call[2] and game.is_over == call[3] and (game.winner or "") == call[4]
        and contains(game.board, wanted) and contains(wanted, game.board))
    elseif call[1] == "taken" then
      expect(game:items_taken() == call[2])
    elseif call[1] == "items" then
      local words = { "items" }
      for _, item in ipairs(game:items_left()) do words[#words + 1] = table.concat(item, " ") end
      expect(table.concat(words, " ") == table.concat(call, " "))
    elseif call[1] == "take" then
      brain:take_item(call[2], call[3])
    elseif call[1] == "noticed" then
      expect(brain:items_taken() == call[2])
    elseif call[1] == "mind" then
      local who = name(call[2])
      expect((game:mood_of(who) or "") == call[3] and game:heading_of(who) == call[4]
        and game:rule_of(who) == call[5])
    elseif call[1] == "sees" then
      expect(game:sees(name(call[2]), call[3], call[4]) == call[5])
    elseif call[1] == "can" then
      expect(game:can_move(name(call[2]), call[3]) == call[4]
        and brain:can_move(name(call[2]), call[3], game.board) == call[4])
    elseif call[1] == "reset" then
      brain:reset()
    elseif call[1] == "board" then
      board = board_of(call, 2)
    elseif call[1] == "tick" then
      brain:tick(board)
    elseif call[1] == "wall" then
      brain:set_wall(call[2], call[3], call[4])
    elseif call[1] == "move" then
      expect(brain:move(name(call[2]), board) == call[3])
    elseif call[1] == "pixel" then
      local x, y = brain:to_cell(call[2], call[3])
      local back_x, back_y = brain:to_cell(brain:to_pixel(x, y))
      expect(x == call[4] and y == call[5] and back_x == x and back_y == y)
    elseif call[1] == "duration" then
      expect(math.floor(brain:duration(name(call[2]), call[3]) * 100 + 0.25) == call[4])
    end
  end
  print(agreed .. " of " .. asked .. " answers agree with XOLEMAS")
  return agreed == asked
end

local is_sound = true
for _, folder in ipairs(#arg > 0 and arg or { here }) do is_sound = check(folder) and is_sound end
os.exit(is_sound and 0 or 1)
