"""A task's goals, which are comparisons such as "outliers >= 3". They are parsed, never run as code."""

import math
import re
from dataclasses import dataclass
from difflib import get_close_matches

from svmstudio.common.errors import Refusal
from svmstudio.lessons.quantities import LESSON_QUANTITIES, Values

FORM = re.compile(r"(\w+) *(<=|>=|[<>=≤≥]) *(?:([A-Za-z]\w*)|([-+]?\d+(?:\.\d+)?(?:e[-+]?\d+)?) *(%?))")
SPELLINGS = {"≤": "<=", "≥": ">="}
LONGEST = 80
TOLERANCE = 1e-6
"""Values closer than this count as equal, so that rounding never decides a goal."""


@dataclass(frozen=True)
class Goal:
    text: str
    name: str
    relation: str
    target: str | float

    @property
    def names(self) -> set[str]:
        return {self.name, self.target} if isinstance(self.target, str) else {self.name}

    def holds(self, values: Values) -> bool:
        value = values.get(self.name)
        target = values.get(self.target) if isinstance(self.target, str) else self.target
        if value is None or target is None:
            return False
        if math.isclose(value, target, rel_tol=TOLERANCE, abs_tol=TOLERANCE**2):
            return "=" in self.relation
        return ("<" if value < target else ">") in self.relation


def parse_goal(text: str) -> Goal:
    text = text.strip()
    if len(text) > LONGEST or not (match := FORM.fullmatch(text.replace("−", "-"))):
        raise Refusal(f"The goal “{text[:LONGEST]}” is not a comparison such as “outliers >= 3”.")
    name, relation, other, number, percent = match.groups()
    target = other or float(number) / (100 if percent else 1)
    goal = Goal(text, name, SPELLINGS.get(relation, relation), target)
    for name in goal.names:
        check_name(name)
    return goal


def check_name(name: str) -> None:
    if name not in LESSON_QUANTITIES:
        near = "".join(f" Did you mean “{each}”?" for each in get_close_matches(name, LESSON_QUANTITIES, 1))
        raise Refusal(f"There is no quantity “{name}”.{near}")
