-- Plays a team that was exported from XOLEMAS, in Lua 5.1 to 5.4 and LuaJIT. See HOW-TO.md.
-- The calls that a game makes are at the end.

-- <portable> An export has the translated source here. </portable>

---- What a game calls. Fields that begin with an underscore may change.

-- Tactics can fill LuaJIT's default room for compiled code, and it then compiles all anew.
local luajit = rawget(_G, "jit")
if luajit and luajit.opt then luajit.opt.start("maxmcode=40960", "maxtrace=8000") end

local module_name = ...
local ACTION_NAMES, FACING_NAMES = Runtime.ACTION_NAMES, Runtime.FACING_NAMES
local DX, DY, FORMAT = Runtime.DX, Runtime.DY, Runtime.FORMAT
local ACTION_CODES, FACING_CODES, STEPS = {}, {}, {}
for code = 0, Runtime.ACTION_COUNT - 1 do
  ACTION_CODES[ACTION_NAMES[code]], STEPS[ACTION_NAMES[code]] = code, { DX[code], DY[code] }
end
for code = 0, 3 do
  FACING_CODES[FACING_NAMES[code]], FACING_CODES[code] = code, code
end

-- Raises an error at the line of the game that made the mistake.
local function fail(message, ...) error(message:format(...), 4) end

local function agent_named(self, name)
  return self._named[name] or fail("there is no agent named %q", tostring(name))
end

local function action_code(action)
  return ACTION_CODES[action] or fail("there is no action named %q", tostring(action))
end

local function read_board(world, board)
  local agents = world.agents
  for index = 1, #agents do
    local agent = agents[index]
    local pose = board[agent.traits.name]
    if pose then
      local facing = FACING_CODES[pose[3] or 0]
        or fail("%q must face N, E, S or W", agent.traits.name)
      Runtime.place_agent(world, agent, floor(pose[1]), floor(pose[2]), facing)
    else
      Runtime.take_off(world, agent)
    end
  end
end

-- The data beside this file, whether that came by `require` or by `dofile`.
local function own_data()
  if type(module_name) == "string" then
    local is_found, data = pcall(require, module_name .. "_data")
    if is_found then return data end
  end
  return dofile((debug.getinfo(1, "S").source:match("^@(.*[/\\])") or "") .. "brain_data.lua")
end

local function new_level(class, data, random)
  data = data or own_data()
  if data.format ~= FORMAT then
    fail("this runtime reads format %d; export the data and the runtime together", FORMAT)
  end
  local self = { _world = Runtime.build_world(data, random or math.random), _named = {} }
  for _, agent in ipairs(self._world.agents) do self._named[agent.traits.name] = agent end
  return setmetatable(self, class)
end

-- What a game and a brain share: the map and the characters on it.
local Level = {}
Level.__index = Level

-- The turns that an action takes, from where a character stands.
function Level:duration(name, action)
  local agent = agent_named(self, name)
  local turns = Runtime.turns_at_full_speed(self._world.grid, agent, action_code(action))
  return turns * Runtime.FULL_SPEED / agent.traits.speed
end

