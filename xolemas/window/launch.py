"""Starts the application."""

import gc
import logging
import signal
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QFont, QFontDatabase, QFontMetrics
from PySide6.QtWidgets import QApplication

from xolemas.window.handed_files import Application, open_handed_files

if TYPE_CHECKING:
    from xolemas.window.main_window import MainWindow

_PREFERRED_SIZE = QSize(1500, 900)
_FIRST_PAINT_MILLISECONDS = 150
"""The engine waits for so long, since loading it would slow the window's first frames."""


def _build_window(seed: int | None) -> "MainWindow":
    """Import and build it with the garbage collector off, since nearly all that is made stays."""
    gc.disable()
    try:
        from xolemas.window.main_window import MainWindow

        return MainWindow(seed, holds_engine=True)
    finally:
        gc.freeze()
        gc.enable()


def open_main_window(
    app: QApplication, file: str | None, seed: int | None, more_files: Sequence[str] = ()
) -> "MainWindow":
    """Show the window on some files or else on the start screen, and offer recovery."""
    # The window waits for the GIL at every event, and for a full collection over all that numba has
    # made.
    sys.setswitchinterval(0.001)
    app.setApplicationName("XOLEMAS")
    window = _build_window(seed)
    window.engine.became_ready.connect(gc.freeze)
    if file:
        open_handed_files(window, [file, *more_files])
    else:
        window.pages.show_start(can_go_back=False)
    if not window.preferences.restore_geometry(window):
        window.resize(_PREFERRED_SIZE.boundedTo(window.screen().availableSize()))
        if window.size() != _PREFERRED_SIZE:
            window.setWindowState(Qt.WindowState.WindowMaximized)
    window.show()
    QTimer.singleShot(_FIRST_PAINT_MILLISECONDS, window, window.engine.start)
    window.recovery.offer()
    return window


def report_fault(
    window: "MainWindow", _: type[BaseException], error: BaseException, __: object
) -> None:
    """Log an error on the window's own thread, and show it in a notice."""
    logging.getLogger("xolemas").error("A command failed", exc_info=error)
    text = f"Something went wrong ({error!r}).\nYour work is still here, and autosave keeps it."
    # It may come from painting, which must neither show a widget nor set itself off again.
    if not (window.notice.isVisible() and window.notice.message.text() == text):
        QTimer.singleShot(0, window, lambda: window.notice.tell(text))


def _ensure_a_font(app: QApplication) -> None:
    """On a system with no fonts at all, use the one that the charts are drawn in."""
    if QFontMetrics(app.font()).inFontUcs4(ord("a")):
        return
    import matplotlib

    for file in Path(matplotlib.get_data_path(), "fonts/ttf").glob("DejaVuSans[.-]*ttf"):
        QFontDatabase.addApplicationFont(str(file))
    app.setFont(QFont("DejaVu Sans"))


def launch(files: Sequence[str], seed: int | None) -> int:
    """Run the application, and return its exit status once the window has closed."""
    app = Application()
    app.setDesktopFileName("xolemas")
    app.setStyle("Fusion")
    _ensure_a_font(app)
    window = open_main_window(app, files[0] if files else None, seed, files[1:])
    app.files_handed.connect(partial(open_handed_files, window))
    sys.excepthook = partial(report_fault, window)
    # Python handles a signal only while it runs, so a timer wakes it now and then.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, window.close))
    waker = QTimer(window, interval=250)
    waker.timeout.connect(lambda: None)
    waker.start()
    return app.exec()
