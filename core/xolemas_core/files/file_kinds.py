"""Tells what kind of file lies at a path, by its content."""

import json
import re
from enum import StrEnum
from pathlib import Path

from xolemas_core.files.text import read_bytes, read_text
from xolemas_core.model import InputError

JOURNAL_MARK = b'{"xolemas": "journal", '
_SCENARIO = re.compile(r"""(?im)^\s*(\[\[\s*["']?agents["']?\s*]]|["']?agents["']?\s*=\s*\[)""")


class FileKind(StrEnum):
    """The files that XOLEMAS writes. The values are what messages call them."""

    SCENARIO = "scenario"
    TEAM = "team"
    CHECKPOINT = "checkpoint"
    RECORDING = "recording"
    BRAIN = "brain"
    RESULTS = "table of results"
    JOURNAL = "journal of a sweep"
    PICTURE = "PNG picture"
    ANIMATION = "GIF animation"


_FIRST_BYTES = {
    b"\x89PNG": FileKind.PICTURE,
    b"GIF8": FileKind.ANIMATION,
    JOURNAL_MARK: FileKind.JOURNAL,
}
_JSON_KEYS: dict[FileKind, dict[str, type]] = {
    FileKind.RECORDING: {"trace": list, "actions": list},
    FileKind.BRAIN: {"nodes": list, "stages": list},
    FileKind.CHECKPOINT: {"searches": list, "scenario": str},
    FileKind.TEAM: {"agents": dict, "format": object},
}


def kind_of_file(path: Path) -> FileKind | None:
    """Tell a file's kind by its content; None if it is foreign, or too damaged to tell."""
    try:
        data = read_bytes(path)
        for first_bytes, kind in _FIRST_BYTES.items():
            if data.startswith(first_bytes):
                return kind
        if JOURNAL_MARK.startswith(data):  # a kill may cut a journal off anywhere
            return FileKind.JOURNAL
        text = read_text(path).lstrip()
    except InputError:
        return None
    if text.startswith("{"):
        return _kind_of_json(text)
    if text.startswith("scenario,arm,"):
        return FileKind.RESULTS
    return FileKind.SCENARIO if _SCENARIO.search(text) else None


def _kind_of_json(text: str) -> FileKind | None:
    try:
        table = {key.strip().lower(): value for key, value in json.loads(text).items()}
    except (ValueError, RecursionError):
        return None
    for kind, types in _JSON_KEYS.items():
        if all(key in table and isinstance(table[key], wanted) for key, wanted in types.items()):
            return kind
    return None
