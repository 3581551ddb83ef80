"""Messages that are shown in place, over the canvas, and never in a dialog."""

from collections.abc import Callable
from dataclasses import dataclass, field

from svmstudio.common.errors import Refusal


@dataclass(frozen=True)
class Remedy:
    """A button beside a message."""

    text: str
    run: Callable[[], object] = field(compare=False)


@dataclass(frozen=True)
class Notice:
    text: str
    """Plain text, never read as markup."""
    remedies: tuple[Remedy, ...] = ()
    problem: bool = False
    """Whether it reports a failure rather than information."""
    sticky: bool = False
    """Whether it stays on screen after the next edit."""
    fades: bool = False
    """Whether it leaves by itself once there has been time to read it."""


def describe_error(error: Exception) -> str:
    if isinstance(error, Refusal):
        return str(error)
    return f"svmstudio ran into an unexpected error ({type(error).__name__}: {error}). Your points are kept."
