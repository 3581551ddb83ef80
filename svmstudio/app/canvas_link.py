"""Keeps the canvas showing the document."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer

from svmstudio.app.answers import Answer
from svmstudio.app.document import Document
from svmstudio.app.results import DRAG_PATIENCE
from svmstudio.figure.canvas import Canvas
from svmstudio.figure.weight_marks import paint_weights
from svmstudio.kernels.gram.definiteness import Indefinite

# Where answers come this fast, moved points wait for their boundary and the two are painted as one frame.
QUICK_SECONDS = 0.015
HOLD_MS = 25


class CanvasLink(QObject):
    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._document, self._results, self._canvas = document, document.results, canvas
        self.shown: Answer | None = None
        self._answer: Answer | None = None
        self._count = 0
        self._loo: object = None
        self._stale = self._concealed = False
        self._hold = QTimer(self, singleShot=True, interval=HOLD_MS, timerType=Qt.TimerType.PreciseTimer)
        self._hold.timeout.connect(self._show_points)
        self._redrawer = self._results.solving.worker()
        self._redrawer.finished.connect(self._show_answer)
        self._redrawer.failed.connect(document.report)
        self._results.drawing = canvas.field_request
        self._reframe()
        document.reframed.connect(self._reframe)
        document.scene_changed.connect(self._scene_changed)
        document.selection_changed.connect(self._show_selection)
        document.view_changed.connect(self._show_view)
        self._results.changed.connect(self._results_changed)
        canvas.view_changed.connect(self._store_bounds)
        canvas.field_outdated.connect(self._redraw)

    @property
    def settled(self) -> bool:
        """Whether the canvas shows the final picture of the scene and the view."""
        return not (self._results.pending or self._redrawer.busy)

    def _reframe(self) -> None:
        view = self._document.scene.view
        self.shown = self._answer = None
        self._canvas.show_solution(None)
        self._show_counterexample(None)
        self._show_points()
        self._canvas.set_layers(view.layers)
        self._canvas.set_view(view.bounds)
        self._store_bounds()

    def _scene_changed(self) -> None:
        quick = self._answer and self._answer.solution and self._answer.seconds < QUICK_SECONDS
        # Hit tests go by the canvas's points, so it must never number them differently from the document.
        if not quick or len(self._document.scene) != self._count:
            self._show_points()
        elif not self._hold.isActive():
            self._hold.start()

    def _show_points(self) -> None:
        self._hold.stop()
        self._count = len(self._document.scene)
        self._canvas.show_scene(self._document.scene)
        self._show_selection()

    def _show_selection(self) -> None:
        self._canvas.show_selection(self._document.selection)

    def _show_view(self) -> None:
        layers = self._document.scene.view.layers
        if self._document.scene.view.pair != self._canvas.drawing.scene.view.pair:
            self._show_points()
        if layers is not None and layers != self._canvas.layers:
            self._canvas.set_layers(layers)

    def _store_bounds(self) -> None:
        self._document.set_view(replace(self._document.scene.view, bounds=self._canvas.bounds))

    def _results_changed(self) -> None:
        answer = self._results.answer
        if self._concealed != self._results.concealed:
            self._concealed, self._loo = self._results.concealed, None
            self._canvas.show_solution(None)
            self._answer = None
        if answer and answer is not self._answer:
            self._answer = answer
            self._redrawer.cancel()
            if self._hold.isActive():
                self._show_points()
            if answer.backdrop or not answer.solution:
                self._show_answer(answer)
            if not answer.backdrop or answer.backdrop.request != self._canvas.field_request():
                self._redraw()
        if self._stale != self._results.stale:
            self._stale = self._results.stale
            self._canvas.set_stale(self._stale)
        self._show_loo()

    def _show_answer(self, answer: Answer) -> None:
        if self._concealed:
            answer = replace(answer, solution=None, backdrop=None)
        if not self.shown or answer.solution is not self.shown.solution:
            self._loo = None
        self.shown = answer
        self._canvas.show_solution(answer.solution, answer.backdrop)
        self._show_counterexample(answer.error)
        self._show_loo()

    def _show_counterexample(self, error: Exception | None) -> None:
        paint = (
            partial(paint_weights, error.counterexample.weights) if isinstance(error, Indefinite) else None
        )
        self._canvas.set_overlay("counterexample", paint)

    def _show_loo(self) -> None:
        review = self._results.review
        loo = review.loo if review and self.shown and review.solution is self.shown.solution else None
        if loo is not self._loo:
            self._loo = loo
            self._canvas.show_loo(loo)

    def _redraw(self) -> None:
        if (answer := self._answer) and (solution := answer.solution):
            request = self._canvas.field_request()
            drawn = self.shown.backdrop if self.shown else None
            # A pan or a zoom goes on. A new size, as when an explorer opens, must not keep that waiting.
            if not drawn or drawn.request.frame.size == request.frame.size:
                self._results.make_way()
            self._redrawer.submit(
                lambda progress: replace(answer, backdrop=request.render(solution, progress)),
                DRAG_PATIENCE / 4,
            )
