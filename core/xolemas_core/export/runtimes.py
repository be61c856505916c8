"""Each language's runtime: a hand-written wrapper round the translated portable source."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple, Protocol

from xolemas_core.export.emit.compact_javascript import compacted
from xolemas_core.export.emit.csharp import CSharpEmitter
from xolemas_core.export.emit.gdscript import GdscriptEmitter
from xolemas_core.export.emit.javascript import JavaScriptEmitter
from xolemas_core.export.emit.lua import LuaEmitter
from xolemas_core.export.emit.program import Program, portable_program
from xolemas_core.export.emit.python import PythonEmitter
from xolemas_core.export.targets import ExportTarget
from xolemas_core.files.shipped_scenarios import RESOURCES

RUNTIMES = RESOURCES / "runtimes"
_SOURCES = {".py", ".lua", ".cs", ".gd", ".mjs", ".mts"}
_SLOT = re.compile(r"^[^\n]*<portable>.*</portable>\n", re.MULTILINE | re.DOTALL)
"""The lines of a wrapper that make way for the translated source."""


class _Translation(Protocol):
    def emit(self) -> str: ...


class _Language(NamedTuple):
    wrapper: str
    emitter: Callable[[Program], _Translation]


_LANGUAGES = {
    ExportTarget.PYTHON: _Language("brain.py", PythonEmitter),
    ExportTarget.LUA: _Language("brain.lua", LuaEmitter),
    ExportTarget.CSHARP: _Language("Brain.cs", CSharpEmitter),
    ExportTarget.GDSCRIPT: _Language("brain.gd", GdscriptEmitter),
    ExportTarget.JAVASCRIPT: _Language("brain.mjs", JavaScriptEmitter),
}


def _wrapper_parts(target: ExportTarget) -> list[str]:
    """Return what stands before the translated source, and what stands after it."""
    return _SLOT.split((RUNTIMES / target / _LANGUAGES[target].wrapper).read_text("utf-8"))


@cache
def _translated(target: ExportTarget) -> str:
    return _LANGUAGES[target].emitter(portable_program()).emit()


def runtime_files(target: ExportTarget) -> dict[str, bytes]:
    """Return the code of an export, by file name. It is the same for every team."""
    paths = sorted((RUNTIMES / target).iterdir())
    files = {path.name: path.read_bytes() for path in paths if path.suffix in _SOURCES}
    runtime = _translated(target).join(_wrapper_parts(target))
    return files | {_LANGUAGES[target].wrapper: runtime.encode()}


@cache
def page_runtime() -> str:
    """Return the JavaScript runtime as a plain script without comments, for a page to hold.

    It defines one constant, `Xolemas`, with what the module exports. It imports no data, so each
    `Game` and `Brain` must be given some.
    """
    target = ExportTarget.JAVASCRIPT
    _, wrapper = _wrapper_parts(target)
    exported = ", ".join(re.findall(r"^export \w+ (\w+)", wrapper, re.MULTILINE))
    lines = (line.strip().removeprefix("export ") for line in wrapper.splitlines())
    wrapper = "".join(f"{line}\n" for line in lines if line and not line.startswith("//"))
    code = compacted(_translated(target), portable_program(), wrapper) + wrapper
    opening = 'const Xolemas = (() => {\n"use strict";\nconst DATA = null;\n'
    return f"{opening}{code}return {{ {exported} }};\n}})();\n"
