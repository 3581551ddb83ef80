"""Judges any answer or refusal from its public numbers, in extended precision. It imports no svmstudio."""

import numpy as np
from scipy.optimize import linprog

# Each is a function of x·z and of ‖x − z‖².
KERNELS = {
    "linear": lambda dot, far: dot,
    "poly(degree=2)": lambda dot, far: (dot + 1) ** 2,
    "poly(degree=2, coef0=0)": lambda dot, far: dot**2,
    "poly": lambda dot, far: (dot + 1) ** 3,
    "poly(degree=8, gamma=0.5)": lambda dot, far: (dot / 2 + 1) ** 8,
    "rbf": lambda dot, far: np.exp(-far),
    "rbf(gamma=0.001)": lambda dot, far: np.exp(-0.001 * far),
    "rbf(gamma=100)": lambda dot, far: np.exp(-100 * far),
    "exp(gamma=0.25)": lambda dot, far: np.exp(dot / 4),
    "laplacian": lambda dot, far: np.exp(-np.sqrt(far)),
    "2*rbf + linear": lambda dot, far: 2 * np.exp(-far) + dot,
    "rbf(gamma=0.5)*(linear + 1)": lambda dot, far: np.exp(-far / 2) * (dot + 1),
}
DEGREES = {"linear": 1, "poly(degree=2)": 2, "poly": 3}
SHIFTABLE = ("linear", "2*rbf + linear")


def gram(X, settings):
    """K on the points as the machine sees them. Where the origin does not matter, they are centred."""
    seen = np.array(X, np.longdouble)
    if settings.get("machine") == "svr":
        seen[:, 1] = 0
    if settings["kernel"] in SHIFTABLE and settings.get("offset", settings.get("machine") != "one-class"):
        seen -= seen.mean(axis=0)
    far = sum((column[:, None] - column) ** 2 for column in seen.T)
    return KERNELS[settings["kernel"]](seen @ seen.T, far)


def costs_of(labels, settings):
    weights = settings.get("class_weight") or {}
    if weights == "balanced":
        weights = {label: len(labels) / len(set(labels)) / np.sum(labels == label) for label in set(labels)}
    return np.array([settings.get("C", 1.0) * weights.get(label, 1.0) for label in labels])


def as_seen(X, result):
    scaling = result.model.scaling
    return X if scaling is None else (X - scaling.mean) / scaling.deviation


def judge_answer(result, X, labels, settings):
    """Raises AssertionError unless `result` is the optimum, with numbers that follow from it."""
    machine = settings.get("machine", "c")
    if machine == "one-class":
        return _one_class(result, X, settings)
    if machine == "svr":
        return _regression(result, X, settings)
    costs, classes = costs_of(labels, settings), np.unique(labels)
    pairs = [(low, high) for low in classes for high in classes if low < high]
    solutions = [pair.solution for pair in result.pairs] if len(classes) > 2 else [result]
    for (low, high), solution in zip(pairs, solutions, strict=True):
        rows = (labels == low) | (labels == high)
        _classifier(solution, X[rows], np.where(labels[rows] == high, 1, -1), costs[rows], settings)
    return None


def _f_and_tolerance(result, X, beta, settings, scale):
    """f in the machine's units, recomputed, and how far from exact the KKT conditions may be."""
    K = gram(as_seen(X, result), settings)
    expansion, terms = K @ beta, (np.abs(K) @ np.abs(beta)).max()
    if scale is None:  # A one-class f has no unit of its own: it is judged by its range, or else by its size.
        scale = np.ptp(expansion) if np.ptp(expansion) > 1e-11 * terms else terms
    tolerance = 2e-8 * scale + 1e-13 * terms
    f = expansion + result.b
    if settings["kernel"] in SHIFTABLE and settings.get("offset", settings.get("machine") != "one-class"):
        # Centring moved the constant by w·mean, where w is that of the kernel's linear part.
        seen = np.array(as_seen(X, result), np.longdouble)[:, : 1 if settings.get("machine") == "svr" else 2]
        centre = seen.mean(axis=0)
        f = f + beta @ (seen - centre) @ centre
        shift = np.mean(_reported_f(result, settings) - f)
        assert abs(shift) <= tolerance + 1e-13 * (np.abs(beta) @ np.abs(seen - centre) + 1) @ np.abs(
            centre
        ) + 1e-15 * abs(result.b), "b"
        f = f + shift
    assert np.abs(_reported_f(result, settings) - f).max() <= tolerance + 1e-15 * np.abs(f).max(), "decision"
    squared, blur = beta @ expansion, 4 * np.finfo(np.longdouble).eps * terms * np.abs(beta).sum()
    if result.w_norm:
        assert (
            abs(result.w_norm**2 - squared)
            <= 0.25 * squared * (terms * np.abs(beta).sum() > 1e9 * squared) + 1e-4 * squared + blur
        ), "w_norm"
    else:
        assert np.abs(expansion).max() <= min(tolerance, 1e-5 * terms) + 1e-300, "w is not 0"
    gap = abs(result.primal_objective - result.dual_objective)
    assert gap <= 2 * tolerance * np.abs(beta).sum() + 0.4 * result.w_norm**2 * (terms > 1e4 * scale), "gap"
    return f, tolerance + 1e-15 * np.abs(f).max()


