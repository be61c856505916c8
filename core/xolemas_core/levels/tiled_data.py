"""The cells of a Tiled tile layer, in every encoding."""

import base64
import sys
import zlib
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xolemas_core.levels.level_file_table import LevelFileTable
from xolemas_core.levels.source_level import Cells, ImportSizeLimit, check_size

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

TILE_BITS = 0x0FFFFFFF
"""The four above them flip and turn a tile."""
FLIP_SHIFT = 28
FLIP_ACROSS, FLIP_DOWN, FLIP_DIAGONAL = 8, 4, 2
"""The diagonal flip, which swaps x and y, is done first."""
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


class TileChunk(NamedTuple):
    """A rectangle of tiles, with the cell of its top left corner."""

    x: int
    y: int
    cells: Cells
    """Global ids, without the bits that flip a tile."""
    flips: NDArray[np.uint8]
    """Those bits, as the sum of `FLIP_ACROSS`, `FLIP_DOWN` and `FLIP_DIAGONAL`."""


def read_chunks(
    layer: LevelFileTable, root: LevelFileTable, budget: ImportSizeLimit
) -> list[TileChunk]:
    """Decode the cells of a tile layer. That of a finite map is one chunk."""
    if chunks := layer.each("chunks"):
        return [
            _chunk(c.integer("x"), c.integer("y"), _decode(c, c, layer, budget)) for c in chunks
        ]
    if root.is_on("infinite") and not _holds_cells(layer):
        return []
    cells = _decode(layer, layer if layer.has("width") else root, layer, budget)
    return [_chunk(layer.integer("startx", default=0), layer.integer("starty", default=0), cells)]


def _chunk(x: int, y: int, ids: Cells) -> TileChunk:
    flips = (ids >> FLIP_SHIFT) & (FLIP_ACROSS | FLIP_DOWN | FLIP_DIAGONAL)
    return TileChunk(x, y, ids & np.uint32(TILE_BITS), flips.astype(np.uint8))


def _holds_cells(layer: LevelFileTable) -> bool:
    data = layer.fields.get("data")
    return bool(data.strip() if isinstance(data, str) else data)


def _decode(
    holder: LevelFileTable, sized: LevelFileTable, layer: LevelFileTable, budget: ImportSizeLimit
) -> Cells:
    width, height, data = sized.integer("width", 0), sized.integer("height", 0), holder.at("data")
    check_size(layer.source, width, height)
    budget.spend(max(width * height, 256))
    encoding = layer.word("encoding").strip().lower()
    if isinstance(data.raw, list):
        cells = data.cells(width, height)
    elif encoding == "csv":
        cells = replace(data, raw=data.text().replace(",", " ").split()).cells(width, height)
    elif encoding == "base64":
        packed = _unpack(data, layer.word("compression").strip().lower(), 4 * width * height)
        cells = np.frombuffer(packed, "<u4").reshape(height, width)
    else:
        layer.fail(f'the encoding "{encoding}" is not known; Tiled writes csv or base64')
    return cells


def _unpack(data: LevelFileTable, compression: str, size: int) -> bytes:
    """Never more than one byte beyond the size is unpacked."""
    if compression not in ("", "zlib", "gzip", "zstd"):
        data.fail(f'the compression "{compression}" is not known; Tiled writes zlib, gzip or zstd')
    text = data.text()
    try:
        packed = base64.b64decode(text + "==")
        if compression:
            unpacker = (
                zstd.ZstdDecompressor()
                if compression == "zstd"
                else zlib.decompressobj(_ZLIB_OR_GZIP)
            )
            packed = unpacker.decompress(packed, size + 1)
    except (ValueError, zlib.error, zstd.ZstdError):
        data.fail(f"is damaged: it cannot be read as {compression or 'base64'}")
    if len(packed) != size:
        data.fail(
            f"holds {'more' if len(packed) > size else 'fewer'} cells "
            f"than the {size // 4:,} of its size"
        )
    return packed
