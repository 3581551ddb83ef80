"""Trains any machine: checks the settings, admits the kernel, and hands over to the machine."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.arrays import Floats
from svmstudio.errors import Refusal
from svmstudio.kernels import Kernel, parse_kernel
from svmstudio.kernels.composite import Composite
from svmstudio.kernels.spectrum import Overflow
from svmstudio.solver.definiteness import counterexample
from svmstudio.solver.errors import Indefinite, NoPoints
from svmstudio.solver.inputs import as_number, as_points
from svmstudio.solver.machines import MACHINES
from svmstudio.solver.machines.base import too_large
from svmstudio.solver.machines.regression import joined_with_heights
from svmstudio.solver.model import ClassWeights, Loss, MachineName, Model, Scaling
from svmstudio.solver.progress import Progress, unwatched
from svmstudio.solver.solution import Solution
from svmstudio.solver.threads import one_blas_thread
from svmstudio.solver.trained import Trained


def fit(
    X: ArrayLike,
    y: ArrayLike | None = None,
    kernel: str | Kernel = "rbf",
    C: float = 1.0,
    loss: Loss = "hinge",
    offset: bool = True,
    start: Trained | None = None,
    standardize: bool = False,
    machine: MachineName = "c",
    nu: float = 0.5,
    epsilon: float = 0.1,
    class_weight: Mapping[Any, float] | Literal["balanced"] | None = None,
) -> Any:
    """Train an SVM on the points X (two columns) with the labels y (of two classes, the greater is positive).

    `C=math.inf` asks for a hard margin. `start` is any earlier solution: after a small edit it makes the
    solve far quicker, and it never changes the optimum. A problem with no answer raises a `ValueError`.
    "one-class" and "svr" need no labels; "svr" fits the second column on the first.
    """
    if isinstance(kernel, str):
        kernel = parse_kernel(kernel)
    elif not isinstance(kernel, Kernel):
        raise Refusal(f"kernel must be text such as 'rbf(gamma=2)', not {kernel!r}.")
    if not isinstance(start, Trained | None):
        raise Refusal(f"start must be an earlier solution or None, not a {type(start).__name__}.")
    if (joined := joined_with_heights(machine, X, y)) is not None:
        X = joined
    points, cost = as_points(X), as_number("C", C)
    hard = cost == math.inf
    model = Model(
        kernel,
        1.0 if hard else cost,
        hard,
        loss,
        bool(offset),
        Scaling.standardizing(points) if standardize else None,
        machine,
        as_number("nu", nu),
        as_number("epsilon", epsilon),
        _weights(class_weight),
    )
    MACHINES[machine].refuse_unread(model)
    if isinstance(class_weight, Mapping) and y is not None:
        for label in set(class_weight) - set(np.ravel(y).tolist()):
            raise Refusal(f"There is no class {label!r} to give a weight to.")
    return train_machine(points, y, model, start)


def train_machine(
    points: Floats,
    labels: ArrayLike | None,
    model: Model,
    start: Trained | None = None,
    progress: Progress = unwatched,
) -> Trained:
    """`fit` for points that are checked already and will not change."""
    if not len(points):
        raise NoPoints("There are no points to train on.")
    machine = MACHINES[model.machine]
    model = machine.as_read(model)
    with one_blas_thread(), np.errstate(all="ignore"):
        if isinstance(model.kernel, Composite) or not model.kernel.positive:
            model = _admitted(model, points, start, progress)
        return machine.train(points, labels, model, start, progress)


def train(
    points: Floats,
    labels: ArrayLike,
    model: Model,
    start: Trained | None = None,
    progress: Progress = unwatched,
) -> Solution:
    """`train_machine` for callers that need a two-class machine."""
    trained = train_machine(points, labels, model, start, progress)
    if not isinstance(trained, Solution):
        raise Refusal("This needs a classifier with two classes.")
    return trained


def _weights(given: Any) -> ClassWeights:
    if isinstance(given, Mapping):
        return tuple((label, as_number("A class weight", weight)) for label, weight in given.items())
    if given is None:
        return ()
    if isinstance(given, str) and given == "balanced":
        return "balanced"
    raise Refusal(f"class_weight must be 'balanced' or a dict from labels to weights, not {given!r}.")


def _admitted(model: Model, points: Floats, start: Trained | None, progress: Progress) -> Model:
    """`model` with its kernel bound to `points`, provided that it is a kernel on them."""
    seen = MACHINES[model.machine].seen(points, model)
    try:
        kernel = model.kernel.bound_to(seen)
        passed = (
            start is not None
            and start.model.kernel == kernel
            and np.array_equal(MACHINES[start.model.machine].seen(start.points, start.model), seen)
        )
        found = None if passed else counterexample(kernel, seen, progress)
    except Overflow:
        raise too_large(model) from None
    if found:
        refusal = Indefinite(
            f"{found}, so it is not positive semidefinite. "
            f"To train with the negative part of the spectrum removed, use clip({kernel})."
        )
        refusal.counterexample = found
        raise refusal
    return model if kernel is model.kernel else replace(model, kernel=kernel)
