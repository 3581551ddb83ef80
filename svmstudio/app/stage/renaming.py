"""Edits the title, an axis's name or a legend's entry where it stands, on a double click."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QMouseEvent

from svmstudio.app.document.document import Document
from svmstudio.app.stage.text_field import TextField
from svmstudio.figure.paint.legend import Key
from svmstudio.figure.paint.plot import Plot
from svmstudio.scene import Scene
from svmstudio.scene.style_edits import restyled, with_axis_name, with_class_name, with_legend_name

AXES = ("bottom", "left")
REACH = 3


def _renaming(scene: Scene, name: Key | str) -> tuple[str, str, Callable[[Scene, str], Scene]]:
    """The label of the undo step, the text as it is, and the edit."""
    if isinstance(name, Key):
        if not name.usual_text and name.text in scene.class_names:
            index = scene.class_names.index(name.text)
            return "Rename Class", name.text, lambda scene, text: with_class_name(scene, index, text)
        usual = name.usual_text or name.text
        return "Rename Legend Entry", name.text, lambda scene, text: with_legend_name(scene, usual, text)
    if name in AXES:
        axis = AXES.index(name)
        return "Rename Axis", scene.axis_names[axis], lambda scene, text: with_axis_name(scene, axis, text)
    return "Set Title", scene.style.heading, lambda scene, text: restyled(scene, heading=text)


class Renamer(QObject):
    def __init__(self, document: Document, plot: Plot) -> None:
        super().__init__(plot)
        self._document = document
        plot.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.MouseButtonDblClick:
            return False
        plot = self.parent()
        assert isinstance(plot, Plot) and isinstance(event, QMouseEvent)
        for name, place in plot.names() if event.button() == Qt.MouseButton.LeftButton else ():
            if place.adjusted(-REACH, -REACH, REACH, REACH).contains(event.position()):
                self._edit(plot, name, place.center())
                return True
        return False

    def _edit(self, plot: Plot, name: Key | str, centre: QPointF) -> None:
        document = self._document
        label, text, rename = _renaming(document.scene, name)
        field = TextField(
            plot, centre, text, lambda typed: document.edit(label, lambda now: rename(now, typed))
        )
        document.scene_changed.connect(field.discard)  # The text may belong to a scene that is gone.
