"""Tells the formats apart, by what a file holds rather than by what it is called."""

import re
from pathlib import Path

from xolemas_core.files.text import read_text
from xolemas_core.levels.ldtk import read_lone_level, read_project
from xolemas_core.levels.level_file_table import LevelFileTable, parse_json
from xolemas_core.levels.maze import read_mazes
from xolemas_core.levels.movingai import is_movingai, read_movingai
from xolemas_core.levels.number_rows import flaw_of_table, is_numbers, read_numbers
from xolemas_core.levels.source_level import LevelFile, quoted
from xolemas_core.levels.tiled import read_tiled
from xolemas_core.levels.tiled_xml import parse_xml
from xolemas_core.model import InputError, limits

SUFFIXES = ".tmx", ".tmj", ".ldtk", ".ldtkl", ".map", ".lay", ".layout", ".board", ".maze"
SHARED_SUFFIXES = ".txt", ".json", ".xml", ".csv"
"""Those that levels share with other files."""
_COMPANIONS = ".tsx", ".tsj", ".tx", ".tj", ".world"
_FORMATS = (
    "Tiled maps (.tmx, .tmj), LDtk projects (.ldtk), "
    "Moving AI maps (.map) and text mazes can be imported"
)
_SCENARIO = re.compile(r"^[ \t]*(\[world\]|\[\[agents\]\])", re.MULTILINE)
_HEADER_END = re.compile(r"^-{3,}[ \t]*$", re.MULTILINE)
_LONGEST_TEXT = 16 * limits.SIDE
"""In lines, and in characters a line, with room for several mazes and for numbers as cells."""
_PICTURES = ".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp"


class _NoLevel(InputError):
    """The file is something else altogether, and not a level with a fault."""


def read_levels(path: Path) -> LevelFile:
    """Open a file of any supported format, and list its levels."""
    if re.search("[\ud800-\udfff]", str(path.absolute())):
        raise _NoLevel(
            f"{path}: its path is not UTF-8, so a scenario cannot remember it; rename it"
        )
    if path.suffix.lower() in _PICTURES:
        raise _NoLevel(f"{path}: this is a picture; {_FORMATS}")
    try:
        text = read_text(path, counts_items=False)
        document = _parse(text, str(path))
    except InputError as error:
        raise _NoLevel(str(error)) from error
    return _read_document(path, document) if document else _read_plain(path, text)


def is_level(path: Path) -> bool:
    """Whether a file is for the importer, even if only to be told what is wrong with it."""
    suffix = path.suffix.lower()
    if suffix in (*SUFFIXES, *_COMPANIONS, ".toml"):
        return suffix != ".toml"
    try:
        read_levels(path)
    except InputError as error:
        return not isinstance(error, _NoLevel)
    return True


def _parse(text: str, source: str) -> LevelFileTable | None:
    """The header of a maze may be JSON too."""
    if re.match(r"\s*<[?!\w]", text):
        return parse_xml(text, source)
    is_json = (
        re.match(r'\s*(\{|\[\s*[\[{"\d])', text)
        and not _SCENARIO.search(text)
        and not _HEADER_END.search(text)
    )
    return parse_json(text, source) if is_json else None


def _read_document(path: Path, root: LevelFileTable) -> LevelFile:
    keys = root.raw.keys() if isinstance(root.raw, dict) else set[str]()
    kind = root.word("type") if keys else ""
    if kind == "map" or {"layers", "tilewidth"} <= keys:
        return read_tiled(path, root)
    if "layerInstances" in keys:
        return read_lone_level(path, root)
    if {"levels", "worlds"} & keys and {"jsonVersion", "defs", "__header__"} & keys:
        return read_project(path, root)
    if kind in ("tileset", "template") or "tilecount" in keys:
        root.fail(
            f"this is a Tiled {kind or 'tileset'}, not a map; "
            "import a .tmx or .tmj map that uses it"
        )
    if kind == "world" or (path.suffix.lower() == ".world" and keys):
        maps = quoted(entry.word("fileName") for entry in root.each("maps"))
        root.fail(
            "this is a Tiled world, which only arranges maps; "
            f"import one of them{maps and ': '}{maps}"
        )
    if {"format", "agents"} <= keys:
        raise _NoLevel(f"{path}: this is a team, not a level; {_FORMATS}")
    raise _NoLevel(f"{path}: this is neither a Tiled map nor an LDtk project; {_FORMATS}")


def _read_plain(path: Path, text: str) -> LevelFile:
    if text.count("\n") > _LONGEST_TEXT or max(map(len, text.split("\n"))) > _LONGEST_TEXT:
        raise _NoLevel(
            f"{path}: has too many lines, or too long ones; "
            f"the limit is {limits.SIDE:,} cells a side"
        )
    if _SCENARIO.search(text):
        raise _NoLevel(f"{path}: this is a scenario already, not a level; open it instead")
    if is_movingai(text):
        return read_movingai(path, text)
    if is_numbers(text):
        return read_numbers(path, text)
    if path.suffix.lower() == ".csv" and re.search("[,;]", text):
        raise _NoLevel(f"{path}: {flaw_of_table(text)}")
    if path.suffix.lower() in (".tmx", ".tmj", ".ldtk", ".ldtkl"):
        raise InputError(
            f"{path}: is neither XML nor JSON, as a {path.suffix} file would be; it may be damaged"
        )
    if mazes := read_mazes(path, text):
        return mazes
    raise _NoLevel(
        f"{path}: no level was found in it; {_FORMATS}. A maze has rows with walls of #, % or w"
    )
