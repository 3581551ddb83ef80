"""What the replay says and plots about a step of cvxopt."""

import math

import numpy as np

from svmstudio.analysis.classroom.replay import Replay
from svmstudio.app.explorers.classroom.rival import RIVAL
from svmstudio.common.wording import number
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.charts.marks import Band, Curve, Dots, Mark, Rule
from svmstudio.figure.charts.scale import AxisScale


def title(run: Replay, index: int) -> str:
    return (
        f"Step {index} of {len(run.steps) - 1}: {'feasible' if run.steps[index].feasible else 'infeasible'}"
    )


def verdict(run: Replay, index: int) -> str:
    step = run.steps[index]
    if step.outside.any():
        return f"{step.outside.sum():,} of the α are out of bounds, so the dual value is no bound yet."
    if not step.balanced:
        return "Σαy is not 0, so the dual value is no bound yet."
    if math.isinf(step.primal):
        return "Its boundary does not separate the classes yet, so the primal has no value."
    return f"The duality gap is {number(step.gap, 3)}: the optimum lies between the dual and the primal."


def numbers(run: Replay, index: int) -> str:
    step = run.steps[index]
    primal = "none" if math.isinf(step.primal) else number(step.primal, 6)
    text = (
        f"Primal {primal}, dual {number(step.dual, 6)}, optimum {number(run.solution.dual_objective, 6)}; "
        f"sᵀz = {number(step.own_gap, 3)}.\n"
    )
    if index < len(run.steps) - 1:
        return (
            text
            + "A separate solve by plain cvxopt on all the points. The machine's own answer stays on show."
        )
    if not run.converged:
        return text + "cvxopt gives up here, short of its tolerance. The machine's own answer is certified."
    return (
        text + "cvxopt stops here, with α near its bounds. The machine's own finish puts it exactly on them."
    )


def show_gaps(chart: Chart, run: Replay, index: int) -> None:
    steps = run.steps
    places, own = np.arange(len(steps)), [step.own_gap for step in steps]
    gaps = [step.gap if step.feasible and step.gap > 0 else math.nan for step in steps]
    up = AxisScale.around("gap", gaps, own, log=True)
    infeasible = [at for at, step in enumerate(steps) if not step.feasible]
    marks: list[Mark] = [
        Band([at - 0.5, at + 0.5], up.low, up.high, "selection", "infeasible" * (at == infeasible[0]))
        for at in infeasible
    ]
    marks += [
        Curve(places, own, colour="muted", label="cvxopt's sᵀz", weight=0.6, dashed=True),
        Curve(places, gaps, label="primal − dual"),
        Dots(places[np.isfinite(gaps)], np.array(gaps)[np.isfinite(gaps)], size=0.6),
    ]
    chart.show_marks(AxisScale("step", -0.5, len(steps) - 0.5, whole=True), up, marks)
    chart.highlight(Rule(x=index, colour=RIVAL))
