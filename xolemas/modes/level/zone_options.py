"""The options of the zone tool: the chosen zone, its name and what it is for."""

from functools import partial

from PySide6.QtWidgets import QWidget

from xolemas.session.editing.level_editor import LevelEditor
from xolemas.session.editing.level_tools import LevelTools
from xolemas.session.editing.zone_edits import with_zone_renamed, with_zone_role
from xolemas.widgets.basic_widgets import Actions, button, label, row
from xolemas.widgets.fields import DropDown, TextField
from xolemas.widgets.form import NamedDropDown
from xolemas_core.pictures.item_looks import ZoneRole, zone_role

_ROLES = {ZoneRole.PLAIN: "an area for rules", ZoneRole.EXIT: "the exit", ZoneRole.PEN: "the pen"}
_ROLE = "The prey win by reaching the exit. The hunters win by herding them into the pen."


class ZoneOptions(QWidget):
    """Chooses, renames and removes zones, and makes one the exit or the pen."""

    def __init__(self, editor: LevelEditor, tools: LevelTools, actions: Actions) -> None:
        super().__init__()
        self._editor, self._tools, self._remove = editor, tools, actions["remove_zone"]
        self.choice = DropDown("Zone", "The zones.", 10)
        self.choice.setPlaceholderText("none yet: drag one out")
        self.name = TextField("Name of the zone")
        self.role = NamedDropDown("What the zone is", _ROLE, _ROLES, self._set_role)
        self.role.setMinimumContentsLength(11)
        self.setLayout(
            row(
                self.choice,
                label("is called", "muted"),
                self.name,
                label("and is", "muted"),
                self.role,
                button(self._remove),
                grow=self.name,
            )
        )
        self.choice.activated.connect(lambda n: tools.choose_zone(editor.scenario.level.zones[n]))
        self.name.committed.connect(self._rename)
        self._remove.triggered.connect(lambda: tools.remove_zone(tools.zone))
        tools.changed.connect(self._refresh)
        self._refresh()

    def _rename(self, name: str) -> None:
        if zone := self._tools.zone:
            edit = partial(with_zone_renamed, zone=zone, name=name)
            self._editor.apply(f"rename {zone.name}", edit)

    def _set_role(self, role: ZoneRole) -> None:
        if zone := self._tools.zone:
            edit = partial(with_zone_role, zone=zone, role=role)
            self._editor.apply(f"make {zone.name} {_ROLES[role]}", edit)

    def _refresh(self) -> None:
        level, zone = self._editor.scenario.level, self._tools.zone
        self.choice.offer(list(level.zones_by_name), level.zones.index(zone) if zone else -1)
        self.name.show_text(zone.name if zone else "")
        self.role.show_value(zone_role(level, zone) if zone else ZoneRole.PLAIN)
        for part in (self.choice, self.name, self.role, self._remove):
            part.setEnabled(zone is not None)
