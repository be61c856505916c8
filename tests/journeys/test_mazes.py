"""Tactics, plays in a maze, the fog, signals and other levels, in the window."""

import pytest
from PySide6.QtCore import QPoint

from tests.driver import RIGHT, pixels_of
from tests.mazes import PILLARS, PINCER, RING, board, maze, scattered, with_routes
from xolemas.session.scene import PieceStyle
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.scenario_writer import save_scenario, scenario_text
from xolemas_core.files.team import save_team
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.model import MAZE_SENSES, PREY_KINDS, Contact, Opponents, Order, Tactic
from xolemas_core.study.baseline_comparison import match_up


def set_up(app, **cells):
    app.window.document.show(app.state.sketching(board(**cells)))


@pytest.fixture
def arcade(open_window):
    app = open_window("arcade")
    set_up(app, **{"ghost 1": (6, 7), "ghost 2": (6, 11), "ghost 3": (18, 11), "muncher": (16, 7)})
    return app


def test_the_handle_dropped_on_a_piece_a_place_or_a_tag_gives_a_tactic(arcade):
    app = arcade
    targets = {
        app.piece("muncher").toTuple(): "chase",
        app.piece("ghost 2").toTuple(): "spread-out",
        app.cell(23, 1).toTuple(): "go-to",
    }
    for point, tactic in targets.items():
        app.drag(app.handle("ghost 1", "stay"), QPoint(*point))
        assert app.state.rule.actions[-1] == tactic
    assert app.state.rule.place == "melon"
    app.more("as_hint")
    for tactic in (Tactic.KEEP_AWAY, Tactic.WAIT, Tactic.CUT_OFF):
        app.drop("ghost 1", tactic)
        assert [sap.order for sap in app.coaching] == [Order(tactic)]
    app.click(app.handle("ghost 1", "stay"))
    app.hold(app.handle("ghost 1", "stay"), nowhere := app.cell(1, 17))
    point = app.board.mapFrom(app.window, nowhere)
    shown = (group for group in app.board.gesture.groups if not group.is_folded)
    assert not any(group.block.contains(point) for group in shown)
    app.release(nowhere)
    assert app.window.coach.situation.hint_editor.action.currentText() == "cut off"
    app.press("Ctrl+Z")
    assert app.coaching[0].action is Tactic.WAIT


def test_the_senses_the_shading_the_arrows_and_the_reasons_follow_a_tactic(arcade):
    app = arcade
    situation = arcade.window.coach.situation
    why = arcade.window.coach.live.why
    app.choose(situation.hint_editor.action, "chase")
    app.more("as_hint")
    app.press("A")
    app.wait(lambda: situation.overlays.job.is_fresh)
    assert "10 steps away · second nearest" in situation.senses.text()
    assert app.board.overlay.shaded[7, 6]
    assert [app.board.overlay.decision_map.actions[7, x] for x in (14, 18)] == [3, 7]  # east, west
    app.wait(lambda: app.replays.replay.team.saps)
    app.press("Home", "W")
    app.wait(lambda: why.decision)
    assert "steps away" in why.senses.text()
    assert [arrow.action for arrow in app.window.coach.live.board.scene.arrows] == [Tactic.CHASE]


def test_a_pincer_drawn_with_the_mouse_holds_on_unseen_starts(open_text):
    app = open_text(scenario_text(maze(PILLARS, hunters=3)))
    set_up(app, **{name: way[0] for name, way in PINCER.items()}, prey=(15, 8))
    for name, way in PINCER.items():
        app.route(name, *way[1:])
    scenario = app.state.scenario
    assert {(sap.agent, sap.action) for sap in scenario.coaching.saps} == {
        (h, t) for h in PINCER for t in ("chase", "cut-off")
    }
    assert "chase, cut off" in app.board.flashed
    found = match_up(scenario, scenario.coaching.team, None, 300, 3, BatchRunner())
    assert found.team.pincers > found.baseline.pincers + 0.15


