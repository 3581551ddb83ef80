"""The dialog for a figure's names and looks. Each change shows at once, and is one undo step."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QPixmap
from PySide6.QtWidgets import (
    QColorDialog,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from svmstudio.app.document.document import Document, show_layer
from svmstudio.app.widgets.controls import DropDown, spin_box
from svmstudio.app.widgets.styling import class_marker
from svmstudio.app.widgets.text import heading, muted, plain_label
from svmstudio.common.dates import date_text
from svmstudio.common.errors import Refusal
from svmstudio.common.wording import exact_text
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.paint.looks import NAMED_COLOURS, Looks
from svmstudio.machines import MAX_CLASSES
from svmstudio.scene import Scene
from svmstudio.scene import style_edits as edits
from svmstudio.scene.style import CLASS_SHAPES, LONGEST_NAME, MARKER_SIZES

Edit = Callable[[str, Callable[[Scene], Scene]], bool]
HINT = "Text between two $ signs is typeset, as in $x_1$."
OTHER = "other"
WIDTH = 56
"""In digits."""


class StyleField(QLineEdit):
    def __init__(self, name: str, placeholder: str, commit: Callable[[], object]) -> None:
        super().__init__(placeholderText=placeholder, maxLength=LONGEST_NAME)
        self.setAccessibleName(name)
        self._shown = ""
        self.editingFinished.connect(commit)

    def show_text(self, text: str) -> None:
        """What the user is typing stays, unless the scene's own text has changed."""
        if text != self._shown:
            self._shown = text
            self.setText(text)
            self.setCursorPosition(0)


class AxisRow:
    def __init__(self, axis: int, document: Document, edit: Edit) -> None:
        self._axis, self._document, self._edit = axis, document, edit
        way = ("Horizontal", "Vertical")[axis]
        self.name = StyleField(f"{way} axis's name", "None", self._rename)
        self.low, self.high = (StyleField(f"{way} axis {end}", "auto", self._limit) for end in ("from", "to"))
        self.step = StyleField(f"{way} grid step", "auto", self._set_step)
        self.widgets = (self.name, self.low, self.high, self.step)

    def show(self, scene: Scene) -> None:
        axis = self._axis
        limits, step, dates = scene.style.limits[axis], scene.style.grid_steps[axis], scene.date_axes[axis]
        self.name.show_text(scene.axis_names[axis])
        for end, field in enumerate((self.low, self.high)):
            field.show_text((date_text if dates else exact_text)(limits[end]) if limits else "")
        self.step.show_text(exact_text(step) if step else "")
        self.step.setEnabled(not dates)

    def _rename(self) -> None:
        self._edit("Rename Axis", partial(edits.with_axis_name, axis=self._axis, name=self.name.text()))

    def _limit(self) -> None:
        def change(scene: Scene) -> Scene:
            texts = self.low.text().strip(), self.high.text().strip()
            if not any(texts):
                return edits.with_limits(scene, self._axis, None)
            if not all(texts):
                raise Refusal("Give both ends of the axis, or neither.")
            low, high = (edits.read_coordinate(text, scene.date_axes[self._axis]) for text in texts)
            return edits.with_limits(scene, self._axis, (low, high))

        self._edit("Set Axis Limits", change)

    def _set_step(self) -> None:
        text, before = self.step.text().strip(), self._document.scene.style

        def change(scene: Scene) -> Scene:
            return edits.with_grid_step(scene, self._axis, edits.read_coordinate(text) if text else None)

        if self._edit("Set Grid Step", change) and text and self._document.scene.style != before:
            show_layer(self._document, "grid", True)


class ClassRow:
    def __init__(self, index: int, document: Document, edit: Edit) -> None:
        self._index, self._document, self._edit = index, document, edit
        self.name = StyleField(f"Name of class {index + 1}", "", self._rename)
        colours = {colour: name.title() for name, colour in NAMED_COLOURS.items()}
        self.colour = DropDown({"": "Automatic", **colours, OTHER: "Other…"}, lambda _: None)
        self.colour.activated.connect(self._choose_colour)  # Other… can be chosen twice running.
        for row, colour in enumerate(colours, 1):
            self.colour.setItemIcon(row, _swatch(colour))
        shapes = {"": "Automatic"} | {shape: shape.title() for shape in CLASS_SHAPES}
        self.shape = DropDown(shapes, lambda shape: self._set_look(shape=shape))
        self.colour.setAccessibleName(f"Colour of class {index + 1}")
        self.shape.setAccessibleName(f"Marker of class {index + 1}")
        self.widgets = (self.name, self.colour, self.shape)

    def show(self, scene: Scene) -> None:
        index, look, looks = self._index, scene.style.look(self._index), Looks.of(scene)
        self.name.show_text(scene.class_names[index])
        self.colour.show_choice(look.colour if self.colour.findData(look.colour) >= 0 else OTHER)
        self.shape.show_choice(look.shape)
        for row, shape in enumerate(("", *CLASS_SHAPES)):
            shapes = (*looks.shapes[:index], shape, *looks.shapes[index + 1 :])
            self.shape.setItemIcon(row, class_marker(index, replace(looks, shapes=shapes)))

    def _rename(self) -> None:
        if self._index < len(self._document.scene.class_names):
            self._edit(
                "Rename Class", partial(edits.with_class_name, class_index=self._index, name=self.name.text())
            )

    def _set_look(self, **changes: str) -> None:
        self._edit("Set Class's Look", lambda scene: edits.with_class_look(scene, self._index, **changes))

    def _choose_colour(self) -> None:
        if (colour := self.colour.currentData()) != OTHER:
            self._set_look(colour=colour)
            return
        scene = self._document.scene
        self.show(scene)
        start = QColor(scene.style.look(self._index).colour or "grey")
        if (chosen := QColorDialog.getColor(start, self.colour.window(), "Class colour")).isValid():
            self._set_look(colour=chosen.name())


