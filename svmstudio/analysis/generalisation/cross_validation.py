"""The n-fold error over C (or ν) and one parameter of the kernel."""

import math
from collections.abc import Iterator

import numpy as np

from svmstudio.analysis.generalisation.fold_losses import fold_losses
from svmstudio.analysis.generalisation.refits import subset
from svmstudio.analysis.generalisation.scores import Score, ScoreName
from svmstudio.analysis.parameters import price_of, spread_over, with_setting
from svmstudio.common.arrays import Floats, Indices, frozen
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress
from svmstudio.common.wording import counted
from svmstudio.kernels import Kernel, Parameter
from svmstudio.machines import NU, Model, machine_of
from svmstudio.scene import Scene

STEPS = 15
TIE = 1e-12
"""Sums of weights that differ by less than this share differ only by rounding."""
NUS = (0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
NOTHING_TO_TUNE = "A one-class SVM has no error to minimise: a larger region always holds more points."


def stratified_folds(scene: Scene, count: int, seed: int = 0) -> Indices:
    """Each point's fold. Fold sizes differ by at most one, in all and within a classifier's classes."""
    if count < 2:
        raise Refusal(f"Cross-validation needs at least 2 folds, not {count}.")
    if seed < 0:
        raise Refusal(f"The seed must be at least 0, not {seed}.")
    labelled, sizes = scene.machine.needs_labels, np.array(scene.class_sizes)
    if np.count_nonzero(sizes) >= 2:
        sizes[sizes == 0] = len(scene)  # A class without points takes no part.
    if not labelled and len(scene) < count:
        raise Refusal(f"{count} folds need at least {count} points, and there are {len(scene)}.")
    if labelled and (least := int(sizes.min())) < count:
        remedy = f"Use at most {least} folds, or add points." if least > 1 else "Add points to that class."
        raise Refusal(
            f"The class {scene.class_names[sizes.argmin()]!r} has {counted(least, 'point')}, too few "
            f"for {count} folds: each fold needs one of each class. {remedy}"
        )
    shuffled = np.random.default_rng(seed).permutation(len(scene))
    folds, strata = np.empty(len(scene), np.intp), scene.classes * labelled
    folds[shuffled[np.argsort(strata[shuffled], kind="stable")]] = np.arange(len(scene)) % count
    return folds


def main_parameter(kernel: Kernel) -> Parameter | None:
    """Return the parameter that is usually tuned, which is γ if the kernel has one."""
    return min(kernel.settings(), key=lambda parameter: "gamma" not in parameter.name, default=None)


def _log_steps(digits: tuple[int, ...], first: int) -> Floats:
    """Return round numbers that rise about evenly on a logarithmic axis. Step 0 is the number 1."""
    steps = (divmod(step, len(digits)) for step in range(first, first + STEPS))
    return np.array([float(f"{digits[digit]}e{power}") for power, digit in steps])


def _decades_of_spread(values: Floats) -> float:
    """log₁₀ of the root-mean-square distance from the mean."""
    with np.errstate(all="ignore"):
        variance = values.var(axis=0).sum()
    return math.log10(variance) / 2 if 1e-200 < variance < 1e200 else 0.0


def axes_for(scene: Scene, parameter: Parameter | None) -> tuple[Floats, Floats]:
    """The values of C or ν, and of `parameter`. They follow the data's scale where that matters."""
    model = scene.model
    spread = _decades_of_spread(machine_of(model).seen(scene.points, model))
    first = -4 if parameter else -6 - 2 * round(2 * spread)
    if not machine_of(model).measure.is_share:  # A regression's C is in the units of its heights.
        first += 2 * round(_decades_of_spread(model.scaled(scene.points)[:, 1])) - 2 * bool(parameter)
    costs = np.array(NUS) if price_of(model) == NU else _log_steps((1, 3), first)
    if parameter is None:
        return costs, np.array([np.nan])
    if power := scene.model.kernel.distance_power:
        values = _log_steps((1, 2, 5), -6 - round(3 * power * spread))
    else:
        values = np.array([float(f"{value:.2g}") for value in spread_over(parameter, STEPS)])
    return costs, values


class ErrorMap:
    def __init__(
        self,
        scene: Scene,
        parameter: Parameter | None,
        folds: int = 5,
        seed: int = 0,
        score: ScoreName = "errors",
    ) -> None:
        if not scene.machine.measure.minimised:
            raise Refusal(NOTHING_TO_TUNE)
        self.scene, self.parameter = scene, parameter
        self.price, self.score = price_of(scene.model), Score.of(scene, score, folds)
        self.folds = frozen(stratified_folds(scene, folds, seed))
        self.costs, self.values = axes_for(scene, parameter)
        self.errors = np.full((len(self.costs), len(self.values)), np.nan)
        """The summed losses, indexed [C or ν, parameter]. NaN means unknown, or no solution on some fold."""
        self._done = 0

    def model_at(self, row: int, column: int) -> Model:
        model = with_setting(self.scene.model, self.price, float(self.costs[row]))
        return with_setting(model, self.parameter, float(self.values[column])) if self.parameter else model

    @property
    def rates(self) -> Floats:
        return self.errors / self.score.whole

    @property
    def method(self) -> str:
        return f"{'stratified ' * self.score.measure.is_share}{self.folds.max() + 1}-fold cross-validation"

    @property
    def complete(self) -> bool:
        return self._done == self.errors.size

    @property
    def best(self) -> tuple[int, int] | None:
        """The cell of least error. Ties go to the smaller C or larger ν, then to the smaller parameter."""
        if np.isnan(self.errors).all():
            return None
        rows = np.arange(len(self.costs))[:: -1 if self.price == NU else 1]
        tied = self.errors[rows] <= np.nanmin(self.errors) * (1 + TIE)
        row, column = divmod(int(tied.argmax()), len(self.values))
        return int(rows[row]), column

    def fill(self, progress: Progress) -> Iterator[None]:
        """Fill in one cell per step, warm-started from the previous C. It resumes after a cancellation."""
        scene, rows = self.scene, len(self.costs)
        held = [self.folds == fold for fold in range(self.folds.max() + 1)]
        splits = [(subset(scene, ~part), subset(scene, part)) for part in held]

        def report(_: float | None) -> None:
            progress(self._done / self.errors.size)

        while not self.complete:
            column, first = divmod(self._done, rows)
            models = [self.model_at(row, column) for row in range(first, rows)]
            chains = [fold_losses(part, models, tested, self.score, report) for part, tested in splits]
            for row, losses in enumerate(zip(*chains, strict=True), first):
                self.errors[row, column] = sum(losses)
                self._done += 1
                yield
        if self.best is None:
            raise Refusal(
                "No setting has a solution on every fold. Standardize the data, or change the kernel."
            )
