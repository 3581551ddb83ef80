"""The two-class SVM: writes it as a dual, solves that, and explains a failure."""

import math
import time
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.arrays import Floats
from svmstudio.errors import Refusal
from svmstudio.kernels import Kernel, parse_kernel
from svmstudio.kernels.composite import Composite
from svmstudio.kernels.spectrum import Overflow
from svmstudio.solver.certificate import Swamped
from svmstudio.solver.definiteness import counterexample
from svmstudio.solver.dual import Dual
from svmstudio.solver.errors import BeyondPrecision, Indefinite, NoSolution, NotSeparable, ValuesTooLarge
from svmstudio.solver.inputs import as_labels, as_points, two_classes
from svmstudio.solver.model import Loss, Model, Scaling
from svmstudio.solver.progress import Progress, unwatched
from svmstudio.solver.rows import Rows
from svmstudio.solver.separability import clashing_pair, in_open_half_space
from svmstudio.solver.solution import Solution
from svmstudio.solver.solve import solve
from svmstudio.solver.threads import one_blas_thread
from svmstudio.solver.warm_start import carry_over

LARGEST_KERNEL_VALUE = 1e80


def fit(
    X: ArrayLike,
    y: ArrayLike,
    kernel: str | Kernel = "rbf",
    C: float = 1.0,
    loss: Loss = "hinge",
    offset: bool = True,
    start: Solution | None = None,
    standardize: bool = False,
) -> Solution:
    """Train an SVM on the points X (two columns) with the labels y (two classes; the greater is positive).

    `C=math.inf` asks for a hard margin. `start` is any earlier solution: after a small edit it makes the
    solve far quicker, and it never changes the optimum. A problem with no answer raises a `ValueError`.
    """
    points = as_points(X)
    if isinstance(kernel, str):
        kernel = parse_kernel(kernel)
    elif not isinstance(kernel, Kernel):
        raise Refusal(f"kernel must be text such as 'rbf(gamma=2)', not {kernel!r}.")
    if not isinstance(start, Solution | None):
        raise Refusal(f"start must be an earlier solution or None, not a {type(start).__name__}.")
    try:
        cost = float(C)
    except (TypeError, ValueError):
        raise Refusal(f"C must be a number greater than 0, not {C!r}.") from None
    scaling = Scaling.standardizing(points) if standardize else None
    model = Model(kernel, loss=loss, offset=bool(offset), scaling=scaling).with_cost(cost)
    return train(points, y, model, start)


def train(
    points: Floats,
    labels: ArrayLike,
    model: Model,
    start: Solution | None = None,
    progress: Progress = unwatched,
) -> Solution:
    """`fit` for points that are checked already and will not change."""
    began = time.perf_counter()
    signs, classes = two_classes(as_labels(labels, len(points)))
    with np.errstate(all="ignore"):
        if isinstance(model.kernel, Composite) or not model.kernel.positive:
            model = _admitted(model, points, start, progress)
        dual = _dual(points, signs, model)
        if not dual.diagonal.max() < LARGEST_KERNEL_VALUE:
            raise _too_large(model)
        try:
            rows = Rows(dual)
            optimum, method = solve(dual, carry_over(start.optimum, rows) if start else None, progress, rows)
        except Swamped:
            raise _explain(dual, model, progress) from None
    return Solution(points, signs, classes, model, optimum, method, time.perf_counter() - began)


def _admitted(model: Model, points: Floats, start: Solution | None, progress: Progress) -> Model:
    """`model` with its kernel bound to `points`, provided that it is a kernel on them."""
    seen = model.scaled(points)
    try:
        with one_blas_thread():
            kernel = model.kernel.bound_to(seen)
        passed = start and start.model.kernel == kernel and np.array_equal(start.optimum.dual.points, seen)
        found = None if passed else counterexample(kernel, seen, progress)
    except Overflow:
        raise _too_large(model) from None
    if found:
        refusal = Indefinite(
            f"{found}, so it is not positive semidefinite. "
            f"To train with the negative part of the spectrum removed, use clip({kernel})."
        )
        refusal.counterexample = found
        raise refusal
    return model if kernel is model.kernel else replace(model, kernel=kernel)


def _dual(points: Floats, signs: Floats, model: Model) -> Dual:
    cap = signs * (math.inf if model.quadratic else model.cost)
    equalities = int(model.offset)
    return Dual(
        model.kernel,
        np.asfortranarray(model.scaled(points)),
        target=signs,
        lower=np.minimum(cap, 0.0),
        upper=np.maximum(cap, 0.0),
        ridge=1 / (2 * model.C) if model.quadratic else 0.0,
        groups=np.ones((equalities, len(signs))),
        totals=np.zeros(equalities),
    )


def _explain(dual: Dual, model: Model, progress: Progress) -> NoSolution:
    if not model.hard_margin:
        return _too_large(model)
    for places, where in (dual.points, "are at"), (dual.kernel.places(dual.points), "are mapped to"):
        if pair := clashing_pair(places, dual.target):
            return NotSeparable(
                f"No hard margin exists: points {pair[0] + 1} and {pair[1] + 1} {where} one place with "
                "opposite labels, so the classes are not separable. Use a finite C."
            )
    features = dual.kernel.features(dual.points)
    if features is not None:
        signed = np.hstack((features, dual.groups.T)) * dual.target[:, None]
        if not in_open_half_space(signed, progress):
            how = "this kernel" if model.offset else "this kernel and no offset"
            return NotSeparable(
                f"No hard margin exists: the classes are not separable with {how}. "
                "Use a finite C or a richer kernel."
            )
    elif not dual.kernel.independent:
        return BeyondPrecision(
            "No hard margin was found: with this kernel the classes are either not separable, or so close "
            "that the margin is beyond numerical precision. Use a finite C."
        )
    remedy = "a larger γ" if math.isfinite(dual.kernel.reach) else "standardize the data"
    return BeyondPrecision(f"This hard margin is beyond numerical precision: use a finite C or {remedy}.")


def _too_large(model: Model) -> ValuesTooLarge:
    remedies = ["Standardize the data"] if model.scaling is None else []
    remedies += [] if model.hard_margin else ["use a smaller C"]
    remedies += ["use a kernel with smaller values"] if model.scaling else []
    advice = " or ".join(remedies)
    return ValuesTooLarge(
        f"The values are too large for this kernel: rounding would swamp the margins. {advice.capitalize()}."
    )
