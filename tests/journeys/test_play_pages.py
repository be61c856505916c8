"""The pages beside the board of Play mode. A scripted player presses the keys."""

import pytest
from PySide6.QtWidgets import QLabel

from tests.driver import pixels_of
from tests.players import circling, field, sloppy
from tests.scenarios import hunter, prey, text_of
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.scenario_writer import scenario_text
from xolemas_core.model.wording import percent


@pytest.fixture
def app(open_text):
    app = open_text(scenario_text(field()))
    app.play_turn_by_turn("hunter")
    return app


@pytest.mark.slow
def test_a_double_practises_is_mapped_and_is_put_to_a_blind_test(app):
    mode, colours = app.window.play, app.window.theme.colours
    for _ in range(4):
        app.play_as(sloppy)
        app.press("N")
    app.ready()
    app.tab(mode.tabs.tabBar(), "Copy me")
    app.tab(mode.double_tabs.tabBar(), "Practise")
    app.type_into(mode.practice.count, 100)
    app.click(app.button("reinforce"))
    app.wait(lambda: len(app.state.scenario.attachments.doubles) == 2)
    assert "unseen games" in mode.practice.result.text()
    assert pixels_of(mode.practice.plot, colours.learned) > 100

    app.tab(mode.double_tabs.tabBar(), "Like you?")
    app.wait(lambda: mode.likeness.job.is_fresh and mode.likeness.found)
    found = mode.likeness.found
    assert [one.kind for one in found.players[:4]] == [
        "player",
        "captured",
        "reinforced",
        "scripted",
    ]
    assert mode.likeness.table.item(0, 1).text() == f"{100 * found.similar[0, 1]:.0f}"
    assert found.nearest(0) in (1, 2)

    app.tab(mode.double_tabs.tabBar(), "Guess who")
    app.click(app.button("blind_test"))
    app.wait(lambda: mode.blind_test.test.clips)
    app.press(*("P" if clip.is_person else "M" for clip in mode.blind_test.test.clips))
    assert mode.blind_test.chart.bars[0].share == 1
    assert "can tell them apart" in mode.blind_test.remark.text()


@pytest.mark.slow
def test_hunters_learn_the_player_between_games_and_are_then_made_easier(app):
    mode = app.window.play
    mode.series.seconds = 0.3
    app.choose(mode.setup.agent, "prey")
    for _ in range(2):
        app.play_as(circling)
        app.press("L")
        assert "practising" in mode.game.strip.goal.text()
        app.wait(mode.setup.card.isVisible)
        assert mode.setup.card.details.text() == mode.series.rounds[-1].practices[0]
        assert mode.setup.best.text() == ""
        app.click(app.at(mode.setup.card.again))
    app.press("G")
    first, second = (played.game.turns for played in app.state.scenario.attachments.games)
    assert mode.rounds.lines[::3] == [
        f"Game 2: caught after {second} turns",
        f"Game 1: caught after {first} turns",
    ]
    assert "against “Hunters that know you (1)”" in mode.rounds.lines[1]
    assert "a computer player that copies your moves" in mode.rounds.lines[2]
    assert mode.rounds.score.text() == "You 0 : 2 Them"
    assert (
        app.window.team_selection.team
        == app.state.scenario.attachments.teams["Hunters that know you"]
    )

    app.tab(mode.tabs.tabBar(), "Difficulty")
    app.choose(mode.difficulty.prey, "the double “You as prey”")
    app.click(app.button("make_difficulty"))
    app.wait(lambda: mode.difficulty.tuner.found)
    ((name, found),) = mode.difficulty.tuner.found.items()
    assert name == f"Tuned, made to win {percent(found.score.rate)}"
    assert found.score.rate == pytest.approx(0.6, abs=0.07)
    app.press("Ctrl+S")
    assert (
        load_scenario(app.window.document.path).attachments.teams
        == app.state.scenario.attachments.teams
    )
    assert load_scenario(app.window.document.path).attachments.scoreboard == mode.series.rounds
    assert app.state.scenario.attachments.teams[name] == found.team


@pytest.mark.slow
def test_the_dial_is_set_to_the_players_wins_and_says_whose_they_are(open_text):
    agents = hunter([0, 0]), prey([2, 0], brain="seek", speed=50)
    exits = [{"name": "exit", "area": [5, 0, 1, 1]}]
    level = {"world": {"width": 6, "height": 1}, "zones": exits, "prey_wins": {"reach": "exit"}}
    app = open_text(text_of(*agents, **level, turns=10))
    page = app.window.play.difficulty
    app.press("F6", "G")
    app.tab(app.window.play.tabs.tabBar(), "Difficulty")
    assert (page.aim.currentText(), page.dial.percent) == ("That player wins", 40)
    app.reveal(page.dial)
    page.dial.percent = 55
    app.click(app.button("make_difficulty"))
    app.wait(lambda: page.tuner.found)
    ((name, found),) = page.tuner.found.items()
    assert found.score.prey_rate == pytest.approx(0.55, abs=0.07)
    rate = percent(found.score.prey_rate)
    assert name == f"Tuned, made to lose {rate}"
    texts = [words.text() for words in page.findChildren(QLabel)]
    assert f"A computer player wins {rate} of its games against this team." in texts


def test_the_list_of_opponents_says_what_each_is_doing(open_window):
    app = open_window("four-ghosts")
    app.play_turn_by_turn("muncher")
    opponents = app.window.play.setup.opponents
    assert opponents.item(0).text() == "Rush"
    app.press("Space", "Space")
    app.wait(lambda: opponents.item(0).text() == "Rush is chasing")
