"""The options of the item tool: the kind that is painted, its name and its signal."""

from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QWidget

from xolemas.board.item_painting import item_image
from xolemas.session.editing.item_edits import offered_kinds
from xolemas.session.editing.level_editor import LevelEditor
from xolemas.session.editing.level_tools import LevelTools
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import Actions, button, label, row, tip
from xolemas.widgets.fields import DropDown, NumberField, TextField
from xolemas_core.model import limits
from xolemas_core.pictures.item_looks import item_looks

_ICON = 16
_SIGNAL = (
    "Taking one puts this signal up for all hunters. "
    "In Coach mode, give them a rule for when they hear it."
)


class ItemOptions(QWidget):
    """Chooses, renames and removes kinds of item, and sets what taking one signals."""

    def __init__(
        self,
        theme: Theme,
        editor: LevelEditor,
        tools: LevelTools,
        actions: Actions,
        strokes: QWidget,
    ) -> None:
        """`strokes` leads the row."""
        super().__init__()
        self._theme, self._editor, self._tools = theme, editor, tools
        self._remove = actions["remove_items"]
        self.kind = DropDown("Kind of item", "What is painted, and how many the level has.", 9)
        self.name = TextField("Name of the kind")
        self.name.setToolTip(tip("Its name picks its figure: gem, coin, key, cheese, chest…"))
        self.signal = TextField("Signal of the kind")
        self.signal.setPlaceholderText("nothing")
        self.signal.setToolTip(tip(_SIGNAL))
        self.lasts = NumberField("Signal lasts", 1, limits.TURNS, "How long the signal stays up.")
        self.lasts.allow_unset("good")
        self.lasts.setSuffix(" turns")
        self.lasts.setFixedWidth(92)
        self._for = label("for", "muted")
        self.setLayout(
            row(
                strokes,
                self.kind,
                label("called", "muted"),
                self.name,
                label("signals", "muted"),
                self.signal,
                self._for,
                self.lasts,
                button(actions["fill_corridors"], "framed"),
                button(self._remove),
            )
        )
        self.kind.activated.connect(
            lambda index: tools.choose_kind(offered_kinds(editor.scenario.level)[index])
        )
        self.name.committed.connect(lambda name: tools.change_kind("name", kind=name))
        self.signal.committed.connect(lambda name: tools.change_kind("signal", signal=name))
        self.lasts.valueChanged.connect(lambda n: tools.change_kind("signal", lasts=n or None))
        self._remove.triggered.connect(tools.remove_kind)
        actions["fill_corridors"].triggered.connect(tools.fill_corridors)
        for signal in (tools.changed, theme.changed):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        level, chosen = self._editor.scenario.level, self._tools.kind
        kinds = offered_kinds(level)
        texts = [f"{g.kind}  ×{len(g.cells):,}" if g.cells else g.kind for g in kinds]
        self.kind.offer(texts, kinds.index(chosen))
        for index, look in enumerate(item_looks(tuple(kinds))):
            size = _ICON * max(look.size, 0.4)
            image = item_image(look, self._theme.colours.is_dark, size, _ICON, 2)
            self.kind.setItemIcon(index, QIcon(QPixmap.fromImage(image)))
        self.name.show_text(chosen.kind)
        self.signal.show_text(chosen.signal)
        self.lasts.show_value(chosen.lasts or 0)
        for part in (self._for, self.lasts):
            part.setVisible(bool(chosen.signal))
        self._remove.setEnabled(chosen in level.items)
