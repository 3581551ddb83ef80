"""Chooses between the whole vote and the machine of one pair of classes."""

from svmstudio.app.document.document import Document
from svmstudio.app.widgets.controls import DropDown
from svmstudio.app.widgets.text import set_help
from svmstudio.figure.paint.names import without_latex
from svmstudio.machines import ClassPair
from svmstudio.scene import Scene

TIP = (
    "Each pair of classes has a machine of its own, and they vote. Choose a pair to see its margins, α, b "
    "and slack. The first class of a pair is its −1 and the second its +1. V steps through the pairs."
)


def pair_titles(scene: Scene) -> dict[ClassPair | None, str]:
    """Return the title of each choice. None stands for the whole vote."""
    names = [without_latex(name) for name in scene.class_names]
    return {None: "The whole vote"} | {pair: f"{names[pair[0]]} vs {names[pair[1]]}" for pair in scene.pairs}


def step_pair(document: Document, steps: int) -> None:
    choices = list(pair_titles(document.scene))
    document.show_pair(choices[(choices.index(document.scene.chosen_pair) + steps) % len(choices)])


class PairChoice(DropDown):
    """This list is hidden unless the machine is a vote between several classes."""

    def __init__(self, document: Document) -> None:
        super().__init__({}, lambda row: document.show_pair(list(self._titles)[row]))
        self._document = document
        self._titles: dict[ClassPair | None, str] = {}
        self.setMaxVisibleItems(16)
        set_help(self, "Pair of classes", TIP)
        document.scene_changed.connect(self.refresh)
        document.view_changed.connect(self.refresh)

    def refresh(self) -> None:
        scene = self._document.scene
        if (titles := pair_titles(scene)) != self._titles:
            self._titles = titles
            self.set_titles(dict(enumerate(titles.values())))
            self.setVisible(len(titles) > 1)
        if len(titles) > 1:
            self.show_choice(list(titles).index(scene.chosen_pair))
