"""The commands that export or copy a plot. The dialog is loaded on first use, so that launch stays quick."""

import threading
from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from svmstudio.app.document.document import Document, layers_on
from svmstudio.app.files import recent
from svmstudio.app.files.images.clipboard import Clipping
from svmstudio.app.widgets.actions import Action, Entry
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.export.figure import Figure, Subject, screen_options
from svmstudio.figure.export.panels import grid_around, whole_subject
from svmstudio.figure.paint.plot import Plot
from svmstudio.scene.style_edits import restyled


def entries(document: Document, canvas: Canvas, bars: Plot) -> Iterator[Entry]:
    action = partial(Action, menu="File", section=2)
    yield action(
        "export",
        text="&Export Image…",
        run=partial(export, canvas, document, with_scene=True),
        shortcut="Ctrl+E",
        tip="Save the figure as PNG, SVG or PDF",
    )
    yield action(
        "copy_image", text="&Copy Image", run=partial(copy, canvas, document), shortcut="Ctrl+Shift+C"
    )
    of_bars = partial(action, enabled=lambda: not (bars.parentWidget() or bars).isHidden())
    yield of_bars("export_bars", text="Export α and ξ &Bars…", run=partial(export, bars, document))
    yield of_bars("copy_bars", text="Copy α and ξ Bars", run=partial(copy, bars, document))


def export(plot: Plot, document: Document, with_scene: bool = False) -> None:
    from svmstudio.app.files.images.dialog import ExportDialog

    if not _is_current(plot, document):
        return
    results = document.results
    scene = document.scene if with_scene and not results.answer_hidden else None
    folder = document.path.parent if document.path else recent.folder()
    with whole_subject(plot, document.scene) as subject:
        dialog = ExportDialog(subject, plot.window(), scene, folder, results.solution, results.loo)
        dialog.exec()
    dialog.deleteLater()
    if style := dialog.delivered_style:
        document.edit("Title and Caption", partial(restyled, heading=style.heading, errors=style.errors))
    if dialog.written:
        document.notify(f"Exported {dialog.written.name}.")


def copy(plot: Plot, document: Document) -> None:
    if _is_current(plot, document):
        with whole_subject(plot, document.scene) as subject:
            copy_to_clipboard(subject, lambda: document.notify("The picture is on the clipboard."))


def _is_current(plot: Plot, document: Document) -> bool:
    """Whether the result is up to date. An exported picture is never dimmed, so it could mislead."""
    results = document.results
    if document.in_gesture:  # The solution may be only partly checked, and a sweep would run on meanwhile.
        document.notify("The picture is still changing. Try again when the drag or the sweep has ended.")
    elif results.pending or (isinstance(plot, Canvas) and plot.drawing.solution is not results.solution):
        document.notify("The solution is still being computed. Try again when it is shown.")
    elif (grid := grid_around(plot)) and not grid.is_current():
        document.notify("A panel or a pinned boundary is still being computed. Try again when it is shown.")
    elif isinstance(plot, Canvas) and document.overlay_lags():
        document.notify("The explorer is still drawing on the canvas. Try again when it has finished.")
    elif results.diagnosing and "loo" in layers_on(document):
        document.notify("The LOO errors are still being computed. Wait for them, or switch their layer off.")
    else:
        return True
    return False


class _ClipboardRelay(QObject):
    """Carries an image from a worker to the clipboard, which only the GUI thread may touch."""

    painted = Signal(object)
    copied = Signal()

    def __init__(self, parent: QObject | None) -> None:
        super().__init__(parent)
        self.painted.connect(self._deliver)

    def _deliver(self, clipping: Clipping) -> None:
        clipping.copy()
        self.copied.emit()
        self.deleteLater()


def copy_to_clipboard(plot: Subject, when_copied: Callable[[], None] | None = None) -> None:
    """Copy the plot as it is on screen, with no cursor or selection. It is painted in the background."""
    figure, relay = Figure(plot, screen_options(plot)), _ClipboardRelay(QGuiApplication.instance())
    if when_copied:
        relay.copied.connect(when_copied)
    threading.Thread(target=lambda: relay.painted.emit(Clipping.of(figure)), name="copy").start()
