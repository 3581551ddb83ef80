"""Why a problem has no answer. Each class calls for its own remedy in the window."""

from svmstudio.errors import Refusal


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


class TooMuchMemory(NoSolution):
    """The solve would pass the memory limit."""
