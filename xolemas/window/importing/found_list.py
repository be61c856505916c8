"""The list of what was found in a level and what is not used, to say what each thing is."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QKeyEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidgetItem,
)

from xolemas.board.scene_painting import portrait
from xolemas.session.editing.found_things import (
    CHARACTERS,
    THINGS,
    UNUSED,
    FoundThing,
    found_things,
    meaning_name,
)
from xolemas.session.editing.import_choices import ImportChoices
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import tip
from xolemas.window.importing.pointed_tree import PointedTree
from xolemas_core.levels.meanings import Meaning
from xolemas_core.levels.object_groups import ObjectGroup
from xolemas_core.model import Role
from xolemas_core.model.costumes import costumes_of

_ICON = 18
_WIDEST_MEANING = 160
_ICONS = {
    Meaning.ITEM: "item",
    Meaning.EXIT: "zone",
    Meaning.ZONE: "zone",
    Meaning.PLACE: "place",
    Meaning.PATROL: "route",
}


class _Row(QTreeWidgetItem):
    def __init__(self, thing: FoundThing) -> None:
        is_open = thing.section == UNUSED
        super().__init__([thing.name, "Use as…" if is_open else thing.taken_for])
        self.thing = thing
        self.key = thing.group.key if thing.group else thing.name
        self.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        for column in range(2):
            self.setToolTip(column, tip(thing.about))


class _ArrowOnTheRight(QStyledItemDelegate):
    """Makes a cell with an arrow for its icon look like a drop-down."""

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        option.decorationPosition = QStyleOptionViewItem.Position.Right
        option.decorationSize = QSize(12, 12)


class FoundList(PointedTree):
    """Lists characters, patrols, items, zones and unused objects, each with a drop-down."""

    placing_wanted = Signal(str)

    def __init__(self, theme: Theme, choices: ImportChoices) -> None:
        super().__init__("What the level holds")
        self._theme, self._choices = theme, choices
        self.rows: dict[str, _Row] = {}
        self.menu = QMenu(self)
        self.setRootIsDecorated(False)
        self.setIconSize(QSize(_ICON, _ICON))
        self.setItemDelegateForColumn(1, _ArrowOnTheRight(self))
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Fixed)
        self.itemClicked.connect(self._drop_down)
        choices.changed.connect(self._refresh)
        self._refresh()

    def shown_by(self, row: QTreeWidgetItem) -> object:
        """Return the row's `FoundThing`."""
        return row.thing if isinstance(row, _Row) else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._drop_down(self.currentItem())
        else:
            super().keyPressEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        if not self.menu.isVisible():
            super().leaveEvent(event)

    def _refresh(self) -> None:
        current, scrolled = self.currentItem(), self.verticalScrollBar().value()
        key = current.key if isinstance(current, _Row) else ""
        things, muted = found_things(self._choices.outcome), self._theme.colours.muted
        self.clear()
        self.rows = {}
        for section in CHARACTERS, THINGS, UNUSED:
            if rows := [_Row(thing) for thing in things if thing.section == section]:
                self._add_heading(section)
                self.addTopLevelItems(list(rows))
                self.rows |= {row.key: row for row in rows}
            for row in rows:
                row.setIcon(0, self._icon(row.thing))
                row.setIcon(1, self._theme.icon("fold-open", muted))
                row.setForeground(1, QColor(muted))
        self.doItemsLayout()
        self.setColumnWidth(1, min(self.sizeHintForColumn(1) + 8, _WIDEST_MEANING))
        self.verticalScrollBar().setValue(scrolled)
        if key in self.rows:
            self.setCurrentItem(self.rows[key])

    def _add_heading(self, text: str) -> None:
        heading, font = QTreeWidgetItem(self, [text]), self.font()
        font.setBold(True)
        heading.setFont(0, font)
        heading.setForeground(0, QColor(self._theme.colours.text))
        heading.setFlags(Qt.ItemFlag.NoItemFlags)
        heading.setFirstColumnSpanned(True)

    def _icon(self, thing: FoundThing) -> QIcon:
        if thing.agents:
            agent, ratio = thing.agents[0], self.devicePixelRatioF()
            costume = costumes_of(self._choices.outcome.scenario)[agent.name]
            return QIcon(portrait(agent, self._theme.colours, _ICON, ratio, costume))
        name = _ICONS.get(thing.group.meaning, "dots") if thing.group else "dots"
        return self._theme.icon(name, self._theme.colours.muted)

    def _drop_down(self, row: QTreeWidgetItem | None) -> None:
        if not isinstance(row, _Row):
            return
        self.menu.clear()
        if row.thing.group:
            self._offer_meanings(row.thing.group)
            self.menu.addSeparator()
        if len(row.thing.agents) == 1:
            name = row.thing.agents[0].name
            self._offer("Place on the level", lambda: self.placing_wanted.emit(name))
            self._offer("Start at random", lambda: self._choices.place(name, None))
        corner = self.visualItemRect(row).bottomRight()
        corner.setX(corner.x() - self.menu.sizeHint().width())
        self.menu.popup(self.viewport().mapToGlobal(corner))

    def _offer_meanings(self, group: ObjectGroup) -> None:
        hunters = self._choices.outcome.scenario.level.agents_with_role(Role.HUNTER)
        for meaning in Meaning:
            for owner in [a.name for a in hunters] if meaning is Meaning.PATROL else [""]:
                self._offer_meaning(group, meaning, owner)
        if group.is_chosen:
            self._offer("As the level says", lambda: self._choices.choose_meaning(group.key, None))

    def _offer_meaning(self, group: ObjectGroup, meaning: Meaning, owner: str) -> None:
        self._offer(
            meaning_name(meaning, owner),
            lambda: self._choices.choose_meaning(group.key, meaning, owner),
            meaning is group.meaning and owner in ("", group.character),
        )

    def _offer(self, text: str, choose: Callable[[], None], is_current: bool = False) -> None:
        action = self.menu.addAction(text.replace("&", "&&"))
        action.triggered.connect(choose)
        if is_current:
            action.setIcon(self._theme.icon("done"))
