"""The colours of the dark and the light theme, for the window, frames and the web page.

The meaningful ones are Okabe and Ito's.
"""

_SHARED = {"on_accent": "#ffffff", "coached": "#009E73", "learned": "#CC79A7"}

DARK_PALETTE = _SHARED | {
    "window": "#12151b",
    "panel": "#1b1f28",
    "raised": "#252b37",
    "hover": "#303848",
    "line": "#2e3543",
    "text": "#e6eaf1",
    "muted": "#9ba6b8",
    "faint": "#5d6879",
    "accent": "#2b74d9",
    "accent_wash": "#203553",
    "danger": "#f0616d",
    "coached_wash": "#15352f",
    "board": "#121722",
    "grid": "#1a2130",
    "wall": "#3a4763",
    "bystander": "#5b6880",
    "hunter": "#56B4E9",
    "prey": "#E69F00",
    "place": "#F0E442",
    "fog": "#000000",
    "exit": "#3ddc97",
    "pen": "#d9a566",
    "slow": "#b0834a",
    "retreat": "#4257ff",
}

LIGHT_PALETTE = _SHARED | {
    "window": "#e9ecf1",
    "panel": "#ffffff",
    "raised": "#f4f6f9",
    "hover": "#e2e7ef",
    "line": "#d3d9e3",
    "text": "#1b2230",
    "muted": "#566175",
    "faint": "#9aa4b5",
    "accent": "#1f66c9",
    "accent_wash": "#dfebfc",
    "danger": "#c82b3a",
    "coached_wash": "#e0f5ee",
    "board": "#f6f8fb",
    "grid": "#e6eaf2",
    "wall": "#b1bdd3",
    "bystander": "#8793a8",
    "hunter": "#0072B2",
    "prey": "#D55E00",
    "place": "#8a6d00",
    "fog": "#566175",
    "exit": "#0b8f5a",
    "pen": "#96601c",
    "slow": "#a8763a",
    "retreat": "#2b3be0",
}
