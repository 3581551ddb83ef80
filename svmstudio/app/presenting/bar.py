"""The few controls that stay on screen in presenter mode."""

import math
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QMenu, QSizePolicy, QToolButton, QVBoxLayout, QWidget

from svmstudio.analysis.parameters import settings_of
from svmstudio.app.document.document import Document
from svmstudio.app.document.model_edits import CUSTOM, KERNEL_TITLES, ModelEdits, set_value
from svmstudio.app.lessons.controller import Lessons
from svmstudio.app.widgets.controls import DropDown
from svmstudio.app.widgets.kernel_editor import KernelEditor
from svmstudio.app.widgets.parameter_control import ParameterControl
from svmstudio.app.widgets.styling import icon
from svmstudio.app.widgets.text import set_help
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.kernels import Kernel, Parameter

SLIDERS_IN_ROW, MOST_SLIDERS = 3, 8
AIDS = {"tool_pointer": "Pointer", "tool_pen": "Pen", "reveal": "Reveal"}


class PresenterBar(QWidget):
    def __init__(
        self,
        document: Document,
        edits: ModelEdits,
        canvas: Canvas,
        lessons: Lessons,
        menus: list[QAction],
        commands: dict[str, QAction],
    ) -> None:
        super().__init__()
        self._document, self._edits, self._canvas, self._lessons = document, edits, canvas, lessons
        self._listed: list[Parameter] = []
        self._shown: Kernel | None = None
        self.controls: dict[str, ParameterControl] = {}
        self.kernel = DropDown(KERNEL_TITLES, self._edits.choose_kernel)
        self.kernel.setAccessibleName("Kernel")
        self.kernel.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.editor = KernelEditor(self._edits.write_kernel, self._edits.read_kernel)
        self.play, self.menu, self.leave = QToolButton(), QToolButton(), QToolButton()
        self.play.setDefaultAction(commands["play_sweep"])
        self.play.setAccessibleName("Play sweep")
        self.play.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.play.defaultAction().setIcon(icon("play"))
        self.play.defaultAction().setIconVisibleInMenu(False)
        self.aids = {name: QToolButton() for name in AIDS}
        for name, button in self.aids.items():
            commands[name].setIconText(AIDS[name])
            button.setDefaultAction(commands[name])
            button.setAccessibleName(AIDS[name])
        popup = QMenu(self)
        popup.addActions(menus)
        self.menu.setMenu(popup)
        self.menu.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.menu.setText("Menu ▾")
        set_help(self.menu, "Menu", "All commands. Their shortcuts work here too.")
        self.leave.setText("Leave")
        set_help(self.leave, "Leave presenter mode", "Leave presenter mode (F5 or Esc)")

        self._sliders, row, column = QGridLayout(), QHBoxLayout(), QVBoxLayout(self)
        self._sliders.setHorizontalSpacing(24)
        self._sliders.setContentsMargins(14, 0, 14, 0)
        row.addWidget(self.kernel)
        row.addLayout(self._sliders, 1)
        row.addStretch()
        for button in (*self.aids.values(), self.play, self.menu, self.leave):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            row.addWidget(button)
        column.setContentsMargins(14, 6, 14, 6)
        column.addWidget(self.editor)
        column.addWidget(self.editor.message)
        column.addLayout(row)
        self.setAccessibleName("Presenter controls")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._document.scene_changed.connect(self._refresh)
        self._lessons.changed.connect(self._refresh)
        self._edits.kind_chosen.connect(self._kind_chosen)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        model = self._document.scene.model
        self.kernel.show_choice(self._edits.kind)
        free = not self._lessons.running  # A lesson's own pane has the controls that its step allows.
        self.kernel.setVisible(free)
        self.editor.setVisible(free and self._edits.kind == CUSTOM)
        if model.kernel != self._shown:
            self._shown = model.kernel
            self.editor.show_kernel(model.kernel)
        settings = settings_of(model)
        if (listed := list(settings)[:MOST_SLIDERS] if free else []) != self._listed:
            self._build(listed)
        for parameter in listed:
            self.controls[parameter.name].show_value(settings[parameter])

    def _build(self, parameters: list[Parameter]) -> None:
        for control in self.controls.values():
            control.discard()
        self._listed, self.controls = parameters, {}
        before: QWidget = self.kernel
        rows = math.ceil(len(parameters) / SLIDERS_IN_ROW)
        for index, parameter in enumerate(parameters):
            control = ParameterControl(
                parameter, self._document, partial(set_value, self._document, parameter)
            )
            self.controls[parameter.name] = control
            self._sliders.addWidget(control, *divmod(index, math.ceil(len(parameters) / rows)))
            control.field.returnPressed.connect(self._canvas.setFocus)
            control.follow_in_tab_order(before)
            before = control.field

    def _kind_chosen(self) -> None:
        self._refresh()
        if self.editor.isVisible():
            self.editor.setFocus()
