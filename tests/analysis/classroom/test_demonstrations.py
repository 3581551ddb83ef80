"""The identities behind the demonstrations, on seeded random problems."""

import math
import re
from dataclasses import replace

import numpy as np
import pytest
from cvxopt import matrix, solvers
from scipy.optimize import linprog, minimize_scalar
from scipy.spatial import Delaunay

from svmstudio.analysis.classroom import limits
from svmstudio.analysis.classroom.dual_sum import dual_sum
from svmstudio.analysis.classroom.hulls import hulls_of
from svmstudio.analysis.classroom.line_score import score_line
from svmstudio.analysis.classroom.replay import replay
from svmstudio.analysis.classroom.worksheet import FormulaTable, Paragraph, as_html, as_latex, combination
from svmstudio.analysis.classroom.written_out import written_out
from svmstudio.common.errors import Refusal
from svmstudio.dual.qp import OPTIONS, quadratic_program
from svmstudio.kernels import Linear, parse_kernel
from svmstudio.machines import Model, NotSeparable, Scaling, train

LINEAR, HARD = Model(Linear(), 2.0), Model(Linear(), hard_margin=True)
SOFT = {
    "hinge": LINEAR,
    "quadratic": replace(LINEAR, loss="squared-hinge"),
    "weighted": replace(LINEAR, class_weights=((1, 3.0),)),
    "balanced quadratic": replace(LINEAR, class_weights="balanced", loss="squared-hinge"),
    "no offset": replace(LINEAR, offset=False),
    "standardized": replace(LINEAR, scaling=Scaling((1.0, -2.0), (0.5, 3.0))),
}
MODELS = {**SOFT, "hard": HARD}


def solved(seed, model, size=14):
    labels = np.where(np.arange(size) % 3, -1, 1)
    apart = 3.5 if model.hard_margin else 0.8
    return train(np.random.default_rng(seed).normal(size=(size, 2)) + apart * labels[:, None], labels, model)


def costs_of(solution):
    labels, weights = solution.labels, solution.model.class_weights
    if weights == "balanced":
        return 2.0 * len(labels) / (2 * np.where(labels > 0, (labels > 0).sum(), (labels < 0).sum()))
    return 2.0 * np.where(labels > 0, dict(weights).get(1, 1), 1)


def boundary_of(solution):
    w, scaling = solution.w, solution.model.scaling
    ends = -solution.b * w / (w @ w) + np.outer((-1, 1), (-w[1], w[0]))
    return ends * scaling.deviation + scaling.mean if scaling else ends


@pytest.mark.parametrize("name", MODELS)
def test_the_optimal_line_scores_the_optimum_whichever_way_it_is_drawn(name):
    for seed in range(5):
        solution = solved(seed, MODELS[name])
        for ends in (boundary_of(solution), boundary_of(solution)[::-1]):
            attempt = score_line(solution, ends)
            assert attempt.objective == pytest.approx(solution.primal_objective)
            assert attempt.margin == pytest.approx(solution.margin)
            assert (attempt.errors, attempt.closeness) == (solution.training_errors, pytest.approx(1))


@pytest.mark.parametrize("name", SOFT)
def test_any_line_gets_its_best_scale_and_none_beats_the_machine(name):
    model = SOFT[name]
    for seed in range(12):
        solution, ends = solved(seed, model), np.random.default_rng(seed + 99).normal(size=(2, 2))
        ends[0] *= model.offset
        start, end = model.scaled(ends)
        f = (model.scaled(solution.points) - start) @ ((end - start)[::-1] * (1, -1)) / math.dist(start, end)

        def objective(scale, f=f, solution=solution):
            slack = np.maximum(0, 1 - scale * solution.labels * f)
            return scale**2 / 2 + costs_of(solution) @ slack ** (1 + model.quadratic)

        attempt = score_line(solution, ends)
        assert attempt.objective == pytest.approx(minimize_scalar(objective, tol=1e-12).fun)
        assert attempt.objective > solution.primal_objective and 0 < attempt.closeness < 1


