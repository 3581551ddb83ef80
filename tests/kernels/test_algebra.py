import numpy as np
import pytest

import svmstudio
from svmstudio.kernels import parse_kernel
from svmstudio.machines import BeyondPrecision, NotSeparable
from tests.kernels.expressions import expression, ring


def close(got, wanted):
    return np.allclose(got, wanted, rtol=0, atol=1e-10 * (1 + np.abs(wanted).max()))


def test_every_way_to_evaluate_a_kernel_agrees_with_its_definition():
    rng = np.random.default_rng(1)
    xs, ys = np.linspace(-1, 1, 5), np.linspace(-0.9, 0.8, 4)
    grid = np.array(np.meshgrid(xs, ys)).reshape(2, -1).T
    for _ in range(300):
        text, gram = expression(rng, signs="+*-")
        kernel, points, weights = parse_kernel(text), rng.uniform(-1, 1, (30, 2)), rng.normal(size=30)
        own, sums = gram(points, points), weights @ gram(points, grid)
        assert close(kernel.matrix(points, grid), gram(points, grid)), text
        assert close(kernel.diagonal(points), own.diagonal()), text
        assert close(kernel.expand(points, weights, grid), sums), text
        assert close(kernel.expand_on_grid(points, weights, xs, ys).ravel(), sums), text
        assert not kernel.expand_on_grid(points[:0], weights[:0], xs, ys).any(), text
        if (features := kernel.features(points)) is not None:
            assert close(features @ features.T, own), text
        if kernel.positive:
            assert np.linalg.eigvalsh(own)[0] > -1e-11 * (1 + np.abs(own).max()), text
        if kernel.reach < np.inf:
            far = points + kernel.reach * np.array([0.6, 0.8])
            assert (np.abs(gram(points, far).diagonal()) <= 1e-15 * kernel.magnitude(points)).all(), text


@pytest.mark.parametrize("loss", ["hinge", "squared-hinge"])
def test_composed_kernels_train_to_the_optimum(loss):
    rng = np.random.default_rng(2)
    for seed in range(30):
        (text, gram), (points, y) = expression(rng, depth=2), ring(90, seed)
        solution = svmstudio.fit(points, y, kernel=text, C=5, loss=loss)
        alpha = solution.alpha
        margins = y * (gram(points, points) @ (alpha * y) + solution.b)
        margins, cap = (margins, 5) if loss == "hinge" else (margins + alpha / 10, np.inf)
        assert (margins[alpha < cap] > 1 - 1e-6).all() and (margins[alpha > 0] < 1 + 1e-6).all(), text


def test_each_parameter_has_a_name_of_its_own_and_changes_alone():
    kernel = parse_kernel("2*rbf(gamma=3) + scale(poly + poly, y=0.5)**2")
    names = [parameter.name for parameter in kernel.settings()]
    assert " ".join(names) == "c gamma1 degree1 gamma2 coef0_1 degree2 gamma3 coef0_2 x y power"
    for parameter in kernel.settings():
        assert kernel.with_value(parameter.name, 4).settings() == kernel.settings() | {parameter: 4}


def test_fast_forms_survive_composition():
    for text in "2*rbf(gamma=3) + linear", "rbf*(linear + 1)**2", "scale(rbf, x=2)*exp", "clip(rbf - linear)":
        assert parse_kernel(text).factors_by_axis, text
    assert parse_kernel("(linear + 1)**10").features(np.ones((1, 2))).size == 66
    assert parse_kernel("2*rotate(scale(rbf, x=4, y=2))").reach == parse_kernel("rbf").reach / 2


def test_a_missing_hard_margin_is_explained_truly():
    points, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [1, -1, -1, 1]
    with pytest.raises(NotSeparable, match="points 1 and 2 are mapped to one place"):
        svmstudio.fit(points, y, kernel="scale(rbf, y=0)", C=np.inf)
    with pytest.raises(NotSeparable, match="not separable with this kernel"):
        svmstudio.fit(points, y, kernel="2*linear + 1", C=np.inf)
    with pytest.raises(BeyondPrecision, match="either not separable"):
        svmstudio.fit(points, y, kernel="scale(rbf, y=0) + scale(rbf, x=0)", C=np.inf)


def test_alpha_is_not_unique_where_a_map_joins_points():
    points, y = [[0, 0], [0, 1], [2, 0], [2, 1]], [1, 1, -1, -1]
    unique = {"2*rbf": True, "scale(rbf, y=0)": False, "scale(rbf, y=0) + scale(rbf, x=0)": False}
    unique |= {"(linear + 1)*rbf": True}
    assert {text: svmstudio.fit(points, y, kernel=text, C=100).alpha_is_unique for text in unique} == unique
