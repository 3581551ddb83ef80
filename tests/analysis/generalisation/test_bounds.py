from dataclasses import replace
from itertools import product
from math import e, inf, log, log2, sqrt

import numpy as np
import pytest

import svmstudio
from svmstudio.analysis.generalisation.bounds import BOUNDS, evidence_of, rademacher_complexity, vc_dimension
from svmstudio.common.progress import unwatched
from svmstudio.kernels import parse_kernel
from svmstudio.machines import Model
from svmstudio.scene import Recipe
from svmstudio.scene.generators import generate


@pytest.mark.parametrize("offset", [True, False])
def test_each_bound_is_its_formula(offset):
    points, classes = generate(Recipe("overlapping", 60, balance=0.3))
    solution = svmstudio.fit(points + 1, classes, "linear", offset=offset)
    seen, m, rho, delta = replace(evidence_of(solution), complexity=0.2), 60, 0.4, 0.1
    h = solution.decision / sqrt(solution.w @ solution.w + solution.b**2)
    loss = np.mean([min(1, max(0, 1 - u / rho)) for u in solution.labels * h])
    r, d = sqrt(((points + 1) ** 2).sum(axis=1).max() + offset), 2 + offset
    once, twice = sqrt(log(1 / delta) / (2 * m)), sqrt(log(2 / delta) / (2 * m))
    expected = {
        "vc": solution.training_errors / m + sqrt(2 * d * log(e * m / d) / m) + once,
        "fixed": loss + 2 * sqrt(r**2 / rho**2 / m) + once,
        "uniform": loss + 4 * sqrt(r**2 / rho**2 / m) + sqrt(log(log2(2 * r / rho)) / m) + twice,
        "empirical": loss + 2 / rho * 0.2 + 3 * twice,
    }
    assert {name: bound.terms(seen, rho, m, delta).sum() for name, bound in BOUNDS.items()} == pytest.approx(
        expected
    )
    assert not seen.radius_is_known
    assert BOUNDS["vc"].terms(seen, rho, 1, delta).sum() == inf


@pytest.mark.parametrize(
    ("kernel", "dimension"),
    [
        ("linear", 3),
        ("poly(degree=2)", 6),
        ("poly(degree=5)", 21),
        ("poly(degree=2, coef0=0)", 4),
        ("rbf", inf),
    ],
)
def test_vc_dimensions(kernel, dimension):
    assert vc_dimension(Model(parse_kernel(kernel))) == dimension


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize(("size", "tolerance"), [(7, 1e-12), (500, 0.08)])
def test_the_rademacher_complexity_against_brute_force_and_its_trace_bound(kernel, size, tolerance):
    solution = svmstudio.fit(*generate(Recipe("moons", size)), kernel)
    gram = solution.model.kernel.matrix(solution.points, solution.points) + 1
    random = np.random.default_rng(5)
    signs = (
        np.array(list(product([-1, 1], repeat=size))) if size < 9 else random.choice([-1, 1], (3000, size))
    )
    expected = np.sqrt(((signs @ gram) * signs).sum(axis=1)).mean() / size
    assert rademacher_complexity(solution.points, solution.model, unwatched) == pytest.approx(
        expected, tolerance
    )
    assert expected < evidence_of(solution).trace_bound == pytest.approx(sqrt(np.trace(gram)) / size)
