import json
import re
import shutil
import subprocess
from fractions import Fraction as F

import numpy as np
import pytest
from scipy.optimize import linprog

from svmstudio.analysis.classroom.worksheet import Paragraph, as_page
from svmstudio.analysis.practice.marking import questions
from svmstudio.analysis.practice.problems import KINDS, practice_problem
from svmstudio.analysis.practice.working import worked_solution
from svmstudio.cli.main import main
from tests.analysis.exact.judge import prove_optimal


def dealt(kind, count=25):
    return [practice_problem(kind, number) for number in range(1, count + 1)]


def prove(problem, alpha=None):
    scene, exact = problem.scene, problem.answer.as_json() | ({"alpha": alpha} if alpha else {})
    costs = problem.cost and [problem.cost] * len(scene)
    return prove_optimal(exact, scene.points.tolist(), scene.labels.tolist(), str(scene.model.kernel), costs)


def mark(problem, title, *texts):
    return next(each for each in questions(problem) if each.title == title).mark([*map(str, texts)])


@pytest.mark.parametrize("kind", KINDS)
def test_problems_are_small_varied_and_agree_with_the_solver(kind):
    problems = dealt(kind)
    assert len({problem.scene.points.tobytes() for problem in problems}) == len(problems)
    assert len({(len(problem), len(problem.free)) for problem in problems}) > 1
    for problem in problems:
        scene, (f, _), solution = problem.scene, prove(problem), problem.scene.solve()
        assert len(scene) <= 6 and np.isin(scene.points, range(-3, 4)).all()
        assert max(value.denominator for value in problem.answer.alpha) <= 40
        assert solution.decision == pytest.approx([float(f(x)) for x in scene.points.astype(int).tolist()])
        assert solution.alpha_is_unique == (not problem.tied) and not solution.b_interval
        assert np.count_nonzero(solution.slack) == (kind == "soft")
        if kind == "kernel":
            rows = -scene.labels[:, None] * np.c_[scene.points, np.ones(len(scene))]
            assert linprog([0] * 3, rows, [-1] * len(scene), bounds=(None, None)).status == 2


def value_of(formula, names):
    """Works out a written formula in fractions."""
    text = re.sub(r"\\frac\{(\d+)}\{(\d+)}", r"(\1/\2)", formula.replace("−", "-").replace("·", ""))
    text = re.sub(r"_\{(\d)}", lambda found: "_" + "ABCDEF"[int(found[1]) - 1], text).replace("^{2}", "**2")
    text = re.sub(r"(?<=[\d)A-F])(?=[αxb(])", "*", text)
    return eval(re.sub(r"\d+", r"F(\g<0>)", text), {"F": F}, names)


@pytest.mark.parametrize("kind", KINDS)
def test_every_equation_of_the_working_is_true(kind):
    for problem in dealt(kind):
        (f, norm), steps = prove(problem), worked_solution(problem)
        names = {f"α_{name}": value for name, value in zip("ABCDEF", problem.answer.alpha, strict=False)}
        names |= {"b": f((0, 0)) if kind != "kernel" else problem.answer.b, "x_A": F(5), "x_B": F(-7)}
        paragraphs = [part.text for parts in steps.values() for part in parts if isinstance(part, Paragraph)]
        formulas = [formula for text in paragraphs for formula in text.split("$")[1::2]]
        equations = [each for each in formulas if " = " in each and not re.search(r"[ijwxC]|f\(", each)]
        assert len(equations) >= 7
        for equation in equations:
            assert len({value_of(side, names) for side in equation.split(" = ")}) == 1, equation
        written = [each[7:] for each in formulas if each.startswith("f(x) = ") and "x_" in each]
        assert {value_of(each, names) for each in written} == {f((5, -7))}
        [length] = [each for each in formulas if each.startswith("‖w‖^{2} =")]
        assert value_of(length.split(" = ")[-1], {}) == norm
        assert not set("${}_^\\") & set(as_page(steps))


@pytest.mark.parametrize("kind", KINDS)
def test_right_answers_count_as_fractions_and_as_decimals_and_others_do_not(kind):
    for problem in dealt(kind, 12):
        for question in questions(problem):
            values = [*map(float, question.truths)]
            assert question.mark([*map(str, question.truths)]).state == "right"
            assert question.mark([f"{value:#.3g}" for value in values]).state == "right"
            for place in range(len(values)):
                verdict = question.mark([f"{v + 0.05 * (at == place):.5f}" for at, v in enumerate(values)])
                assert verdict.state == "wrong" and verdict.reply


