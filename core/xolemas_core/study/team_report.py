"""Tries a finished team on unseen games, portrays its agents, and holds it against its hints."""

from collections.abc import Iterator
from dataclasses import replace

from xolemas_core.game.allocation import joined
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import PackedScenario, total
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.model import Scenario, Team, TeamReport
from xolemas_core.model.portrait import Portrait
from xolemas_core.study.coaching_report import report_coaching
from xolemas_core.study.confidence_intervals import rate_interval
from xolemas_core.study.portraits import portray

UNSEEN_GAMES = 2000
_STAGES = 1, 10, 100, UNSEEN_GAMES


def report_team(
    scenario: Scenario, team: Team, seed: int, runner: BatchRunner | None = None
) -> TeamReport:
    """Return a team's score on unseen games, its portraits, and how it keeps to its hints.

    The unseen games are those of `evaluate` with the same seed.
    """
    report = _scored(scenario, team, seed, runner, UNSEEN_GAMES)
    return replace(report, portraits=portray(scenario, team, seed, runner))


def growing_reports(
    scenario: Scenario, team: Team, seed: int, runner: BatchRunner
) -> Iterator[TeamReport]:
    """Yield reports on ever more games, for a caller whose time may run out.

    The last is that of `report_team`.
    """
    portraits: tuple[Portrait, ...] = ()
    for games in _STAGES if scenario.played_by(team).level.has_chance else _STAGES[-1:]:
        report = _scored(scenario, team, seed, runner, games)
        yield replace(report, portraits=portraits)
        portraits = portray(scenario, team, seed, runner, games)
        yield replace(report, portraits=portraits)


def _scored(
    scenario: Scenario, team: Team, seed: int, runner: BatchRunner | None, games: int
) -> TeamReport:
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
