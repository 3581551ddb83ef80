"""Why a problem has no answer. Each class calls for its own remedy in the window."""

from dataclasses import dataclass

from svmstudio.arrays import Floats
from svmstudio.errors import Refusal
from svmstudio.wording import styled


class NoSolution(Refusal):
    """The input is well formed, but there is no certified optimum to give."""


class NoPoints(NoSolution):
    """There is nothing to train on."""


class OneClass(NoSolution):
    """Every point has the same label."""


class NotSeparable(NoSolution):
    """No hard margin exists. The remedy is a finite C."""


class BeyondPrecision(NoSolution):
    """A hard margin exists, but it is too thin to compute. The remedy is a finite C."""


class ValuesTooLarge(NoSolution):
    """Rounding would swamp the margins. The remedy is to standardize, or a smaller C."""


class UnworkableNu(NoSolution):
    """ν is infeasible, or so small that w = 0."""

    workable: tuple[float, float] | None = None
    """The range of ν that works, ends included; None where no ν does."""


class TooMuchMemory(NoSolution):
    """The solve would pass the memory limit."""


@dataclass(frozen=True, eq=False)
class Counterexample:
    """A unit vector c with cᵀKc < 0: the eigenvector of the lowest eigenvalue on `tested` of the points."""

    weights: Floats
    """One for each point; 0 for those that were not tested."""
    eigenvalue: float
    tested: int

    def __str__(self) -> str:
        some = "" if self.tested == len(self.weights) else f" on {self.tested:,} of them"
        value = styled(self.eigenvalue, ".4g")
        return f"Not a kernel on these points: the Gram matrix{some} has the negative eigenvalue {value}"


class Indefinite(NoSolution):
    """The Gram matrix has a negative eigenvalue, so the dual is not convex. The remedy is `clip`."""

    counterexample: Counterexample


class Untestable(NoSolution):
    """The Gram matrix is too large to prove positive semidefinite. The remedy is `clip`."""
