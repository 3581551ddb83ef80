"""Loss functions of a point's margin u, each of which is at least 1 at an error."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.common.arrays import Floats


@dataclass(frozen=True)
class Loss:
    title: str
    formula: str
    """`{u}` stands for the margin."""
    _values: Callable[[Floats], Floats]

    def __call__(self, margins: ArrayLike, rho: float = 1.0) -> Floats:
        """The loss of each margin, with the function stretched so that its 1 moves to `rho`."""
        return self._values(np.asarray(margins, float) / rho)


LOSSES = {
    "zero-one": Loss("Zero-one", "1 if {u} ≤ 0, else 0", lambda u: (u <= 0).astype(float)),
    "ramp": Loss("Ramp", "min(1, max(0, 1 − {u}))", lambda u: (1 - u).clip(0, 1)),
    "step": Loss("Step", "1 if {u} ≤ 1, else 0", lambda u: (u <= 1).astype(float)),
    "hinge": Loss("Hinge", "max(0, 1 − {u})", lambda u: (1 - u).clip(0)),
    "quadratic": Loss("Quadratic hinge", "max(0, 1 − {u})²", lambda u: (1 - u).clip(0) ** 2),
}
