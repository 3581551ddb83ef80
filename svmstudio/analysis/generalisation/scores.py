"""What tuning minimises: the errors with their class weights, the balanced error, or 1 − AUC."""

from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np

from svmstudio.analysis.generalisation.test_scores import area_under, roc_curve
from svmstudio.common.arrays import Floats
from svmstudio.common.errors import Refusal
from svmstudio.common.wording import number
from svmstudio.machines import ErrorMeasure, Model, Trained, machine_of
from svmstudio.scene import Scene

ScoreName = Literal["errors", "balanced", "auc"]
SCORE_TITLES: dict[ScoreName, str] = {"errors": "Errors", "balanced": "Balanced error", "auc": "AUC"}


def mistake_costs(scene: Scene, model: Model) -> Floats:
    """What a mistake costs in each class, which is the class's weight where `model` trains with weights."""
    model, count = machine_of(model).as_read(model), len(scene.class_names)
    return (
        np.ones(count)
        if model.hard_margin
        else np.array(model.class_factors(range(count), scene.class_sizes))
    )


@dataclass(frozen=True, eq=False)
class Score:
    """A loss that adds up over folds. Dividing the sum by `whole` gives a rate, and less is always better."""

    kind: ScoreName
    measure: ErrorMeasure
    costs: Floats
    """The `mistake_costs`."""
    weighted: bool
    """Whether any of the points' mistakes would cost something other than 1."""
    whole: float

    @classmethod
    def of(cls, scene: Scene, kind: ScoreName, folds: int) -> Self:
        machine = scene.machine
        if kind != "errors" and not machine.needs_labels:
            raise Refusal(
                f"The {machine.title} has no classes, so it is scored by its {machine.measure.name}."
            )
        # Tuning gives C a finite value, which brings the class weights into force.
        costs = mistake_costs(scene, scene.model.with_cost(1))
        own = costs[scene.classes]
        return cls(
            kind, machine.measure, costs, bool((own != 1).any()), own.sum() if kind == "errors" else folds
        )

    def on_fold(self, trained: Trained, points: Floats, classes: Any) -> float:
        if self.kind == "auc":
            return self.of_values({pair.classes: pair.scores(points) for pair, _ in trained.parts}, classes)
        return self.of_errors(trained.errors_at(points, classes), classes)

    def of_values(self, values: dict[tuple[int, int], Floats], classes: Any) -> float:
        """1 − AUC on a fold, from the f of each pair of classes."""
        return 1 - float(np.mean([_auc(pair, f, classes) for pair, f in values.items()]))

    def of_errors(self, errors: Floats, classes: Any) -> float:
        """Any other loss on a fold, from each point's error."""
        if self.kind == "errors":
            return float(errors @ self.costs[classes])
        sizes = np.bincount(classes)
        return float(errors @ (1 / sizes[classes])) / np.count_nonzero(sizes)

    @property
    def counts(self) -> bool:
        """Whether a sum of losses is a whole number of mistakes."""
        return self.kind == "errors" and self.measure.is_share and not self.weighted

    @property
    def name(self) -> str:
        """What `shown` gives."""
        if self.kind == "errors":
            return "weighted " * self.weighted + self.measure.name
        return "balanced error" if self.kind == "balanced" else "AUC"

    def shown(self, rates: Any) -> Any:
        """Rates as users know them, which for the AUC means that more is better."""
        return 1 - rates if self.kind == "auc" else rates

    def worded(self, rate: float) -> str:
        return f"{self.shown(rate):.3f}" if self.kind == "auc" else self.measure.worded(rate)

    def summed(self, total: float) -> str:
        """A sum of losses as a phrase, such as "3 of 40 wrong (7.5%)" or "AUC 0.981"."""
        rate = total / self.whole
        if self.kind != "errors":
            return f"{self.name} {self.worded(rate)}"
        if self.weighted:
            return f"{self.name} {rate:.1%} ({number(total)} of {number(self.whole)})"
        return self.measure.summed(total, round(self.whole))


def _auc(pair: tuple[int, int], f: Floats, classes: Any) -> float:
    """The AUC of a two-class machine on the points of its own two classes."""
    own = np.isin(classes, pair)
    roc = roc_curve(f[own], classes[own] == pair[1])
    assert roc is not None  # Stratified folds hold every class.
    return area_under(roc)
