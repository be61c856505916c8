"""The parts of the bundled app that need no PyInstaller."""

import os
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from bundling import contents, desktop_entry, start
from bundling.icons import write_icon
from bundling.layout import ICON, ROOT
from bundling.licences import write_licences
from xolemas_core.model.command_lines import python_command
from xolemas_core.model.optional_packages import how_to_install

only_linux = pytest.mark.skipif(sys.platform != "linux", reason="it is for Linux")


def test_every_resource_and_scenario_goes_where_the_wheel_has_it():
    places = {place for place, *_ in contents.data_files()}
    files = [*ROOT.glob("resources/**/*.*"), *ROOT.glob("scenarios/**/*.*")]
    assert places >= {
        f"xolemas_core/_data/{file.relative_to(ROOT).as_posix()}"
        for file in files
        if file.is_file() and "__pycache__" not in file.parts
    }


def test_the_engine_loads_from_its_bytecode_and_numba_still_finds_its_source(tmp_path):
    contents.engine_bytecode(tmp_path)
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "core", tmp_path, ignore=ignored, dirs_exist_ok=True)
    (source := tmp_path / "xolemas_core/model/command_lines.py").write_text("not read")
    code = "import xolemas_core.model.command_lines as m; print(m.is_bundled.__code__.co_filename)"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert source.samefile(printed.strip())


def test_the_packages_hold_only_python_since_the_app_takes_nothing_else_from_them():
    files = [*ROOT.glob("xolemas/**/*"), *ROOT.glob("core/xolemas_core/**/*")]
    assert {file.suffix for file in files if file.is_file()} <= {".py", ".pyc", ".typed"}


def test_what_only_developers_install_is_left_out_and_what_is_imported_by_name_is_taken():
    excluded, hidden = set(contents.excluded_modules()), set(contents.hidden_imports())
    assert excluded >= {"pytest", "distributed", "pettingzoo"}
    assert excluded.isdisjoint({"numba", "llvmlite", "PIL", "PySide6", "rich", "xolemas_core"})
    assert hidden >= {"xolemas_core.study.kernel_warm_up", "xolemas_core.export.portable"}


@pytest.mark.parametrize(
    ("place", "is_wanted"),
    [
        ("PySide6/Qt/plugins/platforms/libqxcb.so", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/plugins/iconengines/qsvgicon.dll", True),
        ("PySide6/Qt/plugins/platformthemes/libqgtk3.so", False),
        ("PySide6/translations/qt_de.qm", False),
        ("xolemas_core/_data/resources/godot/plugins/a/b.gd", True),
    ],
)
def test_only_the_parts_of_qt_that_the_window_uses_are_taken(place, is_wanted):
    assert contents.is_wanted(place) is is_wanted


@pytest.mark.parametrize("name", ["app.ico", "app.icns"])
def test_the_icon_is_drawn_from_the_svg(tmp_path, name):
    with Image.open(write_icon(tmp_path / name)) as icon:
        pixels = icon.convert("RGBA").resize((64, 64))
    assert (pixels.getpixel((48, 18)), pixels.getpixel((0, 0))[3]) == ((230, 159, 0, 255), 0)


def test_each_package_in_the_app_has_its_licence_text_and_qt_has_the_lgpl(tmp_path):
    packages = contents.needed_distributions()
    write_licences(tmp_path, packages.values(), [])
    for package in (package for name, package in packages.items() if name != "xolemas"):
        assert any((tmp_path / f"{package.name} {package.version}").iterdir()), package.name
    (lgpl,) = tmp_path.glob("PySide6*/LGPL-3.0.txt")
    assert "LESSER GENERAL PUBLIC LICENSE" in lgpl.read_text(encoding="utf-8")


@only_linux
@pytest.mark.parametrize("users_own", [None, "/opt/lib"])
def test_programs_that_the_app_starts_get_none_of_its_libraries(monkeypatch, users_own):
    environment = {"LD_LIBRARY_PATH": "/app/_internal", "QT_PLUGIN_PATH": "/app/_internal/plugins"}
    environment |= {"LD_LIBRARY_PATH_ORIG": users_own} if users_own else {}
    monkeypatch.setattr(os, "environ", environment)
    start.restore_environment()
    assert "_internal" not in str(environment)
    assert environment.get("LD_LIBRARY_PATH") == users_own


def test_the_app_runs_code_in_place_of_python(monkeypatch, capsys):
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "argv", python_command("print(6 * 7)"))
    start.main()
    assert capsys.readouterr().out == "42\n"
    monkeypatch.setattr(sys, "argv", python_command("1 / 0"))
    with pytest.raises(SystemExit, match="ZeroDivisionError"):
        start.main()
    assert sys.executable not in how_to_install("cluster")


LAUNCH = """
import ctypes, os, sys
gio = ctypes.CDLL("libgio-2.0.so.0")
for name in ("g_desktop_app_info_new_from_filename", "g_file_new_for_path", "g_list_append"):
    getattr(gio, name).restype = ctypes.c_void_p
entry, *paths = map(os.fsencode, sys.argv[1:])
files = None
for path in paths:
    file = ctypes.c_void_p(gio.g_file_new_for_path(path))
    files = ctypes.c_void_p(gio.g_list_append(files, file))
app = ctypes.c_void_p(gio.g_desktop_app_info_new_from_filename(entry))
sys.exit(not gio.g_app_info_launch(app, files, None, None))
"""


def launched(entry, *files):
    """Return what a desktop entry prints when GLib starts it, as GNOME and Xfce do."""
    command = [sys.executable, "-c", LAUNCH, entry, *files]
    return subprocess.check_output(command, cwd="/", encoding="utf-8").splitlines()


@only_linux
def test_the_desktop_entries_start_the_app_wherever_its_folder_is_put(tmp_path):
    (built := tmp_path / "built").mkdir()
    shutil.copy(ICON, built / desktop_entry.ICON_FILE)
    (built / "xolemas").write_text("#!/bin/sh\nprintf '%s\\n' \"$@\"")
    (built / "xolemas").chmod(0o755)
    desktop_entry.write_folder_entries(built)
    folder = built.rename(tmp_path / "мои игры 100% $HOME \"a\" 'b' \\")
    dropped = [str(tmp_path / "a b.toml"), str(tmp_path / "狐.tmx")]
    assert launched(folder / "XOLEMAS.desktop", *dropped) == dropped
    assert launched(folder / "Add to menu.desktop") == [desktop_entry.ADD_TO_MENU]
    in_menu = desktop_entry.add_to_menu(folder)
    for place in ("here", "there"):
        folder = folder.rename(tmp_path / place)
        desktop_entry.note_place(folder / "xolemas")
        assert launched(in_menu, *dropped) == dropped
