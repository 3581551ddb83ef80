"""The progress of a long command, on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

WIDTH = 30


@contextmanager
def progress_bar() -> Iterator[Callable[[float | None], None]]:
    """Yield a function that draws a progress bar on stderr if that is a terminal. Erase it afterwards."""
    watched, shown = sys.stderr.isatty(), ""

    def show(share: float | None) -> None:
        nonlocal shown
        if watched and share is not None:
            line = f"\r[{'#' * round(share * WIDTH):{WIDTH}}] {share:4.0%}"
            if line != shown:
                print(shown := line, end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if shown:
            print(f"\r{'':{len(shown)}}\r", end="", file=sys.stderr, flush=True)
