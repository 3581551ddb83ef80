"""Marks a student's typed answers. A reply names the likely mistake, and never the right value."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

import numpy as np

from svmstudio.analysis.classroom.worksheet import coordinates
from svmstudio.analysis.exact.arithmetic import Fractions, fractions
from svmstudio.analysis.exact.problem import ExactSolution
from svmstudio.analysis.practice.problems import Problem
from svmstudio.common.errors import Refusal
from svmstudio.common.surd import Surd
from svmstudio.common.typed_number import LEAST_DIGITS, TypedNumber, read_number
from svmstudio.kernels.algebra.composite import SUBSCRIPTS

NEAR = 0.04
"""A decimal within this share of the answer is taken for an answer that was rounded too much."""

Typed = Sequence[TypedNumber]
Truths = Sequence[Fraction | Surd]


@dataclass(frozen=True)
class Verdict:
    state: Literal["open", "right", "wrong"]
    """An answer that is missing or cannot be read is still open."""
    reply: str = ""


@dataclass(frozen=True)
class Question:
    problem: Problem
    title: str
    boxes: Sequence[str]
    """The name of each number to type."""
    truths: Truths
    diagnose: Callable[[Problem, Typed], str]
    """Says what is wrong with numbers other than the `truths`, or nothing if they are right as well."""

    def mark(self, texts: Sequence[str]) -> Verdict:
        if not any(text.strip() for text in texts):
            return Verdict("open")
        typed = []
        for box, text in zip(self.boxes, texts, strict=True):
            if not text.strip():
                return Verdict("open", f"Fill in {box} too. If it is zero, type 0.")
            try:
                typed.append(read_number(text))
            except Refusal as refusal:
                return Verdict("open", f"{box} cannot be read. {refusal}")
        if _agree(typed, self.truths) or not (fault := self.diagnose(self.problem, typed)):
            return Verdict("right")
        if all(
            number.agrees_with(truth) or (set(text) & set(".,") and _is_near(float(number), float(truth)))
            for number, truth, text in zip(typed, self.truths, texts, strict=True)
        ):
            fault = (
                "This is close. Type the exact value, or round only at the end, "
                f"to {LEAST_DIGITS} significant digits."
            )
        return Verdict("wrong", fault)


def questions(problem: Problem) -> list[Question]:
    answer = problem.answer
    assert answer.margin
    alphas = [f"α{index + 1}".translate(SUBSCRIPTS) for index in range(len(problem))]
    asked = [Question(problem, "α", alphas, [*answer.alpha], _alpha_fault)]
    if answer.w is not None:
        asked.append(Question(problem, "w", ["w₁", "w₂"], [*answer.w], _w_fault))
    asked.append(Question(problem, "b", ["b"], [answer.b], _b_fault))
    if problem.cost:
        asked.append(Question(problem, "Total slack", ["Σξ"], [answer.slack.sum()], _slack_fault))
    if problem.probe:
        name = f"f{coordinates(problem.probe)}"
        asked.append(Question(problem, name, [name], [answer.decision_at(*problem.probe)], _value_fault))
    return [*asked, Question(problem, "Margin", ["1/‖w‖"], [answer.margin], _margin_fault)]


def _agree(typed: Typed, truths: Truths | Fractions) -> bool:
    return all(number.agrees_with(truth) for number, truth in zip(typed, truths, strict=True))


def _is_near(value: float, truth: float) -> bool:
    return abs(value - truth) <= NEAR * abs(truth)


def _is_multiple(typed: Typed, truths: Fractions) -> bool:
    """Whether the numbers are the `truths` times one positive factor."""
    values, wanted = np.array([*map(float, typed)]), truths.astype(float)
    factor = values @ wanted / (wanted @ wanted)
    return bool(factor > 0 and np.allclose(values, factor * wanted, rtol=2e-3, atol=0))


def _alpha_fault(problem: Problem, typed: Typed) -> str:
    """Any α is optimal that is feasible, meets complementary slackness and gives the optimal w."""
    answer = problem.answer
    given, values = answer.problem, [number.exact.fraction for number in typed]
    if None in values:
        return "Every α is a whole number or a fraction here. No square root is needed."
    alpha, doubt = fractions(values), fractions(number.last_place for number in typed)
    if (alpha < 0).any():
        return "No α can be negative. If your equations give a negative α, try without that point."
    if (alpha > given.caps).any():
        return (
            "No α can be larger than C. If your equations give a larger α, "
            "that point has slack and its α is C."
        )
    if not alpha.any():
        return "With every α equal to 0, w is 0. Each class has at least one support vector, where α > 0."
    if abs(total := (alpha * given.labels).sum()) > doubt.sum():
        shown = total if total.denominator < 100 else f"{float(total):.3g}"
        return f"The α of the two classes must have equal sums. Your Σ αᵢyᵢ is {shown}.".replace("-", "−")
    for index, (value, margin) in enumerate(zip(alpha, answer.functional_margins, strict=True), 1):
        if margin > 1 and value:
            return f"Point {index} lies beyond the margin of the best f, so it is not a support vector."
        if margin < 1 and value != problem.cost:
            return f"Point {index} has slack. What does complementary slackness say about its α?"
    # Only where α is not unique can other numbers be right. Rounded ones count as far as their digits go.
    drift = np.abs(ExactSolution(given, alpha).expansion - answer.expansion)
    if problem.tied and (drift <= np.abs(given.kernel_values) @ doubt).all():
        return ""
    if _is_multiple(typed, answer.alpha):
        return "The ratios are right, but the size is not. Scale α so that y f(x) = 1 on the margins."
    if not problem.tied and not alpha[problem.free].all():
        return "One more point is a support vector. With your α, some point has y f(x) < 1 and α = 0."
    return (
        "These α meet the constraints, but are not optimal. "
        "Check that y f(x) = 1 wherever α is between its limits."
    )


def _w_fault(problem: Problem, typed: Typed) -> str:
    w = problem.answer.w
    assert w is not None
    if _agree(typed, -w):
        return "The sign is wrong. w points towards the class +1."
    if _is_multiple(typed, w):
        return "The direction is right, but the length is not. Scale w so that y f(x) = 1 on the margins."
    if abs(np.array([*map(float, typed)]) @ w) < 1e-9 and any(map(float, typed)):
        return "This vector lies along the hyperplane. w is at right angles to it."
    return "Use w = Σ αᵢyᵢxᵢ, with the sign yᵢ of each point."


def _b_fault(problem: Problem, typed: Typed) -> str:
    answer = problem.answer
    if _agree(typed, [-answer.b]):
        return "The sign is wrong. Here b is added in f, and not subtracted."
    if any(_agree(typed, [answer.wanted_offsets[index]]) for index in problem.outliers):
        return "A point with slack is not on a margin, so it cannot give b. Use a point with 0 < α < C."
    return "Take a support vector on a margin, and solve f(x) = y for b."


def _slack_fault(problem: Problem, typed: Typed) -> str:
    answer = problem.answer
    if _agree(typed, [Surd(answer.slack.sum() ** 2 / answer.squared_norm)]):
        return "This is the distance to the margin, ξ/‖w‖. The slack itself is ξ = 1 − y f(x)."
    return "The slack of a point is ξ = 1 − y f(x), or 0 if that is negative."


def _value_fault(problem: Problem, typed: Typed) -> str:
    assert problem.probe
    if _agree(typed, [problem.answer.decision_at(*problem.probe) - problem.answer.b]):
        return "You have left out b."
    return "Add αᵢyᵢK(xᵢ, x) over the support vectors, and then add b. Give the value, and not only its sign."


def _margin_fault(problem: Problem, typed: Typed) -> str:
    squared = problem.answer.squared_norm
    mistakes: dict[Fraction | Surd, str] = {
        Surd(4 / squared): "This is the width of the whole band, 2/‖w‖. The margin is half of it.",
        1 / squared: "This is 1/‖w‖². Take its square root.",
        Surd(squared): "This is ‖w‖. The margin is 1/‖w‖.",
    }
    how = "Σ αᵢ, because the margin is hard" if problem.probe else "w₁² + w₂²"
    return next(
        (reply for value, reply in mistakes.items() if _agree(typed, [value])),
        f"First find ‖w‖², which is {how}.",
    )
