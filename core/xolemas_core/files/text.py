"""Reading and writing text files, with messages for people."""

import codecs
import os
import secrets
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from xolemas_core.model import InputError, limits

_DRAFT = ".xolemas-{}.tmp"
_ABANDONED_SECONDS = 3600


def read_text(path: Path, counts_items: bool = True) -> str:
    """UTF-8, or UTF-16 with its byte order mark; any line ends."""
    data = read_bytes(path)
    try:
        text = data.decode("utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError as error:
        if b"\0\0\0" in data:
            raise InputError(f"{path}: is not a text file; it may be a picture, or packed") from error
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}: line {line}: is not UTF-8 text; save the file as UTF-8") from error
    if not text.strip():
        raise InputError(f"{path}: is empty")
    if "\0" in text:
        raise InputError(f"{path}: is not text, or is UTF-16 without its byte order mark; save the file as UTF-8")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if counts_items and (excess := _excess(text)):
        raise InputError(f"{path}: {excess}")
    return text


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {cause_of(error)}") from error
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"{path}: is larger than the limit of {limits.FILE_BYTES // 2**20} MB")
    return data


def _excess(text: str) -> str:
    items = sum(map(text.count, ",[{\n")) if len(text) > limits.FILE_ITEMS else 0
    return f"has more than the limit of {limits.FILE_ITEMS:,} values and lines" if items > limits.FILE_ITEMS else ""


def check_writable(path: Path, spare: Iterable[Path] = ()) -> None:
    """For finding out before long work, not after it. `spare` lists the scenarios that the work reads."""
    if any(os.path.realpath(path) == os.path.realpath(other) for other in spare):
        raise InputError(f"{path}: cannot be written: it is the scenario itself; choose another name")
    if os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, this never raises)
        raise InputError(f"{path}: cannot be written: it is a folder")
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise InputError(f"{path}: cannot be written: the folder {path.parent} does not exist")
    if os.access(path, os.F_OK) and not os.access(path, os.W_OK):
        raise InputError(f"{path}: cannot be written: permission denied, as it is read-only")
    is_device = os.access(path, os.F_OK) and not path.is_file()
    if not (is_device or os.access(Path(os.path.realpath(path)).parent, os.W_OK)):
        raise InputError(f"{path}: cannot be written: permission denied, as its folder is read-only or gone")


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode(errors="replace"))


def write_readable(path: Path, text: str) -> None:
    """A file that could not be opened again must not take the place of one that can."""
    if _excess(text) or len(text.encode(errors="replace")) > limits.FILE_BYTES:
        size = f"{limits.FILE_BYTES // 2**20} MB or {limits.FILE_ITEMS:,} values"
        raise InputError(f"{path}: cannot be written: it would pass the limit of {size}, and could not be opened")
    write_text(path, text)


def write_bytes(path: Path, data: bytes) -> None:
    """All or nothing: the old file stays whole until the new one is complete."""
    check_writable(path)
    target = Path(os.path.realpath(path))
    draft = target.with_name(_DRAFT.format(secrets.token_hex(4)))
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
    _settle(target.parent)


def _settle(folder: Path) -> None:
    """Makes the new name outlast a power cut, where the system can, and clears away the drafts that kills left."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    with suppress(OSError):
        for draft in folder.glob(_DRAFT.format("*")):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()


def cause_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
