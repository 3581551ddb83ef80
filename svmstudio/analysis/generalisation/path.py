"""The machine along a sweep of C, ν, ε or a kernel's parameter."""

from collections.abc import Iterator
from contextlib import suppress
from typing import cast

import numpy as np

from svmstudio.analysis.generalisation.refits import refits
from svmstudio.analysis.generalisation.scores import mistake_costs
from svmstudio.analysis.generalisation.test_scores import outlier_classes, score_test_data
from svmstudio.analysis.parameters import with_setting
from svmstudio.common.arrays import Floats, Mask, frozen
from svmstudio.common.errors import NoSolution
from svmstudio.common.progress import Progress, at_share
from svmstudio.kernels import Parameter
from svmstudio.machines import Solution, Trained, leave_one_out
from svmstudio.scene import Scene, TestSet

FITTING_SHARE = 0.3
"""Roughly how much of the time the fits take; the rest is leave-one-out."""


class Path:
    """Each array has one entry for each of `values`. It is NaN while unknown, or if there is no solution.

    The generator methods fill in the arrays step by step, and resume where they stopped after a cancellation.
    """

    def __init__(
        self, scene: Scene, parameter: Parameter, values: Floats, test: TestSet | None = None
    ) -> None:
        self.scene, self.parameter, self.values, self.test = scene, parameter, values, test
        self.weights = np.full((len(values), len(scene)), np.nan)
        """α/C, or α if there is no C, indexed [step, point]. In a vote it is the largest over the pairs."""
        self.measure = scene.machine.measure
        self.costs = mistake_costs(scene, with_setting(scene.model, parameter, float(values[0])))
        self.weighted = bool(np.ptp(self.costs[scene.classes]))
        """Whether the errors are shares of the points' total class weight, and not of their number."""
        self.norm, self.support, self.training, self.loo, self.testing = np.full((5, len(values)), np.nan)
        self.fitted, self.loo_done = np.zeros((2, len(values)), bool)
        self.majority_flips = np.zeros(len(values), bool)
        """The steps at which the LOO error is high only because leaving a point out flips the majority."""

    @property
    def margin(self) -> Floats:
        """The margin at each step. In a vote it is the narrowest of any pair."""
        return 1 / self.norm

    def fit(self, progress: Progress) -> Iterator[None]:
        for step, solution in self._solutions(self.fitted, progress, 0, FITTING_SHARE):
            singles = solution.parts
            for single, rows in singles:
                weights = single.alpha / single.alpha_scale
                self.weights[step, rows] = np.fmax(self.weights[step, rows], weights)
            self.norm[step] = max(single.w_norm for single, _ in singles) or np.nan
            self.support[step], self.training[step] = solution.n_support, solution.mean_training_error
            if self.weighted:
                self.training[step] = self._mean(cast(Solution, solution).misclassified, self.scene)
            if test := self.test:
                scores = score_test_data(solution, test, to_reject=outlier_classes(self.scene))
                self.testing[step] = self._mean(scores.losses, test)
            yield
        frozen(self.weights)  # It is large and now complete, so snapshots can share it.

    def fill_loo(self, progress: Progress) -> Iterator[None]:
        """Fill in the LOO errors. Each step is solved again, which costs little and saves memory."""
        for step, solution in self._solutions(self.loo_done, progress, FITTING_SHARE, 1):
            share = np.interp(self.loo_done.mean(), (0, 1), (FITTING_SHARE, 1))
            with suppress(NoSolution):
                loo = leave_one_out(solution, at_share(progress, float(share)))
                self.loo[step] = self._mean(loo.errors, self.scene) if self.weighted else loo.mean_error
                self.majority_flips[step] = loo.majority_flips
            yield

    def _mean(self, errors: Floats | Mask, of: Scene | TestSet) -> float:
        return float(np.average(errors, weights=self.costs[of.classes]))

    def _solutions(
        self, done: Mask, progress: Progress, first: float, last: float
    ) -> Iterator[tuple[int, Trained]]:
        steps = np.flatnonzero(~done).tolist()
        models = (with_setting(self.scene.model, self.parameter, float(self.values[step])) for step in steps)

        def report(_: float | None) -> None:
            progress(first + (last - first) * float(done.mean()))

        for step, solution in zip(steps, refits(self.scene, models, report), strict=True):
            if solution:
                yield step, solution
            done[step] = True
