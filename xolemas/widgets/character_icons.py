"""Portraits of characters, for lists and drop-down lists."""

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QComboBox

from xolemas.board.scene_painting import portrait
from xolemas.theme import Colours
from xolemas_core.model import Scenario
from xolemas_core.model.costumes import costumes_of

_SIDE, _PIXEL_RATIO = 28, 2


def character_icon(scenario: Scenario, name: str, colours: Colours) -> QIcon:
    """Return a character's portrait, which keeps its colour in a selected row."""
    costume = costumes_of(scenario)[name]
    picture = portrait(scenario.agent(name), colours, _SIDE, _PIXEL_RATIO, costume)
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)
    return icon


def show_portraits(choice: QComboBox, scenario: Scenario, colours: Colours) -> None:
    """Put its portrait beside each item of a drop-down list that is a character's name."""
    for index in range(choice.count()):
        if (name := choice.itemText(index)) in scenario.level.agents_by_name:
            choice.setItemIcon(index, character_icon(scenario, name, colours))
