"""The same model on many i.i.d. samples: on average, the LOO error at size m is the risk at size m − 1."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from svmstudio.analysis.generalisation.distribution import draw_sample
from svmstudio.analysis.generalisation.refits import solve_unless_one_class, subset
from svmstudio.common.arrays import Floats
from svmstudio.common.errors import NoSolution, Refusal
from svmstudio.common.progress import Progress, at_share
from svmstudio.machines import Model, Solution, leave_one_out
from svmstudio.scene import Recipe, Scene

RISK_POINTS = 1000
"""The risk is measured on this many new points for each sample, so that its noise averages out too."""
KEPT_MACHINES = 30
CURVE_SIZES, LARGEST_CURVE_SIZE, SAMPLES_PER_CURVE_ROUND = 8, 1000, 4


class Trial(NamedTuple):
    loo: float
    risk: float
    """The true risk of the machine that is trained without the sample's last point."""
    support: float
    """The fraction of points that are support vectors. It is NaN if w = 0, where it bounds nothing."""


def trial(
    recipe: Recipe, model: Model, size: int, number: int, progress: Progress
) -> tuple[Trial, Solution | None]:
    random = np.random.default_rng([recipe.seed, 3, size, number])
    scene, fresh = (Scene(*draw_sample(recipe, count, random), model) for count in (size, RISK_POINTS))
    fewer = subset(scene, np.arange(size - 1))
    try:
        machine = solve_unless_one_class(scene, None, progress)
        lesser = solve_unless_one_class(fewer, machine, progress)
        loo = leave_one_out(machine, progress) if machine else None
    except NoSolution as refusal:
        raise Refusal(f"One of the samples of {size:,} points has no solution. {refusal}") from None
    if lesser:
        mistakes = int(lesser.errors_at(fresh.points, fresh.classes).sum())
    else:
        mistakes = int(np.count_nonzero(fresh.classes != fewer.classes[0]))
    rate, support = (loo.rate, loo.bound or np.nan) if loo else (0.0, 0.0)
    return Trial(rate, mistakes / RISK_POINTS, support), machine


def running_means(trials: Sequence[Trial]) -> Floats:
    """Return the mean after each trial, with one row for each of `Trial`'s fields."""
    values = np.array(trials, float).reshape(-1, len(Trial._fields)).T
    with np.errstate(invalid="ignore"):
        return np.nancumsum(values, axis=1) / np.cumsum(~np.isnan(values), axis=1)


class Resampling:
    def __init__(self, recipe: Recipe, model: Model, size: int) -> None:
        self.recipe, self.model, self.size = recipe, model, size
        self.trials: list[Trial] = []
        self.machines: list[Solution] = []
        """The machines that were trained on the first few samples."""
        largest = min(max(2 * size, 100), LARGEST_CURVE_SIZE)
        sizes = np.geomspace(8, largest, CURVE_SIZES).round().astype(int).tolist()
        self.curve: dict[int, list[Trial]] = {each: [] for each in sizes}
        """The learning curve's trials, by sample size."""

    def run(self, count: int, progress: Progress) -> Iterator[None]:
        """Draw until there are `count` samples, with fewer at each size of the learning curve."""
        for number in range(count):
            report = at_share(progress, number / count)
            if len(self.trials) == number:
                outcome, machine = trial(self.recipe, self.model, self.size, number, report)
                self.trials.append(outcome)
                if machine and len(self.machines) < KEPT_MACHINES:
                    self.machines.append(machine)
                yield
            for size, trials in self.curve.items():
                if len(trials) * SAMPLES_PER_CURVE_ROUND <= number:
                    trials.append(trial(self.recipe, self.model, size, len(trials), report)[0])
                    yield
