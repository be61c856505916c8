"""The runtimes' quick ways of working things out, against plain ones."""

import math
import random
from collections import Counter
from itertools import product

import pytest

from tests import mazes
from tests.exports.kinds import described_as_large, tactics
from tests.exports.large_games import COSTLY_TEAMS, TEAMS, levels, walked_games
from tests.exports.runtimes import python_runtime
from tests.scenarios import build, hunter, prey, shipped
from xolemas_core.export.portable import planning
from xolemas_core.export.portable.actions import (
    DX,
    DY,
    FIRST_STEP,
    LAST_STEP,
    NONE,
    STAY,
    step_back,
)
from xolemas_core.export.portable.boards import place_agent
from xolemas_core.export.portable.cornering import Room, _room_left
from xolemas_core.export.portable.detours import PARKED, action_past, route_past
from xolemas_core.export.portable.ground import open_steps
from xolemas_core.export.portable.paths import path_length, steps_within
from xolemas_core.export.portable.planning import is_on_route
from xolemas_core.export.portable.sight import (
    _is_line_clear_anywhere,
    has_clear_line,
    is_in_view,
)
from xolemas_core.export.portable.terrain import (
    allows,
    cell_index,
    clears_corners,
    fits,
    is_solid,
    offset_x,
    offset_y,
    overlaps,
    wrap_x,
    wrap_y,
)
from xolemas_core.export.portable.views import cells_in_view
from xolemas_core.export.runtime_data import describe
from xolemas_core.model import Team

Game = python_runtime()["Game"]


def cells_of(grid, margin=0):
    return list(product(range(-margin, grid.width + margin), range(-margin, grid.height + margin)))


def plain_steps_to(grid, agent, target):
    """By a breadth-first search that keeps nothing."""
    body = agent.traits.bodies[0] if agent.traits.is_small else agent.body

    def is_free(x, y):
        is_clear = not any(overlaps(grid, body, x, y, other) for other in grid.loose)
        return is_clear and fits(grid, body, x, y)

    ends = [(wrap_x(grid, target[0] - c.x), wrap_y(grid, target[1] - c.y)) for c in body.cells]
    queue = [target] if agent.traits.is_small else [end for end in ends if is_free(*end)]
    found = dict.fromkeys(queue, 0)
    for x, y in queue:
        for step in agent.traits.steps:
            cell = wrap_x(grid, x - DX[step]), wrap_y(grid, y - DY[step])
            if cell not in found and is_free(*cell) and clears_corners(grid, body, *cell, step):
                found[cell] = found[x, y] + 1
                queue.append(cell)
    return found


def check_distances(game, rng, met):
    grid = game._world.grid
    cells, no_way = cells_of(grid, 0 if grid.wraps else 1), grid.width * grid.height
    for agent in game._world.movers:
        for target in rng.sample(cells, 2):
            plain = plain_steps_to(grid, agent, target)
            for cell in rng.sample(cells, 25):
                most, steps = rng.choice([0, 2, 6, 12]), plain.get(cell, no_way)
                bounded = steps_within(grid, agent, *cell, *target, most)
                assert bounded == steps or (steps > most and bounded >= no_way)
                assert min(path_length(grid, agent, *cell, *target), no_way) == steps
                exits = [step for step in agent.traits.steps if allows(grid, agent, *cell, step)]
                assert list(open_steps(grid, agent, agent.body, *cell)) == exits
            met["climbs"] += any(one.has_climbed and one.target != NONE for one in grid.searches)


def scattered_level(seed):
    """With any share of walls, down to none, and a body of one cell or of four."""
    rng = random.Random(seed)
    rows = mazes.scattered(seed, rng.randint(9, 24), rng.randint(9, 16), seed % 4 / 10)
    moves = mazes.WISE | {"actions": rng.choice(["4-way", "8-way", ["NE", "SW", "E", "W"]])}
    big = [hunter("random", "big", **moves, shape="##\n##")] * (seed % 4 < 2)
    world = {"map": rows, "edges": rng.choice(["walls", "wrap"])}
    agents = hunter("random", **moves), *big, prey("random")
    return build(*agents, world=world, cut_corners=rng.random() < 0.5), Team()


@pytest.mark.parametrize("kind", [tactics, scattered_level])
def test_distances_are_those_of_a_plain_search_also_as_doors_open_and_close(kind):
    met = Counter()
    for seed in range(10):
        rng, game = random.Random(seed), Game(data=described_as_large(*kind(seed)))
        grid = game._world.grid
        doors = rng.sample(cells_of(grid), 3)
        check_distances(game, rng, met)
        for door in (*doors, *doors):
            game.set_wall(*door, not grid.walls[cell_index(grid, *door)])
            check_distances(game, rng, met)
        assert grid.changed_count == sum(len(one.body.cells) for one in grid.loose)
    assert met["climbs"] > 20


