-- Plays a team that was exported from XOLEMAS, in Lua 5.1 to 5.4 and LuaJIT. See HOW-TO.md.
-- Actions, agents, facings and edges count from 0, as in the data, so lists are read at one more.

local floor, abs, min, max = math.floor, math.abs, math.min, math.max

local FORMAT = 1
local ACTIONS = { [0] = "stay", "N", "NE", "E", "SE", "S", "SW", "W", "NW", "left", "right" }
local DX = { [0] = 0, 0, 1, 1, 1, 0, -1, -1, -1, 0, 0 }
local DY = { [0] = 0, -1, -1, 0, 1, 1, 1, 0, -1, 0, 0 }
local QUARTERS = { [0] = 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, 1 }
local BIT = { [0] = 1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024 }
local FACINGS = { N = 0, E = 1, S = 2, W = 3, [0] = 0, 1, 2, 3 }
local STAY, NO_ACTION, NONE, FAR, ENDLESS = 0, 11, -1, 2 ^ 40, 2 ^ 52
local UNKNOWN, REMEMBERED, SEEN = 0, 1, 2
local CUES, SPAN, DIGEST_PRIME, KEY_FACTOR, KEY_PRIME = 16, 4096, 67108859, 4099, 1099511627689

local CODES, STEPS = {}, {}
for code = 0, 10 do
  CODES[ACTIONS[code]], STEPS[ACTIONS[code]] = code, { DX[code], DY[code] }
end

local function count(truth) return truth and 1 or 0 end

