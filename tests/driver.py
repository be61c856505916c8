"""Works the window as a user does: with mouse and key events, sent where things are drawn."""

import random
import time
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QToolButton,
)

from tests.players import Situation
from xolemas.board.image_export import to_pillow
from xolemas.board.piece_handles import placed_handles
from xolemas.board.tools.draw_action import handles
from xolemas.session.playback.item_history import item_state
from xolemas.session.training.learning_speed import LearningSpeed
from xolemas.session.training.training_run import RunPhase
from xolemas.widgets.fold import reveal
from xolemas_core.model import Order
from xolemas_core.model.rule_wording import rule_sentences

LEFT = Qt.MouseButton.LeftButton
RIGHT = Qt.MouseButton.RightButton
MIDDLE = Qt.MouseButton.MiddleButton
_KEYS = dict(
    zip(("N", "NE", "E", "SE", "S", "SW", "W", "NW", "stay"), (*"WEDCSZAQ", "Space"), strict=True)
)


def pixels_of(widget, colour):
    return int(
        (np.asarray(to_pillow(widget.grab().toImage())) == QColor(colour).getRgb()[:3])
        .all(axis=2)
        .sum()
    )


def wait_until(condition, timeout):
    for _ in range(timeout // 10):
        if condition():
            return
        # Not QTest.qWait, which keeps the GIL from the learning thread while it waits.
        QApplication.processEvents()
        time.sleep(0.01)
    raise TimeoutError


def drop(app, *paths):
    """Drags files onto the window."""
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(
            QPointF(600, 300), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
        )
        QApplication.sendEvent(app.window, event)
        assert event.isAccepted()
    QApplication.processEvents()


class Driver:
    def __init__(self, window, wait_until):
        self.window, self._wait_until = window, wait_until
        self.board = window.coach.situation.board
        self.run = window.run
        self.replays = window.coach.live.replays
        self.play_session = window.play.play_session

    @property
    def state(self):
        return self.window.document.state

    @property
    def coaching(self):
        return self.state.scenario.coaching.saps

    def wait(self, condition):
        self._wait_until(lambda: bool(condition()), timeout=30_000)

    def settle(self):
        """Waits until a paused run has taken every order, and its team is finished."""
        self.wait(
            lambda: (
                self.run.phase is RunPhase.PAUSED
                and self.run.is_up_to_date
                and self.run.snapshot.team_report
            )
        )
        return self.run.snapshot

    def press(self, *shortcuts):
        for shortcut in shortcuts:
            QTest.keySequence(self.window.windowHandle(), QKeySequence(shortcut))

    def stage(self, widget):
        """Clicks the small view of Coach mode, if that holds the widget or hides it."""
        coach = self.window.coach
        for panel in (coach.live, coach.situation):
            is_wanted = panel.isAncestorOf(widget) and widget is not panel.cover
            if is_wanted and panel.is_small and coach.isVisible():
                self.click(self.at(panel.cover))
        if coach.playbook.isAncestorOf(widget) and coach.live.why.isVisible():
            self.click(self.at(coach.situation.cover))

    def at(self, widget, point=None):
        """A point of a widget, in the window, once its board has been clicked onto the stage."""
        self.stage(widget)
        for _ in range(3):  # a change of size reaches one more layout in each pass
            QApplication.processEvents()
        return widget.mapTo(self.window, widget.rect().center() if point is None else point)

    def cell(self, x, y, board=None):
        board = board or self.board
        self.at(board)
        return self.at(board, board.camera.centre(x, y).toPoint())

    def piece(self, name):
        return self.cell(*self.state.picture[name][:2])

    def handle(self, name, side="N"):
        self.at(self.board)
        piece = next(piece for piece in self.board.scene.pieces if piece.agent.name == name)
        return self.at(self.board, handles(piece, self.board.camera)[side].toPoint())

    def tab(self, bar, title):
        self.at(bar)
        index = next(index for index in range(bar.count()) if bar.tabText(index).startswith(title))
        self.click(self.at(bar, bar.tabRect(index).center()))

    def card(self, number, view=None):
        view = view or self.window.coach.playbook.cards
        self.at(view)
        return self.at(view.viewport(), view.visualRect(view.cards.index(number - 1)).center())

    def button(self, command):
        action = self.window.commands[command]
        return self.at(
            next(
                b
                for b in self.window.findChildren(QToolButton)
                if b.defaultAction() is action and b.isVisible()
            )
        )

    def more(self, command):
        """Picks a command from the menu below the board that is on the stage."""
        coach, action = self.window.coach, self.window.commands[command]
        menu = (coach.live if coach.stage.is_live else coach.situation).findChild(
            QToolButton, "more"
        )
        self.click(self.at(menu))
        menu = menu.findChild(QMenu)
        self.wait(menu.isVisible)
        assert action in menu.actions()
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.activate()

    def open_cards_of(self, name):
        self.click(self.at(self.window.coach.tray.chips[name]))

    def click(self, point, button=LEFT):
        self.drag(point, point, button)

    def tick(self, switch):
        self.reveal(switch)
        self.click(self.at(switch, QPoint(8, switch.height() // 2)))

    def tab_to(self, widget):
        for _ in range(150):
            if widget.hasFocus():
                return
            self.press("Tab")
        raise AssertionError(f"Tab does not reach {widget.accessibleName()}")

    def hold(self, start, end, button=LEFT):
        QTest.mouseMove(self.window.windowHandle(), start)
        QTest.mousePress(self.window.windowHandle(), button, pos=start)
        for step in range(1, 7):
            QTest.mouseMove(self.window.windowHandle(), start + (end - start) * step / 6)

    def release(self, point, button=LEFT):
        QTest.mouseRelease(self.window.windowHandle(), button, pos=point)

    def drag(self, start, end, button=LEFT):
        self.hold(start, end, button)
        self.release(end, button)

    def draw(self, name, dx, dy):
        self.drag(self.handle(name), self.piece(name) + QPoint(dx, dy) * 50)

    def hold_on_tag(self, name, order):
        """Drags an agent's handle to a tactic's tag, by way of its subject if that hides it."""
        self.at(self.board)  # once the layout has settled
        placed = placed_handles(self.board.scene, self.board.camera, self.state.agent)
        centre = next(handle.centre for handle in placed if handle.piece.agent.name == name)
        self.hold(start := self.at(self.board, centre.toPoint()), start + QPoint(0, 6))
        group = next(group for group in self.board.gesture.groups if order in group.tags)
        for box in [group.body] * group.is_folded + [group.tags[order]]:
            point = self.at(self.board, box.center().toPoint())
            QTest.mouseMove(self.window.windowHandle(), point)
        return point

    def drop(self, name, tactic, **subject):
        self.release(self.hold_on_tag(name, Order(tactic, **subject)))

    def chip(self, text):
        self.at(self.board)
        chips = self.window.coach.situation.rule_editor.chips
        return next(chip for chip in chips if text in chip.text)

    def pick(self, chip, *path):
        """Clicks a chip of the open rule, and then the entries of its menu with these texts."""
        self.click(self.at(self.chip(chip).body))
        menu = self.window.coach.situation.rule_editor.menu
        for text in path:
            self.wait(menu.isVisible)
            entry = next(action for action in menu.actions() if action.text() == text)
            QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(entry).center())
            menu = entry.menu()
        self.activate()

    @property
    def sentences(self):
        """The rules of the agent whose playbook is open."""
        return rule_sentences(self.state.scenario.level, self.state.rules)

    def stroke(self, *cells, board=None, button=LEFT):
        """One drag along straight lines through the cells, a few pixels at a time."""
        points, handle = [self.cell(*cell, board) for cell in cells], self.window.windowHandle()
        QTest.mouseMove(handle, points[0])
        QTest.mousePress(handle, button, pos=points[0])
        for start, end in pairwise(points):
            steps = (end - start).manhattanLength() // 5 + 1
            for step in range(1, steps + 1):
                QTest.mouseMove(handle, start + (end - start) * step / steps)
        self.release(points[-1], button)

    def route(self, name, *corners):
        """Draws it with the Route tool, and waits for its SAPs."""
        self.at(self.board)
        self.click(self.button("route"))
        self.stroke(self.state.picture[name][:2], *corners)
        return self.fitted()

    def fitted(self):
        self.wait(lambda: not self.window.coach.route_fitter.waiting)
        return self.state.play

    def reviewed(self):
        self.wait(lambda: self.window.team_selection.review_job.is_fresh)
        return self.window.team_selection.review

    def verdicts(self):
        self.reveal(self.window.coach.learning.verdict)
        self.wait(lambda: self.window.coach.learning.verdict.job.is_fresh)
        return self.window.coach.learning.verdict.verdicts

    def reveal(self, widget):
        """Opens the details, tabs and folds that hide a widget."""
        learning = self.window.coach.learning
        if not learning.isAncestorOf(widget):
            self.stage(widget)
            reveal(widget)
            return
        if not learning.details.isChecked():
            self.click(self.at(learning.details))
        tabs = learning.tabs
        for index in range(tabs.count()):
            if tabs.widget(index).isAncestorOf(widget):
                self.tab(tabs.tabBar(), tabs.tabText(index))

    def choose(self, choice, text):
        self.reveal(choice)
        self.click(self.at(choice))
        view = choice.view()
        if not view.isVisible():  # on a busy machine, a slow release closes the list again
            choice.showPopup()
        self.wait(view.isVisible)
        assert choice.findText(text) >= 0
        view.setCurrentIndex(view.model().index(choice.findText(text), 0))
        QTest.keyClick(view, Qt.Key.Key_Return)
        self.activate()

    def set(self, name, text):
        self.choose(self.window.coach.learning.settings.choices[name], text)

    def type_into(self, field, text, enter=True):
        self.reveal(field)
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, str(text))
        if enter:
            self.press("Return")

    def answer(self, *replies):
        """Answer the next dialogs.

        A file dialog takes a path, and a question takes a standard button.
        """
        replies, timer = list(replies), QTimer(self.window, interval=10)

        def reply():
            if not isinstance(
                dialog := QApplication.activeModalWidget(), QFileDialog | QMessageBox
            ):
                return
            if isinstance(dialog, QFileDialog):
                for view in dialog.findChildren(QAbstractItemView):
                    # The file that the dialog proposed would win over the typed name.
                    view.clearSelection()
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(replies.pop(0)))
                dialog.accept()
            else:
                dialog.button(replies.pop(0)).click()
            if not replies:
                timer.stop()

        timer.timeout.connect(reply)
        timer.start()

    def command(self, shortcut, *replies):
        """A shortcut that brings up dialogs."""
        self.answer(*replies)
        self.press(shortcut)
        self.activate()

    def activate(self):
        self.window.activateWindow()
        self.wait(self.window.isActiveWindow)

    def ready(self):
        """Waits for a game in Play mode to take keys."""
        self.wait(lambda: self.play_session.is_live and not self.play_session.is_busy)

    def play_turn_by_turn(self, name):
        """Enters Play mode as an agent whose game waits for each key."""
        self.press("Ctrl+3")
        self.choose(self.window.play.setup.agent, name)
        self.choose(self.window.play.setup.pace, "Turn by turn")
        self.ready()

    def watched(self, *keys):
        self.press(*keys)
        self.wait(lambda: not self.play_session.is_busy)
        return self.play_session.replay.game

    def play_as(self, style, most=1000):
        """A scripted player presses the keys."""
        self.ready()
        past, rng = [], random.Random(len(self.state.scenario.attachments.games))
        while self.play_session.is_live and len(past) < most:
            replay = self.play_session.replay
            past.append(
                style(
                    Situation(
                        replay.scenario,
                        self.play_session.agent.name,
                        replay.game.trace[-1],
                        past,
                        rng,
                    )
                )
            )
            self.press(_KEYS[past[-1]])

    def play_in_real_time(self, choose, after_each_turn=lambda: None):
        """Plays to the end by keys, with the clock driven from here.

        `choose` gives the next action for a board and its items. Only a change is pressed.
        """
        self.ready()
        session, last = self.play_session, None
        session.clock.blockSignals(True)
        while session.is_live:
            replay = session.replay
            taken = item_state(replay, replay.game.turns).objectives.taken
            left = [number not in taken for number in range(len(replay.scenario.level.all_items))]
            action, was_running = choose(replay.game.trace[-1], left), session.is_running
            if action is not last or session.has_bolted:
                # Sent to the board itself, since the window would repaint after each key.
                QTest.keyClick(self.window.play.board, getattr(Qt.Key, f"Key_{_KEYS[action]}"))
            if was_running:
                session.tick()
            last = action
            after_each_turn()
        session.clock.blockSignals(False)

    def learn_flat_out(self):
        self.run.set_pace(LearningSpeed.FLAT_OUT)
        self.press("F5")
        return self.settle()
