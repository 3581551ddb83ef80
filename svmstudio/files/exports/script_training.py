"""The part of an exported script that trains. It defines `support`, and `decision` or `predict`."""

import numpy as np

from svmstudio.common.wording import exact_text
from svmstudio.files.exports.kernel_code import written_settings
from svmstudio.machines import Model, Trained, machine_of

IN_SCIKIT_LEARN = ("linear", "poly", "rbf")
# Past this Σ αᵢK(xᵢ, xᵢ), LIBSVM's rounding moves f by about 0.001 or more.
SINGLE_PRECISION_REACH = 1e5
# The script's cvxopt holds the whole Gram matrix.
DENSE_POINTS = 2000
TOO_COARSE = "scikit-learn keeps kernel values in single precision, too coarse for this problem"

ESTIMATOR = """\
{note}svm = {estimator}({arguments}, tol=1e-8).fit({X}{targets})
print("support vectors:", len(svm.support_), " b:", *svm.intercept_)
support = svm.support_


def decision(Z):
    return {values}

"""
PREDICT = """
def predict(Z):
    return svm.predict({Z})

"""
QP = "solvers.qp(*map(matrix, ({matrices})), options=dict(abstol=1e-10, reltol=1e-11, show_progress=False))"
CVXOPT = '''\
# {reason}, so cvxopt solves the dual:
# minimise 1/2 alpha'P alpha + q'alpha subject to G alpha <= h{equality}.
def train(X, y, C):
    """f and the support vectors, from the labels -1 and 1 and a C for each point."""
    m = len(y)
    P = np.outer(y, y) * kernel({X}, {X}){ridge}
    q = -np.ones(m)
    G, h = {box}{parts}
    answer = {qp}
    alpha = np.ravel(answer["x"])
    b = {b}
    support = np.flatnonzero(alpha > np.ravel(answer["z"])[:m] * alpha.max())  # Not held at 0.
    print("support vectors:", len(support), " b:", b)
    return lambda Z: kernel({Z}, {X}) @ (alpha * y) + b, support


C = {C}
'''
ONE_AGAINST_ONE = """\
classes, pairs, support = np.unique(y), {}, []
for low, high in zip(*np.triu_indices(len(classes), 1)):
    rows = np.flatnonzero(np.isin(y, classes[[low, high]]))
    pairs[low, high], used = train(X[rows], np.where(y[rows] == classes[high], 1.0, -1.0), C[rows])
    support = sorted({*support, *rows[used]})


def predict(Z):
    votes = np.zeros((len(Z), len(classes)))
    for (low, high), f in pairs.items():
        votes[np.arange(len(Z)), np.where(f(Z) >= 0, high, low)] += 1
    return classes[votes.argmax(axis=1)]

"""
CVXOPT_REGRESSION = """\
# {reason}, so cvxopt solves the dual.
# Each point has two variables in [0, C], one for each side of the tube.
m, C, epsilon = len(X), {C}, {epsilon}
twice, y = np.repeat({X}, 2, axis=0), np.tile([1.0, -1.0], m)
P = np.outer(y, y) * kernel(twice, twice)
q = epsilon - y * np.repeat({targets}, 2)
G, h = np.vstack([-np.eye(2 * m), np.eye(2 * m)]), np.repeat([0.0, C], 2 * m){parts}
answer = {qp}
a, held = np.reshape(answer["x"], (m, 2)).T, np.ravel(answer["z"])[: 2 * m].reshape(m, 2).T
b = {b}
support = np.flatnonzero((a > held * a.max()).sum(axis=0) == 1)
print("support vectors:", len(support), " b:", b)


def decision(Z):
    return {values}

"""


def seen(name: str, model: Model) -> str:
    """The code for the points `name` as the kernel sees them."""
    scaled = f"({name} - mean) / deviation" if model.scaling else name
    return f"{scaled} * [1, 0]" if machine_of(model).predicts_heights else scaled


