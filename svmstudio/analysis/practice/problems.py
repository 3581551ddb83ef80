"""Deals seeded problems on an integer grid whose optimum is a few small fractions.

A problem is built from its answer. The support vectors are drawn first, and are kept only if their equations
have a short solution. The other points go where they change nothing. Rounding never decides what is kept,
so a seed gives the same problem on every computer.
"""

import math
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product

import numpy as np

from svmstudio.analysis.exact.arithmetic import Scaled, fractions
from svmstudio.analysis.exact.problem import ExactProblem, ExactSolution
from svmstudio.analysis.exact.solve import FreeBlock
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress, unwatched
from svmstudio.kernels import Linear, Polynomial
from svmstudio.machines import Model
from svmstudio.scene import Bounds, Scene, View
from svmstudio.scene.style import Style

MOST_SHEETS = 500
WARM_UPS = 2
"""So many of the first practice problems of each kind have the simplest shape."""
BATCH = 256
LAYERS = frozenset(
    ["grid", "numbers", "legend", "regions", "band", "boundary", "margins", "support", "outliers"]
)
CLEARLY_BEYOND = 1.5
"""A point that is not a support vector has at least this yf, so that the eye can tell."""

Point = tuple[int, int]
Labelled = dict[Point, int]


@dataclass(frozen=True)
class Kind:
    title: str
    models: tuple[Model, ...]
    reach: int
    """The largest size of a coordinate."""
    shapes: tuple[tuple[int, int], ...]
    """How many points lie on the margins, and how many beyond them. Sheets all have the first shape."""
    largest_denominator: int
    """The limit on the common denominator of α, b and the coefficients of f."""

    @cached_property
    def grid(self) -> list[Point]:
        return [(x, y) for x, y in product(range(-self.reach, self.reach + 1), repeat=2)]


KINDS = {
    "hard": Kind(
        "Hard margin", (Model(Linear(), hard_margin=True),), 3, ((3, 3), (3, 2), (2, 2), (2, 3)), 18
    ),
    "soft": Kind(
        "Soft margin", tuple(Model(Linear(), C) for C in (0.5, 1.0, 2.0)), 3, ((3, 2), (3, 1), (2, 1)), 18
    ),
    "kernel": Kind(
        "Quadratic kernel",
        tuple(Model(Polynomial(2, 1.0, coef0), hard_margin=True) for coef0 in (0.0, 1.0)),
        2,
        ((3, 1), (3, 1), (4, 0)),
        40,
    ),
}


@dataclass(frozen=True, eq=False)
class Problem:
    kind: Kind
    answer: ExactSolution
    probe: Point | None
    """A new point to classify. A problem with a kernel asks for f there, in place of w."""

    def __len__(self) -> int:
        return len(self.answer.alpha)

    @cached_property
    def scene(self) -> Scene:
        given, edge = self.answer.problem, self.kind.reach + 0.8
        view, style = (
            View(Bounds(-edge, edge, -edge, edge), LAYERS),
            Style(grid_steps=(1.0, 1.0), marker_size=1.2),
        )
        return Scene(
            given.points.astype(float), (given.labels > 0).astype(np.int8), given.model, view, style=style
        )

    @property
    def cost(self) -> Fraction | None:
        costs = self.answer.problem.costs
        return None if costs is None else costs[0]

    @property
    def free(self) -> list[int]:
        """The points with 0 < α < C."""
        return np.flatnonzero((self.answer.alpha > 0) & (self.answer.slack == 0)).tolist()

    @property
    def outliers(self) -> list[int]:
        return np.flatnonzero(self.answer.slack).tolist()

    @property
    def tied(self) -> list[int]:
        """The points on a margin with α = 0. Where one is dealt, other α are optimal too."""
        return np.flatnonzero((self.answer.alpha == 0) & (self.answer.functional_margins == 1)).tolist()


def practice_problem(name: str, number: int) -> Problem:
    kind, rng = KINDS[name], random.Random(f"practice {name} {number}")
    on_margins, beyond = min(kind.shapes) if number <= WARM_UPS else rng.choice(kind.shapes)
    return _deal(kind, rng, on_margins, beyond, tie=name == "hard" and on_margins == 3 and rng.random() < 0.4)


def class_problems(name: str, count: int, seed: int, progress: Progress = unwatched) -> list[Problem]:
    """Problems of one shape, no two with the same points or answer. A larger count only adds to them."""
    if not 1 <= count <= MOST_SHEETS:
        raise Refusal(f"The count must be from 1 to {MOST_SHEETS:,}, not {count:,}.")
    kind, rng = KINDS[name], random.Random(f"sheets {name} {seed}")
    problems: list[Problem] = []
    seen: set[object] = set()
    while len(problems) < count:
        progress(len(problems) / count)
        problem = _deal(kind, rng, *kind.shapes[0], tie=False)
        answer = problem.answer
        points = frozenset(map(tuple, answer.problem.points))
        if seen.isdisjoint(marks := (points, (*answer.alpha, *answer.polynomial.values()))):
            seen.update(marks)
            problems.append(problem)
    return problems


def _deal(kind: Kind, rng: random.Random, on_margins: int, beyond: int, tie: bool) -> Problem:
    model = rng.choice(kind.models)
    draws = _promising_draws(kind, model, rng, on_margins)
    while True:
        support = next(draws)
        if not (core := _short_solution(kind, model, support, on_margins)):
            continue
        labelled = _with_others(kind, rng, support, core, beyond, tie)
        linear = isinstance(model.kernel, Linear)
        if not labelled or (not linear and _line_separates(labelled)):
            continue
        alpha = dict(zip(support, core.alpha, strict=True))
        order = rng.sample(list(labelled), len(labelled))
        given = _problem({point: labelled[point] for point in order}, model)
        answer = ExactSolution(given, fractions(alpha.get(point, Fraction(0)) for point in order))
        if answer.is_optimal:
            new = (point for point in rng.sample(kind.grid, len(kind.grid)) if point not in labelled)
            probe = None if linear else next(p for p in new if any(p) and answer.decision_at(*p))
            return Problem(kind, answer, probe)


