import json
import random
from dataclasses import replace
from fractions import Fraction as F

import numpy as np
import pytest

import svmstudio
from svmstudio.analysis.classroom.worksheet import as_html, as_latex
from svmstudio.analysis.classroom.written_out import written_out
from svmstudio.analysis.exact.arithmetic import fractions
from svmstudio.analysis.exact.problem import ExactSolution
from svmstudio.analysis.exact.solve import exact_solution
from svmstudio.cli.main import main
from svmstudio.common.errors import NoSolution
from svmstudio.kernels import Linear, parse_kernel
from svmstudio.machines import Model, train
from tests.analysis.exact.judge import KERNELS, prove_optimal

SIXTHS = "x,y,label\n0,0,-1\n4,0,1\n0,6,1\n"


def random_case(seed, kernel):
    """Points on a tiny grid, so that they repeat, clash and lie in lines."""
    rng = random.Random(seed)
    size, unit, shift = rng.randrange(2, 13), rng.choice([1, 1, 0.1, 2.5]), rng.choice([0, 0, 0, 30])
    points = [[round(unit * rng.randrange(-2, 3) + shift, 1) for _ in "xy"] for _ in range(size)]
    labels = [1, -1, *(rng.choice([1, -1]) for _ in range(size - 2))]
    C, weights = rng.choice([None, "0.01", "0.3", "1", "100"]), rng.choice([(), "balanced", ((1, 0.7),)])
    squared, offset = bool(C) and rng.random() < 0.3, rng.random() < 0.8
    factor = {y: F(size, 2 * labels.count(y)) if weights == "balanced" else 1 for y in (1, -1)}
    factor |= {1: F(7, 10)} if weights == ((1, 0.7),) else {}
    loss = "squared-hinge" if squared else "hinge"
    model = Model(parse_kernel(kernel), float(C or 1), not C, loss, offset, class_weights=weights)
    costs = C and [F(C) * factor[y] for y in labels]
    return model, (points, labels, kernel, costs, squared, offset)


@pytest.mark.parametrize("kernel", KERNELS)
def test_random_degenerate_problems_get_a_proven_optimum(kernel):
    proven = 0
    for seed in range(40):
        model, case = random_case(seed, kernel)
        try:
            solution = train(np.array(case[0], float), np.array(case[1]), model)
        except NoSolution:
            continue
        exact = exact_solution(solution)
        f, norm = prove_optimal(exact.as_json(), *case)
        assert exact.decision_at(3, -7) == f((3, -7)) and exact.squared_norm == norm
        assert exact.primal_objective == exact.dual_objective
        assert float(exact.b) == pytest.approx(solution.b, rel=1e-3, abs=1e-3)
        proven += 1
    assert proven > 25


@pytest.mark.parametrize("C", ["0.01", "0.3", "1"])
def test_a_wrong_partition_is_repaired_and_never_trusted(C):
    """The solution is that of a different C, so the points are in the wrong sets."""
    for seed in range(15):
        model, (points, labels, *_) = random_case(seed, "linear")
        solution = train(np.array(points, float), np.array(labels), Model(Linear(), 0.1))
        exact = exact_solution(replace(solution, model=Model(Linear(), float(C), offset=model.offset)))
        prove_optimal(exact.as_json(), points, labels, "linear", [F(C)] * len(labels), offset=model.offset)


def test_a_singular_block_gives_short_fractions_and_every_optimal_alpha_passes():
    points = [[x, y] for x in (0, 3) for y in range(6)]
    exact = exact_solution(svmstudio.fit(points, [-1] * 6 + [1] * 6, kernel="linear", C=np.inf))
    prove_optimal(exact.as_json(), points, [-1] * 6 + [1] * 6, "linear")
    assert max(value.denominator for value in exact.alpha) <= 45
    assert ExactSolution(exact.problem, fractions([F(1, 27)] * 12)).is_optimal
    assert not ExactSolution(exact.problem, fractions([F(1, 27) + F(1, 10**30)] * 12)).is_optimal


