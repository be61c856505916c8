"""The difficulty dial makes hunters err, and never makes standing still the way to win."""

from dataclasses import replace

import numpy as np
import pytest

from tests.mazes import RING, all_do, braided, maze
from tests.players import circling, games_of
from tests.scenarios import build, hunter, prey
from xolemas_core.capture.double_from_games import capture
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import PackedScenario, total
from xolemas_core.game.playing_teams import evaluate, play
from xolemas_core.learn.training_games import ordinary_games
from xolemas_core.model import COMPASS, Action, Brain, Double, Opponents, Pose, Tactic, Team
from xolemas_core.model.stakes import Stakes
from xolemas_core.study.dial_games import DialGames, stalled_share
from xolemas_core.study.dial_trials import caught_share
from xolemas_core.study.difficulty import weaken
from xolemas_core.study.flaw_ideas import FlawIdeas
from xolemas_core.study.flaw_wording import MISTAKES
from xolemas_core.study.rematch_training import study_player

MAZE = maze(braided(2, 6, 5, 0.6), 3, turns=60)


def as_horde(scenario):
    first, *others, quarry = scenario.agents
    followers = (replace(one, like=first.name) for one in others)
    return scenario.with_level(agents=(first, *followers, quarry))


def with_varied_prey(scenario):
    return replace(scenario, settings=replace(scenario.settings, opponents=Opponents.VARIED))


def cutting_off(scenario):
    owners = {scenario.level.playbook_owner(one).name for one in scenario.level.coachable}
    saps = all_do(scenario, Tactic.CUT_OFF).saps
    return Team(tuple(replace(sap, coached=False) for sap in saps if sap.agent in owners))


def standing_caught(scenario, team):
    return evaluate(scenario.with_brain(scenario.agents[-1:], Brain.STILL), team, 500, 7).rate


def ideas_for(scenario, team):
    ideas = FlawIdeas(scenario, team, Stakes(False), np.random.default_rng(1))
    games = [play(scenario, team, seed) for seed in range(4)]
    flaws = [ideas.new(games) for _ in range(100)]
    flaws += [ideas.varied(flaw, games) for flaw in flaws]
    return [sap for flaw in flaws for sap in ideas.saps(flaw)]


@pytest.mark.parametrize(
    ("scenario", "owners"), [(MAZE, 3), pytest.param(as_horde(MAZE), 1, marks=pytest.mark.slow)]
)
def test_a_weakened_team_keeps_moving_and_catches_a_prey_that_stands_or_paces(scenario, owners):
    found = weaken(scenario, cutting_off(scenario), 0.6, 1, BatchRunner(2))
    assert evaluate(scenario, found.team, 1000, 7).rate == pytest.approx(0.6, abs=0.05)
    assert min(standing_caught(scenario, found.team), found.standing) >= 0.97
    packed = PackedScenario(scenario, found.team)
    games = DialGames.drawn(packed, 7, 200, 0, 200)
    assert caught_share(packed, games.pacing) >= 0.85
    assert stalled_share(packed, games.ordinary) < 0.08
    assert len({sap.agent for sap in found.team.saps if sap.is_flaw}) == owners
    flaw = found.flaws[0]
    assert flaw.words.startswith(f"A hunter {MISTAKES[flaw.saps[0].action]} when")


def test_hunters_that_stand_or_jitter_have_stalled_and_those_that_run_have_not():
    ring = maze(RING, 1, turns=100)

    def stalled(scenario, tactic):
        packed = PackedScenario(scenario, all_do(scenario, tactic))
        return stalled_share(packed, packed.games(1, 5))

    assert stalled(ring, Tactic.WAIT) == (101 - 8) / 101
    assert stalled(ring, Tactic.CHASE) == 0
    holding = PackedScenario(ring, all_do(ring, Tactic.HOLD))
    assert stalled_share(holding, DialGames.drawn(holding, 1, 5, 0, 5).pacing) > 0.8


def test_no_flaw_is_an_order_to_stand_and_only_hunters_without_tactics_take_wrong_steps():
    verbs = {sap.action for sap in ideas_for(MAZE, cutting_off(MAZE))}
    assert verbs == MISTAKES.keys() - {Tactic.GO_TO, Tactic.PATROL}
    assert Tactic.WAIT not in MISTAKES
    paper = build(hunter("random"), prey("random"), turns=20)
    assert {sap.action for sap in ideas_for(paper, all_do(paper, Action.E))} == set(COMPASS)


def test_the_dial_stops_short_of_a_rate_that_would_let_a_standing_prey_go():
    ring = maze(RING, 1, brain="still", turns=40, tactics=["chase"])
    found = weaken(ring, all_do(ring, Tactic.CHASE), 0.3, 1, BatchRunner())
    assert standing_caught(ring, found.team) >= 0.97
    assert "standing still" in found.shortfall


@pytest.mark.slow
def test_a_level_of_one_game_is_dialled_on_the_varied_games_of_its_learning():
    cells = (1, 1), (11, 1), (1, 9), (11, 9)
    agents = (replace(one, start=Pose(*at)) for one, at in zip(MAZE.agents, cells, strict=True))
    scenario = with_varied_prey(MAZE.with_level(agents=tuple(agents)))
    found = weaken(scenario, cutting_off(scenario), 0.8, 1, BatchRunner(2))
    packed = PackedScenario(scenario, found.team)
    rate = total(packed.results(ordinary_games(packed, 7, 1000))).rate
    assert (rate, found.rate) == pytest.approx((0.8, 0.8), abs=0.05)
    assert found.opponent == "against all kinds of prey, from anywhere"


def test_a_horde_practises_against_the_player_alone_whomever_it_usually_learns_against():
    scenario = as_horde(maze(RING, 2, turns=20))
    scenario = replace(scenario, settings=replace(scenario.settings, population=6, games=12))
    double = capture(scenario, games_of(circling, scenario, "prey", 3), Double(""))
    driven, shown = scenario.driven("prey", double), []
    plain, varied = (
        study_player(one, Team(), 2, 1, BatchRunner(), watch=lambda *game: shown.append(game[2]))
        for one in (driven, with_varied_prey(driven))
    )
    assert plain == varied
    assert shown[: len(shown) // 2] == shown[len(shown) // 2 :]
    assert {sap.agent for game in (plain, varied) for sap in game.team.saps} <= {"h1"}