def _promising_draws(kind: Kind, model: Model, rng: random.Random, on_margins: int) -> Iterator[Labelled]:
    """Endless draws of support vectors. Under a soft margin, the last of them is to have α = C.

    Few draws give a short α between its bounds, so they are screened in batches by Cramer's rule. Its
    determinants are small whole numbers, which rounding recovers exactly.
    """
    soft, grid = not model.hard_margin, np.array(kind.grid, float)
    size, gram, held = on_margins + soft, model.kernel.matrix(grid, grid), model.C * soft
    while True:
        sign = rng.choice((-1, 1))
        signs = sign * np.array(
            [1, -1] if size == 2 else [1, 1, -1, -1 if soft else rng.choice((-1, 1))][:size]
        )
        draws = np.frombuffer(rng.randbytes(2 * BATCH * size), "<u2").reshape(BATCH, size) % len(grid)
        free = draws[:, :on_margins]
        # The unknowns are b and the free αᵢyᵢ. The last column is the right-hand side, doubled to be whole.
        rows = np.ones((BATCH, on_margins + 1, on_margins + 2))
        rows[:, 0, 0], rows[:, 0, -1] = 0, -2 * held * signs[-1]
        rows[:, 1:, 1:-1] = gram[free[:, :, None], free[:, None]]
        rows[:, 1:, -1] = 2 * (signs[:on_margins] - held * signs[-1] * gram[free, draws[:, -1:]])
        determinants = np.rint(np.linalg.det(rows[:, :, :-1]))
        draws, rows, determinants = (each[determinants != 0] for each in (draws, rows, determinants))
        unknowns = np.linalg.solve(rows[:, :, :-1], rows[:, :, -1:])[:, :, 0]
        above = np.rint(unknowns * determinants[:, None]).astype(np.int64)
        below = 2 * determinants.astype(np.int64)
        alpha = signs[:on_margins] * above[:, 1:] / below[:, None]
        short = np.abs(below) <= kind.largest_denominator * np.gcd(np.gcd.reduce(above, axis=1), below)
        for draw in draws[short & ((alpha > 0) & (alpha < model.cost)).all(axis=1)].tolist():
            if len(set(draw)) == size:
                yield {kind.grid[place]: label for place, label in zip(draw, signs.tolist(), strict=True)}


def _short_solution(kind: Kind, model: Model, support: Labelled, on_margins: int) -> ExactSolution | None:
    """The machine with just these support vectors, if a student could guess their roles and work it out."""
    soft = not model.hard_margin
    # With three more on the margins, the eye finds the point with slack only if it is on the wrong side.
    must_stand_out = soft and on_margins == 3
    if must_stand_out and not _faces_segment(*list(support)[:3]):
        return None
    problem = _problem(support, model)
    alpha = fractions([Fraction(0)] * on_margins + [problem.caps[0]] * soft)
    alpha[:on_margins], _ = FreeBlock(problem).step(alpha, range(on_margins))
    core = ExactSolution(problem, alpha)
    if not core.margin or (soft and core.slack[-1] <= (1 if must_stand_out else 0)):
        return None
    return core if _is_short([*alpha, *core.polynomial.values()], kind) else None


def _with_others(
    kind: Kind, rng: random.Random, support: Labelled, core: ExactSolution, count: int, tie: bool
) -> Labelled | None:
    """Add points with α = 0, each to the smaller class. With a `tie`, the first lies on its margin."""
    labelled, (coefficients, unit) = dict(support), Scaled.of(fractions(core.polynomial.values()))
    monomials = (np.array(kind.grid)[:, None] ** np.array([*core.polynomial])).prod(axis=2)
    values = monomials @ coefficients.astype(int)  # This is f times `unit`, so that it is whole.
    for place in range(count):
        sign = -1 if sum(labelled.values()) > 0 else 1
        suits = sign * values == unit if tie and not place else sign * values >= CLEARLY_BEYOND * unit
        points = [kind.grid[at] for at in np.flatnonzero(suits) if kind.grid[at] not in labelled]
        if core.w is None:
            points = [point for point in points if not _line_separates(labelled | {point: sign})]
        if not points:
            return None
        labelled[rng.choice(points)] = sign
    return labelled


def _faces_segment(start: Point, end: Point, point: Point) -> bool:
    """Whether the foot of the perpendicular from `point` falls inside the segment."""
    along = np.subtract(end, start)
    return bool(0 < along @ np.subtract(point, start) < along @ along)


def _is_short(values: Iterable[Fraction], kind: Kind) -> bool:
    return math.lcm(*(value.denominator for value in values)) <= kind.largest_denominator


def _problem(labelled: Labelled, model: Model) -> ExactProblem:
    return ExactProblem.of(np.array([*labelled], float), np.array([*labelled.values()], float), model)


def _line_separates(labelled: Labelled) -> bool:
    """If any line separates them, so does one whose normal is whole and at most twice their spread."""
    points, positive = np.array([*labelled]), np.array([*labelled.values()]) > 0
    most = 2 * int(np.ptp(points))
    heights = points @ (np.indices((2 * most + 1,) * 2).reshape(2, -1) - most)
    return bool((heights[positive].min(axis=0) > heights[~positive].max(axis=0)).any())
