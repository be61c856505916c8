"""Works the window at random: clicks, drags, keys, typing, commands and dialogs."""

import time

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPushButton,
    QTabBar,
)

from tests.driver import LEFT, MIDDLE, RIGHT
from tests.edits import NAMES
from xolemas.board.tools.draw_tactic import DrawTacticTool
from xolemas.board.view import BoardView
from xolemas.session.editing.level_tools import LevelTool
from xolemas.session.training.training_run import RunPhase

KEYS = [
    *"SRCWJKAQED",
    *("Left", "Right", "Up", "Down", "Home", "End"),
    *("Return", "Esc", "Del", "Space", "Tab", "Ctrl+Z"),
]
WORDS = [
    *("", " ", "0", "1", "3", "12", "-1", "2, 5", "<b>x</b>", "&", "prey"),
    *filter(str.isprintable, NAMES),
]


class Walker:
    """Walks while the team learns. It keeps to its folder, and never names a cluster."""

    def __init__(self, app, rng, folder):
        self._app, self._window, self._rng, self._folder = app, app.window, rng, folder
        self._seldom = {"quit": 0, "new": 0.2, "tour": 0.2, "stop": 0.3, "save_gif": 0.2}
        self.while_learning = 0
        self.edits = 0

    def walk(self, steps):
        timer = QTimer(interval=5)
        # An answer may bring up another dialog.
        timer.timeout.connect(lambda: QTimer.singleShot(0, self._answer))
        timer.start()
        moves = {
            self._command: 5,
            self._drag: 5,
            self._drop: 2,
            self._click: 5,
            self._key: 3,
            self._type: 1,
            self._choose: 1,
        }
        seeds = [self._rng.getrandbits(64) for _ in range(steps)]
        for seed in seeds:
            # With a seed for each step, a dialog that is slow to close cannot shift later choices.
            self._rng.seed(seed)
            self._prepare_step()
            before = self._app.state.scenario
            self.while_learning += self._app.run.phase is RunPhase.RUNNING
            self._rng.choices(list(moves), moves.values())[0]()
            time.sleep(0.002)
            QApplication.processEvents()
            while QApplication.activeModalWidget() or QApplication.activePopupWidget():
                self._answer()
                QApplication.processEvents()
            self._window.activateWindow()
            self.edits += self._app.state.scenario != before
        timer.stop()

    def _prepare_step(self):
        if self._rng.random() < 0.7 and self._app.run.phase is not RunPhase.RUNNING:
            self._window.run.start()

    def _any(self, *kinds, within=None):
        parent = within or self._window.centralWidget()
        found = [widget for kind in kinds for widget in parent.findChildren(kind)]
        # Shuffled before it is filtered, so that a widget that comes late seldom alters the choice.
        self._rng.shuffle(found)
        return next(filter(self._may_use, found), None)

    def _may_use(self, widget):
        is_usable = widget.isVisible() and widget.isEnabled()
        return is_usable and widget.accessibleName() != "Scheduler address"

    def _spot(self, widget):
        x, y = (self._rng.randrange(max(side, 1)) for side in widget.size().toTuple())
        return self._app.at(widget, QPoint(x, y))

    def _command(self):
        commands = list(self._window.commands.items())
        self._rng.shuffle(commands)
        name, action = next(pair for pair in commands if pair[1].isEnabled())
        if self._rng.random() < self._seldom.get(name, 1):
            action.trigger()

    def _drag(self):
        if board := self._any(BoardView):
            pieces = board.scene.pieces if board.scene and self._rng.random() < 0.6 else ()
            piece = self._rng.choice(pieces) if pieces else None
            start = self._app.cell(piece.x, piece.y, board) if piece else self._spot(board)
            if board.rect().contains(board.mapFrom(self._window, start)):
                self._app.drag(
                    start,
                    self._spot(board),
                    self._rng.choice([LEFT, LEFT, LEFT, RIGHT, RIGHT, MIDDLE]),
                )

    def _drop(self):
        """Drags a handle to a tactic, which a drag to anywhere would seldom hit."""
        app, board = self._app, self._app.board
        pieces = [p for p in board.scene.characters if p.agent.tactics]
        if not (pieces and board.isVisible()):
            return
        start = app.handle(self._rng.choice(pieces).agent.name, "stay")
        if board.rect().contains(board.mapFrom(self._window, start)):
            app.hold(start, end := start + QPoint(0, 6))
            if isinstance(board.gesture, DrawTacticTool) and board.gesture.groups:
                group = self._rng.choice(board.gesture.groups)
                tags = [] if group.is_folded else list(group.tags.values())
                end = app.at(board, self._rng.choice([group.body, *tags]).center().toPoint())
            app.release(end)

    def _click(self):
        if widget := self._any(QAbstractButton, QTabBar, QAbstractItemView, QAbstractSlider):
            self._app.click(self._spot(widget), self._rng.choice([LEFT] * 5 + [RIGHT]))

    def _key(self):
        if not self._window.study.experiment.isAncestorOf(QApplication.focusWidget()):
            self._app.press(self._rng.choice(KEYS))

    def _type(self):
        if field := self._any(QLineEdit):
            field.setFocus()
            field.selectAll()
            field.insert(self._rng.choice(WORDS))
            QTest.keyClick(field, Qt.Key.Key_Return)

    def _choose(self):
        if (choice := self._any(QComboBox)) and choice.count():
            QTest.keyClick(choice, self._rng.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))

    def _answer(self):
        rng, shown = self._rng, QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if isinstance(shown, QFileDialog) and not shown.property("answered"):
            shown.setProperty("answered", True)
            is_saving = shown.acceptMode() is QFileDialog.AcceptMode.AcceptSave
            paths = (
                [self._folder / str(rng.getrandbits(40))]
                if is_saving
                else sorted(self._folder.glob("*.*"))
            )
            if paths and shown.fileMode() is not QFileDialog.FileMode.Directory:
                shown.setOption(QFileDialog.Option.DontConfirmOverwrite)
                shown.findChild(QLineEdit, "fileNameEdit").setText(str(rng.choice(paths)))
                shown.accept()
        elif isinstance(shown, QMessageBox):
            rng.choice(shown.buttons()).click()
        elif isinstance(shown, QMenu):
            shown.close()
            menus = shown, *shown.findChildren(QMenu)
            if actions := [one for menu in menus for one in menu.actions() if one.isEnabled()]:
                rng.choice(actions).trigger()
        elif shown:
            button = (
                None if isinstance(shown, QFileDialog) else self._any(QPushButton, within=shown)
            )
            if button and rng.random() < 0.5:
                # The timer goes with the button, should its dialog close first.
                click = QTimer(button, singleShot=True)
                click.timeout.connect(button.click)
                click.start(0)
            else:
                shown.close()


class EditingWalker(Walker):
    """Keeps clear of what moves with the clock: it stops any learning, and leaves the live game."""

    def _may_use(self, widget):
        return super()._may_use(widget) and widget.accessibleName() != "Live game"

    def _prepare_step(self):
        if self._app.run.phase is RunPhase.RUNNING:
            self._window.commands["stop"].trigger()
            self._app.wait(lambda: self._app.run.phase is not RunPhase.RUNNING)


class BuildingWalker(EditingWalker):
    """Keeps to Level mode, with a new tool every few steps."""

    def _prepare_step(self):
        super()._prepare_step()
        self._window.commands["level_mode"].trigger()
        if self._rng.random() < 0.4:
            self._window.commands[self._rng.choice([*LevelTool]).value].trigger()
