import pytest
from PySide6.QtTest import QTest

from tests.driver import LEFT
from tests.scenarios import hunter, prey, route, text_of, walk_of
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.game.playing_teams import play
from xolemas_core.model import Pose

PAIR = text_of(
    hunter([1, 10], "a"),
    hunter([10, 10], "b"),
    prey([5, 0], brain="still"),
    world={"width": 12, "height": 12},
)


def is_walked(app, team=None):
    drawn, scenario = app.state.play, app.state.scenario
    game = play(scenario, team, start=drawn.picture)
    routes = (drawn.cells(scenario.world, name) for name in drawn.routes)
    return all(
        walk_of(game, name)[: len(cells)] == cells
        for name, cells in zip(drawn.routes, routes, strict=True)
    )


@pytest.mark.parametrize("keeps_old_coaching", [False, True])
@pytest.mark.parametrize(
    ("name", "corners", "steps"),
    [
        ("round-the-wall", [(22, 25), (26, 21), (26, 8), (12, 8)], "18 E, 4 NE, 13 N, 14 W"),
        ("the-long-way", [(21, 26), (25, 22), (25, 9), (21, 5)], "15 E, 4 NE, 13 N, 4 NW"),
    ],
)
@pytest.mark.slow
def test_a_route_drawn_with_the_mouse_is_walked_as_drawn_before_and_after_learning(
    open_window, name, corners, steps, keeps_old_coaching
):
    app = open_window(name)
    if not keeps_old_coaching:
        app.click(app.card(1))
        app.press(*["Del"] * len(app.coaching), "Ctrl+R")
    drawn = app.route("hunter", *corners)
    assert drawn.routes["hunter"] == route(steps)
    assert keeps_old_coaching or len(app.coaching) <= 5
    assert is_walked(app)
    end = app.learn_flat_out()
    assert end.score.all_won
    assert is_walked(app, end.team)


def test_a_shaky_drag_through_the_wall_goes_round_it_in_a_few_straight_lines(open_window):
    app = open_window("round-the-wall")
    drawn = app.route("hunter", (9, 24), (12, 25), (15, 26), (19, 25), (21, 19), (22, 14), (22, 8))
    assert drawn.cells(app.state.scenario.world, "hunter")[-1] == (22, 8)
    assert is_walked(app)


def test_going_back_rubs_a_route_out_and_its_tip_makes_it_longer(open_text):
    app = open_text(PAIR)
    assert app.route("a", (1, 3), (1, 6)).routes["a"] == route("4 N")
    app.stroke((1, 6), (6, 6))
    assert app.fitted().routes["a"] == route("4 N, 5 E")
    app.press("Ctrl+Z")
    assert app.state.play.routes["a"] == route("4 N")


def test_routes_on_one_board_make_one_play_that_is_named_switched_off_saved_and_deleted(open_text):
    app = open_text(PAIR)
    app.route("a", (1, 4), (4, 4))
    assert set(app.route("b", (10, 6), (7, 3)).routes) == {"a", "b"}
    assert is_walked(app)
    playbook = app.window.coach.playbook
    app.type_into(playbook.name, "Pincer")
    saps = app.coaching
    assert {sap.play for sap in saps} == {"Pincer"}
    app.tick(playbook.is_on)
    assert (app.coaching, playbook.cards.cards.cards[0].badge) == ((), "Switched off")
    app.press("Ctrl+S")
    assert load_scenario(app.window.document.path) == app.state.scenario
    app.press("O")
    assert app.coaching == saps
    app.click(app.button("delete"))
    assert (app.coaching, app.state.scenario.coaching.plays) == ((), ())


def test_a_play_is_duplicated_mirrored_rotated_and_copied_to_a_teammate(open_text):
    app = open_text(PAIR)
    app.route("a", (1, 4), (4, 4))
    for command, who, start, steps in (
        ("duplicate", "a", (1, 10), "6 N, 3 E"),
        ("mirror", "a", (10, 10), "6 N, 3 W"),
        ("flip", "a", (10, 1), "6 S, 3 W"),
        ("rotate", "a", (10, 10), "6 W, 3 N"),
        ("hand_on", "b", (10, 10), "6 W, 3 N"),
    ):
        app.click(app.button(command))
        drawn = app.fitted()
        assert (drawn.picture[who], dict(drawn.routes)) == (Pose(*start), {who: route(steps)}), (
            command
        )
        assert is_walked(app), command
    assert [drawn.name for drawn in app.state.scenario.coaching.plays] == [
        "Route 1",
        "Route 1 copy",
        "Route 1 copy, b",
    ]


def test_with_several_teammates_a_menu_asks_for_which(open_window):
    app = open_window("four-on-one")
    app.click(app.at(app.window.coach.tray.chips["prey"]))
    first, *_, last = (agent.name for agent in app.state.scenario.level.coachable)
    for index, agent in enumerate(app.state.scenario.level.coachable):
        app.drag(app.at(app.window.coach.tray.chips[agent.name]), app.cell(3 + 2 * index, 8))
    app.route(first, (3, 4))
    app.click(app.button("hand_on"))
    menu = app.window.coach.playbook.menu
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[-1]).center())
    assert list(app.fitted().routes) == [last]


def test_a_play_that_other_coaching_spoils_is_flagged_and_refitted(open_text):
    app = open_text(PAIR)
    app.route("a", (1, 2))
    app.press("V")
    app.drag(app.piece("a"), app.cell(1, 6))
    app.draw("a", 1, 0)
    app.tab(app.window.coach.playbook.tabs, "Routes")
    app.click(app.card(1))
    app.reviewed()
    assert "is walked only" in app.window.coach.playbook.warning.text()
    app.click(app.button("refit"))
    app.fitted()
    assert app.reviewed().walked == {"Route 1": 1}
    assert not app.window.coach.playbook.warning.isVisible()


def test_refitting_lays_a_play_round_a_wall_that_was_built_across_it(open_text):
    app = open_text(PAIR)
    app.route("a", (1, 2))
    app.press("F3", "B")
    app.stroke((0, 6), (3, 6), board=app.window.level.board)
    app.press("F2")
    assert app.reviewed().walked["Route 1"] < 1
    app.click(app.button("refit"))
    assert app.fitted().cells(app.state.scenario.world, "a")[-1] == (1, 2)
    assert is_walked(app)


def test_a_route_is_drawn_from_the_keyboard(open_text):
    app = open_text(PAIR)
    app.press("D", "S", "Up", "Up", "PgUp", "Left", "Backspace", "Right", "Return")
    assert app.fitted().routes["a"] == route("2 N, 1 NE, 1 E")


def test_no_route_begins_on_a_board_that_no_game_can_start_on(app):
    app.learn_flat_out()
    app.press("1", "End", "C")
    game = app.replays.replay.game
    assert app.state.picture == game.picture(game.turns - 1)
    app.window.document.show(app.state.sketching(game.picture(game.turns)))
    app.press("D", "S", "Down", "Return")
    assert 'overlaps "hunter"' in app.board.flashed
    assert app.fitted() is None
