-- The demonstration's clock. The runtime's Game plays the turns; this keeps what gliding needs.

local Game = require("brain").Game
local FACINGS = { N = 0, E = 1, S = 2, W = 3 }
local TRAIL, FARTHEST_VIEW = 7, 24

local Demo = {}
Demo.__index = Demo

local function numbered(pose) return { pose[1], pose[2], FACINGS[pose[3]] } end

-- The brains that stand in for a player, the likeliest first. The prey's other brains come after
-- them, and a prey that was coached comes last.
local STAND_INS = { seek = 1, captured = 2, cunning = 3, mixed = 3, laps = 3, errand = 3, learn = 5 }

local function rank(one) return STAND_INS[one.agent.brain] or 4 end

local function choose_player(cast)
  local player
  for _, one in ipairs(cast) do
    if one.agent.role == "prey" and (not player or rank(one) < rank(player)) then player = one end
  end
  return player
end

function Demo.new(data, random)
  local rules = Game.new(nil, data, random)
  local self = setmetatable({ data = data, rules = rules, clock = 0 }, Demo)
  self.cast = {}
  for index, agent in ipairs(data.agents) do
    local pose = numbered(rules.board[agent.name])
    self.cast[index] = { agent = agent, pose = pose, step = { 0, 0 }, turn = 0, trail = {} }
  end
  self.player = choose_player(self.cast)
  self.items, self.taken = rules:items_left(), 0
  self:note_views()
  return self
end

-- Lists the cells that each character with limited sight, other than a prey, has in view.
function Demo:note_views()
  for _, one in ipairs(self.cast) do
    local range, x, y = math.min(one.agent.sight, FARTHEST_VIEW), one.pose[1], one.pose[2]
    one.view = {}
    if range > 0 and one.agent.role ~= "prey" then
      for row = y - range, y + range do
        for column = x - range, x + range do
          if not self:is_wall(column, row) and self.rules:sees(one.agent.name, column, row) then
            table.insert(one.view, { column, row })
          end
        end
      end
    end
  end
end

-- "#" for a wall, "." for floor, and a digit for slow ground.
function Demo:ground_at(x, y)
  local data = self.data
  if data.edges == "wrap" then x, y = x % data.width, y % data.height end
  if x < 0 or y < 0 or x >= data.width or y >= data.height then return data.edges == "walls" and "#" or "." end
  return data.map[y + 1] and data.map[y + 1]:sub(x + 1, x + 1) or "."
end

function Demo:is_wall(x, y) return self:ground_at(x, y) == "#" end

-- The player takes the first wish that can be met.
function Demo:first_possible(wishes)
  for _, action in ipairs(wishes) do
    if self.rules:can_move(self.player.agent.name, action) then return action end
  end
  return "stay"
end

-- A move changes a coordinate by one at most, so a larger change went round the other way.
local function short_way(change)
  if math.abs(change) <= 1 then return change end
  return change > 0 and -1 or 1
end

-- An item stays in the picture until the prey has glided onto it.
function Demo:catch_up_items()
  if self.rules:items_taken() ~= self.taken then
    self.items, self.taken = self.rules:items_left(), self.rules:items_taken()
  end
end

local function follow(one, pose)
  one.step = { short_way(pose[1] - one.pose[1]), short_way(pose[2] - one.pose[2]) }
  one.turn = short_way(pose[3] - one.pose[3])
  table.insert(one.trail, 1, one.pose)
  one.trail[TRAIL + 1], one.pose = nil, pose
end

-- "won" by the prey, "caught", "escaped" or, where lasting is not enough, "late"; or nil.
local function outcome_of(self)
  if self.rules.winner == "prey" then return "won" end
  if self.player.caught_at then return "caught" end
  if self.rules.is_over then return self.data.can_prey_win and "late" or "escaped" end
end

function Demo:play_turn(wishes)
  local rules, player, orders = self.rules, self.player.agent.name, {}
  self:catch_up_items()
  if rules:is_ready(player) then orders[player] = self:first_possible(wishes()) end
  rules:step(orders)
  for _, one in ipairs(self.cast) do
    local pose = rules.board[one.agent.name]
    follow(one, pose and numbered(pose) or one.pose)
    if not pose and not one.caught_at then one.caught_at = rules.turn end
  end
  self:note_views()
  self.outcome = self.outcome or outcome_of(self)
end

-- Time counts in turns. A turn is played as it begins, and the picture glides to its board.
function Demo:update(turns, wishes)
  if not self.has_begun then return end
  self.clock = self.clock + turns
  while not self.rules.is_over and self.rules.turn < self.clock do self:play_turn(wishes) end
  if self.clock > self.rules.turn - 0.4 then self:catch_up_items() end
end

return Demo
