"""The LaTeX notations for a kernel's formula."""

from svmstudio.kernels.base import Kernel
from svmstudio.kernels.notation import Notation

BREAK = "\n"
SHORT = 80
"""A line never breaks inside brackets that hold fewer characters of LaTeX than this."""


class Latex(Notation):
    """Symbols such as · and ‖ stay Unicode, which both the worksheet and ziamath accept."""

    def number(self, value: float) -> str:
        mantissa, _, exponent = super().number(value).partition("e")
        return self.power(f"{mantissa}{{×}}10", int(exponent)) if exponent else mantissa

    def call(self, function: str, argument: str) -> str:
        return super().call(rf"\mathrm{{{function}}}", argument)

    def power(self, base: str, exponent: int) -> str:
        return f"{base}^{{{self.number(exponent)}}}"

    def subscript(self, symbol: str, index: str) -> str:
        return f"{symbol}_{{{index}}}"


class _Breakable(Latex):
    """Marks where a line may break. Brackets are set as text, so that a pair can span two lines."""

    space = r"\,"

    def distance(self) -> str:
        return rf"\text{{‖}}{self.x} − {self.z}\text{{‖}}"

    def negative(self, term: str) -> str:
        return rf"\text{{−}}{term}"

    def operator(self, sign: str) -> str:
        return BREAK + (rf"\text{{{sign}}}\:" if sign else "")

    def brackets(self, inside: str) -> str:
        inside = inside.replace(BREAK, r"\:") if len(inside) < SHORT else inside
        return rf"\text{{(}}{inside}\text{{)}}"


def latex_pieces(kernel: Kernel) -> list[str]:
    """K(x, z) = … for ziamath, in the pieces between which a line may break."""
    return ["K(x, z)=", *kernel.formula(_Breakable()).split(BREAK)]
