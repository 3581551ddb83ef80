"""The machine, the kernel with its parameters, and the settings that the machine reads."""

from collections.abc import Collection
from functools import partial

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLabel, QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.document.model_edits import (
    CUSTOM,
    KERNEL_TITLES,
    LOSS_TIP,
    LOSS_TITLES,
    MACHINE_CHOICES,
    MACHINE_TIP,
    SWITCHES,
    ModelEdits,
    choice_of,
)
from svmstudio.app.panels.class_costs import ClassCosts
from svmstudio.app.panels.panel import Panel
from svmstudio.app.panels.slider_list import KernelParameters
from svmstudio.app.widgets.controls import DropDown
from svmstudio.app.widgets.formula import Formula
from svmstudio.app.widgets.kernel_editor import KernelEditor
from svmstudio.app.widgets.parameter_control import ParameterControl, align_labels
from svmstudio.app.widgets.text import set_help
from svmstudio.figure.paint.typesetting import typeset_around_numbers
from svmstudio.kernels import Kernel
from svmstudio.kernels.latex import latex_pieces
from svmstudio.machines import COST, EPSILON, NU
from svmstudio.scene import Scene

KERNEL_TIP = "The kernel K(x, z) says how alike two points are. It decides what shapes the boundary can take."


class ModelPanel(Panel):
    title = "Model"

    def __init__(self, document: Document, edits: ModelEdits) -> None:
        super().__init__(document)
        self._edits = edits
        self._shown: Scene | None = None
        self._offered: Collection[str] | None = None
        self.machine = DropDown(
            {name: each.title for name, each in MACHINE_CHOICES.items()}, edits.choose_machine
        )
        set_help(self.machine, "Machine", MACHINE_TIP)
        self.kernel = DropDown(KERNEL_TITLES, edits.choose_kernel)
        self.editor = KernelEditor(edits.write_kernel, edits.read_kernel)
        self.formula = Formula(document, most_lines=4, typeset=typeset_around_numbers)
        self._sliders = KernelParameters(document, edits.set_parameter)
        self._sliders.grown.connect(self._align_labels)
        self.cost = ParameterControl(COST, document, edits.set_cost)
        self.nu, self.epsilon = (
            ParameterControl(each, document, partial(edits.set_number, each)) for each in (NU, EPSILON)
        )
        self.class_costs = ClassCosts(document, edits)
        self.loss = DropDown(LOSS_TITLES, edits.choose_loss)
        self.switches = {switch.name: QCheckBox(switch.title) for switch in SWITCHES}

        self._heading = self.add_heading(self.machine)
        self._parts: list[tuple[str, QWidget]] = [
            ("kernel", self._labelled("Kernel", self.kernel, KERNEL_TIP)),
            ("kernel", self.editor),
            ("kernel", self.editor.message),
            ("kernel", self.formula),
            ("parameters", self._sliders),
            ("C", self.cost),
            ("nu", self.nu),
            ("epsilon", self.epsilon),
            ("class_weights", self.class_costs),
            ("loss", self._labelled("Loss", self.loss, LOSS_TIP)),
            *self.switches.items(),
        ]
        for _, widget in self._parts:
            self.column.addWidget(widget)
        for switch in SWITCHES:
            box = self.switches[switch.name]
            set_help(box, switch.title, switch.tip)
            box.clicked.connect(lambda _=False, switch=switch: edits.toggle(switch))
        # These refresh at once, not through the pacer, because a control must follow the mouse.
        document.scene_changed.connect(self.refresh)
        document.notice_changed.connect(self._restore)
        document.gesture_ended.connect(self.editor.fit_height)
        edits.kind_chosen.connect(self._kind_chosen)
        self.refresh()

    @property
    def parameters(self) -> dict[str, ParameterControl]:
        return self._sliders.controls

    def offer(self, names: Collection[str]) -> None:
        """Show no heading, and only the controls with these names."""
        self._offered = names
        self._heading.hide()
        self._show_parts()

    def refresh(self) -> None:
        scene, before = self.document.scene, self._shown
        model, shown, self._shown = scene.model, before and before.model, scene
        regrouped = (
            not before or before.classes is not scene.classes or before.class_names != scene.class_names
        )
        if (
            model.class_weights
            and (regrouped or model is not shown)
            and self.class_costs.refresh(self.epsilon.field)
        ):
            self._align_labels()
        if model is shown:
            return
        if not shown or shown.kernel != model.kernel:
            self._show_kernel(model.kernel, afresh=not shown or shown.kernel.name != model.kernel.name)
        self._show_parts()
        self.machine.show_choice(choice_of(model))
        self.cost.show_value(model.cost if self._edits.reads("hard_margin") else model.C)
        self.nu.show_value(model.nu)
        self.epsilon.show_value(model.epsilon)
        self.loss.show_choice(model.loss)
        self.loss.setEnabled(not model.hard_margin)
        self._restore()

    def _restore(self) -> None:
        """Reset the controls, because a check box ticks itself even if the edit is then refused."""
        for switch in SWITCHES:
            self.switches[switch.name].setChecked(switch.is_on(self.document.scene.model))

    def _labelled(self, name: str, choice: DropDown, tip: str) -> QWidget:
        label, both = QLabel(name), QWidget()
        label.setMinimumWidth(self.fontMetrics().horizontalAdvance("degree"))
        row = QHBoxLayout(both)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(self.column.spacing())
        for widget in (label, choice):
            set_help(widget, name, tip)
            row.addWidget(widget, int(widget is choice))
        return both

    def _show_kernel(self, kernel: Kernel, afresh: bool) -> None:
        self.formula.show_formula(latex_pieces(kernel), f"K(x, z) = {kernel.formula()}")
        set_help(self.formula, "Kernel formula", f"{self.formula.text()}\n{kernel.explanation()}")
        self.editor.show_kernel(kernel)
        if self._sliders.show_kernel(kernel, self.editor, afresh):
            self._align_labels()

    def _align_labels(self) -> None:
        lists = (*self.parameters.values(), *self.class_costs.sliders.controls.values())
        align_labels([*lists, self.cost, self.nu, self.epsilon])

    def _show_parts(self) -> None:
        """Keep the editor open while it is in use, even if its kernel is also in the list."""
        edits, offered = self._edits, self._offered
        self.kernel.show_choice(edits.kind)
        needed = {
            self.editor: edits.kind == CUSTOM,
            self._sliders: bool(self.parameters),
            self.class_costs: bool(edits.model.class_weights),
        }
        for name, widget in (("machine", self.machine), *self._parts):
            if widget is not self.editor.message:  # The editor shows it when there is something to say.
                wanted = (
                    edits.reads(name) and needed.get(widget, True) and (offered is None or name in offered)
                )
                if wanted == widget.isHidden() or not self.isVisible():
                    widget.setVisible(wanted)

    def _kind_chosen(self) -> None:
        self._show_parts()
        if self._edits.kind == CUSTOM:
            self.editor.setFocus()
            self.editor.moveCursor(QTextCursor.MoveOperation.End)
