"""Tries a finished team on unseen games, and holds it against its coaching."""

from xolemas_core.game.allocation import joined
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import PackedScenario, total
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.model import Scenario, Team, TeamReport
from xolemas_core.study.coaching_report import report_coaching
from xolemas_core.study.confidence_intervals import rate_interval

UNSEEN_GAMES = 2000


def report_team(
    scenario: Scenario,
    team: Team,
    seed: int,
    runner: BatchRunner | None = None,
    games: int = UNSEEN_GAMES,
) -> TeamReport:
    """Return a team's score on unseen games, and how it keeps to its coaching.

    The unseen games are those of `evaluate` with the same seed.
    """
    scenario = scenario.played_by(team)
    packed = PackedScenario(scenario, team, runner=runner, fitness=scenario.settings.measure)
    tried = packed.games(
        stream(seed, StreamPurpose.PLAY), games if scenario.level.has_chance else 1
    )
    if not scenario.level.has_chance:
        tried = joined(tried, packed.set_games(scenario.coaching.drill_starts, 0))
    score = total(packed.results(tried), scenario.settings.measure)
    interval = rate_interval(score.wins, score.games) if scenario.level.has_chance else None
    coaching = report_coaching(scenario, team, games if scenario.coaching.saps else 0)
    return TeamReport(len(team.learned), score, interval, coaching)
