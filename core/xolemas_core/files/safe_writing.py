"""Every write to a file that a user names goes through here, so that none destroys work.

A file of another kind is refused. One of the same kind is replaced, after a numbered copy where it
could not be made again: a scenario, a checkpoint, a picture, or an input of the very work that
replaces it.
"""

import itertools
import os
from collections.abc import Iterable
from pathlib import Path

from xolemas_core.files.file_kinds import FileKind, kind_of_file
from xolemas_core.files.text import check_writable, read_bytes, readable_bytes, write_bytes
from xolemas_core.model import InputError

_ALWAYS_COPIED = FileKind.SCENARIO, FileKind.CHECKPOINT, FileKind.PICTURE, FileKind.ANIMATION


def check_output(path: Path, kind: FileKind) -> None:
    """Refuse a path that this kind of file may not be written to. Call it before long work, too."""
    check_writable(path)
    if holds_anything(path) and (found := kind_of_file(path)) is not kind:
        what = f"a {found}, not a {kind}" if found else f"not a {kind}, or is damaged"
        raise InputError(f"{path}: is {what}, so it is left as it is; choose another name")


def write_output(
    path: Path,
    kind: FileKind,
    content: str | bytes,
    inputs: Iterable[Path] = (),
    is_update: bool = False,
) -> Path | None:
    """Write a file, and return the copy that was kept of the one it replaces, if any.

    `inputs` are the files that the content was made from. An update is a later state of the very
    work that the file holds, and needs no copy.
    """
    check_output(path, kind)
    data = content if isinstance(content, bytes) else readable_bytes(content, path)
    needs_copy = kind in _ALWAYS_COPIED or any(is_same_file(path, other) for other in inputs)
    copy = None
    if needs_copy and not is_update and holds_anything(path) and (old := read_bytes(path)) != data:
        copy = _free_copy_name(path, kind)
        try:
            write_bytes(copy, old)
        except InputError as error:
            raise InputError(
                f"{path}: {str(error).removeprefix(f'{copy}: ')}, for the copy that is kept of it"
            ) from error
    write_bytes(path, data)
    return copy


def copy_remark(copy: Path | str) -> str:
    """Say where a file that was replaced has gone."""
    return f"The file that was there before is now in {copy}."


def is_same_file(one: Path, other: Path) -> bool:
    """Tell whether two paths, which need not exist, lead to one file, even through a link."""
    try:
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def holds_anything(path: Path) -> bool:
    """Tell whether a path has content to lose. An empty file, a device or a pipe has none."""
    try:
        return path.is_file() and path.stat().st_size > 0
    except OSError:
        return False


def _free_copy_name(path: Path, kind: FileKind) -> Path:
    """NAME.before-1.toml and so on. The first copy of a checkpoint is NAME.before.json."""
    first = "before" if kind is FileKind.CHECKPOINT else "before-1"
    marks = itertools.chain([first], (f"before-{number}" for number in itertools.count(2)))
    names = (path.with_name(f"{path.stem}.{mark}{path.suffix}") for mark in marks)
    return next(name for name in names if not os.path.lexists(name))
