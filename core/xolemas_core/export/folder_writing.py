"""Writes an export into a folder that may hold other things, such as the game itself."""

import hashlib
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from xolemas_core.files.file_kinds import kind_of_file
from xolemas_core.files.safe_writing import holds_anything
from xolemas_core.files.text import cause_of, check_writable, clear_leftovers, write_files
from xolemas_core.model import InputError

RECEIPT = "xolemas-export.json"
"""The digests of what exports wrote, by which a later one tells its files from somebody's work."""
_REPLACED = "being replaced"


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
    """Write an export's files. Nothing is replaced until all the new ones are complete."""
    check_folder(folder)
    with _explaining(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for name in (*files, RECEIPT):
            check_writable(folder / name)
            if holds_anything(folder / name) and (kind := kind_of_file(folder / name)):
                raise InputError(
                    f"{folder / name}: is a {kind}, so it is left as it is; choose another folder"
                )
        known = _receipt(folder)
        digests = {name: _digest(content) for name, content in files.items()}
        foreign = [name for name in files if _is_foreign(folder / name, known, digests[name])]
        if foreign and not overwrites:
            raise ForeignFilesError(
                f"{folder}: these were edited, or are not from an export: {', '.join(foreign)}"
            )
        clear_leftovers(folder, 0)
        # Until all files are replaced, the receipt lists the old ones too.
        # Otherwise a kill would make them look edited.
        receipt = (
            {name: value for name, value in known.items() if name != _REPLACED}
            | {"format": 1}
            | digests
        )
        replaced = {
            name: _digest((folder / name).read_bytes())
            for name in files
            if (folder / name).is_file()
        }
        contents = {RECEIPT: _receipt_bytes(receipt | {_REPLACED: replaced}), **files}
        write_files({folder / name: content for name, content in contents.items()})
        write_files({folder / RECEIPT: _receipt_bytes(receipt)})


def _receipt_bytes(receipt: Mapping[str, object]) -> bytes:
    return json.dumps(receipt, indent=1).encode() + b"\n"


def _digest(content: bytes) -> str:
    """Version control may change line ends, which is no edit."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _is_foreign(path: Path, receipt: Mapping[str, object], new_digest: str) -> bool:
    replaced = receipt.get(_REPLACED)
    digests = (
        new_digest,
        receipt.get(path.name),
        replaced.get(path.name) if isinstance(replaced, dict) else None,
    )
    return os.path.lexists(path) and not (path.is_file() and _digest(path.read_bytes()) in digests)


def _receipt(folder: Path) -> dict[str, object]:
    try:
        return dict(json.loads((folder / RECEIPT).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError, RecursionError):
        return {}


@contextmanager
def _explaining(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{folder}: cannot be exported to: {cause_of(error)}") from error
