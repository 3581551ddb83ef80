"""Measures svmstudio beside its peer. docs/performance.md gives the method."""

import argparse
import json
import os
import sys
from importlib import import_module

import svmstudio
from tests.benchmarks.problems import (
    generated_problems,
    machine_problems,
    problems_on,
    wide_problems,
    widened,
)

# Each is a function of that name in that module, with the ratio that it should reach at each size.
COMPARISONS = {
    "drag": ("solver", {200: 3, 1000: 15, 5000: 50}),
    "edit": ("solver", {200: 1, 1000: 3, 5000: 10}),
    "cold": ("solver", {200: None, 1000: 1, 5000: 2}),
    "loo": ("solver", {200: 10, 1000: 100, 5000: 100}),
    "frame": ("frame", {200: 5, 1000: 10, 5000: 20}),
}
# Over a wide range of C the peer needs minutes, so these run only when named, and on fewer problems.
SWEEPS = {
    "grid": ("analysis", {200: 2, 1000: 2}),
    "modest_grid": ("analysis", {200: 2, 1000: 2}),
    "path": ("analysis", {200: 2, 1000: 2}),
}
# The benchmark "wide" has these rows, for the Gaussian kernel over a wide range of γ and C.
WIDE = {
    "drag": {200: 3, 1000: 10, 5000: 25},
    "gamma": {200: 2, 1000: 2, 5000: 2},
    "cold": {200: None, 1000: 1, 5000: 2},
    "loo": {200: 20, 1000: 100, 5000: 100},
}
LAPTOP = {200: 8, 1000: 12, 5000: 30}
MACHINE_TARGETS = {1000: 5}
# These have no peer, so they print a table of their own and run only when named.
SURVEYS = ("gestures", "models", "panels", "following", "explorers", "extremes", "startup", "memory")


def problems_for(name, from_file, sizes, seed):
    problems = list(from_file or generated_problems(sizes, seed))
    if name in SWEEPS:
        kernels = ("rbf",) if name.endswith("grid") else ("linear", "rbf")
        return [
            problem for problem in problems if problem.kernel in kernels and problem.data == problems[0].data
        ]
    if name == "drag" and not from_file:
        problems += [
            problem for size in MACHINE_TARGETS if size in sizes for problem in machine_problems(size, seed)
        ]
    return problems


def comparison_rows(name, from_file, sizes, seed):
    module, targets = (COMPARISONS | SWEEPS)[name]
    for problem in problems_for(name, from_file, sizes or tuple(targets), seed):
        yield compared(module, name, problem, targets if problem.machine == "c" else MACHINE_TARGETS)


def wide_rows(from_file, sizes, seed):
    for name, targets in WIDE.items():
        for problem in widened(from_file) if from_file else wide_problems(sizes or tuple(targets), seed):
            yield compared("solver", name, problem, targets, gamma=problem.gamma, C=problem.C)


def laptop_rows(from_file, sizes, seed):
    from tests.benchmarks.frame import laptop_problems

    for problems in [from_file] if from_file else (generated_problems([m], seed) for m in sizes or LAPTOP):
        for problem in laptop_problems(problems):
            yield compared(
                "frame", "laptop", problem, LAPTOP, gamma=problem.gamma, classes=len(set(problem.y))
            )


def compared(module, name, problem, targets, **settings):
    ours, theirs, *more = getattr(import_module(f"tests.benchmarks.{module}"), name)(problem)
    return {
        "name": name,
        "m": len(problem.y),
        "kernel": problem.kernel,
        "machine": problem.machine,
        "data": problem.data,
        **settings,
        "ms": 1e3 * ours,
        "peer_ms": 1e3 * theirs,
        "ratio": theirs / ours,
        "target": targets.get(len(problem.y)),
    } | (more[0] if more else {})


def line(row):
    cells = [
        f"{key} {value:<9.{0 if value >= 100 else 2}f}" if isinstance(value, float) else f"{value!s:<12}"
        for key, value in row.items()
        if key != "target" and value is not None
    ]
    missed = row.get("target") and row["ratio"] < row["target"]
    return " ".join(cells) + (f"MISSES {row['target']}×" if missed else "")


def main(argv=None):
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument(
        "name",
        nargs="?",
        choices=[*COMPARISONS, "wide", "laptop", *SWEEPS, *SURVEYS],
        help="default: the first five",
    )
    parser.add_argument("--json", action="store_true", help="print the rows as JSON, and nothing else")
    parser.add_argument("--data", metavar="FILE", help="a data file to use instead of the generated sets")
    for axis in "xy":
        parser.add_argument(f"--{axis}", metavar="COLUMN", help="a column of that file, as in svmstudio fit")
    parser.add_argument("--sizes", metavar="M", type=int, nargs="+", help="other numbers of points")
    parser.add_argument("--seed", type=int, default=0, help="of the generated sets")
    arguments = parser.parse_args(argv)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    try:
        scene = svmstudio.load(arguments.data, x=arguments.x, y=arguments.y) if arguments.data else None
    except svmstudio.Refusal as refusal:
        parser.exit(1, f"{refusal}\n")
    labels = scene and (scene.labels if len(scene.class_names) == 2 else scene.classes)
    from_file = scene and problems_on(os.path.basename(arguments.data), scene.points, labels)
    rows = []
    for name in [arguments.name] if arguments.name else COMPARISONS:
        if name in SURVEYS:
            measured = getattr(import_module("tests.benchmarks.surveys"), name)(arguments.sizes)
        elif name == "wide":
            measured = wide_rows(from_file, arguments.sizes, arguments.seed)
        elif name == "laptop":
            measured = laptop_rows(from_file, arguments.sizes, arguments.seed)
        else:
            measured = comparison_rows(name, from_file, arguments.sizes, arguments.seed)
        for row in measured:
            rows.append(row)
            print(line(row), file=sys.stderr if arguments.json else sys.stdout, flush=True)
    if arguments.json:
        print(json.dumps(rows))


if __name__ == "__main__":
    main()
