"""The decision function sampled over a view, finely enough for its curves to look exact."""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from svmstudio.analysis.field.contours import Field
from svmstudio.analysis.field.expansion import Expansion
from svmstudio.analysis.field.refinement import nearest_index, refine
from svmstudio.common.arrays import Floats, grid_points
from svmstudio.common.blas_threads import one_blas_thread
from svmstudio.common.progress import Progress, unwatched
from svmstudio.machines import UNSCALED, SingleMachine
from svmstudio.scene import Bounds

LEVELS = (-1.0, 0.0, 1.0)
# These are cell sizes in pixels, for any function, for a smooth one, and for one with straight contours.
CELL, SMOOTH_CELL, STRAIGHT_CELL = 5.0, 7.0, 32.0
CURVE_CELL = 1.0
"""The cell size along the first axis for the curve of a regression, in pixels."""
CHORD_ERROR = 0.15
"""How far a curve's chords may stray from it, in pixels."""
ROUGH_CELL, ROUGH_CURVE_CELL = 2.2, 4.0
"""A rough field's cells are this many times as wide. Its chords stray by less than a pixel."""
ROUGH_SPARED = 24
"""A rough field may leave this many of the nodes beside its curves interpolated."""
MANY_CENTRES = 150
"""With more, single precision saves a rough field more time than it takes to find out if it will do."""
MAX_NODES = 1_500_000
NEGLIGIBLE = 1e-13
"""An f below this fraction of the largest α is only a kernel's far tail, so its sign is not drawn."""


def grid_over(bounds: Bounds, size: tuple[float, float], cell: float = CELL, stride: int = 1) -> list[Floats]:
    """The xs and ys of nodes `cell` pixels apart that overhang a view of `size` pixels on every side.

    The number of cells each way is a multiple of `stride`.
    """
    cell = max(cell, math.sqrt(size[0] * size[1] / MAX_NODES))
    ticks = []
    for low, high, pixels in ((bounds.left, bounds.right, size[0]), (bounds.bottom, bounds.top, size[1])):
        cells = stride * math.ceil((pixels / cell + 3) / stride)
        ticks.append(low + (np.arange(cells + 1) - 1.5) * ((high - low) * (cell / pixels)))
    return ticks


def sample_function(
    on_grid: Callable[[Floats, Floats], Floats], bounds: Bounds, size: tuple[float, float]
) -> Field:
    """Sample a smooth function over a view. Like `Solution.decision_on_grid`, it takes xs and ys."""
    xs, ys = grid_over(bounds, size)
    with one_blas_thread(), np.errstate(all="ignore"):
        return Field(xs, ys, on_grid(xs, ys))


def sample_field(
    solution: SingleMachine,
    bounds: Bounds,
    size: tuple[float, float],
    everywhere: bool = False,
    progress: Progress = unwatched,
    rough: bool = False,
) -> Field:
    """Sample `decision_on_grid` over `bounds`, for display at `size` pixels.

    It is exact beside the boundary and the margins. With `everywhere` it is good enough for shading too.
    """
    if solution.is_graph:
        # The height above a curve is linear along the second axis, which therefore needs few nodes.
        xs = grid_over(bounds, size, CURVE_CELL * (ROUGH_CURVE_CELL if rough else 1))[0]
        ys = grid_over(bounds, size, STRAIGHT_CELL)[1]
        with one_blas_thread(), np.errstate(all="ignore"):
            return Field(xs, ys, solution.decision_on_grid(xs, ys))
    (field,) = sample_fields([solution], bounds, size, everywhere, progress, rough)
    faintest = NEGLIGIBLE * solution.alpha.max()
    if abs(solution.b) <= faintest and (solution.model.kernel.reach < math.inf or not solution.w_norm):
        _blank_plateaus(field.values, faintest)
    return field


