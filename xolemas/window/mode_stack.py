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
    "level": (
        "Paint walls, drag agents to their starts, and change them on the right. "
        "Your coaching follows."
    ),
    "play": ("Play with the arrow keys. After a game, the hunters can learn the way you play."),
    "study": "See how a player could beat the team, close those loopholes, and compare teams.",
    "coach": (
        "Draw a route or a few key situations, and learning fills in the rest. F1 explains how."
    ),
}


class ModeStack(QStackedWidget):
    """Holds the four modes, and shows one of them with its menus."""

    hinted = Signal(str)

    def __init__(self, modes: dict[str, Mode], actions: Actions, menus: dict[QMenu, str]) -> None:
        super().__init__()
        self._modes = modes
        self._actions = actions
        self._menus = menus
        self.name = ""
        for name, mode in modes.items():
            self.addWidget(mode)
            actions[f"{name}_mode"].triggered.connect(partial(self.enter, name))

    @property
    def board(self) -> BoardView:
        """The board of the mode on show."""
        return self._modes[self.name].board

    def enter(self, name: str, _: bool = False) -> None:
        """Switch to a mode.

        A hidden menu takes its shortcuts with it, so modes can use the same keys.
        """
        self.name = name
        self.setCurrentWidget(self._modes[name])
        self._actions[f"{name}_mode"].setChecked(True)
        for menu, mode in self._menus.items():
            menu.menuAction().setVisible(mode == name)
            menu.menuAction().setEnabled(mode == name)
        self.board.setFocus()
        self.hinted.emit(_WELCOMES[name])
