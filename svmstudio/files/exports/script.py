"""A short Python script that trains and draws the scene without svmstudio."""

import textwrap
from itertools import compress

import numpy as np

from svmstudio.common.arrays import spans
from svmstudio.files.exports import script_training as training
from svmstudio.files.exports.kernel_code import kernel_source
from svmstudio.machines import Trained, machine_of
from svmstudio.scene import Scene
from svmstudio.scene.class_edits import class_weights

COLOURS = ("#d55e00", "#0072b2", "#009e73", "#c2569b", "#d9a400", "#5b3fb0", "#35a9dc", "#6b4a2b")

GRID = "xs, ys = np.meshgrid(np.linspace({left}, {right}, 300), np.linspace({bottom}, {top}, 300))\n"
FIELD = GRID + "f = np.array([decision(np.column_stack(row)) for row in zip(xs, ys)])\n"
BY_CLASS = """\
kinds = zip(np.unique(y), colours, "so^Dvp<>")
marks = [plt.scatter(*X[y == label].T, c=colour, marker=shape) for label, colour, shape in kinds]
"""
PLAIN = 'marks = [plt.scatter(*X.T, c="#0072b2")]\n'
TWO_CLASSES = """\
colours = {colours}
plt.contourf(xs, ys, f, [-np.inf, 0, np.inf], colors=colours, alpha=0.15)
plt.contour(xs, ys, f, [-1, 0, 1], colors=[colours[0], "k", colours[1]], linestyles=["--", "-", "--"])
"""
REGIONS = """\
winners = np.array([predict(np.column_stack(row)) for row in zip(xs, ys)])
colours = {colours}
for label, colour in zip(np.unique(y), colours):
    plt.contourf(xs, ys, winners == label, [0.5, 1.5], colors=colour, alpha=0.15)
"""
REGION = """\
plt.contourf(xs, ys, f, [0, np.inf], colors="#0072b2", alpha=0.15)
plt.contour(xs, ys, f, [0], colors="k")
"""
TUBE = """\
xs, tube = np.linspace({left}, {right}, 300), {tube!r}
f = decision(np.column_stack([xs, 0 * xs]))
plt.fill_between(xs, f - tube, f + tube, color="#0072b2", alpha=0.15)
plt.plot(xs, f, "k")
"""
PLOT = """\
plt.rcParams["text.parse_math"] = False
%s\
marks.append(plt.scatter(*X[support].T, s=140, facecolors="none", edgecolors="k"))
plt.legend(marks, {keys!r})
plt.gca().set(xlabel={x!r}, ylabel={y!r}, title={title!r}, aspect={aspect!r})
plt.axis([{left}, {right}, {bottom}, {top}])
{dates}plt.show()
"""


def python_script(scene: Scene, trained: Trained) -> bytes:
    model, reason = scene.model, training.why_cvxopt(trained)
    own_kernel = reason or model.kernel.name not in training.IN_SCIKIT_LEARN
    kernel = kernel_source(model.kernel, training.seen("X", model), len(scene)) if own_kernel else ""
    imports = ["import matplotlib.pyplot as plt", "import numpy as np"]
    imports += ["from cvxopt import matrix, solvers"] * bool(reason)
    imports += ["from scipy.spatial.distance import cdist"] * ("cdist" in kernel)
    imports += [f"from sklearn.svm import {scene.machine.scikit_learn}"] * (not reason)
    present, places = np.unique(scene.classes, return_inverse=True)
    labels = np.array([-1, 1]) if len(present) == 2 else present
    weights = dict(zip(labels.tolist(), np.array(class_weights(scene), float)[present].tolist(), strict=True))
    parts = [
        '"""A support vector machine, exported from svmstudio."""\n',
        "\n".join(imports) + "\n",
        _data(scene, labels[places] if machine_of(model).needs_labels else None),
        kernel,
        training.with_cvxopt(trained, weights, reason)
        if reason
        else training.with_scikit_learn(trained, weights),
        _plot(scene, trained),
    ]
    return "\n".join(filter(None, parts)).encode()


def _data(scene: Scene, labels: np.ndarray | None) -> str:
    columns = scene.points.T.tolist() + ([] if labels is None else [labels.tolist()])
    packed = textwrap.wrap(
        " ".join(f"[{','.join(map(repr, row))}]," for row in zip(*columns, strict=True)), 92
    )
    rows = "\n".join("    " + line.replace(", ", ",").replace(",", ", ").rstrip() for line in packed)
    if labels is None:
        text = f"# Each row is a point's two coordinates.\nX = np.array([\n{rows}\n])\n"
    else:
        text = f"# Each row is a point's two coordinates and its label.\ndata = np.array([\n{rows}\n])\n"
        text += "X, y = data[:, :2], data[:, 2]\n"
    if scaling := scene.model.scaling:
        text += f"mean, deviation = {list(scaling.mean)}, {list(scaling.deviation)}\n"
    if scene.machine.predicts_heights:
        text += "# The second coordinate is to be predicted, so * [1, 0] hides it from the kernel.\n"
    return text


def _picture(scene: Scene) -> str:
    if scene.kind.labelled:
        return (GRID + REGIONS if scene.kind.votes else FIELD + TWO_CLASSES) + BY_CLASS
    return (TUBE if scene.machine.predicts_heights else FIELD + REGION) + PLAIN


def _plot(scene: Scene, trained: Trained) -> str:
    if view := scene.view.bounds:
        low, high = np.array([view.left, view.bottom]), np.array([view.right, view.top])
    else:
        room = 0.15 * spans(scene.points)
        low, high = scene.points.min(axis=0) - room, scene.points.max(axis=0) + room
    span = high - low
    digits = [int(3 - np.log10(side)) for side in span]
    left, bottom, right, top = (
        round(float(end), n) for end, n in zip([*low, *high], 2 * digits, strict=True)
    )
    picture = _picture(scene)
    present = np.unique(scene.classes).tolist()
    names = [scene.class_names[index] for index in present] if BY_CLASS in picture else ["point"]
    return (PLOT % picture).format(
        left=left,
        right=right,
        bottom=bottom,
        top=top,
        colours=[COLOURS[index] for index in present],
        tube=getattr(trained, "tube", None),
        keys=[*names, "support vector"],
        x=scene.axis_names[0],
        y=scene.axis_names[1],
        title=scene.title,
        dates="".join(f"plt.gca().{axis}axis_date()\n" for axis in compress("xy", scene.date_axes)),
        aspect="auto" if scene.model.scaling or span.max() > 10 * span.min() else "equal",
    )
