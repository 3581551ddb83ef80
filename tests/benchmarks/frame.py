"""One frame of a drag in the window, against the usual scikit-learn and matplotlib picture."""

from statistics import median

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from sklearn.inspection import DecisionBoundaryDisplay

from tests.benchmarks.problems import timed
from tests.benchmarks.window import frame_times


def frame(problem):
    ours = frame_times(problem.scene())
    # The peer keeps its figure between frames, as an interactive script would.
    canvas = FigureCanvasAgg(Figure(figsize=(12.8, 7.2), dpi=100))
    axes = canvas.figure.add_subplot()
    theirs = [timed(_peer_frame, problem, canvas, axes)[0] for _ in range(6 if len(problem.y) <= 1000 else 3)]
    return median(ours), median(theirs), {"p95_ms": 1e3 * float(np.percentile(ours, 95))}


def _peer_frame(problem, canvas, axes):
    """The picture that the window shows by default: regions, boundary, margins, points, support vectors."""
    machine = problem.peer()
    axes.clear()
    regions = DecisionBoundaryDisplay.from_estimator(
        machine, problem.X, ax=axes, response_method="decision_function", levels=[-1e9, 0, 1e9], alpha=0.2
    )
    axes.contour(
        regions.xx0, regions.xx1, regions.response, [-1, 0, 1], colors="k", linestyles=["--", "-", "--"]
    )
    axes.scatter(*problem.X.T, c=problem.y)
    axes.scatter(*machine.support_vectors_.T, s=120, facecolors="none", edgecolors="k")
    canvas.draw()
