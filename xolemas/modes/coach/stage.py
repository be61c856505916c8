"""Gives the stage to the live game or the situation board, and shows the other small."""

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QApplication, QLayout, QWidget

from xolemas.board.view import BoardView
from xolemas.modes.coach.live_panel import LivePanel
from xolemas.modes.coach.situation_panel import SituationPanel
from xolemas.widgets.basic_widgets import column, row

_SIDE_SHARE, _SIDE_WIDTHS = 0.2, (284, 400)
_SMALL_SHARE = 0.25
_GAP = 8
_LEAST_SIZE = QSize(760, 340)
"""Set outright, since the small view follows the height and must not hold it up."""


class Stage(QWidget):
    """Lays out the large view, the small one, and the panel below the small one."""

    changed = Signal()
    """The other board has taken the stage, or they have gone side by side or back."""

    def __init__(
        self, live: LivePanel, situation: SituationPanel, side: QWidget, side_by_side: QAction
    ) -> None:
        super().__init__()
        self._live, self._situation, self._side = live, situation, side
        self._side_by_side = side_by_side
        self.is_live = True
        """Whether the live game has the stage or, side by side, was used last."""
        self._large = row(situation, live, spacing=_GAP)
        self._column = column(side, spacing=_GAP, grow=side)
        layout = row(self._large, self._column, spacing=_GAP, grow=self._large)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)
        self.setMinimumSize(_LEAST_SIZE)
        for panel in (live, situation):
            panel.cover.clicked.connect(self.swap)
        side_by_side.toggled.connect(self._arrange)
        self._arrange()

    @property
    def board(self) -> BoardView:
        """The board that has the stage."""
        return self._live.board if self.is_live else self._situation.board

    @property
    def is_side_by_side(self) -> bool:
        """Whether both boards share the stage."""
        return self._side_by_side.isChecked()

    def show_board(self, board: BoardView) -> None:
        """Give the stage to one of the two boards."""
        if board is not self.board:
            self.swap()

    def swap(self) -> None:
        """Give the stage to the other board. The keys follow, but not from the side panel."""
        had_keys = not self._side.isAncestorOf(QApplication.focusWidget() or self)
        self.is_live = not self.is_live
        self._arrange()
        if had_keys and self.isVisible():
            self.board.setFocus()

    def _arrange(self) -> None:
        """The panels keep their parent, so that a drag that began on one goes on."""
        small = self._situation if self.is_live else self._live
        panels = self._situation, self._live
        for panel in panels:  # or both would be in the column for a moment, and enlarge the window
            self._large.removeWidget(panel)
            self._column.removeWidget(panel)
        for panel in panels:
            panel.show_as(
                is_small=panel is small and not self.is_side_by_side,
                has_tools=not (self.is_side_by_side and panel is self._live),
            )
        self._set_sizes()
        for panel in panels:
            if panel.is_small:
                self._column.insertWidget(0, panel)
            else:
                self._large.addWidget(panel, 1)
        for widget in (self, self._live, self._situation):
            if layout := widget.layout():
                layout.activate()
        self.changed.emit()

    def _set_sizes(self) -> None:
        least, most = _SIDE_WIDTHS
        width = min(max(round(self.width() * _SIDE_SHARE), least), most)
        self._side.setFixedWidth(width)
        for panel in (self._live, self._situation):
            if panel.is_small:
                panel.setFixedSize(width, round(self.height() * _SMALL_SHARE))
            else:
                panel.setMinimumSize(width, 0)
                panel.setMaximumSize(self.maximumSize())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set_sizes()
