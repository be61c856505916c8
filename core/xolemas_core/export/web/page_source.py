"""Joins the files of `resources/web/` into the script, the style and the frame of a page."""

import re
from functools import cache
from graphlib import TopologicalSorter

from xolemas_core.export.runtimes import RUNTIMES, page_runtime
from xolemas_core.files.shipped_scenarios import RESOURCES
from xolemas_core.pictures.palettes import DARK_PALETTE, LIGHT_PALETTE

SOURCE, ICONS = RESOURCES / "web", RESOURCES / "icons"
_LOADER = SOURCE / "loader.js"
_SHEETS = "controls", "layout", "phones"
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "[\w./]*/(\w+)\.m?js";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?\w+ (\w+))", re.MULTILINE)
_COMMENT = re.compile(r"^ *(/\*.*?\*/|//[^\n]*)", re.MULTILINE | re.DOTALL)
_ICON = re.compile(r"\{\{icon ([\w-]+)\}\}")


@cache
def page_script() -> str:
    """Return the runtime and the page's modules as one script, since a file cannot load modules.

    A module may only import names from the others, and put `export` before a declaration.
    """
    paths = RUNTIMES / "javascript" / "self_test_check.mjs", *sorted(SOURCE.glob("*.js"))
    modules = {path.stem: path.read_text("utf-8") for path in paths if path != _LOADER}
    needs = {name: [found[2] for found in _IMPORT.finditer(one)] for name, one in modules.items()}
    parts = (_enclosed(name, modules[name]) for name in TopologicalSorter(needs).static_order())
    return f'"use strict";\n{page_runtime()}{{\nconst modules = {{}};\n{"".join(parts)}}}\n'


def page_loader() -> str:
    """Return the few lines that unpack the page's script."""
    return _compact(_LOADER.read_text("utf-8"))


@cache
def page_style() -> str:
    """Return the style sheets, with each theme's colours as variables."""
    themes = (
        f":root[data-theme={name}]{{color-scheme:{name};"
        + "".join(f"--{key.replace('_', '-')}:{value};" for key, value in palette.items())
        + "}\n"
        for name, palette in (("dark", DARK_PALETTE), ("light", LIGHT_PALETTE))
    )
    sheets = ((SOURCE / f"{name}.css").read_text("utf-8") for name in _SHEETS)
    return "".join(themes) + _compact("".join(sheets))


@cache
def page_template() -> str:
    """Return the page's HTML with the app's icons in it, and slots for the rest."""

    def icon(found: re.Match[str]) -> str:
        drawing = (ICONS / f"{found[1]}.svg").read_text("utf-8").strip()
        return drawing.replace('xmlns="http://www.w3.org/2000/svg"', 'aria-hidden="true"')

    return _ICON.sub(icon, _compact((SOURCE / "index.html").read_text("utf-8")))


def _enclosed(name: str, source: str) -> str:
    exported = ", ".join(_EXPORT.findall(source))
    body = _compact(_EXPORT.sub("", _IMPORT.sub(r"const \1 = modules.\2;", source)))
    return f"modules.{name} = (() => {{\n{body}return {{ {exported} }};\n}})();\n"


def _compact(source: str) -> str:
    """Drop indentation, empty lines and the comments that begin a line."""
    lines = map(str.strip, _COMMENT.sub("", source).splitlines())
    return "".join(f"{line}\n" for line in lines if line)
