"""The palette's entries for the commands of the menus, and for scenarios."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from xolemas.session.command_search import Entry
from xolemas.widgets.basic_widgets import Actions, keys_of, plain
from xolemas.window.commands import MENUS
from xolemas.window.commands.search_words import NEEDS, SYNONYMS
from xolemas.window.mode_stack import ModeStack
from xolemas_core.files.shipped_scenarios import shipped_scenarios

_NOTHING_TO_ACT_ON = "There is nothing for it to act on yet."


def command_entries(actions: Actions, modes: ModeStack) -> Iterator[Entry]:
    """Yield an entry for each command, those that apply in the present mode first."""

    def run(name: str, mode: str) -> None:
        if mode and (mode != modes.name or not modes.isVisible()):
            modes.enter(mode)
        actions[name].trigger()

    menus = sorted(MENUS.items(), key=lambda pair: pair[1].mode not in ("", modes.name))
    for title, menu in menus:
        is_here = menu.mode in ("", modes.name)
        place = f"{plain(title)} menu" if is_here else f"{menu.mode.title()} mode"
        for command in filter(None, menu.commands):
            action = actions[command.name]
            if action.menu():  # what it lists has entries of its own
                continue
            need = NEEDS.get(command.name, _NOTHING_TO_ACT_ON)
            yield Entry(
                plain(action.text()),
                place,
                partial(run, command.name, menu.mode),
                action.statusTip(),
                f"{command.short} {SYNONYMS.get(command.name, '')}",
                keys_of(action),
                action.isChecked() if action.isCheckable() else None,
                "" if action.isEnabled() else f"Not now. {need}",
            )


def scenario_entries(recent: list[Path], open_file: Callable[[Path], object]) -> Iterator[Entry]:
    """Yield an entry that opens each recent file, and each example."""
    for path in recent:
        yield Entry(path.name, "Recent file", partial(open_file, path), str(path), "open")
    for name, path in shipped_scenarios().items():
        title = name.replace("-", " ").capitalize()
        yield Entry(title, "Example", partial(open_file, path), "Open this example scenario")
