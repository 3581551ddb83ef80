"""A short Python script that trains and draws the scene without svmstudio."""

import textwrap

import numpy as np

from svmstudio.files.exports.kernel_code import kernel_source, written_settings
from svmstudio.kernels.parameters import exact_text
from svmstudio.scene import Scene
from svmstudio.solver import Model, Solution

IN_SCIKIT_LEARN = ("linear", "poly", "rbf")
# Past this Σ αᵢK(xᵢ, xᵢ), LIBSVM's rounding moves f by about 0.001 or more.
SINGLE_PRECISION_REACH = 1e5
# The script's cvxopt holds the whole Gram matrix.
DENSE_POINTS = 2000

DATA = """\
# Each row is a point's two coordinates and its label.
data = np.array([
{rows}
])
X, y = data[:, :2], data[:, 2]
"""
SVC = """\
{note}svm = SVC({arguments}, C={C}, tol=1e-8).fit({X}, y)
print("support vectors:", len(svm.support_), " b:", svm.intercept_[0])
support = svm.support_


def decision(Z):
    return svm.decision_function({Z})

"""
CVXOPT = """\
# {reason}, so cvxopt solves the dual:
# minimise 1/2 a'Qa - sum(a) subject to Ga <= h{equality}.
m = len(y)
{box}
problem = [matrix(part) for part in (Q, -np.ones(m), G, h{parts})]
answer = solvers.qp(*problem, options=dict(abstol=1e-10, reltol=1e-11, show_progress=False))
alpha = np.ravel(answer["x"])
b = {b}
support = np.flatnonzero(alpha > np.ravel(answer["z"])[:m] * alpha.max())  # Not held at 0.
print("support vectors:", len(support), " b:", b)


def decision(Z):
    return kernel({Z}, {X}) @ (alpha * y) + b

"""
PLOT = """\
xs, ys = np.meshgrid(np.linspace({left}, {right}, 300), np.linspace({bottom}, {top}, 300))
f = np.array([decision(np.column_stack(row)) for row in zip(xs, ys)])

plt.rcParams["text.parse_math"] = False
colours = ["#d55e00", "#0072b2"]
plt.contourf(xs, ys, f, [-np.inf, 0, np.inf], colors=colours, alpha=0.15)
plt.contour(xs, ys, f, [-1, 0, 1], colors=[colours[0], "k", colours[1]], linestyles=["--", "-", "--"])
marks = [plt.scatter(*X[y == sign].T, c=c, marker=shape) for sign, c, shape in zip([-1, 1], colours, "so")]
marks.append(plt.scatter(*X[support].T, s=140, facecolors="none", edgecolors="k"))
plt.legend(marks, [{negative!r}, {positive!r}, "support vector"])
plt.gca().set(xlabel={x!r}, ylabel={y!r}, title={title!r}, aspect={aspect!r})
plt.axis([{left}, {right}, {bottom}, {top}])
plt.show()
"""


def python_script(scene: Scene, solution: Solution) -> bytes:
    model = scene.model
    reason = _why_not_scikit_learn(solution)
    by_cvxopt = bool(reason)
    own_kernel = by_cvxopt or model.kernel.name not in IN_SCIKIT_LEARN
    seen = {name: f"({name} - mean) / deviation" if model.scaling else name for name in "XZ"}
    kernel = kernel_source(model.kernel, seen["X"], len(scene)) if own_kernel else ""
    imports = ["import matplotlib.pyplot as plt", "import numpy as np"]
    imports += ["from cvxopt import matrix, solvers"] * by_cvxopt
    imports += ["from scipy.spatial.distance import cdist"] * ("cdist" in kernel)
    imports += ["from sklearn.svm import SVC"] * (not by_cvxopt)
    parts = [
        '"""A support vector machine, exported from svmstudio."""\n',
        "\n".join(imports) + "\n",
        _data(scene),
        kernel,
        _cvxopt(model, reason, seen) if by_cvxopt else _svc(solution, own_kernel, seen),
        _plot(scene),
    ]
    return "\n".join(filter(None, parts)).encode()


def _why_not_scikit_learn(solution: Solution) -> str:
    model = solution.model
    if model.quadratic:
        return "scikit-learn has no kernel SVM with the quadratic hinge"
    if not model.offset:
        return "scikit-learn has no kernel SVM without an offset"
    magnitude = solution.alpha @ model.kernel.diagonal(model.scaled(solution.points))
    if magnitude > SINGLE_PRECISION_REACH and len(solution.points) <= DENSE_POINTS:
        return "scikit-learn keeps kernel values in single precision, too coarse for this problem"
    return ""


def _data(scene: Scene) -> str:
    rows = zip(*scene.points.T.tolist(), scene.labels.tolist(), strict=True)
    packed = textwrap.wrap(" ".join(f"[{x!r},{y!r},{label}]," for x, y, label in rows), 92)
    text = DATA.format(
        rows="\n".join("    " + line.replace(", ", ",").replace(",", ", ").rstrip() for line in packed)
    )
    if scaling := scene.model.scaling:
        text += f"mean, deviation = {list(scaling.mean)}, {list(scaling.deviation)}\n"
    return text


def _svc(solution: Solution, own_kernel: bool, seen: dict[str, str]) -> str:
    model = solution.model
    named = [
        f'kernel="{model.kernel.name}"',
        *(f"{n}={value}" for n, value in written_settings(model.kernel).items()),
    ]
    cost, note = model.C, ""
    if model.hard_margin:
        cost = 10.0 ** np.ceil(np.log10(solution.alpha.max()) + 1)
        note = "# A hard margin: no alpha comes near this C.\n"
    arguments = "kernel=kernel" if own_kernel else ", ".join(named)
    return SVC.format(note=note, arguments=arguments, C=exact_text(cost), **seen)


def _cvxopt(model: Model, reason: str, seen: dict[str, str]) -> str:
    box = [] if model.hard_margin else [f"C = {exact_text(model.C)}"]
    box.append(
        "Q = np.outer(y, y) * kernel({X}, {X})".format(**seen) + " + np.eye(m) / (2 * C)" * model.quadratic
    )
    if model.quadratic or model.hard_margin:
        box.append("G, h = -np.eye(m), np.zeros(m)")
    else:
        box.append("G, h = np.vstack([-np.eye(m), np.eye(m)]), np.repeat([0.0, C], m)")
    return CVXOPT.format(
        reason=reason,
        equality=" and y'a = 0" * model.offset,
        box="\n".join(box),
        parts=", y[None].copy(), 0.0" * model.offset,
        b='answer["y"][0]  # The multiplier of y\'a = 0.' if model.offset else "0.0",
        **seen,
    )


def _plot(scene: Scene) -> str:
    if view := scene.view.bounds:
        low, high = np.array([view.left, view.bottom]), np.array([view.right, view.top])
    else:
        spread = np.ptp(scene.points, axis=0)
        room = 0.15 * np.where(spread > 0, spread, spread.max() or 1.0)
        low, high = scene.points.min(axis=0) - room, scene.points.max(axis=0) + room
    span = high - low
    digits = [int(3 - np.log10(side)) for side in span]
    left, bottom, right, top = (
        round(float(end), n) for end, n in zip([*low, *high], 2 * digits, strict=True)
    )
    return PLOT.format(
        left=left,
        right=right,
        bottom=bottom,
        top=top,
        negative=scene.class_names[0],
        positive=scene.class_names[1],
        x=scene.axis_names[0],
        y=scene.axis_names[1],
        title=scene.title,
        aspect="auto" if scene.model.scaling or span.max() > 10 * span.min() else "equal",
    )
