from dataclasses import replace

import pytest

from tests.runs import learned, standing
from tests.scenarios import (
    agent,
    build,
    generate,
    hasty_coaching,
    hunter,
    passes_right_of_the_block,
    prey,
    shipped,
    with_brain,
)
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.game.playing_teams import evaluate, play
from xolemas_core.learn.learner import make_learner
from xolemas_core.learn.shrinking import shrink
from xolemas_core.learn.unattended_run import run
from xolemas_core.model import (
    Action,
    Brain,
    Fitness,
    LearnerKind,
    Pose,
    RecoachingPolicy,
    Role,
    Sap,
    Settings,
    Team,
)
from xolemas_core.study.team_report import report_team

HOOK = {"map": ".........\n.#######.\n.#.....#.\n.#.###.#.\n.#.#...#.\n...#####."}


def small(name):
    return shipped(name, population=10, games=100)


@pytest.mark.parametrize("name", ["flush-it-out", "drive-and-ambush", "round-the-wall", "deep-den"])
def test_it_wins_the_examples_with_and_without_coaching(name):
    for scenario in (shipped(name), shipped(name).uncoached):
        for seed in range(5):
            assert play(
                scenario, learned(scenario, 300, seed, keep_going=False).best_team()
            ).outcome.hunters_won


def test_it_wins_with_hasty_coaching():
    assert all(
        learned(hasty_coaching(seed), 300, keep_going=False).best_score.all_won
        for seed in range(10)
    )


def test_it_takes_the_long_way_only_when_coached_to():
    scenario = shipped("the-long-way")
    for seed in range(3):
        assert passes_right_of_the_block(learned(scenario, 100, seed).best_game())
        assert not passes_right_of_the_block(learned(scenario.uncoached, 100, seed).best_game())


@pytest.mark.slow
def test_a_team_from_random_starts_works_from_unseen_ones_and_still_does_when_shrunk():
    scenario = shipped("flush-it-out-anywhere")
    team = learned(scenario, 25, threads=2).best_team()
    shrunk = shrink(scenario, team, 1)
    assert len(shrunk.saps) < len(team.saps)
    score = evaluate(scenario, shrunk, 2000)
    assert score.rate >= 0.97
    assert score.mean_turns <= 1.5 * 22.4


@pytest.mark.parametrize("name", ["drive-and-ambush", "four-on-one"])
def test_the_same_seed_gives_the_same_team_on_any_number_of_threads(name):
    assert standing(learned(small(name), 6)) == standing(learned(small(name), 6, threads=3))
    assert standing(learned(small(name), 6)) != standing(learned(small(name), 6, seed=2))


@pytest.mark.parametrize("name", ["drive-and-ambush", "four-on-one"])
@pytest.mark.slow
def test_looking_at_a_run_and_undoing_a_recoaching_leave_it_as_it_was(name):
    scenario = small(name)
    watched = make_learner(scenario, 1)
    for _ in range(8):
        watched.step()
        sap = Sap(scenario.agents[0].name, watched.best_game().trace[0], Action.N, must=True)
        watched.walks(10)
        watched.recoach(scenario.with_coaching(saps=(sap,)))
        watched.recoach(scenario)
    assert standing(watched) == standing(learned(scenario, 8))


@pytest.mark.parametrize("name", ["round-the-wall", "round-the-wall-anywhere"])
def test_the_three_ways_of_recoaching_keep_all_some_or_none(name):
    scenario, learners = shipped(name, games=100, population=50).uncoached, {}
    for way in RecoachingPolicy:
        learner = learners[way] = learned(scenario, 8)
        learner.recoach(scenario, way)
    whole, share, fresh = (
        learners[way].best_team().saps for way in ("re-evaluate", "keep-share", "restart")
    )
    assert fresh == ()
    assert share
    assert set(share) <= set(whole)
    for learner in learners.values():
        learner.step()
        assert learner.best_team().saps


