"""Keeps one explorer's result in step with its inputs, on the analysis lane."""

import time
from collections.abc import Callable, Generator
from copy import copy
from functools import partial
from types import MappingProxyType
from typing import Any, TypeVar

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from svmstudio.app.document.lanes import Job
from svmstudio.app.document.results import Overdue, Results
from svmstudio.common.arrays import frozen
from svmstudio.common.blas_threads import one_blas_thread
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress

FIRST_PARTIAL_MS, PARTIAL_INTERVAL_MS = 85, 250
"""The first partial result is shown just before the old result would be dimmed."""

Work = TypeVar("Work")


class Computation(QObject):
    delivered = Signal()
    """There is a new `result` or `problem`."""
    state_changed = Signal()
    """`stale` or `share` changed."""

    def __init__(self, results: Results, parent: QObject) -> None:
        super().__init__(parent)
        self.result: Any = None
        self.problem: Exception | None = None
        self.complete = False
        """Whether the result or the problem is final for these inputs."""
        self.current = False
        """Whether the result, even a partial one, belongs to the present inputs."""
        self._results = results
        self._inputs: tuple | None = None
        self._partial: object = None
        self._behind_since: float | None = None
        """When the scene of the job was made, if the job follows a moving hand."""
        self._kept: tuple[tuple | None, Any] = None, None
        self._worker = results.analysis.worker()
        self._worker.advanced.connect(self._advanced)
        self._worker.finished.connect(self._conclude)
        self._worker.failed.connect(self._fail)
        self._due = Overdue(self, self.state_changed.emit)
        self._beat = QTimer(self)
        self._beat.timeout.connect(self._show_partial)

    @property
    def stale(self) -> bool:
        return self._due.late

    @property
    def share(self) -> float | None:
        """The fraction of the job that is done, or None if no job is running."""
        return (self._worker.share or 0.0) if self._beat.isActive() and self._worker.busy else None

    def follows(self, inputs: tuple) -> bool:
        """Whether `inputs` are those of the result, or of the job under way."""
        return _same(inputs, self._inputs)

    def kept(self, key: tuple, make: Callable[[], Work]) -> Work:
        """Return what `make` gave last time if `key` is the same, so that a job can resume its work."""
        if not _same(key, self._kept[0]):
            self._kept = key, make()
        return self._kept[1]

    def update(self, inputs: tuple, plan: Callable[[], Job]) -> None:
        """Run the job that `plan` gives, unless it is done or running. It waits for the scene's solution."""
        followed, self._behind_since = self.follows(inputs), None
        if followed and (self.complete or self._worker.busy):
            if self.current:
                self._catch_up()
            return
        self.stop()
        # Every edit cancels the job, but a partial result stays true while its inputs do.
        if not (followed and self.current):
            self._inputs, self.complete, self.current = None, False, False
            self._due.expect()
        if not self._results.pending:
            self._start(inputs, plan)

    def step(self, inputs: tuple, plan: Callable[[], Job], asked: float) -> None:
        """Follow a moving hand: once the last job has ended, run that of the scene made at time `asked`."""
        if self._worker.rested and not (self.complete and self.follows(inputs)):
            self.complete, self.current, self._behind_since = False, False, asked
            self._start(inputs, plan, urgent=True)

    def keep_pace(self, inputs: tuple) -> None:
        """Between steps, dim the result if it falls too far behind the present `inputs`."""
        if self.complete and self.follows(inputs):
            self._catch_up()
        else:
            self._due.expect(following=True)

    def _catch_up(self) -> None:
        was_stale = self.stale
        self._due.arrive()
        if was_stale:
            self.state_changed.emit()

    def _start(self, inputs: tuple, plan: Callable[[], Job], urgent: bool = False) -> None:
        self._inputs = inputs
        try:
            self._worker.submit(partial(_run, plan()), urgent=urgent)
            self._beat.start(FIRST_PARTIAL_MS)
        except Refusal as refusal:
            self._fail(refusal)

    def stop(self) -> None:
        self._worker.cancel()
        self._beat.stop()
        self._partial = None

    def _advanced(self, partial_result: object) -> None:
        self._partial = partial_result

    def _show_partial(self) -> None:
        if self._partial is not None and self._worker.busy:
            self._beat.setInterval(PARTIAL_INTERVAL_MS)
            self._deliver(self._partial, None)
        else:
            self.state_changed.emit()

    def _fail(self, error: Exception) -> None:
        self._conclude(None, error.with_traceback(None))

    def _conclude(self, result: object, problem: Exception | None = None) -> None:
        self._beat.stop()
        self.complete = True
        self._deliver(result, problem)

    def _deliver(self, result: object, problem: Exception | None) -> None:
        self.result, self.problem, self._partial, self.current = result, problem, None, True
        self._due.arrive()
        newest = not self._results.pending and self._results.training
        if self._behind_since is not None and not (newest and newest.asked == self._behind_since):
            self._due.expect(time.perf_counter() - self._behind_since, following=True)
        self.delivered.emit()
        self.state_changed.emit()


def snapshot(work: Work) -> Work:
    """Copy a job's state for the GUI thread, so that the job can go on changing the original.

    The copy's arrays and dictionaries are read-only. Arrays that are already read-only are shared.
    """
    copied = copy(work)
    for name, value in vars(work).items():
        if isinstance(value, np.ndarray) and value.flags.writeable:
            setattr(copied, name, frozen(value.copy()))
        elif isinstance(value, dict):
            setattr(copied, name, MappingProxyType(dict(value)))
    return copied


def _same(new: tuple, old: tuple | None) -> bool:
    if old is None or len(new) != len(old):
        return False
    pairs = zip(new, old, strict=True)
    return all(a is b or (np.array_equal(a, b) if isinstance(a, np.ndarray) else a == b) for a, b in pairs)


def _run(job: Job, progress: Progress) -> Generator[object, None, object]:
    with one_blas_thread():
        result = job(progress)
        return (yield from result) if isinstance(result, Generator) else result
