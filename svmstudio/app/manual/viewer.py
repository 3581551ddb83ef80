"""The manual's window: the contents with a search field, and beside them the page."""

from typing import Any

from PySide6.QtCore import QEvent, QPoint, QSignalBlocker, QSize, Qt, QUrl
from PySide6.QtGui import QFontDatabase, QImage, QKeySequence, QResizeEvent, QShortcut, QTextDocument
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QTextBrowser,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from svmstudio.app.manual.pages import FIRST_PAGE, STYLE, page_names, read_page
from svmstudio.app.widgets.controls import icon_button
from svmstudio.common.resources import MANUAL
from svmstudio.figure.paint.theme import blend

SIZE = QSize(1120, 800)
CONTENTS_WIDTH, LONGEST_LINE = 34, 94
"""Measured in digits."""
MARGIN, PICTURE_WIDTH, TITLE_BAR = 24, 680, 30
ADDRESS = Qt.ItemDataRole.UserRole
Resource = QTextDocument.ResourceType


class PageView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("manual_page")
        self.setAccessibleName("Page of the manual")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setOpenExternalLinks(True)
        self.document().setDocumentMargin(MARGIN)
        self._set_style()

    def doSetSource(self, name: QUrl | str, type: Resource = Resource.UnknownResource) -> None:
        super().doSetSource(name, Resource.HtmlResource)  # By its extension, Qt would take it for Markdown.

    def loadResource(self, type: int, name: QUrl | str) -> Any:
        if type != Resource.ImageResource.value:
            return read_page(QUrl(name).fileName()).html
        # Scale it here, because Qt would do so without smoothing.
        image, density = QImage(MANUAL / "images" / QUrl(name).fileName()), self.devicePixelRatioF()
        width = round(min(image.width(), PICTURE_WIDTH) * density)
        image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(density)
        return image

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Keep the lines short enough to read in a wide window."""
        spare = (
            max(0, self.width() - LONGEST_LINE * self.fontMetrics().horizontalAdvance("0") - 2 * MARGIN) // 2
        )
        self.setViewportMargins(spare, 0, spare, 0)
        super().resizeEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.source().isValid():
            self._set_style()
            self.reload()

    def _set_style(self) -> None:
        palette, fixed = QApplication.palette(), QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        paper, ink = palette.base().color().name(), palette.text().color().name()
        shade, line, link = blend(paper, ink, 0.05), blend(paper, ink, 0.16), palette.link().color().name()
        self.document().setDefaultStyleSheet(
            STYLE.format(shade=shade, line=line, link=link, fixed=fixed.family())
        )


class ManualViewer(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Manual")
        self.page = PageView()
        self.back, self.forward = icon_button("back", "Back"), icon_button("forward", "Forward")
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the manual")
        self.contents = QTreeWidget()
        self.contents.setHeaderHidden(True)
        self.contents.setRootIsDecorated(False)
        self.contents.setIndentation(14)
        self.contents.setObjectName("contents")
        self.contents.setAccessibleName("Contents")
        self.contents.setFixedWidth(CONTENTS_WIDTH * self.fontMetrics().horizontalAdvance("0"))
        self._texts: dict[QTreeWidgetItem, str] = {}
        self._list_contents()
        top = QHBoxLayout()
        top.setContentsMargins(8, 8, 10, 6)
        top.setSpacing(2)
        for widget in (self.back, self.forward, self.search):
            top.addWidget(widget)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        grid.addLayout(top, 0, 0)
        grid.addWidget(self.contents, 1, 0)
        grid.addWidget(self.page, 0, 1, 2, 1)
        grid.setColumnStretch(1, 1)

        keys = QKeySequence.StandardKey
        for button, key, go, available in (
            (self.back, keys.Back, self.page.backward, self.page.backwardAvailable),
            (self.forward, keys.Forward, self.page.forward, self.page.forwardAvailable),
        ):
            button.setShortcut(key)
            button.setEnabled(False)
            button.clicked.connect(go)
            available.connect(button.setEnabled)
        QShortcut(keys.Find, self, self.search.setFocus)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._go_to_first_match)
        self.contents.currentItemChanged.connect(self._go)
        self.contents.itemClicked.connect(self._go)
        self.page.sourceChanged.connect(self._follow)
        self.page.setSource(QUrl(FIRST_PAGE))
        self.page.setFocus()
        self.resize(SIZE.boundedTo(self.screen().availableSize() * 0.9))
        self.move(
            self.screen().availableGeometry().center() - self.rect().center() - QPoint(0, TITLE_BAR // 2)
        )

    def _list_contents(self) -> None:
        for name in page_names():
            parent = self.contents.invisibleRootItem()
            for index, section in enumerate(read_page(name).sections):
                item = QTreeWidgetItem(parent, [section.title])
                item.setSizeHint(0, QSize(0, self.fontMetrics().height() + 9))
                item.setData(0, ADDRESS, QUrl(f"{name}#{section.anchor}" if index else name))
                self._texts[item] = " ".join(section.text.casefold().split())
                parent = parent if index else item

    def _go(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self.page.setSource(item.data(0, ADDRESS))
            if words := self.search.text().strip():
                self.page.setTextCursor(self.page.cursorForPosition(QPoint()))
                self.page.find(words)

    def _follow(self, address: QUrl) -> None:
        """Mark the place in the contents, and unfold only the page that is shown."""
        own = [item for item in self._texts if item.data(0, ADDRESS).fileName() == address.fileName()]
        exact = [item for item in own if item.data(0, ADDRESS).fragment() == address.fragment()]
        with QSignalBlocker(self.contents):
            for item in self._texts:
                item.setExpanded(item is own[0] or bool(self.search.text()))
            self.contents.setCurrentItem((exact or own)[0])

    def _matches(self) -> list[QTreeWidgetItem]:
        words = " ".join(self.search.text().casefold().split())
        return [item for item, text in self._texts.items() if words in text]

    def _filter(self) -> None:
        matches = self._matches()
        shown = {*matches, *(item.parent() for item in matches)}
        with QSignalBlocker(self.contents):
            for item in self._texts:
                item.setHidden(item not in shown)
        self._follow(self.page.source())

    def _go_to_first_match(self) -> None:
        self._go(next(iter(self._matches()), None))
