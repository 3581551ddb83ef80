"""One frame of a drag in the window, against the usual scikit-learn and matplotlib picture."""

from dataclasses import replace
from statistics import median

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from sklearn.inspection import DecisionBoundaryDisplay

from svmstudio.scene import Scene
from tests.benchmarks.problems import WIDE_GAMMAS, timed
from tests.benchmarks.window import LAPTOP, PROJECTOR, figures, frame_times


def frame(problem, display=PROJECTOR, frames=120):
    ours = figures(frame_times(scene_of(problem), frames, display=display))
    # The peer keeps its figure between frames, as an interactive script would.
    inches = display.width / 100, display.height / 100
    canvas = FigureCanvasAgg(Figure(figsize=inches, dpi=100 * display.ratio))
    axes = canvas.figure.add_subplot()
    theirs = [timed(_peer_frame, problem, canvas, axes)[0] for _ in range(5 if len(problem.y) <= 1000 else 3)]
    return ours.pop("ms") / 1e3, median(theirs), ours


def laptop(problem):
    return frame(problem, LAPTOP, frames=40)


def laptop_problems(problems):
    """The Gaussian kernel from broad to narrow, on the data's own classes and on eight."""
    first = next(problem for problem in problems if problem.kernel == "rbf")
    return [replace(each, gamma=gamma) for each in (first, in_eight_classes(first)) for gamma in WIDE_GAMMAS]


def in_eight_classes(problem):
    """Each of two classes, cut into four upright strips."""
    across = problem.X[:, 0]
    strips = np.searchsorted(np.quantile(across, [0.25, 0.5, 0.75]), across)
    return replace(problem, y=2 * strips + (problem.y > 0))


def scene_of(problem):
    names, classes = np.unique(problem.y, return_inverse=True)
    if len(names) == 2:
        return problem.scene()
    return Scene(problem.X, classes, problem.scene().model, class_names=tuple(map(str, names)))


def _peer_frame(problem, canvas, axes):
    """The picture that the window shows by default: regions, boundary, margins, points, support vectors."""
    machine = problem.peer()
    axes.clear()
    if len(machine.classes_) == 2:
        options = {"response_method": "decision_function", "levels": [-1e9, 0, 1e9]}
        lines = {"levels": [-1, 0, 1], "linestyles": ["--", "-", "--"]}
    else:
        options, lines = {"response_method": "predict"}, {"levels": np.arange(len(machine.classes_)) + 0.5}
    regions = DecisionBoundaryDisplay.from_estimator(machine, problem.X, ax=axes, alpha=0.2, **options)
    axes.contour(regions.xx0, regions.xx1, regions.response, colors="k", **lines)
    axes.scatter(*problem.X.T, c=problem.y)
    axes.scatter(*machine.support_vectors_.T, s=120, facecolors="none", edgecolors="k")
    canvas.draw()