def sample_fields(
    machines: Sequence[SingleMachine],
    bounds: Bounds,
    size: tuple[float, float],
    everywhere: bool = False,
    progress: Progress = unwatched,
    rough: bool = False,
    known: Mapping[SingleMachine, Field] = {},
) -> list[Field]:
    """Sample f on one grid for machines that share a model. With several, only boundaries are exact.

    A `known` field is used again if it is on the same grid.
    """
    model, alone = machines[0].model, len(machines) == 1
    scaling = model.scaling or UNSCALED
    supports = [machine.support if machine.w_norm else machine.support[:0] for machine in machines]
    with one_blas_thread(), np.errstate(all="ignore"):
        expansions = [Expansion(model.kernel, *machine.terms, progress) for machine in machines]
        factors = model.kernel.factors_by_axis
        pixel = np.array([bounds.right - bounds.left, bounds.top - bounds.bottom]) / size / scaling.deviation
        curved = [terms for terms in expansions if len(terms.centres) and machines[0].w is None]
        # Several straight lines make corners, which only small cells can follow.
        widest = CELL if everywhere or not factors else SMOOTH_CELL
        cell = STRAIGHT_CELL if alone and not (curved or everywhere) else widest
        cell = min([cell, *(_cell_for(terms, pixel) for terms in curved)]) * (ROUGH_CELL if rough else 1)
        if not alone:  # In steps, so that moving a point seldom changes the grid.
            cell = 2 ** (math.floor(5 * math.log2(cell)) / 5)
        stride = 1 if factors else 4 if everywhere else 8
        xs, ys = grid_over(bounds, size, cell, stride)
        seen = [
            (ticks - mean) / unit
            for ticks, mean, unit in zip((xs, ys), scaling.mean, scaling.deviation, strict=True)
        ]
        spiky = model.kernel.grain < 12 * max(ticks[1] - ticks[0] for ticks in seen)
        fields = []
        for machine, support, terms in zip(machines, supports, expansions, strict=True):
            if (old := known.get(machine)) and np.array_equal(old.xs, xs) and np.array_equal(old.ys, ys):
                fields.append(old)
                continue
            levels = [level - machine.constant for level in (LEVELS if alone else [0])]
            across, up = seen[0] - machine.origin[0], seen[1] - machine.origin[1]
            if not factors or (rough and len(terms.centres) > MANY_CENTRES):
                terms = _as_precise_as_needed(terms, across, up)
            if factors:
                values = terms.on_grid(across, up)
            else:
                values = refine(terms.at, across, up, levels, terms.centres, stride, ROUGH_SPARED * rough)
            fields.append(Field(xs, ys, np.add(values, machine.constant, dtype=float)))
            if spiky:
                _keep_peaks(fields[-1], machine.points[support], machine.decision[support], machine.b)
    return fields


def _cell_for(terms: Expansion, pixel: Floats) -> float:
    """Choose the cell size in pixels for the tightest likely bend. A chord c strays c²/8r from a circle."""
    (x, y), (across, up) = terms.centres.T, pixel.tolist()
    extent = max((x.max() - x.min()) / across, (y.max() - y.min()) / up) or math.inf
    # A Gaussian's reach is 9σ, and its curves bend with radii down to about 0.6σ.
    radius = min(terms.kernel.grain / max(across, up) / 15, extent / 6)
    return max(1.0, math.sqrt(8 * CHORD_ERROR * radius))


def _as_precise_as_needed(terms: Expansion, xs: Floats, ys: Floats) -> Expansion:
    """Use single precision where its rounding moves no curve by a tenth of a pixel."""
    if not 1e-12 < terms.kernel.reach < 1e12:
        return terms
    probes = grid_points(np.linspace(xs[0], xs[-1], 5), np.linspace(ys[0], ys[-1], 5))
    rounding = 3e-7 * np.linalg.norm(terms.weights * terms.kernel.diagonal(terms.centres))
    quiet = rounding < 1e-4 * np.ptp(terms.at(probes))
    near = 1e-12 < np.abs(probes).max() < min(1e12, 100 * np.ptp(xs), 100 * np.ptp(ys))
    return terms.in_single_precision() if quiet and near else terms


def _blank_plateaus(values: Floats, faintest: float) -> None:
    """Mark nodes as unknown where f has decayed to 0 all around, unless a boundary runs through them."""
    faint = np.pad(np.abs(values) <= faintest, 1, mode="edge")
    faint = faint[:-2] & faint[1:-1] & faint[2:]
    values[faint[:, :-2] & faint[:, 1:-1] & faint[:, 2:]] = np.nan


def _keep_peaks(field: Field, points: Floats, peaks: Floats, b: float) -> None:
    """Give a bump that is thinner than a cell its full height at the nearest node."""
    x, y = points.T
    inside = (field.xs[0] <= x) & (x <= field.xs[-1]) & (field.ys[0] <= y) & (y <= field.ys[-1])
    rows, columns = nearest_index(field.ys, y[inside]), nearest_index(field.xs, x[inside])
    sampled, peaks = field.values[rows, columns], peaks[inside]
    field.values[rows, columns] = np.where(np.abs(peaks - b) > np.abs(sampled - b), peaks, sampled)
