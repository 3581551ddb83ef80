"""Lets the quick jobs of a drag run one after another.

Small numpy calls pass the GIL back and forth, so such jobs take several times longer side by side.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_WAIT = 0.025
"""A job waits at most so many seconds, because the one before it may be slow or paused."""


class Turns:
    def __init__(self) -> None:
        self.wanted = False
        """Large jobs spend their time outside the GIL, so they are better run side by side."""
        self._lock = threading.Lock()
        self._last_done = threading.Event()
        self._last_done.set()

    @contextmanager
    def next(self) -> Iterator[None]:
        done = threading.Event()
        if self.wanted:
            with self._lock:
                before, self._last_done = self._last_done, done
            before.wait(LONGEST_WAIT)
        try:
            yield
        finally:
            done.set()
