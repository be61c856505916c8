"""The games that the difficulty dial is set on, and what it reads from them."""

import math
from typing import NamedTuple

import numpy as np

from xolemas_core.game.allocation import new_trace
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.team_packing import unpack_poses
from xolemas_core.game.trick_packing import with_tricks
from xolemas_core.kernels.arrays import Array, GameBatch, PackedTeams
from xolemas_core.kernels.codes import BRAINS
from xolemas_core.learn.training_games import ordinary_games
from xolemas_core.model import Agent, Brain, Facing, Pose, Scenario, Trick
from xolemas_core.model.agent_walk_map import AgentWalkMap
from xolemas_core.model.difficulty import is_rated_on_varied_games
from xolemas_core.model.stakes import leading_prey

_STALLED_ACTIONS = 8
"""A hunter that gets no farther than the next cell in so many actions has stalled."""


class DialGames(NamedTuple):
    """The games whose rate is set, and those against two tricks that no flaw may reward."""

    ordinary: GameBatch
    standing: GameBatch
    """The prey stands still. There are none where merely staying free wins nothing."""
    pacing: GameBatch
    """Likewise, but it steps to and fro."""

    @classmethod
    def drawn(
        cls, packed: PackedScenario, stream: int, count: int, standing: int, pacing: int = 0
    ) -> "DialGames":
        """Draw so many ordinary games, and so many of each trick on the first of their starts."""
        scenario, ordinary = packed.scenario, rated_games(packed, stream, count)
        tricks = ordinary.part(slice(0 if scenario.level.has_objectives else count))
        still, paced = (tricks.part(slice(some)) for some in (standing, pacing))
        paced = with_tricks(scenario, paced, _paces(scenario, paced))
        return cls(ordinary, played_by(still, Brain.STILL), played_by(paced, Brain.STILL))


def rated_games(packed: PackedScenario, stream: int, count: int) -> GameBatch:
    """Return the games whose rate is set. The packed team must not hesitate, as that is chance."""
    if is_rated_on_varied_games(packed.scenario):
        return ordinary_games(packed, stream, count)
    return packed.games(stream, count)


def played_by(games: GameBatch, brain: Brain) -> GameBatch:
    """Return the same games with another brain for the prey."""
    steering = games.steering.copy()
    steering["stand_in"] = BRAINS.index(brain)
    return games._replace(steering=steering)


def stalled_share(
    packed: PackedScenario, games: GameBatch, learned: PackedTeams | None = None, team: int = 0
) -> float:
    """Return the share of their time that the learning hunters stand or jitter on the spot."""
    scenario, work, played = packed.scenario, packed.workspaces[0], list[Array]()
    trace = new_trace(packed.rules, scenario.level.turns + 1, is_whole=True)

    def play(_: int, part: slice) -> None:
        for game in range(len(games.seeds))[part]:
            result = packed.fill(trace, work, games.part(slice(game, game + 1)), learned, team)
            played.append(trace.poses[: result["turns"] + 1].copy())

    BatchRunner().run(len(games.seeds), play, [work])
    poses, numbers = np.concatenate(played), np.repeat(range(len(played)), [*map(len, played)])
    shares = [
        _stalls(poses[:, scenario.agents.index(hunter)], numbers, _turns_to_stall(hunter))
        / len(poses)
        for hunter in scenario.level.learning_hunters
        if any(any(action.step) for action in hunter.actions) and hunter.hesitate < 1
    ]
    return sum(shares) / max(len(shares), 1)


def _turns_to_stall(hunter: Agent) -> int:
    longest = max(map(hunter.duration, hunter.actions))
    return math.ceil(_STALLED_ACTIONS * longest * 100 / hunter.speed / (1 - hunter.hesitate))


def _stalls(poses: Array, games: Array, span: int) -> int:
    """The turns after which an agent keeps to the spot for a span of turns of the same game."""
    if len(poses) <= span:
        return 0
    low = high = np.stack((poses["x"], poses["y"]))
    covered = 0
    while covered < span:  # each pass doubles the turns that the bounds are taken over
        more = min(covered + 1, span - covered)
        low = np.minimum(low[:, :-more], low[:, more:])
        high = np.maximum(high[:, :-more], high[:, more:])
        covered += more
    return int(((high - low <= 1).all(axis=0) & (games[:-span] == games[span:])).sum())


def _paces(scenario: Scenario, games: GameBatch) -> list[Trick | None]:
    """For each game, a step that the leading prey can take from its start, and the step back."""
    prey = leading_prey(scenario.level)[0]
    floors = {facing: AgentWalkMap(scenario, prey.name, facing) for facing in Facing}
    backs = {(-action.step[0], -action.step[1]): action for action in prey.actions}

    def pace(start: Pose) -> Trick | None:
        floor = floors[start.facing]
        for step in floor.steps:
            if step.step in backs and floor.allows((start.x, start.y), step):
                return Trick(prey.name, lap=(step, backs[step.step]))
        return None

    return list(map(pace, unpack_poses(games.starts[:, scenario.agents.index(prey)])))