def why_cvxopt(trained: Trained) -> str:
    """The reason why the script must use cvxopt. It is empty if scikit-learn can do the training."""
    model = trained.model
    if model.quadratic:
        return "scikit-learn has no kernel SVM with the quadratic hinge"
    if not model.offset:
        return "scikit-learn has no kernel SVM without an offset"
    possible = "C" in machine_of(model).settings and len(trained.points) <= DENSE_POINTS
    return TOO_COARSE if possible and _too_coarse(trained) else ""


def with_scikit_learn(trained: Trained, weights: dict[int, float]) -> str:
    """`weights` are the factors on C, by the script's labels."""
    model, machine = trained.model, machine_of(trained.model)
    arguments = {"kernel": "kernel"}
    if model.kernel.name in IN_SCIKIT_LEARN:
        arguments = {"kernel": f'"{model.kernel.name}"', **written_settings(model.kernel)}
    arguments |= {n: exact_text(getattr(model, n)) for n in ("C", "nu", "epsilon") if n in machine.settings}
    note = f"# Expect small differences: {TOO_COARSE}.\n" * _too_coarse(trained)
    if model.hard_margin:
        largest = max(single.alpha.max() for single, _ in trained.parts)
        arguments["C"] = exact_text(10.0 ** np.ceil(np.log10(largest) + 1))
        note += "# A hard margin: no alpha comes near this C.\n"
    elif model.class_weights:
        arguments["class_weight"] = '"balanced"' if model.class_weights == "balanced" else repr(weights)
    values, targets = f"svm.decision_function({seen('Z', model)})", ", y" * machine.needs_labels
    if machine_of(model).predicts_heights:
        values, targets = _in_data_units(f"svm.predict({seen('Z', model)})", model), f", {_heights(model)}"
    return ESTIMATOR.format(
        note=note,
        estimator=machine.scikit_learn,
        arguments=", ".join(map("=".join, arguments.items())),
        X=seen("X", model),
        targets=targets,
        values=values,
    ) + PREDICT.format(Z=seen("Z", model)) * (len(trained.classes) > 2)


def with_cvxopt(trained: Trained, weights: dict[int, float], reason: str) -> str:
    model = trained.model
    b = 'answer["y"][0]  # The multiplier of the equality.' if model.offset else "0.0"
    shared = {
        "reason": reason,
        "qp": QP.format(matrices="P, q, G, h" + ", A, b" * model.offset),
        "b": b,
        "X": seen("X", model),
        "Z": seen("Z", model),
    }
    if machine_of(model).predicts_heights:
        return CVXOPT_REGRESSION.format(
            C=exact_text(model.C),
            epsilon=exact_text(model.epsilon),
            targets=_heights(model),
            parts="\nA, b = y[None].copy(), 0.0" * model.offset,
            values=_in_data_units("(kernel({Z}, {X}) @ (a[0] - a[1]) + b)".format(**shared), model),
            **shared,
        )
    costs = f"np.full(len(y), {'np.inf' if model.hard_margin else float(model.C)})"
    if model.class_weights:
        costs += f" * [{weights}[label] for label in y]  # Each class has its weight."
    capped = "np.vstack([-np.eye(m), np.eye(m)]), np.append(np.zeros(m), C)"
    return CVXOPT.format(
        equality=" and A alpha = b" * model.offset,
        ridge=" + np.diag(1 / (2 * C))" * model.quadratic,
        box="-np.eye(m), np.zeros(m)" if model.quadratic or model.hard_margin else capped,
        parts="\n    A, b = y[None].copy(), 0.0" * model.offset,
        C=costs,
        **shared,
    ) + (ONE_AGAINST_ONE if len(trained.classes) > 2 else "decision, support = train(X, y, C)\n")


def _too_coarse(trained: Trained) -> bool:
    model, machine = trained.model, machine_of(trained.model)
    return any(
        single.alpha @ model.kernel.diagonal(machine.seen(single.points, model)) / single.unit
        > SINGLE_PRECISION_REACH
        for single, _ in trained.parts
    )


def _heights(model: Model) -> str:
    return "(X[:, 1] - mean[1]) / deviation[1]" if model.scaling else "X[:, 1]"


def _in_data_units(code: str, model: Model) -> str:
    return f"mean[1] + deviation[1] * {code}" if model.scaling else code
