import json
import random
import re
from collections import Counter
from dataclasses import replace

import pytest

from svmstudio.cli.main import main
from svmstudio.common.errors import Refusal
from svmstudio.common.resources import RESOURCES
from svmstudio.figure.paint import typesetting
from svmstudio.files.examples import examples
from svmstudio.files.scene_file import encode_scene
from svmstudio.lessons.checks import faults, values_in
from svmstudio.lessons.controls import CONTROLS
from svmstudio.lessons.goals import parse_goal
from svmstudio.lessons.lesson import Lesson, Setup, Step, Task
from svmstudio.lessons.lesson_file import decode_lesson, encode_lesson, load_lesson
from svmstudio.lessons.library import library, steps_before_ids
from svmstudio.lessons.live_text import filled, formula_pieces, formula_text, spoken
from svmstudio.lessons.quantities import LESSON_QUANTITIES, Facts, measure
from svmstudio.scene import Scene
from svmstudio.scene.edits import with_settings

THREE = with_settings(Scene([[1, 1], [3, 3], [4, 3]], [0, 1, 1]), kernel="linear", C=10)
SAVED = RESOURCES.parent / "tests" / "lessons" / "saved"


@pytest.mark.parametrize("listing", library(), ids=lambda listing: listing.path.stem)
def test_each_task_starts_unsolved_and_the_offered_controls_solve_it(listing):
    lesson = load_lesson(listing.path)
    assert faults(lesson) == []
    assert 2 * sum(step.task is not None for step in lesson.steps) > len(lesson.steps)
    for step in lesson.steps:
        values = values_in(step, step.setup)
        assert "[[" not in filled(repr((step.text, step.task and step.task.explanation)), values)
        for text in (step.text, *(step.task.texts + step.task.choices if step.task else ())):
            assert "$" not in spoken(filled(text, values)), text
        for formula in step.formulas:
            assert "?" not in formula_text(formula, values), step.title
            assert all(typesetting.typeset(piece).width > 0 for piece in formula_pieces(formula, values))


@pytest.mark.parametrize("listing", library(), ids=lambda listing: listing.path.stem)
def test_each_wrong_choice_is_explained_and_a_recap_comes_last(listing):
    lesson = load_lesson(listing.path)
    assert lesson.id and lesson.group and lesson.steps[-1].title == "Recap"
    assert len(set(listing.step_ids)) == len(lesson.steps)
    assert set(steps_before_ids().get(lesson.id, [])) <= set(listing.step_ids)
    for task in (step.task for step in lesson.steps if step.task and step.task.choices):
        assert len(set(task.why_not) - {""}) == len(task.choices) - 1, task.ask


def test_every_lesson_of_format_1_has_a_successor_and_no_place_is_usually_right():
    assert steps_before_ids().keys() <= {listing.id for listing in library()}
    tasks = [step.task for listing in library() for step in load_lesson(listing.path).steps if step.task]
    places = Counter(task.answer for task in tasks if task.choices)
    assert max(places.values()) < 0.45 * places.total()


@pytest.mark.parametrize("epsilon", [0.82, 2])
def test_a_tube_that_flattens_the_wave_does_not_solve_the_regression_task(epsilon):
    step = load_lesson(library()[-1].path).steps[1]
    values = values_in(step, Setup(with_settings(step.setup.scene, epsilon=epsilon)))
    assert values["support"] <= 10 and not all(goal.holds(values) for goal in step.task.goals)


def test_unfair_tasks_are_found():
    def found(goal, controls):
        task = Task("", goals=(parse_goal(goal),), outcome=Setup(with_settings(THREE, C=0.1)))
        return " ".join(
            faults(Lesson("", steps=(Step(Setup(THREE), controls=frozenset(controls), task=task),)))
        )

    assert found("outliers >= 1", ["C"]) == ""
    assert "solved from the start" in found("m = 3", ["C"])
    assert "a control that students do not have" in found("outliers >= 1", ["move"])
    assert "“outliers > m” fails" in found("outliers > m", ["C"])


def test_quantities_match_the_textbook():
    expected = {"w1": 0.5, "b": -2, "margin": 2**0.5, "alpha": 0.25, "yf": 1, "dual": 0.25, "lambda": 1 / 60}
    expected |= {"rank": 2, "vc_dimension": 3, "support_share": 2 / 3, "loo_errors": 1}
    assert measure(expected, Facts(THREE, THREE.solve(), point=1)) == pytest.approx(expected)


