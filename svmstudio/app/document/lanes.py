"""Runs jobs on background threads, and spreads refreshes over time on the GUI thread.

A job is a plain function. A worker runs the newest job given to it, and a lane is a group of workers.
"""

import math
import threading
import time
import traceback
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from svmstudio.app.document.turns import Turns
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Cancelled, Progress

Job = Callable[[Progress], object]
"""Runs off the GUI thread and calls its `Progress` often, which is where it is paused and cancelled.

A generator function may yield partial results before it returns the final one.
"""

CLOSING_PATIENCE = 5.0
URGENT_SECONDS = 0.15
"""The processor time that an urgent job may use in a paused lane. Then it sleeps like any other."""
URGENT_INTERVAL, URGENT_SHARE = 0.11, 0.5
"""A worker starts urgent jobs this many seconds apart, or further, so that they take at most this share of a
processor and let frames through."""


@dataclass
class _Request:
    job: Job
    urgent: bool = False
    started: float = math.inf
    urgent_until: float = -math.inf
    """This is read on the clock of the worker's thread, which stops while the thread waits."""
    deadline: float = math.inf
    """The time at which the job is cancelled if it has not finished."""
    wanted: bool = True
    partials: list[object] = field(default_factory=list)
    """The newest partial result that the GUI thread has not taken yet."""


