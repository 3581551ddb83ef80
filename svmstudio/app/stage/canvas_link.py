"""Keeps the canvas showing the document. Each new solution is rasterised on a worker before it is shown."""

import time
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from svmstudio.app.document.document import Document
from svmstudio.app.document.results import DRAG_PATIENCE, EDIT_PATIENCE, STALE_AFTER_MS, Overdue
from svmstudio.common.progress import Progress
from svmstudio.figure.canvas.backdrop import Backdrop
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.canvas.point_layers import paint_weights
from svmstudio.kernels.gram.definiteness import Indefinite
from svmstudio.machines import Description

# If a boundary takes less processor time than this, edited points wait for it, and both are painted in one
# frame. The clock would mislead, because a paint that does not wait slows the solve.
QUICK_SECONDS = 0.025
HOLD_MS = 35
# A hand that has been still for this long gets the exact picture, even if the button is still down.
STILL_MS = 300


class CanvasLink(QObject):
    shown = Signal()
    """The canvas was given another solution or leave-one-out result."""
    refined = Signal()
    """The canvas went from drafts back to exact pictures."""

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._document, self._results, self._canvas = document, document.results, canvas
        self._requested: Description | None = None
        """The newest solution that was handed to the renderer."""
        self._error: Exception | None = None
        self._quick = True
        self._hold = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._hold.timeout.connect(self._release)
        self._still = QTimer(self, singleShot=True, interval=STILL_MS)
        self._still.timeout.connect(self._refine)
        self._backdrop_due = Overdue(self, self._dim)
        self._renderer = self._results.solving.worker(self._results.turns)
        self._renderer.finished.connect(self._rendered)
        self._renderer.failed.connect(document.report)
        self._reframe()
        document.reframed.connect(self._reframe)
        document.scene_changed.connect(self._scene_changed)
        document.selection_changed.connect(self._show_selection)
        document.view_changed.connect(self._show_view)
        document.gesture_ended.connect(self._refine)
        self._results.changed.connect(self._follow)
        canvas.view_changed.connect(self._store_bounds)
        canvas.field_outdated.connect(self._redraw)

    @property
    def settled(self) -> bool:
        """Whether the canvas shows the solution of the scene in this view. In a gesture a draft counts."""
        return not (self._busy or (self._canvas.draft and not self._document.in_gesture))

    @property
    def _busy(self) -> bool:
        return self._results.pending or self._renderer.busy

    def _reframe(self) -> None:
        view = self._document.scene.view
        self._clear()
        self._show_counterexample(None)
        self._canvas.set_layers(view.layers)
        self._canvas.set_view(view.bounds)
        self._store_bounds()

    def _clear(self) -> None:
        self._requested, self._quick = None, True
        self._renderer.cancel()
        self._backdrop_due.arrive()
        self._canvas.show_solution(None)
        self._show_points()
        self._release()

    def _draft(self) -> None:
        self._canvas.set_draft(True)
        self._still.stop()

    def _refine(self) -> None:
        self._still.stop()
        if self._canvas.draft:
            self._canvas.set_draft(False)
            if not self._results.pending:
                self._render(0)
            self.refined.emit()

    def _scene_changed(self) -> None:
        scene, before = self._document.scene, self._canvas.drawing.scene
        # A slider moves no point, so there is nothing to paint until its solution comes or is late.
        sliding = self._document.in_gesture and scene.points is before.points
        if not (self._requested and self._results.pending and (self._quick or sliding)):
            self._release()
        elif not self._hold.isActive():
            self._hold.start(STALE_AFTER_MS if sliding else HOLD_MS)
            self._canvas.hold_paint(True)
        if not self._document.in_gesture:
            self._refine()
        elif self._results.pending:
            self._draft()
        self._show_points()

    def _release(self) -> None:
        self._hold.stop()
        self._canvas.hold_paint(False)

    def _show_points(self) -> None:
        self._canvas.show_scene(self._document.scene)
        self._show_selection()

    def _show_selection(self) -> None:
        self._canvas.show_selection(self._document.selection)

    def _show_view(self) -> None:
        view = self._document.scene.view
        if view.pair != self._canvas.drawing.scene.view.pair:
            self._show_points()
        if view.layers is not None:
            self._canvas.set_layers(view.layers)

    def _store_bounds(self) -> None:
        self._document.set_view(replace(self._document.scene.view, bounds=self._canvas.bounds))

    def _follow(self) -> None:
        shown = self._results.shown
        if shown.description is None:
            if self._requested:
                self._clear()
        elif shown.description is not self._requested:
            self._requested = shown.description
            # A picture that is dimmed stays so until it is replaced.
            self._backdrop_due.expect(waited=STALE_AFTER_MS / 1000 if self._canvas.stale else 0)
            self._render(DRAG_PATIENCE if self._document.in_gesture else EDIT_PATIENCE)
        self._show_counterexample(shown.error)
        self._dim()
        self._show_loo()

    def _redraw(self) -> None:
        if self._requested:
            drawn = self._canvas.backdrop
            # Pause the analysis during a pan or a zoom, but not for a resize, as when an explorer opens.
            if not drawn or drawn.request.frame.size == self._canvas.drawing.frame.size:
                self._results.make_way()
            if self._document.in_gesture:
                self._draft()
            self._render(DRAG_PATIENCE / 4)

    def _render(self, patience: float) -> None:
        if description := self._requested:
            request, asked = self._canvas.field_request(), time.perf_counter()
            earlier, training = self._canvas.backdrop, self._results.training

            def render(progress: Progress) -> tuple[Backdrop, float, float]:
                began = time.thread_time() - (training.effort if training else 0)
                return request.render(description, progress, earlier), asked, time.thread_time() - began

            self._renderer.submit(render, patience)

    def _rendered(self, rendered: tuple[Backdrop, float, float]) -> None:
        backdrop, asked, effort = rendered
        description, waited = backdrop.description, time.perf_counter() - asked
        self._quick = effort < QUICK_SECONDS or not backdrop.request.draft
        self._backdrop_due.arrive()
        if description is not self._requested:
            self._backdrop_due.expect(waited)
        if self._canvas.draft and not self._busy:
            self._still.start()
        self._release()
        self._canvas.show_solution(description, backdrop)
        self._dim()
        self._show_loo()

    def _dim(self) -> None:
        self._canvas.set_stale(self._results.shown.stale or self._backdrop_due.late)

    def _show_counterexample(self, error: Exception | None) -> None:
        if error is not self._error:
            self._error = error
            weights = error.counterexample.weights if isinstance(error, Indefinite) else None
            paint = None if weights is None else partial(paint_weights, weights)
            self._canvas.set_overlay("counterexample", paint)

    def _show_loo(self) -> None:
        shown, drawing = self._results.shown, self._canvas.drawing
        if self._results.following and not shown.diagnostics_stale and drawing.solution:
            loo = shown.loo_by_point
        else:
            loo = shown.loo if shown.diagnostics and shown.diagnostics.solution is drawing.solution else None
        if loo is not drawing.loo:
            self._canvas.show_loo(loo)
        self.shown.emit()
