"""Figures with no window: for the command line and for notebooks."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from svmstudio.analysis.generalisation.quoted_errors import quoted_errors
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.canvas.pins import SolvedPin, show_pins
from svmstudio.figure.export.figure import Figure
from svmstudio.figure.export.options import ExportOptions
from svmstudio.figure.paint.lettering import waiting
from svmstudio.machines import LeaveOneOut, Trained, leave_one_out
from svmstudio.scene import Scene

NOTEBOOK = ExportOptions(720, 540, dpi=96)


@contextmanager
def _application() -> Iterator[None]:
    if QApplication.instance():
        yield
        return
    # Windows and macOS need no display server, and only their own platforms find their fonts.
    platform = [] if sys.platform in ("win32", "darwin") else ["-platform", "offscreen"]
    application = QApplication(["svmstudio", *platform])
    try:
        yield
    finally:
        # An offscreen application left running would keep this process from ever opening a window.
        if platform:
            application.shutdown()


@contextmanager
def hidden_canvas() -> Iterator[Canvas]:
    with _application(), waiting():
        canvas = Canvas()
        try:
            yield canvas
        finally:
            canvas.deleteLater()
            QApplication.sendPostedEvents(canvas, QEvent.Type.DeferredDelete)  # No event loop may be running.


def figure_of(
    canvas: Canvas,
    scene: Scene,
    solution: Trained | None,
    loo: LeaveOneOut | None,
    options: ExportOptions,
    label: str = "",
    errors: Sequence[str] = (),
) -> Figure:
    """Lay out `scene`, with its own view and layers, on a `canvas` that is not on screen."""
    canvas.show_scene(scene)
    canvas.set_view(scene.view.bounds)
    canvas.set_layers(scene.view.layers)
    canvas.show_solution(scene.describe(solution) if solution else None)
    canvas.show_loo(loo)
    show_pins(canvas, [SolvedPin.of(pin) for pin in scene.pins if options.answer])
    return Figure(canvas, replace(options, legend=options.legend and canvas.legend_shown), label, errors)


def image_bytes(
    scene: Scene, solution: Trained | None, extension: str, options: ExportOptions, embed: bool
) -> bytes:
    """The file that the window would export for `scene`, with the scene's own view and layers."""
    with hidden_canvas() as canvas:
        loo = leave_one_out(solution) if solution and "loo" in (scene.view.layers or ()) else None
        wanted = scene.style.errors if options.caption else ()
        errors = quoted_errors(scene, solution, wanted, loo=loo) if solution else []
        figure = figure_of(canvas, scene, solution, loo, options, errors=errors)
        return figure.encode(extension, scene if embed else None)


def png_bytes(scene: Scene, solution: Trained) -> bytes:
    """A picture sized for a notebook."""
    return image_bytes(scene, solution, "png", NOTEBOOK, embed=False)
