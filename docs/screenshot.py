"""Makes the README's picture from the real app, worked by mouse and key events.

.venv/bin/python -m docs.screenshot
"""

import os
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tests.driver import Driver, wait_until
from xolemas.window.main_window import MainWindow


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    application.setStyle("Fusion")
    window = MainWindow(seed=1)
    window.resize(1440, 940)
    window.show()
    app = Driver(window, wait_until)
    app.activate()

    app.set("learner", "Paper's")
    app.click(app.card(1))
    app.press("Del", "Del")
    app.type_into(window.coach.learning.settings.fields["generations"], 30)
    app.learn_flat_out()
    for x in (27, 20):
        app.drag(app.piece("hunter"), app.cell(x, 20))
        app.draw("hunter", -1, 0)
    app.type_into(window.coach.learning.settings.fields["generations"], 100)
    app.settle()
    app.choose(window.coach.learning.pace, "10 generations a second")
    app.press("F5")
    app.wait(lambda: app.run.snapshot.generation >= 120)
    app.press("Ctrl+1", "End", *["Left"] * 6)
    window.grab().save(str(Path(__file__).with_name("window.png")))

    window.document.mark_saved(Path())
    window.close()


if __name__ == "__main__":
    main()
