import ast
from pathlib import Path

import xolemas.session

_FROM_QT_GUI = {"QUndoCommand", "QUndoStack"}


def test_the_session_takes_nothing_from_qt_but_its_core_and_undo():
    imported = set()
    for path in Path(xolemas.session.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                imported |= {f"{node.module}.{alias.name}" for alias in node.names}
            elif isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
    from_qt = {name for name in imported if name.startswith(("PySide6", "pyqtgraph"))}
    beyond_core = {name for name in from_qt if not name.startswith("PySide6.QtCore.")}
    assert beyond_core == {f"PySide6.QtGui.{name}" for name in _FROM_QT_GUI}
