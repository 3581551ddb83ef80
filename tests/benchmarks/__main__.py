"""Measures svmstudio beside its peer. docs/performance.md gives the method."""

import argparse
import json
import os
import sys
from importlib import import_module

import svmstudio
from tests.benchmarks.problems import generated_problems, problems_on

# Each is a function of that name in that module, with the ratio that it should reach at each size.
COMPARISONS = {
    "drag": ("solver", {200: 3, 1000: 15, 5000: 50}),
    "edit": ("solver", {200: 1, 1000: 3, 5000: 10}),
    "cold": ("solver", {200: None, 1000: 1, 5000: 2}),
    "loo": ("solver", {200: 10, 1000: 100, 5000: 100}),
    "frame": ("frame", {200: 5, 1000: 10, 5000: 20}),
}
# These have no peer, so they print a table of their own and run only when named.
SURVEYS = ("gestures", "explorers", "extremes", "startup", "memory")


def comparison_rows(name, from_file, sizes, seed):
    module, targets = COMPARISONS[name]
    measure = getattr(import_module(f"tests.benchmarks.{module}"), name)
    for problem in from_file or generated_problems(sizes or tuple(targets), seed):
        ours, theirs, *more = measure(problem)
        yield {
            "name": name,
            "m": len(problem.y),
            "kernel": problem.kernel,
            "data": problem.data,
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
    parser.add_argument("name", nargs="?", choices=[*COMPARISONS, *SURVEYS], help="default: every comparison")
    parser.add_argument("--json", action="store_true", help="print the rows as JSON, and nothing else")
    parser.add_argument("--data", metavar="FILE", help="a data file to use instead of the generated sets")
    parser.add_argument("--sizes", metavar="M", type=int, nargs="+", help="other numbers of points")
    parser.add_argument("--seed", type=int, default=0, help="of the generated sets")
    arguments = parser.parse_args(argv)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    try:
        scene = svmstudio.load(arguments.data) if arguments.data else None
    except svmstudio.Refusal as refusal:
        parser.exit(1, f"{refusal}\n")
    from_file = scene and problems_on(os.path.basename(arguments.data), scene.points, scene.labels)
    rows = []
    for name in [arguments.name] if arguments.name else COMPARISONS:
        if name in SURVEYS:
            measured = getattr(import_module("tests.benchmarks.surveys"), name)(arguments.sizes)
        else:
            measured = comparison_rows(name, from_file, arguments.sizes, arguments.seed)
        for row in measured:
            rows.append(row)
            print(line(row), file=sys.stderr if arguments.json else sys.stdout, flush=True)
    if arguments.json:
        print(json.dumps(rows))


if __name__ == "__main__":
    main()
