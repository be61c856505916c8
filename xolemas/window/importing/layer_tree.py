"""A level's layers and their values, to tick those that are walls."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidgetItem

from xolemas.session.editing.import_choices import ImportChoices
from xolemas.widgets.basic_widgets import tip
from xolemas.window.importing.pointed_tree import PointedTree
from xolemas_core.levels.source_level import SHAPES, Layer, LayerKind, SourceLevel
from xolemas_core.levels.wall_layers import EMPTY, whole

_MOST_VALUES_LISTED = 300
_MOST_VALUES_UNFOLDED = 8
_NOUNS = {LayerKind.VALUES: "value", LayerKind.TILES: "tile", LayerKind.OBJECTS: "shape"}
_State = Qt.CheckState


class _Row(QTreeWidgetItem):
    def __init__(self, text: str, layer: Layer, values: frozenset[int]) -> None:
        cells = sum(layer.counts.get(value, layer.cells.size - layer.filled) for value in values)
        super().__init__([text, f"{cells:,}"])
        self.layer, self.values = layer, values
        self.setToolTip(0, tip(text))
        self.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)


class LayerTree(PointedTree):
    """Lists a level's layers and their values, with a tick on those that are walls."""

    def __init__(self, choices: ImportChoices) -> None:
        super().__init__("Layers and values that are walls")
        self._choices, self._rows = choices, list[_Row]()
        self._level: SourceLevel | None = None
        self.setIndentation(18)
        self.itemChanged.connect(self._tick)
        choices.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        layout = self._choices.layout
        self.blockSignals(True)
        if layout.level is not self._level:
            self._list(layout.level)
        for row in self._rows:
            picked = layout.wall_choice.get(row.layer)
            is_whole = picked is not None and row.values <= picked
            is_partial = picked and not row.parent()
            row.setCheckState(
                0,
                _State.Checked
                if is_whole
                else _State.PartiallyChecked
                if is_partial
                else _State.Unchecked,
            )
        self.blockSignals(False)

    def _list(self, level: SourceLevel) -> None:
        self._level, self._rows = level, []
        self.clear()
        for layer in self._choices.layout.offered_layers:
            row = _Row(layer.name + " (hidden)" * layer.is_hidden, layer, whole(layer))
            values = _value_rows(layer)
            self.addTopLevelItem(row)
            row.addChildren(values)
            is_telling = layer in self._choices.layout.wall_choice or len(level.layers) == 1
            row.setExpanded(is_telling and 2 < len(values) <= _MOST_VALUES_UNFOLDED)
            self._rows += [row, *values]

    def _tick(self, row: _Row) -> None:
        wall_choice = self._choices.layout.wall_choice
        before = wall_choice.get(row.layer, frozenset()) if row.parent() else frozenset()
        is_on = row.checkState(0) is _State.Checked
        after = before | row.values if is_on else before - row.values
        changed = {layer: values for layer, values in wall_choice.items() if layer is not row.layer}
        changed |= {row.layer: after} if is_on or after - {SHAPES} else {}
        self._choices.choose_walls(
            {own: changed[own] for own in self._choices.layout.level.layers if own in changed}
        )

    def shown_by(self, row: QTreeWidgetItem) -> object:
        """Return the mask of the row's cells."""
        if not isinstance(row, _Row):
            return None
        return self._choices.layout.grid.sample(row.layer.mask(row.values), row.layer.grid)


def _value_rows(layer: Layer) -> list[_Row]:
    """The commonest first. The empty cells are the walls of a level that draws only its floor."""
    values = sorted(layer.counts, key=lambda value: -layer.counts[value])[:_MOST_VALUES_LISTED]
    rows = [
        _Row(layer.names.get(v) or f"{_NOUNS[layer.kind]} {v}", layer, frozenset([v]))
        for v in values
    ]
    return (
        [*rows, _Row("empty cells", layer, frozenset([EMPTY]))]
        if 0 < layer.filled < layer.cells.size
        else rows
    )
