"""What the live game and the situation board share: each is either on the stage or small."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QMenu, QToolButton, QWidget

from xolemas.board.view import BoardView
from xolemas.widgets.basic_widgets import (
    STRETCH,
    Actions,
    Panel,
    ShortLabel,
    button,
    column,
    label,
    row,
    tip,
)
from xolemas.widgets.caption_line import CaptionLine

_CONTROLS_HEIGHT = 54
"""The same for both, so that a board stays where it is when the other takes its place."""


def menu_button(board: BoardView, actions: Actions, names: tuple[str, ...]) -> QToolButton:
    """Return a button that lists the commands on a board that are needed less often."""
    widget = QToolButton()
    widget.setObjectName("more")
    widget.setAccessibleName("More commands")
    widget.setToolTip(tip(f"More commands for the {board.accessibleName().lower()}"))
    widget.setIcon(board.theme.icon("dots"))
    board.theme.changed.connect(lambda: widget.setIcon(board.theme.icon("dots")))
    menu = QMenu(widget)
    menu.addActions([actions[name] for name in names])
    widget.clicked.connect(lambda: menu.popup(widget.mapToGlobal(widget.rect().bottomLeft())))
    return widget


class StagePanel(Panel):
    """A board with its caption and controls or, while it is small, with only its name."""

    def __init__(self, board: BoardView, actions: Actions) -> None:
        super().__init__()
        self._board = board
        self.is_small = False
        self.caption = CaptionLine(board)
        self.subtitle = ShortLabel(style="small")
        """What is on the board, for when it is small."""
        name = board.accessibleName()
        self._heading = QWidget()
        heading = row(label(name, "strong"), self.subtitle, grow=self.subtitle)
        heading.setContentsMargins(8, 3, 8, 0)
        self._heading.setLayout(heading)
        self._tools = QWidget()
        tools = (button(actions[tool], "framed") for tool in ("arrange", "route"))
        self._tools.setLayout(row(label("Dragging:", "small"), *tools, spacing=4))
        self._footer = QWidget()
        self.cover = QToolButton(self)
        """It lies over the small view, and takes its clicks."""
        self.cover.setObjectName("cover")
        self.cover.setAccessibleName(f"Show the {name.lower()} large")
        self.cover.setToolTip(tip(self.cover.accessibleName()))
        self.cover.setCursor(Qt.CursorShape.PointingHandCursor)

    def lay_out(self, view: QWidget, controls: QLayout) -> None:
        """Fill the panel with the widget that holds the board, and the controls below it."""
        holder = QWidget()
        holder.setLayout(controls)
        holder.setFixedHeight(_CONTROLS_HEIGHT)
        tools = column(STRETCH, self._tools, STRETCH)
        footer = column(row(self.caption, tools, grow=self.caption), holder, spacing=0)
        footer.setContentsMargins(10, 0, 6, 2)
        self._footer.setLayout(footer)
        layout = column(self._heading, view, self._footer, spacing=0, grow=view)
        layout.setContentsMargins(1, 1, 1, 1)
        self.setLayout(layout)

    def show_as(self, is_small: bool, has_tools: bool) -> None:
        """Show only the name and the board, or else the board with its controls."""
        self.is_small = is_small
        self._heading.setVisible(is_small)
        self._footer.setVisible(not is_small)
        self._tools.setVisible(has_tools)
        self.cover.setVisible(is_small)
        self.cover.raise_()
        self._board.set_compact(is_small)
        if is_small:
            self._board.fit()
        self._board.setFocusPolicy(
            Qt.FocusPolicy.NoFocus if is_small else Qt.FocusPolicy.StrongFocus
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.cover.setGeometry(self.rect())
