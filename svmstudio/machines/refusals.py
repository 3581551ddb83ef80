"""Why a machine has no answer."""

from dataclasses import dataclass

from svmstudio.common.errors import NoSolution
from svmstudio.machines.model import Model


class NoPoints(NoSolution):
    """There is nothing to train on."""


class OneClass(NoSolution):
    """Every point has the same label."""


@dataclass(frozen=True)
class Advice:
    """A change of settings that has been tried on the points, and works."""

    label: str
    """The text for a button, such as "Standardize"."""
    model: Model
    sentence: str = ""
    """The end of the refusal's message, where that only gives this advice."""


class UnsuitableSettings(NoSolution):
    """The points have no answer under these settings, but may have one under others."""

    advice: Advice | None = None


class NotSeparable(UnsuitableSettings):
    """No hard margin exists."""


class BeyondPrecision(UnsuitableSettings):
    """A hard margin may exist, but it is too thin to compute."""


class ValuesTooLarge(UnsuitableSettings):
    """C or the kernel's values are so large that rounding would swamp the margins."""


class ValuesTooSmall(UnsuitableSettings):
    """f varies so little from point to point that rounding would hide it."""


class UnworkableNu(UnsuitableSettings):
    """ν is infeasible, or so small that w = 0."""

    workable: tuple[float, float] | None = None
    """The range of ν that works, with its ends. It is None where no ν does."""
