"""Reads the images that a level or a sprite names, within limits and only from local files."""

import warnings
from pathlib import Path

import numpy as np
from PIL import Image

from xolemas_core.levels.files_read import note_read
from xolemas_core.levels.local_paths import check_local, file_state
from xolemas_core.model import InputError
from xolemas_core.model.appearance import ImagePart

LONGEST_SIDE = 16_384
MOST_PIXELS = 32_000_000
MOST_PIXELS_IN_ALL = 96_000_000
_FORMATS = "PNG", "JPEG", "GIF", "BMP", "WEBP", "TGA"


def check_image_size(path: str, width: int, height: int) -> None:
    """Refuse an image that is over the limits, by the size in its header."""
    if max(width, height) > LONGEST_SIDE or width * height > MOST_PIXELS:
        raise _too_large(f"{path} is {width:,} by {height:,} pixels")


def _too_large(fault: str) -> InputError:
    return InputError(f"{fault}; the limit is {LONGEST_SIDE:,} a side and {MOST_PIXELS:,} in all")


class ImageFiles:
    """The images of one level. Each is decoded once, and only if it is needed."""

    def __init__(self) -> None:
        self._sizes: dict[str, tuple[int, int]] = {}
        self._decoded: dict[tuple[str, str], Image.Image] = {}
        self._pixels = 0

    def size(self, path: str) -> tuple[int, int]:
        """Return an image's width and height, from its header."""
        if path not in self._sizes:
            with _opened(path) as file:
                self._sizes[path] = file.size
        return self._sizes[path]

    def part(self, part: ImagePart) -> Image.Image:
        """Return a part of an image as RGBA. What lies beyond the image is transparent."""
        if (key := (part.path, part.clear)) not in self._decoded:
            self._decoded[key] = self._decode(part.path, part.clear)
        if not part.box:
            return self._decoded[key]
        left, top, width, height = part.box
        check_image_size(f"a tile of {part.path}", width, height)
        return self._decoded[key].crop((left, top, left + max(width, 1), top + max(height, 1)))

    def _decode(self, path: str, clear: str) -> Image.Image:
        with _opened(path) as file:
            self._pixels += file.width * file.height
            if self._pixels > MOST_PIXELS_IN_ALL:
                raise InputError(
                    f"with {path}, the level's images have over {MOST_PIXELS_IN_ALL:,} pixels"
                )
            try:
                image = file.convert("RGBA")
            except (OSError, ValueError, SyntaxError, EOFError) as error:
                raise InputError(f"{path} is damaged") from error
        if not clear:
            return image
        pixels = np.array(image)
        pixels[(pixels[..., :3] == list(bytes.fromhex(clear))).all(axis=2)] = 0
        return Image.fromarray(pixels)


def _opened(path: str) -> Image.Image:
    check_local(path)
    note_read(Path(path))
    if not file_state(Path(path)):
        raise InputError(f"{path} is missing")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            file = Image.open(path, formats=_FORMATS)
    except Image.DecompressionBombError as error:
        raise _too_large(f"{path} has too many pixels") from error
    except (OSError, ValueError) as error:
        problem = "cannot be read as an image. If Tiled or LDtk shows it, save it again as PNG"
        raise InputError(f"{path} {problem}") from error
    try:
        check_image_size(path, *file.size)
    except InputError:
        file.close()
        raise
    return file
