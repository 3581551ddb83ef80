"""The numbers that a lesson can quote and check, by name."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from typing import Any

import numpy as np

from svmstudio.analysis.generalisation.bounds import BOUNDS, DELTA, BoundInputs, evidence_of
from svmstudio.analysis.generalisation.cross_validation import stratified_folds
from svmstudio.analysis.generalisation.distribution import data_to_test_on
from svmstudio.analysis.generalisation.rademacher import FIRST_DRAWS
from svmstudio.analysis.generalisation.refits import subset
from svmstudio.analysis.generalisation.test_scores import outlier_classes, score_test_data
from svmstudio.analysis.kernel_lab.spectrum import spectrum_of
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress, unwatched
from svmstudio.kernels.gram.spectrum import Spectrum
from svmstudio.lessons.learner_numbers import LearnerNumbers
from svmstudio.machines import (
    QUANTITIES,
    LeaveOneOut,
    Quantity,
    leave_one_out,
    left_out,
    machine_of,
)
from svmstudio.machines.quantities import Form
from svmstudio.scene import Scene

FOLDS = 5
ANY, ONE_F, TWO_CLASSES = "support", "alpha", "labels"
"""Attributes that identify any machine, a machine with one decision function, and a binary classifier."""

Values = dict[str, float | None]
"""Values by name. A value is None where it is undefined, as the margin is without a solution."""
Settings = Mapping[str, str | bool | int | float]
"""An explorer's settings, by name."""


@dataclass(frozen=True)
class Facts:
    scene: Scene
    trained: Any
    """The scene's machine, or None where it has none."""
    point: int | None = None
    """The point under study: the step's A, or else the one that is selected."""
    progress: Progress = unwatched
    settings: Settings = field(default_factory=dict)
    """The open explorer's settings, where they differ from its defaults."""

    @property
    def index(self) -> int:
        if self.point is None:
            raise Refusal("No point is under study.")
        return self.point

    @cached_property
    def loo(self) -> LeaveOneOut:
        return leave_one_out(self.trained, self.progress)

    @cached_property
    def learners(self) -> LearnerNumbers:
        return LearnerNumbers(self.scene, self.trained, self.settings, self.progress)

    @cached_property
    def spectrum(self) -> Spectrum:
        if not len(self.scene):
            raise Refusal("There are no points.")
        return spectrum_of(self.scene.model, self.scene.points)

    @cached_property
    def evidence(self) -> BoundInputs:
        return evidence_of(self.trained)

    def bound_terms(self, name: str) -> Any:
        """The terms of a generalisation bound at the ρ where yf = 1."""
        seen = self.evidence
        return BOUNDS[name].terms(seen, min(1 / seen.norm, seen.radius), seen.size, DELTA)


@dataclass(frozen=True)
class LessonQuantity:
    meaning: str
    measure: Callable[[Facts], Any]
    needs: str = ""
    """An attribute that the trained machine must have. If it is empty, no solution is needed."""
    form: Form = "real"
    slow: bool = False
    """Whether it must be kept off the GUI thread."""


def _of_solution(quantity: Quantity) -> LessonQuantity:
    """Adapt one of the machines' own quantities for use in lessons."""

    def measure(facts: Facts) -> Any:
        return quantity.value(facts.loo if quantity.needs_loo else facts.trained)

    return LessonQuantity(quantity.title, measure, ANY, quantity.form, quantity.needs_loo)


def _cost(facts: Facts) -> float:
    """The C in effect. The hard-margin switch is ignored for machines that do not use it."""
    model = facts.scene.model
    return model.cost if "hard_margin" in machine_of(model).settings else model.C


def _at_point(name: str) -> Callable[[Facts], Any]:
    return lambda facts: getattr(facts.trained, name)[facts.index]


def _parameter(name: str) -> Callable[[Facts], Any]:
    return lambda facts: {p.name: value for p, value in facts.scene.model.kernel.settings().items()}.get(name)


def _yf_left_out(facts: Facts) -> float:
    return left_out(facts.trained, facts.index, facts.progress)[1]


def _test_error(facts: Facts) -> float | None:
    test = data_to_test_on(facts.scene)
    return (
        score_test_data(facts.trained, test, facts.progress, outlier_classes(facts.scene)).rate
        if test
        else None
    )


def _cross_validation_error(facts: Facts) -> float:
    scene, folds = facts.scene, stratified_folds(facts.scene, FOLDS)
    wrong = (
        subset(scene, ~held)
        .solve(None, facts.progress)
        .errors_at(scene.points[held], scene.classes[held])
        .sum()
        for held in (folds == fold for fold in range(FOLDS))
    )
    return sum(wrong) / len(scene)


def _draws(facts: Facts) -> float | None:
    draws = facts.settings.get("Draws", FIRST_DRAWS)
    return None if isinstance(draws, str) else draws


def _best_rho(facts: Facts) -> float:
    return BOUNDS["uniform"].best_rho(facts.evidence, DELTA)


def _bound_at(facts: Facts, rho: object = 0) -> float:
    """The margin bound for any ρ, at the best one unless `rho` is given."""
    seen = facts.evidence
    rho = min(rho, seen.radius) if isinstance(rho, int | float) and rho > 0 else _best_rho(facts)
    return BOUNDS["uniform"].terms(seen, rho, seen.size, DELTA).sum()