local function filter(list, wanted)
  local kept = {}
  for _, item in ipairs(list) do
    if wanted(item) then kept[#kept + 1] = item end
  end
  return kept
end

-- The first item with the least cost, and that cost.
local function cheapest(list, cost_of)
  local best, least = nil, math.huge
  for _, item in ipairs(list) do
    local cost = cost_of(item)
    if cost < least then best, least = item, cost end
  end
  return best, least
end

---- The map: walls, where bodies fit, and the ways between cells. ----

local Map = {}
Map.__index = Map

function Map.new(data, agents)
  local self = setmetatable({ width = data.width, height = data.height, margin = data.margin }, Map)
  self.edges, self.cuts_corners, self.stride = data.edges, data.cuts_corners, data.width + 2 * data.margin
  self.size = self.stride * (data.height + 2 * data.margin)
  self.walls, self.scenery, self.ways, self.fields, self.slots, self.searches = {}, {}, {}, {}, {}, 0
  self.patterns = { jumps = {}, longer = {} }
  self.most_fields = max(min(floor(2 ^ 20 / self.size), 256), 2 * #agents + 4)
  self.loose = filter(agents, function(agent) return agent.is_obstacle and not agent.is_scenery end)
  for y, row in ipairs(data.map) do
    for x in row:gmatch("()#") do self.walls[self:index(x - 1, y - 1)] = true end
  end
  return self
end

function Map:wrap(x, y)
  if self.edges == "wrap" then return x % self.width, y % self.height end
  return x, y
end

-- The short way round.
function Map:offset(dx, dy)
  local half_x, half_y = floor(self.width / 2), floor(self.height / 2)
  local x, y = self:wrap(dx + half_x, dy + half_y)
  return x - half_x, y - half_y
end

function Map:manhattan(dx, dy)
  dx, dy = self:offset(dx, dy)
  return abs(dx) + abs(dy)
end

function Map:index(x, y)
  x, y = self:wrap(x, y)
  local column, row = x + self.margin, y + self.margin
  if column < 0 or column >= self.stride or row < 0 or row >= self.height + 2 * self.margin then return NONE end
  return row * self.stride + column
end

function Map:is_solid(x, y)
  x, y = self:wrap(x, y)
  if x < 0 or x >= self.width or y < 0 or y >= self.height then return self.edges == "walls" end
  local cell = (y + self.margin) * self.stride + x + self.margin
  return self.walls[cell] or (self.scenery[cell] or 0) > 0
end

function Map:set_wall(x, y, is_wall)
  local cell = self:index(x, y)
  if (self.walls[cell] or false) ~= is_wall then
    self.walls[cell] = is_wall
    self:forget_ways(x, y)
  end
end

-- Sets an obstacle down with 1, and lifts it with -1.
function Map:stamp(obstacle, change)
  for _, part in ipairs(obstacle.is_present and obstacle.bodies[obstacle.facing + 1] or {}) do
    local x, y = obstacle.x + part[1], obstacle.y + part[2]
    local cell = self:index(x, y)
    if obstacle.is_scenery then self.scenery[cell] = (self.scenery[cell] or 0) + change end
    self:forget_ways(x, y)
  end
end

function Map:forget_ways(x, y)
  self.fields = {}
  for _, ways in pairs(self.ways) do
    for dy = -self.margin, self.margin do
      for dx = -self.margin, self.margin do ways[self:index(x + dx, y + dy)] = false end
    end
  end
end

function Map:fits(agent, x, y, facing)
  local body = agent.bodies[facing + 1]
  for index = 1, #body do
    if self:is_solid(x + body[index][1], y + body[index][2]) then return false end
  end
  return true
end

function Map:clears_corners(agent, x, y, facing, action)
  if self.cuts_corners or DX[action] == 0 or DY[action] == 0 then return true end
  return self:fits(agent, x + DX[action], y, facing) and self:fits(agent, x, y + DY[action], facing)
end

-- Whether edges, walls and scenery let the agent take an action from a cell.
function Map:allows(agent, x, y, action)
  return self:fits(agent, x + DX[action], y + DY[action], (agent.facing + QUARTERS[action]) % 4)
    and self:clears_corners(agent, x, y, agent.facing, action)
end

function Map:overlaps(agent, x, y, facing, other)
  local dx, dy = other.x - x, other.y - y
  if not other.is_present or self:manhattan(dx, dy) > agent.span + other.span then return false end
  for _, own in ipairs(agent.bodies[facing + 1]) do
    for _, theirs in ipairs(other.bodies[other.facing + 1]) do
      if self:manhattan(dx + theirs[1] - own[1], dy + theirs[2] - own[2]) == 0 then return true end
    end
  end
  return false
end

-- Where the line passes exactly between two cells, both must be walls to block it.
function Map:can_see(sight, x, y, to_x, to_y)
  local dx, dy = self:offset(to_x - x, to_y - y)
  if sight > 0 and dx * dx + dy * dy > sight * sight then return false end
  local length = max(abs(dx), abs(dy))
  for step = 1, length - 1 do
    local across, down, whole = 2 * dx * step + length, 2 * dy * step + length, 2 * length
    if self:is_solid(x + floor(across / whole), y + floor(down / whole))
      and self:is_solid(x + floor((across - 1) / whole), y + floor((down - 1) / whole)) then
      return false
    end
  end
  return true
end

function Map:is_walkable(agent, x, y, facing)
  for index = 1, #self.loose do
    if self:overlaps(agent, x, y, facing, self.loose[index]) then return false end
  end
  return self:fits(agent, x, y, facing)
end

local function appended(list, item)
  local longer = filter(list, function() return true end)
  longer[#longer + 1] = item
  return longer
end

-- How far in the index lie the cells from which a step leads here. Equal lists are shared, which keeps searches
-- within the processor's cache.
function Map:ways_into(cell, agent, facing)
  local shared, to_x, to_y = self.patterns, cell % self.stride - self.margin, floor(cell / self.stride) - self.margin
  for _, action in ipairs(agent.steps) do
    local x, y = to_x - DX[action], to_y - DY[action]
    if self:is_walkable(agent, x, y, facing) and self:clears_corners(agent, x, y, facing, action) then
      local jump = self:index(x, y) - cell
      shared.longer[jump] = shared.longer[jump] or { jumps = appended(shared.jumps, jump), longer = {} }
      shared = shared.longer[jump]
    end
  end
  return shared.jumps
end

local function filled(size, value)
  local list = {}
  for index = 0, size do list[index] = value end
  return list
end

-- A breadth-first search back from a target, which a larger body reaches wherever it covers it.
-- It takes over the oldest search's table, in which all marks below its `zero` are left over.
function Map:field(agent, facing, x, y)
  local key, body = agent.walkers[facing + 1] * self.size + self:index(x, y), agent.bodies[facing + 1]
  if self.fields[key] then return self.fields[key] end
  local slot = self.searches % self.most_fields
  local old = self.slots[slot] or { marks = filled(self.size, 0), mark = 0, key = NONE }
  if self.fields[old.key] == old then self.fields[old.key] = nil end
  local field = { key = key, marks = old.marks, zero = old.mark + 1, mark = old.mark + 1, front = {} }
  for _, part in ipairs(#body == 1 and { { 0, 0 } } or body) do
    if #body == 1 or self:is_walkable(agent, x - part[1], y - part[2], facing) then
      local cell = self:index(x - part[1], y - part[2])
      field.marks[cell], field.front[#field.front + 1] = field.zero, cell
    end
  end
  self.fields[key], self.slots[slot], self.searches = field, field, self.searches + 1
  return field
end

function Map:widen(field, agent, facing)
  local walker = agent.walkers[facing + 1]
  self.ways[walker] = self.ways[walker] or filled(self.size, false)
  local ways, marks, zero, mark = self.ways[walker], field.marks, field.zero, field.mark + 1
  local old, front, length = field.front, {}, 0
  for index = 1, #old do
    local cell = old[index]
    if not ways[cell] then ways[cell] = self:ways_into(cell, agent, facing) end
    local jumps = ways[cell]
    for way = 1, #jumps do
      local origin = cell + jumps[way]
      if marks[origin] < zero then
        length = length + 1
        marks[origin], front[length] = mark, origin
      end
    end
  end
  field.front, field.mark = front, mark
end

-- In the agent's own steps. No path counts as width times height, or more for a larger body.
function Map:path(agent, x, y, to_x, to_y)
  if self.edges == "open" then return self:manhattan(to_x - x, to_y - y) end
  local is_small, origin = #agent.bodies[1] == 1, self:index(x, y)
  local facing = is_small and 0 or agent.facing
  if origin ~= NONE and self:index(to_x, to_y) ~= NONE then
    local field = self:field(agent, facing, to_x, to_y)
    while field.marks[origin] < field.zero and field.front[1] do self:widen(field, agent, facing) end
    if field.marks[origin] >= field.zero then return field.marks[origin] - field.zero end
  end
  return self.width * self.height + (is_small and 0 or self:manhattan(to_x - x, to_y - y))
end

---- A captured brain: the moves that a player was seen to make, filed under each view of their situations. ----

local Double = {}
Double.__index = Double

local function turned(action, quarters)
  return action >= 1 and action <= 8 and (action - 1 + 2 * quarters) % 8 + 1 or action
end

-- As they would be with the board turned clockwise: first bearings, then sets of actions, then actions.
local function turned_cues(cues, quarters)
  local new = filter(cues, function() return true end)
  for _, cue in ipairs { 7, 12 } do new[cue] = cues[cue] > 0 and (cues[cue] - 1 + 4 * quarters) % 16 + 1 or 0 end
  for cue = 9, 11 do
    new[cue] = 0
    for action = 0, 10 do new[cue] = new[cue] + floor(cues[cue] / BIT[action]) % 2 * BIT[turned(action, quarters)] end
  end
  new[14], new[16] = turned(cues[14], quarters), turned(cues[16], quarters)
  return new
end

function Double.new(data)
  local self = setmetatable({ data = data, buckets = {} }, Double)
  for edge, action in ipairs(data.actions) do
    for view = 1, #data.views do
      local key = self:key(view, data.cues, (edge - 1) * CUES)
      local bucket = self.buckets[key] or {}
      local cases = bucket[action] or { weight = 0 }
      cases[#cases + 1], cases.weight = edge, cases.weight + data.weights[edge]
      self.buckets[key], bucket[action] = bucket, cases
    end
  end
  return self
end

function Double:key(view, cues, first)
  local key = view
  for _, cue in ipairs(self.data.views[view].cues) do key = (key * KEY_FACTOR + cues[first + cue + 1]) % KEY_PRIME end
  return key
end

-- An edge, or nil if the allowed actions have too little weight. Those that go on from the last edge count more.
function Double:draw(view, key, allowed, last, random)
  local data, bucket, cases, total, bonuses = self.data, self.buckets[key] or {}, 0, 0, {}
  for action, edges in pairs(bucket) do
    if allowed[action] then cases, total = cases + #edges, total + edges.weight end
  end
  if total < data.views[view].least then return nil end
  if last and data.sequels[last] > 0 and self:key(view, data.cues, data.onward[last] * CUES) == key then
    for edge = data.onward[last] + 1, data.onward[last] + data.sequels[last] do
      if allowed[data.actions[edge]] then
        bonuses[#bonuses + 1], total = edge, total + data.weights[edge] * cases * 2
      end
    end
  end
  local left = min(floor(random() * total), total - 1)
  for _, edge in ipairs(bonuses) do
    left = left - data.weights[edge] * cases * 2
    if left < 0 then return edge end
  end
  for action = 0, 10 do
    for _, edge in ipairs(allowed[action] and bucket[action] or {}) do
      left = left - data.weights[edge]
      if left < 0 then return edge end
    end
  end
end

-- An action and its edge, from the finest view that has cases enough.
function Double:recall(agent, cues, possible, random)
  for number, view in ipairs(self.data.views) do
    for quarters = 0, view.turns and 3 or 0 do
      local key, allowed = self:key(number, quarters > 0 and turned_cues(cues, quarters) or cues, 0), {}
      for _, action in ipairs(view.bumps and agent.actions or possible) do allowed[turned(action, quarters)] = true end
      local edge = self:draw(number, key, allowed, agent.edge, random)
      if edge then return turned(self.data.actions[edge], -quarters), edge end
    end
  end
  return STAY, nil
end

---- Who is where. ----

local function others(agent, key, value)
  return filter(agent.movers, function(other) return other.is_present and other ~= agent and other[key] == value end)
end

local function mates_of(agent) return others(agent, "side", agent.side) end

local function opposite_role(agent) return agent.role == "prey" and "hunter" or "prey" end

local function steps_to(agent, x, y, list)
  local least = FAR
  for _, other in ipairs(list) do least = min(least, agent.map:path(agent, x, y, other.x, other.y)) end
  return least
end

local function nearest(agent, x, y, list)
  if #list == 1 then return list[1] end
  return (cheapest(list, function(other) return agent.map:path(agent, x, y, other.x, other.y) end))
end

-- An agent with limited sight knows only of its quarry.
local function steps_to_known(agent, x, y, list)
  if agent.sight == 0 then return steps_to(agent, x, y, list) end
  return agent.contact == UNKNOWN and FAR or agent.map:path(agent, x, y, agent.quarry_x, agent.quarry_y)
end

local function bumps(agent, action)
  local x, y, facing = agent.x + DX[action], agent.y + DY[action], (agent.facing + QUARTERS[action]) % 4
  for _, other in ipairs(agent.movers) do
    local is_lethal = agent.kills and agent.role ~= "bystander" and other.role == opposite_role(agent)
    if other ~= agent and not is_lethal and agent.map:overlaps(agent, x, y, facing, other) then return true end
  end
  return false
end

-- The actions that would not be lost.
local function possible_actions(agent)
  return filter(agent.actions, function(action)
    return agent.map:allows(agent, agent.x, agent.y, action) and (action == STAY or not bumps(agent, action))
  end)
end

---- Sight, signals and senses. ----

-- A quarry out of sight is remembered until the agent gets there, or for a while.
local function look(agent, turns)
  local seen = filter(others(agent, "role", opposite_role(agent)), function(other)
    return agent.sight == 0 or agent.map:can_see(agent.sight, agent.x, agent.y, other.x, other.y)
  end)
  local quarry = nearest(agent, agent.x, agent.y, seen)
  if quarry then
    agent.quarry, agent.quarry_x, agent.quarry_y, agent.contact, agent.age = quarry, quarry.x, quarry.y, SEEN, 0
  elseif agent.contact ~= UNKNOWN then
    agent.age = agent.age + turns
    local is_there = agent.x == agent.quarry_x and agent.y == agent.quarry_y
    agent.contact = (is_there or agent.age > 4 * agent.sight or not agent.quarry.is_present) and UNKNOWN or REMEMBERED
  end
end

local function listen(agent)
  agent.heard = {}
  for _, mate in ipairs(mates_of(agent)) do agent.heard[mate.signal] = true end
end

-- Grades begin one step apart, and each is a third longer than the last.
local function grade(steps)
  local level, bound = 0, 0
  while steps > bound and level < 16 do level, bound = level + 1, bound + 1 + floor(bound / 3) end
  return level
end

-- The steps that the quarry could take from a cell.
local function flights(agent, x, y)
  return filter(agent.quarry.steps, function(action) return agent.map:allows(agent.quarry, x, y, action) end)
end

-- Whether some step of the quarry's leads towards both the agent and a teammate.
local function shares_side(agent, x, y)
  local function leads_to(comer, action)
    return steps_to(agent, x + DX[action], y + DY[action], { comer }) < steps_to(agent, x, y, { comer })
  end
  for _, mate in ipairs(mates_of(agent)) do
    for _, action in ipairs(flights(agent, x, y)) do
      if leads_to(agent, action) and leads_to(mate, action) then return true end
    end
  end
  return false
end

local function observe_quarry(agent, kind, x, y)
  local map = agent.map
  if kind == "own_path" then return grade(map:path(agent, agent.x, agent.y, x, y)) end
  if kind == "mate_path" then return grade(steps_to(agent, x, y, mates_of(agent))) end
  if kind == "same_side" then return count(shares_side(agent, x, y)) end
  if kind == "exits" then
    return #filter({ 1, 3, 5, 7 }, function(way) return map:allows(agent.quarry, x, y, way) end)
  elseif kind == "contact" then
    return agent.sight > 0 and agent.contact or count(map:can_see(0, agent.x, agent.y, x, y))
  elseif kind == "rank" then
    local own = map:path(agent, agent.x, agent.y, x, y)
    return min(3, #filter(mates_of(agent), function(mate)
      return map:path(agent, mate.x, mate.y, x, y) < own + count(mate.number < agent.number)
    end))
  end
  local across, down = map:offset(x - agent.x, y - agent.y)
  return kind == "quarry_down" and down or across
end

-- One number of the agent's situation, or nil if it is about somebody who is absent.
local function observe(agent, kind, of)
  if kind == "across" or kind == "down" or kind == "facing" then
    local other = agent.everybody[of + 1]
    if not other.is_present then return nil end
    local across, down = agent.map:wrap(other.x - agent.x, other.y - agent.y)
    return kind == "across" and across or kind == "down" and down or other.facing
  end
  if kind == "wall" then return count(not agent.map:allows(agent, agent.x, agent.y, 2 * of + 1)) end
  if kind == "signal" then return count(agent.heard[of]) end
  if kind == "apart" then return grade(steps_to(agent, agent.x, agent.y, mates_of(agent))) end
  if agent.contact == UNKNOWN then return (kind == "own_path" or kind == "mate_path") and grade(FAR) or 0 end
  return observe_quarry(agent, kind, agent.quarry_x, agent.quarry_y)
end

---- Situation-action pairs and tactics. ----

-- One within its reach beats all others, and a flaw counts only there. Ties go to the first.
local function nearest_sap(agent)
  local saps, distances = agent.saps, agent.distances
  for place = 1, #saps do distances[place] = 0 end
  for index, feature in ipairs(agent.features) do
    local value, weight = observe(agent, feature.kind, feature.of), feature.weight
    local period = feature.period > 0 and feature.period or ENDLESS
    for place = 1, value and #saps or 0 do
      local gap = abs(saps[place].at[index] - value)
      gap = min(gap, period - gap)
      distances[place] = distances[place] + weight * gap * gap
    end
  end
  local best, least = saps[1], math.huge
  for place = 1, #saps do
    local sap, distance = saps[place], distances[place]
    local rank = distance < sap.reach * sap.reach and distance - ENDLESS or sap.is_flaw and math.huge or distance
    if rank < least then best, least = sap, rank end
  end
  return best
end

local function best_step(agent, cost_of)
  local steps = filter(possible_actions(agent), function(action) return action <= 8 end)
  return cheapest(steps, function(action) return cost_of(agent.x + DX[action], agent.y + DY[action]) end) or STAY
end

-- By the shortest path. Of several, by the step that ends nearest as the crow flies.
local function step_towards(agent, to_x, to_y)
  return best_step(agent, function(x, y)
    local dx, dy = agent.map:offset(to_x - x, to_y - y)
    return agent.map:path(agent, x, y, to_x, to_y) * 2 ^ 24 + dx * dx + dy * dy
  end)
end

-- Follows the quarry's flight from the teammates, to the first cell that the agent can reach in time.
local function ambush(agent)
  local x, y, mates = agent.quarry_x, agent.quarry_y, mates_of(agent)
  for flown = 1, 12 do
    if agent.map:path(agent, x, y, agent.x, agent.y) <= flown then break end
    local step, cost = cheapest(flights(agent, x, y), function(action)
      return -steps_to(agent, x + DX[action], y + DY[action], mates)
    end)
    if -cost <= steps_to(agent, x, y, mates) then break end
    x, y = agent.map:wrap(x + DX[step], y + DY[step])
  end
  if x == agent.x and y == agent.y then return agent.quarry_x, agent.quarry_y end
  return x, y
end

-- Walks the rounds, passing over a place that it is next to or cannot reach.
local function search(agent)
  local map, goal = agent.map, agent.rounds[agent.goal + 1]
  local action = step_towards(agent, goal[1], goal[2])
  local is_cut_off = map:path(agent, agent.x, agent.y, goal[1], goal[2]) >= map.width * map.height
  if action == STAY or is_cut_off or map:manhattan(goal[1] - agent.x, goal[2] - agent.y) <= 1 then
    agent.goal = (agent.goal + 1) % #agent.rounds
  end
  return action
end

local function resolve(agent, sap)
  local order = sap.order
  if CODES[order] or order == "wait" then return CODES[order] or STAY end
  if order == "spread-out" then
    local mates = mates_of(agent)
    return best_step(agent, function(x, y) return -steps_to(agent, x, y, mates) end)
  elseif order == "keep-away" then
    local opponents = others(agent, "role", opposite_role(agent))
    return best_step(agent, function(x, y) return -steps_to_known(agent, x, y, opponents) end)
  end
  if order == "go-to" then return step_towards(agent, sap.place[1], sap.place[2]) end
  if agent.contact == UNKNOWN then return search(agent) end
  if order == "cut-off" then return step_towards(agent, ambush(agent)) end
  return step_towards(agent, agent.quarry_x, agent.quarry_y)
end

-- The brains that flee or chase.
local function steer(agent)
  local flees = agent.brain:find("flee")
  local targets, sign = others(agent, "role", flees and "hunter" or "prey"), flees and -1 or 1
  if agent.sight > 0 and not flees and agent.contact == UNKNOWN then return search(agent) end
  return best_step(agent, function(x, y)
    if agent.sight > 0 or agent.brain:find("path") then return sign * steps_to_known(agent, x, y, targets) end
    local _, least = cheapest(targets, function(target) return agent.map:manhattan(target.x - x, target.y - y) end)
    return sign * min(least, FAR)
  end)
end

---- What a captured brain notices. ----

-- From 1, north, clockwise to 16. 0 is on the spot.
local function bearing(agent, to_x, to_y)
  local x, y = agent.map:offset(to_x - agent.x, to_y - agent.y)
  for quarters = 0, 3 do
    if x >= 0 and y < 0 then return 1 + 4 * quarters + count(x > 0) + count(x >= -y) + count(x > -y) end
    x, y = y, -x
  end
  return 0
end

-- Of where all the others that it knows of stand.
local function digest(agent)
  local sum = 0
  for _, other in ipairs(agent.movers) do
    local is_opponent = other.role == opposite_role(agent)
    if other.is_present and other ~= agent and not (is_opponent and agent.sight > 0) then
      local cell = other.x % SPAN * SPAN + other.y % SPAN
      local code = ((cell * 4 + other.facing) * 2 + count(is_opponent)) % DIGEST_PRIME
      sum = (sum + code * code) % DIGEST_PRIME
    end
  end
  return sum
end

local function notice_quarry(agent, cues, possible, x, y, opponents, quarry)
  local apart, mates = steps_to_known(agent, agent.x, agent.y, opponents), mates_of(agent)
  local across, down = agent.map:offset(x - agent.x, y - agent.y)
  cues[5], cues[6], cues[7] = across % SPAN, down % SPAN, bearing(agent, x, y)
  cues[8] = 1 + count(apart > 1) + count(apart > 2) + count(apart > 4) + count(apart > 8)
  for _, action in ipairs(possible) do
    local steps = steps_to_known(agent, agent.x + DX[action], agent.y + DY[action], opponents)
    cues[10] = cues[10] + count(steps < apart) * BIT[action]
    cues[11] = cues[11] + count(steps > apart) * BIT[action]
  end
  local rest = filter(opponents, function(opponent) return opponent ~= quarry end)
  local other = nearest(agent, x, y, mates) or nearest(agent, agent.x, agent.y, rest)
  cues[12], cues[13] = other and bearing(agent, other.x, other.y) or 0, count(apart <= steps_to(agent, x, y, mates))
end

-- The cues of the board: its digest; x, y, facing; across, down, bearing and range of the quarry; the open,
-- closer and farther steps; another's bearing; whether it leads; the last action, its run, the one before.
local function notice(agent, possible)
  if agent.run > 0 and agent.action ~= agent.last then
    agent.before, agent.last, agent.run = agent.last, agent.action, 0
  end
  agent.run = min(agent.run + 1, 7)
  local cues = { digest(agent), agent.x % SPAN, agent.y % SPAN, agent.facing, 0, 0, 0, 0, 0, 0, 0, 0, 0 }
  cues[14], cues[15], cues[16] = agent.last, agent.run, agent.before
  for _, action in ipairs(possible) do cues[9] = cues[9] + BIT[action] end
  if agent.sight == 0 then
    local opponents = others(agent, "role", opposite_role(agent))
    local quarry = nearest(agent, agent.x, agent.y, opponents)
    if quarry then notice_quarry(agent, cues, possible, quarry.x, quarry.y, opponents, quarry) end
  elseif agent.contact ~= UNKNOWN then
    notice_quarry(agent, cues, possible, agent.quarry_x, agent.quarry_y, {})
  end
  return cues
end

local function choose(agent, random)
  local action = STAY
  if agent.brain == "still" or (agent.hesitation > 0 and random() * 2 ^ 53 < agent.hesitation) then
    agent.edge = nil
  elseif agent.double then
    local possible = possible_actions(agent)
    action, agent.edge = agent.double:recall(agent, notice(agent, possible), possible, random)
  elseif agent.brain ~= "learn" then
    action = steer(agent)
  elseif #agent.saps > 0 then
    local sap = nearest_sap(agent)
    action, agent.signal = resolve(agent, sap), sap.signal
  end
  return action
end

local function read(agents, board)
  for _, agent in ipairs(agents) do
    local pose, x, y, facing = board[agent.name] or agent.is_fixed and agent.start, 0, 0, 0
    if pose then
      x, y = agent.map:wrap(floor(pose[1]), floor(pose[2]))
      facing = FACINGS[pose[3] or 0] or error(("%q must face N, E, S or W"):format(agent.name), 3)
    end
    local is_present = pose and true or false
    local is_shifted = agent.is_obstacle
      and (is_present ~= agent.is_present or x ~= agent.x or y ~= agent.y or facing ~= agent.facing)
    if is_shifted then agent.map:stamp(agent, -1) end
    agent.is_present, agent.x, agent.y, agent.facing = is_present, x, y, facing
    if is_shifted then agent.map:stamp(agent, 1) end
  end
end

---- What a game calls. Fields that begin with an underscore may change. ----

local Brain = {}
Brain.__index = Brain

local function named(self, name)
  return self._named[name] or error(("there is no agent named %q"):format(tostring(name)), 3)
end

-- Forgets memories and signals, for a new game. Walls stay as they were set.
function Brain:reset()
  for _, agent in ipairs(self._agents) do
    agent.contact, agent.signal, agent.has_ticked = UNKNOWN, NONE, false
    agent.goal = agent.number % max(#agent.rounds, 1)
    agent.action, agent.last, agent.before, agent.run, agent.edge = STAY, NO_ACTION, NO_ACTION, 0, nil
  end
end

-- Begins a turn: everybody looks and listens. Without it, each `move` is a turn for that character.
function Brain:tick(board)
  read(self._agents, board)
  for _, agent in ipairs(self._agents) do
    if agent.is_present and agent.has_mind then
      look(agent, 1)
      listen(agent)
      agent.has_ticked = true
    end
  end
end

-- The next action of a character, which has reached a cell.
function Brain:move(name, board)
  local agent = named(self, name)
  if not agent.is_exported then
    error(("the %s brain of %q is not exported; your game moves it"):format(agent.brain, name), 2)
  end
  read(self._agents, board)
  if not agent.is_present then return ACTIONS[STAY] end
  if agent.has_mind then
    look(agent, count(not agent.has_ticked))
    if not agent.has_ticked then listen(agent) end
  end
  agent.has_ticked, agent.signal = false, NONE
  agent.action = choose(agent, self._random)
  return ACTIONS[agent.action]
end

-- The turns that an action takes.
function Brain:duration(name, action)
  local agent = named(self, name)
  return agent.takes[CODES[action] + 1] * 100 / agent.speed
end

function Brain:set_wall(x, y, is_wall) self._map:set_wall(floor(x), floor(y), is_wall and true or false) end

-- The cell that holds a pixel of the level.
function Brain:to_cell(x, y)
  return floor((x - self._origin[1]) / self._tile[1]), floor((y - self._origin[2]) / self._tile[2])
end

-- The centre of a cell.
function Brain:to_pixel(x, y)
  return self._origin[1] + (x + 0.5) * self._tile[1], self._origin[2] + (y + 0.5) * self._tile[2]
end

local module_name, shared = ..., nil
local M = { STEPS = STEPS }

-- The data beside this file, whether that came by `require` or by `dofile`.
local function own_data()
  local is_found, data = pcall(require, type(module_name) == "string" and module_name .. "_data" or nil)
  if is_found then return data end
  return dofile((debug.getinfo(1, "S").source:match("^@(.*[/\\])") or "") .. "brain_data.lua")
end

local function new_agent(number, data)
  local agent = { number = number, is_present = false, x = 0, y = 0, facing = 0, distances = {} }
  for key, value in pairs(data) do agent[key] = value end
  agent.steps = filter(data.actions, function(action) return action >= 1 and action <= 8 end)
  agent.double = data.double and Double.new(data.double)
  return agent
end

-- The team in one game. `data` is what a data file returns, and `random` gives numbers from 0 up to 1.
function M.new(data, random)
  data = data or own_data()
  if data.format ~= FORMAT then
    error("this runtime reads format " .. FORMAT .. "; export the data and the runtime together", 2)
  end
  local self = setmetatable({ _agents = {}, _named = {}, _tile = data.tile, _origin = data.origin }, Brain)
  for index, agent in ipairs(data.agents) do self._agents[index] = new_agent(index - 1, agent) end
  self._map, self._random = Map.new(data, self._agents), random or math.random
  local movers = filter(self._agents, function(agent) return not agent.is_scenery end)
  for _, agent in ipairs(self._agents) do
    self._named[agent.name], agent.everybody, agent.movers = agent, self._agents, movers
    agent.map, agent.rounds, agent.kills = self._map, data.rounds, data.kills
  end
  self:reset()
  return self
end

-- The action of an agent that remembers and hears nothing. `board` maps names to {x, y} or {x, y, facing}.
function M.decide(agent_name, board)
  shared = shared or M.new()
  shared:reset()
  return shared:move(agent_name, board)
end

return M
