from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication, QMessageBox

from tests.driver import RIGHT
from xolemas.session.training.training_run import RunPhase
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.game.playing_teams import play
from xolemas_core.model import ACTION_SETS, Action, Pose, Shape

Button = QMessageBox.StandardButton


@pytest.fixture
def blank(app):
    app.press("Ctrl+N")
    return app


def walls(app):
    return {
        (x, y)
        for y, row in enumerate(app.state.scenario.world.terrain)
        for x, mark in enumerate(row)
        if mark == "#"
    }


def turn_to(app, title):
    app.tab(app.window.level.sections.tabBar(), "Characters")
    app.tab(app.window.level.tabs.tabBar(), title)


def pick(app, name):
    view = app.window.level.agent_list.list
    names = [agent.name for agent in app.state.scenario.agents]
    app.click(app.at(view.viewport(), view.visualItemRect(view.item(names.index(name))).center()))


def test_walls_are_brushed_boxed_filled_and_erased_one_undo_step_each(blank):
    app = blank
    board = blank.window.level.board
    seen = [set()]
    app.click(app.button("paint_walls"))
    for tool, cells, button, expected in (
        (
            "brush",
            [(0, 3), (5, 3), (5, 0)],
            None,
            lambda old: {(x, 3) for x in range(6)} | {(5, y) for y in range(3)},
        ),
        ("fill", [(1, 1)], None, lambda old: {(x, y) for x in range(6) for y in range(4)}),
        (
            "rectangle",
            [(12, 9), (10, 8)],
            None,
            lambda old: old | {(x, y) for x in (10, 11, 12) for y in (8, 9)},
        ),
        ("erase", [(10, 8), (10, 9)], None, lambda old: old - {(10, 8), (10, 9)}),
        ("brush", [(11, 8)], RIGHT, lambda old: old - {(11, 8)}),
        ("fill", [(2, 2)], None, lambda old: {(12, 8), (11, 9), (12, 9)}),
        ("brush", [(17, 5), (19, 5)], None, lambda old: old | {(17, 5), (19, 5)}),
    ):
        app.click(app.button(tool))
        app.stroke(*cells, board=board, **({"button": button} if button else {}))
        assert walls(app) == expected(seen[-1]), tool
        seen.append(walls(app))
    for state in reversed(seen[:-1]):
        app.press("Ctrl+Z")
        assert walls(app) == state
    assert not app.window.isWindowModified()


@pytest.mark.slow
def test_a_whole_scenario_is_made_saved_and_learned_without_touching_its_file(blank, tmp_path):
    app = blank
    world = blank.window.level.scenario
    goal = blank.window.level.goal
    agent, body = blank.window.level.agent, blank.window.level.body
    for field, text in (
        (world.name, "Yard"),
        (world.columns, 12),
        (world.rows, 9),
        (goal.turns, 60),
    ):
        app.type_into(field, text)
    app.type_into(world.about, "Try it.", enter=False)
    app.choose(world.edges, "Wrap around")
    app.choose(goal.hunters, "win by hemming the prey in")
    app.choose(goal.hunters, "win by touching the prey")
    turn_to(app, "Character")
    app.click(app.button("add_hunter"))
    for field, text in (
        (agent.name, "scout"),
        (agent.across, 8),
        (agent.down, 1),
    ):
        app.type_into(field, text)
    app.choose(agent.facing, "east")
    turn_to(app, "Body")
    for side in (body.columns, body.rows):
        app.type_into(side, 2)
    app.click(app.at(body.shape, body.shape.camera.centre(1, 0).toPoint()))
    app.click(app.at(body.shape, body.shape.camera.centre(0, 1).toPoint()), RIGHT)
    for action in ("NE", "SE", "SW", "NW", "left"):
        app.click(app.at(body.toggles[action]))
    app.choose(body.timed, "turn left (1)")
    app.type_into(body.duration, 3)
    app.choose(body.weighed, "prey (1)")
    app.type_into(body.weight, 5)
    app.click(app.button("agent_up"))
    pick(app, "prey")
    turn_to(app, "Character")
    app.choose(agent.brain, "Wanders")
    app.type_into(agent.hesitate, 20)
    app.reveal(agent.anywhere)
    app.tick(agent.anywhere)
    app.stroke(app.state.picture["hunter"][:2], (3, 3), board=app.window.level.board)
    app.command("Ctrl+S", tmp_path / "yard")

    saved = load_scenario(tmp_path / "yard.toml")
    assert saved == app.state.scenario
    assert (saved.name, saved.about, saved.level.turns) == ("Yard", "Try it.", 60)
    assert (saved.world.width, saved.world.height, saved.world.edges) == (12, 9, "wrap")
    hunter, scout, prey = saved.agents
    assert (hunter.start, prey.start, prey.brain, prey.hesitate) == (
        Pose(3, 3),
        None,
        "random",
        0.2,
    )
    assert (scout.name, scout.start, scout.shape) == (
        "scout",
        Pose(8, 1, 1),
        Shape(("#.", "##"), (0, 1)),
    )
    assert (scout.actions, dict(scout.takes), dict(scout.weights)) == (
        (*ACTION_SETS["4-way"], Action.LEFT),
        {"left": 3},
        {"prey": 5},
    )
    app.press("F2")
    app.type_into(app.window.coach.learning.settings.fields["generations"], 3)
    assert app.learn_flat_out().score.rate > 0.8


