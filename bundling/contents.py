"""What goes into the app, and what is left out."""

import ctypes
import py_compile
import sys
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import Path, PurePath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bundling.layout import ROOT, SPARE_FOLDER, SPARE_LIBRARIES

Entry = tuple[str, str, str]
"""A file as PyInstaller lists it: its place in the app, its source, and its kind."""

_ENGINE = ROOT / "core" / "xolemas_core"
_PACKAGES = ROOT / "xolemas", _ENGINE

_UNUSED_MODULES = (
    *("curses", "lib2to3", "pydoc_data", "readline", "sqlite3", "ssl", "tkinter"),
    *("numba.cuda.tests", "numba.np.ufunc.omppool", "numba.np.ufunc.tbbpool", "numba.pycc"),
    *("numba.testing", "numba.tests", "numpy.f2py"),
    *("PIL.AvifImagePlugin", "PIL.ImageQt", "PIL.ImageTk", "PIL._avif", "PIL._imagingtk"),
    *("PySide6.QtDBus", "PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtUiTools"),
    *("pyqtgraph.examples", "pyqtgraph.opengl", "xolemas_core.env"),
)
_UNUSED_DATA = "PySide6/translations", "PySide6/Qt/translations", "matplotlib/mpl-data/sample_data"
_QT_PLUGINS = {
    "iconengines": ("svg",),
    "imageformats": ("gif", "ico", "jpeg", "svg", "tga", "webp"),
    "platforminputcontexts": ("compose", "ibus"),
    "platforms": ("cocoa", "offscreen", "wayland", "windows", "xcb"),
    "platformthemes": ("xdgdesktopportal",),
    "wayland-decoration-client": ("adwaita", "bradient"),
    "wayland-shell-integration": ("xdg-shell",),
}
"""Those that are kept, by their folder and a part of their name."""


def needed_distributions(name: str = "xolemas") -> dict[str, Distribution]:
    """Return an installed distribution and all that it needs without extras, by name."""
    found: dict[str, Distribution] = {}
    waiting = [name]
    while waiting:
        if (key := canonicalize_name(waiting.pop())) not in found:
            found[key] = distribution(key)
            needs = map(Requirement, found[key].requires or ())
            waiting += [
                need.name
                for need in needs
                if not need.marker or need.marker.evaluate({"extra": ""})
            ]
    return found


def excluded_modules() -> list[str]:
    """Return the modules to leave out, so that the app is the same whatever else is installed."""
    needed = needed_distributions().keys()
    foreign = (
        module
        for module, owners in packages_distributions().items()
        if needed.isdisjoint(map(canonicalize_name, owners))
    )
    return [*_UNUSED_MODULES, *foreign]


def hidden_imports() -> list[str]:
    """Return the modules that are imported by name or from compiled code, unseen by PyInstaller."""
    own = (
        ".".join(file.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__")
        for package in _PACKAGES
        for file in package.rglob("*.py")
    )
    compiled = (
        file.name.partition(".")[0]
        for package in needed_distributions().values()
        for file in package.files or ()
        if "__mypyc." in file.name and len(file.parts) == 1
    )
    return [*(name for name in own if name not in _UNUSED_MODULES), *compiled, "numba._devicearray"]


def data_files() -> list[Entry]:
    """Return the resources and scenarios, placed as in the wheel, and the metadata that is read."""
    entries = [
        (f"xolemas_core/_data/{file.relative_to(ROOT).as_posix()}", str(file), "DATA")
        for folder in ("resources", "scenarios")
        for file in (ROOT / folder).rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    ]
    for package in map(distribution, ("xolemas", "numba")):
        (file,) = (file for file in package.files or () if file.match("*.dist-info/METADATA"))
        entries.append((str(file), str(file.locate()), "DATA"))
    return entries


def engine_bytecode(scratch: Path) -> list[Entry]:
    """Compile the engine, which goes in as source, so that the app need not at every start."""
    entries = []
    for source in _ENGINE.rglob("*.py"):
        folder = source.parent.relative_to(_ENGINE.parent) / "__pycache__"
        place = folder / f"{source.stem}.{sys.implementation.cache_tag}.pyc"
        # Archives change the dates of files, so those must not be checked.
        unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(
            str(source), str(scratch / place), source.name, True, invalidation_mode=unchecked
        )
        entries.append((str(place), str(scratch / place), "DATA"))
    return entries


def spare_libraries() -> list[Entry]:
    """Return this Linux system's copies of the libraries that the app carries as spares."""
    if sys.platform != "linux":
        return []
    for name in SPARE_LIBRARIES:
        ctypes.CDLL(name)
    loaded = {Path(line.split()[-1]) for line in Path("/proc/self/maps").read_text().splitlines()}
    return [
        (f"{SPARE_FOLDER}/{name}", str(next(f for f in loaded if f.name.startswith(name))), "DATA")
        for name in SPARE_LIBRARIES
    ]


def is_wanted(place: str) -> bool:
    """Return whether a file that PyInstaller's hooks chose is of use, by its place in the app."""
    path = PurePath(place)
    if path.parts[0] == "PySide6" and path.parent.parent.name == "plugins":
        return any(part in path.name for part in _QT_PLUGINS.get(path.parent.name, ()))
    # This is Qt's OpenGL in software, and nothing is drawn with OpenGL.
    return path.name != "opengl32sw.dll" and not any(map(path.is_relative_to, _UNUSED_DATA))
