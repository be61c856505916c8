"""What the emitters keep of the portable source, and what they refuse."""

import re
from types import ModuleType

import pytest

from tests.exports.runtimes import require, run_script
from xolemas_core.export.emit.csharp import CSharpEmitter
from xolemas_core.export.emit.gdscript import GdscriptEmitter
from xolemas_core.export.emit.javascript import JavaScriptEmitter
from xolemas_core.export.emit.lua import LuaEmitter
from xolemas_core.export.emit.program import Module, NotPortableError, Program

EMITTERS = LuaEmitter, CSharpEmitter, GdscriptEmitter, JavaScriptEmitter


def emitted(emitter, *lines):
    heading = "def sum_up(cells: list[int], first_cell: int) -> int:"
    source = "\n    ".join([heading, '"""Add up some cells."""', *lines])
    return emitter(Program([Module("sums", source, ModuleType("sums"))])).emit()


@pytest.mark.parametrize(
    ("emitter", "expected"),
    [
        (LuaEmitter, "return (cells[first_cell + 1] - (1 - first_cell)) % 4"),
        (CSharpEmitter, "return Mod(cells[firstCell] - (1 - firstCell), 4);"),
        (JavaScriptEmitter, "return mod(cells[firstCell] - (1 - firstCell), 4);"),
        (GdscriptEmitter, "return posmod(cells[first_cell] - (1 - first_cell), 4)"),
    ],
)
def test_names_comments_and_brackets_are_kept(emitter, expected):
    code = emitted(emitter, "# A reason.", "return (cells[first_cell] - (1 - first_cell)) % 4")
    assert re.search(r"Add up some cells.*sum_?up.*A reason", code, re.I | re.S)
    assert expected in code


@pytest.mark.parametrize("emitter", EMITTERS)
@pytest.mark.parametrize(
    "lines",
    [
        ["return sum(cell for cell in cells)"],
        ["return first_cell & 1"],
        ["return 1 if first_cell else 0"],
        ["return int(first_cell in cells)"],
        ["return int(0 < first_cell < 4)"],
        ["for cell in cells: continue"],
        ["if first_cell > 0: total = 1", "return total"],
        ["for cell in filled(0, 3): break"],
    ],
)
def test_what_a_language_would_get_wrong_is_refused_with_its_line(emitter, lines):
    with pytest.raises(NotPortableError, match=rf"^sums\.py:{len(lines) + 2}: "):
        emitted(emitter, *lines)


def test_a_reserved_word_cannot_name_a_variable():
    with pytest.raises(NotPortableError, match="signal is a reserved word"):
        emitted(GdscriptEmitter, "signal = 1")


@pytest.mark.parametrize("program", ["lua5.4", "luajit"])
def test_lua_takes_more_names_than_it_has_locals_and_upvalues(program, tmp_path):
    require(program)
    names = [f"N{number}" for number in range(300)]
    source = "\n".join(
        [
            "def total() -> int:\n    return _later()",
            *(f"{name} = {number}" for number, name in enumerate(names)),
            "def _later() -> int:\n    sum_up = 0",
            *(f"    sum_up += {name}" for name in names),
            "    return sum_up",
        ]
    )
    namespace = ModuleType("many")
    vars(namespace).update({name: number for number, name in enumerate(names)})
    code = LuaEmitter(Program([Module("many", source, namespace)])).emit()
    (tmp_path / "many.lua").write_text(code + "print(Runtime.total())")
    assert run_script(program, tmp_path, "many.lua") == f"{sum(range(300))}\n"
