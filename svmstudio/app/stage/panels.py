"""Keeps the panels that are not chosen showing the document. `Results` trains the chosen one."""

import time
from collections.abc import Generator
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, QTimer

from svmstudio.app.document.document import Document
from svmstudio.app.document.notices import describe_error
from svmstudio.app.document.results import DRAG_PATIENCE, EDIT_PATIENCE, Overdue, Training, train_scene
from svmstudio.app.stage.canvas_link import CanvasLink
from svmstudio.app.stage.pins import Pins
from svmstudio.common.errors import NoSolution
from svmstudio.common.progress import Progress
from svmstudio.figure.canvas.backdrop import Backdrop, FieldRequest
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.canvas.panels import PanelGrid
from svmstudio.figure.canvas.pins import show_pins
from svmstudio.machines import LeaveOneOut, Trained, leave_one_out
from svmstudio.scene import Scene
from svmstudio.scene.comparing import choose_panel

# Panels that are ready within this many seconds are shown together, which takes one paint.
TOGETHER_SECONDS = 0.2


@dataclass(frozen=True)
class Drawn:
    training: Training
    backdrop: Backdrop | None


class PanelsLink(QObject):
    def __init__(self, document: Document, grid: PanelGrid, link: CanvasLink, pins: Pins) -> None:
        super().__init__(grid)
        self._document, self._results, self._grid, self._pins = document, document.results, grid, pins
        self._trainings: dict[int, Training] = {}
        """Each panel's newest result. The worker adds to it, so a cancelled job loses no finished solve."""
        self._drawn: dict[int, Drawn] = {}
        self._loo: dict[Trained, LeaveOneOut | None] = {}
        self._on_show: Scene | None = None
        self._hidden = False
        self._stale: frozenset[int] = frozenset()
        self._trainer = self._results.solving.worker(self._results.turns)
        self._diagnoser = self._results.analysis.worker()
        self._trainer.advanced.connect(self._show)
        self._trainer.finished.connect(self._finish)
        self._diagnoser.finished.connect(self._diagnosed)
        for worker in (self._trainer, self._diagnoser):
            worker.failed.connect(document.report)
        self._due = Overdue(self, self._show_points)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._submit)
        grid.panel_added.connect(self._adopt)
        grid.heading_clicked.connect(self.choose)
        link.shown.connect(self._show_state)
        link.refined.connect(self._soon.start)
        pins.changed.connect(self._show_pins)
        document.reframed.connect(self._forget)
        document.scene_changed.connect(self._scene_changed)
        document.view_changed.connect(self._view_changed)
        document.selection_changed.connect(self._show_selection)
        document.gesture_ended.connect(self._submit)
        self._results.changed.connect(self._follow_chosen)
        self._scene_changed()

    @property
    def settled(self) -> bool:
        return not (self._soon.isActive() or self._trainer.busy or self._diagnoser.busy)

    def choose(self, index: int) -> None:
        if index != self._grid.chosen:
            if (training := self._trainings.get(index)) and training.solution:
                self._results.start_from(training.solution)
            self._document.edit("Choose a Panel", partial(choose_panel, index=index))

    def _others(self) -> dict[int, Canvas]:
        return {index: each for index, each in enumerate(self._grid.canvases) if index != self._grid.chosen}

    def _adopt(self, canvas: Canvas) -> None:
        canvas.field_outdated.connect(self._soon.start)
        show_pins(canvas, self._pins.shown)

    def _forget(self) -> None:
        self._trainer.cancel()
        self._due.arrive()
        self._on_show = None
        self._trainings, self._drawn, self._loo = {}, {}, {}
        for canvas in self._grid.others:
            canvas.show_solution(None)
            self._grid.show_reason(canvas, "")

    def _scene_changed(self) -> None:
        grid, scene = self._grid, self._document.scene
        if not (grid.settings or scene.panels):
            return
        count, chosen, before = len(grid.settings), grid.chosen, grid.canvas.drawing.scene
        grid.split_for(scene)
        if count != len(grid.settings):
            self._forget()
        elif chosen != grid.chosen:
            self._swap(chosen, grid.chosen)
        moving = self._document.in_gesture and self._results.pending and len(scene) == len(before)
        if not (moving and self._drawn) or self._due.late:
            self._show_points()
        self._submit()

    def _swap(self, old: int, new: int) -> None:
        """The one canvas has moved to another panel, so it trades pictures with that panel's own."""
        canvas, left, entered = self._grid.canvas, self._grid.others[old], self._grid.others[new]
        left.show_solution(canvas.drawing.description, canvas.backdrop)
        self._grid.show_reason(left, self._grid.reason(canvas))
        canvas.show_solution(entered.drawing.description, entered.backdrop)
        self._drawn.pop(old, None)

    def _view_changed(self) -> None:
        view = self._document.scene.view
        for canvas in self._others().values():
            canvas.set_layers(view.layers)
            if canvas.drawing.scene.view.pair != view.pair:
                self._show_points()
                self._soon.start()

    def _follow_chosen(self) -> None:
        if self._grid.settings and self._results.training and not self._results.pending:
            self._trainings[self._grid.chosen] = self._results.training
        if self._hidden != self._results.answer_hidden:
            self._hidden = self._results.answer_hidden
            self._forget()
            self._submit()
        shown = self._results.shown
        reason = (
            describe_error(shown.error) if self._grid.settings and shown.error and not self._hidden else ""
        )
        self._grid.show_reason(self._grid.canvas, reason)
        self._show_state()

    def _submit(self) -> None:
        self._soon.stop()
        if (others := self._others()) and not self._hidden:
            scene, moving = self._document.scene, self._document.in_gesture
            for canvas in others.values():
                canvas.set_draft(self._grid.canvas.draft)
            wanted = {index: (scene.panel(index), each.field_request()) for index, each in others.items()}
            job = partial(_draw_panels, wanted, self._trainings, dict(self._drawn), moving)
            self._trainer.submit(job, DRAG_PATIENCE if moving else EDIT_PATIENCE)
            self._due.expect()

    def _finish(self, drawn: dict[int, Drawn]) -> None:
        self._due.arrive()
        if self._trainer.busy:
            self._due.expect(time.perf_counter() - min(each.training.asked for each in drawn.values()))
        self._show(drawn)

    def _show(self, drawn: dict[int, Drawn]) -> None:
        for index, canvas in self._others().items():
            if (new := drawn.get(index)) and new is not self._drawn.get(index):
                self._drawn[index] = new
                canvas.show_solution(new.training.description, new.backdrop)
                self._grid.show_reason(
                    canvas, describe_error(new.training.error) if new.training.error else ""
                )
        self._show_points()

    def _show_points(self) -> None:
        scene = self._document.scene
        if scene is not self._on_show:
            self._on_show = scene
            for index, canvas in self._others().items():
                canvas.show_scene(scene.panel(index))
                canvas.set_layers(scene.view.layers)
            self._grid.share_view()
        self._show_selection()
        self._show_state()

    def _show_selection(self) -> None:
        for canvas in self._others().values():
            canvas.show_selection(self._document.selection)

    def _show_pins(self) -> None:
        for canvas in self._grid.others:
            show_pins(canvas, self._pins.shown)

    def _show_state(self) -> None:
        """Dim the panels that are late, and bring the leave-one-out errors and the headings up to date."""
        grid, others = self._grid, self._others()
        if not others:
            return
        stale = {grid.chosen} if self._results.shown.stale else set()
        for index, canvas in others.items():
            drawing, drawn = canvas.drawing, self._drawn.get(index)
            if self._due.late and not (drawn and drawn.training.scene.trains_like(drawing.scene)):
                stale.add(index)
            canvas.set_stale(index in stale)
            if (loo := self._loo.get(drawing.solution) if drawing.solution else None) is not drawing.loo:
                canvas.show_loo(loo)
        self._stale = frozenset(stale)
        if self._document.in_gesture:
            self._document.pacer.request(self._show_headings)
        else:
            self._show_headings()
        if "loo" in grid.canvas.layers and self.settled:
            solutions = [each for canvas in others.values() if (each := canvas.drawing.solution)]
            if not self._loo.keys() >= set(solutions):
                self._diagnoser.submit(partial(_leave_out, solutions, self._loo))

    def _show_headings(self) -> None:
        self._grid.show_headings(self._stale)

    def _diagnosed(self, loo: dict[Trained, LeaveOneOut | None]) -> None:
        self._loo = loo
        self._show_state()


