"""The numbers that a lesson can quote and check, by name."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import Any, Literal

import numpy as np

from svmstudio.analysis.assessment import assess
from svmstudio.analysis.bounds import BOUNDS, evidence_of, vc_dimension
from svmstudio.analysis.cross_validation import stratified_folds
from svmstudio.analysis.distribution import data_to_test_on
from svmstudio.analysis.leave_one_out import LeaveOneOut, leave_one_out
from svmstudio.analysis.losses import losses
from svmstudio.analysis.refits import left_out, subset
from svmstudio.analysis.spectrum import spectrum_of
from svmstudio.errors import Refusal
from svmstudio.kernels.spectrum import Spectrum
from svmstudio.scene import Scene
from svmstudio.solver import MACHINES, Progress, unwatched
from svmstudio.solver.machines.nu_svc import NuSolution
from svmstudio.solver.machines.regression import RegressionSolution
from svmstudio.solver.machines.vote import Vote
from svmstudio.solver.single_machine import SingleMachine
from svmstudio.solver.solution import Solution
from svmstudio.solver.trained import Trained

FOLDS, DELTA = 5, 0.05

Values = dict[str, float | None]
"""None where a quantity has no meaning, as the margin has none without a solution."""


@dataclass(frozen=True)
class Facts:
    scene: Scene
    trained: Any
    """The scene's machine, or None where it has none."""
    point: int | None = None
    """The point under study: the step's A, or else the one that is selected."""
    progress: Progress = unwatched

    @property
    def index(self) -> int:
        if self.point is None:
            raise Refusal("No point is under study.")
        return self.point

    @cached_property
    def loo(self) -> LeaveOneOut:
        return leave_one_out(self.trained, self.progress)

    @cached_property
    def spectrum(self) -> Spectrum:
        if not len(self.scene):
            raise Refusal("There are no points.")
        return spectrum_of(self.scene.model, self.scene.points)

    def bound_terms(self, name: str) -> Any:
        """At the ρ where yf = 1, which is where the explorer of bounds starts."""
        seen = evidence_of(self.trained)
        return BOUNDS[name].terms(seen, min(1 / seen.norm, seen.radius), seen.size, DELTA)


@dataclass(frozen=True)
class Quantity:
    meaning: str
    measure: Callable[[Facts], Any]
    needs: Any = object
    """The kinds of machine that have it."""
    form: Literal["real", "count", "share"] = "real"
    slow: bool = False
    """Whether it must be kept off the GUI thread."""


def _cost(facts: Facts) -> float:
    """A hard margin that is only kept for switching back does not count."""
    model = facts.scene.model
    return model.cost if "hard_margin" in MACHINES[model.machine].settings else model.C


def _own(name: str) -> Callable[[Facts], Any]:
    return attrgetter(f"trained.{name}")


def _at_point(name: str) -> Callable[[Facts], Any]:
    return lambda facts: getattr(facts.trained, name)[facts.index]


def _parameter(name: str) -> Callable[[Facts], Any]:
    return lambda facts: {p.name: value for p, value in facts.scene.model.kernel.settings().items()}.get(name)


def _alpha_of_class(sign: int) -> Callable[[Facts], Any]:
    return lambda facts: facts.trained.alpha[facts.trained.labels == sign].sum()


def _weight(axis: int) -> Callable[[Facts], Any]:
    return lambda facts: None if facts.trained.w is None else facts.trained.w[axis]


def _test_error(facts: Facts) -> float | None:
    test = data_to_test_on(facts.scene)
    return assess(facts.trained, test, facts.progress).rate if test else None


def _cross_validation_error(facts: Facts) -> float:
    scene, folds = facts.scene, stratified_folds(facts.scene, FOLDS)
    wrong = (
        losses(
            subset(scene, ~held).solve(None, facts.progress), scene.points[held], scene.classes[held]
        ).sum()
        for held in (folds == fold for fold in range(FOLDS))
    )
    return sum(wrong) / len(scene)


def _slow(meaning: str, measure: Callable[[Facts], Any], needs: Any, form: Any = "real") -> Quantity:
    return Quantity(meaning, measure, needs, form, slow=True)


Q, One, Two, Classifier = Quantity, SingleMachine, Solution, (Solution, Vote)

