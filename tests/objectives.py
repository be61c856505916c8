"""Generated games with objectives, for tests and benchmarks."""

import random
from dataclasses import replace
from functools import cache

from tests.mazes import WISE, braided, floor_of
from tests.scenarios import build, hunter, prey
from xolemas_core.model import Conditions, Contact, Pose, Rule, Sap, Tactic, Team

_SIDES = (0, -1), (1, 0), (0, 1), (-1, 0)


def pasture(seed, sheep=None, dogs=2, **more):
    """An open field with a pen of 4 by 4 away from its walls, and a slower sheep that flees."""
    chance = random.Random(seed)
    width, height = chance.randint(18, 30), chance.randint(14, 22)
    pen = [chance.randint(4, width - 8), chance.randint(4, height - 8), 4, 4]
    return build(
        *(hunter("random", f"dog {n + 1}", **WISE | more) for n in range(dogs)),
        prey("random", "sheep", **{"sight": 4, "speed": 70} | (sheep or {})),
        world={"width": width, "height": height},
        zones=[{"name": "pen", "area": pen}],
        goal="herd",
        pen="pen",
    )


def without_dead_ends(rows, seed):
    """The maze with one more wall opened at each dead end."""
    chance, cells = random.Random(seed), [list(row) for row in rows.split()]
    for y in range(1, len(cells), 2):
        for x in range(1, len(cells[0]), 2):
            walls = [(x + dx, y + dy) for dx, dy in _SIDES if cells[y + dy][x + dx] == "#"]
            inner = [
                (a, b) for a, b in walls if 0 < a < len(cells[0]) - 1 and 0 < b < len(cells) - 1
            ]
            if len(walls) == 3:
                column, row = chance.choice(inner)
                cells[row][column] = "."
    return "\n".join(map("".join, cells))


def heist(seed, thief=None, **guards):
    """A braided maze with two gems and an exit, and two slower guards with sight 6."""
    rows = without_dead_ends(braided(seed, 10, 7, 0.1), seed)
    *gems, door = random.Random(seed).sample(sorted(floor_of(rows)), 3)
    guards = WISE | {"sight": 6, "speed": 75} | guards
    return build(
        *(hunter("random", f"guard {n + 1}", **guards) for n in range(2)),
        prey("random", "thief", **{"brain": "seek", "actions": "4-way"} | (thief or {})),
        world={"map": rows},
        zones=[{"name": "exit", "area": [*door, 1, 1]}],
        items=[{"kind": "gem", "at": list(map(list, gems))}],
        prey_wins={"collect": "all", "reach": "exit"},
    )


def patrolled(seed):
    """That heist, with guards that walk past a gem and the exit until they notice something."""
    scenario = heist(seed)
    level, door = scenario.level, scenario.level.zones[0].area[:2]
    guards = [
        replace(guard, patrol=(item.cell, door))
        for guard, item in zip(level.learning_hunters, level.all_items, strict=True)
    ]
    unaware = Conditions(contact=frozenset({Contact.UNKNOWN}))
    rules = [Rule(guard.name, unaware, (Tactic.PATROL,)) for guard in guards]
    choice = Tactic.CHASE, Tactic.CUT_OFF, Tactic.AMBUSH, Tactic.GUARD
    rules += [Rule(guard.name, Conditions(), choice, target="gem") for guard in guards]
    return scenario.with_level(agents=(*guards, level.agent("thief"))).with_coaching(
        rules=tuple(rules)
    )


@cache
def generated(seed):
    """A small game that mixes items, zones, goals, slow ground and the keys that go with them."""
    chance = random.Random(seed)
    rows = "".join(
        chance.choice("234") if mark == "." and chance.random() < 0.1 else mark
        for mark in braided(seed, 5, 4, 0.6)
    )
    floor = floor_of(braided(seed, 5, 4, 0.6))
    starts = iter(chance.sample(floor, 4))
    zones = [{"name": name, "area": [*chance.choice(floor), 2, 2]} for name in ("exit", "pen")]
    goal = chance.choice([{}, {}, {"goal": "immobilise"}, {"goal": "herd", "pen": "pen"}])
    objective = chance.choice(
        [{"collect": "all"}, {"collect": 2, "reach": "exit"}, {"reach": "h1"}]
    )
    orders = [("chase", None), ("guard", "gem"), ("guard", "exit"), ("herd", "pen")]
    conditions = {"heard": ["alarm"]}, {"taken": [1, 2]}, {"in": "pen"}, {"quarry_in": "exit"}, {}
    coaching = [
        {"agent": name, "when": when, "action": action} | ({"target": target} if target else {})
        for name in ("h1", "h2")
        for when, (action, target) in zip(conditions, chance.choices(orders, k=5), strict=True)
    ]
    pack = [
        hunter(
            next(starts),
            name,
            reverses=chance.random() < 0.5,
            speed=chance.choice([40, 100]),
            **WISE,
        )
        for name in ("h1", "h2")
    ]
    runner = {"brain": "seek"} if seed % 2 else {"brain": "learn"} | WISE
    agents = [*pack, prey(next(starts), "p1", bolts=chance.choice([0, 1]), **runner)]
    agents += [prey(next(starts), "p2", sight=3)] * chance.randint(0, 1)
    chance.shuffle(agents)
    return build(
        *agents,
        world={"map": rows},
        zones=zones,
        items=[
            {"kind": "gem", "at": chance.sample(floor, 3)},
            {"kind": "bell", "at": chance.sample(floor, 3), "signal": "alarm", "lasts": 6},
        ],
        coaching=coaching + [{"agent": "p1", "when": {}, "action": "advance"}] * (seed % 2 == 0),
        prey_wins=objective,
        turns=80,
        **goal,
    )


def all_obey(scenario, tactic, target=""):
    """A team in which every learning hunter has just one order."""
    board = scenario.level.in_order(
        scenario.level.start | {a.name: a.start or _anywhere(scenario) for a in scenario.agents}
    )
    hunters = scenario.level.learning_hunters
    return Team(tuple(Sap(a.name, board, tactic, target=target) for a in hunters))


def _anywhere(scenario):
    return Pose(*scenario.world.nearest_floor((0, 0)))
