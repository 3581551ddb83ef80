"""`svmstudio fit`: the solution as text for people, or as strict JSON."""

import argparse
import json
import math
import sys
from typing import Any, cast

import numpy as np

from svmstudio.analysis.generalisation.test_scores import outlier_classes, score_test_data
from svmstudio.common.arrays import Indices
from svmstudio.common.wording import number, one_line
from svmstudio.kernels.algebra.clip import sampling_remark
from svmstudio.machines import (
    QUANTITIES,
    LeaveOneOut,
    Solution,
    Trained,
    Vote,
    describe,
    label_named,
    leave_one_out,
)
from svmstudio.scene import Scene
from svmstudio.scene.class_edits import class_weights

DIGITS = 6
IN_JSON = [quantity for quantity in QUANTITIES.values() if quantity.in_json]
BY_POINT = ("alpha", "beta", "decision", "slack")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print everything, point by point, as JSON")
    parser.add_argument(
        "--exact", action="store_true", help="verified fractions, for a small linear or polynomial C-SVM"
    )
    parser.add_argument(
        "--no-loo", action="store_true", help="skip leave-one-out, the slow part on large files"
    )


def run(scene: Scene, arguments: argparse.Namespace) -> None:
    if arguments.exact:
        from svmstudio.analysis.exact.solve import solve_exactly

        trained, exact = solve_exactly(scene)
    else:
        trained, exact = scene.solve(), None
    if remark := sampling_remark(trained.model.kernel):
        print(f"svmstudio: {remark}", file=sys.stderr)
    loo = None if arguments.no_loo else leave_one_out(trained)
    if arguments.json:
        fields = _json_fields(scene, trained, loo) | ({"exact": exact.as_json()} if exact else {})
        print(json.dumps(fields, allow_nan=False, default=lambda array: array.tolist()))
        return
    lines = _summary(scene, trained, loo)
    if exact:
        from svmstudio.cli.exact_summary import in_fractions

        lines = in_fractions(lines, exact)
    width = max(len(name) for name, _ in lines)
    # A plain minus sign, so that a number can be pasted into another program.
    print("\n".join(one_line(f"{name:{width}}  {value}").replace("−", "-") for name, value in lines))


def _summary(scene: Scene, trained: Trained, loo: LeaveOneOut | None) -> list[tuple[str, str]]:
    description = describe(trained, scene.class_names)
    axes = (
        name + " (dates, in days from 1970)" * dates
        for name, dates in zip(scene.axis_names, scene.date_axes, strict=True)
    )
    lines = [
        ("Points", f"{len(scene):,}, on the axes {' and '.join(axes)}"),
        *description.class_lines(),
        ("Model", ", ".join([str(scene.model.kernel), *description.settings()])),
    ]
    lines += [
        (each.title, text)
        for each in description.quantities()
        if (text := description.text(each, loo, DIGITS))
    ]
    if formula := description.unscaled_formula(DIGITS):
        lines.append(("In the data's units", formula))
    if scene.test:
        tested = score_test_data(trained, scene.test, to_reject=outlier_classes(scene))
        counted = f"{tested.errors} of {len(scene.test):,} ({tested.rate:.1%})"
        value = number(tested.rate, DIGITS) if tested.errors is None else counted
        lines.append((f"Test {tested.measure.total}", value))
        if caught := tested.outlier_report(scene.class_names):
            lines.append(("Test outliers", caught))
    notes = [description.flaw(), *(line for line, _ in description.remarks())]
    if scene.model.scaling and description.has_one_f:
        notes.append("w and b are in standardized units.")
    if loo and loo.majority_flips:
        notes.append("The leave-one-out error is high because leaving a point out flips the majority.")
    return [*lines, ("Method", trained.method), *(("Note", note) for note in notes if note)]


def _json_fields(scene: Scene, trained: Trained, loo: LeaveOneOut | None) -> dict[str, Any]:
    """Every machine has the same keys, with None where they have no meaning."""
    own_labels = np.array([*map(label_named, scene.class_names)], object)
    if len(set(own_labels)) < len(own_labels):  # As numbers, 3.1 and 3.10 would be one label.
        own_labels = np.array(scene.class_names, object)
    labelled, votes = scene.kind.labelled, scene.kind.votes
    labels = own_labels[scene.classes] if votes else 2 * trained.places - 1
    return {
        **_settings(scene),
        "axes": scene.axis_names,
        "date_axes": scene.date_axes,
        "classes": scene.class_names if labelled else None,
        "method": trained.method,
        **{each.key: each.value(loo if each.needs_loo else trained) for each in IN_JSON},
        **_test(scene, trained),
        "points": scene.points,
        "labels": labels if labelled else None,
        "predictions": own_labels[trained.predictions] if labelled else trained.predictions,
        **{name: getattr(trained, name, None) for name in BY_POINT},
        "loo_wrong": loo and loo.errors,
        # With more than two classes, scikit-learn's sign favours a pair's first class.
        "decision_ovo": 0.0 - cast(Vote, trained).pair_decisions.T if votes else None,
        "pairs": [_pair(*part, own_labels) for part in trained.parts] if votes else None,
    }


def _settings(scene: Scene) -> dict[str, Any]:
    model, reads = scene.machine.as_read(scene.model), scene.machine.settings
    return {
        "machine": model.machine,
        "kernel": str(model.kernel),
        "C": _finite(model.cost) if "C" in reads else None,
        **{name: getattr(model, name) if name in reads else None for name in ("nu", "epsilon", "loss")},
        "class_weight": class_weights(scene) if model.class_weights else None,
        "offset": model.offset,
        "scaling": model.scaling and vars(model.scaling),
    }


def _test(scene: Scene, trained: Trained) -> dict[str, Any]:
    tested = score_test_data(trained, scene.test, to_reject=outlier_classes(scene)) if scene.test else None
    return {
        "n_test": tested and len(tested.test),
        "test_errors": tested and tested.errors,
        "test_squared_error": _finite(tested.rate) if tested and tested.errors is None else None,
        "test_confusion": tested and tested.confusion(len(scene.class_names)),
        "test_auc": tested and tested.auc,
    }


def _pair(solution: Solution, members: Indices, own_labels: np.ndarray) -> dict[str, Any]:
    return {
        "classes": own_labels[list(solution.classes)],
        "members": members,
        "labels": solution.labels.astype(int),
        "method": solution.method,
        **{
            each.key: each.value(solution)
            for each in IN_JSON
            if not each.needs_loo and each.applies_to(solution)
        },
        **{name: getattr(solution, name) for name in BY_POINT},
    }


def _finite(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None
