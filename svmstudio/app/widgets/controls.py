"""Qt's own controls, set up as the window uses them."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QStyledItemDelegate,
    QToolButton,
    QWidget,
)

from svmstudio.app.widgets.styling import icon
from svmstudio.app.widgets.text import set_help


def spin_box(values: range, suffix: str, name: str) -> QSpinBox:
    box = QSpinBox(minimum=values[0], maximum=values[-1], suffix=suffix)
    box.setAccessibleName(name)
    box.setKeyboardTracking(False)
    box.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
    return box


def icon_button(picture: str, name: str, tip: str = "") -> QToolButton:
    button = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
    button.setIcon(icon(picture))
    set_help(button, name, tip or name)
    return button


def scrolling(widget: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(widget)
    return area


class DropDown(QComboBox):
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
