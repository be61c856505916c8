"""Coaching with rules, by mouse."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QRectF, Qt
from PySide6.QtGui import QAction, QWindow
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from tests.driver import LEFT
from tests.mazes import steps_to
from tests.scenarios import shipped
from xolemas.board.arrows import arrow_path, tactic_labels
from xolemas.board.camera import extent, frame
from xolemas.board.labels import LabelLayout
from xolemas.board.scene_labels import label_obstacles
from xolemas.session.scene import Scene
from xolemas.session.training.training_run import RunPhase
from xolemas.widgets.cards import CARD, Card, card_words
from xolemas.widgets.chips import Chip
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.scenario_writer import scenario_text
from xolemas_core.game.playing_teams import play
from xolemas_core.model import Order, Pose, Tactic

SHY = "When the muncher is within 5 steps: keep away"


class InputCounter(QObject):
    """Counts the presses of mouse buttons and keys, in any window or menu."""

    def __init__(self):
        super().__init__()
        self.gestures = self.keys = 0

    def eventFilter(self, watched, event):
        is_menu = watched.inherits("QMenu")
        if isinstance(watched, QWindow) or is_menu:
            self.gestures += event.type() is QEvent.Type.MouseButtonPress
            self.keys += event.type() is QEvent.Type.KeyPress
        return False


@pytest.fixture
def maze(open_text):
    """The level of Four ghosts, with ghosts that have no rules and only the basic tactics."""
    scenario = shipped("four-ghosts").with_coaching(rules=())
    agents = (replace(agent, tactics=agent.tactics[:5]) for agent in scenario.agents)
    app = open_text(
        scenario_text(replace(scenario.with_level(agents=tuple(agents)), original_file=None))
    )
    app.window.document.show(
        app.state.with_piece("muncher", app.state.picture["Rush"]._replace(x=11, y=5))
    )
    return app


def make_shy(app):
    app.drop("Wisp", Tactic.CHASE)
    app.drop("Wisp", Tactic.CUT_OFF)
    app.drag(app.piece("Wisp"), app.cell(8, 7))
    app.drop("Wisp", Tactic.KEEP_AWAY)


def drag_ring(app, cells):
    (ring,) = app.board.rings()
    start = app.at(app.board, ring.tag.center().toPoint())
    outwards = ring.tag.center() - ring.centre
    length = (outwards.x() ** 2 + outwards.y() ** 2) ** 0.5
    app.drag(start, start + (outwards * (cells * app.board.camera.scale / length)).toPoint())


def build_four_ghosts(app):
    app.drop("Rush", Tactic.CHASE)
    app.drop("Loop", Tactic.CUT_OFF)
    app.drop("Loop", Tactic.CIRCLE)
    app.drop("Lurk", Tactic.AMBUSH)
    app.pick("ambush", "Distance", "ambush 6 steps ahead")
    make_shy(app)
    drag_ring(app, -1)
    app.drag(app.piece("Lurk"), app.cell(13, 5))
    app.drop("Lurk", Tactic.CHASE)


def test_four_ghosts_are_built_by_mouse_alone_and_behave_as_drawn(maze):
    app, counter = maze, InputCounter()
    QApplication.instance().installEventFilter(counter)
    build_four_ghosts(app)
    QApplication.instance().removeEventFilter(counter)
    assert (counter.gestures, counter.keys) == (14, 0)
    assert counter.gestures < 30
    scenario = app.state.scenario
    assert scenario.coaching.rules == shipped("four-ghosts").coaching.rules
    assert scenario.level == shipped("four-ghosts").level

    seen = set()
    for seed in range(8):
        game = play(scenario, scenario.coaching.team, seed)
        for turn in range(min(game.turns, 30)):
            board = game.trace[turn]
            steps = steps_to(scenario, "Rush", board["muncher"][:2])
            away = {name: steps[pose[:2]] for name, pose in board.items()}
            expected = {
                "Rush": "chase",
                "Lurk": "chase" if away["Lurk"] <= 2 else "ambush",
                "Loop": "cut-off",
                "Wisp": "keep-away" if away["Wisp"] <= 4 else "chase",
            }
            assert {name: game.orders[name, turn].action for name in expected} == expected
            if away["Wisp"] <= 4:
                assert steps[game.picture(turn + 1)["Wisp"][:2]] >= away["Wisp"]
            seen.update(expected.items())
    assert len(seen) == 6


def test_a_drop_says_what_it_will_do_and_adds_unless_shift_is_down(maze):
    app, preview = maze, maze.window.coach.situation.caption
    app.drop("Rush", Tactic.CHASE)
    point = app.hold_on_tag("Rush", Order(Tactic.FOLLOW, target="Loop"))
    assert preview.text().startswith("Adds to rule 1. Always: chase or follow Loop, as it learns")
    app.release(point)
    assert "With Shift" not in preview.text()
    app.click(app.at(app.chip("chase").cross))
    assert app.sentences == ["Always: follow Loop"]
    point = app.hold_on_tag("Rush", Order(Tactic.SEARCH))
    shift = Qt.KeyboardModifier.ShiftModifier
    QTest.mouseRelease(app.window.windowHandle(), LEFT, shift, point)
    assert app.sentences == ["Always: search"]
    app.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert app.sentences == ["Always: chase"]
    assert Tactic.FOLLOW not in app.state.scenario.agent("Rush").tactics


def test_the_ring_the_chips_and_the_shading_agree(maze):
    app, overlays = maze, maze.window.coach.situation.overlays
    make_shy(app)
    assert app.sentences == [SHY, "Otherwise: chase or cut off, as it learns"]
    steps = steps_to(app.state.scenario, "Wisp", (11, 5))

    def shaded():
        app.wait(lambda: overlays.job.is_fresh)
        return {steps[x, y] for y, x in zip(*app.board.overlay.shaded.nonzero(), strict=True)}

    assert shaded() == set(range(6))
    drag_ring(app, 2)
    assert shaded() == set(range(8))
    app.pick("within 7", "At least", "3 steps")
    assert shaded() == set(range(3, 8))
    app.click(app.card(2))
    assert shaded() == set(steps.values()) - set(range(3, 8))


def test_rules_are_reordered_and_deleted_and_one_that_is_covered_says_so(maze):
    app, cards = maze, maze.window.coach.playbook.cards.cards
    make_shy(app)
    app.drag(app.card(1), app.card(2) + QPoint(0, 10))
    assert app.sentences[1] == SHY
    assert cards.cards[1].badge == "Never applies: rule 1 comes first."
    app.press("Ctrl+Up")
    assert not cards.cards[1].badge
    app.click(app.button("always"))
    assert app.sentences[0] == "Always: keep away"
    app.press("Del")
    assert app.sentences == ["Always: chase or cut off, as it learns"]


def test_a_rule_becomes_a_hint_with_a_mood_and_a_rule_again(maze):
    app, fields = maze, maze.window.coach.situation.hint_editor
    app.drag(app.piece("Wisp"), app.cell(8, 7))
    app.drop("Wisp", Tactic.KEEP_AWAY)
    app.pick("+ call teammates or change mood", "become afraid")
    app.pick("+ call teammates or change mood", "signal “help”")
    agent = app.state.scenario.agent("Wisp")
    assert (agent.moods, agent.signals) == (("calm", "afraid"), ("help",))
    app.more("as_hint")
    assert not app.state.rules
    assert not app.window.coach.situation.hint_editor.more.isVisible()
    app.choose(fields.mood, "while afraid")
    app.choose(fields.become, "and become calm")
    assert [(hint.awareness.mood, hint.become) for hint in app.coaching] == [("afraid", "calm")]
    app.more("as_rule")
    assert not app.coaching
    assert app.sentences == [
        "When it is afraid and the muncher is within 5 steps: "
        "keep away, signal “help” and become calm"
    ]
    assert parse_scenario(scenario_text(app.state.scenario)) == app.state.scenario


def test_the_board_stays_still_whatever_is_below_it(open_window):
    app, places = open_window("night-guards"), set()

    def note():
        QTest.qWait(20)
        places.add((app.board.geometry().getRect(), app.board.camera))

    app.at(app.board)
    note()
    for number in (1, 2):
        app.click(app.card(number))
        note()
    app.pick("+ call teammates or change mood", "signal “help”")
    app.pick("+ another tactic", "ambush")
    app.pick("+ another tactic", "circle")
    note()
    app.more("as_hint")
    note()
    assert len(places) == 1


def test_arcs_keep_to_the_board_and_labels_off_the_pieces_and_each_other(maze):
    app = maze
    app.drop("Loop", Tactic.CUT_OFF)
    for tactic in (Tactic.CHASE, Tactic.CUT_OFF, Tactic.AMBUSH, Tactic.CIRCLE):
        app.drop("Rush", tactic)
    scenario, camera, view = app.state.scenario, app.board.camera, QRectF(app.board.rect())
    assert len(app.board.scene.arrows) == 5
    assert [label.key[0] for label in tactic_labels(app.board.scene, camera)] == ["Rush"] * 4
    board, world = camera.pixels(frame(app.board.scene)), scenario.world
    for cell in ((2, 1), (1, 3), (world.width - 2, 1), (1, world.height - 2)):
        picture = app.state.picture | {"muncher": Pose(*cell)}
        scene = Scene.of(scenario, picture).with_orders("Rush", app.state.rule.orders)
        for arrow in scene.arrows:
            assert board.contains(
                arrow_path(arrow, camera, scene).controlPointRect().adjusted(0, 0, 0.1, 0.1)
            )
        labels, obstacles = tactic_labels(scene, camera), label_obstacles(scene, camera)
        boxes = [box for _, box in LabelLayout().place(labels, obstacles, view)]
        assert boxes
        pieces = [camera.pixels(extent(piece)) for piece in scene.pieces]
        for index, box in enumerate(boxes):
            assert view.contains(box)
            assert not any(map(box.intersects, [*pieces, *boxes[:index]]))


def test_an_arrow_that_leads_away_follows_the_corridor(maze):
    scenario, camera = maze.state.scenario, maze.board.camera
    picture = maze.state.picture | {"Rush": Pose(1, 1), "muncher": Pose(5, 1)}
    scene = Scene.of(scenario, picture).with_orders("Rush", (Order(Tactic.KEEP_AWAY),))
    x, y = camera.cell(arrow_path(scene.arrows[0], camera, scene).currentPosition())
    assert (x, y > 1) == (1, True)


def test_cards_and_chips_show_all_the_words_of_an_order(maze):
    text = "ambush 6 steps ahead, signal “thief in the vault!” and become alert"
    words, side = card_words(Card(maze.board.scene, "12", text, ""), maze.window.font())
    assert sum(words.lineAt(n).textLength() for n in range(words.lineCount())) == len(text)
    assert words.boundingRect().height() + side < CARD.height() - 12
    chip = Chip(maze.window.theme, text, "", is_offer=False, is_removable=False)
    assert chip.body.text().split() == text.split()
    assert "\n" in chip.body.text()


def test_no_command_or_coaching_panel_speaks_of_saps(maze):
    coach = maze.window.coach
    maze.wait(lambda: maze.replays.replay)
    maze.replays.playhead.seek(1)
    texts = [coach.live.agent_status.accessibleDescription()]
    assert "not coached" in texts[0]
    texts += [one.text() + one.toolTip() for one in maze.window.findChildren(QAction)]
    for panel in (coach.playbook, coach.situation, coach.live):
        texts += [one.text() for one in panel.findChildren(QLabel)]
    assert not [text for text in texts if "SAP" in text]


def shy_turns(game):
    return [turn for turn in range(game.turns) if game.rules_applied["Wisp", turn] == 0]


def test_why_names_the_rule_and_its_values_and_opens_it(open_window):
    app = open_window("four-ghosts")
    live = app.window.coach.live
    app.wait(lambda: app.replays.replay)
    while not (turns := shy_turns(app.replays.replay.game)):
        before = app.replays.replay
        app.more("another")
        app.wait(lambda before=before: app.replays.replay is not before)
    board = app.replays.replay.game.trace[turns[0]]
    app.replays.playhead.seek(turns[0])
    app.click(app.cell(*board["Wisp"][:2], live.board))
    app.wait(lambda: live.why.decision)
    steps = steps_to(app.state.scenario, "Wisp", board["muncher"][:2])[board["Wisp"][:2]]
    assert live.why.accessibleDescription() == (
        f"Rule 1. The muncher is within 4 steps (now {steps}). So: keep away."
    )
    assert [arrow.action for arrow in live.board.scene.arrows] == [Tactic.KEEP_AWAY]
    assert live.replay_controls.slider.marks.coached == (range(app.replays.replay.game.turns),)
    app.press("E")
    assert (app.state.agent, app.state.rule_number(app.state.rule)) == ("Wisp", 1)


def test_a_route_that_is_drawn_beside_an_open_rule_shows(maze):
    maze.drop("Rush", Tactic.CHASE)
    assert maze.route("Rush", (9, 1))
    assert maze.board.scene.paths


@pytest.mark.slow
def test_a_run_follows_a_changed_rule_and_keeps_its_team_when_a_tactic_is_new(open_window):
    app = open_window("four-ghosts")
    app.window.document.edit("fewer games", app.state.with_settings(generations=10, games=8))
    learned = app.learn_flat_out()
    assert learned.team.learned
    app.open_cards_of("Wisp")
    app.click(app.card(1))
    app.pick("within 4", "At most", "8 steps")
    recoached = app.settle()
    assert recoached.generation == learned.generation
    assert recoached.scenario.coaching.rules == app.state.scenario.coaching.rules
    app.wait(lambda: app.replays.replay.scenario.coaching == app.state.scenario.coaching)

    app.drop("Wisp", Tactic.HOLD)
    app.drop("Wisp", Tactic.SEARCH)
    assert app.run.phase is RunPhase.PAUSED
    assert app.run.plan.onward_from.learned == recoached.team.learned
    app.press("F5")
    app.wait(lambda: app.run.snapshot and app.run.snapshot.generation)
    assert Tactic.SEARCH in app.run.snapshot.scenario.agent("Wisp").tactics

    team = app.settle().team
    app.window.document.show(app.state.with_sap_open(team.learned[0], team))
    app.drop(team.learned[0].agent, Tactic.FOLLOW, target="Rush")
    assert app.run.plan.onward_from.learned[0].action is Tactic.FOLLOW
