"""The bar above the panels: the modes, the scenario's name, search, Share and Learn."""

from PySide6.QtGui import QFontMetrics, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from xolemas.session.document import Document
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import STRETCH, Actions, ShortLabel, button, restyle, row, tip
from xolemas.window.commands import MODES

_LONGEST_LEARN_TEXT = "Resume learning"
_ICON_AND_PADDING = 62


class TopBar(QWidget):
    """The row with the mode switch, the scenario's name, and the main buttons."""

    def __init__(self, theme: Theme, document: Document, actions: Actions) -> None:
        super().__init__()
        self._theme, self._document, self._actions = theme, document, actions
        self.setObjectName("topbar")
        self._name = ShortLabel(style="title")
        self.titles = QWidget()
        self.titles.setLayout(row(self._name, STRETCH))
        self.titles.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        switch = row(*(button(actions[f"{mode}_mode"], "mode") for mode in MODES), spacing=2)
        switch.setContentsMargins(3, 3, 3, 3)
        self.modes = QWidget()
        self.modes.setObjectName("modes")
        self.modes.setLayout(switch)

        self._colour_learn_icon()
        actions["learn"].setIconVisibleInMenu(False)
        self.learn = button(actions["learn"], "primary")
        """It is the Pause button while learning runs."""
        self.learn.setMinimumWidth(104)
        self._learn_slot = QWidget()
        self._learn_slot.setLayout(row(STRETCH, self.learn))
        framed = (button(actions[name], "framed") for name in ("palette", "gallery", "share"))
        buttons = row(button(actions["undo"]), *framed, self._learn_slot, spacing=4)
        self.setLayout(row(self.modes, self.titles, buttons, spacing=12, grow=self.titles))

        theme.changed.connect(self._colour_learn_icon)
        document.changed.connect(self._show_titles)
        actions["pause"].enabledChanged.connect(self._follow_learning)
        self._show_titles()
        self._follow_learning()

    def showEvent(self, event: QShowEvent) -> None:
        """The Learn button has room for any of its texts, so that its neighbours never move."""
        font = self.learn.font()
        font.setBold(True)
        text = QFontMetrics(font).horizontalAdvance(_LONGEST_LEARN_TEXT)
        self._learn_slot.setFixedWidth(text + _ICON_AND_PADDING)

    def _colour_learn_icon(self) -> None:
        self._actions["learn"].setIcon(self._theme.icon("play", self._theme.colours.on_accent))

    def _show_titles(self) -> None:
        scenario = self._document.scenario
        self._name.setText(scenario.name)
        self._name.setToolTip(tip(scenario.about or scenario.name))

    def _follow_learning(self) -> None:
        is_running = self._actions["pause"].isEnabled()
        action = self._actions["pause" if is_running else "learn"]
        if (shown := self.learn.defaultAction()) is not action:
            self.learn.removeAction(shown)  # a button with two actions would grow a menu
            self.learn.setDefaultAction(action)
            self.learn.setAccessibleName(action.iconText())
            restyle(self.learn, "framed" if is_running else "primary")
