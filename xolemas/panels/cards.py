"""An agent's coached SAPs as picture cards."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from xolemas.board.painting import thumbnail
from xolemas.board.scene import Scene
from xolemas.board.wording import action_phrase
from xolemas.document import Document
from xolemas.panels.widgets import tip
from xolemas.theme import Theme
from xolemas_core.model import Sap

Index = QModelIndex | QPersistentModelIndex

CARD = QSize(116, 138)
_PICTURE = 100


class CardModel(QAbstractListModel):
    saps: tuple[Sap, ...] = ()

    def show_saps(self, saps: tuple[Sap, ...]) -> None:
        if saps != self.saps or [sap.id for sap in saps] != [sap.id for sap in self.saps]:
            self.beginResetModel()
            self.saps = saps
            self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.saps)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        sap = self.saps[index.row()]
        text = f"SAP {index.row() + 1}: {action_phrase(sap.action)}" + (f", reach {sap.reach}" if sap.reach else "")
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(f"{text}. Click to edit it, drag to reorder. In a tie, the earlier SAP decides.")
        return text if role == Qt.ItemDataRole.DisplayRole else None


class CardPainter(QStyledItemDelegate):
    def __init__(self, view: "CardView", theme: Theme, document: Document) -> None:
        super().__init__(view)
        self._view, self._theme, self._document = view, theme, document

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return CARD

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        desk, colours, sap = self._document.desk, self._theme.colours, self._view.cards.saps[index.row()]
        card = option.rect.adjusted(3, 3, -3, -3)
        is_edited, is_current = sap.id == desk.editing, index == self._view.currentIndex()
        is_hovered = bool(option.state & QStyle.StateFlag.State_MouseOver)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        outline = colours.accent if is_edited else colours.coached if is_current else colours.line
        painter.setPen(QPen(QColor(outline), 2 if is_edited else 1))
        painter.setBrush(QColor(colours.accent_wash if is_edited else colours.hover if is_hovered else colours.raised))
        painter.drawRoundedRect(QRectF(card).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
        scene = Scene.of(desk.scenario, sap.picture, [sap])
        painter.drawPixmap(
            card.topLeft() + QPoint(5, 5), thumbnail(scene, colours, _PICTURE, self._view.devicePixelRatioF())
        )
        line = QRect(card.left() + 8, card.top() + _PICTURE + 6, _PICTURE - 6, card.height() - _PICTURE - 8)
        painter.setPen(QColor(colours.muted))
        painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, str(index.row() + 1))
        painter.setPen(QColor(colours.text))
        text = action_phrase(sap.action).removeprefix("move ")
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, line.width() - 14)
        painter.drawText(line, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, text)
        if sap.reach:
            self._paint_badge(painter, card, "MUST" if sap.must else f"reach {sap.reach}")
        painter.restore()

    def _paint_badge(self, painter: QPainter, card: QRect, text: str) -> None:
        font, colours = painter.font(), self._theme.colours
        font.setPixelSize(9)
        font.setBold(True)
        painter.setFont(font)
        badge = QRect(0, card.top() - 2, painter.fontMetrics().horizontalAdvance(text) + 12, 13)
        badge.moveLeft(card.center().x() - badge.width() // 2)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.coached))
        painter.drawRoundedRect(badge, 6, 6)
        painter.setPen(QColor(colours.on_accent))
        painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, text)


class CardView(QListView):
    """Selection lives in the document, so clicks, drags and keys go there rather than to a selection model."""

    def __init__(self, theme: Theme, document: Document) -> None:
        super().__init__()
        self._theme, self._document = theme, document
        self._held: tuple[Sap, QPoint] | None = None
        self._drop_row: int | None = None
        self.cards = CardModel(self)
        self.setModel(self.cards)
        self.setItemDelegate(CardPainter(self, theme, document))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setUniformItemSizes(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(CARD.width() + 12)
        self.setAccessibleName("Coached SAPs")
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        document.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        desk = self._document.desk
        self.cards.show_saps(desk.playbook)
        self.setCurrentIndex(self.cards.index(desk.number(desk.current) - 1) if desk.current else QModelIndex())
        self.viewport().update()

    def _edit(self, index: QModelIndex) -> None:
        desk = self._document.desk
        self._document.show(
            desk.showing(desk.playbook[index.row()]) if index.isValid() else desk.sketching(desk.picture)
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        self._edit(index)
        self._held = (self.cards.saps[index.row()], event.position().toPoint()) if index.isValid() else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._held and (point - self._held[1]).manhattanLength() >= QApplication.startDragDistance():
            cards = map(self.cards.index, range(self.cards.rowCount()))
            nearest = min(cards, key=lambda card: (self.visualRect(card).center() - point).manhattanLength())
            self._drop_row = nearest.row()
            self.scrollTo(nearest)
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, row, self._held, self._drop_row = self._held, self._drop_row, None, None
        self.viewport().unsetCursor()
        if held and row is not None and held[0].id == self._document.desk.editing:
            self._document.edit("reorder SAPs", self._document.desk.with_moved(held[0], row + 1))

    def contextMenuEvent(self, event: Any) -> None:
        self._held = None
        self.customContextMenuRequested.emit(event.globalPos())

    def event(self, event: Any) -> bool:
        sideways = (Qt.Key.Key_Left, Qt.Key.Key_Right)
        if event.type() is event.Type.ShortcutOverride and event.key() in sideways and not event.modifiers():
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        super().keyPressEvent(event)
        if self.currentIndex() != before or event.key() == Qt.Key.Key_Space:
            self._edit(self.currentIndex())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._drop_row is not None and self._drop_row != self.currentIndex().row():
            card = self.visualRect(self.cards.index(self._drop_row))
            x = card.left() if self._drop_row < self.currentIndex().row() else card.right() - 2
            with QPainter(self.viewport()) as painter:
                painter.fillRect(x, card.top() + 4, 3, card.height() - 8, self._theme.colours.text)
