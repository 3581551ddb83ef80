"""Qt's own controls, set up as the window uses them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QSpinBox, QToolButton, QWidget

from svmstudio.app.styling import icon
from svmstudio.app.widgets.text import describe


def spin_box(values: range, suffix: str, name: str) -> QSpinBox:
    box = QSpinBox(minimum=values[0], maximum=values[-1], suffix=suffix)
    box.setAccessibleName(name)
    box.setKeyboardTracking(False)
    box.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
    return box


def icon_button(picture: str, name: str, tip: str = "") -> QToolButton:
    button = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
    button.setIcon(icon(picture))
    describe(button, name, tip or name)
    return button


def scrolling(widget: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(widget)
    return area
