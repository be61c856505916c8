"""The bars of a team beside hunters that all chase."""

from xolemas.session.matchup_bars import matchup_bars
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.shipped_scenarios import shipped_scenarios
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.model import Brain, Team
from xolemas_core.study.baseline_comparison import match_up


def test_the_faster_hunters_have_the_longer_bar():
    scenario = load_scenario(shipped_scenarios()["four-ghosts"])
    matchup = match_up(scenario, Team(), Brain.FLEE_PATH, 20, 0, BatchRunner())
    bars = matchup_bars(scenario.level, matchup)
    assert matchup.team.score.mean_turns > matchup.baseline.score.mean_turns
    assert bars.team.length < bars.baseline.length
    for bar in (bars.team, bars.baseline):
        assert 0 < bar.interval[0] <= bar.length <= bar.interval[1] <= 1
