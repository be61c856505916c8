"""Reinforces a double, and measures what that gained and what it cost in style."""

from collections.abc import Callable

from xolemas_core.capture.reinforcing import reinforce
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.playing_teams import evaluate
from xolemas_core.model import Scenario, Team
from xolemas_core.model.compared_player import ComparedPlayer
from xolemas_core.model.play_mode_results import PracticeGame, PracticeResult
from xolemas_core.study.likeness import liken

_UNSEEN_GAMES, _WATCHED_GAMES = 1000, 200


def practise(
    scenario: Scenario,
    team: Team,
    name: str,
    games: int,
    faithfulness: int,
    seed: int,
    runner: BatchRunner,
    report: Callable[[PracticeGame], None],
) -> PracticeResult:
    """Reinforce the double that drives an agent, and compare it with its old self.

    The unseen games are those of `evaluate` with the same seed.
    """

    doubles = (
        scenario.drivers[name],
        reinforce(scenario, team, name, games, faithfulness / 100, seed, report),
    )
    before, after = (
        evaluate(scenario.driven(name, double), team, _UNSEEN_GAMES, seed, runner)
        for double in doubles
    )
    likeness = liken(
        scenario,
        team,
        name,
        [ComparedPlayer("", double) for double in doubles],
        _WATCHED_GAMES,
        seed,
    )
    return PracticeResult(doubles[1], before, after, float(likeness.similar[0, 1]))
