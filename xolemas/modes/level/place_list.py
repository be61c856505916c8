"""Naming and removing marked places."""

from functools import partial

from PySide6.QtWidgets import QWidget

from xolemas.session.editing.level_editor import LevelEditor
from xolemas.session.editing.level_edits import with_new_place, with_place_changed, without_place
from xolemas.widgets.basic_widgets import Actions, button, label, row
from xolemas.widgets.fields import DropDown, TextField
from xolemas_core.model import Cell, Place


class PlaceList(QWidget):
    """Chooses, renames and removes marked places."""

    def __init__(self, editor: LevelEditor, actions: Actions) -> None:
        super().__init__()
        self._editor = editor
        self._remove = actions["remove_place"]
        self._index = 0
        self.choice = DropDown("Place", "The marked places.", 10)
        self.name = TextField("Name of the place")
        self.choice.setPlaceholderText("none yet: click the floor")
        self.setLayout(
            row(
                self.choice,
                label("is called", "muted"),
                self.name,
                button(self._remove),
                grow=self.name,
            )
        )
        self.choice.activated.connect(self._choose)
        self.name.committed.connect(self._rename)
        self._remove.triggered.connect(self._delete)
        editor.changed.connect(self._refresh)
        self._refresh()

    @property
    def _place(self) -> Place | None:
        places = self._editor.scenario.level.places
        return places[min(self._index, len(places) - 1)] if places else None

    def pick(self, cell: Cell) -> None:
        """Choose the place on a cell, and mark one there if there is none."""
        cells = [place.cell for place in self._editor.scenario.level.places]
        if cell in cells or self._editor.apply("mark a place", partial(with_new_place, cell=cell)):
            self._choose([*cells, cell].index(cell))

    def _choose(self, index: int) -> None:
        self._index = index
        self._refresh()

    def _rename(self, name: str) -> None:
        if place := self._place:
            self._editor.apply(
                f"rename {place.name}", partial(with_place_changed, place=place, name=name)
            )

    def _delete(self) -> None:
        if place := self._place:
            self._editor.apply(f"remove {place.name}", partial(without_place, place=place))

    def _refresh(self) -> None:
        places, place = self._editor.scenario.level.places, self._place
        self.choice.offer(
            [f"{one.name} {list(one.cell)}" for one in places], places.index(place) if place else -1
        )
        self.name.show_text(place.name if place else "")
        for part in (self.choice, self.name, self._remove):
            part.setEnabled(place is not None)
