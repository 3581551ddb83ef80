"""Keeps the solution, and what follows from it, in step with the scene."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from svmstudio.app.answers import Answer, Drawing, Reading, Review, reviewing
from svmstudio.app.lanes import Lane
from svmstudio.common.errors import NoSolution
from svmstudio.common.progress import Progress
from svmstudio.machines import ClassPair, Description, LeaveOneOut, Trained, describe
from svmstudio.scene import Scene

STALE_AFTER_MS = 100
# How long a solve may take in all once a newer edit waits. A drag is patient, so that results keep coming.
DRAG_PATIENCE, EDIT_PATIENCE = 1.0, 0.1
# Analysis resumes once the hand has rested this long.
REST_MS = 120


class Overdue(QTimer):
    """Tells when something awaited has taken long enough for its predecessor to be dimmed."""

    def __init__(self, parent: QObject, on_late: Callable[[], None]) -> None:
        super().__init__(parent, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self.late = False
        self.timeout.connect(self._expire)
        self.timeout.connect(on_late)

    def expect(self, waited: float = 0.0) -> None:
        if not (self.late or self.isActive()):
            remaining = STALE_AFTER_MS - round(1000 * waited)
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
    """The answer, the review or their staleness changed."""
    failed = Signal(Exception)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.solving = Lane("solve", self)
        self.analysis = Lane("analysis", self)
        """Cancelled by every edit, and asleep while the boundary is awaited or the hand moves."""
        self.drawing: Callable[[], Drawing | None] = lambda: None
        """Asked at each request for what to draw on the worker, straight after the solve."""
        self.answer: Answer | None = None
        """The newest one. During a drag it can be a step behind the scene."""
        self.review: Review | None = None
        self.concealed = False
        """While it is set, `solution`, `loo` and `reading` tell nothing, nor does whatever follows them."""
        self._scene = Scene()
        self._start: Trained | None = None
        self._streaming = False
        self._pair: ClassPair | None = None
        self._description: Description | None = None
        self._solver, self._reviewer = self.solving.worker(), self.analysis.worker()
        self._solver.finished.connect(self._answered)
        self._solver.failed.connect(self._crashed)
        self._reviewer.advanced.connect(self._review_advanced)
        self._reviewer.finished.connect(self._reviewed)
        self._reviewer.failed.connect(self._review_crashed)
        self._answer_due = Overdue(self, self.changed.emit)
        self._review_due = Overdue(self, self.changed.emit)
        self._rest = QTimer(self, singleShot=True, interval=REST_MS)
        self._rest.timeout.connect(self._resume_analysis)

    @property
    def pending(self) -> bool:
        return self.answer is None or self.answer.scene is not self._scene or self._solver.busy

    @property
    def reviewing(self) -> bool:
        return self._reviewer.busy

    @property
    def stale(self) -> bool:
        return self._answer_due.late

    @property
    def solution(self) -> Trained | None:
        """The solution of the scene exactly as it is now."""
        return self.answer.solution if self.answer and not (self.pending or self.concealed) else None

    @property
    def loo(self) -> LeaveOneOut | None:
        """The leave-one-out result of `solution`."""
        return self.review.loo if self.review and self.review.solution is self.solution else None

    @property
    def reading(self) -> Reading:
        answer = self.answer
        scene = answer.scene if answer and not self.stale else self._scene
        if self.concealed:
            return Reading(scene, None, None, self.stale, False)
        return Reading(scene, self._description, self.review, self.stale, self._review_due.late)

    def show_pair(self, pair: ClassPair | None) -> None:
        """Read the vote through this pair's machine. Nothing is trained again."""
        if pair != self._pair:
            self._pair = pair
            self._describe()
            self.changed.emit()

    def activity(self) -> tuple[str, float | None] | None:
        """The work that is taking a noticeable time, and the share of it that is done."""
        if self.stale:
            return "Solving", self._solver.share
        if self._review_due.late and self._reviewer.busy and not self.analysis.paused:
            return "Leave-one-out", self._reviewer.share
        return None

    def request(self, scene: Scene, streaming: bool = False) -> None:
        self._scene, self._streaming = scene, streaming
        self._pair = scene.view.pair
        self.analysis.cancel()
        self.analysis.set_paused(True)
        job = partial(self._solve, scene, self.drawing(), time.monotonic(), streaming)
        self._solver.submit(job, DRAG_PATIENCE if streaming else EDIT_PATIENCE)
        self._answer_due.expect()
        self._review_due.expect()

    def come_to_rest(self) -> None:
        """The gesture has ended, so an answer that was only updated during it gets the full test."""
        self._streaming = False
        if self.answer and self.answer.solution and not (self.pending or self.answer.solution.fully_tested):
            self.request(self._scene)

    def conceal(self, concealed: bool) -> None:
        if concealed != self.concealed:
            self.concealed = concealed
            self.changed.emit()

    def forget(self) -> None:
        """Drop all that is known, because the next scene has nothing to do with the last."""
        self.solving.cancel()
        self.answer = self.review = self._start = self._description = None

    def make_way(self) -> None:
        """Keep analysis asleep a little longer: the user is moving something."""
        self.analysis.set_paused(True)
        self._rest.start()

    def close(self) -> None:
        self.analysis.close()
        self.solving.close()

    def _solve(
        self, scene: Scene, drawing: Drawing | None, asked: float, moving: bool, progress: Progress
    ) -> Answer:
        """Runs on the solve lane."""
        began = time.monotonic()
        try:
            solution = self._start = scene.retrain(self._start, moving, progress)
        except NoSolution as refusal:
            # Without its traceback, which would keep the solver's arrays alive.
            return Answer(scene, asked, error=refusal.with_traceback(None))
        describe(solution, scene.class_names).prepare()
        backdrop = drawing.render(solution, progress) if drawing else None
        return Answer(scene, asked, solution, backdrop=backdrop, seconds=time.monotonic() - began)

    def _answered(self, answer: Answer) -> None:
        self.answer = answer
        self._describe()
        self._answer_due.arrive()
        if self.pending:
            self._answer_due.expect(waited=time.monotonic() - answer.asked)
        elif self._streaming:
            self.make_way()
        elif not self._rest.isActive():
            self._resume_analysis()
        if answer.solution is None:
            self.review = None
            self._review_due.arrive()
        elif not self.pending:
            self._reviewer.submit(partial(reviewing, answer.solution, answer.scene.class_names))
        self.changed.emit()
        if not self._streaming:
            self.come_to_rest()

    def _describe(self) -> None:
        answer = self.answer
        solved = answer and answer.solution
        self._description = (
            describe(solved, answer.scene.class_names, self._pair) if answer and solved else None
        )

    def _crashed(self, error: Exception) -> None:
        if not self._solver.busy:
            self._start = None
            self._answered(Answer(self._scene, time.monotonic(), error=error))
        else:
            self.failed.emit(error)

    def _resume_analysis(self) -> None:
        if not self.pending:
            self.analysis.set_paused(False)

    def _review_advanced(self, review: Review) -> None:
        # The old count stays on show, to be dimmed in its turn, so that a quick review does not flicker.
        if self.review is None or self._review_due.late:
            self.review = review
            self.changed.emit()

    def _reviewed(self, review: Review | None) -> None:
        self.review = review
        self._review_due.arrive()
        self.changed.emit()

    def _review_crashed(self, error: Exception) -> None:
        self._reviewed(None)
        self.failed.emit(error)
