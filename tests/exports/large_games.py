"""Levels and teams as designers make them, and games in which a player walks about among them."""

import random
from itertools import cycle
from pathlib import Path

import numpy as np

from tests import mazes
from tests.exports.kinds import random_team
from tests.scenarios import build, hunter, prey
from xolemas_core.game.stepped_game import SteppedGame
from xolemas_core.model import Action, Team

REAL_LEVELS = Path(__file__).parents[3] / "shared" / "levels" / "movingai"
_REAL = {64: "room-64-64-8.map", 256: "Berlin_1_256.map"}
_STEPS = Action.N, Action.E, Action.S, Action.W
_MAZE_TACTICS = ["chase", "cut-off", "spread-out", "keep-away", "wait", "ambush"]


def rooms(seed, side):
    """Rooms of many sizes, each joined by a corridor to its neighbours in two directions."""
    rng, is_floor, middles = random.Random(seed), np.zeros((side, side), bool), {}
    for left in range(0, side, 16):
        for top in range(0, side, 16):
            width, height = rng.randint(5, 13), rng.randint(5, 13)
            x, y = left + rng.randint(1, 15 - width), top + rng.randint(1, 15 - height)
            is_floor[y : y + height, x : x + width] = True
            middles[left, top] = x + rng.randrange(width), y + rng.randrange(height)
    for (left, top), (x, y) in middles.items():
        for to_x, to_y in filter(None, map(middles.get, [(left + 16, top), (left, top + 16)])):
            is_floor[y, min(x, to_x) : max(x, to_x) + 1] = True
            is_floor[min(y, to_y) : max(y, to_y) + 1, to_x] = True
    return "\n".join(map("".join, np.where(is_floor, ".", "#")))


