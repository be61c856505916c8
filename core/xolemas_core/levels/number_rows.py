"""Levels as rows of numbers, such as the CSV files that Tiled and LDtk export."""

import re
from pathlib import Path

import numpy as np

from xolemas_core.levels.level import Grid, Kind, Layer, Level, LevelFile, check_size
from xolemas_core.model import InputError

_NUMBER = re.compile(r"-?\d+")
_BEGINNING = re.compile(r"\s*(-?\d+[,; \t]+){2}")


def is_numbers(text: str) -> bool:
    return bool(_BEGINNING.match(text)) and not re.search(r"[^-0-9,; \t\n]|\d{11}", text)


def read_numbers(path: Path, text: str) -> LevelFile:
    """Where -1 is empty, as in Tiled's export, every value is one more than is written."""
    lines = [line for line in text.split("\n") if line.strip()]
    check_size(str(path), width := sum(1 for _ in _NUMBER.finditer(lines[0])), len(lines))
    numbers = np.zeros((len(lines), width), np.int64)
    for y, line in enumerate(lines):
        if len(row := _NUMBER.findall(line)) != width:
            raise InputError(f"{path}: row {y + 1} has {len(row):,} numbers, but the first has {width:,}")
        numbers[y] = list(map(int, row))
    grid = Grid(width, len(lines))
    layer = Layer("numbers", Kind.VALUES, grid, (numbers + (numbers == -1).any()).astype(np.uint32))
    return LevelFile(path, "Rows of numbers", {"": lambda: Level(grid, (layer,))})
