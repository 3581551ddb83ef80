"""`svmstudio tune`: the cross-validation error over C (or ν) and a parameter of the kernel."""

import argparse
import json
import math
import sys
from dataclasses import replace
from typing import Any

import numpy as np

from svmstudio.analysis.generalisation.cross_validation import ErrorMap, main_parameter
from svmstudio.analysis.generalisation.scores import SCORE_TITLES, Score
from svmstudio.analysis.generalisation.test_scores import score_test_data
from svmstudio.cli.options import option_for
from svmstudio.cli.progress_bar import progress_bar
from svmstudio.common.blas_threads import one_blas_thread
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import unwatched
from svmstudio.common.wording import exact_text, sentence_case
from svmstudio.kernels import Kernel, Parameter
from svmstudio.kernels.algebra.clip import SAMPLING_REMARK, has_clip
from svmstudio.kernels.gram.spectrum import MOST_POINTS
from svmstudio.scene import Scene


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--folds", metavar="N", type=int, default=5, help="the number of folds (default: 5)")
    parser.add_argument("--fold-seed", metavar="N", type=int, default=0, help="the folds' seed (default: 0)")
    parser.add_argument("--parameter", metavar="NAME", help="the kernel's parameter to tune (default: gamma)")
    parser.add_argument(
        "--score",
        choices=list(SCORE_TITLES),
        type=str.lower,
        default="errors",
        help="the errors with their class weights (default), the balanced error, or the AUC",
    )
    parser.add_argument("--json", action="store_true", help="print the axes, errors, folds and best as JSON")


def run(scene: Scene, arguments: argparse.Namespace) -> None:
    for name in ("C", "nu"):
        if getattr(arguments, name) is not None:
            remark = f"tune chooses {name} itself, so {option_for(name)} has no effect."
            print(f"svmstudio: {remark}", file=sys.stderr)
    grid = ErrorMap(
        scene,
        _parameter(scene.model.kernel, arguments.parameter),
        arguments.folds,
        arguments.fold_seed,
        arguments.score,
    )
    if has_clip(scene.model.kernel) and len(scene) - np.bincount(grid.folds).min() > MOST_POINTS:
        print(f"svmstudio: {SAMPLING_REMARK}", file=sys.stderr)
    _fill(grid)
    fields = _json_fields(grid)
    print(json.dumps(fields, allow_nan=False) if arguments.json else _table(grid, fields))


def _parameter(kernel: Kernel, name: str | None) -> Parameter | None:
    known = {parameter.name: parameter for parameter in kernel.settings()}
    if name is not None and name not in known:
        raise Refusal(f"The kernel {kernel} has no parameter {name!r}. It has {', '.join(known) or 'none'}.")
    return main_parameter(kernel) if name is None else known[name]


def _fill(grid: ErrorMap) -> None:
    with one_blas_thread(), progress_bar() as progress:
        for done, _ in enumerate(grid.fill(unwatched), 1):
            progress(done / grid.errors.size)


def _json_fields(grid: ErrorMap) -> dict[str, Any]:
    assert grid.best is not None
    scene, model, name = grid.scene, grid.model_at(*grid.best), grid.parameter and grid.parameter.name
    best: dict[str, Any] = {grid.price.name: float(grid.costs[grid.best[0]]), "gamma": None}
    axes: dict[str, Any] = {grid.price.name: grid.costs.tolist(), "gamma": None}
    if name:
        best[name], axes[name] = float(grid.values[grid.best[1]]), grid.values.tolist()
    best |= {"kernel": str(model.kernel), "errors": _error(grid.score, grid.errors[grid.best])}
    if scene.test:
        tested = score_test_data(replace(scene, model=model).solve(), scene.test)
        best["test_errors"] = tested.rate if tested.errors is None else tested.errors
    errors = [[_error(grid.score, total) for total in row] for row in grid.errors.tolist()]
    known = {"parameter": name, "score": grid.score.kind, "measure": _measure(grid.score), **axes}
    if grid.score.kind == "auc":
        best["auc"] = 1 - best["errors"]
        known["auc"] = [[None if error is None else 1 - error for error in row] for row in errors]
    return known | {"errors": errors, "folds": grid.folds.tolist(), "best": best}


def _error(score: Score, total: float) -> float | None:
    """A classifier's mistakes, counted or weighted. Any other score is given as a mean."""
    if not math.isfinite(total):
        return None
    if score.kind == "errors" and score.measure.is_share:
        return round(total) if score.counts else float(total)
    return float(total / score.whole)


def _measure(score: Score) -> str:
    """What `_error` gives."""
    if score.kind == "errors":
        return "weighted " * score.weighted + score.measure.total
    return "1 - AUC" if score.kind == "auc" else score.name


def _table(grid: ErrorMap, fields: dict[str, Any]) -> str:
    size, name, best = len(grid.scene), fields["parameter"], fields["best"]
    price, score = grid.price.name, grid.score
    title, figures = ("AUC", fields["auc"]) if score.kind == "auc" else (fields["measure"], fields["errors"])
    style = "d" if score.counts else ".3g" if score.kind == "errors" else ".3f"
    rows = [[f"{price} \\ {name}", *(f"{value:g}" for value in grid.values)] if name else [price, title]]
    for row, cost in enumerate(grid.costs):
        cells = ["-" if figure is None else format(figure, style) for figure in figures[row]]
        rows.append([f"{cost:g}", *("*" * ((row, at) == grid.best) + text for at, text in enumerate(cells))])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [f"{sentence_case(title)} among {size:,} points in {grid.method}", ""]
    lines += [" ".join(map(str.rjust, row, widths)) for row in rows]
    if any("-" in row for row in rows):
        lines.append("- means that a fold has no solution there.")
    # Only double quotes work in every shell. Naming a kernel switches the automatic Standardize off.
    options = f'--kernel "{best["kernel"]}" {option_for(price)} {best[price]:g}'
    options += " --standardize" * (grid.scene.model.scaling is not None)
    if grid.scene.model.scaling and grid.scene.machine.predicts_heights:  # It may have been converted.
        options += f" --epsilon {exact_text(grid.scene.model.epsilon)}"
    lines += ["", f"* Best: {options}, with {score.summed(np.nanmin(grid.errors))}"]
    if test := grid.scene.test:
        total = best["test_errors"] * (1 if score.measure.is_share else len(test))
        lines.append(f"On the test data it has {score.measure.summed(total, len(test))}")
    return "\n".join(lines)