@pytest.mark.slow
def test_coaching_plays_drills_and_the_team_follow_a_renamed_agent(open_window):
    app = open_window("the-pincer")
    app.wait(lambda: app.replays.replay)
    app.press("K")
    before, old = app.learn_flat_out(), app.state.scenario
    app.press("F3")
    assert app.window.level.banner.isVisible()
    app.type_into(app.window.level.agent.name, "crimson")
    scenario = app.state.scenario
    assert (app.run.phase, len(scenario.coaching.saps)) == (RunPhase.IDLE, len(old.coaching.saps))
    assert (
        "crimson" in scenario.coaching.plays[0].routes,
        "crimson" in scenario.coaching.drills[0].picture,
    ) == (True, True)
    assert play(scenario, app.window.document.loaded_team).turns == before.game.turns
    app.press("Shift+F5")
    assert app.settle().curve[0, 1] == before.game.turns
    app.press("Ctrl+Z")
    assert app.state.scenario == old
    assert play(old, app.window.document.loaded_team).outcome.hunters_won


def test_coaching_follows_a_new_agent_and_a_moved_obstacle(app):
    app.press("F3", "P")
    app.stroke((20, 13), (20, 5), board=app.window.level.board)
    assert [(sap.picture["den"], sap.picture["prey 2"]) for sap in app.coaching] == [
        (Pose(20, 6), app.state.picture["prey 2"])
    ] * 2


@pytest.mark.slow
def test_what_an_edit_would_lose_is_said_first_and_cancel_loses_nothing(open_window):
    app = open_window("drive-and-ambush")
    app.learn_flat_out()
    whole, asked = app.state.scenario, []
    app.press("F3")
    pick(app, "right")
    QApplication.instance().focusWindowChanged.connect(
        note := lambda _: asked.extend(box.text() for box in app.window.findChildren(QMessageBox))
    )
    app.command("Del", Button.Cancel)
    QApplication.instance().focusWindowChanged.disconnect(note)
    assert (app.state.scenario, app.run.phase) == (whole, RunPhase.PAUSED)
    assert "4 hints of right" in asked[0]
    assert "learned card" in asked[0]
    app.command("Del", Button.Ok)
    assert [(sap.agent, set(sap.picture)) for sap in app.coaching] == [
        ("left", {"left", "prey", "den"})
    ] * 2
    app.press("Ctrl+Z")
    assert app.state.scenario == whole


def test_taking_an_action_away_loses_only_the_saps_that_use_it(open_window):
    app = open_window("round-the-wall")
    coaching = app.coaching
    app.press("F3")
    turn_to(app, "Body")
    app.answer(Button.Ok)
    app.click(app.at(app.window.level.body.toggles["NE"]))
    assert app.coaching == tuple(sap for sap in coaching if sap.action != "NE")


def test_an_impossible_edit_is_refused_with_its_cause_and_its_field_goes_back(app):
    app.press("F3")
    level, whole = app.window.level, app.state.scenario
    for act, cause in (
        (lambda: app.type_into(level.agent.name, "den"), 'already a character called "den"'),
        (lambda: app.click(app.button("remove_agent")), "a scenario needs a hunter"),
        (
            lambda: app.type_into(level.agent.down, 14) or app.type_into(level.agent.across, 20),
            "overlaps",
        ),
        (lambda: app.type_into(level.scenario.columns, 2), "no room"),
    ):
        act()
        assert cause in level.board.flashed
    assert app.state.scenario == whole.with_level(
        agents=(replace(whole.agents[0], start=Pose(27, 14)), *whole.agents[1:])
    )
    assert (
        level.agent.name.text(),
        level.agent.across.value(),
        level.scenario.columns.value(),
    ) == ("hunter", 27, 30)


def test_walls_and_starts_are_set_from_the_keyboard(blank):
    blank.press("R", "Right", "Down", "Return", "Right", "Down", "Return")
    assert walls(blank) == {(1, 1), (2, 1), (1, 2), (2, 2)}
    blank.press("V", "Shift+Right", "Return")
    assert blank.state.scenario.level.start["hunter"] == Pose(7, 2)
    turn_to(blank, "Body")
    blank.tab_to(blank.window.level.body.shape)
    blank.press("Space", "Right", "A")
    assert blank.state.scenario.agents[0].shape == Shape((".##", "###", "###"), (1, 0))


def test_a_horde_is_made_in_one_step_and_is_one_playbook(blank):
    app, form = blank, blank.window.level.tactics
    horde = app.window.level.agent.horde
    assert horde.isHidden()
    turn_to(app, "Senses and tactics")
    app.choose(form.preset, "Mazes: senses, tactics")
    turn_to(app, "Character")
    app.type_into(horde.horde_size, 4)
    hunters = app.state.scenario.level.coachable
    assert [one.like for one in hunters] == ["", *["hunter"] * 3]
    assert app.state.playbook_names == ["hunter"]
    pick(app, hunters[1].name)
    assert not form.preset.isVisibleTo(form)
    assert "signals of hunter, and shares its cards" in horde.sharing.text()
    app.choose(horde.like, "nobody")
    assert form.preset.isVisibleTo(form)
    assert app.state.playbook_names == ["hunter", hunters[1].name]
    app.reveal(horde.everybody)
    app.click(app.at(horde.everybody))
    assert app.state.playbook_names == [hunters[1].name]
    app.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert len(app.state.scenario.level.coachable) == 1
