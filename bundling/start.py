"""The program of the bundled app."""

import ctypes
import os
import sys
import traceback
from contextlib import suppress
from pathlib import Path

from bundling import desktop_entry
from bundling.layout import SPARE_FOLDER, SPARE_LIBRARIES


def restore_environment() -> None:
    """Undo PyInstaller's settings, or a browser that the app starts would load the app's libraries.

    This process has read them already, and its own children set them up anew.
    """
    if sys.platform == "linux":
        for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
            os.environ.pop(name, None)
        if users_own := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = users_own
    # With PyInstaller's temporary folder, matplotlib would list the fonts again at every start.
    os.environ.pop("MPLCONFIGDIR", None)
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def _open_missing_streams() -> None:
    """Without a console, Windows gives a program nothing to print to."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115


def _load_spare_libraries() -> None:
    for name in SPARE_LIBRARIES:
        # The display check names any library that is still missing.
        for library in (name, Path(__file__).with_name(SPARE_FOLDER) / name):
            with suppress(OSError):
                ctypes.CDLL(str(library))
                break


def _run_code(code: str) -> None:
    try:
        exec(code, {})
    except Exception:
        # Without a console, PyInstaller would show a dialog, and the app would wait for it.
        sys.exit(traceback.format_exc())


def _serve_desktop_entries() -> None:
    program = Path(sys.executable)
    desktop_entry.note_place(program)
    if sys.argv[1:2] == [desktop_entry.ADD_TO_MENU]:
        print(f"Added {desktop_entry.add_to_menu(program.parent)}", flush=True)
        del sys.argv[1]


def main() -> None:
    """Run some code for the app that started this process, or else the `xolemas` command."""
    restore_environment()
    _open_missing_streams()
    if sys.platform == "linux":
        _load_spare_libraries()
    from xolemas_core.model.command_lines import RUN_CODE

    if sys.argv[1:2] == [RUN_CODE] and sys.argv[2:]:
        _run_code(sys.argv[2])
        return
    if sys.platform == "linux":
        _serve_desktop_entries()
    from xolemas.cli import main as run_command

    run_command()


if __name__ == "__main__":
    main()