def _reported_f(result, settings):
    scaling = result.model.scaling
    if settings.get("machine") == "svr" and scaling:
        return (result.decision - scaling.mean[1]) / scaling.deviation[1]
    return result.decision


def _complementary(alpha, caps, shortfall, tolerance):
    """α is 0 beyond the margin and C inside it."""
    assert alpha.min() >= 0 and (alpha <= caps * (1 + 1e-15)).all(), "box"
    assert not alpha[shortfall < -tolerance].any(), "α is not 0 beyond the margin"
    assert (alpha >= caps * (1 - 1e-15))[shortfall > tolerance].all(), "α is not C inside the margin"


def _classifier(solution, X, y, costs, settings):
    alpha = solution.alpha
    f, tolerance = _f_and_tolerance(solution, X, alpha * y, settings, 1.0)
    assert tolerance < 0.05, "rounding swamps the margins"
    assert np.abs(solution.decision_function(X) - f).max() <= tolerance, "decision_function"
    assert abs(alpha @ y) <= 1e-10 * alpha.sum() if settings.get("offset", True) else solution.b == 0, "Σαy"
    if settings.get("machine") == "nu":
        costs = np.full(len(y), solution.equivalent_C)
        assert abs(alpha.mean() / solution.equivalent_C / settings["nu"] - 1) < 1e-6, "ν"
    if settings.get("loss") == "squared-hinge":
        _complementary(alpha, np.inf, 1 - y * f - alpha / (2 * costs), tolerance)
    else:
        _complementary(alpha, costs, 1 - y * f, tolerance)
    assert np.abs(solution.slack - np.maximum(0, 1 - y * f)).max() <= 2 * tolerance, "slack"
    assert np.sum(y * f < -tolerance) <= solution.training_errors <= np.sum(y * f <= 2 * tolerance), "errors"


def _one_class(result, X, settings):
    f, tolerance = _f_and_tolerance(result, X, result.alpha, settings, None)
    assert abs(result.alpha.mean() / settings["nu"] - 1) < 1e-10, "Σα"
    _complementary(result.alpha, 1.0, -f, tolerance)
    assert np.sum(f < -20 * tolerance) <= result.n_outside <= np.sum(f < tolerance), "n_outside"


def _regression(result, X, settings):
    heights, beta, epsilon = as_seen(X, result)[:, 1], result.beta, settings["epsilon"]
    scale = max(np.ptp(heights) if settings["offset"] else np.abs(heights).max(), epsilon) or 1.0
    f, tolerance = _f_and_tolerance(
        result, X, beta, settings, 4 * max(scale, min(np.abs(heights).max(), 100, 8 * scale))
    )
    assert abs(beta.sum()) <= 1e-10 * np.abs(beta).sum() if settings["offset"] else result.b == 0, "Σβ"
    for side in (1, -1):
        _complementary(np.maximum(side * beta, 0), settings["C"], side * (heights - f) - epsilon, tolerance)
    assert not (result.outliers & (result.alpha < settings["C"] * (1 - 1e-15))).any(), "outliers"


