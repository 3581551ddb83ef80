"""A C for each class: balanced, or set by hand."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QCheckBox, QVBoxLayout, QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.document.model_edits import BALANCED, ModelEdits
from svmstudio.app.panels.slider_list import SliderList
from svmstudio.app.widgets.styling import class_marker
from svmstudio.app.widgets.text import set_help
from svmstudio.figure.paint.looks import Looks
from svmstudio.figure.paint.names import without_latex
from svmstudio.machines import COST
from svmstudio.scene.class_edits import class_weights

MOST_ROWS = 3
HELP = "The price of slack for class {}: C times the class's weight, which stays as it is when C moves."


class ClassCosts(QWidget):
    def __init__(self, document: Document, edits: ModelEdits) -> None:
        super().__init__()
        self._looks = Looks()
        self._document, self._edits = document, edits
        self._names: tuple[str, ...] = ()
        self.sliders = SliderList(document, MOST_ROWS)
        """Its controls are named by class index."""
        self.balanced = QCheckBox(BALANCED.title)
        set_help(self.balanced, BALANCED.title, BALANCED.tip)
        self.balanced.clicked.connect(partial(edits.toggle, BALANCED))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(5)
        column.addWidget(self.sliders)
        column.addWidget(self.balanced)

    def refresh(self, after: QWidget) -> bool:
        """Update the controls, and return whether they are new. They follow `after` in the tab order."""
        scene = self._document.scene
        if rebuilt := scene.class_names != self._names:
            self._names = scene.class_names
            names = [without_latex(name) for name in scene.class_names]
            parameters = {
                index: replace(COST, name=f"C of class {names[index]}", help=HELP.format(names[index]))
                for index in scene.class_order
            }
            self.sliders.build(parameters, self._edits.set_class_cost, after)
        if rebuilt or Looks.of(scene) != self._looks:
            self._looks = Looks.of(scene)
            self._mark_classes()
        for index, weight in enumerate(class_weights(scene)):
            self.sliders.controls[index].show_value(float(f"{weight * scene.model.C:.4g}"))
        self.balanced.setChecked(BALANCED.is_on(scene.model))
        self.setEnabled(not scene.model.hard_margin)
        return rebuilt

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._mark_classes()

    def _mark_classes(self) -> None:
        side = self.fontMetrics().height() - 2
        for index, control in self.sliders.controls.items():
            control.label.setPixmap(class_marker(index, self._looks).pixmap(side, side))