@pytest.mark.parametrize("machine", ["c", "nu", "one-class", "svr", None])
def test_a_quantity_with_no_meaning_is_a_question_mark(machine):
    scene = with_settings(THREE, machine=machine) if machine else Scene()
    values = measure(LESSON_QUANTITIES, Facts(scene, scene.solve() if machine else None))
    assert filled("[[pairs]] [[alpha]] [[m]]", values) == f"? ? {len(scene)}"
    assert not parse_goal("pairs >= 0").holds(values)


def test_numbers_in_formulas():
    values = {"C": 1.234e-7, "loo_error": 0.125, "b": -0.5}
    formula = r"C = [[C]] \quad [[loo_error]] \quad + [[b]]"
    assert formula_pieces(formula, values) == [r"C = {1.23\times 10^{-7}} ", r"\quad {12.5\%} ", " + {-0.5}"]


def test_any_order_of_scenes_reads_back_whole():
    scenes = [example.load() for example in examples() if len(example.load()) < 200]
    chance = random.Random(0)
    steps = []
    for scene in chance.choices(scenes, k=30):
        outcome = Setup(chance.choice([*scenes, scene, scene]), (0,))
        task = Task("Why?", ("a", "[\n1]"), 1, (parse_goal("b ≥ −1.5"),), "h", "e", outcome)
        controls = frozenset(chance.sample(list(CONTROLS), chance.randrange(4)))
        steps.append(Step(Setup(scene, (1, 2)), "t", "x\ny", (r"\rho",), "path", controls, 0, task))
    read = decode_lesson(encode_lesson(Lesson("T", "S", tuple(steps))), "x")
    for step, back in zip(steps, read.steps, strict=True):
        assert replace(back, setup=step.setup, task=replace(back.task, outcome=step.task.outcome)) == step
        for one, other in ((step.setup, back.setup), (step.task.outcome, back.task.outcome)):
            assert (encode_scene(one.scene), one.selection) == (encode_scene(other.scene), other.selection)


def test_a_lesson_of_each_version_opens():
    first, second = load_lesson(SAVED / "version-1.svmlesson").steps
    assert second.setup.scene.points is first.setup.scene.points
    assert (second.task.outcome.scene.model.C, second.point, second.controls) == (0.1, 1, {"C"})
    assert faults(Lesson("", steps=(first, second))) == []


@pytest.mark.parametrize(
    "change, cause",
    [
        ({"formulas": [r"\input{x}"]}, r"step 1. The formula “\input{x}” uses \input"),
        ({"formulas": ["{" * 7 + "}" * 7]}, "at most 6 deep"),
        ({"formulas": ["[[margn]]"]}, "Did you mean “margin”?"),
        ({"task": {"ask": "", "goals": ["print(1) > 0"]}}, "is not a comparison"),
        ({"task": {"ask": "", "choices": ["a"], "answer": 1}}, "one of the 1 choices"),
        ({"task": {"ask": "", "choices": ["a"]}}, "needs its answer"),
        ({"task": {"ask": ""}}, "needs a goal"),
        ({"controls": ["volume"]}, "no control 'volume'"),
        ({"point": 3}, "no point 3"),
        ({"select": [-1]}, "no point -1"),
        ({"text": "x" * 4001}, "longer than 4,000"),
        ({"scene": {}}, "Its scene is damaged"),
        ({"colour": "red"}, "unknown field `colour`"),
    ],
)
def test_a_damaged_file_is_refused_with_its_name_and_the_cause(change, cause):
    file = json.loads(encode_lesson(Lesson("T", steps=(Step(Setup(THREE)),))))
    file["steps"][0] |= change
    with pytest.raises(Refusal, match=f"^week.svmlesson is damaged.*{re.escape(cause)}"):
        decode_lesson(json.dumps(file).encode(), "week.svmlesson")


def test_a_newer_file_is_named_as_one():
    with pytest.raises(Refusal, match="newer svmstudio"):
        decode_lesson(b'{"format": "svmstudio lesson", "version": 99, "anything": 0}', "x")


def test_fit_says_that_a_lesson_is_one(capsys):
    assert main(["fit", str(library()[0].path)]) == 1
    assert "is a lesson, not a scene" in capsys.readouterr().err


def test_the_command_lists_and_opens_lessons(capsys, monkeypatch):
    assert main(["lessons"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == len(library()) >= 16 and "Slack and C (7 steps)" in lines[4]
    opened = []
    monkeypatch.setattr("svmstudio.app.launch.run", opened.append)
    assert (main(["lessons", "4"]), main(["lessons", "0"])) == (0, 1)
    assert opened == [library()[3].path]
