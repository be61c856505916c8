-- The demonstration's rules. It shows how a live game uses a team: see `update` and `set_off`.

local STEPS = require("brain").STEPS
local ACTIONS = { "stay", "N", "NE", "E", "SE", "S", "SW", "W", "NW", "left", "right" }
local QUARTERS = { left = -1, right = 1 }
local TRAIL = 7

local Game = {}
Game.__index = Game

-- `board` has the cell that each character is heading for, so no two set off for the same one.
function Game.new(data, team)
  local self = setmetatable({ data = data, team = team, board = {}, cast = {}, clock = 0, ticks = 0 }, Game)
  for _, agent in ipairs(data.agents) do
    local pose = agent.start
    local one = { agent = agent, pose = pose, step = { 0, 0 }, turn = 0, done = 1, takes = 1, can = {}, trail = {} }
    for _, code in ipairs(agent.actions) do one.can[ACTIONS[code + 1]] = true end
    self.cast[#self.cast + 1], self.board[agent.name] = one, pose
    self.player = self.player or agent.role == "prey" and one or nil
  end
  team:reset()
  return self
end

function Game:wrap(x, y)
  if self.data.edges == "wrap" then return x % self.data.width, y % self.data.height end
  return x, y
end

function Game:is_wall(x, y)
  x, y = self:wrap(x, y)
  if x < 0 or y < 0 or x >= self.data.width or y >= self.data.height then return self.data.edges == "walls" end
  return (self.data.map[y + 1] or ""):sub(x + 1, x + 1) == "#"
end

function Game:covers(one, x, y)
  for _, part in ipairs(one.caught_at and {} or one.agent.bodies[one.pose[3] + 1]) do
    local dx, dy = self:wrap(one.pose[1] + part[1] - x, one.pose[2] + part[2] - y)
    if dx == 0 and dy == 0 then return true end
  end
  return false
end

-- The characters that a body would touch, or nil if it would be in a wall or in the scenery.
function Game:touched(one, x, y, facing)
  local touched = {}
  for _, part in ipairs(one.agent.bodies[facing + 1]) do
    if self:is_wall(x + part[1], y + part[2]) then return nil end
    for _, other in ipairs(self.cast) do
      if other ~= one and self:covers(other, x + part[1], y + part[2]) then
        if other.agent.is_scenery then return nil end
        touched[#touched + 1] = other
      end
    end
  end
  return touched
end

-- The pose that an action leads to and the prey that it catches, or nil if it would be lost.
function Game:try(one, action)
  if not one.can[action] then return nil end
  local x, y, facing, step = one.pose[1], one.pose[2], one.pose[3], STEPS[action]
  local is_clear = self.data.cuts_corners or step[1] * step[2] == 0
    or (self:touched(one, x + step[1], y, facing) and self:touched(one, x, y + step[2], facing))
  x, y = self:wrap(x + step[1], y + step[2])
  facing = (facing + (QUARTERS[action] or 0)) % 4
  local touched, caught = is_clear and self:touched(one, x, y, facing), {}
  if not touched then return nil end
  for _, other in ipairs(touched) do
    local roles = one.agent.role .. " " .. other.agent.role
    if not self.data.kills or (roles ~= "hunter prey" and roles ~= "prey hunter") then return nil end
    caught[#caught + 1] = one.agent.role == "prey" and one or other
  end
  return { x, y, facing }, caught
end

function Game:is_cornered(one)
  for code = 2, 9 do
    if self:try(one, ACTIONS[code]) then return false end
  end
  return true
end

function Game:catch(prey)
  prey.caught_at, self.board[prey.agent.name] = self.clock, nil
  if prey == self.player then self.outcome = "caught" end
end

-- Those whose brains are not exported wander. The player takes the first wish that can be met, if any.
function Game:choose(one, wishes)
  if one == self.player then
    for _, action in ipairs(wishes()) do
      if self:try(one, action) then return action end
    end
  elseif one.agent.is_exported then
    return self.team:move(one.agent.name, self.board)
  else
    return ACTIONS[one.agent.actions[math.random(#one.agent.actions)] + 1]
  end
end

-- An action that is lost still takes its time.
function Game:set_off(one, action)
  local pose, caught = self:try(one, action)
  one.done, one.takes = math.max(one.done - one.takes, 0), self.team:duration(one.agent.name, action)
  one.step, one.turn = pose and STEPS[action] or STEPS.stay, pose and QUARTERS[action] or 0
  table.insert(one.trail, 1, one.pose)
  one.trail[TRAIL + 1], one.pose = nil, pose or one.pose
  self.board[one.agent.name] = one.pose
  for _, prey in ipairs(caught or {}) do self:catch(prey) end
end

function Game:begin_turn()
  for _, one in ipairs(self.data.kills and {} or self.cast) do
    if one.agent.role == "prey" and not one.caught_at and self:is_cornered(one) then self:catch(one) end
  end
  self.outcome = self.outcome or self.ticks == self.data.turns and "escaped" or nil
  self.ticks = self.ticks + (self.outcome and 0 or 1)
  self.team:tick(self.board)
end

-- Time counts in turns. Everybody glides at its own speed, and is asked for a move when it reaches a cell.
function Game:update(turns, wishes)
  if not self.has_begun then return end
  self.clock = self.clock + turns
  while not self.outcome and self.ticks < self.clock do self:begin_turn() end
  for _, one in ipairs(self.cast) do
    one.done = one.done + turns
    if one.done >= one.takes and not (self.outcome or one.caught_at or one.agent.is_obstacle) then
      local action = self:choose(one, wishes)
      if action then self:set_off(one, action) else one.done = one.takes end
    end
  end
end

return Game
