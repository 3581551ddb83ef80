"""A problem's statement, and its solution in the textbook's steps."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from svmstudio.analysis.classroom.worksheet import (
    FormulaTable,
    Paragraph,
    Part,
    Worksheet,
    combination,
    coordinates,
    numbered_table,
    numeral,
    polynomial,
    zero_set,
)
from svmstudio.analysis.exact.arithmetic import Fractions, in_lowest_terms
from svmstudio.analysis.practice.problems import Problem
from svmstudio.common.wording import number
from svmstudio.kernels.latex import Latex


def statement(problem: Problem) -> list[Part]:
    """What is given. Its words are the same for every problem of one shape, so they give no answer away."""
    if problem.probe:
        kernel = problem.answer.problem.model.kernel.formula(Latex())
        others = "Exactly one point is not" if len(problem.free) < len(problem) else "Every point is"
        text = (
            "No line separates these classes. "
            f"Find the hard-margin SVM with the kernel $K(x, z) = {kernel}$, "
            f"where $f(x) = Σ_{{i}} α_{{i}}y_{{i}}K(x_{{i}}, x) + b$. {others} a support vector."
        )
    elif problem.cost:
        text = (
            f"Find the soft-margin SVM $f(x) = w·x + b$ with $C = {numeral(problem.cost)}$. It minimises "
            "$½‖w‖^{2} + CΣ_{i} ξ_{i}$. Exactly one point has slack $ξ_{i} > 0$."
        )
    else:
        text = (
            "Find the hard-margin SVM $f(x) = w·x + b$. It minimises $½‖w‖^{2}$ subject to "
            "$y_{i}f(x_{i}) ≥ 1$ for every point."
        )
    return [Paragraph(text), points_table(problem)]


def points_table(problem: Problem) -> FormulaTable:
    given = problem.answer.problem
    return numbered_table({"x_{i}": map(coordinates, given.points), "y_{i}": map(_signed, given.labels)})


def tasks(problem: Problem) -> list[str]:
    """What a sheet asks for."""
    first = "Find the support vectors, and the Lagrange multiplier $α_{i}$ of every point."
    margin, check = "Find the margin $1/‖w‖$.", "Show that your answer meets the KKT conditions."
    if problem.probe:
        return [
            "Write down the Gram matrix, whose entries are $K(x_{i}, x_{j})$.",
            first,
            f"Find $b$, and write $f$ as a polynomial. "
            f"Find $f{coordinates(problem.probe)}$, and the class that it gives to that point.",
            margin,
            check,
        ]
    return [
        first,
        "Find $w$ and $b$. Draw the hyperplane $f(x) = 0$ and the two margins $f(x) = ±1$.",
        "Find the margin $1/‖w‖$ and the total slack $Σ_{i} ξ_{i}$." if problem.cost else margin,
        check,
    ]


def answers(problem: Problem) -> list[Part]:
    """The results alone, for whoever marks a sheet."""
    answer = problem.answer
    assert answer.margin
    found = [f"α = {coordinates(answer.alpha)}"]
    found += [] if answer.w is None else [f"w = {coordinates(answer.w)}"]
    found += [f"b = {numeral(answer.b)}", f"1/‖w‖ = {numeral(answer.margin)}"]
    found += [f"Σ_{{i}} ξ_{{i}} = {numeral(answer.slack.sum())}"] * bool(problem.cost)
    if problem.probe:
        found += [f"f{coordinates(problem.probe)} = {numeral(answer.decision_at(*problem.probe))}"]
    return [Paragraph(", ".join(f"${each}$" for each in found) + ".")]


def hint(problem: Problem) -> str:
    """The part of the solution that has to be guessed."""
    slack = f" Point {problem.outliers[0] + 1} has slack, so its α equals C." if problem.outliers else ""
    return f"Try {named(problem.free)} on the margins, where y f(x) = 1.{slack}"


def named(indices: Sequence[int]) -> str:
    *others, last = (str(index + 1) for index in indices)
    return f"points {', '.join(others)} and {last}" if others else f"point {last}"


def worked_solution(problem: Problem) -> Worksheet:
    steps = {
        "Write the dual problem": _dual,
        "Guess the support vectors": _guess,
        "Write their equations": _equations,
        "Solve the equations": _elimination,
        "Find the classifier": _machine,
        "Check the KKT conditions": _check,
        "Find the margin": _margin,
    }
    return {f"{at}. {title}": [*step(problem)] for at, (title, step) in enumerate(steps.items(), 1)}


def _dual(problem: Problem) -> Iterator[Part]:
    box = f"0 ≤ α_{{i}} ≤ {numeral(problem.cost)}" if problem.cost else "α_{i} ≥ 0"
    entry = "K(x_{i}, x_{j})" if problem.probe else "x_{i}·x_{j}"
    yield Paragraph(
        "Maximise $Σ_{i} α_{i} − ½ Σ_{i,j} α_{i}α_{j}y_{i}y_{j}K_{ij}$ "
        f"subject to ${box}$ and $Σ_{{i}} α_{{i}}y_{{i}} = 0$. Here $K_{{ij}} = {entry}$."
    )


def _guess(problem: Problem) -> Iterator[Part]:
    if problem.probe:
        why = (
            "The boundary must bend between the classes. "
            "A point that is far from the other class is not needed."
        )
    elif problem.outliers:
        index = problem.outliers[0]
        why = (
            f"Point {index + 1} is among or near the other class, so guess that it has the slack. "
            "A point with slack has the largest multiplier: "
            f"$α_{{{index + 1}}} = C = {numeral(problem.cost or 0)}$."
        )
    else:
        why = "In the picture, look for the widest empty band between the classes."
    support = np.flatnonzero(problem.answer.alpha).tolist()
    rest = " Every other point has $α_{i} = 0$." * (len(support) < len(problem))
    if len(support) == len(problem):
        why = "We are told that every point is a support vector."
    yield Paragraph(
        f"{why} Guess that {named(problem.free)} lie on the margins.{rest} "
        "Step 6 tests the guess. If it fails, try other points."
    )


def _rows(problem: Problem) -> tuple[Fractions, Fractions]:
    """Each free point's f(xᵢ) = yᵢ, and Σ αᵢyᵢ = 0, as the factors of the free α and the right side."""
    given, free, known = problem.answer.problem, problem.free, problem.outliers
    factors = np.vstack((given.kernel_values[free], np.ones(len(problem), object))) * given.labels
    right = np.append(given.labels[free], 0) - factors[:, known] @ problem.answer.alpha[known]
    rows = np.column_stack((factors[:, free], right))
    return rows[:-1], rows[-1]


