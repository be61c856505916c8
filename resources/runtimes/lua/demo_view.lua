-- Draws the demonstration. The board is drawn in cells, and a large one follows the player.

local graphics, STEPS = love.graphics, require("brain").STEPS
local BACK, FLOOR, GRID = { 0.07, 0.08, 0.10 }, { 0.11, 0.13, 0.16 }, { 0.125, 0.147, 0.18 }
local WALL, LEDGE = { 0.25, 0.29, 0.36 }, { 0.33, 0.38, 0.46 }
local TEXT, MUTED = { 0.91, 0.93, 0.95 }, { 0.58, 0.63, 0.70 }
local ROLES = { hunter = { 0.34, 0.71, 0.91 }, prey = { 0.90, 0.62, 0 }, bystander = { 0.50, 0.56, 0.63 } }
local MUD, EXIT, PEN = { 0.55, 0.40, 0.22 }, { 0.20, 0.78, 0.55 }, { 0.86, 0.42, 0.36 }
local KINDS = { { 0.96, 0.90, 0.66 }, { 0.85, 0.50, 0.80 }, { 0.45, 0.88, 0.80 }, { 0.70, 0.85, 0.40 } }
local TOP, BOTTOM, SIDE, SMALLEST_CELL, LARGEST_CELL = 72, 48, 24, 16, 56
local HELP = "Arrows or WASD  move      Q, E  turn      R  again      + and -  speed: %d turns a second      Esc  quit"
local fonts = {}

local function colour(rgb, alpha) graphics.setColor(rgb[1], rgb[2], rgb[3], alpha or 1) end

local function font(size)
  fonts[size] = fonts[size] or graphics.newFont(size)
  return fonts[size]
end

local function write(text, size, rgb, x, y, width, align)
  graphics.setFont(font(size))
  colour(rgb)
  graphics.printf(text, math.floor(x), math.floor(y), width, align)
end

-- Where a character is drawn: short of its cell, and of its facing, by the part of the turn that is left.
local function glide(game, one)
  local left = math.max(game.rules.turn - game.clock, 0)
  return one.pose[1] + 0.5 - one.step[1] * left, one.pose[2] + 0.5 - one.step[2] * left, one.pose[3] - one.turn * left
end

local function draw_ground(game, left, top, right, bottom)
  for y = math.floor(top), math.floor(bottom) do
    for x = math.floor(left), math.floor(right) do
      local is_wall = game:is_wall(x, y)
      colour(is_wall and WALL or (x + y) % 2 == 0 and FLOOR or GRID)
      graphics.rectangle("fill", x, y, 1, 1)
      if is_wall and not game:is_wall(x, y - 1) then
        colour(LEDGE)
        graphics.rectangle("fill", x, y, 1, 0.14)
      elseif tonumber(game:ground_at(x, y)) then
        colour(MUD, 0.16 + 0.05 * game:ground_at(x, y))
        graphics.rectangle("fill", x, y, 1, 1)
      end
    end
  end
end

local function zone_colour(data, index)
  return index - 1 == data.exit_zone and EXIT or index - 1 == data.pen and PEN or MUTED
end

local function draw_zones(data)
  graphics.setLineWidth(0.06)
  for index, zone in ipairs(data.zones) do
    local rgb = zone_colour(data, index)
    colour(rgb, rgb == MUTED and 0.05 or 0.2)
    graphics.rectangle("fill", zone.x, zone.y, zone.width, zone.height)
    colour(rgb, rgb == MUTED and 0.3 or 0.9)
    graphics.rectangle("line", zone.x + 0.03, zone.y + 0.03, zone.width - 0.06, zone.height - 0.06)
  end
end

