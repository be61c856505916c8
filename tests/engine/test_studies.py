import math
from dataclasses import replace
from itertools import islice

import pytest

from tests.runs import learned, standing
from tests.scenarios import build, generate, hunter, paper, prey, shipped, with_plays_on
from xolemas_core.coaching.route_fitting import fit_play
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.shipped_scenarios import STUDIO_EXAMPLES
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.playing_teams import play, try_drills
from xolemas_core.learn.shrinking import shrink
from xolemas_core.learn.unattended_run import run
from xolemas_core.model import Action, Drill, InputError, LearnerKind, Pose, Sap, Situation, Team
from xolemas_core.study.coaching_suggestions import find_hint
from xolemas_core.study.explanations import explain, map_decisions
from xolemas_core.study.team_comparison import compare
from xolemas_core.study.team_review import review
from xolemas_core.study.verdict import judge
from xolemas_core.study.weak_spots import find_weak_spots

LEARNERS = {
    "explorer": shipped("flush-it-out"),
    "paper": paper("flush-it-out"),
    "climber": shipped("night-watch", population=10),
}
STILL = build(hunter([0, 3]), prey([8, 3], brain="still"), turns=20)


def sap_at(x, y, action, **more):
    return Sap("hunter", STILL.level.start | {"hunter": Pose(x, y)}, Action(action), **more)


@pytest.mark.slow
@pytest.mark.parametrize("name", STUDIO_EXAMPLES)
def test_each_of_our_scenarios_says_what_to_try_and_can_be_learned(name):
    scenario = with_plays_on(name)
    assert ". Try " in scenario.about
    assert all(learned(scenario, 600, seed, keep_going=False).has_succeeded for seed in range(2))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["the-pincer", "snail-shell", "two-bridges"])
def test_the_shipped_play_wins_where_learning_alone_does_not_on_the_same_budget(name):
    coached = with_plays_on(name)
    alone, helped = judge(coached.uncoached, BatchRunner(2)), judge(coached, BatchRunner(2))
    assert alone.successes <= 5
    assert helped.successes >= 18
    assert helped.walked > 10


def test_a_verdict_depends_on_the_seed_and_not_on_the_threads():
    scenario = shipped("flush-it-out")
    assert (
        judge(scenario, BatchRunner(1), runs=5)
        == judge(scenario, BatchRunner(3), runs=5)
        != judge(scenario, BatchRunner(2), seed=1, runs=5)
    )


@pytest.mark.parametrize("scenario", LEARNERS.values(), ids=LEARNERS)
def test_a_fork_and_its_original_go_the_same_way_without_disturbing_each_other(scenario):
    original = learned(scenario, 4)
    twin, stray = original.fork(), original.fork()
    stray.recoach(scenario.uncoached)
    for learner in (stray, twin, original):
        run(learner, 8, keep_going=True)
    assert standing(twin) == standing(original) == standing(learned(scenario, 8))


@pytest.mark.parametrize("scenario", LEARNERS.values(), ids=LEARNERS)
def test_an_adopted_team_replaces_the_population_and_is_learned_on_from(scenario):
    team, novice = learned(scenario, 5, seed=2).best_team(), learned(scenario, 1)
    assert team.learned
    novice.adopt(team)
    assert novice.best_team() == team
    novice.adopt(Team())
    assert play(scenario, novice.best_team()).trace == play(scenario).trace
    while novice.generation < 60 and not novice.best_team().learned:
        novice.step()
    assert novice.best_team().learned


def test_a_team_with_more_saps_than_the_settings_allow_is_refused():
    with pytest.raises(InputError, match="3 learned SAPs"):
        learned(paper("flush-it-out", max_saps=2), 1).adopt(
            Team((replace(shipped("flush-it-out").coaching.saps[0], coached=False),) * 3)
        )


@pytest.mark.parametrize("method", LearnerKind)
def test_drills_that_are_added_in_a_run_are_trained_on_and_count_for_success(method):
    field = replace(STILL, settings=replace(STILL.settings, learner=method))
    learner = learned(field, 100, keep_going=False)
    starts = (field.level.start | {"hunter": Pose(x, y)} for x in range(9) for y in (0, 5))
    lost = [
        start
        for start in starts
        if not play(field, learner.best_team(), start=start).outcome.hunters_won
    ][-2:]
    drilled = field.with_coaching(
        drills=tuple(Drill(str(index), start) for index, start in enumerate(lost))
    )
    learner.recoach(drilled)
    assert learner.best_score.games == 3
    run(learner, 1000)
    assert learner.has_succeeded
    assert [
        score.all_won for score in try_drills(drilled, shrink(drilled, learner.best_team(), 1))
    ] == [True, True]


@pytest.mark.parametrize("seed", range(3))
def test_with_chance_drills_are_won_long_before_all_starts_are(seed):
    anywhere = shipped("round-the-wall-anywhere", population=20)
    team = learned(anywhere, 6, seed).best_team()
    games = (play(anywhere, team, number) for number in range(500))
    lost = islice((game.trace[0] for game in games if not game.outcome.hunters_won), 4)
    drilled = anywhere.with_coaching(
        drills=tuple(Drill(str(index), start) for index, start in enumerate(lost))
    )
    assert [
        score.all_won for score in try_drills(drilled, learned(drilled, 6, seed).best_team())
    ] == [True] * 4


