"""Rows of text as cells, for the formats that draw a level with one character a cell."""

from collections.abc import Mapping

import numpy as np

from xolemas_core.levels.source_level import Cells, Grid, Layer, LayerKind
from xolemas_core.levels.wall_evidence import Evidence, Strength


def code_points(rows: list[str]) -> Cells:
    """Return rows of text as a grid of code points. Short rows are padded with spaces."""
    width = max(map(len, rows))
    text = "".join(row.ljust(width) for row in rows)
    return np.frombuffer(text.encode("utf-32-le"), "<u4").reshape(len(rows), width)


def symbol_layer(name: str, codes: Cells, symbols: Mapping[str, str], *, is_solid: bool) -> Layer:
    """Make a layer of the cells that show one of `symbols`, which gives each its name."""
    names = {ord(symbol): meaning for symbol, meaning in symbols.items()}
    cells = np.where(np.isin(codes, list(names)), codes, np.uint32(0))
    why = f"the format takes it as {'a wall' if is_solid else 'floor'}"
    statement = Evidence(is_solid, Strength.LAYER_PROPERTY, why)
    return Layer(
        name, LayerKind.VALUES, Grid(*codes.shape[::-1]), cells, names, statement=statement
    )