-- A kind of which there are many is a dot, and any other a diamond.
local function draw_items(game)
  local data, numbers, counts = game.data, {}, {}
  for number, kind in ipairs(data.kinds) do numbers[kind], counts[number] = number, 0 end
  for _, group in ipairs(data.items) do counts[group.kind + 1] = counts[group.kind + 1] + #group.xs end
  for _, item in ipairs(game.items) do
    local number = numbers[item[3]]
    local is_dot = counts[number] > 20
    colour(KINDS[(number - 1) % #KINDS + 1])
    graphics.circle("fill", item[1] + 0.5, item[2] + 0.5, is_dot and 0.11 or 0.32, is_dot and 16 or 4)
  end
end

local function draw_view(data, one)
  colour(ROLES[one.agent.role], 0.13)
  for _, cell in ipairs(one.view) do graphics.rectangle("fill", cell[1] % data.width, cell[2] % data.height, 1, 1) end
end

local function draw_trail(one)
  for index = 2, #one.trail do
    colour(ROLES[one.agent.role], 0.4 - 0.045 * index)
    graphics.circle("fill", one.trail[index][1] + 0.5, one.trail[index][2] + 0.5, 0.17 - 0.012 * index, 16)
  end
end

-- Hunters are square and prey are round, so that they differ in more than colour.
local function draw_body(one, alpha)
  colour(ROLES[one.agent.role], alpha)
  for _, part in ipairs(one.agent.bodies[1].cells) do
    if one.agent.role == "prey" then
      graphics.circle("fill", part.x, part.y, 0.42, 32)
    elseif #one.agent.bodies[1].cells > 1 then
      graphics.rectangle("fill", part.x - 0.5, part.y - 0.5, 1, 1)
    else
      graphics.rectangle("fill", part.x - 0.41, part.y - 0.41, 0.82, 0.82, 0.18, 0.18, 8)
    end
  end
end

local function draw_eyes(ahead, alpha)
  for side = -0.16, 0.16, 0.32 do
    colour(TEXT, alpha)
    graphics.circle("fill", side, -0.06, 0.125, 16)
    colour(BACK, alpha)
    graphics.circle("fill", side + 0.05 * ahead[1], -0.06 + 0.05 * ahead[2], 0.07, 16)
  end
end

local function draw_character(game, one, x, y, facing)
  local since = one.caught_at and math.max(game.clock - one.caught_at + 0.4, 0) or 0
  graphics.push()
  graphics.translate(x, y)
  if one == game.player or since > 0 then
    colour(ROLES.prey, math.max(0.22 - since * 0.06, 0))
    graphics.circle("fill", 0, 0, 0.72 + since * 0.8 + 0.06 * math.sin(love.timer.getTime() * 5), 48)
  end
  graphics.rotate(facing * math.pi / 2)
  draw_body(one, math.max(1 - since, 0))
  graphics.rotate(-facing * math.pi / 2)
  graphics.scale(math.min(math.sqrt(#one.agent.bodies[1].cells), 1.5))
  if not one.agent.is_obstacle then draw_eyes(STEPS[game.rules:heading_of(one.agent.name)], math.max(1 - since, 0)) end
  graphics.pop()
end

local function draw_cast(game)
  local data, copies = game.data, game.data.edges == "wrap" and 1 or 0
  for _, one in ipairs(game.cast) do
    draw_view(data, one)
    if not one.caught_at then draw_trail(one) end
  end
  for _, one in ipairs(game.cast) do
    local x, y, facing = glide(game, one)
    for across = -copies, copies do
      for down = -copies, copies do
        draw_character(game, one, x + across * data.width, y + down * data.height, facing)
      end
    end
  end
end

-- In pixels, so that the text is sharp. A character's first mood is its usual one, and is not shown.
local function draw_moods(game, cell)
  for _, one in ipairs(game.cast) do
    local mood = game.rules:mood_of(one.agent.name)
    if mood ~= one.agent.moods[1] and not one.caught_at then
      local x, y = glide(game, one)
      write(mood:match("^%C*"), 12, TEXT, x * cell - 200, (y - 0.5) * cell - 15, 400, "center")
    end
  end
end

local function draw_zone_names(data, cell)
  for index, zone in ipairs(data.zones) do
    local x, y = (zone.x + zone.width / 2) * cell, zone.y * cell - (zone.y > 0 and 15 or -3)
    write(zone.name:match("^%C*"), 12, zone_colour(data, index), x - 200, y, 400, "center")
  end
end

-- Along one axis: the first cell in view, and how many are.
local function frame(game, side, room, focus)
  if game.data.edges == "open" then return focus - room / 2, room end
  room = math.min(room, side)
  return math.max(0, math.min(focus - room / 2, side - room)), room
end

local function draw_board(game, width, height)
  local data, x, y = game.data, glide(game, game.player)
  local cell = math.floor(math.max(SMALLEST_CELL, math.min(width / data.width, height / data.height, LARGEST_CELL)))
  local left, columns = frame(game, data.width, width / cell, x)
  local top, rows = frame(game, data.height, height / cell, y)
  x, y = math.floor(SIDE + (width - columns * cell) / 2), math.floor(TOP + (height - rows * cell) / 2)
  colour(data.edges == "walls" and WALL or GRID)
  graphics.rectangle("fill", x - 4, y - 4, columns * cell + 8, rows * cell + 8, 6)
  graphics.setScissor(x, y, columns * cell, rows * cell)
  graphics.push()
  graphics.translate(x - math.floor(left * cell), y - math.floor(top * cell))
  graphics.push()
  graphics.scale(cell)
  draw_ground(game, left, top, left + columns, top + rows)
  draw_zones(data)
  draw_items(game)
  draw_cast(game)
  graphics.pop()
  draw_zone_names(data, cell)
  draw_moods(game, cell)
  graphics.pop()
  graphics.setScissor()
end

local function draw_banner(title, hint, x, y)
  local _, lines = font(14):getWrap(hint, 400)
  colour(BACK, 0.92)
  graphics.rectangle("fill", x - 220, y, 440, 76 + #lines * font(14):getHeight(), 14)
  write(title, 24, TEXT, x - 220, y + 17, 440, "center")
  write(hint, 14, MUTED, x - 200, y + 55, 400, "center")
end

local function verdict(game)
  if game.outcome == "caught" then
    return ("%s in turn %d"):format(game.data.pen >= 0 and "Penned" or "Caught", game.player.caught_at)
  end
  if game.outcome == "won" then return ("You won in turn %d"):format(game.rules.turn) end
  return game.outcome == "late" and "Time is up: nobody won" or "You escaped"
end

local function progress(game)
  local data = game.data
  local turn = ("Turn %d of %d"):format(game.rules.turn, data.turns)
  if data.needed == 0 then return turn end
  return ("Taken %d of %d      %s"):format(math.min(game.taken, data.needed), data.needed, turn)
end

return function(game, turns_a_second)
  local width, height = graphics.getDimensions()
  local inner, turns = width - 2 * SIDE, game.data.turns
  graphics.clear(BACK)
  draw_board(game, inner, height - TOP - BOTTOM)
  write(game.data.name:match("^%C*"), 20, TEXT, SIDE, 14, 1e6, "left")
  write(progress(game), 14, MUTED, SIDE, 20, inner, "right")
  write(HELP:format(turns_a_second), 12, MUTED, SIDE, height - 32, inner, "center")
  colour(WALL)
  graphics.rectangle("fill", SIDE, 48, inner, 3)
  colour(ROLES.prey)
  graphics.rectangle("fill", SIDE, 48, inner * game.rules.turn / turns, 3)
  local banner_y = game.player.pose[2] < game.data.height / 2 and height - BOTTOM - 130 or TOP + 38
  if not game.has_begun then
    local task = game.data.prey_goal:gsub("^%l", string.upper) .. ".\nAn arrow key begins."
    draw_banner("You are the prey with the halo", task, width / 2, banner_y)
  elseif game.outcome then
    draw_banner(verdict(game), "R plays again.", width / 2, banner_y)
  end
end
