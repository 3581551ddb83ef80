"""One line that says which machine a figure shows."""

from svmstudio.arrays import Mask
from svmstudio.figure.text import number
from svmstudio.solver import Solution


def _count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def caption_of(solution: Solution, loo_errors: Mask | None = None) -> str:
    model = solution.model
    parts = [
        f"K(x, z) = {model.kernel.formula()}",
        "hard margin" if model.hard_margin else f"C = {number(model.C, '.4g')}",
        "quadratic hinge" if model.quadratic else "",
        "" if model.offset else "no offset",
        "standardized" if model.scaling else "",
        _count(len(solution.points), "point"),
        _count(solution.n_support, "support vector"),
        "w = 0" if solution.margin is None else f"margin {number(solution.margin)}",
        _count(solution.training_errors, "training error"),
        "" if loo_errors is None else _count(int(loo_errors.sum()), "LOO error"),
    ]
    return " · ".join(filter(None, parts))
