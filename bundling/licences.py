"""Gathers the licence texts of all that the app carries."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution
from pathlib import Path

_LICENCE_FILE = re.compile(r"(?i)(licen[cs]e|copying|notice)(?!.*\.pyc?$)")
_INTRODUCTION = """\
XOLEMAS carries the software below. The licence texts of each are in the folder of its name.

Qt and PySide6 are used unchanged, under the GNU Lesser General Public License, version 3. They are
separate files in the app's PySide6 and shiboken6 folders, which you may replace. Their source, with
the notices of what Qt itself includes, is at https://download.qt.io/official_releases/.

"""


def _texts_of(package: Distribution) -> dict[str, Path]:
    """Return a distribution's licence files, by names that differ and keep paths short."""
    texts: dict[str, Path] = {}
    for file in package.files or ():
        is_filed = file.parts[0].endswith(".dist-info") and file.parts[1] == "licenses"
        if is_filed or _LICENCE_FILE.match(file.name):
            name = f"{len(texts)}-{file.name}" if file.name in texts else file.name
            texts[name] = Path(file.locate())
    if "LGPL-3.0" in str(package.metadata.get_all("License-Expression")):
        for name in ("LGPL-3.0.txt", "GPL-3.0.txt"):  # the first is a supplement to the second
            texts[name] = Path(str(distribution("spdx").locate_file(f"spdx/data/{name}")))
    return texts


def _python_texts() -> dict[str, Path]:
    folders = sysconfig.get_path("stdlib"), sys.base_prefix
    return {file.name: file for folder in folders for file in Path(folder).glob("LICENSE*.txt")}


def _system_packages(libraries: Iterable[Path]) -> dict[str, dict[str, Path]]:
    """Return the licence files of the system's packages that own some libraries, by package."""
    # A package may list a library under /lib, and it is found under /usr/lib, or the reverse.
    real = [str(library.resolve()) for library in libraries]
    paths = {*real, *(path.removeprefix("/usr") for path in real)}

    def ask(*command: str) -> list[str]:
        return subprocess.run(command, capture_output=True, text=True).stdout.splitlines()

    if shutil.which("dpkg-query"):
        lines = ask("dpkg-query", "--search", *paths)
        names = {line.partition(":")[0] for line in lines if not line.startswith("diversion")}
        files = {name: [Path("/usr/share/doc", name, "copyright")] for name in names}
        # Debian's copyright files refer to these for the full texts.
        files["common-licenses"] = [*Path("/usr/share/common-licenses").iterdir()]
    elif shutil.which("rpm"):
        lines = ask("rpm", "--query", "--queryformat", "%{NAME}\\n", "--file", *paths)
        names = {line for line in lines if " " not in line}
        files = {
            name: [*map(Path, ask("rpm", "--query", "--licensefiles", name))] for name in names
        }
    else:
        files = {}
    return {name: {f.name: f for f in found if f.is_file()} for name, found in files.items()}


def write_licences(
    folder: Path, packages: Iterable[Distribution], libraries: Iterable[Path]
) -> None:
    """Fill a folder with the texts for Python, its packages and the system's libraries."""
    texts = {
        f"Python {sys.version.split()[0]}": _python_texts(),
        **{
            f"{one.name} {one.version}": _texts_of(one) for one in packages if one.name != "xolemas"
        },
        **(_system_packages(libraries) if sys.platform == "linux" else {}),
    }
    for title, files in texts.items():
        (folder / title).mkdir(parents=True)
        for name, file in files.items():
            shutil.copyfile(file, folder / title / name)
        if not files:
            print(f"Found no licence text for {title}.", file=sys.stderr)
    listing = "".join(f"{title}\n" for title in sorted(texts, key=str.lower))
    (folder / "README.txt").write_text(_INTRODUCTION + listing, encoding="utf-8")
