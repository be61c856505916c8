"""Games that visitors of a shared page have played are dropped on the window."""

import zipfile
from dataclasses import replace

from tests.driver import drop
from tests.level_art import large_map
from tests.scenarios import shipped
from xolemas.session.editing.double_edits import with_new_games
from xolemas.session.play.guest_games import guest_games
from xolemas_core.files.recording import played_game_text
from xolemas_core.files.shipped_scenarios import shipped_scenarios
from xolemas_core.game.playing_teams import play
from xolemas_core.levels.art.source import look_of
from xolemas_core.model import Double, PlayedGame
from xolemas_core.model.import_source import ImportSource
from xolemas_core.model.scoreboard import PRACTISED_TEAM

NAME = "four-ghosts"


def games_of(*players):
    scenario = shipped(NAME)
    prey = next(agent.name for agent in scenario.agents if agent.role == "prey")
    return [
        PlayedGame.of("Game 1", play(scenario, scenario.coaching.team, seed), prey, player)
        for seed, player in enumerate(players)
    ]


def zipped(path, games):
    with zipfile.ZipFile(path, "w") as archive:
        for number, played in enumerate(games):
            archive.writestr(f"{number}.json", played_game_text(played))
    return path


def test_guests_are_others_without_a_double_as_long_as_theirs_is_the_newest_game():
    ana, own, ben = games_of("Ana", "You", "Ben")

    def guests(*games, doubles=()):
        return guest_games(shipped(NAME).with_attachments(games=games, doubles=doubles), "You")

    assert guests(ana, own, ben) == [ana, ben]
    assert guests(ana, ben, own) == guests() == []
    assert guests(ana, ben, doubles=(Double(ana.double_name),)) == [ben]


def test_only_games_that_the_scenario_lacks_are_added(app):
    ana, ben = games_of("Ana", "Ben")
    state, count = with_new_games(app.state, [ana, ana])
    assert count == 2, "a player may well play the same game twice"
    state, count = with_new_games(state, [replace(ana, name="Other"), ana, ana, ben])
    assert (count, len({played.name for played in state.scenario.attachments.games})) == (2, 4)


def test_the_hunters_practise_against_dropped_games(open_window, tmp_path):
    app = open_window(shipped_scenarios()[NAME])
    window, games = app.window, games_of("<b>Ana", "Ben", "Ben")
    drop(app, zipped(tmp_path / "first.zip", games[:2]))
    (tmp_path / "last.json").write_text(played_game_text(games[2]))
    drop(app, tmp_path / "first.zip", tmp_path / "last.json")
    assert window.hint.text() == "Loaded 1 game. The scenario already had 2"
    card = window.play.setup.card
    app.wait(card.practise.isVisible)
    assert card.headline.text() == "3 games by others"
    assert card.details.text().startswith("<b>Ana and Ben played")

    window.play.series.seconds = 0.01
    app.click(app.at(card.practise))
    app.wait(lambda: window.play.series.news)
    assert "<b>Ana and Ben" in window.play.series.news
    assert PRACTISED_TEAM in app.state.scenario.attachments.teams
    assert not app.state.scenario.drivers


def test_games_of_another_scenario_are_refused_and_nothing_is_loaded(app, tmp_path):
    drop(app, zipped(tmp_path / "games.zip", games_of("Ana")))
    assert "No game was loaded" in app.window.notice.message.text()
    assert "the scenario has no agent" in app.window.notice.message.text()
    assert not app.state.scenario.attachments.games


def test_practice_games_keep_the_art_and_do_not_call_the_computer_you(open_window, tmp_path):
    app = open_window(shipped_scenarios()[NAME])
    window, rows = app.window, app.state.scenario.world.terrain
    source = ImportSource(str(large_map(tmp_path, rows)), tile=(16, 16), walls=rows)
    window.document.show(app.state.with_attachments(source=source))
    drop(app, zipped(tmp_path / "games.zip", games_of("Ana")))
    app.wait(window.play.setup.card.practise.isVisible)
    window.play.series.seconds = 0.01
    app.click(app.at(window.play.setup.card.practise))
    app.wait(lambda: window.play.series.news)
    assert window.modes.board.scene.art == look_of(app.state.scenario) is not None
    assert window.play.game.strip.goal.text() == "A game that the computer played by itself."
