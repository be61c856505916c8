import gc
import hashlib
import json
import os
import subprocess
import threading
from dataclasses import replace
from pathlib import Path

import platformdirs
import pytest
from hypothesis import settings

from tests.driver import Driver
from tests.exports.runtimes import require
from tests.inputs import copy_inputs
from xolemas.cli import main
from xolemas.window.main_window import MainWindow
from xolemas_core.files.scenario_writer import scenario_text
from xolemas_core.files.text import write_text
from xolemas_core.model.study_results import Verdict
from xolemas_core.study.kernel_compilation import KernelCompilation

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# With this set, each process that a test starts would compile the source anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
gc.set_threshold(50_000)

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.register_profile("long", max_examples=20_000, deadline=None, database=None)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart():
    """Fills the cache of kernels once, before the workers start."""
    KernelCompilation().wait()


@pytest.fixture(scope="session", autouse=True)
def compiled():
    KernelCompilation().load()
    gc.freeze()  # as the app does: a full collection over all that numba has made is slow


@pytest.fixture(scope="session", autouse=True)
def _thrifty(tmp_path_factory, worker_id):
    """Replays draw fewer frames, and each verdict, which takes seconds, is worked out once."""
    from xolemas_core.study.verdict import judge

    folder = tmp_path_factory.getbasetemp()
    folder = folder if worker_id == "master" else folder.parent

    def judged(scenario, runner=None, **more):
        # A verdict counts games, so the number of generations does not bear on it.
        budgeted = replace(scenario, settings=replace(scenario.settings, generations=1))
        file = folder / hashlib.sha256(f"{scenario_text(budgeted)}{more}".encode()).hexdigest()
        if not file.exists():
            write_text(file, json.dumps(judge(scenario, runner, **more)))
        return Verdict(*json.loads(file.read_text()))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("xolemas.session.playback.playhead._FRAME_MILLISECONDS", 60)
        patch.setattr("xolemas.session.training.learning_speed.SHOW_SECONDS", 0.0)
        # The other worker's tests would take the processors from threads that give way.
        for module in ("jobs.job_runner", "training.worker"):
            patch.setattr(f"xolemas.session.{module}.lower_thread_priority", lambda _: None)
        patch.setattr("xolemas.modes.coach.verdict_tab.verdict_task", judged)
        patch.setattr("xolemas_core.study.coaching_suggestions.judge", judged)
        yield


@pytest.fixture(autouse=True)
def data_folder(monkeypatch, tmp_path):
    """No test touches the user's own."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: tmp_path / "data")
    return tmp_path / "data"


@pytest.fixture(scope="session")
def shared_file():
    """Finds a file in ../shared. Without that folder a test skips; without the file it fails."""
    folder = Path(__file__).parents[2] / "shared"

    def find(name):
        if not folder.is_dir():
            pytest.skip("the folder ../shared is not beside this checkout")
        if not (folder / name).is_file():
            pytest.fail(f"../shared is there, but {name} is missing from it")
        return folder / name

    return find


@pytest.fixture
def inputs(tmp_path, monkeypatch):
    """The working folder, with a copy of each file in tests/inputs."""
    folder = tmp_path / "inputs"
    folder.mkdir()
    copy_inputs(folder)
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def display(monkeypatch):
    """A virtual screen. It must not reset when its last client leaves: that drops a joining one."""
    require("Xvfb")
    screen = ["-screen", "0", "1280x720x24"]
    command = ["Xvfb", "-displayfd", "1", *screen, "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        yield
        server.terminate()


class Command:
    """Runs `xolemas` in this process."""

    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, *arguments, status=0):
        with pytest.raises(SystemExit) as ending:
            main([str(argument) for argument in arguments])
        printed = self._capsys.readouterr()
        assert ending.value.code == status, printed.err
        return printed

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json").out)


@pytest.fixture
def xolemas(capsys):
    return Command(capsys)


@pytest.fixture
def open_window(qtbot):
    """Opens windows, and checks afterwards that closing them left no thread behind."""
    windows = []

    def open_window(name=None, seed=1):
        window = MainWindow(seed)
        windows.append(window)
        if name:
            window.files.open(name)
        window.resize(1280, 720)
        # Verdicts would take half of the tests' time, so they run only in those that turn to their
        # tab.
        window.coach.learning.tabs.setCurrentWidget(window.coach.learning.settings)
        window.coach.learning.verdict.works_unseen = False
        window.show()
        driver = Driver(window, qtbot.waitUntil)
        driver.activate()
        return driver

    yield open_window
    for window in windows:
        window.play.play_session.end()
        window.document.mark_saved(window.document.path)
        window.close()
        window.deleteLater()
    names = {thread.name for thread in threading.enumerate()}
    assert not {"xolemas-engine", "xolemas-learning", "xolemas-autosave_0"} & names


@pytest.fixture
def open_text(open_window, tmp_path):
    """Opens a window on a scenario that is given as text."""

    def open_text(text):
        (tmp_path / "scenario.toml").write_text(text)
        return open_window(tmp_path / "scenario.toml")

    return open_text


@pytest.fixture
def app(open_window):
    """The window as it opens: on Flush it out, with its two coached SAPs."""
    return open_window()
