"""The kernel, its parameters, C and the switches."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLabel, QVBoxLayout, QWidget

from svmstudio.app.document import Document
from svmstudio.app.model_edits import LOSS_TIP, LOSS_TITLES, SWITCHES, ModelEdits
from svmstudio.app.panels.panel import Panel
from svmstudio.app.widgets.choice import Choice
from svmstudio.app.widgets.parameter_control import ParameterControl, align_labels
from svmstudio.app.widgets.text import Readout, describe, heading, smaller
from svmstudio.kernels import KERNELS, Kernel
from svmstudio.solver import COST, Model

KERNEL_TIP = "The kernel K(x, z) says how alike two points are. It decides what shapes the boundary can take."


class ModelPanel(Panel):
    title = "Model"

    def __init__(self, document: Document, edits: ModelEdits) -> None:
        super().__init__(document)
        self._edits = edits
        self._shown: Model | None = None
        self.kernel = Choice({name: kind.title for name, kind in KERNELS.items()}, edits.choose_kernel)
        self.formula = Readout(align=Qt.AlignmentFlag.AlignCenter)
        self.formula.setFont(smaller(self.font()))
        self.parameters: dict[str, ParameterControl] = {}
        self.cost = ParameterControl(COST, document, edits.set_cost)
        self.loss = Choice(LOSS_TITLES, edits.choose_loss)
        self.switches = {switch.name: QCheckBox(switch.title) for switch in SWITCHES}
        self._parameter_rows = QVBoxLayout()

        self.column.addWidget(heading(self.title))
        self._add_choice("Kernel", self.kernel, KERNEL_TIP)
        self.column.addWidget(self.formula)
        self.column.addLayout(self._parameter_rows)
        self.column.addWidget(self.cost)
        self._add_choice("Loss", self.loss, LOSS_TIP)
        for switch in SWITCHES:
            box = self.switches[switch.name]
            describe(box, switch.title, switch.tip)
            box.clicked.connect(lambda _=False, switch=switch: edits.toggle(switch))
            self.column.addWidget(box)
        # At once, not paced: a control must agree with the hand that moves it.
        document.scene_changed.connect(self.refresh)
        document.notice_changed.connect(self._restore)
        self.refresh()

    def refresh(self) -> None:
        model, shown = self.document.scene.model, self._shown
        if model is shown:
            return
        self._shown = model
        if not shown or shown.kernel.name != model.kernel.name:
            self._build_parameters(model.kernel)
        if not shown or shown.kernel != model.kernel:
            self.formula.show_text(f"K(x, z) = {model.kernel.formula()}")
            describe(self.formula, "Kernel formula", f"{self.formula.text()}\n{model.kernel.describe()}")
        for parameter, value in model.kernel.settings().items():
            self.parameters[parameter.name].show_value(value)
        self.cost.show_value(model.cost)
        self.loss.show_choice(model.loss)
        self.loss.setEnabled(not model.hard_margin)
        self._restore()

    def _restore(self) -> None:
        """A box ticks itself when clicked, even where the edit is then refused."""
        for switch in SWITCHES:
            self.switches[switch.name].setChecked(switch.is_on(self.document.scene.model))

    def _add_choice(self, name: str, choice: Choice, tip: str) -> None:
        label, row = QLabel(name), QHBoxLayout()
        label.setMinimumWidth(self.fontMetrics().horizontalAdvance("degree"))
        for widget in (label, choice):
            describe(widget, name, tip)
        row.addWidget(label)
        row.addWidget(choice, 1)
        self.column.addLayout(row)

    def _build_parameters(self, kernel: Kernel) -> None:
        self.kernel.show_choice(kernel.name)
        for control in self.parameters.values():
            control.field.blockSignals(True)  # What is half typed in it was meant for the old kernel.
            control.hide()
            control.deleteLater()
        self.parameters = {
            each.name: ParameterControl(each, self.document, partial(self._edits.set_parameter, each.name))
            for each in kernel.parameters
        }
        before: QWidget = self.kernel
        for control in self.parameters.values():
            self._parameter_rows.addWidget(control)
            self.setTabOrder(before, control.slider)
            self.setTabOrder(control.slider, control.field)
            before = control.field
        align_labels([*self.parameters.values(), self.cost])
