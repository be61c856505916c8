"""Measures the window's start, and its event loop and memory while it learns flat out.

Linux only; needs a display.

xvfb-run .venv/bin/python -m tests.benchmarks.window [SECONDS [SCENARIO [LEARNER [open]]]]

With `open`, the details of the learning strip are open.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from xolemas.session.training.learning_speed import LearningSpeed
from xolemas.window.launch import open_main_window
from xolemas_core.model import LearnerKind


def process_age():
    started = int(Path("/proc/self/stat").read_text().rpartition(")")[2].split()[19]) / os.sysconf(
        "SC_CLK_TCK"
    )
    return time.clock_gettime(time.CLOCK_BOOTTIME) - started


def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def longest_gap(application, until):
    """The longest gap between ticks of a 2 ms timer, in milliseconds."""
    last, longest = time.perf_counter(), 0.0

    def tick():
        nonlocal last, longest
        now = time.perf_counter()
        last, longest = now, max(longest, now - last)
        if until():
            application.exit()

    timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    application.exec()
    return 1000 * longest


def main(seconds="600", name="flush-it-out-anywhere", learner="guided", details="closed"):
    os.environ["XDG_DATA_HOME"] = tempfile.mkdtemp()
    application = QApplication([])
    window = open_main_window(application, name, seed=1)
    longest_gap(application, window.windowHandle().isExposed)
    print(f"window shown after {process_age():.2f} s")
    gap = longest_gap(application, lambda: window.engine.is_ready)
    print(f"engine ready after {process_age():.2f} s; longest gap meanwhile {gap:.0f} ms")
    window.commands["details"].setChecked(details == "open")
    settings = {"generations": 10**9, "learner": LearnerKind(learner)}
    window.document.show(window.document.state.with_settings(**settings))
    window.run.set_pace(LearningSpeed.FLAT_OUT)
    window.run.start()
    began = time.monotonic()
    for tenth in range(1, 11):
        gap = longest_gap(
            application, lambda end=began + tenth * float(seconds) / 10: time.monotonic() >= end
        )
        progress = f"generation {window.run.snapshot.generation if window.run.snapshot else 0:,}"
        print(
            f"{time.monotonic() - began:4.0f} s: {progress}; longest gap {gap:.0f} ms; "
            f"{megabytes():.0f} MB",
            flush=True,
        )
    window.run.stop()
    window.checkpoints.mark_saved()  # or closing would ask about the run
    window.document.mark_saved(Path())
    window.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
