"""A point's role, as a word and as a plain sentence."""

from svmstudio.app.widgets.text import number
from svmstudio.solver import Role, Solution

WORDS = {
    Role.BEYOND_MARGIN: "beyond",
    Role.NOT_NEEDED: "touches",
    Role.ON_MARGIN: "margin",
    Role.OUTLIER: "outlier",
    Role.MISCLASSIFIED: "wrong",
}
TIP = (
    "beyond: past its margin, so α = 0\n"
    "touches: on its margin, but not needed\n"
    "margin: a support vector on its margin\n"
    "outlier: a support vector inside the margin\n"
    "wrong: an outlier on the wrong side"
)


def reason(solution: Solution, index: int) -> str:
    """Why point `index` has its role."""
    model = solution.model
    alpha, slack = number(solution.alpha[index], 3), number(solution.slack[index], 3)
    margin = solution.functional_margins[index]
    # With enough digits that a point just off its margin does not seem to be on it.
    yf = next((text for digits in (3, 6, 10) if (text := number(margin, digits)) != "1"), "1")
    pays = f"so it has slack ξ = {slack} and " + (f"α = 2Cξ = {alpha}" if model.quadratic else "α = C")
    match Role(solution.roles[index]):
        case Role.BEYOND_MARGIN:
            why = f"lies beyond its margin (yf = {yf} > 1), so α = 0 and it has no say in the boundary"
        case Role.NOT_NEEDED:
            why = "touches its margin (yf = 1) but is not needed: other points hold the margin, so α = 0"
        case Role.ON_MARGIN:
            limit = "" if model.hard_margin else ", less than C"
            why = f"is a support vector: it lies on its margin (yf = 1) and holds it with α = {alpha}{limit}"
        case Role.OUTLIER if not solution.slack[index]:
            why = "lies on its margin (yf = 1), but counts as an outlier because its weight has reached α = C"
        case Role.OUTLIER:
            why = f"is an outlier: it lies inside the margin (yf = {yf} < 1), {pays}"
        case Role.MISCLASSIFIED:
            where = f"on the wrong side (yf = {yf})" if margin < -solution.optimum.rounding else "where f = 0"
            why = f"is misclassified: it lies {where}, {pays}"
    return f"Point {index + 1} {why}."