@pytest.mark.slow
def test_on_generated_scenarios_teams_replay_as_scored_and_shrinking_costs_nothing():
    tried = 0
    for seed in range(80):
        scenario = replace(
            parse_scenario(generate(seed)[0]), settings=Settings(population=30, max_saps=4)
        )
        if scenario.level.coachable:
            learner = learned(scenario, 4)
            team, score = learner.best_team(), learner.best_score
            game = play(scenario, team)
            assert (game.outcome.hunters_won, game.turns) == (score.all_won, score.turns), (
                f"seed {seed}"
            )
            assert all(sap.action in scenario.agent(sap.agent).actions for sap in team.saps)
            if not scenario.level.learning_prey:
                assert (
                    play(scenario, shrink(scenario, team, 1)).outcome.hunters_won
                    >= game.outcome.hunters_won
                ), f"seed {seed}"
            tried += 1
    assert tried > 50


def test_every_sap_of_a_shrunk_team_is_needed():
    scenario = shipped("deep-den").uncoached
    team = shrink(scenario, learned(scenario, 300, keep_going=False).best_team(), 1)
    turns = play(scenario, team).turns
    for sap in team.saps:
        assert (
            play(scenario, Team(tuple(other for other in team.saps if other is not sap))).turns
            > turns
        )


@pytest.mark.parametrize(("must", "caught"), [(False, True), (True, False)])
def test_only_a_must_sap_is_played_at_the_cost_of_the_game(must, caught):
    scenario = shipped("round-the-wall")
    dawdle = Sap(
        "hunter",
        scenario.level.start | {"hunter": Pose(14, 22), "prey": Pose(0, 0)},
        Action.STAY,
        must=must,
    )
    learner = learned(scenario.with_coaching(saps=(dawdle,)), 150)
    assert learner.best_score.all_won is caught
    assert (report_team(learner.scenario, learner.best_team(), 1).coaching.followed == 1) is must


def test_from_random_starts_a_must_sap_is_never_overruled():
    scenario = shipped("round-the-wall-anywhere", games=200)
    flinch = Sap(
        "hunter",
        scenario.level.start | {"hunter": Pose(24, 4), "prey": Pose(29, 0)},
        Action.W,
        reach=12,
        must=True,
    )
    learner = learned(scenario.with_coaching(saps=(flinch,)), 5)
    team_report = report_team(learner.scenario, learner.best_team(), 1)
    assert team_report.coaching.saps[0].uses > 0
    assert all(
        cancellation.how != "overrules" for cancellation in team_report.coaching.cancellations
    )


def test_learned_saps_that_cancel_coached_ones_are_named():
    hints = [
        {"agent": "hunter", "board": {"hunter": cell}, "action": "E"} for cell in ([0, 0], [2, 0])
    ]
    scenario = build(hunter([0, 0]), prey([8, 5], brain="still"), coaching=hints)
    idle, back = (
        Sap("hunter", scenario.level.start | {"hunter": at}, Action.W, coached=False)
        for at in (Pose(0, 5), Pose(1, 0))
    )
    team_report = report_team(scenario, Team((*scenario.coaching.saps, idle, back)), 1)
    assert team_report.coaching.cancellations == [
        ("hunter", 2, 1, "overrules", 1),
        ("hunter", 2, 1, "undoes", 1),
    ]
    assert team_report.coaching.lines() == [
        "Coaching followed: 0% (0 of 2 hints, in 1 game).",
        "hunter: hint 1 is cancelled: learned card 2 overrules it (once).",
        "hunter: hint 2 never decides: its situation does not come up, or another fits it better.",
    ]


