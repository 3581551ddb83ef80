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
    point, model = f"Point {index + 1}", solution.model
    alpha, slack = number(solution.alpha[index], 3), number(solution.slack[index], 3)
    margin = solution.functional_margins[index]
    # With enough digits that a point just off its margin does not seem to be on it.
    yf = next((text for digits in (3, 6, 10) if (text := number(margin, digits)) != "1"), "1")
    weight = f"α = 2Cξ = {alpha}" if model.quadratic else "α = C"
    match Role(solution.roles[index]):
        case Role.BEYOND_MARGIN:
            return (
                f"{point} lies beyond its margin (yf = {yf} > 1), so α = 0 and it has no say in the boundary."
            )
        case Role.NOT_NEEDED:
            return f"{point} touches its margin (yf = 1) but is not needed: other points hold the margin, so α = 0."
        case Role.ON_MARGIN:
            limit = "" if model.hard_margin else ", less than C"
            return f"{point} is a support vector: it lies on its margin (yf = 1) and holds it with α = {alpha}{limit}."
        case Role.OUTLIER if not solution.slack[index]:
            return f"{point} lies on its margin (yf = 1), but counts as an outlier because its weight has reached α = C."
        case Role.OUTLIER:
            return f"{point} is an outlier: it lies inside the margin (yf = {yf} < 1), so it has slack ξ = {slack} and {weight}."
        case Role.MISCLASSIFIED:
            where = f"on the wrong side (yf = {yf})" if margin < -solution.optimum.rounding else "where f = 0"
            return f"{point} is misclassified: it lies {where}, so it has slack ξ = {slack} and {weight}."
