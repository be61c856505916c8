"""The tactics that hold up against a player, and what hunters learn against."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from tests.mazes import PILLARS, RING, WISE, all_do, board, braided, maze, walled_off
from tests.runs import learned, standing
from tests.scenarios import build, hunter, prey, shipped
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.escape_search import Effort, packed_for_search, search_escapes
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.playing_teams import evaluate, play
from xolemas_core.kernels.codes import BRAINS, NONE
from xolemas_core.learn.guided_search import sides
from xolemas_core.learn.learner import resume_learner, start_learner
from xolemas_core.model import PREY_KINDS, Brain, Opponents, Sap, Tactic, Team
from xolemas_core.model.run_plan import RunPlan

LOOPS = braided(1, 7, 5, 0.35)


def with_settings(scenario, **changes):
    return replace(scenario, settings=replace(scenario.settings, **changes))


def escapes(scenario, team, starts=24):
    packed = packed_for_search(scenario, team, runner := BatchRunner())
    games = packed.games(0, starts)
    return len(search_escapes(packed, games, range(starts), Effort(20_000, 10, 0), runner).tricks)


def test_hunters_that_corner_leave_a_perfect_prey_far_fewer_ways_out():
    scenario = maze(LOOPS, 3)
    cornering, cutting = (all_do(scenario, one) for one in (Tactic.CORNER, Tactic.CUT_OFF))
    assert 2 * escapes(scenario, cornering) < escapes(scenario, cutting)


def test_hunters_that_outwit_catch_a_fleeing_prey_sooner_than_those_that_cut_off():
    scenario = maze(LOOPS, 2)
    thinking, cutting = (
        evaluate(scenario, all_do(scenario, one), 400) for one in (Tactic.OUTWIT, Tactic.CUT_OFF)
    )
    assert thinking.mean_turns < 0.97 * cutting.mean_turns


@pytest.mark.parametrize("tactic", [Tactic.CORNER, Tactic.OUTWIT])
@pytest.mark.parametrize("hunters", [1, 3, 6])
def test_neither_is_beaten_by_standing_still(tactic, hunters):
    scenario = maze(LOOPS, hunters, brain="still")
    assert evaluate(scenario, all_do(scenario, tactic), 200).rate >= 0.97


@pytest.mark.parametrize(
    ("rows", "lengths"), [(RING, {18}), (PILLARS, {8, 72})], ids=["ring", "pillars"]
)
def test_a_prey_that_runs_laps_goes_round_one_block_or_along_the_outer_wall(rows, lengths):
    runner = prey([6, 4], brain="laps", actions="4-way")
    corner = [0, 0] if rows is RING else [14, 10]
    rows = rows.strip().split()
    rows[corner[1]] = f"{rows[corner[1]][: corner[0]]}.{rows[corner[1]][corner[0] + 1 :]}"
    scenario = build(hunter(corner, brain="still"), runner, world={"map": "\n".join(rows)})
    games = [play(scenario, seed=seed) for seed in range(20)]
    laps = [[board["prey"] for board in game.trace[100:]] for game in games if game.turns == 200]
    assert len(laps) > 10
    assert {len(set(lap)) for lap in laps} == lengths
    assert all(one != after for lap in laps for one, after in pairwise(lap))


def training_games(scenario, count=96):
    side = sides(scenario, Team())[0]
    return side.games(side.packed(Team(), {}), 0, count)


def brains_in(games):
    return {BRAINS[code] for code in games.steering["stand_in"].tolist() if code != NONE}


def fixed_starts(**settings):
    agents = hunter([1, 1], "h1", **WISE), hunter([3, 1], "h2", **WISE)
    scenario = build(
        *agents, prey([13, 9], brain="flee-path", actions="4-way"), world={"map": LOOPS}
    )
    return with_settings(scenario, **settings)


def test_varied_games_have_every_kind_of_prey_from_anywhere_and_from_the_own_start():
    scenario = fixed_starts(opponents=Opponents.VARIED)
    games = training_games(scenario)
    is_own = (games.starts == PackedScenario(scenario, Team()).rules.start).all(axis=1)
    ordinary = ~games.is_sparring
    assert is_own[0]
    assert games.steering["stand_in"][0] == NONE
    assert brains_in(games.some(ordinary & is_own)) == set(PREY_KINDS)
    assert brains_in(games.some(ordinary & ~is_own)) == set(PREY_KINDS)
    assert len(np.unique(games.starts[ordinary & ~is_own], axis=0)) > 70
    assert brains_in(games.some(~ordinary)) == {Brain.STILL, Brain.LAPS}


def test_hunters_with_tactics_meet_the_cheap_tricks_unasked_and_those_of_the_paper_do_not():
    assert brains_in(training_games(maze(LOOPS))) == {Brain.STILL, Brain.LAPS}
    assert not brains_in(training_games(shipped("flush-it-out-anywhere")))


def test_a_team_that_learned_against_varied_prey_holds_from_anywhere():
    scenario = fixed_starts(opponents=Opponents.VARIED, population=20)
    team = learned(scenario, 3).best_team()
    for brain in ("flee-path", "still", "laps", "errand"):
        assert evaluate(maze(LOOPS, 2, brain), team, 200).rate >= 0.97, brain


@pytest.mark.parametrize("opponents", [Opponents.VARIED, Opponents.PERFECT])
def test_such_a_run_resumes_exactly_and_on_any_number_of_threads(opponents):
    scenario = fixed_starts(opponents=opponents, population=2, games=12)
    unbroken = learned(scenario, 2)
    resumed = resume_learner(learned(scenario, 1, threads=2).checkpoint())
    resumed.step()
    assert standing(resumed) == standing(unbroken)


def test_learning_on_against_a_search_closes_most_ways_out():
    scenario = with_settings(maze(LOOPS, 3), opponents=Opponents.PERFECT, population=2, games=24)
    before = Team(
        tuple(replace(sap, coached=False) for sap in all_do(scenario, Tactic.CUT_OFF).saps)
    )
    learner = start_learner(RunPlan(scenario, 1, onward_from=before), BatchRunner())
    assert 2 * escapes(scenario, learner.best_team()) < escapes(scenario, before)


def test_a_flaw_does_not_save_a_prey_that_stands():
    scenario = maze(RING, 1, brain="still")
    picture = board(h1=(3, 1), prey=(5, 1))
    flaw = Sap("h1", picture, Tactic.KEEP_AWAY, reach=1000, is_flaw=True)
    team = Team((Sap("h1", picture, Tactic.CHASE), flaw))
    assert evaluate(scenario, team, 50).all_won
    assert evaluate(maze(RING, 1), team, 50).rate < 0.2


def test_learning_tunes_the_distance_of_a_tactic():
    agents = hunter([0, 0], **WISE | {"tactics": ["hold"]}), prey([8, 0], brain="still")
    scenario = build(*agents, world={"width": 9, "height": 1}, turns=30)
    (sap,) = learned(scenario, 10).best_team().saps
    assert (sap.action, sap.distance) == (Tactic.HOLD, 1)


@pytest.mark.parametrize("cue", ["moods", "signals"])
def test_learning_uses_the_moods_and_signals_that_no_coaching_uses(cue):
    """The hunters sense nothing else, so without a cue each could only ever do one thing."""
    blind = {"senses": ["signals"], "actions": ["E", "S"], "hesitate": 0.001}
    blind |= {"moods": ["first", "second"]} if cue == "moods" else {"signals": ["now"]}
    agents = hunter([0, 0], **blind), hunter([4, 0], "caller", **blind), prey([1, 2], brain="still")
    scenario = build(*agents, world={"width": 5, "height": 3}, turns=8, learning={"games": 10})
    team = learned(with_settings(scenario, population=10), 10).best_team()
    assert evaluate(scenario, team, 50).rate > 0.9
    assert any(sap.become or sap.signal for sap in team.saps)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_a_search_that_is_stuck_finds_that_the_walled_off_hunter_must_scare_the_prey(seed):
    assert learned(walled_off(), 400, seed, keep_going=False).has_succeeded
