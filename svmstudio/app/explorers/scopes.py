"""Which machines an explorer has a meaning for, and the one line that it shows for each of the others."""

from collections.abc import Mapping
from dataclasses import dataclass

from svmstudio.analysis.cross_validation import NOTHING_TO_TUNE
from svmstudio.analysis.description import kind_of
from svmstudio.errors import Refusal
from svmstudio.scene import Scene


@dataclass(frozen=True)
class Scope:
    lines: Mapping[str, str]
    """By the name of a description or of a machine. Whatever is not listed works."""
    by_pair: bool = False
    """Whether it can show one pair of a vote, and so offers the choice of one."""

    def objection(self, scene: Scene) -> str | None:
        return self.lines.get(kind_of(scene).name) or self.lines.get(scene.model.machine)

    def check(self, scene: Scene) -> None:
        if line := self.objection(scene):
            raise Refusal(line)


_CHOOSE = {"vote": "This view shows two classes at a time. Choose a pair above."}
_NO_CLASSES = {
    "one-class": "This view is about two classes and their margins, and a one-class SVM has no classes.",
    "regression": "This view is about two classes and their margins, and a regression has no classes.",
}
_ONLY_TWO = dict.fromkeys(("vote", "pair"), "This view needs a scene with just two classes.")

SCOPES = {
    "all": Scope({}),
    "all, or a pair": Scope({}, by_pair=True),
    "one f": Scope(_CHOOSE, by_pair=True),
    "supervised": Scope({"one-class": NOTHING_TO_TUNE}),
    "pair": Scope(_CHOOSE | _NO_CLASSES, by_pair=True),
    "two classes": Scope(_ONLY_TWO | _NO_CLASSES),
    "C-SVM": Scope(_ONLY_TWO | _NO_CLASSES | {"nu": "This view is for the C-SVM. Choose it as the machine."}),
}
