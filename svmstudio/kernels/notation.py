"""How a kernel's formula is written. Each kernel states it once, and the notation makes it text or LaTeX."""

from dataclasses import dataclass
from typing import ClassVar

from svmstudio.common.wording import raised


@dataclass(frozen=True)
class Notation:
    """Plain text. `x` and `z` are the kernel's two arguments, which a map of the plane replaces."""

    x: str = "x"
    z: str = "z"
    digits: int = 4
    space: ClassVar[str] = " "
    """What stands between a number and the term that it multiplies."""

    def dot(self) -> str:
        return f"{self.x}·{self.z}"

    def distance(self) -> str:
        return f"‖{self.x} − {self.z}‖"

    def number(self, value: float) -> str:
        return f"{'−' * (value < 0)}{abs(value):.{self.digits}g}"

    def times(self, factor: float, term: str) -> str:
        return term if factor == 1 else self.number(factor) + self.space + term

    def plus(self, term: str, constant: float) -> str:
        sign = self.operator("+" if constant > 0 else "−")
        return term + sign + self.number(abs(constant)) if constant else term

    def negative(self, term: str) -> str:
        return f"−{term}"

    def operator(self, sign: str) -> str:
        """What stands between two terms or factors. Without a sign, they are written side by side."""
        return f" {sign} " if sign else " "

    def brackets(self, inside: str) -> str:
        return f"({inside})"

    def call(self, function: str, argument: str) -> str:
        return function + self.brackets(argument)

    def power(self, base: str, exponent: int) -> str:
        return base + raised(exponent)

    def subscript(self, symbol: str, index: str) -> str:
        return f"{symbol}[{index}]"


PLAIN = Notation()
