"""Proves an answer optimal by weak duality, in plain fractions and with no code from the product."""

from fractions import Fraction as F


def dot(x, z):
    return x[0] * z[0] + x[1] * z[1]


KERNELS = {
    "linear": dot,
    "poly(degree=2, gamma=1, coef0=0)": lambda x, z: dot(x, z) ** 2,
    "poly(degree=2, gamma=1, coef0=1)": lambda x, z: (dot(x, z) + 1) ** 2,
    "poly(degree=3, gamma=0.1, coef0=0.7)": lambda x, z: (dot(x, z) / 10 + F(7, 10)) ** 3,
    "0.3*linear*(linear + 2) + 1": lambda x, z: F(3, 10) * dot(x, z) * (dot(x, z) + 2) + 1,
    "(linear + 1)**2 - linear": lambda x, z: (dot(x, z) + 1) ** 2 - dot(x, z),
    "scale(rotate(linear, angle=20), x=0.2, y=3)": lambda x, z: x[0] * z[0] / 25 + 9 * x[1] * z[1],
}


def prove_optimal(exact, points, labels, kernel, costs=None, squared=False, offset=True):
    """`exact` is the JSON object, and `costs` has each point's C. Returns f and ‖w‖²."""
    points, K = [[F(str(value)) for value in point] for point in points], KERNELS[kernel]
    alpha, b = [*map(F, exact["alpha"])], F(exact["b"])
    beta = [a * y for a, y in zip(alpha, labels, strict=True)]

    def f(x):
        return sum(weight * K(z, x) for weight, z in zip(beta, points, strict=True) if weight) + b

    norm = sum(weight * (f(x) - b) for weight, x in zip(beta, points, strict=True))
    slack = [max(0, 1 - y * f(x)) for x, y in zip(points, labels, strict=True)]
    primal, dual = F(norm, 2), sum(alpha) - F(norm, 2)
    assert min(alpha) >= 0 and (sum(beta) if offset else b) == 0
    if costs is None:
        assert not any(slack)
    else:
        for a, xi, C in zip(alpha, slack, costs, strict=True):
            assert squared or a <= C
            primal += C * xi ** (1 + squared)
            dual -= squared * a**2 / (4 * C)
    assert primal == dual
    assert exact["w"] == ([str(f(unit) - b) for unit in ((1, 0), (0, 1))] if kernel == "linear" else None)
    return f, norm
