"""Levels as rows of numbers, such as the CSV files that Tiled and LDtk export."""

import re
from pathlib import Path

import numpy as np

from xolemas_core.levels.source_level import (
    Grid,
    Layer,
    LayerKind,
    LevelFile,
    SourceLevel,
    check_size,
)
from xolemas_core.levels.tiled_data import TILE_BITS
from xolemas_core.model import InputError

_NUMBER = re.compile(r"-?\d+")
_BEGINNING = re.compile(r'\s*("?-?\d+(\.0+)?"?[,; \t]+){2}')
_TRIMMINGS = re.compile(r'"|(?<=\d)\.0+(?![\d.])')
"""What a spreadsheet adds."""
_STRAY = re.compile(r"[^-0-9,; \t\n]|\d{11}|\d-|-(?!\d)")


def is_numbers(text: str) -> bool:
    """Tell whether a text is nothing but rows of whole numbers."""
    return bool(_BEGINNING.match(text)) and not _STRAY.search(_TRIMMINGS.sub("", text))


def flaw_of_table(text: str) -> str:
    """Say why a CSV file is not rows of numbers."""
    stray = _STRAY.search(text := _TRIMMINGS.sub("", text))
    row = f"row {text.count(chr(10), 0, stray.start()) + 1}: " if stray else ""
    return f"{row}a table is a level only if all its cells are whole numbers, with no heading"


def read_numbers(path: Path, text: str) -> LevelFile:
    """Read rows of numbers as a level of one layer.

    Where -1 is empty, as in Tiled's export, every value is one more than is written.
    """
    lines = [line for line in _TRIMMINGS.sub("", text).split("\n") if line.strip(",; \t")]
    check_size(str(path), width := sum(1 for _ in _NUMBER.finditer(lines[0])), len(lines))
    numbers = np.zeros((len(lines), width), np.int64)
    for y, line in enumerate(lines):
        if len(row := _NUMBER.findall(line)) != width:
            raise InputError(
                f"{path}: row {y + 1} has {len(row):,} numbers, but the first has {width:,}"
            )
        numbers[y] = list(map(int, row))
    grid = Grid(width, len(lines))
    # Tiled writes a flipped tile with its top bits set, which may make the number negative.
    is_empty = numbers == -1
    cells = np.where(is_empty, 0, (numbers & TILE_BITS) + is_empty.any()).astype(np.uint32)
    inner = cells[1:-1, 1:-1]
    is_room = np.count_nonzero(cells) == np.count_nonzero(inner) > inner.size / 2
    layer = Layer(
        "numbers", LayerKind.VALUES, grid, cells, may_hide_tile=bool(is_room and not is_empty.any())
    )
    return LevelFile(path, "Rows of numbers", {"": lambda: SourceLevel(grid, (layer,))})
