"""Trains any machine, and finds its leave-one-out error."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmstudio.common.arrays import Floats, Indices
from svmstudio.common.blas_threads import one_blas_thread
from svmstudio.common.errors import NoSolution, Refusal
from svmstudio.common.progress import Progress, unwatched
from svmstudio.dual.problem import PrecisionLost
from svmstudio.kernels import Kernel
from svmstudio.kernels.algebra.composite import Composite
from svmstudio.kernels.gram.definiteness import Indefinite, counterexample
from svmstudio.kernels.gram.spectrum import Overflow
from svmstudio.machines.advice import advised
from svmstudio.machines.array_likes import NO_AXES
from svmstudio.machines.c_svm.classifier import Classifier
from svmstudio.machines.c_svm.solution import Solution
from svmstudio.machines.catalogue import MACHINES, machine_of
from svmstudio.machines.inputs import as_labels, classes_of, training_data
from svmstudio.machines.machine import Machine, Start, Unlabelled
from svmstudio.machines.model import Loss, MachineName, Model
from svmstudio.machines.nu_svc.solution import NuSolution
from svmstudio.machines.one_class.solution import OneClassSolution
from svmstudio.machines.refusals import NoPoints, UnsuitableSettings, ValuesTooLarge, ValuesTooSmall
from svmstudio.machines.regression.solution import RegressionSolution
from svmstudio.machines.settings import Settings
from svmstudio.machines.single_machine import SingleMachine
from svmstudio.machines.trained import LeaveOneOut, Trained
from svmstudio.machines.vote.machine import train_classifier, vote_leave_one_out
from svmstudio.machines.vote.solution import Vote

DEFAULT_MODEL, FROM_NOTHING = Model(), Start()
NO_LEAVE_ONE_OUT = "There is no exact leave-one-out error, because a refit has values that are too large"


@overload
def fit(
    X: ArrayLike, y: ArrayLike, kernel: str | Kernel = ..., C: float = ..., loss: Loss = ...,
    offset: bool = ...,
    start: Trained | None = ..., standardize: bool = ..., machine: Literal["c"] = ..., nu: float = ...,
    epsilon: float = ..., class_weight: Mapping[Any, float] | str | None = ...,
) -> Solution | Vote: ...  # fmt: skip
@overload
def fit(X: ArrayLike, y: ArrayLike, *, machine: Literal["nu"], **settings: Any) -> NuSolution | Vote: ...
@overload
def fit(
    X: ArrayLike, y: ArrayLike | None = ..., *, machine: Literal["one-class"], **settings: Any
) -> OneClassSolution: ...
@overload
def fit(
    X: ArrayLike, y: ArrayLike | None = ..., *, machine: Literal["svr"], **settings: Any
) -> RegressionSolution: ...
def fit(  # type: ignore[misc]  # The last three overloads pass these same settings by keyword.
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
    class_weight: Mapping[Any, float] | str | None = None,
) -> Trained:
    """Train a support vector machine on points in the plane, and certify that the answer is optimal.

    Parameters
    ----------
    X : array-like of shape (m, 2)
        The points, which are copied. A regression may take one column, with its heights in `y`.
        Dates count as days from 1970. A data frame's column names are kept, and `predict` goes by them.
    y : array-like of shape (m,), optional
        The labels, of up to eight classes. Of two classes, the greater is the positive one.
        The one-class SVM and the regression need none.
    kernel : str
        A kernel, such as "linear", "rbf(gamma=scale)" or "2*rbf(gamma=3) + poly(degree=2)".
    C : float
        The price of slack, for the C-SVM and the regression. `math.inf` asks for a hard margin.
    loss : {"hinge", "squared-hinge"}
        Whether the C-SVM pays C·ξ or C·ξ² for slack.
    offset : bool
        Whether f has a constant term b.
    start : Trained, optional
        Any earlier result. After a small edit it makes the solve much quicker. It never changes f, but
        where α is not unique it can change which α is found.
    standardize : bool
        Whether the kernel sees each coordinate with mean 0 and standard deviation 1.
    machine : {"c", "nu", "one-class", "svr"}
        The C-SVM, ν-SVC, the one-class SVM, or ε-regression of the second coordinate on the first.
    nu : float
        For "nu" and "one-class", the largest share of the points that may have slack.
    epsilon : float
        For "svr", half the height of the tube in which a point costs nothing.
    class_weight : dict, "balanced" or None
        For the C-SVM, a factor on C for each label.

    Returns
    -------
    Trained
        A `Solution` for two classes, a `NuSolution` for two classes under ν-SVC, a `Vote` for more classes,
        a `OneClassSolution` or a `RegressionSolution`. Its `method` says what produced it.

    Raises
    ------
    Refusal
        A `ValueError` that names the cause. Its subclass `NoSolution` means that the input is well formed
        but has no certified optimum. A setting that the machine lacks is refused unless it is at its default.

    References
    ----------
    Mohri, Rostamizadeh and Talwalkar, Foundations of Machine Learning, whose notation this follows.
    """
    if not isinstance(start, Trained | None):
        raise Refusal(f"start must be an earlier solution or None, not a {type(start).__name__}.")
    points, y, axes = training_data(X, y, machine)
    settings = Settings(kernel, C, loss, offset, standardize, machine, nu, epsilon, class_weight)

    def classes() -> dict[Any, Any]:
        return {label: label for label in classes_of(_labels(points, y, MACHINES["c"]))[1]}

    trained = train(points, y, settings.applied_to(DEFAULT_MODEL, points, classes), Start(start))
    # A warm start can hand on the pairs of an earlier vote, with that one's column names.
    return trained.with_axes(axes) if axes != NO_AXES or (start and start.axes != axes) else trained


def train(
    points: Floats,
    labels: ArrayLike | None,
    model: Model,
    start: Start = FROM_NOTHING,
    progress: Progress = unwatched,
) -> Trained:
    """`fit` for points that have been checked and will not change."""
    try:
        return train_unadvised(points, labels, model, start, progress)
    except UnsuitableSettings as refusal:

        def works(other: Model) -> bool:
            try:
                return bool(train_unadvised(points, labels, other, FROM_NOTHING, progress))
            except NoSolution:
                return False

        raise advised(refusal, points, labels, model, works) from None


def train_unadvised(
    points: Floats, labels: ArrayLike | None, model: Model, start: Start, progress: Progress = unwatched
) -> Trained:
    """`train` for inner loops. A refusal names its cause, but no time is spent on finding a remedy."""
    if start.trained is not None:
        # Near the limits of precision a warm start can fail where a fit from nothing does not.
        with suppress(ValuesTooLarge, ValuesTooSmall):
            return _train_once(points, labels, model, start, progress)
    return _train_once(points, labels, model, FROM_NOTHING, progress)


def _train_once(
    points: Floats, labels: ArrayLike | None, model: Model, start: Start, progress: Progress
) -> Trained:
    if not len(points):
        raise NoPoints("There are no points to train on.")
    machine = machine_of(model)
    model = machine.as_read(model)
    cause = (
        "C or the kernel's values are"
        if "C" in machine.settings and not model.hard_margin
        else "The kernel's values are"
    )
    with _numerics(f"{cause} too large on these points"):
        if isinstance(model.kernel, Composite) or not model.kernel.positive:
            model = _admitted(model, points, start.trained, progress)
        if isinstance(machine, Classifier):
            classes = classes_of(_labels(points, labels, machine))
            return train_classifier(machine, points, classes, model, start, progress)
        assert isinstance(machine, Unlabelled)
        return machine.train(points, model, start, progress)


def leave_one_out(solution: Trained, progress: Progress = unwatched) -> LeaveOneOut:
    """Find the points that the machine gets wrong when it is trained without them.

    The result is exact: it is what m separate fits would give, with the same kernel, C and scaling.
    """
    if not isinstance(solution, Trained):
        raise Refusal(f"leave_one_out needs a solution from fit, not a {type(solution).__name__}.")
    machine = machine_of(solution.model)
    with _numerics(NO_LEAVE_ONE_OUT):
        if isinstance(solution, Vote) and isinstance(machine, Classifier):
            return vote_leave_one_out(machine, solution, progress)
        return machine.leave_one_out(solution, progress)


def left_out(
    solution: SingleMachine, index: int, progress: Progress, other_sizes: Sequence[int] = ()
) -> tuple[SingleMachine | None, float]:
    """The machine trained without point `index`, and the point's clearance under it, such as its yf.

    For one pair of a vote, `other_sizes` are the sizes of the other classes, which balanced weights need.
    """
    with _numerics(NO_LEAVE_ONE_OUT):
        fold = machine_of(solution.model).without_point(solution, index, other_sizes, progress)
    if fold is None:
        return None, -math.inf
    return fold, float(fold.clearances(solution.points[[index]], solution.signs[index])[0])


def clearances_left_out(
    solution: SingleMachine, indices: Indices, progress: Progress, other_sizes: Sequence[int] = ()
) -> Floats:
    """The clearance that `left_out` gives for each of `indices`. Finding them together is far quicker."""
    with _numerics(NO_LEAVE_ONE_OUT):
        return machine_of(solution.model).clearances_left_out(solution, indices, other_sizes, progress)


@contextmanager
def _numerics(cause: str) -> Iterator[None]:
    """The setting for all numerical work. Overflow is silent in it, and lost precision becomes a refusal."""
    try:
        with one_blas_thread(), np.errstate(all="ignore"):
            yield
    except ArithmeticError as error:
        hidden = error.hidden if isinstance(error, PrecisionLost) else "the margins"
        raise ValuesTooLarge(f"{cause}: rounding would swamp {hidden}.") from None


def _labels(points: Floats, labels: ArrayLike | None, machine: Machine) -> NDArray[Any]:
    if labels is None:
        raise Refusal(f"The {machine.title} needs a label for each point.")
    return as_labels(labels, len(points))


def _admitted(model: Model, points: Floats, start: Trained | None, progress: Progress) -> Model:
    """`model` with its kernel bound to `points`, provided that it is a kernel on them."""
    seen = machine_of(model).seen(points, model)
    try:
        kernel = model.kernel.bound_to(seen)
        passed = (
            start is not None
            and start.model.kernel == kernel
            and np.array_equal(machine_of(start.model).seen(start.points, start.model), seen)
        )
        found = None if passed else counterexample(kernel, seen, progress)
    except Overflow:
        raise PrecisionLost from None
    if found:
        refusal = Indefinite(
            f"{found}, so it is not positive semidefinite. "
            f"To train with the negative part of the spectrum removed, use clip({kernel})."
        )
        refusal.counterexample = found
        raise refusal
    return model if kernel is model.kernel else replace(model, kernel=kernel)
