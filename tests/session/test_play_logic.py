"""Doubles, rounds, practice and difficulty, without their pages."""

import pytest

from xolemas.session.editing.level_edits import revised, with_new_agent
from xolemas.session.play.comparable_players import machines, people
from xolemas.session.play.difficulty import DifficultyTuner
from xolemas.session.play.practice import DoublePractice
from xolemas.session.play.rematches import TEAM, RematchSeries
from xolemas_core.model import Action, Role


def add_a_hunter(document):
    edited = with_new_agent(document.scenario, Role.HUNTER)
    document.edit("add a hunter", revised(document.state, edited)[0])


@pytest.fixture
def series(session):
    parts = session.document, session.teams, session.play, session.doubles, session.engine
    series = RematchSeries(*parts, 1, lambda: True, session)
    series.game_wanted.connect(session.play.begin)
    return series


def test_games_add_to_their_players_double_only_while_it_grows(session):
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


def test_after_a_round_the_hunters_practise_and_the_next_begins(session, series):
    session.doubles.set_growth(False)
    series.start_or_stop()
    session.play_moves(Action.STAY, 2)
    assert session.doubles.chosen.name == "You as prey"
    assert [(one.winner, one.practice) for one in series.rounds] == [(None, None)]
    session.wait(lambda: series.rounds[0].practice)
    assert (session.teams.chosen, series.status) == (TEAM, "Round 2: last 150 turns to win.")
    session.play_moves(Action.STAY, 150)
    assert (series.wins(Role.PREY), series.wins(Role.HUNTER)) == (0, 1)


def test_the_rounds_stop_if_the_agents_change_during_practice(session, series):
    series.start_or_stop()
    session.play_moves(Action.STAY, 2)
    add_a_hunter(session.document)
    assert (series.is_on, series.job.is_busy) == (False, False)
    assert "agents have changed" in series.status


def test_practice_keeps_its_result_beside_the_double_that_practised(session):
    parts = session.document, session.play, session.doubles, session.engine
    practice = DoublePractice(*parts, 1, session)
    short_games = session.document.scenario.with_level(turns=5)
    session.document.open(short_games, None)
    session.play.begin()
    session.play_moves(Action.STAY, 3)
    practice.start_or_cancel(games=10, faithfulness=90)
    session.wait(lambda: not practice.job.is_busy)
    names = [double.name for double in session.document.scenario.attachments.doubles]
    assert names == ["You as hunter", "You as hunter, reinforced"]
    assert session.doubles.chosen.name == names[1]


def test_a_tuned_team_is_saved_with_the_scenario_and_forgotten_when_the_agents_change(session):
    tuner = DifficultyTuner(session.document, session.teams, session.engine, 1, session)
    tuner.make({"easy": 0.3})
    session.wait(lambda: not tuner.job.is_busy)
    assert session.document.scenario.attachments.teams == {
        "Easy, 30%": tuner.found["Easy, 30%"].team
    }
    add_a_hunter(session.document)
    assert tuner.found == {}
