"""The grid maps of the Moving AI benchmarks."""

import re
from pathlib import Path

from xolemas_core.levels.source_level import LevelFile, SourceLevel, check_size
from xolemas_core.levels.text_cells import code_points, symbol_layer
from xolemas_core.model import InputError

_BLOCKED = {"@": "@", "O": "O", "T": "trees", "W": "water"}
_OPEN = ".GS"
_FIELD = re.compile(r"\s*(type|height|width)[\s:=]+(\S+)\s*", re.IGNORECASE)
_BEGINNING = re.compile(
    r"^[ \t]*(type[ \t]+octile|(height|width)[ \t]+\d+[ \t]*\n(.*\n){0,4}[ \t]*map[ \t]*$)",
    re.I | re.M,
)
_LONGEST_HEADER = 1000


def is_movingai(text: str) -> bool:
    """Tell whether a text begins with the header of a Moving AI map."""
    return bool(_BEGINNING.search(text[:_LONGEST_HEADER]))


def read_movingai(path: Path, text: str) -> LevelFile:
    """Read a Moving AI map, whose rows must have the size that its header gives."""
    lines = [line.strip() for line in text.split("\n")]
    start = next((number for number, line in enumerate(lines, 1) if line.lower() == "map"), None)
    if start is None:
        raise InputError(
            f'{path}: the line "map", which ends the header of a Moving AI map, is missing'
        )
    header = {
        field[1].lower(): field[2] for line in lines[:start] if (field := _FIELD.fullmatch(line))
    }
    width, height = (_side(path, header, key) for key in ("width", "height"))
    check_size(str(path), width, height)
    rows = {number: line for number, line in enumerate(lines[start:], start + 1) if line}
    for number, row in rows.items():
        if stray := row.lstrip(_OPEN + "".join(_BLOCKED)):
            place = f"line {number}, column {len(row) - len(stray) + 1}"
            raise InputError(
                f'{path}: {place}: found "{stray[0]}"; a Moving AI map has only . G S @ O T W'
            )
        if len(row) != width:
            raise InputError(
                f"{path}: line {number}: is {len(row):,} cells long, "
                f"but the header's width is {width}"
            )
    if len(rows) != height:
        raise InputError(f"{path}: has {len(rows):,} rows, but the header's height is {height}")
    codes = code_points(list(rows.values()))
    walls = symbol_layer("walls", codes, _BLOCKED, is_solid=True)
    swamp = symbol_layer("swamp", codes, {"S": "S"}, is_solid=False)
    return LevelFile(
        path,
        "Moving AI",
        {"": lambda: SourceLevel(walls.grid, (walls, swamp) if swamp.filled else (walls,))},
    )


def _side(path: Path, header: dict[str, str], key: str) -> int:
    if not re.fullmatch("0*[1-9][0-9]{0,11}", header.get(key, "")[:40]):
        raise InputError(f'{path}: the header needs a line such as "{key} 32"')
    return int(header[key][:40])