@pytest.mark.parametrize("seed", range(60))
def test_the_explained_winner_is_the_sap_that_decided(seed):
    scenario = parse_scenario(generate(seed)[0])
    team, game = scenario.coaching.team, play(scenario)
    for agent in scenario.level.coachable:
        winners = {
            turn: one.winner.number - 1
            for turn, one in explain(scenario, team, game, agent.name).items()
        }
        assert winners == {
            turn: chosen[agent.name]
            for turn, chosen in enumerate(game.deciders)
            if agent.name in chosen
        }


def test_the_margin_is_in_cells_and_a_reach_can_make_the_farther_sap_win():
    team = Team((sap_at(3, 3, "E"), sap_at(0, 2, "S", coached=False)))
    decision = explain(STILL, team, play(STILL, team), "hunter")[0]
    assert (decision.winner.title, decision.runner_up.title, decision.margin) == (
        "learned 1",
        "hint 1",
        2,
    )
    team = Team((sap_at(3, 3, "E", reach=4), team.saps[1]))
    decision = explain(STILL, team, play(STILL, team), "hunter")[0]
    assert (decision.winner.is_in_reach, decision.winner.cells, decision.margin) == (True, 3, -2)


def test_the_survey_agrees_with_the_first_move_from_every_cell():
    scenario = shipped("round-the-wall")
    about = replace(scenario.coaching.saps[0], reach=4)
    team = Team((about, *scenario.coaching.saps[1:]))
    found = map_decisions(scenario, team, "hunter", Situation(scenario.level.start), about)
    for x in range(30):
        for y in range(3, 30, 2):
            start = scenario.level.start | {"hunter": Pose(x, y)}
            blocked = scenario.level.obstruction(
                "hunter", Pose(x, y), {"wall": scenario.level.start["wall"]}
            )
            decider = (
                -1
                if blocked
                else play(scenario.with_level(turns=1), team, start=start).deciders[0]["hunter"]
            )
            assert found.deciders[y, x] == decider
            assert found.in_reach[y, x] == (
                not blocked and 2 * math.dist((x, y), (4, 25)) ** 2 < 16
            )


def test_the_review_counts_uses_and_names_contradictory_unused_and_cancelled_coaching():
    coaching = sap_at(0, 3, "E"), sap_at(0, 3, "N"), sap_at(8, 0, "S")
    scenario, undoing = STILL.with_coaching(saps=coaching), sap_at(1, 3, "W", coached=False)
    found = review(scenario, Team((*coaching, undoing)))
    assert [warning.kind for warning in found.warnings] == ["cancelled", "contradictory", "unused"]
    assert [found.uses_of(sap) for sap in (*coaching, undoing)] == [1, 0, 0, 1]
    assert not review(STILL.with_coaching(saps=coaching[:1]), Team(coaching[:1])).warnings


@pytest.mark.slow
@pytest.mark.parametrize(("name", "is_one_sap"), [("two-bridges", True), ("first-steps", False)])
def test_a_hint_gets_stalled_runs_to_a_catch(name, is_one_sap):
    scenario = shipped(name)  # as the window has it, so that the journeys share its verdicts
    assert not scenario.coaching.saps
    stalled = [learned(scenario, 5, seed) for seed in range(100, 110)]
    hint = find_hint(scenario, stalled[0].best_team(), stalled[0].best_game(), BatchRunner(2))
    assert (hint.sap is not None) == is_one_sap
    coaching = (hint.sap,) if hint.sap else fit_play(scenario, hint.play)
    wins = {}
    for taught in (
        scenario,
        scenario.with_coaching(saps=coaching, plays=(hint.play,) if hint.play else ()),
    ):
        twins = [learner.fork() for learner in stalled]
        for twin in twins:
            twin.recoach(taught)
            run(twin, 25)
        wins[bool(taught.coaching.saps)] = sum(twin.has_succeeded for twin in twins)
    assert wins[True] >= wins[False] + 5


def test_with_chance_a_hint_is_a_chasers_move_on_the_board_where_the_team_is_stuck():
    scenario = shipped("round-the-wall-anywhere")
    game = play(scenario, Team(), start=shipped("round-the-wall").level.start)
    sap = find_hint(scenario, Team(), game, BatchRunner()).sap
    assert (sap.picture, sap.action) == (game.trace[-1], "NE")


def test_the_weak_spots_are_exactly_the_starts_that_lose():
    team = Team((sap_at(0, 3, "E"),))
    found = find_weak_spots(STILL, team, "hunter", BatchRunner())
    assert len(found.spots) == 9 * 6 - 1
    assert {cell for cell, spot in found.spots.items() if not spot.losses} == {
        (x, 3) for x in range(8)
    }


def test_with_chance_a_weak_spot_replays_a_game_that_is_lost():
    scenario = build(hunter([0, 0], brain="chase"), prey([8, 3], brain="random"), turns=6)
    spots = find_weak_spots(scenario, Team(), "hunter", BatchRunner()).spots.values()
    assert any(0 < spot.losses < spot.games for spot in spots)
    assert all(
        play(scenario, start=spot.start, chance_seed=spot.chance_seed).outcome.hunters_won
        == (not spot.losses)
        for spot in spots
    )


def test_teams_are_compared_on_the_same_games():
    scenario = shipped("night-watch")
    team = learned(scenario, 3).best_team()
    first, same, idle = compare(scenario, [team, team, Team()], BatchRunner())
    assert same == first
    assert first.score.wins - idle.score.wins == idle.only_losses - idle.only_wins > 100
