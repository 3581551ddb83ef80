"""Trains the scene in the background after each edit, and then computes its leave-one-out error."""

import time
from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from svmstudio.app.document.lanes import Lane
from svmstudio.app.document.shown import Diagnostics, Shown
from svmstudio.app.document.turns import Turns
from svmstudio.common.errors import NoSolution
from svmstudio.common.progress import Progress
from svmstudio.machines import Description, LeaveOneOut, Trained, describe, leave_one_out
from svmstudio.scene import Scene

STALE_AFTER_MS = 100
# The seconds that a solve may take once a newer edit is waiting. A drag allows more, so that it shows some.
DRAG_PATIENCE, EDIT_PATIENCE = 1.0, 0.1
# Analysis resumes when the user has not moved anything for this long.
REST_MS = 120
# Up to this many points, quick analyses follow a moving hand. Each is asked at this interval whether it is
# ready for its next step, and is dimmed only once it has fallen about two steps behind.
MOST_POINTS_FOLLOWED, FOLLOW_MS = 200, 25
STALE_WHILE_FOLLOWING_MS = 300
# With fewer classes a frame is so light that leave-one-out delays it less by running beside it.
CLASSES_TAKING_TURNS = 6


@dataclass(frozen=True)
class Training:
    """The result of training one scene: a description of its solution, or the reason why it has none."""

    scene: Scene
    asked: float
    description: Description | None = None
    error: Exception | None = None
    effort: float = 0.0
    """The processor time that the solution took, in seconds."""

    @property
    def solution(self) -> Trained | None:
        return self.description.trained if self.description else None

    def following(self, scene: Scene, pair: tuple[int, int] | None) -> "Training":
        """This result for `scene`, which may differ only in what needs no training, such as a name."""
        found = self.description
        if found and (found.pair, found.class_names) != (pair, scene.class_names):
            found = describe(found.trained, scene.class_names, pair)
        return (
            self
            if scene is self.scene and found is self.description
            else replace(self, scene=scene, description=found)
        )


def train_scene(
    scene: Scene, start: Trained | None, asked: float, moving: bool, progress: Progress
) -> Training:
    """Runs on the solve lane."""
    began = time.thread_time()
    try:
        description = scene.describe(scene.retrain(start, moving, progress))
    except NoSolution as refusal:
        # Drop the traceback, which would keep the solver's arrays alive.
        return Training(scene, asked, error=refusal.with_traceback(None))
    description.prepare()
    return Training(scene, asked, description, effort=time.thread_time() - began)


