"""Reading and writing text files, with messages for people."""

import json
import os
import re
import secrets
import shutil
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from xolemas_core.model import InputError, limits

_TEMPORARY = ".xolemas-{}.tmp"
_LEFTOVER = re.compile(r"\.xolemas-\w{8}(\.tmp)?")
_ABANDONED_SECONDS = 3600
_NOT_TEXT = "is not UTF-8 text; if it is a text file, save it as UTF-8"
_LOCKS_OPEN_FILES = os.name == "nt"
_PAUSES = 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6
"""The seconds between tries at a file that is in use."""

T = TypeVar("T")


def read_text(path: Path, counts_items: bool = True) -> str:
    """Return the text of a UTF-8, UTF-16 or UTF-32 file, without a byte order mark.

    Every line end becomes a line feed. With `counts_items`, too many values are refused.
    """
    data = read_bytes(path)
    try:
        # This is how json.loads reads bytes. The helper is not in Python's manual; tests pin it.
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}: line {line}: {_NOT_TEXT}") from error
    if not text.strip():
        raise InputError(f"{path}: is empty")
    if "\0" in text:
        raise InputError(f"{path}: {_NOT_TEXT}")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if counts_items and (excess := _excess(text)):
        raise InputError(f"{path}: {excess}")
    return text


def read_bytes(path: Path) -> bytes:
    """Return a file's content, refusing one that cannot be read or is over the size limit."""
    try:
        with when_free(path, lambda: path.open("rb")) as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {cause_of(error)}") from error
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"{path}: is larger than the limit of {limits.FILE_BYTES // 2**20} MB")
    return data


def when_free(path: Path, action: Callable[[], T]) -> T:
    """Do something to a file, trying for two seconds if another program has it open.

    Windows refuses it meanwhile, and virus scanners and sync clients open each new file briefly.
    """
    pauses = iter(_PAUSES)
    while True:
        try:
            return action()
        except PermissionError as error:
            if not _LOCKS_OPEN_FILES or os.path.isdir(path):  # noqa: PTH112 (this never raises)
                raise
            if (pause := next(pauses, None)) is None:
                reason = "another program has it open, or permission is denied"
                raise PermissionError(error.errno, reason) from error
            time.sleep(pause)


def _excess(text: str) -> str:
    items = sum(map(text.count, ",[{\n")) if len(text) > limits.FILE_ITEMS else 0
    return (
        f"has more than the limit of {limits.FILE_ITEMS:,} values and lines"
        if items > limits.FILE_ITEMS
        else ""
    )


def check_writable(path: Path) -> None:
    """Refuse a path that the system would not let a file be written to."""
    if os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, this never raises)
        raise InputError(f"{path}: cannot be written: it is a folder")
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise InputError(f"{path}: cannot be written: the folder {path.parent} does not exist")
    if os.access(path, os.F_OK) and not os.access(path, os.W_OK):
        raise InputError(f"{path}: cannot be written: permission denied, as it is read-only")
    is_device = os.access(path, os.F_OK) and not path.is_file()
    if not (is_device or os.access(Path(os.path.realpath(path)).parent, os.W_OK)):
        raise InputError(
            f"{path}: cannot be written: permission denied, as its folder is read-only or gone"
        )


def readable_bytes(text: str, path: Path) -> bytes:
    """Encode a text for a file, refusing one that would be too large to open again."""
    data = text.encode(errors="replace")
    if _excess(text) or len(data) > limits.FILE_BYTES:
        size = f"{limits.FILE_BYTES // 2**20} MB or {limits.FILE_ITEMS:,} values"
        raise InputError(
            f"{path}: cannot be written: it would pass the limit of {size}, and could not be opened"
        )
    return data


def write_text(path: Path, text: str) -> None:
    """Write one of the app's own files. Those that a user names go through `safe_writing`."""
    write_bytes(path, readable_bytes(text, path))


def write_bytes(path: Path, data: bytes) -> None:
    """Replace a file atomically: the old one stays whole until the new one is complete."""
    write_files({path: data})


def write_files(files: Mapping[Path, bytes]) -> None:
    """Replace files in their order, but none before all the new ones are complete."""
    temporaries: dict[Path, Path] = {}
    try:
        for path, data in files.items():
            check_writable(path)
            if (
                path.exists() and not path.is_file()
            ):  # a device or a pipe, which must not be replaced
                path.write_bytes(data)
            else:
                temporaries[path] = _target(path).with_name(_TEMPORARY.format(secrets.token_hex(4)))
                _write_to_disk(temporaries[path], data, like=path)
        for path, temporary in temporaries.items():
            when_free(path, partial(temporary.replace, _target(path)))
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {cause_of(error)}") from error
    finally:
        for temporary in temporaries.values():
            with suppress(OSError):
                temporary.unlink()
    for folder in {temporary.parent for temporary in temporaries.values()}:
        _sync_folder(folder)
        clear_leftovers(folder, _ABANDONED_SECONDS)


def clear_leftovers(folder: Path, seconds: float) -> None:
    """Remove the hidden files and folders that killed writes left at least `seconds` ago."""
    with suppress(OSError):
        for path in folder.glob(".xolemas-*"):
            if _LEFTOVER.fullmatch(path.name) and time.time() - path.stat().st_mtime >= seconds:
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink()


def _target(path: Path) -> Path:
    """A link stays a link, and the file that it leads to is replaced."""
    return Path(os.path.realpath(path))


def _write_to_disk(path: Path, data: bytes, like: Path) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if like.exists():
        shutil.copymode(like, path)


def _sync_folder(folder: Path) -> None:
    """Makes new names outlast a power cut, where the system can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def cause_of(error: OSError) -> str:
    """Return the system's reason for an error, worded for the middle of a message."""
    return (error.strerror or str(error)).lower()
