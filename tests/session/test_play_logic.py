"""Doubles, rounds, practice and difficulty, without their pages."""

import pytest

from xolemas.session.editing.level_edits import revised, with_new_agent
from xolemas.session.play.comparable_players import machines, people
from xolemas.session.play.difficulty import DifficultyTuner
from xolemas.session.play.practice import DoublePractice
from xolemas.session.play.rematches import RematchSeries
from xolemas_core.model import Action, Role
from xolemas_core.model.scoreboard import PRACTISED_TEAM, RoundResult
from xolemas_core.model.wording import percent


def add_a_hunter(document):
    edited = with_new_agent(document.scenario, Role.HUNTER)
    document.edit("add a hunter", revised(document.state, edited)[0])


@pytest.fixture(autouse=True)
def _turn_by_turn(session):
    session.play.steps_a_second = 0


@pytest.fixture
def series(session):
    parts = session.document, session.teams, session.play, session.doubles, session.engine
    series = RematchSeries(*parts, 1, session)
    series.seconds = 0.1
    return series


def test_games_add_to_their_players_double_only_while_it_grows(session):
    session.play.choose("hunter")
    for grows in (True, False):
        session.doubles.set_growth(grows)
        session.play.begin()
        session.play_moves(Action.STAY, 3)
    scenario, double = session.document.scenario, session.doubles.chosen
    assert (len(scenario.attachments.games), double.name, double.moves) == (2, "You as hunter", 3)
    hunter, prey = scenario.agents
    assert [player.name for player in people(scenario, hunter)] == ["You"]
    assert people(scenario, prey) == []
    assert machines(scenario, session.teams, hunter)[0].name == double.name


def test_after_a_round_the_hunters_practise_and_are_another_team_on_the_scoreboard(session, series):
    assert "Play a game" in series.obstacle
    session.play.begin()
    session.play_moves(Action.STAY, 2)
    assert session.doubles.chosen.name == "You as prey"
    series.practise_or_cancel()
    session.wait(lambda: series.news)
    assert (session.teams.chosen, session.play.played_game) == (PRACTISED_TEAM, None)
    assert session.play.replay.scenario.drivers["prey"] == session.doubles.chosen
    news = series.news
    session.play.begin()
    assert series.news == ""
    session.play_moves(Action.STAY, 150)
    assert [(one.team, one.result, one.practices) for one in series.rounds] == [
        ("Coaching alone", RoundResult.UNFINISHED, (news,)),
        ("Hunters that know you (1)", RoundResult.LOST, ()),
    ]
    session.document.open(session.document.scenario, None)
    series.resume()
    assert session.teams.chosen == PRACTISED_TEAM


def test_the_practice_stops_if_the_agents_change_or_a_game_begins(session, series):
    for interrupt in (session.play.begin, lambda: add_a_hunter(session.document)):
        session.play.begin()
        session.play_moves(Action.STAY, 2)
        series.practise_or_cancel()
        assert series.job.is_busy
        interrupt()
        assert not series.job.is_busy
    assert "characters have changed" in series.news


def test_practice_keeps_its_result_beside_the_double_that_practised(session):
    parts = session.document, session.play, session.doubles, session.engine
    practice = DoublePractice(*parts, 1, session)
    short_games = session.document.scenario.with_level(turns=5)
    session.document.open(short_games, None)
    session.play.choose("hunter")
    session.play_moves(Action.STAY, 3)
    practice.start_or_cancel(games=10, faithfulness=90)
    session.wait(lambda: not practice.job.is_busy)
    names = [double.name for double in session.document.scenario.attachments.doubles]
    assert names == ["You as hunter", "You as hunter, after practice"]
    assert session.doubles.chosen.name == names[1]


def test_a_tuned_team_is_saved_with_the_scenario_and_forgotten_when_the_agents_change(session):
    tuner = DifficultyTuner(session.document, session.teams, session.engine, 1, session)
    tuner.make({"easy": 0.3})
    session.wait(lambda: not tuner.job.is_busy)
    ((name, found),) = tuner.found.items()
    assert (name, found.wanted) == (f"Easy, made to win {percent(found.score.rate)}", 0.3)
    assert session.document.scenario.attachments.teams == {name: found.team}
    add_a_hunter(session.document)
    assert tuner.found == {}
