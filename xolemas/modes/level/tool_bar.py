"""The row of tools over the level, and beneath it the options of the one in hand."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedLayout, QWidget

from xolemas.modes.level.item_options import ItemOptions
from xolemas.modes.level.place_list import PlaceList
from xolemas.modes.level.zone_options import ZoneOptions
from xolemas.session.editing.level_editor import LevelEditor
from xolemas.session.editing.level_tools import LevelTool, LevelTools, Stroke
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import STRETCH, Actions, ShortLabel, button, column, label, row
from xolemas.widgets.fields import NumberField
from xolemas.widgets.fold import OnDemand

_LINE = 30


def _holding(*items: QWidget | None, spacing: int = 6) -> QWidget:
    widget = QWidget()
    widget.setLayout(row(*items, spacing=spacing))
    return widget


def _strokes(actions: Actions, style: str = "") -> QWidget:
    return _holding(*(button(actions[stroke.value], style) for stroke in Stroke), spacing=3)


class ToolBar(QWidget):
    """Chooses the tool of Level mode, and shows only that tool's options."""

    switched = Signal()
    """Another tool or stroke was taken up."""

    def __init__(
        self, theme: Theme, editor: LevelEditor, tools: LevelTools, actions: Actions
    ) -> None:
        super().__init__()
        self._tools, self._actions = tools, actions
        self.slowness = NumberField("Slowness", 2, 9, "For any character that steps onto it.")
        self.slowness.show_value(tools.slowness)
        self.items = ItemOptions(theme, editor, tools, actions, _strokes(actions))
        self.zones, self.places = ZoneOptions(editor, tools, actions), PlaceList(editor, actions)
        self._options = {
            LevelTool.MOVE: ShortLabel(
                "Drag characters to where they start. Items and patrols can be dragged too.",
                "muted",
            ),
            LevelTool.WALLS: _holding(_strokes(actions, "framed"), STRETCH),
            LevelTool.SLOW: _holding(
                _strokes(actions),
                label("A step onto it takes", "muted"),
                self.slowness,
                label("times as long", "muted"),
                STRETCH,
            ),
            LevelTool.ITEMS: self.items,
            LevelTool.ZONES: self.zones,
            LevelTool.PLACES: self.places,
        }
        buttons = [button(actions[tool.value], "framed") for tool in LevelTool]
        heading = row(*buttons, STRETCH, button(actions["fit"]), spacing=4)
        # A stack is as large as its largest page, so the board stays put from tool to tool.
        self._pages = QStackedLayout()
        self.setLayout(column(heading, self._pages))
        for tool, options in self._options.items():
            options.setMinimumHeight(_LINE)
            self._pages.addWidget(OnDemand(options, actions[tool.value].trigger))
            actions[tool.value].triggered.connect(lambda _=False, tool=tool: self._use(tool))
        self._pages.setCurrentIndex(list(self._options).index(tools.tool))
        for stroke in Stroke:
            actions[stroke.value].triggered.connect(lambda _=False, s=stroke: self._paint_with(s))
        self.slowness.valueChanged.connect(lambda slowness: setattr(tools, "slowness", slowness))

    def _use(self, tool: LevelTool) -> None:
        """Each tool begins with the brush, since the last one's eraser or fill would surprise."""
        if tool is not self._tools.tool:
            self._tools.stroke = Stroke.BRUSH
        self._switch(tool)

    def _paint_with(self, stroke: Stroke) -> None:
        self._tools.stroke = stroke
        self._switch(self._tools.tool if self._tools.tool.paints else LevelTool.WALLS)

    def _switch(self, tool: LevelTool) -> None:
        self._pages.setCurrentIndex(list(self._options).index(tool))
        for name in (tool.value, self._tools.stroke.value):
            self._actions[name].setChecked(True)
        self._tools.use(tool)
        self.switched.emit()
