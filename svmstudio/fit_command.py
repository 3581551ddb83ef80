"""`svmstudio fit`: the solution as text for people, or as strict JSON."""

import argparse
import json
import math
import sys
from typing import Any

from svmstudio.analysis.assessment import assess
from svmstudio.analysis.leave_one_out import LeaveOneOut, leave_one_out
from svmstudio.kernels.clip import sampling_remark
from svmstudio.scene import NEGATIVE, POSITIVE, Scene
from svmstudio.solver import Solution


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print everything, point by point, as JSON")
    parser.add_argument(
        "--no-loo", action="store_true", help="skip leave-one-out, the slow part on large files"
    )


def run(scene: Scene, arguments: argparse.Namespace) -> None:
    solution = scene.solve()
    if remark := sampling_remark(solution.model.kernel):
        print(f"svmstudio: {remark}", file=sys.stderr)
    loo = None if arguments.no_loo else leave_one_out(solution)
    if arguments.json:
        print(json.dumps(_answer(scene, solution, loo), allow_nan=False))
    else:
        lines = _summary(scene, solution, loo)
        width = max(len(name) for name in lines)
        print("\n".join(f"{name:{width}}  {_printable(value)}" for name, value in lines.items()))


def _answer(scene: Scene, solution: Solution, loo: LeaveOneOut | None) -> dict[str, Any]:
    model, interval = scene.model, solution.b_interval
    tested = assess(solution, scene.test) if scene.test else None
    return {
        "kernel": str(model.kernel),
        "C": _finite(model.cost),
        "loss": model.loss,
        "offset": model.offset,
        "scaling": model.scaling and vars(model.scaling),
        "axes": scene.axis_names,
        "classes": scene.class_names,
        "b": solution.b,
        "b_interval": interval and [_finite(end) for end in interval],
        "w": None if solution.w is None else solution.w.tolist(),
        "w_norm": solution.w_norm,
        "margin": solution.margin,
        "primal_objective": solution.primal_objective,
        "dual_objective": solution.dual_objective,
        "kkt_residual": float(solution.kkt_residual),
        "n_support": solution.n_support,
        "n_outliers": solution.n_outliers,
        "training_errors": solution.training_errors,
        "loo_errors": loo and loo.count,
        "loo_bound": loo and loo.bound,
        "n_test": tested and len(tested.test),
        "test_errors": tested and tested.errors,
        "test_confusion": tested and tested.confusion.tolist(),
        "test_auc": tested and tested.auc,
        "points": scene.points.tolist(),
        "labels": scene.labels.tolist(),
        "alpha": solution.alpha.tolist(),
        "decision": solution.decision.tolist(),
        "slack": solution.slack.tolist(),
        "loo_wrong": loo and loo.errors.tolist(),
    }


def _summary(scene: Scene, solution: Solution, loo: LeaveOneOut | None) -> dict[str, str]:
    model, positives = scene.model, int((scene.labels > 0).sum())

    def share(count: int) -> str:
        return f"{count:,} ({count / len(scene):.1%})"

    settings = ["hard margin"] if model.hard_margin else [f"C = {model.C:g}", f"{model.loss} loss"]
    settings += ["no offset"] * (not model.offset) + ["standardized"] * bool(model.scaling)
    lines = {
        "Points": f"{len(scene):,}, on the axes {' and '.join(scene.axis_names)}",
        "Positive class": f"{scene.class_names[POSITIVE]} ({positives:,})",
        "Negative class": f"{scene.class_names[NEGATIVE]} ({len(scene) - positives:,})",
        "Model": ", ".join([str(model.kernel), *settings]),
    }
    if solution.w is not None:
        lines["w"] = "({:.6g}, {:.6g})".format(*solution.w) + ", in standardized units" * bool(model.scaling)
    lines["b"] = f"{solution.b:.6g}"
    if solution.b_interval:
        lines["b"] += ", the middle of the optimal interval [{:.6g}, {:.6g}]".format(*solution.b_interval)
    lines |= {
        "Margin": f"{solution.margin:.6g}"
        if solution.margin
        else "none: w = 0, so the classifier is constant",
        "Total slack": f"{solution.slack.sum():.6g}",
        "Support vectors": share(solution.n_support),
        "Outliers": share(solution.n_outliers),
        "Training errors": share(solution.training_errors),
    }
    if loo:
        flips = ", high because leaving a point out flips the majority" * loo.majority_flips
        lines["Leave-one-out errors"] = share(loo.count) + flips
    if scene.test:
        tested = assess(solution, scene.test)
        lines["Test errors"] = f"{tested.errors:,} of {len(scene.test):,} ({tested.rate:.1%})"
    return lines | {
        "Objective": f"primal {solution.primal_objective:.9g}, dual {solution.dual_objective:.9g}",
        "KKT residual": f"{solution.kkt_residual:.1e}",
    }


def _finite(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None


def _printable(text: str) -> str:
    """Names come from files, and must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
