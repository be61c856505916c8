"""Shows one mode at a time, with its own menus and shortcuts."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QStackedWidget

from xolemas.board.view import BoardView
from xolemas.modes.coach.mode import CoachMode
from xolemas.modes.level import LevelMode
from xolemas.modes.play import PlayMode
from xolemas.modes.study import StudyMode
from xolemas.widgets.basic_widgets import Actions

Mode = CoachMode | LevelMode | PlayMode | StudyMode

_WELCOMES = {
    "coach": "Grab a character and show it what to do. Learn fills in the rest.",
    "level": "Paint walls, and drag characters to where they start. Your coaching stays.",
    "play": "Play against your team with the arrow keys. Afterwards it can learn how you play.",
    "study": "Find out how a player could beat your team, and compare teams.",
}


class ModeStack(QStackedWidget):
    """Holds the four modes, and shows one of them with its menus."""

    hinted = Signal(str)
    entered = Signal()

    def __init__(self, modes: dict[str, Mode], actions: Actions, menus: dict[QMenu, str]) -> None:
        super().__init__()
        self.by_name = modes
        self._actions = actions
        self._menus = menus
        self.name = ""
        for name, mode in modes.items():
            self.addWidget(mode)
            actions[f"{name}_mode"].triggered.connect(partial(self.enter, name))

    @property
    def board(self) -> BoardView:
        """The board of the mode on show."""
        return self.by_name[self.name].board

    def enter(self, name: str, _: bool = False) -> None:
        """Switch to a mode.

        A hidden menu takes its shortcuts with it, so modes can use the same keys.
        """
        self.name = name
        self.setCurrentWidget(self.by_name[name])
        self._actions[f"{name}_mode"].setChecked(True)
        self._show_menus_of(name)
        self.entered.emit()
        self.board.setFocus()
        self.hinted.emit(_WELCOMES[name])

    def put_away(self) -> None:
        """Hide the menus and the welcome of every mode, until one is entered again."""
        self._show_menus_of("")
        self.hinted.emit("")

    def _show_menus_of(self, name: str) -> None:
        for menu, mode in self._menus.items():
            menu.menuAction().setVisible(mode == name)
            menu.menuAction().setEnabled(mode == name)
