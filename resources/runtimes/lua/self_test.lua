-- Replays decisions that XOLEMAS recorded: `lua self_test.lua [FOLDER]...`, by default for this folder.

local here = arg[0]:match("^(.*)[/\\]") or "."
local runtime = dofile(here .. "/brain.lua")

local function check(folder)
  local data, record = dofile(folder .. "/brain_data.lua"), dofile(folder .. "/self_test_data.lua")
  local drawn, agreed, asked, board = 0, 0, 0, {}
  local brain = runtime.new(data, function()
    drawn = drawn + 1
    return (record.draws[drawn] or 0) / 2 ^ 53
  end)
  local function name(number) return data.agents[number + 1].name end
  local function expect(truth) agreed, asked = agreed + (truth and 1 or 0), asked + 1 end
  for _, call in ipairs(record.calls) do
    if call[1] == "reset" then
      brain:reset()
    elseif call[1] == "board" then
      board = {}
      for at = 2, #call, 4 do board[name(call[at])] = { call[at + 1], call[at + 2], call[at + 3] } end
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
