"""The menu entries that export the points table, the data and the script."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Worker
from svmstudio.app.files import prompts, recent
from svmstudio.app.files.prompts import Button
from svmstudio.app.widgets.actions import Action, Entry, Submenu
from svmstudio.common.progress import Progress
from svmstudio.files.atomic import write_atomically
from svmstudio.files.exports.data import data_csv, data_libsvm
from svmstudio.files.exports.points_table import table_csv, table_latex
from svmstudio.files.exports.script import python_script
from svmstudio.machines import LeaveOneOut, Trained, leave_one_out
from svmstudio.scene import Scene


@dataclass
class _ExportInputs:
    """A scene and the results known for it. Any missing result is computed on the export's worker."""

    scene: Scene
    known_solution: Trained | None
    known_loo: LeaveOneOut | None
    progress: Progress

    def solution(self) -> Trained:
        self.known_solution = self.known_solution or self.scene.solve(progress=self.progress)
        return self.known_solution

    def table(self) -> tuple[Scene, Trained, LeaveOneOut]:
        loo = self.known_loo or leave_one_out(self.solution(), self.progress)
        return self.scene, self.solution(), loo


@dataclass(frozen=True)
class _Export:
    name: str
    menu: str
    text: str
    kind: str
    ending: str
    content: Callable[[_ExportInputs], bytes]
    holds_answer: bool = True


EXPORTS = (
    _Export("table_csv", "export_table", "As &CSV…", "CSV", " table.csv", lambda m: table_csv(*m.table())),
    _Export("table_latex", "export_table", "As &LaTeX…", "LaTeX", ".tex", lambda m: table_latex(*m.table())),
    _Export(
        "data_csv",
        "export_data",
        "As &CSV…",
        "CSV",
        " data.csv",
        lambda m: data_csv(m.scene),
        holds_answer=False,
    ),
    _Export(
        "data_libsvm",
        "export_data",
        "As &LIBSVM…",
        "LIBSVM",
        ".libsvm",
        lambda m: data_libsvm(m.scene),
        holds_answer=False,
    ),
    _Export(
        "script",
        "File",
        "Export &Python Script…",
        "Python",
        ".py",
        lambda m: python_script(m.scene, m.solution()),
    ),
)


class TextExports:
    def __init__(self, window: QWidget, document: Document) -> None:
        self._window, self._document = window, document
        self._workers: list[Worker] = []

    def actions(self) -> list[Entry]:
        action = partial(Action, section=3, enabled=lambda: len(self._document.scene) > 0)
        return [
            Submenu("export_table", "File", "Export Points &Table", section=3),
            Submenu("export_data", "File", "Export &Data", section=3),
            *(action(f"export_{e.name}", e.menu, e.text, partial(self._export, e)) for e in EXPORTS),
        ]

    def may_abandon(self) -> bool:
        if not any(worker.busy for worker in self._workers):
            return True
        question = "An export is still running. Close without it?"
        return prompts.ask(self._window, question, Button.Close) == Button.Close

    def _export(self, export: _Export) -> None:
        document = self._document
        if export.holds_answer and document.results.answer_hidden:
            document.notify("The answer is hidden, and this export would give it away. Reveal it first.")
            return
        proposal = prompts.proposal_for(document.name, export.ending)
        path = prompts.path_to_write(self._window, f"Export as {export.kind}", export.kind, proposal)
        if path is None:
            return
        recent.set_folder(path.parent)
        inputs = partial(_ExportInputs, document.scene, document.results.solution, document.results.loo)

        def job(progress: Progress) -> Path:
            write_atomically(path, export.content(inputs(progress)))
            return path

        document.notify(f"Exporting {path.name}…")
        self._idle_worker().submit(job)

    def _idle_worker(self) -> Worker:
        """Find or make an idle worker, because a busy one would cancel its export to run the new one."""
        if all(worker.busy for worker in self._workers):
            worker = self._document.chores.worker()
            worker.finished.connect(lambda path: self._document.notify(f"Exported {path.name}."))
            worker.failed.connect(self._document.report)
            self._workers.append(worker)
        return next(worker for worker in self._workers if not worker.busy)
