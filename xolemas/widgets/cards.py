"""Picture cards, for rules, SAPs, plays and drills."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QPointF,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import (
    QApplication,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from xolemas.board.scene_painting import thumbnail
from xolemas.session.scene import Scene
from xolemas.theme import Theme, faded
from xolemas.widgets.basic_widgets import claims, tip

Index = QModelIndex | QPersistentModelIndex

CARD = QSize(116, 138)
_PICTURE = 100
_LINE = 24
_SMALL_PICTURE = 58
_EVEN_HEIGHT = 74
_WRAPPED = Qt.AlignmentFlag.AlignLeft | Qt.TextFlag.TextWordWrap


@dataclass(frozen=True)
class Card:
    """What one card shows: a picture, a line of text, and its badges."""

    scene: Callable[[], Scene]
    """Made only if the card is in view."""
    left: str
    right: str
    description: str
    tone: str = "coached"
    badge: str = ""
    corner: str = ""
    has_warning: bool = False
    is_dimmed: bool = False
    key: int | str | None = None
    """What it is lit by."""

    @cached_property
    def picture(self) -> Scene:
        """Its scene, which is kept from one paint to the next."""
        return self.scene()


def card_words(card: Card, font: QFont) -> tuple[QTextLayout, int]:
    """Lay out all of a card's text, and return it with the side that is left for the picture."""
    metrics = QFontMetrics(font)
    room = _PICTURE - 6 - metrics.horizontalAdvance(f"{card.left} " if card.left else "")
    if metrics.horizontalAdvance(card.right) > room:
        font = QFont(font)
        font.setPixelSize(11)
    side = Qt.AlignmentFlag.AlignRight if card.left else Qt.AlignmentFlag.AlignHCenter
    words, option = QTextLayout(card.right or " ", font), QTextOption(side)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    words.setTextOption(option)
    words.beginLayout()
    top = last = 0.0
    while last < _PICTURE - 12 and (line := words.createLine()).isValid():
        line.setLineWidth(room)
        line.setPosition(QPointF(0, top))
        last, top = top, top + line.height()
    words.endLayout()
    return words, max(_PICTURE - round(last), 0)


class LazyCardList(Sequence[Card]):
    """Cards that are made only when they are looked at."""

    def __init__(self, count: int, make: Callable[[int], Card]) -> None:
        self._rows, self._make = range(count), cache(make)

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, row: Any) -> Any:
        return self._make(self._rows[row])


class CardModel(QAbstractListModel):
    """Offers a sequence of cards to Qt's list view."""

    cards: Sequence[Card] = ()

    def show_cards(self, cards: Sequence[Card]) -> None:
        """Replace the cards. The view is reset only if their number changes."""
        if len(cards) == len(self.cards):
            self.cards = cards
        else:
            self.beginResetModel()
            self.cards = cards
            self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.cards)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        text = self.cards[index.row()].description
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(text)
        return text if role == Qt.ItemDataRole.DisplayRole else None


