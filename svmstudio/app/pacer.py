"""Spreads the panels' refreshes out, so that they cost a drag next to nothing."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

GESTURE_INTERVAL_MS = 25


class Pacer(QObject):
    """Runs each requested refresh once: soon, or during a gesture in turn, so that no frame pays for two."""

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
            # Never 0, so that the canvas is painted first.
            self._timer.start(GESTURE_INTERVAL_MS if self._in_gesture() else 1)

    def _run_next(self) -> None:
        refresh = next(iter(self._due))
        del self._due[refresh]
        self._schedule()
        refresh()
