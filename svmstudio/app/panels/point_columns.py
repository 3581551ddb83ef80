"""The columns of the points table, as data."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmstudio.app.answers import Reading
from svmstudio.app.panels import roles


def short(value: float) -> str:
    """A number in about five characters. Only an exact 0 reads as 0."""
    size = abs(value)
    if 0.0095 <= size < 9999.5:
        return f"{value:.{2 if size < 9.995 else 1 if size < 99.95 else 0}f}".replace("-", "−")
    if 0.00095 <= size < 1:
        return f"{value:.3f}".replace("0.", ".").replace("-", "−")
    mantissa, _, exponent = f"{value:.0e}".partition("e")
    return f"{mantissa.replace('-', '−')}e{int(exponent)}" if size else "0"


@dataclass(frozen=True)
class Column:
    title: str
    tip: str
    values: Callable[[Reading], NDArray[Any] | None]
    """One for each point, or None while they are not known. They are also what the column sorts by."""
    text: Callable[[Any], str] = short
    width: int = 41
    """Relative to the others."""
    axis: int | None = None
    """The coordinate that typing in it changes."""
    stale: Callable[[Reading], bool] = lambda reading: False


def _solved(title: str, tip: str, attribute: str, **options: Any) -> Column:
    def values(reading: Reading) -> NDArray[Any] | None:
        return getattr(reading.by_point, attribute, None)

    return Column(title, tip, values, stale=lambda reading: reading.stale, **options)


def _coordinate(axis: int, title: str) -> Column:
    tip = "Double-click a cell to type an exact coordinate."
    return Column(title, tip, lambda reading: reading.scene.points[:, axis], axis=axis)


CLASS = Column("y", "The point's class: y = +1 or −1.", lambda reading: reading.scene.classes, str, 18)
COLUMNS = (
    Column("#", "The point's number.", lambda reading: np.arange(1, len(reading.scene) + 1), str, 39),
    _coordinate(0, "x₁"),
    _coordinate(1, "x₂"),
    CLASS,
    _solved("α", "The point's weight in f(x). Only support vectors have α > 0.", "alpha"),
    _solved(
        "ξ", "Slack: by how much the point falls short of its margin, max(0, 1 − yf).", "slack", width=37
    ),
    _solved(
        "yf",
        "The label times f(x): 1 on the point's own margin, 0 on the boundary, negative on the wrong side.",
        "functional_margins",
    ),
    _solved("role", roles.TIP, "roles", text=roles.WORDS.__getitem__, width=50),
    Column(
        "LOO",
        "Leave-one-out: ✗ where the machine trained without this point gets it wrong.",
        lambda reading: getattr(reading.loo_by_point, "errors", None),
        lambda missed: "✗" if missed else "✓",
        33,
        stale=lambda reading: reading.stale or reading.review_stale,
    ),
)