def _slow(meaning: str, measure: Callable[[Facts], Any], needs: str, form: Form = "real") -> LessonQuantity:
    return LessonQuantity(meaning, measure, needs, form, slow=True)


def _of_learners(meaning: str, read: Callable[[LearnerNumbers], Any], form: Form = "real") -> LessonQuantity:
    return _slow(meaning, lambda facts: read(facts.learners), TWO_CLASSES, form)


Q = LessonQuantity

# fmt: off
LESSON_QUANTITIES = {
    "m": Q("The number of points", lambda f: len(f.scene), form="count"),
    "classes": Q("How many classes have points", lambda f: len(np.unique(f.scene.classes)), form="count"),
    "C": Q("C; infinite for a hard margin", _cost),
    "nu": Q("ν", attrgetter("scene.model.nu")),
    "epsilon": Q("ε", attrgetter("scene.model.epsilon")),
    "gamma": Q("The kernel's γ", _parameter("gamma")),
    "degree": Q("The kernel's degree", _parameter("degree"), form="count"),
    "lambda": Q("1/(2mC)", lambda f: 1 / (2 * len(f.scene) * _cost(f)), ANY),
    "solved": Q("1 if there is a solution, else 0", lambda f: f.trained is not None, form="count"),
    **{each.in_lessons: _of_solution(each) for each in QUANTITIES.values() if each.in_lessons},
    "alpha": Q("The point's α", _at_point("alpha"), ONE_F),
    "alpha_over_C": Q("The point's α/C", lambda f: f.trained.alpha[f.index] / _cost(f), ONE_F),
    "slack": Q("The point's ξ", _at_point("slack"), ONE_F),
    "yf": Q("The point's yf", _at_point("functional_margins"), TWO_CLASSES),
    "loo_yf": _slow("Its yf when left out", _yf_left_out, TWO_CLASSES),
    "cv_error": _slow("The 5-fold cross-validation error", _cross_validation_error, TWO_CLASSES, "share"),
    "test_error": _slow("The error on the test data", _test_error, TWO_CLASSES, "share"),
    "smo_step": _of_learners("The step of SMO on show", attrgetter("smo_step"), "count"),
    "smo_dual": _of_learners("Its dual objective", attrgetter("smo.dual")),
    "smo_violation": _of_learners("Its worst violation of KKT", attrgetter("smo.violation")),
    "perceptron_errors": _of_learners("The perceptron's errors now", lambda n: n.perceptron_errors, "count"),
    "perceptron_updates": _of_learners("Its updates in this order", lambda n: len(n.perceptron), "count"),
    "novikoff_bound": _of_learners("Novikoff's bound on them", attrgetter("novikoff.bound")),
    "logistic_test_error": _of_learners("The test error of logistic regression", lambda n: (
        n.contest.logistic(n.progress).test_error), "share"),
    "neighbours_test_error": _of_learners("That of k neighbours", lambda n: n.neighbours.test_error, "share"),
    "rank": _slow("The rank of K, on up to 1,000 points", attrgetter("spectrum.rank"), "", "count"),
    "least_eigenvalue": _slow("The least eigenvalue of that K; 0 within the cut-off", lambda f: (
        f.spectrum.values[-1] * (abs(f.spectrum.values[-1]) > f.spectrum.cutoff)), ""),
    "draws": Q("How often random signs were drawn", _draws, form="count"),
    "vc_dimension": _slow("The VC dimension", attrgetter("evidence.dimension"), TWO_CLASSES, "count"),
    "vc_bound": _slow("The VC bound, with δ = 0.05", lambda f: f.bound_terms("vc").sum(), TWO_CLASSES),
    "bound": _slow("The margin bound for any ρ", lambda f: f.bound_terms("uniform").sum(), TWO_CLASSES),
    "best_rho": _slow("The ρ at which that bound is least", _best_rho, TWO_CLASSES),
    "best_bound": _slow("That bound at the best ρ", _bound_at, TWO_CLASSES),
    "chosen_bound": _slow("That bound at the explorer's ρ", lambda f: (
        _bound_at(f, f.settings.get("rho"))), TWO_CLASSES),
    "bound_loss": _slow("Its margin loss", lambda f: f.bound_terms("uniform")[0], TWO_CLASSES),
    "bound_complexity": _slow("Its complexity term", lambda f: f.bound_terms("uniform")[1], TWO_CLASSES),
    "bound_confidence": _slow("Its other terms", lambda f: f.bound_terms("uniform")[2:].sum(), TWO_CLASSES),
}
# fmt: on


def measure(names: Iterable[str], facts: Facts, progress: Progress = unwatched) -> Values:
    facts = replace(facts, progress=progress)
    return {name: _value(LESSON_QUANTITIES[name], facts) for name in names}


def _value(quantity: LessonQuantity, facts: Facts) -> float | None:
    try:
        value = (
            quantity.measure(facts) if not quantity.needs or hasattr(facts.trained, quantity.needs) else None
        )
    except Refusal:
        return None
    return None if value is None or math.isnan(value) else float(value)
