"""The desktop entries of the Linux app, after freedesktop.org's Desktop Entry Specification.

An entry cannot hold a relative path. So it runs a shell command, which looks for the program beside
the entry, and else where it was last started from.
"""

import re
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs

from bundling.layout import APP_NAME, LINUX_PROGRAM

ADD_TO_MENU = "--add-to-menu"
ICON_FILE = "xolemas.svg"

_LINK = "xolemas/program"
"""In the user's data folder, a link to the program that was started last."""
_START = (
    # %k is the entry's own path or address. Some launchers leave it out.
    'here=.; case $1 in *.desktop) here=$(dirname "${1#file://}"); shift;; esac; '
    f'program=$here/{LINUX_PROGRAM}; [ -f "$program" ] || '
    f"program=${{XDG_DATA_HOME:-$HOME/.local/share}}/{_LINK}; "
    'exec "$program" "$@"'
)
_FILE_TYPES = (
    "application/toml;application/json;application/xml;application/x-tiled-tmx;text/plain;"
)


def _entry(name: str, arguments: str, icon: str = LINUX_PROGRAM, **more: str) -> str:
    # A backslash is doubled because the line is unescaped twice: as a value, and as a command.
    start = re.sub(r'["$]', r"\\\\\g<0>", _START)
    keys = {
        "Type": "Application",
        "Name": name,
        "Comment": "Coach game characters by drawing",
        "Exec": f'sh -c "{start}" sh %k {arguments}',
        "Icon": icon,
        "Terminal": "false",
        "Categories": "Development;",
        "StartupWMClass": APP_NAME,
        **more,
    }
    return "[Desktop Entry]\n" + "".join(f"{key}={value}\n" for key, value in keys.items())


def write_folder_entries(folder: Path) -> None:
    """Write the entries that start the app and add it to the menu."""
    entries = {
        APP_NAME: _entry(APP_NAME, "%F", MimeType=_FILE_TYPES),
        "Add to menu": _entry(f"Add {APP_NAME} to the menu", ADD_TO_MENU, "list-add"),
    }
    for name, text in entries.items():
        (folder / f"{name}.desktop").write_text(text, encoding="utf-8")
        (folder / f"{name}.desktop").chmod(0o755)


def note_place(program: Path) -> None:
    """Let the entries that are not beside the program find it, also after it was moved."""
    link = platformdirs.user_data_path() / _LINK
    with suppress(OSError):
        if link.resolve() != program.resolve():
            link.parent.mkdir(parents=True, exist_ok=True)
            link.unlink(missing_ok=True)
            link.symlink_to(program)


def add_to_menu(folder: Path) -> Path:
    """Put the app and its icon into the user's menu, and return the entry's file.

    It claims no file types, or it could become the program for all TOML and JSON files.
    """
    data = platformdirs.user_data_path()
    entry = data / "applications" / f"{LINUX_PROGRAM}.desktop"
    try:
        contents = {
            data / "icons/hicolor/scalable/apps" / ICON_FILE: (folder / ICON_FILE).read_bytes(),
            entry: _entry(APP_NAME, "%F").encode(),
        }
        for path, content in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    except OSError as error:
        sys.exit(f"{APP_NAME} could not be added to the menu: {error}")
    return entry
