"""Parameters described as data, so that sliders, validation and help come from one place."""

import math
from dataclasses import dataclass

from svmstudio.common.errors import Refusal


class KernelError(Refusal):
    """A kernel that is misspelt, or a parameter out of range."""


@dataclass(frozen=True)
class Parameter:
    name: str
    symbol: str
    help: str
    slider: tuple[float, float]
    """The slider's ends. A typed value may lie outside them."""
    logarithmic: bool = False
    """A logarithmic parameter must be above 0."""
    whole: bool = False
    least: float = 0.0
    most: float = math.inf

    def fault(self, value: float) -> str | None:
        """Why `value` is not allowed, or None where it is."""
        if not math.isfinite(value):
            need = "a finite number"
        elif self.logarithmic and value <= 0:
            need = "greater than 0"
        elif self.whole and value != int(value):
            need = "a whole number"
        elif value < self.least:
            need = f"at least {self.least:g}"
        elif value > self.most:
            need = f"at most {self.most:g}"
        else:
            return None
        return f"{self.name} must be {need}, not {value:g}."
