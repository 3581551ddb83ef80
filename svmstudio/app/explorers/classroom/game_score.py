"""The words and the chart that score the user's line. Unrevealed, none of it depends on the optimum."""

import numpy as np

from svmstudio.analysis.attempt import Attempt
from svmstudio.app.explorers.class_marks import class_dots, classes_in
from svmstudio.common.wording import counted, number
from svmstudio.figure.marks import Curve, Dots, Mark, Rule, Stroked, Tag
from svmstudio.figure.scale import Scale
from svmstudio.machines import Solution

YOURS = Stroked(colour="purple", label="your line", weight=1.2)
Plotted = tuple[Scale, Scale, list[Mark]]


def headline(attempt: Attempt | None, solution: Solution, revealed: bool) -> str:
    hard = solution.model.hard_margin
    if attempt is None:
        yours = "Drag across the canvas to draw your line."
    elif not hard:
        yours = f"Your objective is {number(attempt.objective)}. Lower is better."
    elif attempt.margin:
        yours = f"Your margin is {number(attempt.margin)}. Wider is better."
    else:
        yours = "Your line has no margin: it does not separate the classes."
    if not revealed:
        return f"{yours}\nThe machine's answer is hidden."
    best = number((solution.margin or 0) if hard else solution.primal_objective)
    # Rounded down, so that 100% is kept for the optimum itself.
    share = f" You score {np.floor(1000 * attempt.closeness + 1e-6) / 1000:.1%}." if attempt else ""
    return f"{yours}\nThe machine's {'margin' if hard else 'objective'} is {best}.{share}"


def story(attempt: Attempt | None, solution: Solution) -> str:
    if attempt is None:
        if solution.model.hard_margin:
            return "Separate the classes, and keep as far from the nearest point as you can."
        return "Keep the band around your line wide, with few points inside it or on the wrong side."
    how = "Drag a handle to turn the line" + (
        ", or the line itself to move it." if solution.model.offset else " about the origin."
    )
    wrong = f"{counted(attempt.errors, 'point')} on the wrong side."
    if attempt.primal.hard:
        nearest = f"The margin is the distance to the nearest point, number {attempt.distances.argmin() + 1}."
        return f"{nearest if attempt.margin else wrong}\n{how}"
    return (
        f"Your line is scored at its best scale, ‖w‖ = {number(attempt.scale)}: "
        f"½‖w‖² = {number(attempt.scale**2 / 2)} and slack costs {number(attempt.slack_cost)}, "
        f"with {wrong}\n{how}"
    )


def chart_of(attempt: Attempt | None, solution: Solution, revealed: bool) -> Plotted:
    across, up, marks = (_distances if solution.model.hard_margin else _scales)(attempt, solution, revealed)
    if attempt is None:
        marks.append(Tag(sum(across.ends) / 2, 0.8 * up.high, "Your score will appear here", "muted"))
    return across, up, marks


def _optimum(value: float | None, revealed: bool) -> list[float]:
    return [value] if revealed and value is not None else []


def _distances(attempt: Attempt | None, solution: Solution, revealed: bool) -> Plotted:
    best, distances = _optimum(solution.margin, revealed), attempt.distances if attempt else np.empty(0)
    numbers = np.arange(1.0, len(solution.points) + 1)
    marks: list[Mark] = [Rule(y=0, colour="muted", weight=0.4)]
    marks += [Rule(y=value, label="the machine's margin", weight=0.8) for value in best]
    if attempt:
        if attempt.margin:
            marks.append(Rule(y=attempt.margin, colour=YOURS.colour, label="your margin", dashed=True))
        marks += class_dots(numbers, distances, classes_in(solution), 0.9)
    up = Scale.around("distance from your line", distances, best, 0, 0 if attempt else 1)
    return Scale.around("point", numbers, whole=True), up, marks


def _scales(attempt: Attempt | None, solution: Solution, revealed: bool) -> Plotted:
    best = _optimum(solution.primal_objective, revealed)
    marks: list[Mark] = [Rule(y=value, label="the machine", weight=0.8) for value in best]
    widest, highest = 1.0, max(best, default=1.0)
    if attempt:
        widest, highest = 2.5 * attempt.scale or 1.0, attempt.objective
        scales = np.linspace(0, widest, 51)
        slack = np.array([attempt.primal.slack_cost(scale * attempt.distances) for scale in scales])
        marks += [
            Curve(scales, scales**2 / 2, colour="muted", label="½‖w‖²", weight=0.6),
            Curve(scales, slack, colour="green", label="cost of slack", weight=0.6, dashed=True),
            Curve(scales, scales**2 / 2 + slack, colour=YOURS.colour, label="their sum"),
            Dots([attempt.scale], [attempt.objective], YOURS.colour, size=1.1),
        ]
    return Scale("‖w‖, the scale of your line", 0, widest), Scale("objective", 0, 2.5 * highest), marks
