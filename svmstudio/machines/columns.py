"""The values that a machine has for each point, which are the columns of the table of points."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from svmstudio.common.wording import short
from svmstudio.machines.single_machine import Role

ABSENT = -1
"""In a column of whole numbers, a point that the chosen pair leaves out. Other columns have NaN."""


@dataclass(frozen=True)
class PointColumn:
    name: str
    """In plain letters, for files."""
    title: str
    tip: str
    values: Callable[[Any], NDArray[Any]]
    """From the machine, or from the `LeaveOneOut` where it `needs_loo`."""
    text: Callable[[Any], str] = short
    width: int = 41
    """Relative to the others."""
    needs_loo: bool = False
    of_classes: bool = False
    """Whether its values are classes."""

    def cell(self, value: Any) -> str:
        absent = math.isnan(value) if isinstance(value, float) else value == ABSENT
        return "" if absent else self.text(value)


def role_column(
    roles: dict[Role, tuple[str, str]], values: Callable[[Any], NDArray[Any]] = lambda machine: machine.roles
) -> PointColumn:
    """From each role's word and its meaning."""
    tip = "\n".join(f"{word}: {meaning}" for word, meaning in roles.values())
    return PointColumn("role", "role", tip, values, lambda role: roles[role][0], 50)


ALPHA_COLUMN = PointColumn(
    "alpha", "α", "The point's weight in f(x). Only support vectors have α > 0.", lambda s: s.alpha
)
SLACK_COLUMN = PointColumn(
    "slack",
    "ξ",
    "Slack: by how much the point falls short of its margin, max(0, 1 − yf).",
    lambda s: s.slack,
    width=37,
)
LOO_COLUMN = PointColumn(
    "loo_error",
    "LOO",
    "Leave-one-out: ✗ where the machine trained without this point gets it wrong.",
    lambda loo: loo.errors,
    lambda missed: "✗" if missed else "✓",
    33,
    needs_loo=True,
)
