"""Tries a finished team on unseen games, portrays its agents, and holds it against its hints."""

import math
from collections.abc import Iterator
from dataclasses import replace

from xolemas_core.game.allocation import joined
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import PackedScenario, total
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.kernels.arrays import Array
from xolemas_core.learn.training_games import ordinary_games
from xolemas_core.model import Level, Opponents, Role, Scenario, Team, TeamReport
from xolemas_core.model.portrait import Portrait
from xolemas_core.model.readiness import VariedTrial, knows_one_game
from xolemas_core.model.stakes import has_long_games
from xolemas_core.study.coaching_report import report_coaching
from xolemas_core.study.confidence_intervals import mean_interval, rate_interval
from xolemas_core.study.portraits import portray
from xolemas_core.study.varied_trial import varied_trial

UNSEEN_GAMES = 2000
_STAGES = 1, 10, 100
_LEAST_GAIN = 0.02
"""As a share of the turns or, with objectives, of the cost."""


def report_team(
    scenario: Scenario, team: Team, seed: int, runner: BatchRunner | None = None
) -> TeamReport:
    """Return a team's score on unseen games, its portraits, and how it keeps to its hints.

    The unseen games are those of `evaluate` with the same seed.
    """
    return replace(
        _scored(scenario, team, seed, runner, _unseen_games(scenario.level)),
        varied=varied_trial(scenario, team, seed, runner),
        portraits=portray(scenario, team, seed, runner),
    )


def growing_reports(
    scenario: Scenario, team: Team, seed: int, runner: BatchRunner
) -> Iterator[TeamReport]:
    """Yield reports on ever more games, for a caller whose time may run out.

    The last is that of `report_team`.
    """
    portraits: tuple[Portrait, ...] = ()
    varied: VariedTrial | None = None
    stages = _STAGES if scenario.played_by(team).has_varied_games else ()
    for games in (*stages, _unseen_games(scenario.level)):
        report = _scored(scenario, team, seed, runner, games)
        yield replace(report, varied=varied, portraits=portraits)
        if scenario.opponents is not Opponents.SCENARIO:
            varied = varied_trial(scenario, team, seed, runner, games)
            yield replace(report, varied=varied, portraits=portraits)
        portraits = portray(scenario, team, seed, runner, games)
        yield replace(report, varied=varied, portraits=portraits)
    # The figure for a team that knows one game is the first to go when time is short.
    if not varied and (varied := varied_trial(scenario, team, seed, runner)):
        yield replace(report, varied=varied, portraits=portraits)


def _unseen_games(level: Level) -> int:
    return UNSEEN_GAMES // 4 if has_long_games(level) else UNSEEN_GAMES


def _scored(
    scenario: Scenario, team: Team, seed: int, runner: BatchRunner | None, games: int
) -> TeamReport:
    scenario = scenario.played_by(team)
    packed = PackedScenario(scenario, team, runner=runner, fitness=scenario.settings.measure)
    tried = packed.games(
        stream(seed, StreamPurpose.PLAY), games if scenario.level.has_chance else 1
    )
    if not scenario.level.has_chance:
        tried = joined(tried, packed.set_games(scenario.coaching.drills, 0))
    results = packed.results(tried)
    score = total(results, scenario.measure)
    interval = rate_interval(score.wins, score.games) if scenario.level.has_chance else None
    coaching = report_coaching(scenario, team, games if scenario.coaching.saps else 0)
    has_gained = None
    sides = {agent.role is Role.PREY for agent in scenario.level.coachable}
    if scenario.coaching.rules and len(sides) == 1 and games == _unseen_games(scenario.level):
        coached = replace(team, saps=tuple(sap for sap in team.saps if sap.coached))
        if scenario.opponents is not Opponents.SCENARIO:
            tried = ordinary_games(packed, stream(seed, StreamPurpose.PLAY), games // 4)
            results = packed.results(tried)
        has_gained = bool(team.learned) and _is_better(
            scenario, results, PackedScenario(scenario, coached, runner=runner).results(tried)
        )
    prey_interval = rate_interval(score.prey_wins, score.games)
    return TeamReport(
        scenario.level,
        len(team.learned),
        score,
        interval,
        prey_interval,
        coaching,
        has_gained=has_gained,
        knows_one_game=knows_one_game(team),
        is_exact=not scenario.has_varied_games,
    )


def _is_better(scenario: Scenario, results: Array, others: Array) -> bool:
    """Compare two teams' results in the same games, for the side that learns."""
    level = scenario.level
    measure = "cost" if level.has_objectives else "counted_turns"
    own, other = results[measure], others[measure]
    gains = own - other if level.coachable[0].role is Role.PREY else other - own
    noise = (
        mean_interval(gains.tolist(), -math.inf, math.inf) if scenario.has_varied_games else None
    )
    return bool(gains.mean() >= _LEAST_GAIN * other.mean() and (not noise or noise[0] > 0))
