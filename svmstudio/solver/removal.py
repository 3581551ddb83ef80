"""Refits with one variable held at 0."""

from dataclasses import replace

from svmstudio.solver.certificate import Optimum
from svmstudio.solver.pivots import Rows
from svmstudio.solver.progress import Progress
from svmstudio.solver.solve import solve


class Removals:
    """Every refit starts from the full optimum and shares its kernel rows with the others."""

    def __init__(self, optimum: Optimum) -> None:
        self._optimum, self._rows = optimum, Rows(optimum.dual)

    def without(self, index: int, progress: Progress) -> Optimum:
        """The optimum without variable `index`, which keeps its place and its residual."""
        full, start = self._optimum.dual, self._optimum.copy()
        start.dual = dual = replace(full, lower=full.lower.copy(), upper=full.upper.copy())
        dual.lower[index] = dual.upper[index] = 0.0
        start.residual += start.beta[index] * self._rows.one(index)[: len(dual)]
        start.add_noise(abs(start.beta[index]) * full.row_bounds[index])
        start.beta[index] = 0.0
        start.basis = start.basis[start.basis != index]
        return solve(dual, start, progress, self._rows)[0]

    def sign_without(self, index: int, progress: Progress) -> int:
        """The sign of f at point `index` once it is left out; 0 within rounding of 0."""
        optimum = self.without(index, progress)
        value = optimum.dual.target[index] - optimum.residual[index]
        return int(value > optimum.rounding) - int(value < -optimum.rounding)