def judge_refusal(refusal, X, labels, settings):
    """Raises AssertionError where the cause that `refusal` names cannot be the true one."""
    cause, machine, message = type(refusal).__name__, settings.get("machine", "c"), str(refusal)
    if cause == "NoSolution":
        assert machine == "svr" and (len(X) < 2 or np.abs(X[:, 1]).max() > 1e100), message
        return
    if settings["standardize"]:
        X = np.array(X, np.longdouble)
        X = (X - X.mean(axis=0)) / np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)
    K, costs = gram(X, settings), costs_of(labels, settings)
    capped = machine in ("c", "svr") and np.isfinite(settings["C"])
    scale = max(np.ptp(X[:, 1]) / 50, settings["epsilon"] / 4) if machine == "svr" else 1.0
    if cause == "ValuesTooLarge" and capped:
        least = 1e-10 if "length of w" in message else 1e-6  # ‖w‖² loses twice as many digits as f.
        if "length of w" in message and _nearly_repeated(X):  # Such pairs cancel, and leave w tiny.
            least = 1e-14
        assert not 1e-14 * (np.abs(K) @ costs).max() < least * scale or not np.abs(K).max() < 1e80, message
    elif cause == "ValuesTooLarge":  # With no C, only kernel values of very unequal sizes swamp f.
        largest = 1e10 if "length of w" in message else 1e80  # Huge values alone can swamp ‖w‖².
        uncentred = gram(X, settings | {"offset": False}).diagonal()  # Points about 0 need not be centred.
        assert not K.diagonal().max() < min(largest, 1e6 * min(*K.diagonal(), *uncentred)), message
    elif "underflow" in message:
        assert costs.min() < 1e-99 * (np.abs(X[:, 1]).max() + 100 if machine == "svr" else 1), message
    elif cause == "ValuesTooSmall" and machine == "svr" and flat_is_optimal(X, settings):
        assert "varies so little" in message, message
    elif cause == "ValuesTooSmall" and capped:
        scale = max(np.abs(X[:, 1]).max(), settings["epsilon"]) if machine == "svr" else 1.0
        distances = K.diagonal()[:, None] + K.diagonal() - 2 * K
        least = distances[distances > 0].min(initial=np.inf) if distances.any() else 0
        # Two points can be so near that their distance in feature space rounds to 0.
        least = 0 if _nearly_repeated(X[:, :1] if machine == "svr" else X, 1e-9) else least
        assert not least or costs.min() * least < 1e-4 * scale, message
    elif cause == "ValuesTooSmall":
        assert np.ptp(K) < 1e-6 * np.abs(K).max() or K.diagonal().min() < 1e-6, message
    elif cause == "UnworkableNu":
        sizes = np.unique(labels, return_counts=True)[1]
        feasible = settings["nu"] <= 2 * sizes.min() / (sizes.min() + sizes.max())
        assert not ("too large" in message and feasible), message
    elif cause == "NotSeparable":
        assert not _separable(np.array(X, float), labels, settings), message
    else:
        assert cause == "BeyondPrecision" and settings["C"] == np.inf, message


def flat_is_optimal(X, settings):
    """Whether some constant f has the least loss at every x at once, so that the optimal f does not vary."""
    heights, epsilon = X[:, 1], settings["epsilon"]
    constants = np.append(heights - epsilon, heights + epsilon) if settings["offset"] else np.zeros(1)
    best = np.ones(len(constants), bool)
    for x in np.unique(X[:, 0]):
        here = heights[X[:, 0] == x]
        tried = np.concatenate([constants, here])
        losses = np.maximum(np.abs(here - tried[:, None]) - epsilon, 0).sum(axis=1)
        best &= losses[: len(constants)] <= losses.min()
    return best.any()


def _nearly_repeated(X, share=1e-6):
    gaps = np.abs(X[:, None] - X).max(axis=2)
    return ((gaps > 0) & (gaps < share * np.abs(X).max())).any()


def _separable(X, labels, settings):
    """True only where that is certain: for a universal kernel, or where a linear program separates them."""
    if settings["kernel"].split("(")[0] in ("rbf", "laplacian", "exp"):
        return len({*map(tuple, X)}) == len({*map(tuple, np.column_stack([X, labels]))})
    if not (degree := DEGREES.get(settings["kernel"])) or not settings["offset"] or np.abs(X).max() > 1e100:
        return False
    a, b = ((X - X.mean(axis=0)) / np.where(X.std(axis=0) > 0, X.std(axis=0), 1)).T
    features = np.column_stack([a**i * b**j for i in range(degree + 1) for j in range(degree + 1 - i)])
    for low in set(labels):
        for high in set(labels[labels > low]):
            rows = (labels == low) | (labels == high)
            signed = features[rows] * np.where(labels[rows] == high, 1, -1)[:, None]
            w = linprog(np.zeros(signed.shape[1]), -signed, -np.ones(len(signed)), bounds=(-1e6, 1e6)).x
            if w is None or (signed @ w).min() < 0.5:
                return False
    return True
