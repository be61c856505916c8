"""Builds the app for this system with PyInstaller, and packs it into an archive."""

import argparse
import platform
import shutil
import subprocess
import sys
import tarfile
from importlib.metadata import version
from pathlib import Path

from bundling import desktop_entry
from bundling.layout import APP_NAME, BUILD, ICON, ROOT

_SYSTEMS = {"win32": "windows", "darwin": "macos"}


def _build(into: Path) -> Path:
    """Run PyInstaller, and return the app's folder. An earlier one stays if that fails."""
    built = BUILD / "dist"
    shutil.rmtree(BUILD, ignore_errors=True)
    options = "--log-level", "WARN", "--workpath", str(BUILD), "--distpath", str(built)
    spec = str(Path(__file__).with_name("app.spec"))
    if subprocess.run([sys.executable, "-m", "PyInstaller", *options, spec], cwd=ROOT).returncode:
        sys.exit("PyInstaller could not build the app; the reason is above.")
    app = built / (f"{APP_NAME}.app" if sys.platform == "darwin" else APP_NAME)
    if sys.platform == "linux":
        shutil.copyfile(ICON, app / desktop_entry.ICON_FILE)
        desktop_entry.write_folder_entries(app)
    into.mkdir(parents=True, exist_ok=True)
    if (into / app.name).exists():
        shutil.rmtree(into / app.name)
    return Path(shutil.move(app, into))


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def _pack(app: Path) -> Path:
    """Return an archive of the app, of the kind that its system unpacks with links and modes."""
    system = _SYSTEMS.get(sys.platform, sys.platform)
    name = app.with_name(f"{APP_NAME}-{version('xolemas')}-{system}-{platform.machine().lower()}")
    if sys.platform == "win32":
        return Path(shutil.make_archive(str(name), "zip", app.parent, app.name))
    if sys.platform == "darwin":
        subprocess.run(["ditto", "-c", "-k", "--keepParent", app, f"{name}.zip"], check=True)
        return Path(f"{name}.zip")
    with tarfile.open(f"{name}.tar.gz", "w:gz", compresslevel=6) as archive:
        archive.add(app, app.name, filter=_without_owner)
    return Path(f"{name}.tar.gz")


def _megabytes(path: Path) -> str:
    files = path.rglob("*") if path.is_dir() else [path]
    return f"{sum(file.lstat().st_size for file in files) / 1e6:.0f} MB"


def main() -> None:
    """Build the app and its archive in dist/, and say where they are."""
    parser = argparse.ArgumentParser("run.py bundle", description=__doc__)
    parser.add_argument("--no-archive", action="store_true", help="build only the app's folder")
    is_packed = not parser.parse_args().no_archive
    print("Building the app. This takes a few minutes.", file=sys.stderr, flush=True)
    try:
        app = _build(ROOT / "dist")
        print(f"The app: {app} ({_megabytes(app)})", flush=True)
        if is_packed:
            archive = _pack(app)
            print(f"To hand on: {archive} ({_megabytes(archive)})")
    except OSError as error:
        sys.exit(f"The app could not be written: {error}")
    shutil.rmtree(BUILD, ignore_errors=True)


main()
