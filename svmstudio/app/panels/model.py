"""The kernel, its parameters, C and the switches."""

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLabel

from svmstudio.app.document import Document
from svmstudio.app.model_edits import CUSTOM, LOSS_TIP, LOSS_TITLES, SWITCHES, ModelEdits
from svmstudio.app.panels.kernel_parameters import KernelParameters
from svmstudio.app.panels.panel import Panel
from svmstudio.app.widgets.choice import Choice
from svmstudio.app.widgets.formula import Formula
from svmstudio.app.widgets.kernel_editor import KernelEditor
from svmstudio.app.widgets.parameter_control import ParameterControl, align_labels
from svmstudio.app.widgets.text import describe, heading
from svmstudio.kernels import KERNELS, Kernel
from svmstudio.kernels.latex import latex_pieces
from svmstudio.solver import COST, Model

KERNEL_TIP = "The kernel K(x, z) says how alike two points are. It decides what shapes the boundary can take."


class ModelPanel(Panel):
    title = "Model"

    def __init__(self, document: Document, edits: ModelEdits) -> None:
        super().__init__(document)
        self._edits = edits
        self._shown: Model | None = None
        titles = {name: kind.title for name, kind in KERNELS.items()} | {CUSTOM: "Custom…"}
        self.kernel = Choice(titles, edits.choose_kernel)
        self.editor = KernelEditor(edits.write_kernel)
        self.formula = Formula(document, most_lines=4)
        self._sliders = KernelParameters(document, edits.set_parameter)
        self.cost = ParameterControl(COST, document, edits.set_cost)
        self.loss = Choice(LOSS_TITLES, edits.choose_loss)
        self.switches = {switch.name: QCheckBox(switch.title) for switch in SWITCHES}

        self.column.addWidget(heading(self.title))
        self._add_choice("Kernel", self.kernel, KERNEL_TIP)
        for widget in (self.editor, self.editor.message, self.formula, self._sliders, self.cost):
            self.column.addWidget(widget)
        self._add_choice("Loss", self.loss, LOSS_TIP)
        for switch in SWITCHES:
            box = self.switches[switch.name]
            describe(box, switch.title, switch.tip)
            box.clicked.connect(lambda _=False, switch=switch: edits.toggle(switch))
            self.column.addWidget(box)
        # At once, not paced: a control must agree with the hand that moves it.
        document.scene_changed.connect(self.refresh)
        document.notice_changed.connect(self._restore)
        document.gesture_ended.connect(self.editor.fit_height)
        edits.kind_chosen.connect(self._kind_chosen)
        self.refresh()

    @property
    def parameters(self) -> dict[str, ParameterControl]:
        return self._sliders.controls

    def refresh(self) -> None:
        model, shown = self.document.scene.model, self._shown
        if model is shown:
            return
        self._shown = model
        if not shown or shown.kernel != model.kernel:
            self._show_kernel(model.kernel, afresh=not shown or shown.kernel.name != model.kernel.name)
        self._show_kind()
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

    def _show_kernel(self, kernel: Kernel, afresh: bool) -> None:
        self.formula.show_formula(latex_pieces(kernel), f"K(x, z) = {kernel.formula()}")
        describe(self.formula, "Kernel formula", f"{self.formula.text()}\n{kernel.describe()}")
        self.editor.show_kernel(kernel)
        if self._sliders.show_kernel(kernel, self.editor, afresh):
            align_labels([*self.parameters.values(), self.cost])

    def _show_kind(self) -> None:
        """The editor stays open while it is in use, even on a kernel that the list has too."""
        kind = self._edits.kind
        self.kernel.show_choice(kind)
        self.editor.setVisible(kind == CUSTOM)

    def _kind_chosen(self) -> None:
        self._show_kind()
        if self._edits.kind == CUSTOM:
            self.editor.setFocus()
            self.editor.moveCursor(QTextCursor.MoveOperation.End)
