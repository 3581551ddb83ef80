"""How a long computation reports its progress, and how it is cancelled."""

from collections.abc import Callable

Progress = Callable[[float | None], None]
"""A job calls this often with the fraction done, or None if unknown. It raises to cancel the job."""


class Cancelled(Exception):
    """What a `Progress` raises to stop the work."""


def unwatched(share: float | None) -> None:
    """A `Progress` that ignores every report and never cancels."""


def at_share(progress: Progress, share: float) -> Progress:
    """Make a `Progress` for one step of a job. It always reports `share`, whatever the step reports."""
    return lambda _: progress(share)


def within(progress: Progress, first: float, last: float) -> Progress:
    """Make a `Progress` for one stage of a job. It maps the stage's 0 to 1 onto `first` to `last`."""
    return lambda share: progress(first + (last - first) * (share or 0))
