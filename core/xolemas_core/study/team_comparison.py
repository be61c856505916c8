"""Several teams on the same starts."""

from collections.abc import Sequence

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import PackedScenario, total
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.model import Scenario, Team
from xolemas_core.model.stakes import Stakes
from xolemas_core.model.study_results import TeamResult
from xolemas_core.study.confidence_intervals import rate_interval
from xolemas_core.study.drill_scores import drill_scores
from xolemas_core.study.held_games import are_held
from xolemas_core.study.unseen_starts import unseen_games

GAMES = 500


def compare(
    scenario: Scenario, teams: Sequence[Team], runner: BatchRunner, seed: int = 0
) -> list[TeamResult]:
    """Play teams on the same unseen starts, and hold each against the first."""
    games = unseen_games(scenario, stream(seed, StreamPurpose.PLAY), GAMES)
    results = [PackedScenario(scenario, team, runner=runner).results(games) for team in teams]
    held = [are_held(Stakes.of(scenario.level), own) for own in results]
    return [
        TeamResult(
            score=(score := total(own)),
            interval=rate_interval(score.wins, score.games),
            only_wins=int((is_held > held[0]).sum()),
            only_losses=int((is_held < held[0]).sum()),
            drills_won=sum(drill.all_won for drill in drill_scores(scenario, team, seed)),
            prey_interval=rate_interval(score.prey_wins, score.games),
        )
        for team, own, is_held in zip(teams, results, held, strict=True)
    ]
