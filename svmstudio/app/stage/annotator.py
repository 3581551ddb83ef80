"""Keeps track of the selected annotation, and changes, deletes and rewords annotations."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QPointF, QTimer, Signal

from svmstudio.app.document.document import Document
from svmstudio.app.stage.text_field import TextField
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.canvas.notes import Handle, handle_under
from svmstudio.scene import Scene
from svmstudio.scene.annotations import LONGEST_NOTE, Annotations, Note, Place, Stroke
from svmstudio.scene.edits import annotated

NOUNS = {"probes": "Probe", "notes": "Note", "strokes": "Pen Stroke"}


class Annotator(QObject):
    picked_changed = Signal()

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._document, self._canvas = document, canvas
        self.picked: Handle | None = None
        self._picked_from = Annotations()
        self.typing = False
        """Whether a text field is open, or has been closed by the very click that is being handled."""
        document.scene_changed.connect(self._scene_changed)
        document.selection_changed.connect(self._selection_changed)

    def handle_at(self, position: QPointF) -> Handle | None:
        drawing, scene = self._canvas.drawing, self._document.scene
        if drawing.scene.annotations is not scene.annotations:  # The canvas can be a moment behind.
            drawing = replace(drawing, scene=scene)
        return handle_under(drawing, position - self._canvas.plot_rect.topLeft())

    def pick(self, handle: Handle | None) -> None:
        """Select an annotation in place of any points."""
        if handle:
            self._document.select([])
        self._picked_from = self._document.scene.annotations
        if handle != self.picked:
            self.picked = handle
            self._canvas.show_pointer(picked=handle)
            self.picked_changed.emit()

    def put(self, verb: str, handle: Handle, annotation: Note | Place | Stroke | None) -> bool:
        """Add or replace the annotation at `handle`; None removes it. Return whether that worked."""

        def change(scene: Scene) -> Scene:
            old = getattr(scene.annotations, handle.kind)
            new = () if annotation is None else (annotation,)
            return annotated(scene, **{handle.kind: old[: handle.number] + new + old[handle.number + 1 :]})

        return self._document.edit(f"{verb} {NOUNS[handle.kind]}", change)

    def delete_picked(self) -> None:
        if self.picked:
            self.put("Delete", self.picked, None)

    def write(self, note: Note) -> None:
        """Let the user type the text of a note, which is added to the scene if it is new."""
        centre = QPointF(*self._canvas.to_pixels(note.place)[0])
        self.typing = True
        field = TextField(self._canvas, centre, note.text, partial(self._written, note))
        field.setMaxLength(LONGEST_NOTE)
        field.selectAll()
        field.closed.connect(lambda: QTimer.singleShot(0, self, self._stop_typing))
        self._document.reframed.connect(field.discard)

    def _stop_typing(self) -> None:
        self.typing = False

    def _written(self, note: Note, text: str) -> None:
        notes = self._document.scene.annotations.notes
        known = note in notes
        handle = Handle("notes", notes.index(note) if known else len(notes))
        self.put("Edit" if known else "Add", handle, replace(note, text=text) if text or note.arrow else None)

    def _scene_changed(self) -> None:
        if self.picked:
            # After an undo or a deletion, the same number may stand for another annotation.
            kind = self.picked.kind
            if len(getattr(self._document.scene.annotations, kind)) != len(getattr(self._picked_from, kind)):
                self.pick(None)

    def _selection_changed(self) -> None:
        if len(self._document.selection):
            self.pick(None)
