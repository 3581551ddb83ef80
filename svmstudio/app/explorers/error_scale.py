"""The axis on which a machine's error is plotted."""

from numpy.typing import ArrayLike

from svmstudio.figure.scale import Scale
from svmstudio.machines import ErrorMeasure


def error_scale(measure: ErrorMeasure, *errors: ArrayLike) -> Scale:
    return Scale.around(measure.name, *errors, 0, 0.05 * measure.is_share, percent=measure.is_share)