def _swatch(colour: str) -> QIcon:
    pixmap = QPixmap(12, 12)
    pixmap.fill(QColor(colour))
    return QIcon(pixmap)


def _table(titles: dict[str, int], rows: list[tuple[QWidget, ...]]) -> QGridLayout:
    """`titles` gives each column's share of the width."""
    grid = QGridLayout()
    grid.setSpacing(6)
    for column, (title, share) in enumerate(titles.items()):
        grid.addWidget(muted(QLabel(title)) if column else heading(title), 0, column)
        grid.setColumnStretch(column, share)
    for row, widgets in enumerate(rows, 1):
        for column, widget in enumerate(widgets):
            grid.addWidget(widget, row, column)
    return grid


class StyleDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document, canvas: Canvas) -> None:
        super().__init__(parent)
        self.setWindowTitle("Figure style")
        self._document, self._canvas = document, canvas
        self._shown: object = None
        self.title = StyleField(
            "Title", "None", lambda: self._restyle("Set Title", heading=self.title.text())
        )
        kinds = {"sans": "Sans serif", "serif": "Serif"}
        self.type = DropDown(kinds, lambda kind: self._restyle("Set Type", serif=kind == "serif"))
        self.type.setAccessibleName("Type")
        least, most = (round(100 * size) for size in MARKER_SIZES)
        self.marker_size = spin_box(range(least, most + 1), " %", "Marker size")
        self.marker_size.setSingleStep(10)
        self.marker_size.valueChanged.connect(
            lambda size: self._restyle("Set Marker Size", marker_size=size / 100)
        )
        self.axes = [AxisRow(axis, document, self._edit) for axis in range(2)]
        self.classes = [ClassRow(index, document, self._edit) for index in range(MAX_CLASSES)]
        self.message = muted(plain_label())
        self.message.setFixedSize(
            WIDTH * self.fontMetrics().horizontalAdvance("0"), 2 * self.fontMetrics().lineSpacing()
        )
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.keep_view = buttons.addButton(
            "Take Limits from the &View", QDialogButtonBox.ButtonRole.ResetRole
        )
        self.keep_view.clicked.connect(self._keep_view)
        for button in buttons.findChildren(QPushButton):
            button.setAutoDefault(False)
        buttons.rejected.connect(self.reject)

        column = QVBoxLayout(self)
        column.setSpacing(12)
        column.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        column.addLayout(
            _table({"Title": 4, "Type": 3, "Markers": 2}, [(self.title, self.type, self.marker_size)])
        )
        column.addLayout(
            _table({"Axes": 4, "From": 2, "To": 2, "Grid step": 2}, [row.widgets for row in self.axes])
        )
        column.addLayout(
            _table({"Classes": 4, "Colour": 3, "Marker": 3}, [row.widgets for row in self.classes])
        )
        column.addWidget(self.message)
        column.addWidget(buttons)
        for field in self.findChildren(StyleField):
            field.setSizePolicy(self.type.sizePolicy())
        document.scene_changed.connect(self._show)
        self._show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter applies a field, and must not also press a button."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def _edit(self, label: str, change: Callable[[Scene], Scene]) -> bool:
        try:
            change(self._document.scene)
        except Refusal as refusal:
            self.message.setText(str(refusal))
            return False
        self.message.setText(HINT)
        return self._document.edit(label, change)

    def _restyle(self, label: str, **changes: Any) -> None:
        self._edit(label, partial(edits.restyled, **changes))

    def _keep_view(self) -> None:
        """The ends are rounded to the digits that a pixel can tell apart."""
        view, pixels = self._canvas.bounds, self._canvas.pixel_size.tolist()
        ends = (view.left, view.right), (view.bottom, view.top)
        limits = tuple(
            tuple(round(end, -math.floor(math.log10(4 * pixel))) for end in pair)
            for pair, pixel in zip(ends, pixels, strict=True)
        )
        self._restyle("Set Axis Limits", limits=limits)

    def _show(self) -> None:
        scene, style = self._document.scene, self._document.scene.style
        if (shown := (style, scene.class_names, scene.axis_names, scene.date_axes)) == self._shown:
            return
        self._shown = shown
        self.message.setText(HINT)
        self.title.show_text(style.heading)
        self.type.show_choice("serif" if style.serif else "sans")
        with QSignalBlocker(self.marker_size):
            self.marker_size.setValue(round(100 * style.marker_size))
        for axis in self.axes:
            axis.show(scene)
        for index, row in enumerate(self.classes):
            if present := index < len(scene.class_names):
                row.show(scene)
            for widget in row.widgets:
                widget.setVisible(present)
