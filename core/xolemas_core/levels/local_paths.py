"""Keeps what a level refers to, such as tilesets and images, to files on this computer."""

import os
import re
import stat
from pathlib import Path

from xolemas_core.model import InputError

_NETWORK = re.compile(r"[\\/]{2}|[A-Za-z][\w+.-]+:[\\/]")


def is_on_network(name: str) -> bool:
    """Return whether a name is a URL or a share. Even to ask if it exists would reach a network."""
    return bool(_NETWORK.match(name))


def check_local(name: str) -> None:
    """Refuse a URL or a network share."""
    if is_on_network(name):
        raise InputError(f"{name} is on a network, and only files on this computer are read")


def local_path(beside: Path, name: str) -> Path:
    """Return the path that a file means by a name."""
    check_local(name)
    return Path(os.path.normpath(beside.absolute().parent / name.replace("\\", "/")))


def file_state(path: Path) -> tuple[int, int] | None:
    """Return when a local file was changed and its size, or None if there is no such file."""
    if is_on_network(str(path)):
        return None
    try:
        found = path.stat()
    except (OSError, ValueError):
        return None
    return (found.st_mtime_ns, found.st_size) if stat.S_ISREG(found.st_mode) else None
