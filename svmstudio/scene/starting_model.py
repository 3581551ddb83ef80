"""Decides whether a data file's units call for Standardize, for the window, the commands and `load`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svmstudio.common.arrays import Floats
from svmstudio.kernels import RBF
from svmstudio.machines import Model, Scaling
from svmstudio.scene.edits import standardized, with_model, with_settings
from svmstudio.scene.scene import Scene

# Past this ratio of the two standard deviations, a kernel all but ignores the narrower coordinate.
WILD_RATIO = 10.0
# If the points' spread is outside this range, γ = 1 gives an island around each point, or a flat f.
SUITED_SPREAD = (0.1, 5.0)


def with_starting_model(
    scene: Scene, as_option: Callable[[str], str] | None = None, **settings: Any
) -> tuple[Scene, str | None]:
    """Apply the user's `settings` to points from a data file. A saved scene takes `with_settings` instead.

    If the settings name neither a kernel nor a scaling, and the units defeat the default model, Standardize
    starts on. The second result is then the sentence that tells the user so.
    """
    scene = with_settings(scene, as_option, **settings)
    named = {name for name, value in settings.items() if value is not None}
    if named & {"kernel", "standardize"} or not (reason := reason_to_standardize(scene)):
        return scene, None
    scene, remark = (
        standardized(scene, True),
        f"Standardize is on. Without it, {reason[0].lower()}{reason[1:]}",
    )
    if "epsilon" in named and scene.machine.predicts_heights:
        # The user did not ask for standard deviations, so the tube keeps its height in the data's units.
        given, epsilon = scene.model.epsilon, scene.model.epsilon / (_deviations(scene.points)[1] or 1)
        scene = with_model(scene, epsilon=float(epsilon))
        remark += f" ε = {given:g} in the data's units is {epsilon:.4g} standard deviations."
    return scene, remark


def scales_differ_wildly(scene: Scene) -> bool:
    """Whether Standardize is off, the kernel sees both coordinates, and one's spread dwarfs the other's."""
    if scene.model.scaling or scene.machine.predicts_heights or len(scene) < 2:
        return False
    narrow, wide = sorted(_deviations(scene.points))
    return bool(0 < narrow < wide / WILD_RATIO)


def reason_to_standardize(scene: Scene) -> str | None:
    """How the data's units defeat the scene's model, as a sentence, or None if they do not."""
    if scales_differ_wildly(scene):
        return "The two axes have such different scales that the kernel all but ignores one of them."
    model, regression = scene.model, scene.machine.predicts_heights
    if model.scaling or model.kernel != RBF() or len(scene) < 2:
        return None
    least, most = SUITED_SPREAD
    across, up = _deviations(scene.points)
    spread = across if regression else np.hypot(across, up)
    if spread > most:
        return "The points are so far apart in these units that γ = 1 draws islands around them."
    if 0 < spread < least:
        return "The points are so close together in these units that γ = 1 hardly tells them apart."
    if regression and up > most and model.C == Model.C:
        return "The heights vary so much in these units that C = 1 leaves the curve almost flat."
    if regression and 0 < up < least and model.epsilon == Model.epsilon:
        return "The heights vary so little in these units that the tube swallows them all."
    return None


def _deviations(points: Floats) -> Floats:
    """Each coordinate's standard deviation, which is exactly 0 for a constant one."""
    return np.where((points != points[0]).any(axis=0), Scaling.standardizing(points).deviation, 0.0)
