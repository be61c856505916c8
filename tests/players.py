"""Scripted players of distinct styles, which stand in for people.

They share no code with doubles.
"""

import random
from functools import cache

from tests import mazes
from tests.scenarios import build, hunter, prey
from xolemas_core.capture.fingerprints import fingerprint, similarities
from xolemas_core.game.stepped_game import SteppedGame
from xolemas_core.model import Action, Facing, PlayedGame
from xolemas_core.model.agent_walk_map import AgentWalkMap
from xolemas_core.model.compared_player import ComparedPlayer
from xolemas_core.study.likeness import played_games_of


@cache
def _floor(scenario, name):
    return AgentWalkMap(scenario, name, Facing.N)


@cache
def _distances(scenario, name, origin):
    floor, found, edge = _floor(scenario, name), {origin: 0}, [origin]
    for cell in edge:
        for there in (floor.after(cell, step) for step in floor.steps):
            if (
                there not in found
                and scenario.world.contains(*there)
                and not scenario.world.is_wall(*there)
            ):
                found[there] = found[cell] + 1
                edge.append(there)
    return found


class Situation:
    def __init__(self, scenario, name, board, past, rng):
        agent, floor, own = scenario.agent(name), _floor(scenario, name), board[name][:2]
        others = [
            board[other.name][:2]
            for other in scenario.level.opponents(agent)
            if other.name in board
        ]
        sign, self.past, self.rng = -1 if agent.role == "prey" else 1, past, rng

        def cost(cell):
            steps = min(_distances(scenario, name, other).get(cell, 999) for other in others)
            return sign * steps, sign * min(
                (cell[0] - x) ** 2 + (cell[1] - y) ** 2 for x, y in others
            )

        self.steps = [step for step in floor.steps if floor.allows(own, step)] or [Action.STAY]
        costs = {step: cost(floor.after(own, step)) for step in self.steps}
        self.best, self.apart = min(costs, key=costs.get), abs(cost(own)[0])
        self.good = [step for step in self.steps if costs[step][0] <= costs[self.best][0]]
        self.last = past[-1] if past else None


def direct(now):
    return now.best


def sloppy(now):
    return now.rng.choice(now.steps) if now.rng.random() < 0.45 else now.best


def halting(now):
    """Stops to think after every few moves."""
    return Action.STAY if len(now.past) % 4 == 3 else now.best


def weaving(now):
    """Never the same step twice."""
    others = [step for step in now.good if step != now.last] or [
        step for step in now.steps if step != now.last
    ]
    return now.rng.choice(others or now.steps)


def cautious(now):
    """Keeps going straight where that is as good, and dithers while the other side is far."""
    if now.apart > 5:
        return now.rng.choice([Action.STAY, *now.steps])
    return now.last if now.last in now.good else now.best


def lurking(now):
    """Sits still in long spells while the other side is far."""
    is_resting = now.rng.random() < (0.85 if now.last is Action.STAY else 0.2)
    return Action.STAY if now.apart > 3 and is_resting else now.best


def lapping(now):
    """Runs straight and turns right at walls, whatever happens."""
    x, y = now.last.step if now.last not in (None, Action.STAY) else (1, 0)
    wishes = ((x, y), (-y, x), (y, -x), (-x, -y))
    return next((step for wish in wishes for step in now.steps if step.step == wish), now.best)


def circling(now):
    """Laps until the other side is near."""
    return now.best if now.apart <= 2 else lapping(now)


def field(actions="8-way"):
    """Open ground, random starts and a slow prey."""
    agents = hunter("random", actions=actions), prey("random", actions=actions, takes=2)
    return build(*agents, world={"width": 24, "height": 18}, turns=150)


def maze():
    return mazes.maze(mazes.PILLARS, hunters=2)


def play_as(style, scenario, team, name, seed):
    match, past, rng = SteppedGame(scenario, team, seed), [], random.Random(seed)
    while not match.is_over:
        is_ready = match.is_ready(name)
        past += (
            [style(Situation(scenario, name, match.game.trace[-1], past, rng))] if is_ready else []
        )
        match.advance({name: past[-1]} if is_ready else {})
    return PlayedGame.of(f"{style.__name__} {seed}", match.game, name, style.__name__)


def games_of(style, scenario, name, count=20, first=1000, team=None):
    return [
        play_as(style, scenario, team or scenario.coaching.team, name, first + seed)
        for seed in range(count)
    ]


def tell_apart(scenario, name, doubles, teachers, games):
    """float[double, teacher]: how alike they play, with the doubles on new starts."""
    played = [
        played_games_of(scenario, scenario.coaching.team, name, ComparedPlayer("", one), games, 5)
        for one in doubles
    ]
    return similarities([fingerprint(takes) for takes in (*played, *teachers)])[
        : len(doubles), len(doubles) :
    ]
