"""`svmstudio tune`: the cross-validation error over C and a parameter of the kernel."""

import argparse
import json
import math
import sys
from dataclasses import replace
from typing import Any

from svmstudio.analysis.assessment import assess
from svmstudio.analysis.cross_validation import ErrorMap, main_parameter
from svmstudio.errors import Refusal
from svmstudio.kernels import Kernel, Parameter
from svmstudio.progress_bar import progress_bar
from svmstudio.scene import Scene
from svmstudio.solver import one_blas_thread, unwatched


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--folds", metavar="N", type=int, default=5, help="the number of folds (default: 5)")
    parser.add_argument("--fold-seed", metavar="N", type=int, default=0, help="the folds' seed (default: 0)")
    parser.add_argument("--parameter", metavar="NAME", help="the kernel's parameter to tune (default: gamma)")
    parser.add_argument("--json", action="store_true", help="print the axes, errors, folds and best as JSON")


def run(scene: Scene, arguments: argparse.Namespace) -> None:
    if arguments.C is not None:
        print("svmstudio: tune chooses C itself, so -C has no effect.", file=sys.stderr)
    grid = ErrorMap(
        scene, _parameter(scene.model.kernel, arguments.parameter), arguments.folds, arguments.fold_seed
    )
    _fill(grid)
    answer = _answer(grid)
    print(json.dumps(answer, allow_nan=False) if arguments.json else _table(grid, answer["best"]))


def _parameter(kernel: Kernel, name: str | None) -> Parameter | None:
    known = {parameter.name: parameter for parameter in kernel.settings()}
    if name is not None and name not in known:
        raise Refusal(f"The kernel {kernel} has no parameter {name!r}. It has {', '.join(known) or 'none'}.")
    return main_parameter(kernel) if name is None else known[name]


def _fill(grid: ErrorMap) -> None:
    with one_blas_thread(), progress_bar() as progress:
        for done, _ in enumerate(grid.fill(unwatched), 1):
            progress(done / grid.errors.size)


def _answer(grid: ErrorMap) -> dict[str, Any]:
    assert grid.best is not None
    scene, model, name = grid.scene, grid.model_at(*grid.best), grid.parameter and grid.parameter.name
    best: dict[str, Any] = {"C": model.C, "gamma": None}
    axes: dict[str, Any] = {"C": grid.costs.tolist(), "gamma": None}
    if name:
        best[name], axes[name] = float(grid.values[grid.best[1]]), grid.values.tolist()
    best |= {"kernel": str(model.kernel), "errors": int(grid.errors[grid.best])}
    if scene.test:
        best["test_errors"] = assess(replace(scene, model=model).solve(), scene.test).errors
    errors = [[None if math.isnan(count) else int(count) for count in row] for row in grid.errors.tolist()]
    return {"parameter": name, **axes, "errors": errors, "folds": grid.folds.tolist(), "best": best}


def _table(grid: ErrorMap, best: dict[str, Any]) -> str:
    size, name = len(grid.scene), grid.parameter and grid.parameter.name
    rows = [[f"C \\ {name}", *(f"{value:g}" for value in grid.values)] if name else ["C", "errors"]]
    for row, cost in enumerate(grid.costs):
        counts = ["-" if math.isnan(count) else f"{count:.0f}" for count in grid.errors[row]]
        rows.append([f"{cost:g}", *("*" * ((row, at) == grid.best) + text for at, text in enumerate(counts))])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [f"Errors among {size:,} points in stratified {grid.folds.max() + 1}-fold cross-validation", ""]
    lines += [" ".join(map(str.rjust, row, widths)) for row in rows]
    if any("-" in row for row in rows):
        lines.append("- means that a fold has no solution there.")
    lines += [
        "",
        f"* Best: --kernel '{best['kernel']}' -C {best['C']:g}, with {_share(best['errors'], size)}",
    ]
    if test := grid.scene.test:
        lines.append(f"On the test data it has {_share(best['test_errors'], len(test))}")
    return "\n".join(lines)


def _share(errors: int, size: int) -> str:
    return f"{errors:,} of {size:,} wrong ({errors / size:.1%})"
