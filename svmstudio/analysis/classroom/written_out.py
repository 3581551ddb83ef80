"""A small C-SVM's primal, dual and KKT conditions with their actual numbers."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from svmstudio.analysis.classroom.primal import Primal
from svmstudio.analysis.classroom.worksheet import (
    DIGITS,
    FormulaTable,
    Paragraph,
    Part,
    Worksheet,
    combination,
    coordinates,
    is_short,
    numbered_table,
    numeral,
    polynomial,
    zero_set,
)
from svmstudio.analysis.exact.arithmetic import NoExactAnswer
from svmstudio.analysis.exact.problem import ExactSolution
from svmstudio.analysis.exact.solve import exact_solution
from svmstudio.common.arrays import Floats
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress, unwatched
from svmstudio.dual.qp import quadratic_program, unit_of_alpha
from svmstudio.kernels.latex import Latex
from svmstudio.machines import Solution

MOST_POINTS = 30
MOST_EXPANDED = 5
"""Up to this many points, the dual's double sum is given term by term."""
MATRIX_COLUMNS, SIGN_COLUMNS = 4, 10
PARTS = ("The primal", "The dual", "The matrices for cvxopt", "The KKT conditions")


def written_out(solution: Solution, progress: Progress = unwatched) -> Worksheet:
    primal = Primal.of(solution)
    if (size := len(primal.labels)) > MOST_POINTS:
        raise Refusal(
            f"The problem is written out for up to {MOST_POINTS} points, and this scene has {size:,}."
        )
    writer = _Writer(solution, primal, *_readable_fractions(solution, progress))
    parts = (
        [*writer.setting(), *writer.primal_problem(), *writer.points()],
        [*writer.dual_problem(), *writer.matrix()],
        [*writer.program()],
        [*writer.optimum(), *writer.kkt()],
    )
    return dict(zip(PARTS, parts, strict=True))


def _readable_fractions(solution: Solution, progress: Progress) -> tuple[ExactSolution | None, str]:
    """The exact optimum if it is short enough to read, and a sentence that says which numbers are shown."""
    rounded = f"These numbers are rounded to {DIGITS} digits."
    try:
        exact = exact_solution(solution, progress)
    except NoExactAnswer as refusal:
        return None, f"{rounded} {refusal}"
    if not all(map(is_short, [*exact.alpha, *exact.polynomial.values()])):
        return (
            None,
            f"{rounded} The exact fractions are too long to show. Points on a grid give shorter ones.",
        )
    return exact, "This solution is exact. Every KKT condition has been tested in fractions."


def _in_columns(values: Floats, width: int) -> Iterator[FormulaTable]:
    """A matrix in tables of `width` columns, so that it fits the page."""
    for first in range(0, values.shape[1], width):
        columns = enumerate(values.T[first : first + width], first + 1)
        yield numbered_table(
            {f"{'j = ' * (j == first + 1)}{j}": map(numeral, column) for j, column in columns}
        )


