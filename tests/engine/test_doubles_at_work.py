"""What joins the two papers: SAPs from a game, learning with doubles, and the difficulty dial."""

from functools import cache

import pytest

from tests.players import circling, direct, field, games_of, lapping, maze, play_as
from tests.scenarios import build, hunter, prey, shipped
from xolemas_core.capture.double_from_games import capture
from xolemas_core.coaching.saps_from_game import imitate
from xolemas_core.files.team import parse_team, team_text
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.playing_teams import evaluate, play
from xolemas_core.learn.learner import make_learner
from xolemas_core.learn.unattended_run import run
from xolemas_core.model import Action, Brain, Double, InputError, Picture, Pose, Sap, Tactic, Team
from xolemas_core.model.compared_player import ComparedPlayer
from xolemas_core.model.recording_edits import trimmed
from xolemas_core.study.blind_test import deal_clips
from xolemas_core.study.difficulty import weaken
from xolemas_core.study.strong_teams import strong_team


def trained(scenario, generations):
    learner = make_learner(scenario, 1)
    run(learner, generations, keep_going=True)
    return learner.best_team()


@cache
def strong(name):
    return shipped(name), strong_team(shipped(name), 1, BatchRunner())


def test_a_game_becomes_a_few_saps_that_make_most_of_its_moves():
    scenario = field()
    take = max(games_of(direct, scenario, "hunter"), key=lambda take: take.game.turns)
    saps, share = imitate(scenario, take)
    assert len(saps) <= 8 < len(take.turns)
    assert share >= 0.9
    coached = scenario.with_coaching(saps=saps)
    boards = [play(coached.with_level(turns=1), start=take.game.trace[turn]) for turn in take.turns]
    assert sum(
        game.actions[0]["hunter"] is take.game.actions[turn]["hunter"]
        for turn, game in enumerate(boards)
    ) == round(share * len(boards))
    assert imitate(coached, take) == ((), share)


def test_in_a_maze_the_moves_become_the_tactic_that_makes_them():
    scenario = maze()
    saps, share = imitate(
        scenario, trimmed(scenario, play_as(direct, scenario, Team(), "h1", 3), 0, 12)
    )
    assert ([sap.action for sap in saps], share) == ([Tactic.CHASE], 1)


def test_a_team_learned_against_a_double_catches_its_teacher_sooner_than_one_learned_against_flee():
    scenario = build(
        hunter("random"),
        prey("random"),
        world={"width": 16, "height": 12},
        learning={"population": 30},
        turns=80,
    )
    usual = trained(scenario, 8)
    double = capture(scenario, games_of(lapping, scenario, "prey", team=usual), Double(""))
    teams = usual, trained(scenario.driven("prey", double), 8)
    turns = [
        sum(take.game.turns for take in games_of(lapping, scenario, "prey", 60, 0, team))
        for team in teams
    ]
    assert turns[1] < 0.9 * turns[0]


def test_a_teammate_is_learned_for_a_double():
    scenario = maze()
    double = capture(scenario, games_of(direct, scenario, "h1", 5), Double(""))
    driven = scenario.driven("h1", double)
    team = trained(driven, 1)
    assert {sap.agent for sap in team.saps} == {"h2"}
    assert evaluate(driven, team, 200).turns < 0.6 * evaluate(driven, Team(), 200).turns


@pytest.mark.parametrize("name", ["flush-it-out-anywhere", "flush-it-out"])
@pytest.mark.parametrize("wanted", [0.3, 0.6, 0.9])
def test_the_dial_lands_near_what_is_wanted_with_a_team_that_can_be_saved(name, wanted):
    scenario, team = strong(name)
    found = weaken(scenario, team, wanted, 1, BatchRunner())
    saved = parse_team(team_text(found.team), scenario)
    assert evaluate(scenario, saved, 3000, 77).rate == pytest.approx(wanted, abs=0.07)
    assert found.flaws
    assert all(flaw.share > 0 and "unter" in flaw.words for flaw in found.flaws)
    assert (weaken(scenario, saved, 1, 1, BatchRunner()).team.learned, found.shortfall) == (
        team.learned,
        "",
    )


def test_a_team_that_is_too_weak_is_said_to_be_so():
    scenario = shipped("flush-it-out-anywhere")
    found = weaken(scenario, scenario.coaching.team, 0.9, 1, BatchRunner())
    assert (found.flaws, "not that strong" in found.shortfall) == ((), True)
    with pytest.raises(InputError, match="learn"):
        weaken(
            scenario.with_brain(scenario.level.learning_hunters, Brain.CHASE),
            Team(),
            0.5,
            1,
            BatchRunner(),
        )


def test_a_flaw_decides_only_within_its_reach():
    scenario = build(hunter([0, 0]), prey([8, 0], brain="still"), turns=20)
    far, near = (Picture({"hunter": Pose(x, y), "prey": Pose(8, 0)}) for x, y in ((0, 5), (6, 0)))
    team = Team(
        (
            Sap("hunter", near, Action.STAY, reach=1, is_flaw=True),
            Sap("hunter", far, Action.E, coached=False),
        )
    )
    assert play(scenario, team).trace[-1]["hunter"].x == 6


def test_a_blind_test_has_as_many_clips_of_the_person_as_of_the_machine_all_of_one_length():
    scenario = field()
    takes = games_of(circling, scenario, "hunter", 10)
    clips = deal_clips(scenario, Team(), "hunter", takes, ComparedPlayer("random", Brain.RANDOM), 1)
    kinds = [clip.is_person for clip in clips]
    assert kinds.count(True) == kinds.count(False) >= 5
    assert kinds not in (sorted(kinds), sorted(kinds, reverse=True))
    assert len({clip.take.game.turns for clip in clips}) == 1
    assert all(
        (clip.take.player == "circling") == clip.is_person
        and not clip.take.game.outcome.hunters_won
        for clip in clips
    )
    with pytest.raises(InputError, match="that you played"):
        deal_clips(
            scenario,
            Team(),
            "hunter",
            [trimmed(scenario, takes[0], 0, 3)],
            ComparedPlayer("", Brain.RANDOM),
            1,
        )
