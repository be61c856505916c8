"""Rows of text as cells, for the formats that draw a level with one sign a cell."""

from collections.abc import Mapping

import numpy as np

from xolemas_core.levels.source_level import Cells, Grid, Layer, LayerKind


def code_points(rows: list[str]) -> Cells:
    """Short rows end in spaces."""
    width = max(map(len, rows))
    text = "".join(row.ljust(width) for row in rows)
    return np.frombuffer(text.encode("utf-32-le"), "<u4").reshape(len(rows), width)


def sign_layer(name: str, codes: Cells, signs: Mapping[str, str], *, is_solid: bool) -> Layer:
    """The cells that show one of some signs, each of which has a name."""
    names = {ord(sign): meaning for sign, meaning in signs.items()}
    cells = np.where(np.isin(codes, list(names)), codes, np.uint32(0))
    return Layer(name, LayerKind.VALUES, Grid(*codes.shape[::-1]), cells, names, is_solid=is_solid)