def test_a_tie_that_floating_point_cannot_see_is_decided_exactly():
    points, labels = [[0.3, 1], [0.1 + 0.2, -1], [0.3, 5], [0, 0], [0, 2]], [1, 1, 1, -1, -1]
    exact = exact_solution(svmstudio.fit(points, labels, kernel="linear", C=np.inf))
    prove_optimal(exact.as_json(), points, labels, "linear")


@pytest.fixture
def fit(tmp_path, capsys):
    def fit(data, *options):
        (tmp_path / "points.csv").write_text(data)
        status = main(["fit", str(tmp_path / "points.csv"), "--exact", "--kernel", "linear", *options])
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return fit


def lines(text):
    return {name: value.strip() for name, _, value in (line.partition("  ") for line in text.splitlines())}


def test_fit_prints_fractions_and_a_simplified_root(fit):
    assert json.loads(fit(SIXTHS, "-C", "inf", "--json"))["exact"] == {
        "alpha": ["13/72", "1/8", "1/18"],
        "b": "-1",
        "w": ["1/2", "1/3"],
    }
    shown = lines(fit(SIXTHS, "-C", "inf"))
    assert (shown["Margin"], shown["w"], shown["Dual objective"]) == ("6√13/13", "(1/2, 1/3)", "13/72")
    assert shown["Boundary"] == "3x₁ + 2x₂ - 6 = 0"


def test_fit_gives_an_interval_of_b_and_a_constant_machine(fit):
    shown = lines(fit("x,y,label\n0,0,-1\n1,0,1\n", "-C", "0.1"))
    assert (shown["α"], shown["b"], shown["Optimal range of b"]) == ("1/10, 1/10", "-1/20", "-1 to 9/10")
    shown = lines(fit("x,y,label\n1,1,1\n-1,-1,1\n1,-1,-1\n-1,1,-1\n"))
    assert shown["w"] == "(0, 0)" and "Boundary" not in shown
    shown = lines(fit(SIXTHS + "1,1,1\n3,1,-1\n", "--kernel", "0*linear"))
    assert shown["α"].count("1") == int(shown["Support vectors"]) == int(shown["Outliers"]) == 4


def many(size):
    rng = random.Random(0)
    return "x,y,label\n" + "".join(f"{rng.random()},{rng.random()},{i % 2}\n" for i in range(size))


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (SIXTHS, ["--kernel", "linear + 2*rbf"], "rbf gives irrational"),
        (SIXTHS, ["--kernel", "poly(degree=6)**2"], "degree 10"),
        (SIXTHS, ["--standardize"], "standardizing"),
        (SIXTHS, ["--machine", "nu"], "C-SVM with two classes"),
        (SIXTHS, ["--machine", "svr"], "C-SVM with two classes"),
        (SIXTHS + "5,5,2\n6,6,2\n1,1,-1\n", [], "C-SVM with two classes"),
        (many(101), [], "up to 100 points"),
        (many(100), ["--loss", "squared-hinge"], "digits"),
    ],
    ids=range(8),
)
def test_where_there_is_no_exact_answer_fit_says_why(fit, data, options, cause):
    assert cause in fit(data, *options).partition("There is no answer in fractions")[2]


def test_the_written_problem_has_fractions_or_says_why_not():
    def written(points, **settings):
        return written_out(svmstudio.fit(points, [-1, 1, 1], **{"kernel": "linear", "C": np.inf} | settings))

    points = [[0, 0], [4, 0], [0, 6]]
    latex, page = as_latex(written(points)), as_html(written(points)["The KKT conditions"])
    assert (
        r"w = (\frac{1}{2}, \frac{1}{3})" in latex and r"\frac{6\sqrt{13}}{13}" in latex and latex.isascii()
    )
    assert "3x_{1} + 2x_{2} - 6 = 0" in latex and "0.1" not in latex
    assert "13/72" in page and "6√13/13" in page and "\\" not in page
    assert "rbf gives irrational values" in as_latex(written(points, kernel="rbf"))
    assert "too long to show" in as_latex(written([[0, 0.123456789], [4, 0], [0, 6]]))