def test_a_line_that_does_not_separate_has_no_hard_margin():
    solution = train(np.array([(-1.0, 0), (-2, 1), (1, 0), (3, -1)]), [-1, -1, 1, 1], HARD)
    assert score_line(solution, [(0.5, 0), (0.5, 1)]).closeness == pytest.approx(0.5)
    crossing = score_line(solution, [(2, 0), (2, 1)])
    assert (crossing.margin, crossing.errors, crossing.closeness) == (None, 1, 0)


def is_average(place, points):
    return linprog(
        np.zeros(len(points)), A_eq=np.vstack([points.T, np.ones(len(points))]), b_eq=[*place, 1]
    ).success


def test_the_shortest_segment_is_twice_the_hard_margin_and_an_overlap_rules_one_out():
    outcomes = set()
    for seed in range(150):
        # A coarse grid gives repeated points, collinear classes, parallel edges and hulls that only touch.
        rng = np.random.default_rng(seed)
        labels = np.append([-1.0, 1.0], rng.choice([-1.0, 1.0], rng.integers(8)))
        points = rng.integers(-2, 3, (len(labels), 2)) * (1, seed % 5 > 0) + (seed % 3) * labels[:, None] * (
            1,
            0,
        )
        points = 0.1 * (points + (seed % 4 == 0) * rng.normal(size=points.shape))
        hulls = hulls_of(points, labels)
        try:
            solution = train(points, labels, HARD)
        except NotSeparable:
            outcomes.add("overlap")
            assert hulls.segment is None and hulls.gaps(np.linspace(0, 7, 30)).max() < 1e-12
            assert all(
                is_average(hulls.overlap[seed % len(hulls.overlap)], points[labels == side])
                for side in (-1, 1)
            )
        else:
            outcomes.add("apart")
            assert hulls.distance == pytest.approx(2 * solution.margin) and not len(hulls.overlap)
            assert solution.decision_function(hulls.segment) == pytest.approx([-1, 1])
            assert hulls.gaps(np.arctan2(*solution.w[::-1, None])) == pytest.approx(hulls.distance)
    assert outcomes == {"overlap", "apart"}


def test_the_overlap_of_two_squares_is_their_common_square():
    square = np.array([(0, 0), (2, 0), (2, 2), (0, 2), (1, 1)], float)
    overlap = hulls_of(np.vstack([square, square + 1]), np.repeat([-1, 1], 5)).overlap
    assert np.unique(overlap.round(9), axis=0).tolist() == [[1, 1], [1, 2], [2, 1], [2, 2]]


def test_the_overlap_holds_just_the_places_that_are_in_both_hulls():
    def holds(points, places):
        return Delaunay(points).find_simplex(places) >= 0

    for seed in range(20):
        points, places = np.split(np.random.default_rng(seed).normal(size=(324, 2)), [24])
        overlap = hulls_of(points, np.repeat([-1, 1], 12)).overlap
        assert (holds(overlap, places) == holds(points[:12], places) & holds(points[12:], places)).all()


def test_the_replayed_iterates_are_those_of_plain_cvxopt():
    solution = solved(1, replace(LINEAR, kernel=parse_kernel("rbf")))
    labels, size, run = solution.labels, len(solution.labels), replay(solution)
    gram = solution.model.kernel.matrix(solution.points, solution.points) * np.outer(labels, labels)
    box = np.vstack([-np.eye(size), np.eye(size)]), np.repeat([0.0, 2.0], size)
    problem = [matrix(part) for part in (gram, -np.ones(size), *box, labels[None].copy(), 0.0)]
    assert len(run.steps) == 1 + solvers.qp(*problem, options=OPTIONS)["iterations"]
    for count, step in enumerate(run.steps[1:], 1):
        plain = solvers.qp(*problem, options=OPTIONS | {"maxiters": count})
        assert step.alpha == pytest.approx(np.ravel(plain["x"]), abs=1e-9)
        assert (step.b, step.own_gap) == pytest.approx((plain["y"][0], plain["gap"]))


