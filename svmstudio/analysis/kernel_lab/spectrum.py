"""The spectrum of a model's Gram matrix on a set of points."""

from dataclasses import dataclass

from svmstudio.common.arrays import Floats
from svmstudio.common.blas_threads import one_blas_thread
from svmstudio.kernels.gram.definiteness import WHOLE, Counterexample, Untestable, counterexample
from svmstudio.kernels.gram.spectrum import MOST_POINTS, Spectrum, decompose
from svmstudio.machines import Model, NoPoints, machine_of


def as_seen(model: Model, points: Floats) -> Floats:
    """`points` as the kernel sees them: scaled, and for a regression without their heights."""
    return machine_of(model).seen(points, model)


def spectrum_of(model: Model, points: Floats, most: int = MOST_POINTS) -> Spectrum:
    """The spectrum on up to `most` of `points`, given in the data's units. The kernel may be indefinite."""
    seen = as_seen(model, points)
    with one_blas_thread():
        return decompose(model.kernel.bound_to(seen), seen, most)


@dataclass(frozen=True, eq=False)
class KernelReport:
    """Its fields are the keys of `svmstudio kernel --json`."""

    kernel: str
    n_points: int
    n_sampled: int
    """The number of points from which `eigenvalues`, `rank` and `cutoff` were computed."""
    rank: int
    cutoff: float
    positive_semidefinite: bool | None
    """This is decided on all the points. It is None if there are too many to tell."""
    positive_by_construction: bool
    negative_value: float | None
    """cᵀKc for the unit vector c in `negative_weights`."""
    eigenvalues: Floats
    negative_weights: Floats | None


def report_on(model: Model, points: Floats) -> KernelReport:
    if not len(points):
        raise NoPoints("There are no points to test the kernel on.")
    spectrum = spectrum_of(model, points, WHOLE if len(points) <= WHOLE else MOST_POINTS)
    kernel, found, decided = spectrum.kernel, None, True
    if not spectrum.complete:
        try:
            found = counterexample(kernel, as_seen(model, points))
        except Untestable:
            decided = False
    elif not (kernel.positive or spectrum.positive_semidefinite):
        found = Counterexample(spectrum.vectors[:, -1], float(spectrum.values[-1]), len(points))
    return KernelReport(
        kernel=str(kernel),
        n_points=len(points),
        n_sampled=len(spectrum.sample),
        rank=spectrum.rank,
        cutoff=spectrum.cutoff,
        positive_semidefinite=found is None if decided else None,
        positive_by_construction=kernel.positive,
        negative_value=found.eigenvalue if found else None,
        eigenvalues=spectrum.values,
        negative_weights=found.weights if found else None,
    )