def test_the_fog_hides_what_the_guard_does_not_see(open_window):
    app = open_window("the-tip-off")
    live = app.window.coach.live
    app.wait(lambda: app.replays.replay)
    turn = next(
        t
        for t, belief in enumerate(app.replays.replay.game.beliefs["guard"])
        if belief.awareness.heard
    )
    app.replays.playhead.seek(turn)
    floor = pixels_of(live.board, app.window.theme.colours.board)
    assert any(piece.signal for piece in live.board.scene.pieces)
    app.more("fog")
    app.wait(lambda: live.board.scene.fog and app.board.scene.fog)
    assert "thief" not in [
        piece.agent.name for piece in live.board.scene.pieces if piece.look is not PieceStyle.GHOST
    ]
    assert pixels_of(live.board, app.window.theme.colours.board) < floor / 4
    app.press("C")
    assert app.state.awareness == app.replays.replay.game.belief("guard", turn).awareness
    app.press("Z")
    assert not live.board.scene.fog


def test_what_an_agent_knows_and_signals_is_part_of_its_card(open_window):
    app = open_window("the-tip-off")
    form = app.window.coach.situation.hint_editor
    app.click(app.card(1))
    app.click(app.at(form.heard.buttons["east"]))
    app.choose(form.contact, "with this only remembered")
    assert app.coaching[0].awareness[:2] == (Contact.REMEMBERED, {"east"})
    app.open_cards_of("west cam")
    app.click(app.card(1))
    assert form.signal.currentText() == "and signal “west”"
    app.choose(form.signal, "and signal nothing")
    assert [sap.signal for sap in app.coaching if sap.signal] == ["east"]


def test_level_mode_gives_senses_sight_speed_signals_and_places(open_window, tmp_path):
    app = open_window("two-bridges")
    level = app.window.level
    app.press("F3")
    app.type_into(level.agent.speed, 80)
    app.tick(level.scenario.corners)
    app.tab(level.tabs.tabBar(), "Senses")
    app.choose(level.tactics.preset, "Mazes: senses, tactics")
    app.click(app.at(level.tactics.more))
    app.click(app.at(level.tactics.tactics.buttons[Tactic.SPREAD_OUT]))
    app.type_into(level.tactics.sight, 5)
    app.type_into(level.tactics.signals, "now, back")
    app.click(app.button("mark_place"))
    app.click(app.cell(2, 2, level.board))
    app.type_into(level.tool_bar.places.name, "gate")
    app.drag(app.cell(2, 2, level.board), app.cell(4, 3, level.board))
    save_scenario(app.state.scenario, tmp_path / "saved.toml")
    saved = load_scenario(tmp_path / "saved.toml")
    agent = saved.agents[0]
    assert (agent.speed, agent.sight, agent.signals, agent.senses, len(agent.tactics)) == (
        80,
        5,
        ("now", "back"),
        MAZE_SENSES,
        len(Tactic) - 1,
    )
    assert (
        [(place.name, place.cell) for place in saved.level.places],
        saved.level.cuts_corners,
    ) == ([("gate", (4, 3))], False)
    app.click(app.cell(4, 3, level.board), RIGHT)
    assert not app.state.scenario.level.places


def test_a_team_and_a_play_come_from_another_level_and_meet_each_prey(open_text, tmp_path):
    home = with_routes(maze(PILLARS, hunters=3), {"prey": (15, 8)}, PINCER)
    save_scenario(home, tmp_path / "home.toml")
    save_team(home.coaching.team, tmp_path / "team.json", home)
    app = open_text(scenario_text(maze(scattered(4, 16, 12, 0.2), hunters=3)))
    teams, document = app.window.study.teams, app.window.document
    app.command("Ctrl+L", tmp_path / "team.json")
    app.wait(lambda: document.loaded)
    assert not any(
        app.state.scenario.level.misfit(sap.picture) for sap in document.loaded_team.saps
    )
    app.press("F4")
    app.reveal(teams.matchups)
    app.wait(lambda: teams.matchups.chart.matchups)
    assert [(one.prey, one.saved[0] > 0) for one in teams.matchups.chart.matchups] == [
        (kind, True) for kind in PREY_KINDS
    ]
    app.click(app.button("train_for_player"))
    assert (app.state.scenario.opponents, app.run.is_active) == (Opponents.VARIED, True)
    app.press("F8", "F4")
    app.answer(tmp_path / "home.toml")
    app.window.commands["copy_agents"].trigger()
    app.wait(lambda: app.state.scenario.has_pincer)
    document.undo_stack.undo()
    assert not app.state.scenario.coaching.plays


def test_in_a_maze_pieces_that_start_anywhere_are_on_the_board_from_the_first(open_text):
    app = open_text(scenario_text(maze(RING)))
    assert not app.state.missing
    assert not app.state.scenario.level.misfit(app.state.picture)
