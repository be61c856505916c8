"""Starting the app with files, and with an engine that fails."""

import os
import shutil
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QDialog

from xolemas import Learner, load_scenario
from xolemas.window.handed_files import open_handed_files
from xolemas_core.files.shipped_scenarios import shipped_scenarios


@pytest.fixture
def scenario_file(tmp_path):
    return shutil.copy(shipped_scenarios()["first-steps"], tmp_path / "мой уровень 狐.toml")


def test_a_scenario_opens_with_the_team_that_came_along_in_any_order(app, scenario_file, tmp_path):
    learner = Learner(load_scenario(scenario_file), seed=1)
    learner.step()
    learner.team().save(tmp_path / "my team.json")
    (tmp_path / "level.lay").write_text("%%%%\n%PG%\n%%%%\n")
    names = [tmp_path / "level.lay", tmp_path / "my team.json", scenario_file]
    open_handed_files(app.window, [str(name) for name in names])
    assert app.window.document.path == scenario_file
    app.wait(lambda: [one.name for one in app.window.document.kept_teams] == ["my team"])
    assert not any(dialog.isVisible() for dialog in app.window.findChildren(QDialog))


def test_of_two_scenarios_the_first_opens_and_the_window_says_so(app, scenario_file):
    open_handed_files(app.window, [str(scenario_file), "arcade"])
    assert app.window.document.path == scenario_file
    assert f"only {scenario_file.name} was opened" in app.window.notice.message.text()


def test_a_level_that_comes_with_its_picture_is_offered_for_import(app, tmp_path):
    (tmp_path / "tiles.png").write_bytes(b"\x89PNG")
    (tmp_path / "迷路 1.lay").write_text("%%%%%\n%P G%\n%%%%%\n")
    open_handed_files(app.window, [str(tmp_path / "tiles.png"), str(tmp_path / "迷路 1.lay")])
    app.wait(lambda: any(dialog.isVisible() for dialog in app.window.findChildren(QDialog)))


SEND_FILES = """
from PySide6.QtCore import QUrl
from PySide6.QtGui import QFileOpenEvent
from xolemas.window.handed_files import Application
app = Application()
app.files_handed.connect(lambda names: (print(ascii(names)), app.quit()))
for name in ("/a b.toml", "/\\u72d0.json"):
    app.sendEvent(app, QFileOpenEvent(QUrl.fromLocalFile(name)))
app.exec()
"""


def test_the_files_that_macos_sends_one_by_one_are_handed_over_together():
    printed = subprocess.check_output([sys.executable, "-c", SEND_FILES], text=True)
    assert printed.strip() == ascii(["/a b.toml", "/狐.json"])


@pytest.mark.parametrize("start", ["/", "app", "work"])
def test_a_double_clicked_app_moves_to_the_documents_and_keeps_its_files(
    xolemas, monkeypatch, tmp_path, start
):
    for name in ("app", "work", "Documents"):
        (tmp_path / name).mkdir()
    (file := tmp_path / "mine.toml").touch()
    monkeypatch.chdir(tmp_path / start)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "app" / "xolemas"))
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path / "Documents")
    monkeypatch.setattr("xolemas.cli.open.display_problem", lambda: None)
    opened = []
    monkeypatch.setattr("xolemas.window.launch.launch", lambda names, _: opened.extend(names) or 0)
    xolemas(os.path.relpath(file))
    assert file.samefile(*opened)
    assert (tmp_path / ("work" if start == "work" else "Documents")).samefile(".")


def fail(*_, **__):
    raise OSError("no way")


def test_an_engine_that_fails_while_it_compiles_leaves_no_bar_on_show(open_window, monkeypatch):
    monkeypatch.setattr("xolemas.session.jobs.job_runner.KernelCompilation.load", fail)
    monkeypatch.setattr("xolemas_core.kernels.jit.cache.is_compiled", lambda: False)
    monkeypatch.setattr("xolemas_core.study.kernel_compilation._start_compiling", FailedProcess)
    app = open_window()
    app.wait(lambda: app.window.activity.text() == "The engine could not be loaded.")
    assert app.window.engine.compiled_parts
    assert not app.window.statusBar().progress.isVisible()


class FailedProcess:
    def __init__(self, _):
        self.wait = self.kill = lambda: 1


def test_the_engine_loads_even_if_no_process_can_be_started(open_window, monkeypatch):
    monkeypatch.setattr("xolemas_core.kernels.jit.cache.is_compiled", lambda: False)
    monkeypatch.setattr("xolemas_core.study.kernel_compilation._start_compiling", fail)
    app = open_window()
    app.wait(lambda: app.window.engine.is_ready)
    assert not app.window.statusBar().progress.isVisible()


HAS_LETTERS = """
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication, QLabel
from xolemas.window.launch import _ensure_a_font
app = QApplication([])
print(QFontMetrics(QLabel().font()).inFontUcs4(ord("a")))
_ensure_a_font(app)
print(QFontMetrics(QLabel().font()).inFontUcs4(ord("a")))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack fonts")
def test_a_system_without_fonts_still_shows_letters(monkeypatch, tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))
    printed = subprocess.check_output([sys.executable, "-c", HAS_LETTERS], text=True)
    assert printed.split() == ["False", "True"]
