"""Measurements that have no peer. Each yields rows."""

import subprocess
import sys
import tempfile
from dataclasses import replace
from itertools import product
from pathlib import Path
from statistics import median

import numpy as np

import svmstudio
from svmstudio.app.explorers.catalogue import EXPLORERS
from svmstudio.kernels import KERNELS, parse_kernel
from svmstudio.scene import Recipe
from svmstudio.scene.comparing import compared
from tests.benchmarks import window
from tests.benchmarks.frame import in_eight_classes, scene_of
from tests.benchmarks.problems import NOISE, WIDE_GAMMAS, generated_problems, timed
from tests.benchmarks.solver import DRAG_STEP

COMPARISONS = ("C=0.1,1,10,100", "gamma=0.1,1,10,100", "kernel=linear,poly,rbf,laplacian")
MODELS = {
    "c": {},
    "c, quadratic": {"loss": "squared-hinge"},
    "nu": {"machine": "nu", "nu": 0.45},
    "one-class": {"machine": "one-class", "nu": 0.3},
    "svr": {"machine": "svr", "epsilon": 0.3},
}
EXTREMES = {
    "rbf, C=1e6": {"kernel": "rbf", "C": 1e6},
    "linear, C=1e6": {"kernel": "linear", "C": 1e6},
    "gamma=1e-3": {"kernel": "rbf(gamma=1e-3)", "C": 10},
    "gamma=10": {"kernel": "rbf(gamma=10)", "C": 10},
    "gamma=1000": {"kernel": "rbf(gamma=1000)", "C": 10},
    "laplacian": {"kernel": "laplacian", "C": 10},
    "rbf, quadratic": {"kernel": "rbf", "C": 10, "loss": "squared-hinge"},
}


def _moons(sizes):
    return [p for p in generated_problems(sizes) if (p.data, p.kernel) == ("moons", "rbf")]


def _row(name, size, what, **figures):
    return {"name": name, "m": size, "kernel": "rbf", "what": what, "ratio": None} | figures


def gestures(sizes):
    for problem in _moons(sizes or (1000, 20_000)):
        for gesture in window.GESTURES:
            figures = window.figures(window.gesture_times(problem.scene(), gesture))
            stall = window.longest_stalls(problem.scene(), [gesture])[gesture]
            yield _row("gestures", len(problem.y), gesture, **figures, stall_ms=1e3 * stall)


def models(sizes):
    """The gestures that train at every step, for every machine, loss and named kernel."""
    for problem, (machine, settings), kernel in product(
        _moons(sizes or (200, 1000)), MODELS.items(), KERNELS
    ):
        scene = problem.scene()
        scene = replace(scene, model=replace(scene.model, kernel=parse_kernel(kernel), **settings))
        row = _row("models", len(scene), "no solution") | {"kernel": kernel, "machine": machine}
        measured = [
            row | {"what": gesture, **window.figures(frames), "solve_ms": 1e3 * median(solves or [0.0])}
            for gesture, frames, solves in window.continuous_times(scene)
        ]
        yield from measured or [row]


def following(sizes):
    for problem in _moons(sizes or (200,)):
        for what, scene, name, settings in _followed(problem):
            boundary, loo, explorer = window.following_rates(scene, name)
            rates = {"boundary_hz": boundary, "loo_hz": loo, "explorer_hz": explorer}
            yield _row("following", len(scene), what, **settings, **rates)


def _followed(problem):
    """Each explorer, with test data, at three values of γ or with the linear kernel where it needs that.

    Then come the other machines beside Leave one out, and eight classes.
    """
    names = [name for name in EXPLORERS if name != "beat-the-machine"]  # The game hides the boundary.
    for name in (None, *names):
        for gamma in [None] if name == "hulls" else WIDE_GAMMAS:
            varied = replace(problem, gamma=gamma) if gamma else replace(problem, kernel="linear")
            scene = replace(varied.scene(), recipe=Recipe("moons", len(problem.y), NOISE["moons"]))
            yield name or "none", scene, name, {"kernel": varied.kernel, "gamma": gamma}
    for machine, settings in list(MODELS.items())[1:]:
        scene = replace(problem.scene(), model=replace(problem.scene().model, **settings))
        yield "leave-one-out", scene, "leave-one-out", {"machine": machine}
    for gamma in WIDE_GAMMAS:
        scene = scene_of(in_eight_classes(replace(problem, gamma=gamma)))
        yield "eight classes", scene, None, {"gamma": gamma}


def panels(sizes):
    for problem in _moons(sizes or (200,)):
        for comparison in COMPARISONS:
            times = window.frame_times(compared(problem.scene(), [comparison]))
            yield _row("panels", len(problem.y), comparison, **window.figures(times))


def explorers(sizes):
    for problem in _moons(sizes or (200, 5000)):
        for name in (None, *EXPLORERS):
            first, again = window.opening_times(problem.scene(), name) if name else (0.0, 0.0)
            frame = window.figures(window.frame_times(problem.scene(), explorer=name))["ms"]
            figures = {"open_ms": 1e3 * first, "reopen_ms": 1e3 * again, "frame_ms": frame}
            yield _row("explorers", len(problem.y), name or "none", **figures)


def extremes(sizes):
    for problem in _moons(sizes or (200, 1000, 5000)):
        for what, model in EXTREMES.items():
            cold, solution = timed(svmstudio.fit, problem.X, problem.y, **model)
            drags = []
            for index in np.random.default_rng(0).choice(solution.support, 7):
                moved = problem.X.copy()
                moved[index, 0] += DRAG_STEP
                drags.append(timed(svmstudio.fit, moved, problem.y, start=solution, **model)[0])
            figures = {"kernel": model["kernel"], "cold_ms": 1e3 * cold, "drag_ms": 1e3 * median(drags)}
            yield _row("extremes", len(problem.y), what, **figures)


def startup(sizes):
    yield _row("startup", 0, "window", ms=1e3 * median(window.launch_time() for _ in range(5)))
    for problem in _moons(sizes or (200,)):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "moons.csv")
            np.savetxt(path, np.column_stack((problem.X, problem.y)), delimiter=",")
            command = [sys.executable, "-m", "svmstudio", "fit", path]
            runs = [timed(subprocess.run, command, capture_output=True, check=True)[0] for _ in range(5)]
        yield _row("startup", len(problem.y), "fit command", ms=1e3 * median(runs))


def memory(sizes):
    for problem in _moons(sizes or (1000,)):
        for thousands, megabytes in enumerate(window.memory_over_edits(problem.scene()), 1):
            yield _row("memory", len(problem.y), f"{thousands},000 edits", megabytes=megabytes)
