"""The three shipped games, won and lost in real time by key events."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.players import Creature, play_by_habit
from tests.scenarios import hunter, prey, text_of
from xolemas.session.play.moments import MomentKind
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.shipped_scenarios import GAMES, shipped_scenarios
from xolemas_core.model import Action, Role
from xolemas_core.model.scoreboard import RoundResult, result_of

CORRIDORS = "#######\n####.##\n#.....#\n#######\n#.#####\n#######"


def shortest_game(scenario, name, result):
    """The seed, among the first few, of a game that the scripted player ends so."""
    for first in range(1, 200, 3):
        games = {
            seed: play_by_habit(scenario, scenario.coaching.team, name, seed)
            for seed in range(first, first + 3)
        }
        if fitting := [s for s in games if result_of(scenario.level, games[s]) is result]:
            return min(fitting, key=lambda seed: games[seed].game.turns)
    raise AssertionError(f"the scripted player has no game that is {result}")


def finish(app):
    """Skips the glide of the last turn, and returns the words on the card."""
    app.play_session.playhead.seek(app.play_session.replay.game.turns)
    card = app.window.play.setup.card
    assert card.isVisible()
    return card.headline.text(), card.details.text()


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_a_shipped_game_is_lost_and_then_won(open_window, name):
    scenario = load_scenario(shipped_scenarios()[name])
    player = scenario.level.agents_with_role(Role.PREY)[0].name
    seed = shortest_game(scenario, player, RoundResult.WON)
    app = open_window(name, seed - 1)
    panel, setup, moments = app.window.play.game, app.window.play.setup, []
    panel.commentary.happened.connect(moments.append)
    app.press("F6")
    app.ready()
    assert (setup.agent.currentText(), setup.pace.currentText()) == (player, "Real time")
    assert panel.board.width() * panel.board.height() >= 1280 * 720 / 2
    assert f"{scenario.level.items_needed} " in panel.strip.left.text()

    app.play_in_real_time(lambda board, items: Action.STAY)
    assert finish(app)[0] in ("Caught!", "Penned!", "Out of time")
    assert moments[-1].kind is MomentKind.LOSS

    app.press("N")
    app.ready()
    assert not setup.card.isVisible()
    app.play_in_real_time(Creature(scenario, player, seed).choose)
    headline, details = finish(app)
    assert (headline, panel.strip.left.text()[:9]) == ("You win!", "All taken")
    assert "your best" in details
    assert {MomentKind.ITEM, MomentKind.WIN} <= {moment.kind for moment in moments}
    assert setup.best.text().endswith(f"won in {app.play_session.replay.game.turns / 6:.1f} s")


def test_a_turn_pressed_early_waits_for_its_junction_and_lasting_is_a_win(open_text):
    agents = hunter([1, 4], brain="still"), prey([1, 2], actions="4-way")
    app = open_text(text_of(*agents, world={"map": CORRIDORS}, turns=6))
    app.press("F6")
    app.ready()
    session, board = app.play_session, app.window.play.board
    assert app.window.play.game.strip.goal.text().endswith("stay free until the time is up.")
    session.clock.blockSignals(True)
    QTest.keyPress(board, Qt.Key.Key_Right)
    QTest.keyClick(board, Qt.Key.Key_Up)
    while session.is_live:
        session.tick()
    moves = [made["prey"].value for made in session.replay.game.actions]
    assert moves == ["E", "E", "E", "N", "stay", "stay"]
    assert finish(app) == ("You win!", "Lasted all 1.0 s.")
