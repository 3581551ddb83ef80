"""A drop-down list whose entries have names."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QStyledItemDelegate


class Choice(QComboBox):
    def __init__(self, titles: Mapping[Any, str], choose: Callable[[Any], object]) -> None:
        """`choose` makes the edit; the owner calls `show_choice` when the document has changed."""
        super().__init__()
        self.setItemDelegate(QStyledItemDelegate(self))  # The default one ignores the style sheet.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._choose = choose
        self.set_titles(titles)
        self.currentIndexChanged.connect(self._changed)

    def set_titles(self, titles: Mapping[Any, str]) -> None:
        self._showing = True
        self.clear()
        for name, title in titles.items():
            self.addItem(title, name)
        self._showing = False

    def show_choice(self, name: str | int | None) -> None:
        self._showing = True
        self.setCurrentIndex(self.findData(name))
        self._showing = False

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _changed(self) -> None:
        if not self._showing:
            self._choose(self.currentData())
