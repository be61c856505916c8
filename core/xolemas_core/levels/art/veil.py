"""Decides how far art is dimmed or paled, so that what is drawn over it stands out."""

import numpy as np
from numpy.typing import NDArray

_LEAST, _MOST = 0.06, 0.22
_FARTHEST = 0.5
"""How far in brightness, from 0 to 1, most of the art may be from black or from white."""


def veil_opacity(pixels: NDArray[np.uint8], is_dark: bool) -> float:
    """Return the opacity of the board's own colour over a picture with premultiplied alpha."""
    brightness, alpha = pixels[..., :3] @ (0.3, 0.59, 0.11) / 255, pixels[..., 3] / 255
    distance = float(np.quantile(brightness if is_dark else alpha - brightness, 0.8))
    return min(max(1 - _FARTHEST / max(distance, _FARTHEST), _LEAST), _MOST)