-- The { x, y, kind } of each item that has not been taken.
function Level:items_left()
  local kinds, left = self._world.scenario.kinds, {}
  for _, item in ipairs(self._world.items) do
    if item.is_left then left[#left + 1] = { item.x, item.y, kinds[item.group.kind + 1] } end
  end
  return left
end

-- How many items have been taken.
function Level:items_taken() return self._world.taken end

-- A character's mood, or nil if it has no moods.
function Level:mood_of(name)
  local agent = agent_named(self, name)
  return agent.traits.moods[agent.mood + 1]
end

-- The compass step that a character looks along.
function Level:heading_of(name) return ACTION_NAMES[agent_named(self, name).heading] end

-- Which of its rules, from 1, decided a character's latest move; or 0.
function Level:rule_of(name) return agent_named(self, name).rule + 1 end

-- Whether a character has a cell in view.
function Level:sees(name, x, y)
  local agent = agent_named(self, name)
  return agent.is_present and Runtime.is_in_view(self._world.grid, agent, floor(x), floor(y))
end

-- Opens or closes a cell.
function Level:set_wall(x, y, is_wall)
  Runtime.change_wall(self._world.grid, floor(x), floor(y), is_wall and true or false)
end

-- The cell that holds a pixel of the level.
function Level:to_cell(x, y)
  local tile, origin = self._world.scenario.tile, self._world.scenario.origin
  return floor((x - origin[1]) / tile[1]), floor((y - origin[2]) / tile[2])
end

-- The centre of a cell.
function Level:to_pixel(x, y)
  local tile, origin = self._world.scenario.tile, self._world.scenario.origin
  return origin[1] + (x + 0.5) * tile[1], origin[2] + (y + 0.5) * tile[2]
end

-- A whole game by the rules of XOLEMAS. Its fields are `board`, `turn`, `is_over`, `winner`, and
-- `events`, which holds what the latest `step`, `put` or `remove` led to.
local Game = setmetatable({}, Level)
Game.__index = Game

local function name_of(world, number)
  local agent = world.agents[number + 1]
  return agent and agent.traits.name or ""
end

local function update_fields(game)
  local world, board = game._world, {}
  for _, agent in ipairs(world.agents) do
    if agent.is_present then
      board[agent.traits.name] = { agent.x, agent.y, FACING_NAMES[agent.facing] }
    end
  end
  local winner = Runtime.winning_side(world)
  game.board, game.turn, game.is_over = board, world.turn, Runtime.has_ended(world)
  game.winner = winner ~= "" and winner or nil
  game.events = {}
  for index, event in ipairs(Runtime.new_events(world, game._watch)) do
    local name, other = name_of(world, event.agent), name_of(world, event.other)
    game.events[index] =
      { kind = event.kind, name = name, other = other, text = event.text, x = event.x, y = event.y }
  end
end

-- Begins on a board, or else on the scenario's start. `data` is what a data file returns, and
-- `random` gives numbers from 0 up to 1.
function Game.new(board, data, random)
  local self = new_level(Game, data, random)
  if board then
    read_board(self._world, board)
  else
    for _, agent in ipairs(self._world.agents) do Runtime.place_at_start(self._world, agent) end
  end
  self._watch, self._free = Runtime.watch_events(self._world), {}
  update_fields(self)
  return self
end

-- Plays one turn. Those named do as told when they next choose, and the rest decide.
function Game:step(actions)
  local told = {}
  for name, action in pairs(actions or {}) do
    local agent, code = agent_named(self, name), action_code(action)
    if not Runtime.has_action(agent, code) then
      error(("%q has no action %q"):format(name, action), 2)
    end
    told[agent] = code
  end
  for agent in pairs(self._free) do
    if not told[agent] then Runtime.hold_still(agent) end
  end
  for agent, code in pairs(told) do agent.told = code end
  Runtime.play_turn(self._world)
  update_fields(self)
end

-- Moves a character to any cell, judging catches and items. Its brain then rests.
function Game:put(name, x, y)
  local agent = agent_named(self, name)
  Runtime.move_freely(self._world, agent, floor(x), floor(y))
  self._free[agent] = true
  update_fields(self)
end

-- Takes a character off the board. That is no catch.
function Game:remove(name)
  Runtime.withdraw(self._world, self._watch, agent_named(self, name))
  update_fields(self)
end

-- Whether a character chooses in the next turn.
function Game:is_ready(name)
  return Runtime.is_idle(agent_named(self, name)) and not self.is_over
end

-- Whether a character may take an action, and nothing is in its way now.
function Game:can_move(name, action)
  return Runtime.is_permitted(self._world, agent_named(self, name), action_code(action))
end

-- The team's decisions alone, for a game with rules of its own.
local Brain = setmetatable({}, Level)
Brain.__index = Brain

-- Forgets memories, moods and signals, and puts the items back. Walls stay as they were set.
function Brain:reset() Runtime.restart(self._world) end

-- Notes that the items on a cell were taken, where no board shows a prey move onto it.
function Brain:take_item(x, y) Runtime.take_items_at(self._world, floor(x), floor(y)) end

-- Begins a turn: all look and listen. Without it, time passes as `move` is asked.
function Brain:tick(board)
  read_board(self._world, board)
  Runtime.begin_turn(self._world)
end

local function answer(self, choose, name, board)
  local agent = agent_named(self, name)
  read_board(self._world, board)
  return ACTION_NAMES[choose(self._world, agent)]
end

-- The next action of a character, which has reached a cell.
function Brain:move(name, board) return answer(self, Runtime.choose_alone, name, board) end

-- Whether a character may take an action, and nothing is in its way on a board.
function Brain:can_move(name, action, board)
  read_board(self._world, board)
  return Runtime.is_permitted_on_board(self._world, agent_named(self, name), action_code(action))
end

local M = { STEPS = STEPS, Game = Game }
local shared = {}

-- A brain for one game. `data` and `random` are as for a game.
function M.new(data, random)
  local brain = new_level(Brain, data, random)
  return brain
end

local function shared_brain(data)
  shared[data or M] = shared[data or M] or M.new(data)
  return shared[data or M]
end

-- An agent's action. A board that cannot follow from the last begins a new game.
function M.decide(agent_name, board, data)
  return answer(shared_brain(data), Runtime.choose_on_any_board, agent_name, board)
end

-- Tells `decide` that the items on a cell were taken in its present game.
function M.take_item(x, y, data) shared_brain(data):take_item(x, y) end

return M
