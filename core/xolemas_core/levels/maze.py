"""Mazes drawn in text, in their many dialects."""

import re
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np

from xolemas_core.levels.source_level import Cells, LevelFile, SourceLevel, StartMarker, check_size
from xolemas_core.levels.text_cells import code_points, symbol_layer
from xolemas_core.model import InputError, Role, limits

_DRAWN = "".join(map(chr, range(0x2500, 0x2591))) + "▒▓■⬛"
_USUAL_WALLS = "#", "%", "w"
_RARE_WALLS = "W", "X", "x", "*", "1", "@", "+-|", _DRAWN
_FLOOR = " .·_0"
_RULE = re.compile(r"\s*-{3,}\s*")
_WORD = re.compile(r"[^\W\d_]{3,}")
_LONE_WORD = re.compile(r" [^\W\d_]{4,} ")
_WALLED = re.compile(r"([#%w]).*\1")


def read_mazes(path: Path, text: str) -> LevelFile | None:
    """Read the mazes in a text, numbered if there are several; None if there is none."""
    lines = text.rstrip("\n\x1a").split("\n")
    lines = _without_header(
        [line.rstrip() if "\t" in line[len(line.rstrip()) :] else line for line in lines]
    )
    lines = lines[::2] if len(lines) > 3 and not any(lines[1::2]) else lines
    drawn = [line for line in lines if not _is_prose(line)]
    wall = _wall_symbols(Counter("".join(line[: limits.SIDE] for line in drawn[: limits.SIDE])))
    mazes = _split(lines, wall)
    rows = [row for maze in mazes for row in maze]
    symbols = "".join(row[: limits.SIDE] for row in rows[: limits.SIDE])
    is_plain = (
        sum(map(symbols.count, set(wall + _FLOOR))) > len(symbols) / 2 and symbols.isprintable()
    )
    if not is_plain or 4 * sum(map(_is_prose, rows)) > len(rows):
        if (
            "\t" in symbols
            and any(symbol in symbols for symbol in _USUAL_WALLS)
            and not any(map(_is_prose, rows))
        ):
            raise InputError(
                f"{path}: has tabs, which could be any number of cells wide; use spaces in a maze"
            )
        return None
    left_out = sum(bool(line.strip()) for line in lines) - sum(bool(row.strip()) for row in rows)
    names = [str(number) for number in range(1, len(mazes) + 1)] if mazes[1:] else [""]
    levels = {
        name: partial(_read_maze, path, maze, wall, left_out)
        for name, maze in zip(names, mazes, strict=True)
    }
    return LevelFile(path, "Text maze", levels)


def _without_header(lines: list[str]) -> list[str]:
    """A row of dashes that is as long as its neighbour is a wall, and ends no header."""
    ends = [
        number
        for number, line in enumerate(lines[:-1], 1)
        if _RULE.fullmatch(line) and (line.strip() == "---" or len(line) != len(lines[number]))
    ]
    is_body = (
        end
        for end in reversed(ends[:2])
        if any(line.strip() and not _is_prose(line) for line in lines[end:])
    )
    return lines[next(is_body, 0) :]


def _is_prose(line: str) -> bool:
    """A word has three different letters, which neighbouring cells seldom do."""
    if _WALLED.fullmatch(line.rstrip()) and not _LONE_WORD.search(line):
        return False
    words = _WORD.findall(line[: limits.SIDE])
    return any(
        len(set(word) - set("wWXx")) > 2 and re.search("[aeiuyEIUY]|[a-z]o", word) for word in words
    )


def _wall_symbols(counts: Counter[str]) -> str:
    def cells(symbols: str) -> int:
        return sum(counts[symbol] for symbol in symbols)

    usual, rare = max(_USUAL_WALLS, key=cells), max(_RARE_WALLS, key=cells)
    return rare if cells(rare) > 4 * cells(usual) else usual


def _split(lines: list[str], wall: str) -> list[list[str]]:
    """Part the lines into mazes, dropping titles, legends and empty lines.

    Between two rows of wall, such lines end one maze and begin the next.
    """

    def is_row(line: str) -> bool:
        return not _is_prose(line) and (
            any(symbol in line for symbol in wall) or len(line) == usual > 0
        )

    def is_closed(row: str) -> bool:
        return 2 * sum(map(row.count, wall)) > len(row.strip()) and not row.strip(wall + " ")

    usual = max(Counter(len(line) for line in lines if line).most_common(1), default=(0, 0))[0]
    mazes, last = list[list[str]](), -1
    for number, line in enumerate(lines):
        if is_row(line):
            if not mazes or (
                number > last + 1 and is_closed(lines[last]) and is_closed(line) and mazes[-1][1:]
            ):
                mazes.append([line])
            else:
                mazes[-1] += lines[last + 1 : number + 1]
            last = number
    return [maze for maze in mazes if maze[1:] or (len(lines) == 1 and len(maze[0]) > 2)]


def _without_margin(rows: list[str], wall: str) -> list[str]:
    """Cut off spaces that trail behind an outer wall, unless the left side has a margin too."""
    width = max(len(row.rstrip()) for row in rows)
    is_walled = 2 * sum(row[width - 1 : width] in set(wall) for row in rows) > len(rows)
    return (
        [row[:width] for row in rows]
        if is_walled and any(row[:1].strip() for row in rows)
        else rows
    )


def _read_maze(path: Path, rows: list[str], wall: str, left_out: int) -> SourceLevel:
    rows = _without_margin(rows, wall)
    check_size(str(path), width := max(map(len, rows)), len(rows))
    codes, used = code_points(rows), set("".join(rows))
    walls = symbol_layer("walls", codes, {symbol: symbol for symbol in wall}, is_solid=True)
    others = symbol_layer(
        "other signs", codes, {symbol: symbol for symbol in used - {" ", *wall}}, is_solid=False
    )
    notes = [f"Lines of text round the maze were left out: {left_out:,}."] if left_out else []
    if short := sum(len(row) < width for row in rows):
        notes.append(f"Rows shorter than the longest were filled up with floor: {short:,}.")
    if (codes[:, [0, -1]] == ord(" ")).all(axis=0).any():
        notes.append(
            "Every row begins or ends with a space. Spaces are cells, "
            "so there is floor along that side."
        )
    layers = (walls, others) if others.filled else (walls,)
    return SourceLevel(
        walls.grid, layers, _markers(others.cells), may_wrap=True, notes=tuple(notes)
    )


def _markers(cells: Cells) -> tuple[StartMarker, ...]:
    """A 0 is the player only where it is the one 0, since elsewhere it is floor or a power pill."""

    def marked(role: Role, symbols: str) -> list[StartMarker]:
        spots = [np.argwhere(cells == ord(symbol)) for symbol in symbols]
        return [
            StartMarker(role, (x + 0.5, y + 0.5))
            for own in spots
            if len(own) <= limits.AGENTS
            for y, x in own.tolist()
        ]

    lone = [found for symbol in "0@" if len(found := marked(Role.PREY, symbol)) == 1]
    players = marked(Role.PREY, "P") or marked(Role.PREY, "A") or next(iter(lone), [])
    if not players and all(
        len(marked(Role.PREY, symbol)) == 1 for symbol in "abxy"
    ):  # the two teams of Pelita
        return *marked(Role.PREY, "ab"), *marked(Role.HUNTER, "xy")
    return *players, *marked(Role.HUNTER, "G123456789")
