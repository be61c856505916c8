from dataclasses import replace

import pytest

from tests.runs import learned, standing
from tests.scenarios import build, generate, hunter, paper, prey
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.game.playing_teams import play
from xolemas_core.learn.learner import make_learner
from xolemas_core.learn.paper import PaperLearner
from xolemas_core.learn.unattended_run import run
from xolemas_core.model import InputError, LearnerKind, RecoachingPolicy, Settings, Team


@pytest.mark.slow
@pytest.mark.parametrize("name", ["drive-and-ambush", "four-on-one"])
def test_the_same_seed_gives_the_same_team_on_any_number_of_threads(name):
    scenario = paper(name)
    assert standing(learned(scenario, 15)) == standing(learned(scenario, 15, threads=3))
    assert standing(learned(scenario, 15)) != standing(learned(scenario, 15, seed=2))


@pytest.mark.parametrize("name", ["flush-it-out", "flush-it-out-anywhere"])
def test_looking_at_a_run_and_recoaching_it_with_no_change_leave_it_as_it_was(name):
    scenario = paper(name)
    watched = PaperLearner(scenario, 1)
    for _ in range(20):
        watched.step()
        watched.best_game()
        watched.walks(10)
        watched.recoach(scenario.with_coaching(saps=()) if scenario.coaching.saps else scenario)
        watched.recoach(scenario)
    assert standing(watched) == standing(learned(scenario, 20))


@pytest.mark.parametrize("name", ["flush-it-out", "drive-and-ambush", "every-rule"])
def test_the_best_team_replays_as_it_was_scored_and_never_gets_worse(name):
    scenario, ranks = paper(name, survivors=0), []
    learner = PaperLearner(scenario, 3)
    for _ in range(150):
        learner.step()
        game, score = play(scenario, learner.best_team()), learner.best_score
        assert (game.outcome.hunters_won, game.turns, game.fitness) == (
            score.all_won,
            score.turns,
            score.fitness,
        )
        ranks.append((not score.all_won, score.fitness))
    assert ranks == sorted(ranks, reverse=True)
    assert game == learner.best_game()


@pytest.mark.parametrize("crossover", [0, 1])
def test_lists_stay_within_their_bounds_and_hold_legal_saps(crossover):
    scenario = paper(
        "every-rule", min_saps=3, max_saps=5, crossover=crossover, population=12, survivors=1
    )
    for seed in range(10):
        team = learned(scenario, 30, seed).best_team()
        assert team.saps[:3] == scenario.coaching.saps
        assert 3 <= len(team.saps[3:]) <= 5
        for sap in team.saps[3:]:
            assert not sap.coached
            assert sap.action in scenario.agent("hook").actions
            assert not any(
                scenario.level.obstruction(name, pose, sap.picture)
                for name, pose in sap.picture.items()
            )


def test_it_stops_at_the_first_success_unless_told_to_keep_going():
    learner = PaperLearner(paper("flush-it-out"), 1)
    run(learner, 100)
    assert learner.best_score.all_won
    assert not learned(paper("flush-it-out"), learner.generation - 1).best_score.all_won
    assert learned(paper("flush-it-out"), 100).best_score.fitness < learner.best_score.fitness


def test_fitness_is_summed_over_several_games_only_when_there_is_chance():
    assert learned(paper("flush-it-out-anywhere", games=7), 2).best_score.games == 7
    assert learned(paper("flush-it-out", games=7), 2).best_score.games == 1


def test_recoaching_scores_the_survivors_again():
    learner, coached = learned(paper("round-the-wall").uncoached, 40), paper("round-the-wall")
    before = learner.best_score
    learner.recoach(coached)
    assert learner.best_score != before
    for _ in range(3):
        assert play(coached, learner.best_team()).fitness == learner.best_score.fitness
        learner.step()


def test_recoaching_can_bring_in_a_facing_that_no_picture_had():
    scenario = paper("flush-it-out")
    sap = scenario.coaching.saps[0]
    turned = sap.picture | {"prey": sap.picture["prey"]._replace(facing=2)}
    changed = scenario.with_coaching(saps=(replace(sap, picture=turned),))
    learner = learned(scenario, 10)
    learner.recoach(changed)
    learner.step()
    assert play(changed, learner.best_team()).fitness == learner.best_score.fitness


def test_the_three_ways_of_recoaching_keep_all_some_or_none_of_the_population():
    scenario, outcomes = paper("round-the-wall"), {}
    for way in RecoachingPolicy:
        learner = learned(scenario, 60)
        learner.recoach(scenario, way)
        outcomes[way] = learner.best_score.fitness, learner.mean_fitness
        assert learner.generation == 60
    same, share, fresh = (outcomes[way] for way in ("re-evaluate", "keep-share", "restart"))
    assert same[0] == share[0] < fresh[0]
    assert same[1] < share[1] < fresh[1]


def test_a_scenario_without_a_learning_hunter_is_refused():
    with pytest.raises(InputError, match="nothing to learn"):
        make_learner(
            build(
                hunter([0, 0], brain="chase"),
                prey([3, 3], brain="learn"),
                learning={"learner": "paper"},
            ),
            1,
        )


def test_settings_that_would_exhaust_the_memory_are_refused():
    with pytest.raises(InputError, match="lower the population"):
        PaperLearner(paper("flush-it-out", population=100_000, max_saps=10_000), 1)


def test_an_empty_team_replaces_the_coaching():
    scenario = paper("flush-it-out")
    assert play(scenario, Team()).actions[0]["hunter"] == "stay"


@pytest.mark.slow
def test_turns_that_are_spared_change_no_score():
    settings, compared = Settings(LearnerKind.PAPER, population=30, survivors=3, max_saps=5), 0
    generated = (
        replace(parse_scenario(generate(seed)[0]), settings=settings) for seed in range(60)
    )
    for scenario in (paper("drive-and-ambush"), paper("every-rule"), *generated):
        learner = PaperLearner(scenario, 1) if scenario.level.learning_hunters else None
        for generations in range(1, 80, 6) if learner else ():
            run(learner, generations, keep_going=True)
            spared = standing(learner)
            learner.recoach(scenario)  # plays every game in full
            assert standing(learner) == spared
            compared += 1
    assert compared > 400
