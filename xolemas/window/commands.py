"""The table that menus, shortcuts and buttons are built from."""

from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QMainWindow

from xolemas.panels.widgets import tip
from xolemas.theme import Theme


class Command(NamedTuple):
    name: str
    text: str
    keys: str = ""
    """Shortcuts, parted by semicolons."""
    icon: str = ""
    hint: str = ""
    is_on: bool | None = None
    """For a switch, how it begins."""
    short: str = ""
    """Its text on a button."""


_LINE = None

MENUS: dict[str, list[Command | None]] = {
    "&File": [
        Command("gallery", "Scenario &gallery…", "Ctrl+G", "gallery", "Pick a shipped scenario", short="Gallery"),
        Command("open", "&Open…", "Ctrl+O", "open", "Open a scenario file"),
        Command("save", "&Save", "Ctrl+S", "save", "Save the scenario with its coaching and settings"),
        Command("save_as", "Save &as…", "Ctrl+Shift+S"),
        _LINE,
        Command("load_team", "&Load team…", "Ctrl+L", hint="Watch a saved team play this scenario"),
        Command(
            "last_team",
            "Load the last successful &run's team",
            hint="The best team of a run is kept even if you did not save it",
        ),
        Command("save_team", "Save &team…", "Ctrl+T", hint="Save the best team, with its coached and learned SAPs"),
        _LINE,
        Command("quit", "&Quit", "Ctrl+Q"),
    ],
    "&Edit": [
        Command("undo", "&Undo", "Ctrl+Z", "undo"),
        Command("redo", "&Redo", "Ctrl+Shift+Z; Ctrl+Y", "redo"),
        _LINE,
        Command("duplicate", "&Duplicate SAP", "Ctrl+D", "duplicate"),
        Command("earlier", "Move SAP &earlier", "Ctrl+Up", "earlier"),
        Command("later", "Move SAP &later", "Ctrl+Down", "later"),
        Command("delete", "Dele&te SAP", "Del; Backspace", "delete"),
        Command("done", "&Finish editing", "Esc", "done", "Leave this SAP as it is, and start a new one", short="Done"),
        _LINE,
        Command("turn_piece", "Turn &piece", "R", "turn", "Turn the selected piece clockwise"),
        Command("to_start", "Pieces to their &starts", "Ctrl+R", "reset", "A new situation, as the game starts"),
        Command(
            "coach_here", "&Coach from here", "C", "coach", "Copy this turn of the live game to the situation board"
        ),
    ],
    "&Learning": [
        Command("learn", "&Learn or resume", "F5", hint="Start learning, or resume it", short="Learn"),
        Command("pause", "&Pause", "F7", "pause", "Pause learning"),
        Command("stop", "&Stop", "F8", "stop", "End this run; its best team stays"),
        _LINE,
        Command(
            "against", "Learn &against the loaded team", hint="Its agents play as they are, while the others learn"
        ),
        Command("solve", "Can it be &won?", hint="Work out the best possible play, if the game is small enough"),
    ],
    "&Replay": [
        Command("play", "&Play or pause", "Return; Enter", "play"),
        Command("back", "Step &back", "Left", "back"),
        Command("forward", "Step &forward", "Right", "forward"),
        Command("first", "To the &start", "Home", "first"),
        Command("last", "To the &end", "End", "last"),
        _LINE,
        Command("best", "Best &team", "Ctrl+1", hint="Watch the best team that learning has found", is_on=False),
        Command(
            "coaching", "&Coaching alone", "Ctrl+2", hint="Watch the coached SAPs with nothing learned", is_on=True
        ),
        Command("loaded", "&Loaded team", "Ctrl+3", hint="Watch the team from a file", is_on=False, short="Loaded"),
        _LINE,
        Command("newest", "Show the &newer best", "N", hint="Learning has found a newer best team", short="Newer best"),
        Command("another", "&Another game", "G", "dice", "Play again with other luck"),
    ],
    "&View": [
        Command("fit", "&Fit the boards", "Ctrl+0", "fit", "Show the whole world. The wheel zooms, a middle drag pans"),
        Command("vector", "SAP as a &vector", icon="vector", hint="Show the SAP as the learner sees it", is_on=False),
        _LINE,
        Command("trails", "&Trails", is_on=True),
        Command("crowd", "Trails of the &other teams", is_on=True),
        Command("ghost", "&Ghost of the first generation", is_on=True),
        _LINE,
        Command("dark", "&Dark theme", is_on=True),
    ],
    "&Help": [Command("help", "&How it works", "F1")],
}


def build_menus(window: QMainWindow, theme: Theme) -> dict[str, QAction]:
    actions = {}
    for title, commands in MENUS.items():
        menu = window.menuBar().addMenu(title)
        for command in commands:
            if command is None:
                menu.addSeparator()
            else:
                actions[command.name] = _action(command, window, theme)
                menu.addAction(actions[command.name])
    return actions


def _action(command: Command, window: QMainWindow, theme: Theme) -> QAction:
    action = QAction(command.text, window, checkable=command.is_on is not None)
    action.setChecked(bool(command.is_on))
    action.setShortcuts(QKeySequence.listFromString(command.keys))
    action.setStatusTip(command.hint)
    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    action.setToolTip(tip((command.hint or action.iconText()) + (f" ({keys})" if keys else "")))
    if command.short:
        action.setIconText(command.short)
    if command.icon:
        theme.decorate(action, command.icon)
    action.triggered.connect(_commit_typing)
    return action


def _commit_typing() -> None:
    """A number that is typed but not yet entered counts for the command that follows it."""
    if isinstance(field := QApplication.focusWidget(), QAbstractSpinBox):
        field.interpretText()