class CardPainter(QStyledItemDelegate):
    """Paints each card of a `CardView`."""

    def __init__(self, view: "CardView", theme: Theme) -> None:
        super().__init__(view)
        self._view, self._theme = view, theme

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return CARD

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours = self._view, self._theme.colours
        card = view.cards.cards[index.row()]
        box = option.rect.adjusted(3, 3, -3, -3)
        is_current = index == view.currentIndex()
        is_open = is_current and view.is_open
        is_hovered = bool(option.state & QStyle.StateFlag.State_MouseOver)
        is_lit = card.key in view.lit
        outline = getattr(colours, card.tone) if is_current or is_lit else colours.line
        outline = colours.accent if is_open else outline
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(outline), 2 if is_open or is_lit else 1))
        painter.setBrush(
            QColor(
                colours.accent_wash if is_open else colours.hover if is_hovered else colours.raised
            )
        )
        painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
        self.paint_face(painter, card, box)
        painter.restore()

    def paint_face(self, painter: QPainter, card: Card, box: QRect) -> None:
        """Paint what a card shows, within its frame."""
        view, colours = self._view, self._theme.colours
        words, side = card_words(card, painter.font())
        left = box.left() + 5 + (_PICTURE - side) // 2
        painter.setOpacity(0.5 if card.is_dimmed else 1)
        if side:
            picture = thumbnail(card.picture, colours, side, view.devicePixelRatioF())
            painter.drawPixmap(QPoint(left, box.top() + 5), picture)
        painter.setOpacity(1)
        line = QRect(box.left() + 8, box.top() + side + 6, _PICTURE - 6, _LINE)
        painter.setPen(QColor(colours.muted))
        painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, card.left)
        painter.setPen(QColor(colours.text))
        first = words.lineAt(0)
        top = line.top() + (_LINE - first.height()) / 2
        words.draw(painter, QPointF(line.right() + 1 - first.width(), top))
        if card.has_warning:
            self._theme.icon("warning", colours.prey).paint(
                painter, QRect(box.left() + 8, box.top() + max(side - 13, 2), 15, 15)
            )
        font = painter.font()
        font.setPixelSize(9)
        font.setBold(True)
        painter.setFont(font)
        if card.badge:
            pill = self._pill(painter, card.badge)
            pill.moveTopLeft(QPoint(box.center().x() - pill.width() // 2, box.top() - 2))
            self._paint_pill(
                painter, pill, card.badge, QColor(getattr(colours, card.tone)), colours.on_accent
            )
        if card.corner and side:
            pill = self._pill(painter, card.corner)
            pill.moveBottomRight(QPoint(box.right() - 7, box.top() + side + 1))
            self._paint_pill(painter, pill, card.corner, faded(colours.hover, 0.9), colours.text)

    def _pill(self, painter: QPainter, text: str) -> QRect:
        return QRect(
            0, 0, min(painter.fontMetrics().horizontalAdvance(text), _PICTURE - 12) + 12, 13
        )

    def _paint_pill(
        self, painter: QPainter, pill: QRect, text: str, ground: QColor, ink: str
    ) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ground)
        painter.drawRoundedRect(pill, 6, 6)
        painter.setPen(QColor(ink))
        text = painter.fontMetrics().elidedText(
            text, Qt.TextElideMode.ElideRight, pill.width() - 10
        )
        painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)


