"""How long work reports back, and how it is cancelled."""

from collections.abc import Callable, Iterator

from svmstudio.common.arrays import Indices

Progress = Callable[[float | None], None]
"""Called often with the share of the work done, or None where that is unknown. It cancels by raising."""


class Cancelled(Exception):
    """What a `Progress` raises to stop the work."""


def unwatched(share: float | None) -> None:
    """The `Progress` of work that nobody watches."""


def at_share(progress: Progress, share: float) -> Progress:
    """For one step of a long job, so that the step's own progress does not pass for the job's."""
    return lambda _: progress(share)


def within(progress: Progress, first: float, last: float) -> Progress:
    """For a stage of a long job, which takes the job's share from `first` to `last`."""
    return lambda share: progress(first + (last - first) * (share or 0))


def each_with_progress(indices: Indices, progress: Progress) -> Iterator[tuple[int, Progress]]:
    """Each index, with a `Progress` for its step that reports the share of `indices` done."""
    for done, index in enumerate(indices.tolist()):
        report = at_share(progress, done / len(indices))

        report(None)
        yield index, report