def _draw_panels(
    wanted: dict[int, tuple[Scene, FieldRequest]],
    trainings: dict[int, Training],
    drawn: dict[int, Drawn],
    moving: bool,
    progress: Progress,
) -> Generator[dict[int, Drawn], None, dict[int, Drawn]]:
    """Train and rasterise each panel, unless what is known already serves."""
    ready: dict[int, Drawn] = {}
    started = time.perf_counter()
    for index, (scene, request) in wanted.items():
        training, old = trainings.get(index), drawn.get(index)
        solution = training.solution if training else None
        if (
            training
            and training.scene.trains_like(scene)
            and (moving or not solution or solution.fully_tested)
        ):
            training = training.following(scene, scene.view.pair)
        else:
            training = train_scene(scene, solution, started, moving, progress)
        trainings[index], found, backdrop = training, training.description, old.backdrop if old else None
        if not (backdrop and backdrop.description is found and backdrop.request == request):
            backdrop = request.render(found, progress, backdrop) if found else None
        ready[index] = Drawn(training, backdrop)
        if time.perf_counter() - started > TOGETHER_SECONDS:
            yield dict(ready)
    return ready


def _leave_out(
    solutions: list[Trained], known: dict[Trained, LeaveOneOut | None], progress: Progress
) -> dict[Trained, LeaveOneOut | None]:
    return {each: known[each] if each in known else _loo_or_none(each, progress) for each in solutions}


def _loo_or_none(solution: Trained, progress: Progress) -> LeaveOneOut | None:
    try:
        return leave_one_out(solution, progress)
    except NoSolution:
        return None
