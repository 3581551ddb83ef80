"""Which machines each explorer applies to, and the message that it shows for the others."""

from dataclasses import dataclass

from svmstudio.analysis.generalisation.cross_validation import NOTHING_TO_TUNE
from svmstudio.common.errors import Refusal
from svmstudio.scene import Scene


@dataclass(frozen=True)
class Scope:
    """What an explorer needs of the machine."""

    by_pair: bool = False
    """Whether it can show one pair of a vote, and so offers the choice of one."""
    one_f: bool = False
    classes: bool = False
    cost: bool = False
    tunes: bool = False

    def objection(self, scene: Scene) -> str | None:
        kind = scene.kind
        if self.tunes and not scene.machine.measure.minimised:
            return NOTHING_TO_TUNE
        if self.classes and not kind.labelled:
            return f"This view is about two classes and their margins, and {kind.no_classes} has no classes."
        if self.one_f and kind.votes and not self.by_pair:
            return "This view needs a scene with just two classes."
        if self.one_f and not kind.has_one_f:
            return "This view shows two classes at a time. Choose a pair above."
        if self.cost and "C" not in scene.machine.settings:
            return "This view is for the C-SVM. Choose it as the machine."
        return None

    def check(self, scene: Scene) -> None:
        if line := self.objection(scene):
            raise Refusal(line)


SCOPES = {
    "all": Scope(),
    "all, or a pair": Scope(by_pair=True),
    "one f": Scope(by_pair=True, one_f=True),
    "supervised": Scope(tunes=True),
    "pair": Scope(by_pair=True, one_f=True, classes=True),
    "two classes": Scope(one_f=True, classes=True),
    "C-SVM": Scope(one_f=True, classes=True, cost=True),
}
