"""The points as a table model. It reads the arrays directly, so its cost is that of the visible rows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from svmstudio.app.document.document import NOTHING, Document
from svmstudio.app.document.shown import Shown
from svmstudio.app.widgets.parameter_control import read_number
from svmstudio.app.widgets.text import tooltip
from svmstudio.common.dates import date_text, read_date
from svmstudio.common.errors import Refusal
from svmstudio.common.wording import exact_text, short
from svmstudio.figure.paint.names import without_latex
from svmstudio.machines import Description, PointColumn
from svmstudio.scene import Scene
from svmstudio.scene.edits import move_points


@dataclass(frozen=True)
class TableColumn:
    title: str
    tip: str
    values: Callable[[Shown], NDArray[Any] | None]
    """Gives a value for each point, or None while they are unknown. The column sorts by these values."""
    text: Callable[[Any], str] = short
    width: int = 41
    """The width is relative to that of the other columns."""
    axis: int | None = None
    """The coordinate that changes when the user types in this column."""
    stale: Callable[[Shown], bool] = lambda shown: False
    of_classes: bool = False
    exact: Callable[[Any], str] = exact_text
    """The text in its tooltip and its editor."""
    read: Callable[[str], float] = lambda text: read_number(text, "A coordinate")


def _coordinate(axis: int, title: str) -> TableColumn:
    tip = "Double-click a cell to type an exact coordinate."
    return TableColumn(title, tip, lambda shown: shown.scene.points[:, axis], axis=axis)


def _solved(column: PointColumn) -> TableColumn:
    def values(shown: Shown) -> NDArray[Any] | None:
        return shown.by_point.values(column, shown.loo_by_point) if shown.by_point else None

    def stale(shown: Shown) -> bool:
        return shown.stale or (column.needs_loo and shown.diagnostics_stale)

    return TableColumn(
        column.title, column.tip, values, column.cell, column.width, None, stale, column.of_classes
    )


PLACE = (
    TableColumn("#", "The point's number.", lambda shown: np.arange(1, len(shown.scene) + 1), str, 39),
    _coordinate(0, "x₁"),
    _coordinate(1, "x₂"),
)
SHARED_COLUMNS = len(PLACE)
CLASS = TableColumn(
    "y",
    "The point's class. In a machine of two classes, y = +1 or −1.",
    lambda shown: shown.scene.classes,
    width=18,
    of_classes=True,
)


DATE_WIDTH = 84


def columns_for(kind: type[Description], date_axes: tuple[bool, bool]) -> tuple[TableColumn, ...]:
    place = (
        replace(column, text=partial(date_text, step=1), exact=date_text, read=read_date, width=DATE_WIDTH)
        if column.axis is not None and date_axes[column.axis]
        else column
        for column in PLACE
    )
    return (*place, *[CLASS] * kind.labelled, *map(_solved, kind.columns))


Index = QModelIndex | QPersistentModelIndex
ItemRole = Qt.ItemDataRole
ROOT = QModelIndex()
READ_ONLY = Qt.ItemFlag.ItemIsEnabled
EDITABLE = READ_ONLY | Qt.ItemFlag.ItemIsEditable


class PointRows(QAbstractTableModel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.order = NOTHING
        """The point in each row."""
        self.selected = np.zeros(0, bool)
        self.scene = Scene()
        self._sorted_by = 0
        self._values: list[Any] = []
        self._take_columns(document.scene.kind, document.scene.date_axes)
        self._descending = False

    def refresh(self, keep_order: bool = False) -> None:
        shown = self._document.results.shown
        if (shown.kind, shown.scene.date_axes) != self._layout:
            self.beginResetModel()
            self._take_columns(shown.kind, shown.scene.date_axes)
            self.endResetModel()
        count, before = len(shown.scene), len(self.order)
        if count > before:
            self.beginInsertRows(ROOT, before, count - 1)
        elif count < before:
            self.beginRemoveRows(ROOT, count, before - 1)
        self.scene = shown.scene
        self._values = [column.values(shown) for column in self.columns]
        self.stale = [column.stale(shown) for column in self.columns]
        selection = self._document.selection
        self.selected = np.zeros(count, bool)
        self.selected[selection[selection < count]] = True
        if count != before or not keep_order:
            self._put_in_order()
        if count > before:
            self.endInsertRows()
        elif count < before:
            self.endRemoveRows()

    def text(self, point: int, column: int) -> str:
        values = self._values[column]
        if self.columns[column].of_classes:
            index = self.class_at(point, column)
            return "" if index is None else without_latex(self.scene.class_names[index])
        return "" if values is None else self.columns[column].text(values[point].item())

    def class_at(self, point: int, column: int) -> int | None:
        """Return the class that a cell shows, if its column holds classes."""
        values = self._values[column]
        return None if values is None or values[point] >= len(self.scene.class_names) else int(values[point])

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorted_by, self._descending = column, order == Qt.SortOrder.DescendingOrder
        self.layoutAboutToBeChanged.emit()
        self._put_in_order()
        self.layoutChanged.emit()
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(self.columns) - 1)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return READ_ONLY if self.columns[index.column()].axis is None else EDITABLE

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = ItemRole.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        column = self.columns[section]
        if role == ItemRole.ToolTipRole:
            name = "" if column.axis is None else without_latex(self.scene.axis_names[column.axis]) + "\n"
            return tooltip(name + column.tip)
        arrow = "" if section != self._sorted_by else "▾" if self._descending else "▴"
        return arrow + column.title if role == ItemRole.DisplayRole else None

    def data(self, index: Index, role: int = ItemRole.DisplayRole) -> Any:
        point, values = self.order[index.row()], self._values[index.column()]
        if role not in (ItemRole.DisplayRole, ItemRole.EditRole, ItemRole.ToolTipRole):
            return None
        exact = role != ItemRole.DisplayRole and values is not None and values.dtype.kind == "f"
        text = self.text(point, index.column())
        text = self.columns[index.column()].exact(values[point]) if exact and text else text
        return tooltip(text) if role == ItemRole.ToolTipRole else text

    def setData(self, index: Index, value: Any, role: int = ItemRole.EditRole) -> bool:
        point, axis = self.order[index.row()], self.columns[index.column()].axis
        if axis is None or len(self.order) != len(self._document.scene):
            return False
        position = self._document.scene.points[point].copy()
        try:
            position[axis] = self.columns[index.column()].read(str(value))
        except Refusal as refusal:
            self._document.report(refusal)
            return False
        return self._document.edit("Move Point", partial(move_points, indices=[point], positions=position))

    def _take_columns(self, kind: type[Description], date_axes: tuple[bool, bool]) -> None:
        self._layout, self.columns = (kind, date_axes), columns_for(kind, date_axes)
        self.stale = [False] * len(self.columns)
        self._values = [None] * len(self.columns)
        self._sorted_by = self._sorted_by if self._sorted_by < SHARED_COLUMNS else 0

    def _put_in_order(self) -> None:
        keys = self._values[self._sorted_by]
        if keys is not None:
            self.order = np.argsort(-keys.astype(float) if self._descending else keys, kind="stable")
        # An order left over from sorting by α would give a hidden answer away.
        elif len(self.order) != len(self.scene) or self._document.results.answer_hidden:
            self.order = np.arange(len(self.scene))
