"""The numbers of SMO and the other learners, at the step, order and k that their explorers show."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from svmstudio.analysis.classroom.smo import SmoIterate, SmoRun, pairs_in, run_smo
from svmstudio.analysis.generalisation.distribution import data_to_test_on
from svmstudio.analysis.learners.contest import Contest, Entrant
from svmstudio.analysis.learners.neighbours import neighbour_counts
from svmstudio.analysis.learners.perceptron import ORDERS, Novikoff, Perceptron, PerceptronRun
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress
from svmstudio.machines import Solution
from svmstudio.scene import Scene


@dataclass(frozen=True)
class LearnerNumbers:
    scene: Scene
    solution: Solution
    settings: Mapping[str, Any]
    progress: Progress

    def __post_init__(self) -> None:
        if "C" not in self.scene.machine.settings:
            raise Refusal("These numbers are for the C-SVM.")

    @cached_property
    def smo_run(self) -> SmoRun:
        return run_smo(self.solution, pairs_in(str(self.settings.get("Pairs", ""))), self.progress)

    @property
    def smo_step(self) -> int:
        return self._whole("Step", 0, 0, len(self.smo_run.steps) - 1)

    @property
    def smo(self) -> SmoIterate:
        return self.smo_run.steps[self.smo_step]

    @cached_property
    def contest(self) -> Contest:
        return Contest(self.solution, data_to_test_on(self.scene))

    @property
    def perceptron(self) -> PerceptronRun:
        return self.contest.perceptron_run(self._whole("Order", 1, 1, ORDERS), self.progress)

    @property
    def perceptron_errors(self) -> int:
        return int(self.perceptron.errors[self._whole("Update", 1, 0, len(self.perceptron))])

    @cached_property
    def novikoff(self) -> Novikoff:
        return Perceptron(self.solution).novikoff(self.progress)

    @property
    def neighbours(self) -> Entrant:
        k = self._whole("Number of neighbours", 1, 1, neighbour_counts(len(self.scene))[-1])
        return self.contest.neighbours(self.progress)[k | 1]

    def _whole(self, name: str, default: int, least: int, most: int) -> int:
        try:
            return min(max(int(self.settings.get(name, default)), least), most)
        except (ValueError, OverflowError):
            raise Refusal(f"{name} must be a whole number.") from None