class Worker(QObject):
    """Runs one job at a time on its own thread. Call it, and receive its signals, on the GUI thread."""

    finished = Signal(object)
    advanced = Signal(object)
    """Carries a partial result. If results come faster than they are shown, some are skipped."""
    failed = Signal(Exception)
    _posted = Signal(object)

    def __init__(self, lane: "Lane", turns: Turns) -> None:
        super().__init__(lane)
        self.share: float | None = None
        """How much of the running job is done, where that is known."""
        self._lane, self._turns = lane, turns
        self._waiting: _Request | None = None
        self._taken: list[_Request] = []
        """The jobs that have started but whose results are not yet delivered, oldest first."""
        self._rested_at = self._turn_ends = -math.inf
        self._thread: threading.Thread | None = None
        self._posted.connect(self._run_posted, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        with self._lane.changed:
            return self._waiting is not None or any(request.wanted for request in self._taken)

    @property
    def occupied(self) -> bool:
        """Whether a job has started and not ended, even a cancelled one."""
        return bool(self._taken)

    @property
    def rested(self) -> bool:
        """Whether it is time for another urgent job.

        The lane's workers take turns, because two jobs that compete for the GIL need twice the time.
        """
        now = time.perf_counter()
        taken = any(each.urgent and now < each._turn_ends for each in self._lane._workers)
        return not (self.busy or taken) and now > self._rested_at

    @property
    def urgent(self) -> bool:
        with self._lane.changed:
            return any(each and each.wanted and each.urgent for each in (self._waiting, *self._taken))

    def submit(self, job: Job, patience: float = 0.0, urgent: bool = False) -> None:
        """Run `job` next. An earlier job is still delivered if it takes under `patience` seconds in all."""
        if not patience:
            self.cancel()
        with self._lane.changed:
            if self._lane.closed:
                return
            for request in self._taken:
                request.deadline = min(request.deadline, request.started + patience)
            self._waiting, self._turn_ends = _Request(job, urgent), time.perf_counter() + URGENT_INTERVAL
            self._lane.changed.notify_all()
        if self._thread is None:
            self._thread = threading.Thread(target=self._serve, name=self._lane.objectName(), daemon=True)
            self._thread.start()

    def cancel(self) -> None:
        """Stop everything submitted so far. None of it is delivered after this call."""
        with self._lane.changed:
            self._waiting = None
            for request in self._taken:
                request.wanted = False
                self._lane.changed.notify_all()

    def join(self) -> None:
        if self._thread:
            self._thread.join(CLOSING_PATIENCE)

    def _serve(self) -> None:
        while request := self._take():
            self._execute(request)

    def _take(self) -> _Request | None:
        lane = self._lane
        with lane.changed:
            lane.changed.wait_for(
                lambda: lane.closed or (self._waiting and (self._waiting.urgent or not lane.paused))
            )
            request, self._waiting = self._waiting, None
            if request:
                request.started = time.perf_counter()
                if request.urgent:
                    request.urgent_until = time.thread_time() + URGENT_SECONDS
                self._taken.append(request)
            self.share = None
            return request

    def _execute(self, request: _Request) -> None:
        report: Callable[[], None] | None = None
        began = time.thread_time()
        try:
            with self._turns.next():
                result = request.job(partial(self._progress, request))
                if isinstance(result, Generator):
                    result = self._exhaust(request, result)
            report = partial(self.finished.emit, result)
        except Cancelled:
            pass
        except Exception as error:
            if not isinstance(error, Refusal):
                traceback.print_exception(error)
            report = partial(self.failed.emit, error)
        if request.urgent:
            used = min(time.thread_time() - began, URGENT_SECONDS)
            self._rested_at = request.started + max(URGENT_INTERVAL, used / URGENT_SHARE)
        self._post(partial(self._conclude, request, report))

    def _exhaust(self, request: _Request, steps: Generator[object, None, object]) -> object:
        while True:
            try:
                value = next(steps)
            except StopIteration as end:
                return end.value
            with self._lane.changed:
                announced, request.partials = bool(request.partials), [value]
            if not announced:
                self._post(partial(self._advance, request))
            self._progress(request, self.share)

    def _progress(self, request: _Request, share: float | None) -> None:
        self.share = share
        lane = self._lane
        if lane.paused and time.thread_time() > request.urgent_until:
            with lane.changed:
                lane.changed.wait_for(lambda: not (lane.paused and request.wanted))
        if not request.wanted or time.perf_counter() > request.deadline:
            raise Cancelled

    def _post(self, call: Callable[[], None]) -> None:
        if not self._lane.closed:
            self._posted.emit(call)

    def _run_posted(self, call: Callable[[], None]) -> None:
        call()

    def _advance(self, request: _Request) -> None:
        with self._lane.changed:
            value = request.partials.pop()
        if request.wanted:
            self.advanced.emit(value)

    def _conclude(self, request: _Request, report: Callable[[], None] | None) -> None:
        with self._lane.changed:
            self._taken.pop(0)
        if request.wanted and report:
            report()


class Lane(QObject):
    """Workers that are paused, cancelled and closed together. A slow one never holds up another."""

    def __init__(self, name: str, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.setObjectName(name)
        self.changed = threading.Condition()
        self.paused = False
        self.closed = False
        self._workers: list[Worker] = []

    def worker(self, turns: Turns | None = None) -> Worker:
        """Its jobs take turns with those of the other workers, in any lane, that are given these `turns`."""
        self._workers.append(Worker(self, turns or Turns()))
        return self._workers[-1]

    def set_paused(self, paused: bool) -> None:
        """Pause or resume. A paused job sleeps in its next progress call, which frees the GIL."""
        if paused != self.paused:
            with self.changed:
                self.paused = paused
                self.changed.notify_all()

    def cancel(self, spare_urgent: bool = False) -> None:
        for worker in self._workers:
            if not (spare_urgent and worker.urgent):
                worker.cancel()

    def close(self) -> None:
        with self.changed:
            self.closed = True
            self.cancel()
            self.changed.notify_all()
        for worker in self._workers:
            worker.join()

    def close_later(self) -> None:
        """Cancel now and wait on another thread, since steps such as compressing a PNG cannot stop."""
        self.cancel()
        threading.Thread(target=self.close, daemon=True).start()


GESTURE_INTERVAL_MS = 25


class Pacer(QObject):
    """Runs each requested refresh once. During a gesture it spaces them out, to one a frame at most."""

    def __init__(self, parent: QObject, in_gesture: Callable[[], bool]) -> None:
        super().__init__(parent)
        self._in_gesture = in_gesture
        self._due: dict[Callable[[], None], None] = {}
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._run_next)

    @property
    def idle(self) -> bool:
        return not self._due

    def request(self, refresh: Callable[[], None]) -> None:
        self._due[refresh] = None
        self._schedule()

    def _schedule(self) -> None:
        if self._due and not self._timer.isActive():
            # The delay is never 0, so that the canvas is painted first.
            self._timer.start(GESTURE_INTERVAL_MS if self._in_gesture() else 1)

    def _run_next(self) -> None:
        refresh = next(iter(self._due))
        del self._due[refresh]
        self._schedule()
        refresh()
