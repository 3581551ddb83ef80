"""The commands for classes: choosing, adding and removing one, and choosing a pair."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QMenu

from svmstudio.app.document.document import Document
from svmstudio.app.panels.pair_choice import pair_titles, step_pair
from svmstudio.app.stage.tools import MouseTools
from svmstudio.app.widgets.actions import Action, Entry, Submenu, literal
from svmstudio.app.widgets.styling import class_marker
from svmstudio.figure.paint.looks import Looks
from svmstudio.figure.paint.names import without_latex
from svmstudio.machines import MAX_CLASSES
from svmstudio.scene.class_edits import add_class, remove_class
from svmstudio.scene.edits import set_classes

KEYS = range(1, MAX_CLASSES + 1)


def entries(document: Document, tools: MouseTools) -> Iterator[Entry]:
    def count() -> int:
        """How many classes are on offer."""
        return len(document.scene.class_names) if document.scene.kind.labelled else 0

    def name(index: int) -> str:
        return literal(without_latex(document.scene.class_names[index]))

    def class_action(key: int) -> Action:
        def index() -> int:
            return document.scene.class_order[key - 1]

        return Action(
            f"class_{key}",
            "Data",
            lambda: f"Class {name(index())}",
            lambda: tools.choose_class(index()),
            str(key),
            "New points get this class",
            checked=lambda: tools.class_index == index(),
            visible=lambda: key <= count(),
        )

    def add() -> None:
        if document.edit("Add Class", add_class):
            tools.choose_class(count() - 1)

    def list_classes(menu: QMenu) -> None:
        for index in document.scene.class_order:
            change = partial(set_classes, indices=document.selection, class_index=index)
            action = menu.addAction(
                class_marker(index, Looks.of(document.scene)),
                name(index),
                partial(document.edit, "Set Class", change),
            )
            action.setEnabled(len(document.selection) > 0)

    def list_pairs(menu: QMenu) -> None:
        for pair, title in pair_titles(document.scene).items():
            action = menu.addAction(literal(title), partial(document.show_pair, pair))
            action.setCheckable(True)
            action.setChecked(pair == document.scene.chosen_pair)

    def votes() -> bool:
        return document.scene.kind.votes

    yield from map(class_action, KEYS)
    yield Action(
        "add_class",
        "Data",
        "&Add Class",
        add,
        "+",
        f"Add a class, up to {MAX_CLASSES}",
        visible=lambda: 0 < count() < MAX_CLASSES,
    )
    yield Action(
        "remove_class",
        "Data",
        lambda: f"&Remove Class {name(tools.class_index)}",
        lambda: document.edit(
            "Remove Class", partial(remove_class, class_index=tools.class_index), selection=[]
        ),
        tip="Remove the current class with its points. Undo brings them back",
        visible=lambda: count() > 2,
    )
    yield Submenu("set_class", "Edit", "Se&t Class", list_classes, section=3, visible=lambda: count() > 2)
    yield Submenu("pairs", "View", "Pair of &Classes", list_pairs, section=1, visible=votes)
    for text, key, steps in (("Next", "V", 1), ("Previous", "Shift+V", -1)):
        step = partial(step_pair, document, steps)
        yield Action(f"{text.lower()}_pair", "View", f"{text} Pair", step, key, section=1, visible=votes)
