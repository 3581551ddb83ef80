import re

import numpy as np
import pytest

from svmstudio.kernels import KERNELS, parse_kernel
from svmstudio.kernels.latex import Latex
from tests.kernels.expressions import expression

DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
POINT = r"(?:[SR]\[[^]]*])*[xz]"


def point_named(text, points):
    point = points[text[-1]]
    for symbol, index in reversed(re.findall(r"([SR])\[([^]°]*)", text)):
        if symbol == "S":
            point = point * [float(factor) for factor in index.split(",")]
        else:
            turned = complex(*point) * np.exp(1j * np.radians(float(index)))
            point = np.array([turned.real, turned.imag])
    return point


def as_a_student_reads(formula, **points):
    def between(pattern, value, text):
        return re.sub(pattern, lambda m: f"({value(*(point_named(p, points) for p in m.groups()))})", text)

    text = between(f"‖({POINT}) − ({POINT})‖", lambda x, z: np.linalg.norm(x - z), formula)
    text = between(f"({POINT})·({POINT})", np.dot, text)
    text = re.sub("[⁰¹²³⁴-⁹]+", r"**\g<0>", text).translate(DIGITS)
    text = re.sub(r"(?<=[\d)]) (?=[(e])", "*", text).replace("−", "-").replace("×", "*")
    return eval(text, {"exp": np.exp})


def test_a_formula_has_the_value_of_its_kernel():
    rng = np.random.default_rng(0)
    for _ in range(400):
        (text, gram), (x, z) = expression(rng, signs="+*-"), rng.uniform(-1, 1, (2, 2))
        if "polar" not in text:
            value = as_a_student_reads(parse_kernel(text).formula(), x=x, z=z)
            assert value == pytest.approx(gram(x[None], z[None])[0, 0]), text


def test_latex_has_scripts_and_upright_names():
    latex = parse_kernel("scale(rbf(gamma=2e-7), x=3)").formula(Latex())
    assert latex == r"\mathrm{exp}(−2{×}10^{−7} ‖S_{3, 1}x − S_{3, 1}z‖^{2})"


@pytest.mark.parametrize("name", KERNELS)
def test_every_named_kernel_has_numpy_code_for_its_matrix(name):
    from scipy.spatial.distance import cdist

    kernel = KERNELS[name]()
    for parameter in kernel.parameters:
        kernel = kernel.with_value(parameter.name, 2 if parameter.whole else 0.7)
    A, B = np.random.default_rng(0).normal(size=(2, 5, 2))
    code = kernel.numpy_code.format(A="A", B="B", **vars(kernel))
    assert eval(code, {"np": np, "cdist": cdist, "A": A, "B": B}) == pytest.approx(kernel.matrix(A, B))