def levels(side):
    """By name. The real one, from the Moving AI benchmarks, is left out if it is not here."""
    corridors = mazes.braided(1, side // 2 - 1, side // 2 - 1, 0.1).split()
    found = {
        "open": "\n".join(["." * side] * side),
        "scattered": mazes.scattered(1, side, side, 0.2),
        "rooms": rooms(1, side),
        "maze": "\n".join(row.ljust(side, "#") for row in [*corridors, ""]),
    }
    if side in _REAL and (real := REAL_LEVELS / _REAL[side]).exists():
        rows = real.read_text().splitlines()[4:]
        found["real"] = "\n".join("".join(".#"[mark != "."] for mark in row) for row in rows)
    return found


def _scenario(rows, hunters, rules, **more):
    """`rules` has a list for each hunter, and is gone through again if there are more hunters."""
    coaching = [
        {"agent": one["name"], "when": {}} | rule
        for one, own in zip(hunters, cycle(rules))
        for rule in own
    ]
    player = prey("random", "player", brain="flee-path", actions="4-way")
    return build(*hunters, player, world={"map": rows}, coaching=coaching, turns=1000, **more)


def _hunters(count, **traits):
    wise = mazes.WISE | {"tactics": _MAZE_TACTICS} | traits
    return [hunter("random", f"h{number}", **wise) for number in range(count)]


def chasers(rows, count):
    """All chase, with diagonal steps too."""
    return _scenario(rows, _hunters(count, actions="8-way"), [[{"action": "chase"}]]), Team()


def ghosts(rows, count, **traits):
    """They chase, cut off, ambush and keep away, as in Four ghosts."""
    rules = [
        [{"action": "chase"}],
        [{"action": "cut-off"}],
        [{"when": {"steps": [0, 2]}, "action": "chase"}, {"action": "ambush", "distance": 6}],
        [{"when": {"steps": [0, 4]}, "action": "keep-away"}, {"action": "cut-off"}],
    ]
    return _scenario(rows, _hunters(count, **traits), rules), Team()


def arcade(rows, count):
    """The same ghosts, who never step straight back, and so plan their ways."""
    return ghosts(rows, count, reverses=False)


def in_mud(rows, count):
    """The same ghosts, on a level where patches of the floor are slow."""
    marks = (
        ("3" if mark == "." and x % 16 < 4 and y % 16 < 4 else mark for x, mark in enumerate(row))
        for y, row in enumerate(rows.split())
    )
    return ghosts("\n".join(map("".join, marks)), count)


def guards(rows, count):
    """With cones. They patrol or search, call each other, and search where they lost the player."""
    tactics = ["chase", "cut-off", "patrol", "search"]
    senses = {"sight": 8, "sight_arc": 100, "hearing": 3, "signals": ["there"], "tells": True}
    pack = _hunters(count, tactics=tactics, moods=["calm", "alert"], **senses)
    rng, floor = random.Random(1), _main_floor(rows)
    for one in pack:
        one["patrol"] = [list(cell) for cell in rng.sample(floor, 4)]
    rules = [
        [
            {"when": {"contact": "seen"}, "action": "chase", "signal": "there", "become": "alert"},
            {"when": {"contact": "remembered"}, "action": called, "become": "alert"},
            {"when": {"mood": "alert", "mood_turns": [0, 60]}, "action": "search"},
            {"action": at_ease, "become": "calm"},
        ]
        for called, at_ease in (("chase", "patrol"), ("cut-off", "patrol"), ("chase", "search"))
    ]
    return _scenario(rows, pack, rules), Team()


def cards(rows, count):
    """Each has all senses, and 40 cards that are drawn at random."""
    scenario = _scenario(rows, _hunters(count), [[]])
    return scenario, random_team(scenario, random.Random(1), 40)


def _all_use(tactic, rows, count):
    return _scenario(rows, _hunters(count, tactics=[tactic]), [[{"action": tactic}]]), Team()


def circling(rows, count):
    return _all_use("circle", rows, count)


def cornering(rows, count):
    return _all_use("corner", rows, count)


def outwitting(rows, count):
    return _all_use("outwit", rows, count)


TEAMS = chasers, ghosts, arcade, guards, cards
COSTLY_TEAMS = in_mud, circling, cornering, outwitting


def _steps_to(floor, target):
    steps, queue = {target: 0}, [target]
    for x, y in queue:
        for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if cell in floor and cell not in steps:
                steps[cell] = steps[x, y] + 1
                queue.append(cell)
    return steps


def _floor_of(rows):
    return {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "#"}


def _main_floor(rows):
    """The cells of the largest part of the floor that hangs together."""
    left, parts = _floor_of(rows.split()), []
    while len(left) > max(map(len, parts), default=0):
        parts.append(list(_steps_to(left, min(left))))
        left -= set(parts[-1])
    return max(parts, key=len)


def _step_down(steps, x, y):
    return min(_STEPS, key=lambda one: steps.get((x + one.step[0], y + one.step[1]), np.inf))


def walked_games(scenario, team, turns):
    """Games of the engine with so many turns in all, from random starts.

    The player walks to the start of one hunter after another, so that they meet.
    """
    floor, games = _floor_of(scenario.world.terrain), []
    engine = SteppedGame(scenario, team, 0)
    while turns > 0:
        engine.restart(len(games))
        *goals, _ = (tuple(pose[:2]) for pose in engine.game.trace[0].values())
        ways, moves = (_steps_to(floor, goal) for goal in cycle(goals)), []
        steps = next(ways)
        while not engine.is_over and len(moves) < turns:
            x, y, _ = engine.poses[-1].tolist()
            steps = steps if steps.get((x, y)) else next(ways)
            moves.append(_step_down(steps, x, y))
            engine.advance({"player": moves[-1]})
        boards = [
            {name: [x, y, facing.name] for name, (x, y, facing) in board.items()}
            for board in engine.game.trace
        ]
        games.append({"boards": boards, "moves": [move.value for move in moves]})
        turns -= len(moves)
    return games
