"""The gallery's window: a tab for each shelf, a search field and a page of cards."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from svmstudio.app.gallery.page import SIDE, Page
from svmstudio.app.gallery.shelves import Item, Shelf
from svmstudio.app.widgets.text import Readout

LARGEST, SURROUND = QSize(1400, 900), QSize(110, 50)


class GalleryDialog(QDialog):
    def __init__(
        self, parent: QWidget, shelves: Sequence[Shelf], forget_progress: Callable[[], None]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Gallery")
        self._shelves, self._forget_progress = shelves, forget_progress
        self._last: dict[int, str] = {}
        """The title that was last chosen on each shelf."""
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setAccessibleName("Lessons, examples or explorers")
        for shelf in shelves:
            self.tabs.addTab(shelf.title)
        self.search = QLineEdit(placeholderText="Type to search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search")
        self.search.setFixedWidth(28 * self.fontMetrics().horizontalAdvance("0"))
        self.page, self.remark = Page(), Readout(muted=True)
        self.forget, close = QPushButton("Forget my progress…"), QPushButton("Close")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for button in (self.forget, close):
            button.setAutoDefault(False)
        column.addWidget(_strip("head", self.tabs, self.search))
        column.addWidget(self.page, 1)
        column.addWidget(_strip("foot", self.remark, self.forget, close))

        self.tabs.currentChanged.connect(self._show_shelf)
        self.search.textChanged.connect(self._list)
        self.search.returnPressed.connect(self._choose_first)
        self.page.chosen.connect(self._choose)
        self.page.typed.connect(self._type)
        self.forget.clicked.connect(self._ask_to_forget)
        close.clicked.connect(self.reject)
        for keys, step in (("Ctrl+Tab", 1), ("Ctrl+PgDown", 1), ("Ctrl+Shift+Tab", -1), ("Ctrl+PgUp", -1)):
            QShortcut(QKeySequence(keys), self, lambda step=step: self._turn(step))

    def present(self, title: str) -> None:
        parent = self.parentWidget()
        assert parent
        self.resize((parent.size() - SURROUND).boundedTo(LARGEST))
        self.search.setText("")  # clear() would leave a cursor in a field that has no focus.
        self.tabs.setCurrentIndex([shelf.title for shelf in self._shelves].index(title))
        self.open()
        self._show_shelf()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.page.cards:
            self.page.focus(self.page.cards[0])
        else:
            super().keyPressEvent(event)

    def _turn(self, step: int) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + step) % self.tabs.count())

    def _show_shelf(self) -> None:
        """List the shelf, and go to the card that was chosen last, or else to the first unfinished one."""
        self._list()
        if (cards := self.page.cards) and self.isVisible() and not self.tabs.hasFocus():
            QApplication.sendPostedEvents(
                None, QEvent.Type.LayoutRequest
            )  # The cards need their places first.
            unfinished = [card for card in cards if not card.item.finished]
            last = [
                card for card in unfinished if card.item.title == self._last.get(self.tabs.currentIndex())
            ]
            self.page.focus((last or unfinished or cards)[0])

    def _list(self) -> None:
        if self.isVisible():
            shelf = self._shelves[self.tabs.currentIndex()]
            items = shelf.items()
            self.page.show_items([item for item in items if item.mentions(self.search.text())])
            self.remark.show_text(shelf.remark)
            self.forget.setVisible(any(item.steps and item.steps[0] for item in items))
            for before, after in zip(
                [self.search, *self.page.cards], [*self.page.cards, self.forget], strict=True
            ):
                self.setTabOrder(before, after)

    def _type(self, event: QKeyEvent) -> None:
        self.search.setFocus()
        self.search.end(False)
        self.search.keyPressEvent(event)

    def _choose_first(self) -> None:
        if self.page.cards:
            self._choose(self.page.cards[0].item)

    def _choose(self, item: Item) -> None:
        self._last[self.tabs.currentIndex()] = item.title
        self.accept()
        item.open()

    def _ask_to_forget(self) -> None:
        question, buttons = "Mark every lesson as not yet begun?", QMessageBox.StandardButton
        if QMessageBox.question(self, "Forget My Progress", question) == buttons.Yes:
            self._forget_progress()
            self._last.clear()
            self._show_shelf()


def _strip(name: str, wide: QWidget, *others: QWidget) -> QFrame:
    frame = QFrame()
    frame.setObjectName(f"gallery_{name}")
    row = QHBoxLayout(frame)
    row.setContentsMargins(SIDE, 7, SIDE, 7)
    for widget in (wide, *others):
        row.addWidget(widget, int(widget is wide))
    return frame
