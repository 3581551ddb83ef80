"""What the replay says and plots about a step of SMO."""

import numpy as np

from svmstudio.analysis.classroom.smo import MOST_STEPS, TOLERANCE, SmoRun
from svmstudio.app.explorers.classroom.rival import RIVAL
from svmstudio.common.wording import number
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.charts.marks import Band, Curve, Dots, Mark, Rule
from svmstudio.figure.charts.scale import AxisScale

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def title(run: SmoRun, index: int) -> str:
    move = run.steps[index].move
    return (
        f"Step {index}: points {move.pair[0] + 1} and {move.pair[1] + 1}" if move else "Step 0: every α is 0"
    )


def verdict(run: SmoRun, index: int) -> str:
    if (move := run.steps[index].move) is None:
        return "Press Next, or click two points to choose the pair yourself."
    if move.end == move.start:
        reason = "a bound is in the way" if move.clipped else "it is already at its best"
        return f"This pair does not move, because {reason}."
    rise = f"D rises by {number(float(move.gain(np.array(move.end))), 3)}"
    return f"{rise}, until an α meets a bound." if move.clipped else f"{rise}, to the top of the parabola."


def numbers(run: SmoRun, index: int) -> str:
    step, before = run.steps[index], run.steps[max(0, index - 1)]
    best = number(run.solution.dual_objective, 5)
    text = f"The dual objective is D = {number(step.dual, 5)}, and its maximum is {best}.\n"
    if step.move:
        changes = (
            f"{_alpha(row)}: {number(before.alpha[row], 3)} → {number(step.alpha[row], 3)}"
            for row in step.move.pair
        )
        text += ",  ".join(changes) + ".\n"
    if step.violation <= TOLERANCE:
        return text + f"Every KKT condition holds to within {TOLERANCE:g}, so SMO stops."
    if index == len(run.steps) - 1:
        return text + f"The replay ends after {MOST_STEPS:,} steps. SMO needs more."
    first, second = step.worst
    return text + f"Points {first + 1} and {second + 1} now violate the KKT conditions most."


def show_objective(chart: Chart, run: SmoRun, index: int) -> None:
    """The steps so far. Later ones are left out, because the user may yet choose other pairs."""
    values, best = [step.dual for step in run.steps[: index + 1]], run.solution.dual_objective
    marks: list[Mark] = [
        Rule(y=best, colour="muted", label="max", weight=0.5, dashed=True),
        Curve(np.arange(index + 1), values, colour=RIVAL),
        Dots([index], values[-1:], RIVAL),
    ]
    across = AxisScale.around("step", 0, len(run.steps) - 1, whole=True)
    chart.show_marks(across, AxisScale.around("D", 0, best), marks, title(run, index))


def show_parabola(chart: Chart, run: SmoRun, index: int) -> None:
    """D along the line on which this step's pair can move."""
    move = run.steps[index].move
    assert move is not None
    ends = [move.start, move.end, *([] if move.peak is None else [move.peak])]
    reach = float(np.ptp(ends)) or move.start or run.solution.alpha.max()
    labels = {end: number(end, 3) for end in (min(ends), max(ends))}  # The plot is too narrow for more.
    across = AxisScale(_alpha(move.pair[1]), min(ends) - 0.4 * reach, max(ends) + 0.4 * reach, labels=labels)
    alphas, before = np.linspace(across.low, across.high, 101), run.steps[index - 1].dual
    values = before + move.gain(alphas)
    up, (low, high) = AxisScale.around("D", values), np.clip(move.allowed, across.low, across.high)
    marks: list[Mark] = [
        Band([low, high], up.low, up.high, "green", "allowed", 0.15),
        *(
            Rule(x=edge, colour="green", weight=0.5)
            for edge in move.allowed
            if across.low < edge < across.high
        ),
        Curve(alphas, values, weight=0.7),
        Dots([move.start], [before], "muted", "from", size=1),
        Dots([move.end], [run.steps[index].dual], RIVAL, "to"),
    ]
    chart.show_marks(across, up, marks, title(run, index))


def _alpha(row: int) -> str:
    return "α" + str(row + 1).translate(SUBSCRIPTS)
