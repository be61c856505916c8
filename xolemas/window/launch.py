"""Starts the application."""

import signal

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QApplication

from xolemas.window.main_window import MainWindow

_PREFERRED_SIZE = QSize(1500, 900)


def launch(file: str | None, seed: int | None) -> int:
    """Returns the exit status, once the window has closed."""
    app = QApplication(["xolemas"])
    app.setApplicationName("XOLEMAS")
    app.setStyle("Fusion")
    window = MainWindow(seed)
    if file:
        window.files.open(file)
    window.resize(_PREFERRED_SIZE.boundedTo(window.screen().availableSize()))
    window.show()
    # Python handles a signal only while it runs, so a timer wakes it now and then.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, window.close))
    waker = QTimer(window, interval=250)
    waker.timeout.connect(lambda: None)
    waker.start()
    return app.exec()