class _Writer:
    def __init__(
        self, solution: Solution, primal: Primal, exact: ExactSolution | None, accuracy: str
    ) -> None:
        self.solution, self.primal, self.model = solution, primal, solution.model
        self.exact, self.accuracy = exact, accuracy
        self.found: Any = exact or solution
        """Both kinds of solution have the same names for their numbers."""
        self.gram: Any = primal.signed_gram(solution)
        self.costs: Any = primal.costs
        self.ridge: Any = solution.optimum.dual.ridge
        if exact:
            problem = exact.problem
            self.gram = problem.kernel_values * np.outer(problem.labels, problem.labels)
            self.costs, self.ridge = problem.costs, problem.ridge
        self.numbers = range(1, len(primal.labels) + 1)
        self.alphas = [f"α_{{{i}}}" for i in self.numbers]
        self.weighted = not primal.hard and bool(np.ptp(primal.costs))
        self.cost = "C_{i}" if self.weighted else "C"
        self.boxed = not (primal.hard or primal.quadratic)
        self.noise = solution.optimum.tolerance
        """The solver's tolerance in f. Values smaller than this are shown as 0."""

    def setting(self) -> Iterator[Part]:
        primal, formula = self.primal, self.model.kernel.formula(Latex(digits=DIGITS))
        cost = "a hard margin" if primal.hard else f"$C = {numeral(self.costs[0])}$"
        if not primal.hard and (primal.costs != self.model.C).any():
            each = {label: numeral(self.costs[primal.labels == label][0]) for label in (1, -1)}
            cost = f"with the class weights ${self.cost} = {each[1]}$"
            cost += f" where $y_{{i}} = +1$ and ${each[-1]}$ where $y_{{i}} = −1$" * self.weighted
        yield Paragraph(
            f"$K(x, z) = {formula}$, {cost}{', no offset' * (not self.model.offset)}."
            f"{' The points are standardized.' * bool(self.model.scaling)}"
            f" Decimals are rounded to {DIGITS} digits."
        )

    def points(self) -> Iterator[Part]:
        primal = self.primal
        labels = ("+1" if label > 0 else "−1" for label in primal.labels)
        yield numbered_table({"x_{i}": map(coordinates, primal.points), "y_{i}": labels})

    def primal_problem(self) -> Iterator[Part]:
        primal, linear = self.primal, self.solution.w is not None
        objective = "½(w_{1}^{2} + w_{2}^{2})" if linear else "½‖w‖^{2}"
        if not primal.hard:
            slacks = (f"ξ_{{{i}}}" + "^{2}" * primal.quadratic for i in self.numbers)
            objective += " + " + combination(zip(self.costs, slacks, strict=True))
        yield Paragraph(f"Minimise ${objective}$")
        yield Paragraph("subject to")
        for i, point, label in zip(self.numbers, primal.points, primal.labels, strict=True):
            terms = [*zip(label * point, ("w_{1}", "w_{2}"), strict=True)]
            terms = terms if linear else [(label, f"⟨w, Φ(x_{{{i}}})⟩")]
            left = combination([*terms, (label * self.model.offset, "b")])
            yield Paragraph(f"${left} ≥ 1{f' − ξ_{{{i}}}' * (not primal.hard)}$", indented=True)
        if self.boxed:
            yield Paragraph("and every $ξ_{i} ≥ 0$.")

    def dual_problem(self) -> Iterator[Part]:
        primal, alphas, ridge = self.primal, self.alphas, self.ridge
        extra = f" − Σ_{{i}} α_{{i}}^{{2}}/(4{self.cost})" * primal.quadratic
        yield Paragraph(
            f"Maximise $Σ_{{i}} α_{{i}} − ½ Σ_{{i,j}} α_{{i}}α_{{j}}Q_{{ij}}{extra}$, with $Q$ as below,"
        )
        if len(alphas) <= MOST_EXPANDED:
            terms = [(1.0, alpha) for alpha in alphas] + [
                (-(self.gram[i, i] + ridge[i]) / 2, alphas[i] + "^{2}")
                if i == j
                else (-self.gram[i, j], alphas[i] + alphas[j])
                for i, j in combinations_with_replacement(range(len(alphas)), 2)
            ]
            yield Paragraph(f"that is ${combination(terms)}$,", indented=True)
        cap = f" ≤ {self.cost if self.weighted else numeral(self.costs[0])}" if self.boxed else ""
        yield Paragraph(f"subject to $0 ≤ α_{{i}}{cap}$ for every $i${' and' if self.model.offset else '.'}")
        if self.model.offset:
            yield Paragraph(f"${combination(zip(primal.labels, alphas, strict=True))} = 0$.", indented=True)

    def optimum(self) -> Iterator[Part]:
        solution = self.found
        found = [] if solution.w is None else [f"w = {self._w}"]
        found += [f"b = {numeral(solution.b, self.noise)}"] * self.model.offset
        found += [f"‖w‖ = {numeral(solution.w_norm)}"]
        margin = (
            f"The margin is $1/‖w‖ = {numeral(solution.margin)}$."
            if solution.margin
            else "There is no margin."
        )
        yield Paragraph(self.accuracy)
        yield Paragraph(f"{', '.join(f'${value}$' for value in found)}.")
        yield Paragraph(margin)
        if self.exact and self.exact.has_boundary:
            terms, name = self.exact.polynomial, "boundary" if solution.w is None else "hyperplane"
            yield Paragraph(f"At the point $x = (x_{{1}}, x_{{2}})$, $f(x) = {polynomial(terms)}$.")
            yield Paragraph(f"The {name} $f(x) = 0$ is ${zero_set(terms)}$.")
        yield Paragraph(
            f"The primal objective is ${numeral(solution.primal_objective)}$ "
            f"and the dual objective is ${numeral(solution.dual_objective)}$."
        )
        if interval := solution.b_interval:
            low, high = (numeral(end, self.noise) for end in interval)
            yield Paragraph(f"Every $b$ from ${low}$ to ${high}$ is optimal; this one is the middle.")
        if not self.solution.alpha_is_unique:
            yield Paragraph("Other values of $α$ are optimal too, and give the same $w$.")

    def kkt(self) -> Iterator[Part]:
        solution, primal, noise = self.found, self.primal, self.noise
        alpha, slack, beta = solution.alpha, solution.slack, solution.beta
        excess = solution.functional_margins - 1 + slack
        constraint = "y_{i}f(x_{i}) − 1" + " + ξ_{i}" * (not primal.hard)
        if solution.w is None:
            total = combination((beta[i], f"Φ(x_{{{i + 1}}})") for i in np.flatnonzero(beta))
            yield Paragraph(f"Stationary in $w$: $w = Σ_{{i}} α_{{i}}y_{{i}}Φ(x_{{i}}) = {total}$.")
        else:
            total = combination((beta[i], coordinates(primal.points[i])) for i in np.flatnonzero(beta))
            yield Paragraph(f"Stationary in $w$: $w = Σ_{{i}} α_{{i}}y_{{i}}x_{{i}} = {total} = {self._w}$.")
        if self.model.offset:
            total = combination((value, "") for value in beta)
            balance = numeral(beta.sum(), 1e-10 * alpha.sum())
            yield Paragraph(f"Stationary in $b$: $Σ_{{i}} α_{{i}}y_{{i}} = {total} = {balance}$.")
        yield Paragraph(
            f"Each point has $α_{{i}} ≥ 0$, $g_{{i}} = {constraint} ≥ 0$ and $α_{{i}}g_{{i}} = 0$:"
        )
        yield numbered_table(
            {
                "α_{i}": map(numeral, alpha),
                "y_{i}f(x_{i})": (numeral(value, noise) for value in solution.functional_margins),
                **({} if primal.hard else {"ξ_{i}": map(numeral, slack)}),
                "g_{i}": (numeral(value, noise) for value in excess),
                "α_{i}g_{i}": map(numeral, alpha * excess, alpha * noise),
            }
        )
        if primal.quadratic:
            rule = f"2{self.cost}ξ_{{i}}"
            yield Paragraph(f"Stationary in $ξ$: $α_{{i}} = {rule}$.")
            yield numbered_table({"α_{i}": map(numeral, alpha), rule: map(numeral, 2 * self.costs * slack)})
        elif self.boxed:
            rest = self.costs - alpha
            yield Paragraph(
                f"Stationary in $ξ$: $β_{{i}} = {self.cost} − α_{{i}}$, "
                "with $β_{i} ≥ 0$, $ξ_{i} ≥ 0$ and $β_{i}ξ_{i} = 0$:"
            )
            columns = {"α_{i}": alpha, "β_{i}": rest, "ξ_{i}": slack, "β_{i}ξ_{i}": rest * slack}
            yield numbered_table({name: map(numeral, values) for name, values in columns.items()})

    def matrix(self) -> Iterator[Part]:
        mirrored = ". The rows left out follow from $Q_{ij} = Q_{ji}$" * (len(self.gram) > MATRIX_COLUMNS)
        yield Paragraph(f"The matrix is $Q_{{ij}} = y_{{i}}y_{{j}}K(x_{{i}}, x_{{j}})${mirrored}:")
        for first in range(0, len(self.gram), MATRIX_COLUMNS):
            numbers = self.numbers[first : first + MATRIX_COLUMNS]
            yield numbered_table({f"j = {j}": map(numeral, self.gram[first:, j - 1]) for j in numbers}, first)

    def program(self) -> Iterator[Part]:
        """The matrices that training passes to `solvers.qp`."""
        program, origin = quadratic_program(self.solution.optimum.dual), self.solution.origin
        size, equality = len(program.q), " and $Aα = b$" * self.model.offset
        yield Paragraph(f"cvxopt minimises $½α^{{T}}Pα + q^{{T}}α$ subject to $Gα ≤ h${equality}.")
        if origin.any():
            yield Paragraph(
                f"The points are measured from ${coordinates(origin)}$ here, which changes only the offset."
            )
        if (unit := unit_of_alpha(self.solution.optimum.dual)) != 1:
            yield Paragraph(
                f"Because $C$ is so small, cvxopt is given them with $α$ in units of ${numeral(unit)}$."
            )
        vectors = {"q_{i}": program.q, "h_{i}": program.h[:size]}
        if self.boxed:
            vectors[f"h_{{{size}+i}}"] = program.h[size:]
            yield Paragraph(
                f"$G$ is $−I$ stacked on $I$, where $I$ is the {size} by {size} identity matrix. "
                f"Its upper half says $−α_{{i}} ≤ 0$, and its lower half says $α_{{i}} ≤ {self.cost}$."
            )
        else:
            yield Paragraph(f"$G$ is minus the {size} by {size} identity matrix. It says $−α_{{i}} ≤ 0$.")
        if size <= SIGN_COLUMNS:
            yield from _in_columns(program.G, SIGN_COLUMNS)
        if self.model.offset:
            vectors["A_{1i}"] = program.A[0]
            yield Paragraph(
                f"$A$ is the row of labels, and $b = {numeral(program.b[0])}$. "
                "This $b$ is cvxopt's name for the right-hand side. It is not the offset."
            )
        ridge = f", with $1/(2{self.cost})$ added on the diagonal" * self.primal.quadratic
        yield Paragraph(f"These are the vectors. After them comes $P$, {MATRIX_COLUMNS} columns at a time.")
        yield numbered_table({name: map(numeral, values) for name, values in vectors.items()})
        yield Paragraph(f"$P_{{ij}} = y_{{i}}y_{{j}}K(x_{{i}}, x_{{j}})${ridge}:")
        yield from _in_columns(program.P, MATRIX_COLUMNS)

    @property
    def _w(self) -> str:
        assert self.solution.w is not None
        return coordinates(self.found.w, 1e-10 * self.solution.w_norm)
