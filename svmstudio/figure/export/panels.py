"""Compared panels as one figure: a legend, and under it each panel with its heading."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication

from svmstudio.common.errors import NoSolution, Refusal
from svmstudio.common.progress import Progress
from svmstudio.common.wording import counted
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.canvas.panel_headings import Heading, paint_reason
from svmstudio.figure.canvas.panels import Cell, PanelGrid, at_limits
from svmstudio.figure.canvas.pins import SolvedPin, show_pins
from svmstudio.figure.export.options import ExportOptions
from svmstudio.figure.paint.frame import bounds_of, spare_room, within_limits
from svmstudio.figure.paint.looks import Looks
from svmstudio.figure.paint.plot import ExportLayout, Plot, Recording
from svmstudio.figure.paint.recording import PaintCall, replay
from svmstudio.figure.paint.theme import LIGHT, Theme
from svmstudio.machines import Description, LeaveOneOut, leave_one_out
from svmstudio.machines.description import CAPTION_SEPARATOR
from svmstudio.scene import Scene
from svmstudio.scene.comparing import without_panels


@dataclass(frozen=True)
class PanelResult:
    description: Description | None = None
    loo: LeaveOneOut | None = None
    reason: str = ""
    """Why there is no solution."""


def solve_panels(scene: Scene, progress: Progress) -> list[PanelResult]:
    """Solve each panel. If none has a solution, refuse with the first one's reason."""
    results = []
    for panel in map(scene.panel, range(len(scene.panel_models))):
        try:
            solution = panel.solve(progress=progress)
        except NoSolution as refusal:
            results.append(PanelResult(reason=str(refusal)))
        else:
            loo = leave_one_out(solution, progress) if "loo" in (scene.view.layers or ()) else None
            results.append(PanelResult(panel.describe(solution), loo))
    if not any(each.description for each in results):
        raise Refusal(f"No panel has a solution. {results[0].reason}")
    return results


def usual_options(scene: Scene) -> ExportOptions:
    """A size that suits the rows and columns of the scene's panels."""
    assert scene.panels
    rows, columns = scene.panels.rows, scene.panels.columns
    return ExportOptions(
        200 + 700 * columns, 260 + 580 * rows, text_size=0.85 if len(scene.panels) < 5 else 0.7
    )


class ComparisonSubject:
    """A `Subject` for a `Figure`. It has canvases of its own, so an export never disturbs the window's."""

    def __init__(self, scene: Scene, results: Sequence[PanelResult], theme: Theme, size: QSize) -> None:
        self._scene, self._size, self._reasons = scene, size, [each.reason for each in results]
        self.grid = grid = PanelGrid(Canvas(theme=theme))
        grid.split_for(scene)
        pins = [SolvedPin.of(pin) for pin in scene.pins]
        for index, (canvas, result) in enumerate(zip(grid.canvases, results, strict=True)):
            canvas.show_scene(scene.panel(index))
            canvas.set_layers(scene.view.layers)
            canvas.show_solution(result.description)
            canvas.show_loo(result.loo)
            show_pins(canvas, pins if any(each.description for each in results) else ())
        self.theme, self.heading = grid.canvas.theme, grid.canvas.heading
        self.has_legend, self.legend_shown = grid.canvas.has_legend, grid.canvas.legend_shown

    def size(self) -> QSize:
        return self._size

    def caption(self, errors: Sequence[str] = ()) -> str:
        """What all the panels have in common. The `errors` are the chosen panel's, and are named so."""
        grid = self.grid
        found = [each for canvas in grid.canvases if (each := canvas.drawing.description)]
        if not found:
            return ""
        kernels = {each.trained.model.kernel for each in found}
        parts = [
            *([f"K(x, z) = {kernels.pop().formula()}"] if len(kernels) == 1 else []),
            *(text for text in found[0].settings() if all(text in each.settings() for each in found)),
            counted(len(self._scene), "point"),
            *([f"at {grid.settings[grid.chosen]}: {', '.join(errors)}"] if errors else []),
        ]
        return CAPTION_SEPARATOR.join(parts)

    def record(self, layout: ExportLayout) -> Recording:
        grid, canvases = self.grid, self.grid.canvases
        for plot in (grid.masthead, *canvases):
            plot.set_theme(layout.theme)
        grid.masthead.set_looks(Looks.of(self._scene))
        if not layout.answer:
            return self._record_question(layout)
        grid.fill_masthead("", layout.legend, drawn_only=True)
        scene, scaling = self._scene, self._scene.model.scaling
        view = scene.view.bounds or bounds_of(scene.points, scaling)
        if layout.exact or not scene.view.bounds:
            view = within_limits(view, scene.style.limits)
        spare = partial(spare_room, view, scaling=scaling, exact=at_limits(scene, view))
        top, cells = grid.lay_out(layout.size, spare)
        placed = [(top.topLeft(), grid.masthead.record(replace(layout, size=top.size())))]
        placed += [
            (cell.canvas.topLeft(), self._record(canvas, layout, cell.canvas, fill=True))
            for canvas, cell in zip(canvases, cells, strict=True)
        ]
        steps: list[PaintCall] = [partial(_replay_at, *each) for each in placed]
        theme = grid.canvas.theme
        words = zip(cells, grid.headings_for(cells, theme), self._reasons, strict=True)
        steps += [partial(_paint_words, *each, theme) for each in words]
        return Recording(steps, top.top())

    def _record(self, canvas: Canvas, layout: ExportLayout, rect: QRect, fill: bool) -> Recording:
        canvas.set_view(self._scene.view.bounds)
        return canvas.record(replace(layout, size=rect.size(), fill=fill))

    def _record_question(self, layout: ExportLayout) -> Recording:
        """Without their solutions the panels are all alike, so one stands for them."""
        self.grid.split_for(without_panels(self._scene))
        try:
            return self._record(self.grid.canvas, layout, QRect(QPoint(), layout.size), layout.fill)
        finally:
            self.grid.split_for(self._scene)


@contextmanager
def comparison(
    scene: Scene, results: Sequence[PanelResult], theme: Theme = LIGHT, size: QSize | None = None
) -> Iterator[ComparisonSubject]:
    subject = ComparisonSubject(scene, results, theme, size or QSize())
    try:
        yield subject
    finally:
        subject.grid.deleteLater()
        QApplication.sendPostedEvents(
            subject.grid, QEvent.Type.DeferredDelete
        )  # No event loop may be running.


def grid_around(plot: Plot) -> PanelGrid | None:
    grid = plot.parentWidget()
    return grid if isinstance(grid, PanelGrid) else None


@contextmanager
def whole_subject(plot: Plot, scene: Scene) -> Iterator[Plot | ComparisonSubject]:
    """`plot`, or all the panels of `scene` if it is one of them."""
    grid = grid_around(plot)
    if not (grid and grid.settings):
        yield plot
        return
    results = [
        PanelResult(each.drawing.description, each.drawing.loo, grid.reason(each)) for each in grid.canvases
    ]
    with comparison(scene, results, plot.theme, grid.size()) as subject:
        yield subject


def _replay_at(corner: QPoint, recording: Recording, painter: QPainter, progress: Progress) -> None:
    painter.translate(corner)
    replay(recording.steps, painter, progress)


def _paint_words(
    cell: Cell, heading: Heading, reason: str, theme: Theme, painter: QPainter, _: Progress
) -> None:
    heading.paint(painter, QRectF(cell.heading), theme)
    if reason:
        paint_reason(painter, reason, QRectF(cell.plane), theme)