@pytest.mark.parametrize("name", MODELS)
def test_feasible_iterates_enclose_the_optimum_and_close_in_on_it(name):
    for seed in range(3):
        solution = solved(seed, MODELS[name])
        run, best = replay(solution), solution.dual_objective
        for step in run.steps:
            assert not step.feasible or step.dual - 1e-7 <= best <= step.primal + 1e-7
            assert step.alpha.min() > -1e-7 or not step.feasible
        assert run.converged and run.steps[-1].feasible and run.steps[-1].gap < 1e-4 * best
        grid = np.linspace(-2, 2, 3), np.linspace(-1, 1, 2)
        last = dual_sum(solution, run.steps[-1].alpha * solution.labels, run.steps[-1].b)
        assert last.on_grid(*grid) == pytest.approx(solution.decision_on_grid(*grid), abs=0.02)
    assert not all(step.feasible for step in run.steps)


def value_of(formula, names):
    """Works out a written formula as a reader would."""
    text = re.sub(r"×10\^\{(.*?)}", r"e\1", formula.replace("−", "-")).replace("^{2}", "**2")
    text = re.sub(r"_\{(\d+)}", r"[\1]", text).replace("½", "0.5").replace("·", "")
    return eval(re.sub(r"(?<=[\d\]])(?=[αξwb(])", "*", text), {}, names)


def formulas(blocks):
    return [text for block in blocks if isinstance(block, Paragraph) for text in block.text.split("$")[1::2]]


@pytest.mark.parametrize("name", MODELS)
def test_the_written_problems_take_the_optimal_value_at_the_optimum(name):
    for seed in range(4):
        solution = solved(seed, MODELS[name], size=5)
        primal, dual, program, kkt = written_out(solution).values()
        names = {"b": solution.b, "w": [0, *solution.w], "α": [0, *solution.alpha], "ξ": [0, *solution.slack]}
        best = pytest.approx(solution.primal_objective, rel=1e-3)
        assert value_of(next(text for text in formulas(primal) if text.startswith("½")), names) == best
        assert value_of(next(text for text in formulas(dual) if text.startswith("α_{1} + α")), names) == best
        sides = [text.split(" ≥ ")[0] for text in formulas(primal) if " ≥ 1" in text]
        assert [value_of(side, names) for side in sides] == pytest.approx(
            solution.functional_margins, abs=1e-4
        )
        _, vectors, (_, *rows), _ = (block.rows for block in program if isinstance(block, FormulaTable))
        listed = {
            head[0]: [value_of(cell, {}) for cell in body] for head, *body in zip(*vectors, strict=True)
        }
        assert listed["q"] == [-1] * 5 and ("A" in listed) == solution.model.offset
        assert listed.get("A", list(solution.labels)) == list(solution.labels)
        shown = np.array([[value_of(cell, {}) for cell in row[1:]] for row in rows])
        assert shown == pytest.approx(quadratic_program(solution.optimum.dual).P[:, :4], rel=1e-5)
        head, *rows = next(block.rows for block in kkt if isinstance(block, FormulaTable))
        assert [value_of(row[1], {}) for row in rows] == pytest.approx(solution.alpha, rel=1e-5)
        assert head[-1] == "α_{i}g_{i}" and {row[-1] for row in rows} == {"0"}


@pytest.mark.parametrize(
    "kernel",
    [
        "linear",
        "2*rbf(gamma=1e-7) + (linear + 1)**12",
        "laplacian*exp(gamma=0.1)",
        "clip(sigmoid)",
        "rotate(scale(rbf, x=1e-7), angle=-30)",
    ],
)
def test_the_latex_is_plain_and_balanced(kernel):
    worksheet = written_out(solved(0, Model(parse_kernel(kernel), 1e-7 if "12" in kernel else 1), size=6))
    latex = as_latex(worksheet)
    assert latex.isascii() and latex.count("{") == latex.count("}") and latex.count("$") % 2 == 0
    assert not set("${}_^") & set("".join(map(as_html, worksheet.values())))


def test_sums_are_written_as_by_hand():
    assert (
        combination([(-1, "a"), (0, "b"), (2.5, "c"), (-1e-7, "d"), (1, "")]) == "−a + 2.5c − 1×10^{−7}·d + 1"
    )


def test_large_scenes_are_refused(monkeypatch):
    solution = solved(0, LINEAR, size=31)
    monkeypatch.setattr(limits, "MOST_POINTS", 30)
    for view in (written_out, replay):
        with pytest.raises(Refusal, match="up to 30 points"):
            view(solution)
