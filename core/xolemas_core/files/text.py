"""Reading and writing text files, with messages for people."""

import codecs
import os
import secrets
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from xolemas_core.model import InputError, limits


def read_text(path: Path) -> str:
    """UTF-8, or UTF-16 with its byte order mark; any line ends."""
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {cause_of(error)}") from error
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"{path}: is larger than the limit of {limits.FILE_BYTES // 2**20} MB")
    try:
        text = data.decode("utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}: line {line}: is not UTF-8 text; save the file as UTF-8") from error
    if not text.strip():
        raise InputError(f"{path}: is empty")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_writable(path: Path, spare: Iterable[Path] = ()) -> None:
    """For finding out before long work, not after it. `spare` lists the scenarios that the work reads."""
    if any(os.path.realpath(path) == os.path.realpath(other) for other in spare):
        raise InputError(f"{path}: cannot be written: it is the scenario itself; choose another name")
    if os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, this never raises)
        raise InputError(f"{path}: cannot be written: it is a folder")
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise InputError(f"{path}: cannot be written: the folder {path.parent} does not exist")
    if not os.access(path if os.access(path, os.F_OK) else path.parent, os.W_OK):
        raise InputError(f"{path}: cannot be written: permission denied")


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: Path, data: bytes) -> None:
    """All or nothing: the old file stays whole until the new one is complete."""
    check_writable(path)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".xolemas-{secrets.token_hex(4)}.tmp")
    try:
        if path.exists() and not path.is_file():  # a device or a pipe, which must not be replaced
            path.write_bytes(data)
            return
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {cause_of(error)}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def cause_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
