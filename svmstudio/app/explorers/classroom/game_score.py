"""The text and the chart that score the user's line. They ignore the optimum until it is revealed."""

import numpy as np

from svmstudio.analysis.classroom.line_score import LineScore
from svmstudio.app.explorers.base.marks import class_dots, classes_in
from svmstudio.common.wording import counted, number
from svmstudio.figure.charts.marks import Curve, Dots, Mark, Rule, Stroked, Tag
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.machines import Solution

YOURS = Stroked(colour="purple", label="your line", weight=1.2)
Plotted = tuple[AxisScale, AxisScale, list[Mark]]


def headline(score: LineScore | None, solution: Solution, revealed: bool) -> str:
    hard = solution.model.hard_margin
    if score is None:
        yours = "Drag across the canvas to draw your line."
    elif not hard:
        yours = f"Your objective is {number(score.objective)}. Lower is better."
    elif score.margin:
        yours = f"Your margin is {number(score.margin)}. Wider is better."
    else:
        yours = "Your line has no margin: it does not separate the classes."
    if not revealed:
        return f"{yours}\nThe machine's answer is hidden."
    best = number((solution.margin or 0) if hard else solution.primal_objective)
    # The score is rounded down, so that only the optimum itself gets 100%.
    share = f" You score {np.floor(1000 * score.closeness + 1e-6) / 1000:.1%}." if score else ""
    return f"{yours}\nThe machine's {'margin' if hard else 'objective'} is {best}.{share}"


def story(score: LineScore | None, solution: Solution) -> str:
    if score is None:
        if solution.model.hard_margin:
            return "Separate the classes, and keep as far from the nearest point as you can."
        return "Keep the band around your line wide, with few points inside it or on the wrong side."
    how = "Drag a handle to turn the line" + (
        ", or the line itself to move it." if solution.model.offset else " about the origin."
    )
    wrong = f"{counted(score.errors, 'point')} on the wrong side."
    if score.primal.hard:
        nearest = f"The margin is the distance to the nearest point, number {score.distances.argmin() + 1}."
        return f"{nearest if score.margin else wrong}\n{how}"
    return (
        f"Your line is scored at its best scale, ‖w‖ = {number(score.scale)}: "
        f"½‖w‖² = {number(score.scale**2 / 2)} and slack costs {number(score.slack_cost)}, "
        f"with {wrong}\n{how}"
    )


def chart_of(score: LineScore | None, solution: Solution, revealed: bool) -> Plotted:
    across, up, marks = (_distances if solution.model.hard_margin else _scales)(score, solution, revealed)
    if score is None:
        marks.append(Tag(sum(across.ends) / 2, 0.8 * up.high, "Your score will appear here", "muted"))
    return across, up, marks


def _optimum(value: float | None, revealed: bool) -> list[float]:
    return [value] if revealed and value is not None else []


def _distances(score: LineScore | None, solution: Solution, revealed: bool) -> Plotted:
    best, distances = _optimum(solution.margin, revealed), score.distances if score else np.empty(0)
    numbers = np.arange(1.0, len(solution.points) + 1)
    marks: list[Mark] = [Rule(y=0, colour="muted", weight=0.4)]
    marks += [Rule(y=value, label="the machine's margin", weight=0.8) for value in best]
    if score:
        if score.margin:
            marks.append(Rule(y=score.margin, colour=YOURS.colour, label="your margin", dashed=True))
        marks += class_dots(numbers, distances, classes_in(solution), 0.9)
    up = AxisScale.around("distance from your line", distances, best, 0, 0 if score else 1)
    return AxisScale.around("point", numbers, whole=True), up, marks


def _scales(score: LineScore | None, solution: Solution, revealed: bool) -> Plotted:
    best = _optimum(solution.primal_objective, revealed)
    marks: list[Mark] = [Rule(y=value, label="the machine", weight=0.8) for value in best]
    widest, highest = 1.0, max(best, default=1.0)
    if score:
        widest, highest = 2.5 * score.scale or 1.0, score.objective
        scales = np.linspace(0, widest, 51)
        slack = np.array([score.primal.slack_cost(scale * score.distances) for scale in scales])
        marks += [
            Curve(scales, scales**2 / 2, colour="muted", label="½‖w‖²", weight=0.6),
            Curve(scales, slack, colour="green", label="cost of slack", weight=0.6, dashed=True),
            Curve(scales, scales**2 / 2 + slack, colour=YOURS.colour, label="their sum"),
            Dots([score.scale], [score.objective], YOURS.colour, size=1.1),
        ]
    across = AxisScale("‖w‖, the scale of your line", 0, widest)
    return across, AxisScale("objective", 0, 2.5 * highest), marks
