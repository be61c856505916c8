import threading

import pytest

from xolemas.session.jobs.job_runner import JobQueue
from xolemas.session.training.training_run import RunPhase
from xolemas_core.kernels.jit import cache


def threads():
    return [
        thread.name
        for thread in threading.enumerate()
        if thread.name in ("xolemas-engine", "xolemas-learning")
    ]


def test_the_window_works_says_what_it_does_and_closes_during_the_first_compilation(
    open_window, monkeypatch, tmp_path
):
    monkeypatch.setattr(cache, "is_compiled", lambda: False)
    monkeypatch.setattr(cache, "cache_root", lambda: tmp_path)
    app = open_window()
    assert app.window.activity.isVisible()
    assert "only this once: 0 of 22 parts" in app.window.activity.text()
    app.draw("hunter", 0, 1)
    app.press("F5")
    assert (app.coaching[0].action, app.run.phase) == ("S", RunPhase.WAITING)
    compilers = app.window.engine.compilation.processes
    assert [process.poll() for process in compilers] == [None, None]
    app.press("Ctrl+Z", "Ctrl+Q")
    assert all(process.poll() not in (None, 0) for process in compilers)
    assert not threads()


@pytest.mark.parametrize("keys", [["Ctrl+Q"], ["F7", "Ctrl+Q"]], ids=["learning", "paused"])
def test_closing_ends_the_run(app, keys):
    app.press("F5")
    app.wait(lambda: app.run.snapshot)
    app.press(*keys)
    assert not app.window.isVisible()
    assert not threads()


@pytest.mark.parametrize(("learner", "population"), [("Guided", 100_000), ("Paper's", 1000)])
def test_stop_does_not_wait_for_a_long_generation(open_window, learner, population):
    app = open_window("four-on-one")
    app.set("learner", learner)
    for name, value in (("population", population), ("games", 10_000)):
        app.type_into(app.window.coach.learning.settings.fields[name], value)
    app.press("F5")
    app.wait(lambda: "xolemas-learning" in threads())
    app.press("F8")
    assert not app.run.is_active
    app.wait(lambda: threads() == ["xolemas-engine"] * len(JobQueue))


def test_closing_does_not_wait_for_a_long_verdict(open_window):
    app = open_window("four-on-one")
    app.reveal(app.window.coach.learning.verdict)
    app.wait(
        lambda: any(thread.name.startswith("xolemas-work") for thread in threading.enumerate())
    )
    app.press("Ctrl+Q")
    assert app.window.coach.learning.verdict.verdicts[0] is None
    assert not [
        thread for thread in threading.enumerate() if thread.name.startswith("xolemas-work")
    ]
