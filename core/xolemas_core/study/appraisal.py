"""Tries a finished team on unseen games, and holds it against its coaching."""

from xolemas_core.game.arena import Arena, total
from xolemas_core.game.scratch import joined
from xolemas_core.game.slices import Slicer
from xolemas_core.game.streams import Purpose, stream
from xolemas_core.model import Appraisal, Scenario, Team
from xolemas_core.study.coaching_report import report_coaching
from xolemas_core.study.intervals import rate_interval

UNSEEN_GAMES = 2000


def appraise(
    scenario: Scenario, team: Team, seed: int, slicer: Slicer | None = None, games: int = UNSEEN_GAMES
) -> Appraisal:
    """The unseen games are those of `evaluate` with the same seed."""
    scenario = scenario.played_by(team)
    arena = Arena(scenario, team, slicer=slicer, fitness=scenario.settings.measure)
    tried = arena.games(stream(seed, Purpose.PLAY), games if scenario.has_chance else 1)
    if not scenario.has_chance:
        tried = joined(tried, arena.set_games(scenario.drill_starts, 0))
    score = total(arena.results(tried), scenario.settings.measure)
    interval = rate_interval(score.wins, score.games) if scenario.has_chance else None
    coaching = report_coaching(scenario, team, games if scenario.coaching else 0)
    return Appraisal(len(team.learned), score, interval, coaching)
