"""A scrolling page of cards under the headings of their groups. The arrow keys move among the cards."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QScrollArea, QWidget

from svmstudio.app.gallery.card import Card
from svmstudio.app.gallery.shelves import Item
from svmstudio.app.widgets.text import heading, muted

CARD_WIDTH = 26
"""The least width of a card with its gap, measured in digits."""
GAP, SIDE = 12, 20
Key = Qt.Key


class Page(QScrollArea):
    chosen = Signal(object)
    typed = Signal(QKeyEvent)
    """A key that writes or erases was pressed on a card."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._items: Sequence[Item] = ()
        self._rows: list[list[Card]] = []
        self._columns = 0

    @property
    def cards(self) -> list[Card]:
        return [card for row in self._rows for card in row]

    def show_items(self, items: Sequence[Item]) -> None:
        self._items, self._rows, self._columns = items, [], self._fitting_columns()
        sheet = QWidget()
        grid = QGridLayout(sheet)
        grid.setContentsMargins(SIDE, 2, SIDE - self.verticalScrollBar().sizeHint().width(), SIDE)
        grid.setSpacing(GAP)
        for group in dict.fromkeys(item.group for item in items):
            label = heading(group)
            label.setContentsMargins(2, GAP, 0, 0)
            grid.addWidget(label, grid.rowCount(), 0, 1, self._columns)
            cards = [self._card(item) for item in items if item.group == group]
            for start in range(0, len(cards), self._columns):
                self._rows.append(cards[start : start + self._columns])
                row = grid.rowCount()
                for column, card in enumerate(self._rows[-1]):
                    grid.addWidget(card, row, column)
        if not items:
            nothing = muted(QLabel("Nothing here matches.", alignment=Qt.AlignmentFlag.AlignCenter))
            grid.addWidget(nothing, 0, 0, 2, self._columns)
        for column in range(self._columns):
            grid.setColumnStretch(column, 1)
        grid.setRowStretch(grid.rowCount() - (not items), 1)
        if old := self.takeWidget():
            old.deleteLater()  # One of its cards may be handling a key.
        self.setWidget(sheet)
        if self._rows:
            self._rows[0][0].setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def focus(self, card: Card) -> None:
        """Give `card` the keys, and scroll to it. It is the page's only stop for the Tab key."""
        for each in self.cards:
            each.setFocusPolicy(Qt.FocusPolicy.StrongFocus if each is card else Qt.FocusPolicy.ClickFocus)
        card.setFocus()
        self.ensureWidgetVisible(card, 0, 4 * GAP)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._columns != self._fitting_columns():
            held = [card.item for card in self.cards if card is self.window().focusWidget()]
            self.show_items(self._items)
            for card in self.cards:
                if card.item in held:
                    self.focus(card)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(watched, Card) and isinstance(event, QKeyEvent)):
            return super().eventFilter(watched, event)
        if event.type() != QEvent.Type.KeyPress or watched not in self.cards:
            return False
        if event.key() in (Key.Key_Return, Key.Key_Enter):
            watched.click()
        elif target := self._neighbour(watched, event.key()):
            self.focus(target)
        elif event.key() == Key.Key_Backspace or (event.text().strip() and event.text().isprintable()):
            self.typed.emit(event)
        else:
            return False
        return True

    def _neighbour(self, card: Card, key: int) -> Card | None:
        cards = self.cards
        row = next(index for index, each in enumerate(self._rows) if card in each)
        along: dict[int, int] = {
            Key.Key_Left: -1,
            Key.Key_Right: 1,
            Key.Key_Home: -len(cards),
            Key.Key_End: len(cards),
        }
        down: dict[int, int] = {Key.Key_Up: -1, Key.Key_Down: 1, Key.Key_PageUp: -2, Key.Key_PageDown: 2}
        if key in along:
            return cards[_within(cards.index(card) + along[key], cards)]
        if key in down:
            other = self._rows[_within(row + down[key], self._rows)]
            return other[_within(self._rows[row].index(card), other)]
        return None

    def _card(self, item: Item) -> Card:
        card = Card(item)
        card.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        card.clicked.connect(lambda: self.chosen.emit(item))
        card.installEventFilter(self)
        return card

    def _fitting_columns(self) -> int:
        return max(1, (self.width() - SIDE) // (CARD_WIDTH * self.fontMetrics().horizontalAdvance("0")))


def _within(index: int, among: Sequence[object]) -> int:
    return max(0, min(index, len(among) - 1))
