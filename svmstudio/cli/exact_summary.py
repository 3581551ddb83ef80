"""The lines that `svmstudio fit --exact` prints as fractions."""

from svmstudio.analysis.classroom.worksheet import as_text, polynomial, zero_set
from svmstudio.analysis.exact.problem import ExactSolution
from svmstudio.machines import QUANTITIES

Lines = list[tuple[str, str]]


def in_fractions(summary: Lines, exact: ExactSolution) -> Lines:
    """The `summary` with exact values in place of its decimals, and with α and the boundary's equation."""
    # Where α is not unique, the solver's α can have other support vectors than this one.
    support = exact.alpha > 0
    outliers = support if exact.problem.model.quadratic else exact.alpha == exact.problem.caps
    values = {
        "n_support": support.sum(),
        "n_outliers": outliers.sum(),
        "margin": exact.margin,
        "w_norm": exact.w_norm,
        "w": None if exact.w is None else f"({exact.w[0]}, {exact.w[1]})",
        "b": exact.b,
        "total_slack": exact.slack.sum(),
        "primal_objective": exact.primal_objective,
        "dual_objective": exact.dual_objective,
        "kkt_residual": "0 (tested in fractions)",
    }
    texts = {QUANTITIES[key].title: str(value) for key, value in values.items() if value is not None}
    added = [("α", ", ".join(map(str, exact.alpha)))]
    if exact.b_interval:
        added.append((QUANTITIES["b_interval"].title, "{} to {}".format(*exact.b_interval)))
    added.append(("f(x)", as_text(polynomial(exact.polynomial))))
    if exact.has_boundary:
        added.append(("Boundary", as_text(zero_set(exact.polynomial))))
    lines = [(title, texts.get(title, text)) for title, text in summary]
    place = [title for title, _ in lines].index(QUANTITIES["n_support"].title)
    return [*lines[:place], *added, *lines[place:]]
