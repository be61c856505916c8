"""Follows a how-to as its reader would, finding controls by the words on them."""

import time
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMessageBox, QTabBar, QWidget

from tests.driver import LEFT, Driver, wait_until
from xolemas.board.image_export import to_pillow
from xolemas.board.piece_handles import placed_handles
from xolemas.window.main_window import MainWindow

PICTURES = Path(__file__).parents[1] / "pictures"
_PATIENCE_MS = 120_000
_LOOKS = 60


def words_on(button: QAbstractButton) -> tuple[str, str]:
    """Return a button's text and, for one that paints its own, its accessible name."""
    return button.text().replace("&", "").strip(), button.accessibleName()


class Reader(Driver):
    """Works a new window from its Home screen, and takes pictures of it."""

    def __init__(self) -> None:
        window = MainWindow(seed=1)
        window.resize(1280, 720)
        window.pages.show_start(False)
        window.show()
        super().__init__(window, lambda condition, timeout: wait_until(condition, _PATIENCE_MS))
        self.activate()
        self.wait(lambda: self.run.engine.is_ready)

    def find(self, words: str) -> QAbstractButton:
        """Return the visible button with these words, in the open dialog or else the window."""
        for _ in range(_LOOKS):  # tiles get their names a moment after they show
            self.rest(0.05)
            top = QApplication.activeModalWidget() or self.window
            usable = [
                b for b in top.findChildren(QAbstractButton) if b.isVisible() and b.isEnabled()
            ]
            for button in usable:
                if words in words_on(button):
                    return button
        raise LookupError(f"No button says {words!r}. There are: {list(map(words_on, usable))}")

    def push(self, *buttons: str) -> None:
        """Click the buttons with these words, one after the other."""
        for words in buttons:
            QTest.mouseClick(self.find(words), LEFT)

    def turn_to(self, title: str) -> None:
        """Click the visible tab with this title."""
        self.rest(0.05)
        for bar in self.window.findChildren(QTabBar):
            if bar.isVisible() and title in map(bar.tabText, range(bar.count())):
                self.tab(bar, title)
                return
        raise LookupError(f"No tab says {title!r}")

    def menu(self, title: str, entry: str) -> None:
        """Choose an entry of the menu bar."""
        menus = {one.text().replace("&", ""): one.menu() for one in self.window.menuBar().actions()}
        action = {one.text().replace("&", ""): one for one in menus[title].actions()}[entry]
        assert action.isEnabled(), entry
        action.trigger()

    def open_example(self, name: str, is_further: bool = False) -> None:
        """Open a shipped scenario from the Home screen, and wait for its first game."""
        if is_further:
            self.push("More examples")
        self.push(name)
        self.wait(lambda: self.replays.replay)

    def learn_a_while(self) -> None:
        """Click Learn, and pause after a few generations."""
        self.push("Learn")
        self.wait(lambda: self.run.snapshot and self.run.snapshot.generation > 2)
        self.push("Pause learning")
        self.settle()

    def live_handle(self, name: str) -> QPoint:
        """Return where a character's green handle is in the paused live game."""
        board = self.window.coach.live.board
        handles = placed_handles(board.scene, board.camera, None)
        centre = next(handle.centre for handle in handles if handle.piece.agent.name == name)
        return self.at(board, centre.toPoint())

    def sentence_on_edit(self) -> str:
        """Wait for the learning strip's sentence on the last edit."""
        verdict = self.window.coach.learning.verdict
        self.wait(lambda: verdict.sentence.startswith("Your"))
        return verdict.sentence

    def rest(self, seconds: float) -> None:
        """Let the window run on."""
        end = time.monotonic() + seconds
        self.wait(lambda: time.monotonic() > end)

    def grab(self, widget: QWidget | None = None) -> Image.Image:
        """Return a picture of a widget, or of the whole window."""
        QApplication.processEvents()
        return to_pillow((widget or self.window).grab().toImage())

    def picture(self, name: str, widget: QWidget | None = None) -> None:
        """Save a picture for the manual, once the window has caught up."""
        self.rest(0.4)
        self.grab(widget).save(PICTURES / f"{name}.png", optimize=True)

    def close(self) -> None:
        """Close the window without saving."""
        self.run.stop()
        self.window.document.mark_saved(None)
        self.answer(QMessageBox.StandardButton.Discard)
        self.window.close()