# fmt: off
QUANTITIES = {
    "m": Q("The number of points", lambda f: len(f.scene), form="count"),
    "classes": Q("How many classes have points", lambda f: len(np.unique(f.scene.classes)), form="count"),
    "C": Q("C; infinite for a hard margin", _cost),
    "nu": Q("ν", attrgetter("scene.model.nu")),
    "epsilon": Q("ε", attrgetter("scene.model.epsilon")),
    "gamma": Q("The kernel's γ", _parameter("gamma")),
    "degree": Q("The kernel's degree", _parameter("degree"), form="count"),
    "lambda": Q("1/(2mC)", lambda f: 1 / (2 * len(f.scene) * _cost(f)), Trained),
    "solved": Q("1 if there is a solution, else 0", lambda f: f.trained is not None, form="count"),
    "margin": Q("1/‖w‖", _own("margin"), Two),
    "w_norm": Q("‖w‖", _own("w_norm"), One),
    "w_squared": Q("‖w‖²", lambda f: f.trained.w_norm**2, One),
    "w1": Q("The first entry of w, for the linear kernel", _weight(0), Two),
    "w2": Q("The second entry of w, for the linear kernel", _weight(1), Two),
    "b": Q("The offset", _own("b"), One),
    "primal": Q("The primal objective", _own("primal_objective"), One),
    "dual": Q("The dual objective", _own("dual_objective"), One),
    "support": Q("The number of support vectors", _own("n_support"), Trained, "count"),
    "support_share": Q("Their share", lambda f: f.trained.n_support / len(f.scene), Trained, "share"),
    "outliers": Q("The number of outliers", _own("n_outliers"), Trained, "count"),
    "errors": Q("The number of training errors", _own("training_errors"), Classifier, "count"),
    "training_error": Q("Their share", lambda f: f.trained.misclassified.mean(), Classifier, "share"),
    "slack_sum": Q("Σξ", lambda f: f.trained.slack.sum(), One),
    "slack_squares": Q("Σξ²", lambda f: f.trained.slack @ f.trained.slack, One),
    "slack_mean": Q("Σξ/m", lambda f: f.trained.slack.mean(), One),
    "slack_share": Q("The share of points with ξ > 0", lambda f: (f.trained.slack > 0).mean(), One, "share"),
    "alpha_sum": Q("Σα", lambda f: f.trained.alpha.sum(), One),
    "alpha_positive": Q("Σα over the positive class", _alpha_of_class(1), Two),
    "alpha_negative": Q("Σα over the negative class", _alpha_of_class(-1), Two),
    "pairs": Q("The number of machines that vote", lambda f: len(f.trained.pairs), Vote, "count"),
    "equivalent_C": Q("The C that gives the same machine as ν", _own("equivalent_C"), NuSolution),
    "squared_error": Q("A regression's mean squared error", _own("squared_error"), RegressionSolution),
    "alpha": Q("The point's α", _at_point("alpha"), One),
    "alpha_over_C": Q("The point's α/C", lambda f: f.trained.alpha[f.index] / _cost(f), One),
    "slack": Q("The point's ξ", _at_point("slack"), One),
    "yf": Q("The point's yf", _at_point("functional_margins"), Two),
    "loo_yf": _slow("Its yf when left out", lambda f: left_out(f.trained, f.index, f.progress)[1], Two),
    "loo_errors": _slow("The number of leave-one-out errors", attrgetter("loo.count"), Trained, "count"),
    "loo_error": _slow("Their share", attrgetter("loo.rate"), Trained, "share"),
    "loo_squared_error": _slow("A regression's LOO squared error", attrgetter("loo.squared_error"), Trained),
    "cv_error": _slow("The 5-fold cross-validation error", _cross_validation_error, Two, "share"),
    "test_error": _slow("The error on the test data", _test_error, Two, "share"),
    "rank": _slow("The rank of K, on up to 1,000 points", attrgetter("spectrum.rank"), object, "count"),
    "least_eigenvalue": _slow("The least eigenvalue of that K; 0 within the cut-off", lambda f: (
        f.spectrum.values[-1] * (abs(f.spectrum.values[-1]) > f.spectrum.cutoff)), object),
    "vc_dimension": _slow("The VC dimension", lambda f: vc_dimension(f.trained.model), Two, "count"),
    "vc_bound": _slow("The VC bound, with δ = 0.05", lambda f: f.bound_terms("vc").sum(), Two),
    "bound": _slow("The margin bound for any ρ, at yf = 1", lambda f: f.bound_terms("uniform").sum(), Two),
    "bound_loss": _slow("Its margin loss", lambda f: f.bound_terms("uniform")[0], Two),
    "bound_complexity": _slow("Its complexity term", lambda f: f.bound_terms("uniform")[1], Two),
    "bound_confidence": _slow("Its confidence terms", lambda f: f.bound_terms("uniform")[2], Two),
}
# fmt: on


def measure(names: Iterable[str], facts: Facts, progress: Progress = unwatched) -> Values:
    facts = replace(facts, progress=progress)
    return {name: _value(QUANTITIES[name], facts) for name in names}


def _value(quantity: Quantity, facts: Facts) -> float | None:
    try:
        value = quantity.measure(facts) if isinstance(facts.trained, quantity.needs) else None
    except Refusal:
        return None
    return None if value is None or math.isnan(value) else float(value)
