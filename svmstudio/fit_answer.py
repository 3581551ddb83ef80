"""What `svmstudio fit --json` prints. Every machine has the same keys, null where they have no meaning."""

import math
from typing import Any

import numpy as np

from svmstudio.analysis.assessment import assess
from svmstudio.scene import Scene
from svmstudio.scene.class_edits import class_weights
from svmstudio.scene.settings import label_named
from svmstudio.solver import MACHINES, LeaveOneOut, Solution, Trained, Vote

# Each is the attribute of that name, in the machines that have it.
TOTALS = (
    *("b", "w", "w_norm", "margin", "equivalent_C", "primal_objective", "dual_objective", "kkt_residual"),
    *("n_support", "n_outliers", "n_outside", "margin_errors", "training_errors", "squared_error"),
)
BY_POINT = ("alpha", "beta", "decision", "slack")


def answer(scene: Scene, trained: Trained, loo: LeaveOneOut | None) -> dict[str, Any]:
    """Its arrays are left for `json` to list."""
    own_labels = np.array([*map(label_named, scene.class_names)], object)
    labels, predictions = None, trained.predictions
    if isinstance(trained, Solution | Vote):
        labels = trained.labels.astype(int) if isinstance(trained, Solution) else own_labels[scene.classes]
        predictions = own_labels[predictions]
    return {
        **_settings(scene),
        "axes": scene.axis_names,
        "classes": None if labels is None else scene.class_names,
        **_numbers(trained, TOTALS),
        "loo_errors": loo and loo.count,
        "loo_bound": loo and loo.bound,
        "loo_squared_error": loo and loo.squared_error,
        **_test(scene, trained),
        "points": scene.points,
        "labels": labels,
        "predictions": predictions,
        **_numbers(trained, BY_POINT),
        "loo_wrong": loo and loo.errors,
        **_pairs(trained, own_labels),
    }


def _settings(scene: Scene) -> dict[str, Any]:
    machine = MACHINES[scene.model.machine]
    model, reads = machine.as_read(scene.model), machine.settings
    return {
        "machine": model.machine,
        "kernel": str(model.kernel),
        "C": _finite(model.cost) if "C" in reads else None,
        **{name: getattr(model, name) if name in reads else None for name in ("nu", "epsilon", "loss")},
        "class_weight": class_weights(scene) if model.class_weights else None,
        "offset": model.offset,
        "scaling": model.scaling and vars(model.scaling),
    }


def _numbers(trained: Trained, names: tuple[str, ...]) -> dict[str, Any]:
    numbers: dict[str, Any] = {name: getattr(trained, name, None) for name in names}
    if "b" in names:
        interval = getattr(trained, "b_interval", None)
        numbers["b_interval"] = interval and [_finite(end) for end in interval]
    if MACHINES[trained.model.machine].predicts_heights and numbers.get("w") is not None:
        numbers["w"] = numbers["w"][:1]  # The kernel sees the first coordinate alone.
    return numbers


def _test(scene: Scene, trained: Trained) -> dict[str, Any]:
    tested = assess(trained, scene.test) if scene.test else None
    return {
        "n_test": tested and len(tested.test),
        "test_errors": tested and tested.errors,
        "test_squared_error": _finite(tested.rate) if tested and tested.errors is None else None,
        "test_confusion": tested and tested.confusion(len(scene.class_names)),
        "test_auc": tested and tested.auc,
    }


def _pairs(trained: Trained, own_labels: np.ndarray) -> dict[str, Any]:
    if not isinstance(trained, Vote):
        return {"decision_ovo": None, "pairs": None}
    pairs = [
        {
            "classes": own_labels[list(pair.solution.classes)],
            "members": pair.members,
            "labels": pair.solution.labels.astype(int),
            **{
                n: v
                for n, v in _numbers(pair.solution, TOTALS + BY_POINT).items()
                if hasattr(pair.solution, n)
            },
        }
        for pair in trained.pairs
    ]
    # With more than two classes, scikit-learn's sign favours a pair's first class.
    return {"decision_ovo": 0.0 - trained.pair_decisions.T, "pairs": pairs}


def _finite(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None
