"""A team against each kind of prey, beside what games ship: hunters that all take the shortest path."""

from collections.abc import Sequence

from xolemas_core.game.arena import Arena, total
from xolemas_core.game.slices import Slicer
from xolemas_core.game.streams import Purpose, stream
from xolemas_core.kernels.arrays import Array
from xolemas_core.model import Brain, Fitness, Role, Scenario, Team
from xolemas_core.model.findings import Matchup, Showing
from xolemas_core.study.intervals import Interval, mean_interval, rate_interval
from xolemas_core.study.starts import unseen_games


def match_up(scenario: Scenario, team: Team, prey: Brain | None, games: int, seed: int, slicer: Slicer) -> Matchup:
    """Without a kind, against the scenario's own prey. With chance, the starts are those of `evaluate`."""
    scenario = scenario.with_brain(scenario.with_role(Role.PREY), prey) if prey else scenario
    learners = [agent for agent in scenario.learning_hunters if agent.role is Role.HUNTER]
    starts = unseen_games(scenario, stream(seed, Purpose.PLAY), games)
    # Only a game that counts paths can tell from which sides its catch came.
    own, chasers = (
        Arena(one, team, slicer=slicer, fitness=Fitness.PATH).results(starts)
        for one in (scenario, scenario.with_brain(learners, Brain.CHASE_PATH))
    )
    limit = scenario.turns
    saved = _interval((chasers["turns"] - own["turns"]).tolist(), 1 - limit, limit - 1)
    return Matchup(scenario.with_role(Role.PREY)[0].brain, _showing(own, limit), _showing(chasers, limit), saved)


def _interval(values: Sequence[int], lowest: int, highest: int) -> Interval:
    return mean_interval(values, lowest, highest) or (values[0], values[0])


def _showing(results: Array, turn_limit: int) -> Showing:
    score = total(results)
    turns = _interval(results["turns"].tolist(), 1, turn_limit)
    return Showing(score, rate_interval(score.wins, score.games), turns, float(results["is_pincer"].mean()))
