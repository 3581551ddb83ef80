"""Random kernel expressions, and their values worked out with no code from the product."""

import numpy as np

LEAVES = {
    "linear": lambda a, b: a @ b.T,
    "poly(degree=2, coef0=0.5)": lambda a, b: (a @ b.T + 0.5) ** 2,
    "rbf(gamma=3)": lambda a, b: np.exp(-3 * ((a[:, None] - b) ** 2).sum(2)),
    "rbf": lambda a, b: np.exp(-((a[:, None] - b) ** 2).sum(2)),
    "exp(gamma=0.2)": lambda a, b: np.exp(0.2 * a @ b.T),
    "laplacian": lambda a, b: np.exp(-np.linalg.norm(a[:, None] - b, axis=2)),
    "0.5": lambda a, b: np.full((len(a), len(b)), 0.5),
    "2": lambda a, b: np.full((len(a), len(b)), 2.0),
}
COS, SIN = np.cos(np.radians(110)), np.sin(np.radians(110))
MAPS = {
    "scale({}, x=0.7, y=1.2)": lambda p: p * [0.7, 1.2],
    "scale({}, y=0)": lambda p: p * [1, 0],
    "rotate({}, angle=110)": lambda p: p @ np.array([[COS, SIN], [-SIN, COS]]),
    "polar({})": lambda p: np.column_stack((np.linalg.norm(p, axis=1), np.arctan2(p[:, 1] + 0.0, p[:, 0]))),
}
OPERATIONS = {"+": np.add, "*": np.multiply, "-": np.subtract}


def expression(rng, depth=3, signs="+*"):
    """Its text, and its Gram matrix as a function of two sets of points."""
    choice = rng.integers(6) if depth else 0
    if choice == 0:
        return list(LEAVES.items())[rng.integers(len(LEAVES))]
    text, gram = expression(rng, depth - 1, signs)
    if choice == 1:
        power = rng.integers(3)
        return f"({text})**{power}", lambda a, b: gram(a, b) ** power
    if choice == 2:
        pattern, move = list(MAPS.items())[rng.integers(len(MAPS))]
        return pattern.format(text), lambda a, b: gram(move(a), move(b))
    sign, (other, second) = rng.choice(list(signs)), expression(rng, depth - 1, signs)
    return f"({text}) {sign} ({other})", lambda a, b: OPERATIONS[sign](gram(a, b), second(a, b))


def ring(count, seed=0):
    points = np.random.default_rng(seed).uniform(-1, 1, (count, 2))
    return points, np.where(np.linalg.norm(points - 0.1, axis=1) < 0.75, 1, -1)
