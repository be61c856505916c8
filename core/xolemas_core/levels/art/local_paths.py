"""Keeps the reading of art to files on this computer."""

import os
import re
import stat
from pathlib import Path

from xolemas_core.model import InputError

_NETWORK = re.compile(r"[\\/]{2}|[A-Za-z][\w+.-]+:[\\/]")


def check_local(name: str) -> None:
    """Refuse a URL or a network share. Even to ask whether one exists would reach the network."""
    if _NETWORK.match(name):
        raise InputError(f"{name} is on a network, and only files on this computer are read")


def local_path(beside: Path, name: str) -> Path:
    """Return the path that a file means by a name."""
    check_local(name)
    return Path(os.path.normpath(beside.absolute().parent / name.replace("\\", "/")))


def file_state(path: Path) -> tuple[int, int] | None:
    """Return when a local file was changed and its size, or None if there is no such file."""
    try:
        check_local(str(path))
        found = path.stat()
    except (InputError, OSError, ValueError):
        return None
    return (found.st_mtime_ns, found.st_size) if stat.S_ISREG(found.st_mode) else None
