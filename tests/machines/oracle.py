"""An independent judge of answers, and seeded problems to put to it. It shares no code with the solver."""

import numpy as np

GRAMS = {
    "linear": lambda dot, distance: dot,
    "poly(degree=2, coef0=0)": lambda dot, distance: dot**2,
    "poly(degree=3)": lambda dot, distance: (dot + 1) ** 3,
    "rbf": lambda dot, distance: np.exp(-(distance**2)),
    "rbf(gamma=0.01)": lambda dot, distance: np.exp(-0.01 * distance**2),
    "rbf(gamma=300)": lambda dot, distance: np.exp(-300 * distance**2),
    "exp(gamma=0.5)": lambda dot, distance: np.exp(0.5 * dot),
    "laplacian(gamma=2)": lambda dot, distance: np.exp(-2 * distance),
}


def assert_optimal(solution, X, kernel, C, loss="hinge", offset=True):
    """The KKT conditions, with α exactly on its bounds."""
    K = GRAMS[kernel](X @ X.T, np.linalg.norm(X[:, None] - X, axis=2))
    alpha, y = solution.alpha, solution.labels
    tolerance = 1e-7 + 1e-13 * (np.abs(K) @ alpha).max()
    f = K @ (alpha * y) + solution.b
    np.testing.assert_allclose(solution.decision, f, rtol=0, atol=tolerance)
    margins, cap = (y * f + alpha / (2 * C), np.inf) if loss == "squared-hinge" else (y * f, C)
    assert alpha.min() >= 0 and alpha.max() <= cap
    assert abs(alpha @ y) <= 1e-9 * alpha.sum() if offset else solution.b == 0
    assert (alpha[margins > 1 + tolerance] == 0).all()
    assert (alpha[margins < 1 - tolerance] == cap).all()


def random_points(random, size):
    """Half of the sets lie on a coarse grid, for ties and repeats."""
    X = random.normal(size=(size, 2))
    if random.random() < 0.5:
        X = np.round(X * random.choice([1, 2])) / 2
    score = [X[:, 0] + X[:, 1] / 3, X[:, 0] * X[:, 1], (X**2).sum(axis=1) - 1][random.integers(3)]
    y = np.where(score + random.choice([0, 0.3, 1]) * random.normal(size=size) > 0, 1, -1)
    y[:2] = 1, -1
    return X, y


def random_model(random):
    return {
        "kernel": str(random.choice(list(GRAMS))),
        "C": float(random.choice([1e-3, 0.1, 1, 10, 1e3])),
        "loss": str(random.choice(["hinge", "hinge", "squared-hinge"])),
        "offset": bool(random.random() < 0.75),
    }


def random_edit(random, X, y, model):
    """One thing that a user might do. The first two points stay, so that both classes do."""
    X, y, model, index = X.copy(), y.copy(), dict(model), random.integers(2, len(y))
    match random.integers(8):
        case 0:
            X[index] += random.normal(size=2) / 5
        case 1:
            X[index] = X[random.integers(len(y))]
        case 2:
            y[index] *= -1
        case 3 if len(y) > 6:
            gone = random.integers(2, len(y), size=random.integers(1, 4))
            X, y = np.delete(X, gone, axis=0), np.delete(y, gone)
        case 4:
            X, y = np.insert(X, index, X[index] + random.integers(2, size=2), axis=0), np.insert(y, index, 1)
        case 5:
            model["C"] = min(1e4, model["C"] * random.choice([0.1, 1.1, 10]))
        case 6:
            setting = random.choice(list(model))
            model[setting] = random_model(random)[setting]
        case _:
            order = np.concatenate(([0, 1], 2 + random.permutation(len(y) - 2)))
            X, y = X[order], y[order]
    return X, y, model