def _equation(problem: Problem, row: Fractions, offset: int = 0) -> str:
    names = (f"α_{{{index + 1}}}" for index in problem.free)
    return f"${combination([*zip(row[:-1], names, strict=True), (offset, 'b')])} = {numeral(row[-1])}$"


def _equations(problem: Problem) -> Iterator[Part]:
    support, gram = np.flatnonzero(problem.answer.alpha), problem.answer.problem.kernel_values
    yield Paragraph("Only the $K_{ij}$ of the support vectors are needed:")
    yield FormulaTable(
        [["K_{ij}", *(f"j = {j + 1}" for j in support)]]
        + [[f"i = {i + 1}", *map(numeral, gram[i, support])] for i in support]
    )
    moved = "".join(
        f" The known term with $α_{{{i + 1}}}$ moves to the right side." for i in problem.outliers
    )
    yield Paragraph(
        "A point on a margin has $f(x_{i}) = y_{i}$, that is $Σ_{j} α_{j}y_{j}K_{ij} + b = y_{i}$. "
        f"The last equation is $Σ_{{i}} α_{{i}}y_{{i}} = 0$.{moved}"
    )
    margins, balance = _rows(problem)
    for index, row in zip(problem.free, margins, strict=True):
        yield Paragraph(f"Point {index + 1}: {_equation(problem, row, offset=1)}", indented=True)
    yield Paragraph(f"Sum: {_equation(problem, balance)}", indented=True)


