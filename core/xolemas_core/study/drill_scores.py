"""Judges a team on the drills, and on those of loopholes as the search did."""

from xolemas_core.game.playing_teams import try_drills
from xolemas_core.model import Scenario, Score, Team
from xolemas_core.model.loopholes import USUAL_STARTS


def drill_scores(scenario: Scenario, team: Team, seed: int = 0) -> list[Score]:
    """Return a score for each drill. A trick gets all the runs of luck that a search has."""
    scores = try_drills(scenario, team, seed)
    for place, drill in enumerate(scenario.coaching.drills):
        if drill.trick and scores[place].games > 1:
            alone = scenario.with_coaching(drills=(drill,))
            (scores[place],) = try_drills(alone, team, seed, USUAL_STARTS)
    return scores
