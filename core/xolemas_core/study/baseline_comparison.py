"""A team against each kind of prey, beside hunters that all take the shortest path."""

from collections.abc import Sequence

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import PackedScenario, total
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.game.result_reading import prey_won
from xolemas_core.kernels.arrays import Array
from xolemas_core.model import Brain, Fitness, Role, Scenario, Team
from xolemas_core.model.stakes import leading_prey
from xolemas_core.model.study_results import BaselineComparison, PreyResult
from xolemas_core.study.confidence_intervals import Interval, mean_interval, rate_interval
from xolemas_core.study.unseen_starts import unseen_starts


def match_up(
    scenario: Scenario, team: Team, prey: Brain | None, games: int, seed: int, runner: BatchRunner
) -> BaselineComparison:
    """Play a team and plain chasers against one kind of prey, on the same starts.

    Without a kind, against the scenario's own prey. A flock round a prey that plays to win keeps
    its brains. With chance, the starts are those of `evaluate`.
    """
    leaders = leading_prey(scenario.level)
    scenario = scenario.with_brain(leaders, prey) if prey else scenario
    learners = [agent for agent in scenario.level.learning_hunters if agent.role is Role.HUNTER]
    starts = unseen_starts(scenario, stream(seed, StreamPurpose.PLAY), games)
    # Only a game that counts paths can tell from which sides its catch came.
    own, chasers = (
        PackedScenario(one, team, runner=runner, fitness=Fitness.PATH).results(starts)
        for one in (scenario, scenario.with_brain(learners, Brain.CHASE_PATH))
    )
    limit = scenario.level.turns
    saved = chasers["counted_turns"] - own["counted_turns"]
    stopped = prey_won(chasers).astype(int) - prey_won(own)
    return BaselineComparison(
        prey or leaders[0].brain,
        _prey_result(own, limit),
        _prey_result(chasers, limit),
        _interval(saved.tolist(), 1 - limit, limit - 1),
        _interval(stopped.tolist(), -1, 1),
    )


def _interval(values: Sequence[int], lowest: int, highest: int) -> Interval:
    return mean_interval(values, lowest, highest) or (values[0], values[0])


def _prey_result(results: Array, turn_limit: int) -> PreyResult:
    score = total(results)
    turns = _interval(results["counted_turns"].tolist(), 1, turn_limit)
    return PreyResult(
        score,
        rate_interval(score.wins, score.games),
        turns,
        float(results["is_pincer"].mean()),
        rate_interval(score.prey_wins, score.games),
    )
