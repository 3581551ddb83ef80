"""What all explorers share."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QHideEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QGraphicsOpacityEffect,
    QHBoxLayout,
    QLabel,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.document.notices import describe_error
from svmstudio.app.explorers.base.computation import Computation
from svmstudio.app.explorers.base.overlay import Overlay
from svmstudio.app.explorers.base.scopes import SCOPES
from svmstudio.app.explorers.base.settings import Setting, restore, settings_in
from svmstudio.app.files.images import pictures
from svmstudio.app.panels.panel import Panel
from svmstudio.app.widgets.text import Readout, plain_label
from svmstudio.common.arrays import Indices
from svmstudio.common.errors import Refusal
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.canvas.picture import STALE_OPACITY
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.paint.drawing import Paint
from svmstudio.figure.paint.legend import Key
from svmstudio.figure.paint.plot import Plot
from svmstudio.figure.paint.theme import Theme
from svmstudio.machines import Description, Solution, describe
from svmstudio.scene import Scene

AnyPlot = TypeVar("AnyPlot", bound=Plot)


class Explorer(Panel):
    """An explorer shows controls, plots and a summary. Connect each control's signal to `changed`."""

    adjusted = Signal()
    """One of the `settings` may have changed."""
    summary_lines = 3
    follows_hand = True
    """Whether its job is quick enough on a small scene to run several times a second during a drag."""
    scope = SCOPES["C-SVM"]
    """The machines that this explorer applies to. The catalogue sets it, and others get no job."""

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document)
        self.canvas = canvas
        self.plots: list[Plot] = []
        self._settings: dict[str, Setting] = {}
        self._defaults: dict[str, Any] = {}
        self.rows: Indices = np.arange(0)
        """The indices of the scene's points that `solution` was trained on, as of the latest `plan`."""
        self.computation = Computation(document.results, self)
        self.summary = Readout(self.summary_lines)
        self.summary.show_text("Computing…")
        self.message = plain_label()
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.hide()
        self._body, self._controls = QWidget(), QVBoxLayout()
        self._overlay: Overlay | None = None
        self._dimming = QGraphicsOpacityEffect(self._body, opacity=STALE_OPACITY)
        self._dimming.setEnabled(False)
        self._body.setGraphicsEffect(self._dimming)
        self.figures = QVBoxLayout(self._body)
        self.figures.setContentsMargins(0, 0, 0, 0)
        self.figures.setSpacing(2)
        self.figures.addWidget(self.summary)
        self.column.setContentsMargins(12, 0, 12, 4)
        self.column.addLayout(self._controls)
        self.column.addWidget(self._body, 1)
        self.column.addWidget(self.message, 1)
        self.computation.delivered.connect(self._show_outcome)
        self.computation.state_changed.connect(self._dim)
        document.results.stepped.connect(self._step_with_hand)
        self.follow(
            document.scene_changed,
            document.results.changed,
            document.selection_changed,
            document.view_changed,
        )

    # Methods that an explorer defines

    def inputs(self, scene: Scene) -> tuple:
        """Return everything that the result depends on. It is recomputed when any of this changes."""
        return scene.points, scene.classes, scene.model, self.scope.by_pair and scene.view.pair

    def plan(self, scene: Scene) -> Job:
        """Return the worker's job, which must touch no widget. A `Refusal` is shown in place of the plots."""
        raise NotImplementedError

    def present(self, result: Any) -> None:
        """Show a new result, partial or final."""
        raise NotImplementedError

    def annotate(self, result: Any) -> None:
        """Show what the result does not depend on, such as the selection. It runs often, so keep it fast."""

    def forget(self) -> None:
        """Drop what the user did that is not a setting, such as a running animation. Lessons call it."""

    # Methods that an explorer uses

    @property
    def solution(self) -> Solution:
        """The two-class machine, or that of the chosen pair, for use in `plan`."""
        return self.description.subject

    @property
    def drafting(self) -> bool:
        """Whether the hand is moving, so that a coarser picture will do. To use it, list it in `inputs`."""
        return self.document.results.following

    @property
    def selected(self) -> Indices:
        """The selected points, as indices into `rows`."""
        selection = self.document.selection
        return np.searchsorted(self.rows, selection[np.isin(selection, self.rows)])

    def select(self, among_rows: ArrayLike) -> None:
        self.document.select(self.rows[np.asarray(among_rows, np.intp)])

    @property
    def description(self) -> Description:
        """The description of the scene's solution, for use in `plan`. If there is none, it refuses."""
        training = self.document.results.training
        if training and (found := training.description):
            return (
                found if self.scope.by_pair or not found.pair else describe(found.trained, found.class_names)
            )
        raise Refusal(
            describe_error(training.error) if training and training.error else "There is no solution yet."
        )

    def add_controls(self, *controls: QWidget | str) -> None:
        """Add a row of controls, in which a string becomes a label."""
        row = QHBoxLayout()
        for control in controls:
            if isinstance(control, str):
                control = QLabel(control)
                control.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
            row.addWidget(control)
        self._controls.addLayout(row)

    def add_plot(self, plot: AnyPlot, stretch: int = 1, into: QBoxLayout | None = None) -> AnyPlot:
        """Put `plot` under the others, or `into` a layout. It is exported by its accessible name."""
        if into is None:
            self.figures.insertWidget(self.figures.count() - 1, plot, stretch)
        else:
            into.addWidget(plot, stretch)
        self.plots.append(plot)
        if isinstance(plot, Chart):  # A drag is one undo step, and a lesson judges only where it ends.
            plot.pressed.connect(self.document.begin_gesture)
            plot.released.connect(self.document.end_gesture)
        plot.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for text, send in (("Export…", pictures.export), ("Copy", pictures.copy)):
            action = QAction(text, plot)
            action.triggered.connect(lambda _=False, send=send: self._send(plot, send))
            plot.addAction(action)
        return plot

    def set_overlay(self, paint: Paint | None, keys: Callable[[Theme], list[Key]] = lambda theme: []) -> None:
        """Draw on the canvas while this explorer is open. `paint` runs again only when the view changes."""
        self._overlay = Overlay(paint) if paint else None
        self.canvas.set_overlay("explorer", self._overlay)
        self.canvas.set_overlay_keys(keys)
        self.document.overlay_lags = lambda: self._overlay is not None and not self._finished

    def add_setting(self, name: str, read: Callable[[], Any], write: Callable[[Any], object]) -> None:
        """Let lessons set a state that no control holds, such as an angle. Call `changed` when it changes."""
        self._settings[name] = Setting(read, write)

    def changed(self, *_: object) -> None:
        self._outdated()
        self.adjusted.emit()

    # Methods for lessons

    def note_defaults(self) -> None:
        """Find the controls, and take their present values as the defaults. The pane calls this once."""
        found = dict(settings_in(self))
        self._settings = {
            name: each for name, each in found.items() if name not in self._settings
        } | self._settings
        for name, setting in self._settings.items():
            self._defaults[name] = setting.read()
            if setting.changed:
                setting.changed.connect(self.adjusted)

    @property
    def settings(self) -> dict[str, Any]:
        """Those that differ from their defaults. Lessons hold their names, so these must not change."""
        values = {name: setting.read() for name, setting in self._settings.items()}
        return {name: value for name, value in values.items() if value != self._defaults[name]}

    def restore(self, settings: Mapping[str, Any]) -> None:
        """Take these settings, and the defaults for all others."""
        self.forget()
        restore(self._settings, self._defaults, settings)

    def hide_readouts(self, hidden: bool) -> None:
        """Hide the headline, the summary and the controls' readings, which could give an answer away."""
        for readout in self.findChildren(Readout):
            readout.conceal(hidden)

    @property
    def result(self) -> Any:
        return self.computation.result

    @property
    def current(self) -> bool:
        """Whether there is a result, even a partial one, that belongs to the present inputs."""
        return self.result is not None and self.computation.current

    @property
    def settled(self) -> bool:
        """Whether the result that is shown is final and belongs to the present scene."""
        return self._finished and self.document.pacer.idle

    @property
    def _finished(self) -> bool:
        return self.computation.complete and self.computation.follows(self.inputs(self.document.scene))

    def refresh(self) -> None:
        if self.isVisible():
            scene = self.document.scene
            if self.follows_hand and self.document.results.following:
                self.computation.keep_pace(self.inputs(scene))
            else:
                self.computation.update(self.inputs(scene), lambda: self._plan(scene))
            self._annotate()

    def _step_with_hand(self) -> None:
        if self.follows_hand and self.isVisible() and (training := self.document.results.training):
            scene = training.scene
            self.computation.step(self.inputs(scene), lambda: self._plan(scene), training.asked)

    def showEvent(self, event: Any) -> None:
        self.refresh()
        if self.computation.complete:
            self._show_outcome()

    def hideEvent(self, event: QHideEvent) -> None:
        self.computation.stop()
        self.set_overlay(None)

    def _plan(self, scene: Scene) -> Job:
        self.scope.check(scene)
        pair = self.scope.by_pair and scene.chosen_pair
        self.rows = np.flatnonzero(np.isin(scene.classes, pair)) if pair else np.arange(len(scene))
        return self.plan(scene)

    def _show_outcome(self) -> None:
        problem = self.computation.problem
        self.message.setText(describe_error(problem) if problem else "")
        self.message.setVisible(bool(problem))
        self._body.setVisible(not problem)
        if problem:
            self.set_overlay(None)
        else:
            self.present(self.result)
            self._annotate()

    def _annotate(self) -> None:
        if self.current:
            self.annotate(self.result)

    def _dim(self) -> None:
        stale = self.computation.stale
        self._dimming.setEnabled(stale)
        if self._overlay and self._overlay.stale != stale:
            self._overlay.stale = stale
            self.canvas.set_overlay("explorer", self._overlay)

    def _send(self, plot: Plot, send: Callable[[Plot, Document], None]) -> None:
        if self.settled:
            send(plot, self.document)
        else:
            self.document.notify("The explorer is still computing. Try again when it has finished.")
