"""Plays out the routes of a play, step for step, while everybody else does as they would."""

import numpy as np

from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.kernels.codes import ACTIONS, NONE, STAY
from xolemas_core.model import Action, DrawnPlay, Pose, Recording, Scenario, Team

_MOST_RETRIES = 40


def rehearse(
    scenario: Scenario, team: Team, play: DrawnPlay
) -> tuple[Recording, dict[str, list[int]]]:
    """Play out the routes of a play. Return the game, and the turns on which each agent chose.

    The turns go up to where the longest route ends. Whoever is done early waits. A step that
    somebody stands in the way of is tried again; the routes end where that does not help.
    """
    routes = {name: list(route) for name, route in play.routes.items()}
    packed = PackedScenario(scenario.without_hesitation, team)
    games, retries = packed.set_games([play.as_drill], 0), 0
    while True:
        turns = {
            name: schedule(scenario, name, play.picture[name], route)
            for name, route in routes.items()
        }
        end = min(max(chosen[-1] for chosen in turns.values()), scenario.level.turns)
        script = np.full((end, len(scenario.agents)), NONE, np.int8)
        for name, route in routes.items():
            number = scenario.agents.index(scenario.agent(name))
            script[:, number] = STAY
            for turn, action in zip(turns[name], route, strict=False):
                script[turn : turn + 1, number] = ACTIONS.index(action)
        packed.workspaces[0] = packed.workspaces[0]._replace(script=script)
        game = packed.record(games)
        lost = [
            loss for name in routes if (loss := _first_loss(game, name, routes[name], turns[name]))
        ]
        if lost:
            turn, name, step = min(lost)
            if retries < _MOST_RETRIES:
                routes[name].insert(step, Action.STAY)
                retries += 1
                continue
            end = turn
        return game, {
            name: [t for t in range(min(end, game.turns)) if name in game.actions[t]]
            for name in routes
        }


def schedule(scenario: Scenario, name: str, start: Pose, route: list[Action]) -> list[int]:
    """Return the turn on which each action of a route is chosen, and last when all are done."""
    agent, world, (x, y, _) = scenario.agent(name), scenario.world, start
    totals = [0]
    for action in route:
        x, y = world.wrap(x + action.step[0], y + action.step[1])
        slowness = world.slowness(x, y) if any(action.step) else 1
        totals.append(totals[-1] + agent.duration(action) * slowness)
    return [100 * turns // agent.speed for turns in totals]


def _first_loss(
    game: Recording, name: str, route: list[Action], turns: list[int]
) -> tuple[int, str, int] | None:
    for step, action in enumerate(route):
        done = turns[step + 1]
        if done >= game.turns or name not in game.trace[done]:
            break
        if action is not Action.STAY and game.trace[done][name] == game.trace[turns[step]][name]:
            return turns[step], name, step
    return None