@pytest.mark.parametrize(
    ("fitness", "each_turn"), [(Fitness.MANHATTAN, 8), (Fitness.PATH, 20), (Fitness.TURNS, 1)]
)
@pytest.mark.parametrize("method", LearnerKind)
def test_the_fitness_is_the_one_chosen(fitness, each_turn, method):
    stuck = hunter([0, 0], actions="4-way", takes=99)
    world = {"map": "..#.....\n..#.....\n" + ".#......\n" * 5 + "........"}
    scenario = build(stuck, prey([7, 1], brain="still"), world=world, turns=10)
    scenario = replace(scenario, settings=Settings(method, fitness))
    assert learned(scenario, 2).best_score.fitness == 10 * each_turn


def test_the_path_fitness_leads_the_papers_learner_round_a_wall():
    def successes(fitness):
        scenario = shipped("round-the-wall", learner=LearnerKind.PAPER, fitness=fitness).uncoached
        return sum(
            learned(scenario, 100, seed, keep_going=False).best_score.all_won for seed in range(10)
        )

    assert successes(Fitness.PATH) >= successes(Fitness.MANHATTAN) + 5


def test_it_finds_its_way_through_a_maze():
    scenario = build(hunter([8, 5], actions="4-way"), prey([4, 4], brain="still"), world=HOOK)
    assert learned(scenario, 500, keep_going=False).best_score.all_won


@pytest.mark.slow
@pytest.mark.parametrize(
    "starts", [([1, 1], [5, 5]), ("random", "random")], ids=["fixed", "random"]
)
def test_a_learned_prey_outlasts_flee(starts):
    rock = agent("rock", "bystander", [8, 8], shape="###\n###\n###")
    world, chaser = {"width": 15, "height": 15}, hunter(starts[0], brain="chase-path")
    scenario = build(
        chaser, prey(starts[1], brain="learn"), rock, world=world, turns=80, learning={"games": 200}
    )
    lasts = evaluate(scenario, learned(scenario, 20).best_team(), 300).mean_turns
    assert lasts > 1.3 * evaluate(with_brain(scenario, Role.PREY, Brain.FLEE), games=300).mean_turns


@pytest.mark.slow
@pytest.mark.parametrize("name", ["round-the-wall", "round-the-wall-anywhere"])
def test_coevolved_hunters_still_catch_a_fleeing_prey_sooner_than_the_learned_one(name):
    fleeing = shipped(name, games=200)
    duel = with_brain(fleeing, Role.PREY, Brain.LEARN)
    team = shrink(
        duel,
        learned(
            duel, 100 if name == "round-the-wall" else 20, keep_going=False, threads=2
        ).best_team(),
        1,
    )
    against_flee, against_learned = evaluate(fleeing, team, 300), evaluate(duel, team, 300)
    assert against_flee.rate > 0.8
    assert against_learned.mean_turns > against_flee.mean_turns


def test_weights_that_the_designer_gave_are_kept():
    scenario = small("four-on-one")
    first = replace(scenario.agents[0], weights=scenario.agents[0].weights | {"east": 3})
    learner = learned(scenario.with_level(agents=(first, *scenario.agents[1:])), 15)
    assert learner.best_team().weights["north"] == {"east": 3, "south": 0, "west": 0}


@pytest.mark.slow
def test_four_hunters_surround_a_prey_from_a_fixed_start():
    scenario = shipped("four-on-one")
    for seed in range(6):
        poses = play(scenario, seed=seed).trace[0]
        fixed = scenario.with_level(
            agents=tuple(replace(one, start=poses[one.name]) for one in scenario.agents)
        )
        assert play(
            fixed, learned(fixed, 300, seed, keep_going=False).best_team()
        ).outcome.hunters_won


def test_a_route_drawn_in_mid_run_replaces_the_shortcut_that_was_learned():
    scenario = shipped("the-long-way")
    learner = learned(scenario.uncoached, 60)
    learner.recoach(scenario.with_coaching(saps=scenario.coaching.saps[-1:]))
    run(learner, 160, keep_going=True)
    assert learner.best_score.all_won
    assert passes_right_of_the_block(learner.best_game())
