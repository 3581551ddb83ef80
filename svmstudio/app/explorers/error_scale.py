"""The axis on which a machine's error is plotted."""

from numpy.typing import ArrayLike

from svmstudio.analysis.losses import Measure
from svmstudio.figure.scale import Scale


def error_scale(measure: Measure, *errors: ArrayLike) -> Scale:
    return Scale.around(measure.name, *errors, 0, 0.05 * measure.is_share, percent=measure.is_share)