def _elimination(problem: Problem) -> Iterator[Part]:
    margins, balance = _rows(problem)
    free, alpha = problem.free, problem.answer.alpha
    rows = [*(margins[1:] - margins[0])]
    yield Paragraph(
        f"To remove $b$, subtract the equation of point {free[0] + 1} from that of each other point:"
    )
    yield from (Paragraph(_equation(problem, row), indented=True) for row in rows)
    # Each round uses one equation to remove an unknown from the others.
    pivot, source, order = balance, "The sum", []
    while True:
        column = int(np.flatnonzero(pivot[:-1])[0])
        order.append(free[column])
        terms = [(-pivot[at], f"α_{{{index + 1}}}") for at, index in enumerate(free) if at != column]
        value = combination((Fraction(c, pivot[column]), name) for c, name in [*terms, (pivot[-1], "")])
        gives = f"{source} gives $α_{{{free[column] + 1}}} = {value}$."
        if changes := any(row[column] for row in rows):
            rows = [in_lowest_terms(row * pivot[column] - pivot * row[column]) for row in rows]
            yield Paragraph(f"{gives} Put this into the other {'ones' if rows[1:] else 'one'}, and simplify:")
            yield from (Paragraph(_equation(problem, row), indented=True) for row in rows)
        else:
            yield Paragraph(gives)
        if not rows:
            break
        pivot, rows = rows[0], rows[1:]
        source = "The equation " + _equation(problem, pivot) if rows or not changes else "This"
    found = ", ".join(f"$α_{{{index + 1}}} = {numeral(alpha[index])}$" for index in reversed(order))
    yield Paragraph(
        f"Working backwards, {found}. "
        f"Then the equation of point {free[0] + 1} gives $b = {numeral(problem.answer.b)}$."
    )


def _machine(problem: Problem) -> Iterator[Part]:
    answer = problem.answer
    given, support = answer.problem, np.flatnonzero(answer.alpha)
    if answer.w is not None:
        total = combination((answer.beta[i], coordinates(given.points[i])) for i in support)
        yield Paragraph(f"$w = Σ_{{i}} α_{{i}}y_{{i}}x_{{i}} = {total} = {coordinates(answer.w)}$.")
    else:
        constant = given.terms.get((0, 0), Fraction(0))
        squares = [
            (answer.beta[i], f"({polynomial({(1, 0): x, (0, 1): y, (0, 0): constant})})^{{2}}")
            for i, (x, y) in zip(support, given.points[support], strict=True)
        ]
        total = combination([*squares, (answer.b, "")])
        yield Paragraph(f"Put each support vector into the kernel: $f(x) = {total}$.")
    yield Paragraph(
        f"So $f(x) = {polynomial(answer.polynomial)}$, "
        f"where $x_{{1}}$ and $x_{{2}}$ are the coordinates of $x$. "
        f"The {'boundary' if problem.probe else 'hyperplane'} $f(x) = 0$ is ${zero_set(answer.polynomial)}$."
    )
    if problem.probe:
        value = answer.decision_at(*problem.probe)
        yield Paragraph(
            f"At the new point, $f{coordinates(problem.probe)} = {numeral(value)}$, "
            f"so its class is ${_signed(value)}$."
        )


def _check(problem: Problem) -> Iterator[Part]:
    answer = problem.answer
    columns = {"α_{i}": answer.alpha, "y_{i}f(x_{i})": answer.functional_margins}
    columns |= {"ξ_{i}": answer.slack} if problem.cost else {}
    yield numbered_table({name: map(numeral, values) for name, values in columns.items()})
    rule = "Every $α_{i} ≥ 0$ and every $y_{i}f(x_{i}) ≥ 1$, and $α_{i} > 0$ only where $y_{i}f(x_{i}) = 1$."
    if problem.cost:
        rule = (
            "The value $y_{i}f(x_{i})$ is at least 1 where $α_{i} = 0$, "
            "exactly 1 where $0 < α_{i} < C$, and at most 1 "
            "where $α_{i} = C$. The slack is $ξ_{i} = 1 − y_{i}f(x_{i})$ there, and 0 elsewhere."
        )
    yield Paragraph(f"{rule} So the KKT conditions hold, and the guess was right.")
    if problem.tied:
        yield Paragraph(
            f"Point {problem.tied[0] + 1} is on a margin too. "
            "Other values of $α$ that use it are also optimal, "
            "and give the same $w$ and $b$."
        )


def _margin(problem: Problem) -> Iterator[Part]:
    answer = problem.answer
    assert answer.margin
    if answer.w is None:
        working = f"With a hard margin, $‖w‖^{{2}} = Σ_{{i}} α_{{i}} = {numeral(answer.squared_norm)}$."
    else:
        squares = " + ".join(numeral(entry**2) for entry in answer.w)
        working = f"$‖w‖^{{2}} = {squares} = {numeral(answer.squared_norm)}$."
    rounded = "" if answer.margin.fraction else f", which is about {number(float(answer.margin))}"
    yield Paragraph(f"{working} So the margin is $1/‖w‖ = {numeral(answer.margin)}${rounded}.")


def _signed(value: Fraction) -> str:
    return "+1" if value > 0 else "−1"