class SentenceCardPainter(CardPainter):
    """Paints cards as wide as the view, which lead with their text: `right`, then `badge`."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        card, width = self._view.cards.cards[index.row()], self._view.viewport().width() - 1
        if self._view.uniformItemSizes():
            return QSize(width, _EVEN_HEIGHT)
        text, note = self._boxes(card, QRect(0, 0, width - 6, 0))
        return QSize(width, max(text.height() + note.height() + 6, _SMALL_PICTURE) + 16)

    def _boxes(self, card: Card, box: QRect) -> tuple[QRect, QRect]:
        """Return where the text and the warning go, in the middle of a card's height."""
        room = QRect(box.left() + 21, 0, max(box.width() - _SMALL_PICTURE - 31, 20), 0)
        text, note = (
            self._view.fontMetrics().boundingRect(room, _WRAPPED, words).height() * bool(words)
            for words in (card.right, card.badge)
        )
        if self._view.uniformItemSizes():  # whole lines are left out, the remark's first
            line, most = self._view.fontMetrics().lineSpacing(), box.height() - 6
            text = min(text, most // line * line)
            note = min(note, (most - text) // line * line)
        top = box.center().y() - (text + note) // 2
        return (
            QRect(room.left(), top, room.width(), text),
            QRect(room.left(), top + text, room.width(), note),
        )

    def paint_face(self, painter: QPainter, card: Card, box: QRect) -> None:
        """Paint the number, the text with any warning below it, and a close picture."""
        colours, (text, note) = self._theme.colours, self._boxes(card, box)
        painter.setPen(QColor(colours.prey if card.has_warning else colours.muted))
        painter.drawText(note, _WRAPPED, card.badge)
        painter.setOpacity(0.55 if card.is_dimmed else 1)
        painter.setPen(QColor(colours.text))
        painter.drawText(text, _WRAPPED, card.right)
        painter.setPen(QColor(colours.muted))
        number = QRect(box.left() + 2, text.top(), 18, text.height())
        painter.drawText(number, Qt.AlignmentFlag.AlignHCenter, card.left)
        ratio = self._view.devicePixelRatioF()
        painter.drawPixmap(
            QPoint(box.right() - _SMALL_PICTURE - 4, box.center().y() - _SMALL_PICTURE // 2 + 1),
            thumbnail(card.picture, colours, _SMALL_PICTURE, ratio, is_close=True),
        )


class CardView(QListView):
    """A grid of cards. It only reports clicks, drags and keys: the document holds the selection."""

    picked = Signal(int)
    """A row, or -1 for a click beside the cards."""
    dropped = Signal(int)
    """The row to which the current card was dragged."""
    menu_wanted = Signal(QPoint)

    def __init__(self, theme: Theme, has_sentences: bool = False) -> None:
        """With sentences it is a list of cards that lead with their text, and else a grid."""
        super().__init__()
        self._theme, self._has_sentences = theme, has_sentences
        self.lit: frozenset[int | str] = frozenset()
        self.is_open = self.is_ordered = False
        self._held: QPoint | None = None
        self._drop_row: int | None = None
        self.cards = CardModel(self)
        self.setModel(self.cards)
        self.setItemDelegate((SentenceCardPainter if has_sentences else CardPainter)(self, theme))
        self.setFlow(self.Flow.TopToBottom if has_sentences else self.Flow.LeftToRight)
        self.setWrapping(not has_sentences)
        self.setWordWrap(has_sentences)  # so that a new width lays them out again
        self.setUniformItemSizes(not has_sentences)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumSize(CARD.width() + 12, 60)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)

    def light(self, keys: frozenset[int | str]) -> None:
        """Outline the cards with these keys, as the ones that are deciding."""
        if keys != self.lit:
            self.lit = keys
            self.viewport().update()

    def show_cards(self, cards: Sequence[Card], current: int, is_open: bool) -> None:
        """Show cards with one as the current. `is_open` says that it is being edited."""
        self.cards.show_cards(cards)
        self.is_open = is_open
        if not self.uniformItemSizes():
            self.doItemsLayout()
        self.setCurrentIndex(self.cards.index(current))
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row = self.indexAt(event.position().toPoint()).row()
        self.picked.emit(row)
        self._held = event.position().toPoint() if row >= 0 and self.is_ordered else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if (
            self._held
            and (point - self._held).manhattanLength() >= QApplication.startDragDistance()
        ):
            cards = map(self.cards.index, range(self.cards.rowCount()))
            under = self.indexAt(point)
            if not under.isValid():
                under = min(
                    cards,
                    key=lambda card: (self.visualRect(card).center() - point).manhattanLength(),
                )
            self._drop_row = under.row()
            self.scrollTo(under)
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        row = self._drop_row
        self._held = None
        self._drop_row = None
        self.viewport().unsetCursor()
        if row is not None:
            self.dropped.emit(row)

    def contextMenuEvent(self, event: Any) -> None:
        self._held = None
        self.menu_wanted.emit(event.globalPos())

    def event(self, event: Any) -> bool:
        return claims(event, Qt.Key.Key_Left, Qt.Key.Key_Right) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        super().keyPressEvent(event)
        if self.currentIndex() != before or event.key() == Qt.Key.Key_Space:
            self.picked.emit(self.currentIndex().row())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._drop_row is not None and self._drop_row != self.currentIndex().row():
            card = self.visualRect(self.cards.index(self._drop_row))
            is_earlier = self._drop_row < self.currentIndex().row()
            if self._has_sentences:
                y = card.top() if is_earlier else card.bottom() - 2
                mark = QRect(card.left() + 4, y, card.width() - 8, 3)
            else:
                x = card.left() if is_earlier else card.right() - 2
                mark = QRect(x, card.top() + 4, 3, card.height() - 8)
            with QPainter(self.viewport()) as painter:
                painter.fillRect(mark, self._theme.colours.text)