def test_every_optimal_alpha_counts():
    tied = [problem for problem in dealt("hard", 40) if problem.tied]
    assert len(tied) > 3
    for problem in tied:
        scene, on = problem.scene, [*problem.tied, *problem.free]
        # The step that changes neither w nor Σ αy, by Cramer's rule.
        columns = (scene.labels[:, None] * np.c_[scene.points, np.ones(len(scene))])[on]
        step = [(-1) ** k * round(np.linalg.det(np.delete(columns, k, axis=0))) for k in range(4)]
        alpha = problem.answer.alpha.copy()
        alpha[on] += np.array([F(each, step[0] * 700) for each in step])
        prove(problem, [*map(str, alpha)])
        assert mark(problem, "α", *alpha).state == "right"
        assert mark(problem, "α", *(f"{float(value):#.4g}" for value in alpha)).state == "right"
        assert "ratios" in mark(problem, "α", *(2 * problem.answer.alpha)).reply
        assert mark(problem, "α", *(alpha * F(1001, 1000))).state == "wrong"


def test_common_mistakes_are_named():
    problem = practice_problem("soft", 3)
    answer, norm = problem.answer, prove(problem)[1]
    for title, texts, words in [
        ("α", -answer.alpha, "negative"),
        ("α", 2 * answer.alpha, "larger than C"),
        ("α", answer.alpha / 2, "complementary slackness"),
        ("α", ["1/9", *[0] * (len(problem) - 1)], "equal sums"),
        ("α", [1, *[""] * (len(problem) - 1)], "Fill in α₂"),
        ("w", -answer.w, "sign"),
        ("w", 4 * answer.w, "direction is right"),
        ("b", [-answer.b], "sign"),
        ("b", ["b=1"], "cannot be read"),
        ("Margin", [f"2/sqrt({norm})"], "whole band"),
        ("Margin", [1 / norm], "square root"),
        ("Margin", [f"{norm**-0.5:.2g}"], "close"),
    ]:
        verdict = mark(problem, title, *texts)
        assert words in verdict.reply and verdict.state != "right"


def exercises(capsys, *options):
    status = main(["exercises", *map(str, options)])
    printed = capsys.readouterr()
    return printed.err if status else printed.out


@pytest.mark.parametrize("kind", KINDS)
def test_each_student_gets_a_different_problem_and_a_seed_repeats_them(kind, capsys):
    def sheets(count, seed):
        return json.loads(exercises(capsys, "--count", count, "--seed", seed, "--kind", kind, "--json"))

    problems = sheets(30, 7)
    assert len({frozenset(map(tuple, each["points"])) for each in problems}) == 30
    assert sheets(3, 7) == problems[:3] != sheets(3, 8)
    for each in problems:
        assert list(each) == ["points", "labels", "kernel", "C", "exact"]
        assert (each["C"] is None) == (kind != "soft")
        costs = each["C"] and [F(each["C"])] * len(each["labels"])
        prove_optimal(each["exact"], each["points"], each["labels"], each["kernel"], costs)


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="Reading a PDF needs poppler.")
@pytest.mark.parametrize("kind", KINDS)
def test_the_sheets_hold_no_answer_and_the_key_holds_them_all(kind, capsys, tmp_path, qapp):
    def pages(path):
        text = subprocess.check_output(["pdftotext", "-raw", "-enc", "UTF-8", path, "-"]).decode()
        return ["".join(page.split()) for page in text.split("\f")[:-1]]

    sheet, key = tmp_path / "sheet.pdf", tmp_path / "key.pdf"
    options = "--count", 3, "--seed", 987654, "--kind", kind, "--json", "-o", sheet, "--key", key
    problems = json.loads(exercises(capsys, *options))
    for problem, question, answer in zip(problems, pages(sheet), pages(key), strict=True):
        assert all(f"({x},{y})".replace("-", "−") in question for x, y in problem["points"])
        assert f"α=({','.join(problem['exact']['alpha'])})" in answer and "987654" in answer
        assert not re.search(r"[αwb]=[(\d−]|√|987654|boundary", question)
    assert not re.search(rb"987654|EmbeddedFile|/Keywords", sheet.read_bytes())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--count", 501, "--json"], "from 1 to 500"),
        (["--count", 0, "--json"], "from 1 to 500"),
        (["--count", 2], "Say what to make"),
        (["--count", 2, "-o", "a.png"], "end the name"),
        (["--count", 2, "-o", "a.pdf", "--key", "./A.pdf"], "different files"),
        (["--count", 2, "-o", "a.pdf", "--key", "missing/key.pdf"], "folder does not exist"),
    ],
)
def test_bad_requests_are_refused_and_write_nothing(options, cause, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cause in exercises(capsys, "--seed", 1, *options) and not list(tmp_path.iterdir())