def test_a_hierarchy_still_gives_exact_distances_while_a_few_walls_are_open():
    met = Counter()
    for seed in range(8):
        rng, edges = random.Random(seed), ("walls", "wrap")[seed % 2]
        rows = mazes.braided(seed, 8, 5, 0) if seed < 4 else mazes.scattered(seed, 17, 11, 0.4)
        scenario = mazes.maze(rows, 1, edges=edges, actions=("4-way", "8-way")[seed % 4 // 2])
        game = Game(data=described_as_large(scenario, Team()))
        grid = game._world.grid
        for door in rng.sample([cell for cell in cells_of(grid) if is_solid(grid, *cell)], 8):
            game.set_wall(*door, False)
            check_distances(game, rng, met)
            agent = game._world.agents[0]
            plain = plain_steps_to(grid, agent, door)
            assert {cell: path_length(grid, agent, *cell, *door) for cell in plain} == plain
    assert met["climbs"] > 100


@pytest.mark.parametrize("share", [0, 0.1])
def test_a_quarrys_room_is_the_same_whatever_paths_were_measured_before(share):
    rows = mazes.scattered(3, 30, 20, share)
    data, floor = described_as_large(mazes.maze(rows), Team()), mazes.floor_of(rows)
    totals = []
    for origins in ([], floor[::7]):
        world = Game(data=data)._world
        grid, agent, cells = world.grid, world.agents[0], len(floor)
        for origin in origins:
            path_length(grid, agent, *origin, *floor[0])
        room = Room(1, [cell_index(grid, *cell) for cell in floor], [0] * cells, [99] * cells)
        totals.append(_room_left(grid, agent, room, *floor[0]))
    assert totals[0] == totals[1]


def test_only_a_large_level_with_walls_is_exported_with_a_hierarchy():
    def walkers(scenario):
        return len(describe(scenario, Team())["hierarchies"])

    found = {name: walkers(mazes.maze(rows)) for name, rows in levels(64).items()}
    assert found.pop("open") == walkers(shipped("arcade")) == 0
    assert set(found.values()) == {1}


def test_a_view_holds_the_floor_that_is_seen_cell_by_cell():
    for seed in range(24):
        rng = random.Random(seed)
        eyes = {"sight": rng.choice([2, 5, 9, 40]), "sight_arc": rng.choice([50, 100, 200, 360])}
        rows = mazes.scattered(seed, rng.randint(4, 30), rng.randint(4, 20), 0.2)
        world = {"map": rows, "edges": ("walls", "wrap")[seed % 2]}
        scenario = build(hunter("random", **mazes.WISE | eyes), prey("random"), world=world)
        game = Game(data=describe(scenario, Team()))
        grid, agent = game._world.grid, game._world.agents[0]
        for x, y in rng.sample(cells_of(grid, 1), 5):
            place_agent(game._world, agent, x, y, 0)
            agent.heading = rng.randint(FIRST_STEP, LAST_STEP)
            seen = []
            for cell in cells_of(grid):
                offset = offset_x(grid, cell[0] - x), offset_y(grid, cell[1] - y)
                is_clear = _is_line_clear_anywhere(grid, x, y, *offset)
                assert has_clear_line(grid, x, y, *cell) == is_clear
                is_near_floor = max(map(abs, offset)) <= 12 and not is_solid(grid, *cell)
                if is_near_floor and is_in_view(grid, agent, *cell):
                    seen.append(cell_index(grid, *cell))
            assert sorted(cells_in_view(grid, agent)) == sorted(seen)


@pytest.mark.parametrize("actions", ["4-way", "8-way", ["N", "E", "SW", "S"]])
@pytest.mark.slow
def test_a_plan_that_stops_early_goes_as_the_whole_plan_does(actions, monkeypatch):
    for seed in range(10):
        rng, edges = random.Random(seed), ("walls", "wrap")[seed % 2]
        rows = mazes.scattered(seed, 24, 20, seed % 5 / 12)
        rows = "".join("3" if m == "." and rng.random() < (seed > 6) / 20 else m for m in rows)
        scenario = mazes.maze(rows, 4, edges=edges, actions=actions, reverses=seed % 3 == 0)
        world = Game(data=describe(scenario, Team()))._world
        agent, floor = world.agents[0], mazes.floor_of(rows)
        for _ in range(15):
            for one, cell in zip(world.agents, rng.sample(floor, 5), strict=True):
                place_agent(world, one, *cell, 0)
                one.idle = rng.randrange(2)
            agent.quarry_x, agent.quarry_y = rng.choice(floor)
            agent.goal_x, agent.goal_y = rng.choice(cells_of(world.grid))
            agent.back = (
                STAY if agent.traits.reverses else step_back(rng.choice(agent.traits.steps))
            )
            asked = sorted(floor, key=lambda cell: math.dist(cell, (agent.x, agent.y)))
            answers = []
            for is_hasty in (True, False):
                with monkeypatch.context() as patch:
                    if not is_hasty:
                        patch.setattr(planning, "is_sure", lambda *_: False)
                        patch.setattr(planning, "sure_first_step", lambda *_: NONE)
                        patch.setattr(planning, "is_shut_out", lambda *_: False)
                    firsts = [action_past(world, agent, PARKED, ring) for ring in (0, 3)]
                    route = route_past(world, agent, PARKED)
                    cells = [cell for cell in asked if is_on_route(world.grid, route, *cell)]
                answers.append((firsts, cells))
            assert answers[0] == answers[1]


@pytest.mark.slow
@pytest.mark.parametrize("design", [*TEAMS, *COSTLY_TEAMS])
def test_teams_play_the_games_of_the_engine_on_large_levels(design):
    for rows in levels(64).values():
        scenario, team = design(rows, 5)
        data = describe(scenario, team)
        for played in walked_games(scenario, team, 40):
            game = Game(played["boards"][0], data)
            for move, board in zip(played["moves"], played["boards"][1:], strict=True):
                game.step({"player": move})
                assert game.board == board
