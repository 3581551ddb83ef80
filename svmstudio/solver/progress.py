"""How long work reports back, and how it is cancelled."""

from collections.abc import Callable

Progress = Callable[[float | None], None]
"""Called often with the share of the work done, or None where that is unknown. It cancels by raising."""


class Cancelled(Exception):
    """What a `Progress` raises to stop the work."""


def unwatched(share: float | None) -> None:
    """The `Progress` of work that nobody watches."""
