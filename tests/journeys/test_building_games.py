"""Games with objectives, built and coached by mouse."""

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from tests.driver import RIGHT
from tests.scenarios import hunter, prey, text_of
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.game.playing_teams import play
from xolemas_core.model import Brain, Tactic
from xolemas_core.model.pickups import pickups

ROOMS = """
#############
#.....#.....#
#.###.#.###.#
#...........#
#.###.#.###.#
#.....#.....#
#############
"""


@pytest.fixture
def app(open_window, tmp_path):
    """In Level mode, on a bare maze."""
    wise = {"senses": ["paths", "signals"], "tactics": ["chase"], "actions": "4-way"}
    agents = hunter([11, 5], "Ada", **wise), prey([1, 1], "thief", actions="4-way")
    (tmp_path / "rooms.toml").write_text(text_of(*agents, world={"map": ROOMS}))
    app = open_window(str(tmp_path / "rooms.toml"))
    app.click(app.button("level_mode"))
    return app


def drop_on(app, name, cell):
    """Drags an agent's handle straight onto a cell of the situation board."""
    app.hold_on_tag(name, app.state.scenario.level.orders(app.state.scenario.agent(name))[0])
    QTest.mouseMove(app.window.windowHandle(), app.cell(*cell))
    app.release(app.cell(*cell))


@pytest.mark.slow
def test_a_heist_is_built_and_coached_by_mouse_one_undo_step_a_gesture(app, tmp_path):
    mode, board, steps = app.window.level, app.window.level.board, [app.state.scenario.level]

    def level():
        assert app.state.scenario.level != steps[-1]
        steps.append(app.state.scenario.level)
        return steps[-1]

    app.click(app.button("paint_items"))
    app.stroke((9, 1), (11, 1), board=board)
    assert level().prey_wins == ("all", "")
    assert board.flashed == "To win, the thief must now take every gem."
    app.stroke((10, 1), board=board, button=RIGHT)
    assert level().items[0].cells == ((9, 1), (11, 1))
    assert "ignores its goal" in mode.goal.problem.text()
    app.click(app.at(mode.goal.remedy))
    assert (level().agent("thief").brain, mode.goal.problem.isVisible()) == (Brain.SEEK, False)
    app.click(app.button("move_start"))
    app.stroke((9, 1), (7, 5), board=board)
    assert level().items[0].cells == ((7, 5), (11, 1))

    app.click(app.button("draw_zones"))
    assert not mode.tool_bar.items.isVisible()
    app.stroke((2, 5), (3, 5), board=board)
    assert level().prey_wins == ("all", "exit")
    app.stroke((2, 5), (1, 5), board=board)
    assert level().zones[0].area == (1, 5, 2, 1)
    corner, farther = (
        board.camera.centre(x, y) - QPointF(2, 2) for x, y in ((2.5, 4.5), (3.5, 3.5))
    )
    app.drag(app.at(board, corner.toPoint()), app.at(board, farther.toPoint()))
    assert level().zones[0].area == (1, 4, 3, 2)
    app.type_into(mode.tool_bar.zones.name, "door")
    assert level().prey_wins == ("all", "door")
    app.stroke((7, 1), (8, 3), board=board)
    assert list(level().zones_by_name) == ["door", "zone 1"]
    app.press("Del")
    assert (len(level().zones), len(steps[-1].agents)) == (1, 2)

    app.click(app.button("paint_slow"))
    app.click(app.button("rectangle"))
    app.stroke((5, 2), (7, 3), board=board)
    assert level().world.terrain[2:4] == ("#.###3#3###.#", "#....333....#")
    app.click(app.button("paint_walls"))
    app.stroke((11, 1), board=board)
    assert (len(level().all_items), board.flashed[:20]) == (1, "With that went 1 gem")
    for earlier in steps[-2::-1]:
        app.press("Ctrl+Z")
        assert app.state.scenario.level == earlier
    app.press(*["Ctrl+Y"] * (len(steps) - 2))

    app.click(app.button("coach_mode"))
    drop_on(app, "Ada", (11, 1))
    app.pick("+ condition", "Items", "no item has been taken")
    app.click(app.button("new_rule"))
    drop_on(app, "Ada", (2, 5))
    assert app.sentences == ["When no item has been taken: guard gem", "Otherwise: guard door"]
    app.press("Ctrl+S")
    assert load_scenario(tmp_path / "rooms.toml").level == app.state.scenario.level


def test_ghosts_are_frightened_by_a_power_item_and_one_rule(app):
    mode = app.window.level
    room = mode.board.geometry()
    app.click(app.button("paint_items"))
    app.choose(mode.tool_bar.items.kind, "power")
    app.stroke((0, 0), board=mode.board)
    assert mode.board.flashed.startswith("Items go on the floor.")
    app.stroke((2, 1), board=mode.board)
    assert mode.board.geometry() == room
    app.click(app.button("fill_corridors"))
    assert f"take {app.state.scenario.level.items_needed} items, not 1." in mode.board.flashed
    app.click(app.at(mode.goal.remedy))
    app.click(app.button("coach_mode"))
    app.drop("Ada", Tactic.CHASE)
    app.click(app.button("new_rule"))
    app.click(app.at(app.window.coach.situation.hint_editor.heard.buttons["power"]))
    app.drop("Ada", Tactic.KEEP_AWAY)
    assert app.sentences == [
        "When the power item was taken in the last 30 turns: keep away",
        "Otherwise: chase",
    ]

    scenario = app.state.scenario
    game = play(scenario, scenario.coaching.team)
    turn = next(pickup.turn for pickup in pickups(scenario.level, game) if pickup.item == 0)
    orders = [game.orders["Ada", t].action for t in (0, turn)]
    assert orders == [Tactic.CHASE, Tactic.KEEP_AWAY]
