"""Exports or copies any plot. The exporting code is loaded on first use, since launch time counts."""

from svmstudio.app.document import Document
from svmstudio.app.layer_switches import layers_on
from svmstudio.figure.plot import Plot


def export(plot: Plot, document: Document, with_scene: bool = False) -> None:
    from svmstudio.app.export_dialog import export_plot

    if _is_current(document):
        folder = document.path.parent if document.path else None
        if path := export_plot(plot, plot.window(), document.scene if with_scene else None, folder):
            document.notify(f"Exported {path.name}.")


def copy(plot: Plot, document: Document) -> None:
    from svmstudio.figure.clipboard import copy_to_clipboard

    if _is_current(document):
        copy_to_clipboard(plot, lambda: document.notify("The picture is on the clipboard."))


def _is_current(document: Document) -> bool:
    """A picture is not dimmed, so it must not be taken of an outdated or unfinished result."""
    results = document.results
    if results.pending:
        document.notify("The solution is still being computed. Try again when it is shown.")
    elif results.reviewing and "loo" in layers_on(document):
        document.notify("The LOO errors are still being computed. Wait for them, or switch their layer off.")
    else:
        return True
    return False
