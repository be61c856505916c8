import ast
import importlib.util
import inspect
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from xolemas import cli
from xolemas.window import system_libraries
from xolemas_core.kernels.jit import cache
from xolemas_core.study.kernel_compilation import KernelCompilation

ROOT = Path(__file__).parents[2]

OPEN_AND_CLOSE = """
import sys
from PySide6.QtWidgets import QApplication
from xolemas.window.main_window import MainWindow
from xolemas_core.files import shipped_scenarios
app, window = QApplication([]), MainWindow()
print(shipped_scenarios.RESOURCES, sys.modules["xolemas"].__file__, sep="\\n")
print(len(shipped_scenarios.shipped_scenarios()), window.windowIcon().pixmap(32).width())
window.close()
"""


@pytest.mark.slow
def test_the_wheel_runs_outside_the_checkout_with_its_scenarios_icons_and_runtimes(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    command = [sys.executable, "-c", OPEN_AND_CLOSE]
    done = subprocess.run(
        command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True
    )
    resources, package, counts = done.stdout.splitlines()
    assert all(Path(path).is_relative_to(tmp_path / "site") for path in (resources, package))
    assert counts == f"{len(list(ROOT.glob('scenarios/*.toml')))} 32"
    runtimes = [
        path for path in ROOT.glob("resources/runtimes/**/*.*") if "__pycache__" not in path.parts
    ]
    assert runtimes
    assert all(
        (Path(resources) / path.relative_to(ROOT / "resources")).is_file() for path in runtimes
    )


def test_a_cache_folder_that_cannot_be_made_gives_way_to_a_temporary_one(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv(cache.VARIABLE, str(tmp_path / "file" / "cache"))
    assert cache.cache_root.__wrapped__().is_dir()


@pytest.fixture
def launcher(monkeypatch):
    spec = importlib.util.spec_from_file_location("launcher", ROOT / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.commands = []
    monkeypatch.setattr(module, "succeeds", lambda command: module.commands.append(command) or True)
    return module


@pytest.mark.parametrize(("user", "first"), [(0, "apt-get"), (1000, "sudo")])
def test_missing_libraries_are_installed_with_sudo_only_when_not_root(
    launcher, monkeypatch, capsys, user, first
):
    monkeypatch.setattr(launcher.os, "getuid", lambda: user, raising=False)
    monkeypatch.setattr(launcher.shutil, "which", lambda program: program)
    launcher.install_packages({"libEGL.so.1": "libegl1"})
    update, install = launcher.commands
    assert (update[0], install[-1], "sudo" in install) == (first, "libegl1", user != 0)
    assert " ".join(install) in capsys.readouterr().err


def test_without_apt_the_missing_libraries_are_named(launcher, monkeypatch, capsys):
    monkeypatch.setattr(launcher.os, "getuid", lambda: 0, raising=False)
    monkeypatch.setattr(launcher.shutil, "which", lambda program: None)
    launcher.install_packages({"libEGL.so.1": "libegl1"})
    assert not launcher.commands
    assert "libEGL.so.1" in capsys.readouterr().err


def test_only_ci_installs_the_programs_that_run_exports(launcher, monkeypatch):
    monkeypatch.setattr(launcher.shutil, "which", lambda program: None)
    monkeypatch.delenv("XOLEMAS_CI", raising=False)
    assert "mono-mcs" not in launcher.missing_packages("test").values()
    monkeypatch.setenv("XOLEMAS_CI", "1")
    assert {"mono-mcs", "love", "xvfb"} <= set(launcher.missing_packages("test").values())


def test_the_launcher_knows_which_commands_need_no_window(launcher):
    assert {name for name in launcher.WINDOWLESS if name[0] != "-"} == cli._COMMANDS.keys() - {
        "open"
    }


@pytest.mark.parametrize(
    ("machine", "release", "reason"),
    [("x86_64", "14.5", "Intel"), ("arm64", "12.7.1", "macOS 13 or newer"), ("arm64", "13.0", "")],
)
def test_a_mac_that_numba_or_qt_is_not_made_for_is_told_so_before_anything_is_installed(
    launcher, monkeypatch, machine, release, reason
):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr("platform.machine", lambda: machine)
    monkeypatch.setattr("platform.mac_ver", lambda: (release, (), machine))
    monkeypatch.setattr(launcher, "prepare_environment", lambda _: sys.exit("installing"))
    with pytest.raises(SystemExit, match=reason or "installing"):
        launcher.main([])


SAVE_SLOWLY = """
import os, signal, time
signal.signal(signal.SIGINT, signal.SIG_IGN)
os.kill(os.getppid(), signal.SIGINT)
time.sleep(0.5)
raise SystemExit(7)
"""


@pytest.mark.skipif(os.name == "nt", reason="sends a signal to one process")
def test_after_ctrl_c_the_launcher_waits_for_the_command_to_save():
    launch = "import run, sys; sys.exit(run.run_to_the_end([sys.executable, '-c', sys.argv[1]]))"
    assert subprocess.run([sys.executable, "-c", launch, SAVE_SLOWLY], cwd=ROOT).returncode == 7


@pytest.mark.slow
def test_the_compiling_processes_succeed(monkeypatch):
    monkeypatch.setattr(cache, "is_compiled", lambda: False)
    assert [process.wait() for process in KernelCompilation().processes] == [0, 0]


def test_kernels_compiled_by_another_numba_do_not_count_as_compiled(monkeypatch):
    assert cache.is_compiled()
    monkeypatch.setattr(cache, "version", lambda name: "0.0")
    assert not cache.is_compiled()


def test_kernels_compiled_for_another_processor_do_not_count_as_compiled(monkeypatch):
    monkeypatch.setattr("llvmlite.binding.get_host_cpu_name", lambda: "another")
    assert not cache.is_compiled()


def test_every_module_that_the_kernels_take_names_from_counts_as_a_source():
    used = set()
    for source in (ROOT / "core/xolemas_core/kernels").rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("xolemas_core.model"):
                owner = importlib.import_module(node.module)
                is_package = hasattr(owner, "__path__")
                things = (
                    getattr(owner, alias.name) if is_package else owner for alias in node.names
                )
                used |= {Path(inspect.getfile(thing)).name for thing in things}
    assert "limits.py" in used
    assert used <= {source.name for source in cache.source_files() if source.parent.name == "model"}


USE_ONE_KERNEL = """
import numpy as np
from xolemas_core.kernels.jit import cache
from xolemas_core.kernels.search.solving import relax
is_compiled = cache.is_compiled()
result = relax(np.zeros((2, 1), np.int32), np.array([0, 9], np.int32))
print(is_compiled, result, len(relax.stats.cache_hits))
cache.mark_compiled()
"""


def test_a_copy_in_another_place_loads_the_kernels_that_are_compiled_already(tmp_path):
    shutil.copytree(ROOT / "core", tmp_path / "moved", copy_function=shutil.copy)
    # A bundled app's cache must not depend on its executable, either.
    script = f"import sys; sys.frozen = True{USE_ONE_KERNEL}print(cache.__file__)"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "moved")}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.split()[:3] == ["True", "True", "1"]
    assert str(tmp_path / "moved") in printed


@pytest.mark.slow
def test_an_empty_or_truncated_file_in_the_cache_is_rebuilt(tmp_path):
    def start():
        environment = os.environ | {cache.VARIABLE: str(tmp_path)}
        return subprocess.check_output(
            [sys.executable, "-c", USE_ONE_KERNEL], env=environment, text=True
        ).split()

    start()
    for pattern, size in (("*.nbi", 0), ("*.nbc", 100)):
        os.truncate(next(tmp_path.rglob(pattern)), size)
        assert start() == ["False", "True", "0"]
    assert start() == ["True", "True", "1"]


@pytest.mark.skipif(os.name == "nt", reason="stands a shell script in for Python")
@pytest.mark.parametrize(("status", "steps"), [(0, 0), (1, 2)])
def test_an_environment_whose_python_has_changed_is_made_again_with_its_extras(
    launcher, tmp_path, status, steps
):
    launcher.ENVIRONMENT, launcher.PYTHON = tmp_path, tmp_path / "python"
    launcher.prepare_environment({"cluster"})
    launcher.PYTHON.write_text(f"#!/bin/sh\nexit {status}\n")
    launcher.PYTHON.chmod(0o755)
    launcher.commands.clear()
    launcher.prepare_environment(set())
    assert len(launcher.commands) == steps
    assert not steps or (
        "venv" in launcher.commands[0]
        and launcher.commands[1][-2:] == ["--editable", f"{ROOT}[cluster]"]
    )


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks libraries")
def test_the_command_names_the_libraries_that_qt_lacks(xolemas, monkeypatch):
    monkeypatch.setattr("xolemas.window.display_check._PROBE", "raise SystemExit(1)")
    monkeypatch.setitem(system_libraries.QT_LIBRARIES, "libnone.so.1", "libnone1")
    message = xolemas(status=2).err
    assert ("lacks libnone.so.1" in message, "apt-get install libnone1" in message) == (True, True)
