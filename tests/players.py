"""Scripted players of distinct styles, which stand in for people.

They share no code with doubles.
"""

import random
from functools import cache

from tests import mazes
from tests.scenarios import build, hunter, prey
from xolemas_core.capture.fingerprints import fingerprint, similarities
from xolemas_core.game.stepped_game import SteppedGame
from xolemas_core.model import Action, Facing, PlayedGame, Scenario
from xolemas_core.model.agent_walk_map import AgentWalkMap
from xolemas_core.model.compared_player import ComparedPlayer, with_stand_ins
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


class Creature:
    """A creature of habit, which plays a prey for its objective.

    It goes for the items in one order and by one way round, which `habit` picks. It dodges the
    hunters that are near, and now and then reacts a step late.
    """

    FORESIGHT, LAPSES, DETOUR = 7, 0.02, 4

    def __init__(self, scenario, name, seed, habit=0):
        self.scenario, self.name, self.level = Scenario(scenario.level), name, scenario.level
        self.agent, self.rng = scenario.agent(name), random.Random(seed)
        self.links, self.order = _habits(self.scenario, name, habit)
        self.pen = self._cells(self.level.pen)
        self.exit = self._cells(self.level.prey_wins.reach)
        self.last, self.known = Action.STAY, {}

    def _cells(self, name):
        zone = self.level.zones_by_name.get(name)
        return {cell for cell in self.links if zone and zone.area.contains(*cell)}

    def choose(self, board, items_left):
        """`items_left` has a flag for each of the level's items."""
        own = board[self.name][:2]
        if not (self.rng.random() < self.LAPSES and self.last in self.links[own]):
            self.last = self._step(board, own, self._aims(own, items_left))
        return self.last

    def _far(self, cell):
        if cell not in self.known:  # far quicker than hashing the scenario
            self.known[cell] = _distances(self.scenario, self.name, cell)
        return self.known[cell]

    def _aims(self, own, items_left):
        left = [self.level.all_items[n].cell for n in self.order if items_left[n]]
        if len(self.order) - len(left) < self.level.items_needed:
            return [cell for cell in left if cell != own] or list(self.links[own].values())
        return sorted(sorted(self.exit), key=self._far(own).get)

    def _step(self, board, own, aims):
        hunters = [
            (self._far(board[one.name][:2]), one.speed / self.agent.speed)
            for one in self.level.opponents(self.agent)
            if self._far(own)[board[one.name][:2]] <= 2 * self.FORESIGHT
        ]
        barred = self.pen | {pose[:2] for pose in board.values()}

        def slack(cell, steps):
            gaps = (far[cell] - pace * (steps + 1) for far, pace in hunters)
            return min(gaps, default=99) - (self.agent.bolts or 0) / 2

        # The cells that it can get to before any hunter, ring by ring, each with its first step.
        rings, seen = [{own: None}], set(barred)
        for steps in range(1, 1 + (self.FORESIGHT if hunters else 1)):
            rings.append({})
            for cell, first in rings[-2].items():
                for step, there in self.links[cell].items():
                    if there not in seen and not seen.add(there) and slack(there, steps) > 0:
                        rings[-1][there] = first or step
        if not rings[-1] and rings[1]:
            steps = max(number for number, ring in enumerate(rings) if ring)
            return rings[steps][max(rings[steps], key=lambda cell: slack(cell, steps))]
        if not rings[-1]:
            steps = {step: cell for step, cell in self.links[own].items() if cell not in barred}
            return max(steps, key=lambda step: slack(steps[step], 0), default=Action.STAY)
        for aim in aims:
            if near := next((ring[aim] for ring in rings[1:] if aim in ring), None):
                return near
            far = self._far(aim)
            way = min(rings[-1], key=far.get)
            if far[way] + len(rings) - 1 <= far[own] + self.DETOUR:
                return rings[-1][way]
        return rings[-1][min(rings[-1], key=self._far(aims[0]).get)]


@cache
def _habits(scenario, name, habit):
    """Each cell's steps in the order in which they are preferred, and an order of the items."""
    floor, world, rng = _floor(scenario, name), scenario.world, random.Random(habit)
    steps = sorted(rng.sample(floor.steps, len(floor.steps)), key=lambda step: all(step.step))
    cells = [(x, y) for y in range(world.height) for x in range(world.width)]
    links = {
        cell: {step: floor.after(cell, step) for step in steps if floor.allows(cell, step)}
        for cell in cells
        if floor.fits(cell)
    }
    items = scenario.level.all_items
    left, order = rng.sample(range(len(items)), len(items)), []
    here = (scenario.agent(name).start or items[left[0]].cell)[:2]
    while left:
        far = _distances(scenario, name, here)
        order.append(min(left, key=lambda number: far[items[number].cell]))
        left.remove(order[-1])
        here = items[order[-1]].cell
    return links, order


def play_by_habit(scenario, team, name, seed, habit=0):
    """One game on a fair start, which ends for the player when it is caught, as in Play mode."""
    match = SteppedGame.fair(with_stand_ins(scenario, team), team, seed)
    player = Creature(scenario, name, seed, habit)
    names = [agent.name for agent in scenario.agents]
    while not match.is_over and match.status["is_free"][names.index(name)]:
        poses = zip(names, match.poses.tolist(), match.status["is_free"], strict=True)
        board = {one: pose for one, pose, is_free in poses if is_free}
        is_ready = match.is_ready(name)
        match.advance({name: player.choose(board, match.items_left)} if is_ready else {})
    return PlayedGame.of(f"habit {seed}", match.game, name)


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
