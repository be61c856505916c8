-- Prints the microseconds that each recorded board's moves take.

local data, turns = require("brain_data"), {}
local brain = require("brain").new(data)
for _, call in ipairs(require("self_test_data").calls) do
  if call[1] == "board" then
    local board = {}
    for at = 2, #call, 4 do board[data.agents[call[at] + 1].name] = { call[at + 1], call[at + 2], call[at + 3] } end
    turns[#turns + 1] = { board = board }
  elseif call[1] == "move" then
    table.insert(turns[#turns], data.agents[call[2] + 1].name)
  end
end
for _, turn in ipairs(turns) do
  local start = os.clock()
  for _, name in ipairs(turn) do brain:move(name, turn.board) end
  print("took " .. (os.clock() - start) * 1e6)
end