class Overdue(QTimer):
    """A timer that fires when a new result is so late that the old one should be dimmed."""

    def __init__(self, parent: QObject, on_late: Callable[[], None]) -> None:
        super().__init__(parent, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self.late = False
        self.timeout.connect(self._expire)
        self.timeout.connect(on_late)

    def expect(self, waited: float = 0.0, following: bool = False) -> None:
        if not (self.late or self.isActive()):
            remaining = (STALE_WHILE_FOLLOWING_MS if following else STALE_AFTER_MS) - round(1000 * waited)
            self.late = remaining <= 0
            if not self.late:
                self.start(remaining)

    def arrive(self) -> None:
        self.stop()
        self.late = False

    def _expire(self) -> None:
        self.late = True


class Results(QObject):
    changed = Signal()
    """`shown` changed."""
    failed = Signal(Exception)
    stepped = Signal()
    """While `following`, a worker that has rested may now start an urgent analysis of `training`."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.solving = Lane("solve", self)
        self.analysis = Lane("analysis", self)
        """New points or a new model cancel this lane. It is paused during a solve and a drag.

        While `following`, its urgent jobs go on.
        """
        self.turns = Turns()
        """While `following` a vote of many classes, training, drawing and leave-one-out take these."""
        self.training: Training | None = None
        """The newest result of training. During a drag it can be a step behind the scene."""
        self._diagnostics: Diagnostics | None = None
        self._hiders: set[str] = set()
        self._scene = Scene()
        self._submitted = False
        """Whether the solver has been given the points and the model of `_scene`."""
        self._start: Trained | None = None
        self._streaming = False
        self._pair: tuple[int, int] | None = None
        self._solver, self._diagnoser = self.solving.worker(self.turns), self.analysis.worker(self.turns)
        self._solver.finished.connect(self._trained)
        self._solver.failed.connect(self._crashed)
        self._diagnoser.advanced.connect(self._diagnostics_advanced)
        self._diagnoser.finished.connect(self._diagnosed)
        self._diagnoser.failed.connect(self._diagnostics_crashed)
        self._training_due = Overdue(self, self.changed.emit)
        self._diagnostics_due = Overdue(self, self.changed.emit)
        self._rest = QTimer(self, singleShot=True, interval=REST_MS)
        self._rest.timeout.connect(self._resume_analysis)
        self._steps = QTimer(self, interval=FOLLOW_MS, timerType=Qt.TimerType.PreciseTimer)
        self._steps.timeout.connect(self._step)
        self._diagnosed_from: Training | None = None

    @property
    def following(self) -> bool:
        """Whether a gesture is changing a small scene, in which it adds and removes no points."""
        return self._steps.isActive()

    @property
    def pending(self) -> bool:
        return self.training is None or self.training.scene is not self._scene or self._solver.busy

    @property
    def diagnosing(self) -> bool:
        """Whether leave-one-out is running, or waits for the next step of a drag."""
        return self._diagnoser.busy or (self.following and self._undiagnosed)

    @property
    def shown(self) -> Shown:
        training, stale = self.training, self._training_due.late
        scene = training.scene if training and not stale else self._scene
        description, error = (training.description, training.error) if training else (None, None)
        absence = "solving…" if stale or not training else "" if description else "no solution"
        if self.answer_hidden:  # The notes and the pinned boundaries could give the answer away too.
            return Shown(scene, absence or "the answer is hidden", error=error, stale=stale)
        return Shown(
            scene,
            absence,
            description,
            error,
            self._diagnostics,
            self._scene.pins,
            self._scene.notes,
            stale,
            self._diagnostics_due.late,
        )

    @property
    def solution(self) -> Trained | None:
        """The solution on show, if it is that of the scene exactly as it is now."""
        return None if self.pending else self.shown.solution

    @property
    def loo(self) -> LeaveOneOut | None:
        """The leave-one-out result of `solution`."""
        diagnostics = self._diagnostics
        return diagnostics.loo if diagnostics and diagnostics.solution is self.solution else None

    def show_pair(self, pair: tuple[int, int] | None) -> None:
        """Show the machine of this pair of classes, or the whole vote for None. Nothing is retrained."""
        if pair != self._pair:
            self._pair = pair
            self._follow_scene()
            self.changed.emit()

    def start_from(self, solution: Trained) -> None:
        """Warm-start the next training from `solution`, which is known to suit it."""
        self._start = solution

    def activity(self) -> tuple[str, float | None] | None:
        """The work that is taking a noticeable time, and the share of it that is done."""
        if self._training_due.late:
            return "Solving", self._solver.share
        if self._diagnostics_due.late and self._diagnoser.busy and not self.analysis.paused:
            return "Leave-one-out", self._diagnoser.share
        return None

    def request(self, scene: Scene, streaming: bool = False) -> None:
        """Train `scene`, unless it has the points and the model of the last one."""
        unchanged = self._submitted and scene.trains_like(self._scene)
        if not (streaming and len(self._scene) == len(scene) <= MOST_POINTS_FOLLOWED):
            self._stop_following(resume=unchanged)
        elif not (unchanged or self.following):
            self._steps.start()
            self.turns.wanted = len(scene.present_classes) >= CLASSES_TAKING_TURNS
        self._scene, self._streaming = scene, streaming
        self._pair = scene.view.pair
        if unchanged:
            self._follow_scene()
            self.changed.emit()
        else:
            self._submit()

    def _submit(self) -> None:
        self._submitted = True
        self.analysis.cancel(spare_urgent=self.following)
        self.analysis.set_paused(True)
        job = partial(self._solve, self._scene, time.perf_counter(), self._streaming)
        self._solver.submit(job, DRAG_PATIENCE if self._streaming else EDIT_PATIENCE)
        self._training_due.expect()
        self._diagnostics_due.expect(following=self.following)

    def _step(self) -> None:
        training = self.training
        if training and len(training.scene) == len(self._scene):
            if self._diagnoser.rested and self._undiagnosed:
                self._submit_diagnosis()
            self.stepped.emit()

    def _stop_following(self, resume: bool) -> None:
        """With `resume`, no solve will follow, so the analyses must catch up by themselves."""
        if self.following:
            self._steps.stop()
            self.turns.wanted = False
            if resume and self._undiagnosed and not self.pending:
                self._submit_diagnosis()

    @property
    def _undiagnosed(self) -> bool:
        found, solution = self._diagnostics, self.training and self.training.solution
        return bool(solution) and not (found and found.solution is solution and (found.loo or found.refusal))

    def _submit_diagnosis(self) -> None:
        if (training := self.training) and training.solution:
            self._diagnosed_from = training
            job = partial(_diagnose, training.solution, training.scene.class_names)
            self._diagnoser.submit(job, urgent=self.following)

    def come_to_rest(self) -> None:
        """Call this when a gesture ends. It fully certifies a solution that was only partly checked."""
        self._streaming, followed = False, self.following
        self._stop_following(resume=True)
        solution = self.training and self.training.solution
        if solution and not (self.pending or solution.fully_tested):
            self._submit()
        if followed:
            self.changed.emit()

    @property
    def answer_hidden(self) -> bool:
        return bool(self._hiders)

    def hide_answer(self, hidden: bool, by: str = "game") -> None:
        """Leave the solution, and all that would reveal it, out of `shown` while anything hides it."""
        if hidden != (by in self._hiders):
            self._hiders ^= {by}
            self.changed.emit()

    def forget(self) -> None:
        """Discard all results, because the next scene is unrelated to the last."""
        self.solving.cancel()
        self.training = self._diagnostics = self._start = None
        self._submitted = False

    def make_way(self) -> None:
        """Keep the analysis paused a little longer, because the user is moving something."""
        self.analysis.set_paused(True)
        self._rest.start()

    def close(self) -> None:
        self._steps.stop()
        self.analysis.close()
        self.solving.close()

    def _solve(self, scene: Scene, asked: float, moving: bool, progress: Progress) -> Training:
        training = train_scene(scene, self._start, asked, moving, progress)
        self._start = training.solution or self._start
        return training

    def _trained(self, training: Training) -> None:
        self.training = training
        self._follow_scene()
        self._training_due.arrive()
        if self.pending:
            self._training_due.expect(waited=time.perf_counter() - training.asked)
        elif self._streaming:
            self.make_way()
        elif not self._rest.isActive():
            self._resume_analysis()
        if training.solution is None:
            self._diagnoser.cancel()
            self._diagnostics = None
            self._diagnostics_due.arrive()
        elif not (self.pending or self.following):
            self._submit_diagnosis()
        self.changed.emit()
        if not self._streaming:
            self.come_to_rest()

    def _follow_scene(self) -> None:
        if training := self.training:
            scene = self._scene if training.scene.trains_like(self._scene) else training.scene
            self.training = training.following(scene, self._pair)

    def _crashed(self, error: Exception) -> None:
        if not self._solver.busy:
            self._start = None
            self._trained(Training(self._scene, time.perf_counter(), error=error))
        else:
            self.failed.emit(error)

    def _resume_analysis(self) -> None:
        if not self.pending:
            self.analysis.set_paused(False)

    def _diagnostics_advanced(self, diagnostics: Diagnostics) -> None:
        # Keep showing the old error count until it is overdue, so that a quick recount does not flicker.
        if self._diagnostics is None or (self._diagnostics_due.late and not self.following):
            self._diagnostics = diagnostics
            self.changed.emit()

    def _diagnosed(self, diagnostics: Diagnostics | None) -> None:
        self._diagnostics = diagnostics
        self._diagnostics_due.arrive()
        if (source := self._diagnosed_from) and not source.scene.trains_like(self._scene):
            self._diagnostics_due.expect(time.perf_counter() - source.asked, self.following)
        self.changed.emit()

    def _diagnostics_crashed(self, error: Exception) -> None:
        self._diagnosed(None)
        self.failed.emit(error)


def _diagnose(
    solution: Trained, class_names: tuple[str, ...], progress: Progress
) -> Generator[Diagnostics, None, Diagnostics]:
    diagnostics = Diagnostics(solution, describe(solution, class_names).ambiguous())
    yield diagnostics
    try:
        return replace(diagnostics, loo=leave_one_out(solution, progress))
    except NoSolution as refusal:
        return replace(diagnostics, refusal=refusal.with_traceback(None))
