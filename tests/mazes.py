"""Mazes for tests and benchmarks, and a plain search to hold the engine's distances against."""

import random
from collections import deque
from itertools import pairwise

from tests.scenarios import agent, build, hunter, prey
from xolemas_core.coaching.route_fitting import fit_play
from xolemas_core.model import (
    MAZE_SENSES,
    Action,
    DrawnPlay,
    Facing,
    FrozenMap,
    Picture,
    Place,
    Pose,
    Sap,
    Tactic,
    Team,
)
from xolemas_core.model.agent_walk_map import AgentWalkMap

WISE = {
    "actions": "4-way",
    "senses": [sense.value for sense in MAZE_SENSES],
    "tactics": [tactic.value for tactic in Tactic],
}
RING = """
#########
#.......#
#.#####.#
#.#####.#
#.......#
#########
"""
PILLARS = "\n".join(
    "".join("#" if x % 4 == 2 and y % 4 == 2 else "." for x in range(21)) for y in range(17)
)
PINCER = {
    "h1": [(5, 8), (13, 8)],
    "h2": [(3, 8), (3, 4), (15, 4), (15, 7)],
    "h3": [(1, 8), (1, 12), (15, 12), (15, 9)],
}
"""On the pillars, round a prey at (15, 8)."""


def scattered(seed, width, height, share=0.25):
    chance = random.Random(seed)
    return "\n".join(
        "".join("#" if chance.random() < share else "." for _ in range(width))
        for _ in range(height)
    )


def maze(rows, hunters=2, brain="flee-path", edges="walls", turns=200, **more):
    pack = (hunter("random", f"h{number + 1}", **WISE | more) for number in range(hunters))
    return build(
        *pack,
        prey("random", brain=brain, actions="4-way"),
        world={"map": rows, "edges": edges},
        turns=turns,
    )


def board(**cells):
    return Picture((name, Pose(*cell)) for name, cell in cells.items())


def all_do(scenario, tactic):
    cell = scenario.world.nearest_floor((0, 0))
    picture = Picture((one.name, Pose(*cell)) for one in scenario.agents)
    return Team(tuple(Sap(one.name, picture, tactic) for one in scenario.level.coachable))


def with_routes(scenario, quarry, corners):
    """A play whose routes pass through some corners, the first of which is the start.

    A corner twice is a pause.
    """
    picture = scenario.level.in_order(
        board(**{name: way[0] for name, way in corners.items()}, **quarry)
    )
    routes = {}
    for name, way in corners.items():
        floor = AgentWalkMap(scenario, name, Facing.N)
        routes[name] = tuple(
            step for leg in pairwise(way) for step in floor.way(*leg) or [Action.STAY]
        )
    play = DrawnPlay("Pincer", picture, FrozenMap(routes))
    return scenario.with_play(play, fit_play(scenario, play))


def steps_to(scenario, name, target):
    """From every cell that has a way there."""
    floor, found, queue = AgentWalkMap(scenario, name, Facing.N), {target: 0}, deque([target])
    while queue:
        cell = queue.popleft()
        for action in floor.steps:
            origin = scenario.world.wrap(cell[0] - action.step[0], cell[1] - action.step[1])
            if origin not in found and floor.fits(origin) and floor.allows(origin, action):
                found[origin] = found[cell] + 1
                queue.append(origin)
    return found


def everything(seed):
    """A small game that uses all the extensions at once, and has no chance."""
    chance, rows = random.Random(seed), scattered(seed, 11, 9, 0.2)
    floor = [
        [x, y] for y, row in enumerate(rows.split()) for x, mark in enumerate(row) if mark == "."
    ]
    cells, senses = chance.sample(floor, 7), [*WISE["senses"], "offsets"]

    def traits():
        limits = {"sight": chance.randint(2, 5)} if chance.random() < 0.6 else {}
        return {
            "speed": chance.choice([100, 80, 55]),
            "actions": chance.choice(["4-way", "8-way"]),
            **limits,
        }

    def wise():
        return (
            WISE
            | traits()
            | {
                "senses": chance.sample(senses, 4),
                "signals": ["now", "here"][: chance.randint(0, 2)],
            }
        )

    scenario = build(
        hunter(cells[0], "h1", **wise()),
        hunter(cells[1], "h2", **wise()),
        agent("spy", "bystander", cells[2], brain="learn", **wise()),
        *(
            prey(cells[3 + n], f"p{n}", brain=chance.choice(["flee-path", "cunning"]), **traits())
            for n in range(1 + seed % 2)
        ),
        world={"map": rows, "edges": chance.choice(["walls", "wrap"])},
        turns=60,
        cut_corners=chance.random() < 0.5,
    )
    return scenario.with_level(places=(Place("a", tuple(cells[5])), Place("b", tuple(cells[6]))))


def braided(seed, columns, rows, loops):
    """A maze of corridors one cell wide, in which a share of the inner walls are opened again."""
    chance = random.Random(seed)
    cells = [["#"] * (2 * columns + 1) for _ in range(2 * rows + 1)]
    cells[1][1], path = ".", [(1, 1)]
    while path:
        x, y = path[-1]
        onward = [
            (x + dx, y + dy)
            for dx, dy in ((2, 0), (-2, 0), (0, 2), (0, -2))
            if 0 < x + dx < 2 * columns and 0 < y + dy < 2 * rows and cells[y + dy][x + dx] == "#"
        ]
        if not onward:
            path.pop()
            continue
        to_x, to_y = chance.choice(onward)
        cells[to_y][to_x] = cells[(y + to_y) // 2][(x + to_x) // 2] = "."
        path.append((to_x, to_y))
    for y in range(1, 2 * rows):
        for x in range(1 + y % 2, 2 * columns, 2):
            if chance.random() < loops:
                cells[y][x] = "."
    return "\n".join(map("".join, cells))


def floor_of(rows):
    return [[x, y] for y, row in enumerate(rows.split()) for x, m in enumerate(row) if m == "."]


def walled_off(seed=None):
    """A prey in a narrow den that no hunter fits into. Only one behind a wall can scare it out.

    Without a seed it is the level on which the learner first got stuck.
    """
    sizes, (across, far, near) = (28, 32, 11, 2), (12, (24, 29), 12)
    if seed is not None:
        draw = random.Random(seed).randint
        sizes = width, _, _, _ = draw(22, 32), draw(30, 34), draw(7, 12), draw(1, 2)
        across, far, near = draw(7, width - 8), (draw(2, width - 3), 28), draw(5, width - 6)
    width, height, depth, thickness = sizes
    rows = [["."] * width for _ in range(height)]
    for y in range(22 - depth, 22):
        rows[y][across - 2 : across + 3] = "##.##"
    for y in range(22, 22 + thickness):
        rows[y] = ["#"] * width
    big = {"shape": "###\n###\n###"}
    return build(
        hunter(list(far), "far", **big),
        hunter([near, 20 - depth], "near", **big),
        prey([across, 21]),
        world={"map": "\n".join(map("".join, rows))},
        turns=150,
    )
