"""The view of the points table.

It shows the document's selection and has none of its own: Qt's selection model asks about every selected
cell, which takes seconds for 20,000 rows.
"""

import numpy as np
from PySide6.QtCore import QEvent, QItemSelectionModel, QRect, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.panels.point_rows import Index, PointRows
from svmstudio.app.widgets.styling import class_marker
from svmstudio.app.widgets.text import RIGHT, smaller, text_colour
from svmstudio.figure.paint.looks import Looks
from svmstudio.machines import MAX_CLASSES

Modifier = Qt.KeyboardModifier
PADDING = 3
CELL_FLAGS = int(RIGHT) | int(Qt.TextFlag.TextDontClip)


class WideEditor(QStyledItemDelegate):
    """A cell has room for three digits; its editor needs room for all of them."""

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setGeometry(option.rect.adjusted(0, -2, 3 * option.rect.width(), 2))


class PointTable(QTableView):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.rows = PointRows(document)
        self._anchor = 0
        self._revealed = document.selection
        self._icons: list[QIcon] = []
        self._looks = Looks()
        self.setModel(self.rows)
        self.setItemDelegate(WideEditor(self))
        self.setAccessibleName("Points table")
        self.setFont(smaller(self.font()))
        self.setFrameShape(self.Shape.NoFrame)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setEditTriggers(self.EditTrigger.DoubleClicked | self.EditTrigger.EditKeyPressed)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        side, top = self.verticalHeader(), self.horizontalHeader()
        side.hide()
        side.setMinimumSectionSize(1)
        side.setDefaultSectionSize(self.fontMetrics().height() + 5)
        top.setFont(self.font())
        top.setHighlightSections(False)
        top.setMinimumSectionSize(1)
        top.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        top.setDefaultAlignment(RIGHT)
        top.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        top.setSortIndicatorShown(
            False
        )  # It would cover a narrow column's title, which has an arrow instead.
        top.setSectionsClickable(True)
        self.rows.modelReset.connect(self._fit_columns)

    def refresh(self) -> None:
        # Rows keep their order while the user types in them or drags their point.
        self.rows.refresh(keep_order=self._document.in_gesture or self.state() == self.State.EditingState)
        selection = self._document.selection
        if selection is not self._revealed and self.rows.selected.any():
            self._revealed = selection
            shown = self.rows.selected[self.rows.order]
            visible = self._visible_rows()
            if not shown[visible.start : visible.stop - 1].any() and not self.hasFocus():
                self.updateGeometries()
                self.scrollTo(self.rows.index(int(shown.argmax()), 0), self.ScrollHint.PositionAtCenter)
        self.executeDelayedItemsLayout()  # Otherwise a change in the number of rows is painted twice.
        self.viewport().update()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._icons.clear()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def _fit_columns(self) -> None:
        shares = np.cumsum([0] + [column.width for column in self.rows.columns])
        for column, width in enumerate(np.diff(shares * self.viewport().width() // shares[-1]).tolist()):
            self.setColumnWidth(column, width)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint all cells in one pass. A delegate would cost a dozen calls into Python for each cell."""
        rows, palette, visible = self.rows, self.palette(), self._visible_rows()
        height, width = self.verticalHeader().defaultSectionSize(), self.viewport().width()
        first = self.rowViewportPosition(visible.start) if visible else 0
        lines = [
            (first + height * n, point)
            for n, point in enumerate(rows.order[visible.start : visible.stop].tolist())
        ]
        if (looks := Looks.of(rows.scene)) != self._looks or not self._icons:
            self._looks, self._icons = looks, [class_marker(index, looks) for index in range(MAX_CLASSES)]
        with QPainter(self.viewport()) as painter:
            for top, point in lines:
                if rows.selected[point]:
                    painter.fillRect(0, top, width, height, palette.midlight())
            for index, column in enumerate(rows.columns):
                left, span = self.columnViewportPosition(index), self.columnWidth(index) - PADDING
                painter.setPen(text_colour(palette, muted=index == 0, dimmed=rows.stale[index]))
                for top, point in lines:
                    if not column.of_classes:
                        painter.drawText(left, top, span, height, CELL_FLAGS, rows.text(point, index))
                    elif (class_index := rows.class_at(point, index)) is not None:
                        cell = QRect(left + span - 12, top + (height - 13) // 2, 13, 13)
                        self._icons[class_index].paint(painter, cell)
            if self.hasFocus() and self.currentIndex().isValid():
                painter.setPen(palette.highlight().color())
                painter.drawRect(self.visualRect(self.currentIndex()).adjusted(0, 0, -1, -1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        row = self.rowAt(round(event.position().y()))
        if row >= 0 and not (
            event.button() == Qt.MouseButton.RightButton and self.rows.selected[self.rows.order[row]]
        ):
            self._choose(row, event.modifiers())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        row = self.rowAt(round(event.position().y()))
        if row >= 0 and event.buttons() & Qt.MouseButton.LeftButton and not event.modifiers():
            self._choose(row, Modifier.ShiftModifier)
            self.selectionModel().setCurrentIndex(
                self.rows.index(row, self.currentIndex().column()), QItemSelectionModel.SelectionFlag.NoUpdate
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.state() != self.State.EditingState:
            self.edit(before, self.EditTrigger.EditKeyPressed, event)
            return
        super().keyPressEvent(event)
        if self.currentIndex().row() != before.row():
            self._choose(self.currentIndex().row(), event.modifiers() & Modifier.ShiftModifier)

    def _visible_rows(self) -> range:
        first = max(0, self.rowAt(0))
        count = self.viewport().height() // self.verticalHeader().defaultSectionSize() + 1
        return range(first, min(first + count, len(self.rows.order)))

    def _choose(self, row: int, modifiers: Qt.KeyboardModifier) -> None:
        order = self.rows.order
        if modifiers & Modifier.ShiftModifier:
            chosen = order[min(row, self._anchor) : max(row, self._anchor) + 1]
        else:
            self._anchor, chosen = row, order[row : row + 1]
            if modifiers & Modifier.ControlModifier:
                chosen = np.setxor1d(self._document.selection, chosen)
        self._document.select(chosen[chosen < len(self._document.scene)])
