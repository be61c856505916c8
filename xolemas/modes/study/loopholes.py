"""The list of the ways that a player has of beating the team."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QColor, QHideEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTreeWidget, QTreeWidgetItem, QWidget

from xolemas.board.loophole_scenes import loophole_scene, spot_overlay
from xolemas.board.view import BoardView
from xolemas.session.document import Document
from xolemas.session.loophole_search import LoopholeRow, LoopholeSearch, Standing
from xolemas.session.scene import Scene
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import (
    STRETCH,
    Actions,
    button,
    column,
    label,
    row,
    scrolling,
    tip,
)

_COLOURS = {
    Standing.FOUND: "danger",
    Standing.DRILLED: "danger",
    Standing.KEPT: "coached",
    Standing.LOST: "muted",
}
_MEANING = (
    "A loophole is a way to beat this team. They are found by a perfect player who tries "
    "everything, so even a team that always wins in Coach mode can have some."
)
_LIST_HEIGHT, _LIST_SHARE = 80, 100


def _caption(one: LoopholeRow) -> str:
    details = "the hunters now stop it" if one.standing is Standing.LOST else one.loophole.details
    return f"{one.title}: {details}."


class LoopholesPage(QWidget):
    """Lists the loopholes, shows one on the board, and closes, keeps or replays it."""

    game_picked = Signal(object)
    take_over_wanted = Signal(object, object)
    """A `Replay`, and the `Loophole` that it shows."""
    dial_wanted = Signal()

    def __init__(
        self,
        theme: Theme,
        document: Document,
        search: LoopholeSearch,
        board: BoardView,
        actions: Actions,
    ) -> None:
        super().__init__()
        self._theme, self._document, self._board, self._actions = theme, document, board, actions
        self.search = search
        self.rows: list[LoopholeRow] = []
        self.summary = label(style="strong", wraps=True)
        self.warning = label(style="caution", wraps=True)
        self.remark = label(style="muted", wraps=True)
        dial = QAction("Make it easier", self, toolTip=tip("Give this team flaws, in Play mode"))
        dial.triggered.connect(self.dial_wanted)
        self.dial = button(dial, "framed")
        self.list = QTreeWidget(columnCount=2)
        self.list.setRootIsDecorated(False)
        self.list.setHeaderHidden(True)
        self.list.setObjectName("list")
        self.list.setAccessibleName("Loopholes, the easiest first")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setMinimumHeight(_LIST_HEIGHT)
        self.list.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._leave, self._forget = (button(actions[n], "framed") for n in ("leave", "forget_way"))
        watch, attempt, close_one, close_all = (
            button(actions[name], "framed")
            for name in ("replay_loophole", "try_loophole", "close_one", "close_all")
        )
        looking = row(watch, attempt, self._leave, self._forget, STRETCH, spacing=4)
        closing = row(close_one, close_all, STRETCH, spacing=4)
        meaning = label(_MEANING, "small", wraps=True)
        warning = self.warning, row(self.dial, STRETCH)
        findings = column(meaning, self.summary, *warning, self.list, self.remark, STRETCH)
        findings.setStretchFactor(self.list, _LIST_SHARE)
        self.setLayout(column(area := scrolling(findings), looking, closing, grow=area))

        handlers: dict[str, Callable[[LoopholeRow], None]] = {
            "replay_loophole": lambda one: self.game_picked.emit(search.request(one)),
            "try_loophole": self._take_over,
            "close_one": search.close,
            "close_all": lambda _: search.close_all(),
            "leave": self._keep,
            "forget_way": search.forget,
        }
        for name, handler in handlers.items():
            actions[name].triggered.connect(lambda _=False, act=handler: self._act(act))
        self.list.currentItemChanged.connect(self._show_chosen)
        self.list.itemActivated.connect(actions["replay_loophole"].trigger)
        search.changed.connect(self._refresh)
        theme.changed.connect(self._fill)
        self._refresh()

    @property
    def chosen(self) -> LoopholeRow | None:
        """The row that is on the board."""
        return self.rows[max(self.list.currentIndex().row(), 0)] if self.rows else None

    def showEvent(self, event: QShowEvent) -> None:
        self.search.watch(True)
        self._show_chosen()

    def hideEvent(self, event: QHideEvent) -> None:
        self.search.watch(False)
        self._show_chosen()

    def _act(self, handler: Callable[[LoopholeRow], None]) -> None:
        if chosen := self.chosen:
            handler(chosen)

    def _keep(self, chosen: LoopholeRow) -> None:
        self.search.keep(chosen)
        self._board.flash("Kept as a way to win. This list warns you if it closes.", "coached")

    def _take_over(self, chosen: LoopholeRow) -> None:
        self.take_over_wanted.emit(self.search.replay(chosen), chosen.loophole)

    def _refresh(self) -> None:
        search, report = self.search, self.search.report
        busy = "" if search.is_fresh else "Searching…"
        self.summary.setText(f"{report.summary} {busy}".strip() if report else busy)
        self.warning.setText(" ".join(search.warnings))
        self.warning.setVisible(bool(self.warning.text()))
        self.dial.setVisible(search.needs_dial)
        if search.rows != self.rows:
            self._fill()
        self._show_chosen()

    def _fill(self) -> None:
        """The choice follows its loophole, unless it is on the first row, which is the easiest."""
        before, place = self.chosen, max(self.list.currentIndex().row(), 0)
        self.list.blockSignals(True)
        self.list.clear()
        self.rows = self.search.rows
        self.list.addTopLevelItems([self._item(one) for one in self.rows])
        ways = [one.loophole.way for one in self.rows]
        if place and before and before.loophole.way in ways:
            place = ways.index(before.loophole.way)
        if item := self.list.topLevelItem(min(place, len(ways) - 1)):
            self.list.setCurrentItem(item)
        self.list.blockSignals(False)

    def _item(self, one: LoopholeRow) -> QTreeWidgetItem:
        report, colours = self.search.report, self._theme.colours
        last = one.standing.value or (report.reach(one.loophole) if report else "")
        item = QTreeWidgetItem([one.title, last])
        tone = {Standing.KEPT: colours.coached, Standing.LOST: colours.prey}
        item.setForeground(1, QColor(tone.get(one.standing, colours.muted)))
        item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        item.setToolTip(0, tip(_caption(one)))
        return item

    def _show_chosen(self) -> None:
        chosen, scenario = self.chosen if self.isVisible() else None, self._document.scenario
        is_kept = bool(chosen and chosen.way)
        can_close = bool(chosen) and self.search.can_close
        for name, is_possible in {
            "replay_loophole": bool(chosen),
            "try_loophole": bool(chosen),
            "close_one": can_close and not is_kept,
            "close_all": can_close and not all(one.way for one in self.rows),
            "leave": bool(chosen and chosen.loophole.is_win) and not is_kept,
            "forget_way": is_kept,
        }.items():
            self._actions[name].setEnabled(is_possible)
        self._leave.setVisible(not is_kept)
        self._forget.setVisible(is_kept)
        self.list.setVisible(bool(self.rows))
        self.remark.setText(" ".join(self.search.remarks(chosen)))
        self.remark.setVisible(bool(self.remark.text()))
        if chosen:
            colour = _COLOURS[chosen.standing]
            self._board.show_overlay(spot_overlay(chosen.loophole, colour))
            self._board.show_scene(
                loophole_scene(scenario, chosen.loophole, colour), _caption(chosen)
            )
        elif self.isVisible():
            self._board.show_overlay(None)
            self._board.show_scene(Scene.of(scenario, scenario.level.start))
