"""Writes an export into a folder that may hold other things, such as the game itself."""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from xolemas_core.files.file_kinds import FileKind, kind_of_file
from xolemas_core.files.safe_writing import holds_anything
from xolemas_core.files.text import cause_of, check_writable, clear_leftovers, write_files
from xolemas_core.model import InputError

RECEIPT = "xolemas-export.json"
"""The digests of what exports wrote, by which a later one tells its files from somebody's work."""
_REPLACED = "being replaced"
_PART_OF_A_NAME = re.compile(r'[^\\:*?"<>|\x00-\x1f]*[^\\:*?"<>|\x00-\x20.]')
"""What every system takes for one plain name. So it is not empty, and does not end in a dot."""


class ForeignFilesError(InputError):
    """The export would replace files that no export wrote, or that were edited since."""


def check_folder(folder: Path) -> None:
    """Raise an error if a folder cannot be exported to. It need not exist."""
    nearest = next(
        path for path in (folder.absolute(), *folder.absolute().parents) if os.path.lexists(path)
    )
    if not os.path.isdir(nearest):  # noqa: PTH112 (unlike Path.is_dir, this never raises)
        raise InputError(
            f"{folder}: cannot be exported to: {nearest.name} is a file, and a folder is needed"
        )
    if not os.access(nearest, os.W_OK):
        raise InputError(f"{folder}: cannot be exported to: permission denied")


def write_folder(folder: Path, files: Mapping[str, bytes], overwrites: bool = False) -> None:
    """Write an export's files. Nothing is replaced until all the new ones are complete.

    A name may have folders, with `/` after each. A file that would not change is left alone.
    """
    check_folder(folder)
    with _explaining(folder):
        for name in (*files, RECEIPT):
            _check_name(folder, name)
        digests = {name: _digest(content) for name, content in files.items()}
        present = {name: _digest_of_file(folder / name) for name in files}
        changed = {name: files[name] for name in files if present[name] != digests[name]}
        for name in (*changed, RECEIPT):
            _check_replaceable(folder / name, files.get(name, b""))
        foreign = edited_files(folder, changed)
        if foreign and not overwrites:
            raise ForeignFilesError(
                f"{folder}: these were edited, or are not from an export: {', '.join(foreign)}"
            )
        known = _receipt(folder)
        receipt = {name: value for name, value in known.items() if name != _REPLACED}
        receipt |= {"format": 1} | digests
        # Until all files are replaced, the receipt lists the old ones too.
        # Otherwise a kill would make them look edited.
        replaced = {name: present[name] for name in changed if present[name]}
        contents = {RECEIPT: _receipt_bytes(receipt | {_REPLACED: replaced}), **changed}
        with _making_folders({(folder / name).parent for name in (*files, RECEIPT)}):
            if changed:
                write_files({folder / name: content for name, content in contents.items()})
            if changed or receipt != known:
                write_files({folder / RECEIPT: _receipt_bytes(receipt)})


def edited_files(folder: Path, names: Iterable[str]) -> list[str]:
    """Return those of some names that are taken in a folder by what no export wrote there."""
    receipt = _receipt(folder)
    replaced = receipt.get(_REPLACED)
    earlier = replaced if isinstance(replaced, dict) else {}
    with _explaining(folder):
        return [
            name
            for name in names
            if os.path.lexists(folder / name)
            and _digest_of_file(folder / name) not in (receipt.get(name), earlier.get(name))
        ]


def exported_names(folder: Path) -> set[str]:
    """Return the names of the files that exports have written into a folder."""
    return set(_receipt(folder)) - {"format", _REPLACED}


def _check_name(folder: Path, name: str) -> None:
    if not all(map(_PART_OF_A_NAME.fullmatch, name.split("/"))):
        raise InputError(f"{folder}: {name!r} cannot be the name of a file in it")
    check_folder((folder / name).parent)


def _check_replaceable(path: Path, content: bytes) -> None:
    if path.parent.is_dir():
        check_writable(path)
    kind = kind_of_file(path) if holds_anything(path) else None
    if kind and not (kind is FileKind.PICTURE and content.startswith(b"\x89PNG")):
        raise InputError(f"{path}: is a {kind}, so it is left as it is; choose another folder")


@contextmanager
def _making_folders(folders: set[Path]) -> Iterator[None]:
    """Make folders for a write, and remove those that are new and empty if it fails."""
    new = {path for one in folders for path in (one, *one.parents) if not path.exists()}
    try:
        for folder in folders:
            folder.mkdir(parents=True, exist_ok=True)
            clear_leftovers(folder, 0)
        yield
    except BaseException:
        for folder in sorted(new, reverse=True):
            with suppress(OSError):
                folder.rmdir()
        raise


def _receipt_bytes(receipt: Mapping[str, object]) -> bytes:
    return json.dumps(receipt, indent=1).encode() + b"\n"


def _digest(content: bytes) -> str:
    """Version control may change line ends, which is no edit."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _digest_of_file(path: Path) -> str:
    return _digest(path.read_bytes()) if path.is_file() else ""


def _receipt(folder: Path) -> dict[str, object]:
    try:
        return dict(json.loads((folder / RECEIPT).read_bytes()))
    except (OSError, ValueError, TypeError, RecursionError):
        return {}


@contextmanager
def _explaining(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{folder}: cannot be exported to: {cause_of(error)}") from error
