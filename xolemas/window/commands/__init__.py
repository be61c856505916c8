"""The table that menus, shortcuts and buttons are built from."""

from xolemas.window.commands.coach import COACH
from xolemas.window.commands.file import EDIT, FILE
from xolemas.window.commands.help import HELP
from xolemas.window.commands.learning import LEARNING
from xolemas.window.commands.level import LEVEL
from xolemas.window.commands.play import DOUBLE, PLAY
from xolemas.window.commands.replay import REPLAY
from xolemas.window.commands.study import STUDY
from xolemas.window.commands.view import VIEW

MODES = "coach", "level", "play", "study"
EXCLUSIVE = [
    tuple(f"{mode}_mode" for mode in MODES),
    ("arrange", "route"),
    ("move_start", "paint_walls", "paint_slow", "paint_items", "draw_zones", "mark_place"),
    ("brush", "rectangle", "fill", "erase"),
]
"""Of each, one is on at a time."""

MENUS = {
    "&File": FILE,
    "&Edit": EDIT,
    "&Coach": COACH,
    "&Level": LEVEL,
    "&Play": PLAY,
    "&Copy me": DOUBLE,
    "&Study": STUDY,
    "Lear&ning": LEARNING,
    "&Replay": REPLAY,
    "&View": VIEW,
    "&Help": HELP,
}
