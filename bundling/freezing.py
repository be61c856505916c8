"""Tells PyInstaller how to put the app together. `app.spec` calls this."""

import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE

from bundling import contents
from bundling.contents import Entry
from bundling.icons import write_icon
from bundling.layout import APP_NAME, BUILD, LINUX_PROGRAM, ROOT, WINDOWS_CONSOLE_PROGRAM
from bundling.licences import write_licences
from xolemas_core.levels.reader import SHARED_SUFFIXES, SUFFIXES

_SOURCES = {"xolemas_core": "py"}
"""Exports read the engine's source, and numba caches only functions that come from a real file."""
_STRIPPED = "libllvmlite", "libpython"
"""These hold most of the debugging symbols. Stripping some other wheels' libraries breaks them."""


def _stripped(entry: Entry) -> Entry:
    place, source, kind = entry
    is_large = kind == "BINARY" and Path(place).name.startswith(_STRIPPED)
    if not (is_large and sys.platform == "linux" and shutil.which("strip")):
        return entry
    copy = str(BUILD / Path(place).name)
    subprocess.run(["strip", "--strip-unneeded", "-o", copy, source], check=True)
    return place, copy, kind


def _licences(libraries: list[Entry]) -> list[Entry]:
    folder = BUILD / "licences"
    sources = (Path(source) for _, source, kind in libraries if kind != "SYMLINK")
    write_licences(folder, contents.needed_distributions().values(), sources)
    files = (file for file in folder.rglob("*") if file.is_file())
    return [(str(file.relative_to(BUILD)), str(file), "DATA") for file in files]


def _programs(analysis: Any) -> list[Any]:
    # File names are UTF-8 also where the system names no encoding, as Qt takes them to be.
    parts = PYZ(analysis.pure), analysis.scripts, [("X utf8", None, "OPTION")]

    def program(name: str, **options: Any) -> Any:
        return EXE(*parts, name=name, exclude_binaries=True, upx=False, **options)

    if sys.platform == "linux":
        return [program(LINUX_PROGRAM)]
    if sys.platform == "darwin":
        return [program(APP_NAME, console=False)]
    icon = str(write_icon(BUILD / "app.ico"))
    return [
        program(APP_NAME, console=False, icon=icon),
        program(WINDOWS_CONSOLE_PROGRAM, icon=icon),
    ]


def _mac_app(folder: Any) -> None:
    suffixes = ".toml", ".zip", *SUFFIXES, *SHARED_SUFFIXES
    documents = {
        "CFBundleTypeName": "Scenario or level",
        "CFBundleTypeExtensions": [suffix[1:] for suffix in suffixes],
        "CFBundleTypeRole": "Editor",
        "LSHandlerRank": "Alternate",
    }
    BUNDLE(
        folder,
        name=f"{APP_NAME}.app",
        icon=str(write_icon(BUILD / "app.icns")),
        bundle_identifier="org.xolemas.app",
        version=version("xolemas"),
        info_plist={"CFBundleDocumentTypes": [documents], "LSMinimumSystemVersion": "13.0"},
    )


def freeze() -> None:
    """Build the app's folder and, on macOS, the .app that holds it."""
    analysis = Analysis(
        [str(Path(__file__).with_name("start.py"))],
        pathex=[str(ROOT), str(ROOT / "core")],
        hiddenimports=contents.hidden_imports(),
        excludes=contents.excluded_modules(),
        hookspath=[str(Path(__file__).with_name("hooks"))],
        hooksconfig={"matplotlib": {"backends": "Agg"}},
        module_collection_mode=_SOURCES,
    )
    libraries = [entry for entry in analysis.binaries if contents.is_wanted(entry[0])]
    libraries += contents.spare_libraries()
    data = [entry for entry in analysis.datas if contents.is_wanted(entry[0])]
    data += [*contents.data_files(), *contents.engine_bytecode(BUILD), *_licences(libraries)]
    folder = COLLECT(*_programs(analysis), [*map(_stripped, libraries)], data, name=APP_NAME)
    if sys.platform == "darwin":
        _mac_app(folder)
