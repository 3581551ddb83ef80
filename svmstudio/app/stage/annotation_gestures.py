"""The gestures that make and move notes, arrows, probes and pen strokes. None of them touches a point."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, Qt

from svmstudio.app.stage.gestures import Gesture, Pan, Press
from svmstudio.figure.canvas.notes import Handle
from svmstudio.scene.annotations import Note, Place, as_place

PEN_STRIDE_PIXELS = 3
ABOVE_POINT = 2.0
"""How far a new note stands above its point, as a multiple of the text's size."""


def _aimed(note: Note, press: Press, pos: QPointF) -> Note:
    """Point the note at `pos`, and tie it to the training point there, if there is one."""
    point = press.canvas.point_at(pos)
    target = press.canvas.to_data(pos) if point is None else press.document.scene.points[point]
    return replace(note, target=as_place(target), point=point)


class Write(Pan):
    def click(self) -> None:
        note = _aimed(Note(as_place(self.canvas.to_data(self.pos))), self.press, self.pos)
        if note.point is None:
            note = replace(note, target=None)
        else:
            rise = ABOVE_POINT * self.canvas.theme.text_size * self.canvas.pixel_size * (0, 1)
            note = replace(note, place=as_place(self.document.scene.points[note.point] + rise))
        self.press.annotator.write(note)


class DrawArrow(Gesture):
    def begin(self) -> None:
        self._handle = Handle("notes", len(self.document.scene.annotations.notes))
        self._tail = as_place(self.canvas.to_data(self.pos))

    def drag(self, pos: QPointF) -> None:
        arrow = _aimed(Note(self._tail), self.press, self.press.inside(pos))
        self.press.annotator.put("Add", self._handle, replace(arrow, arrow=True))


class PlaceProbe(Gesture):
    def begin(self) -> None:
        self._handle = Handle("probes", len(self.document.scene.annotations.probes))
        self.drag(self.pos)

    def drag(self, pos: QPointF) -> None:
        place = self.press.placed(self.canvas.to_data(self.press.inside(pos)))
        if self.press.annotator.put("Add", self._handle, as_place(place)):
            self.press.annotator.pick(self._handle)


class Pen(Gesture):
    def begin(self) -> None:
        self._handle = Handle("strokes", len(self.document.scene.annotations.strokes))
        self._last = self.pos
        self._places: tuple[Place, ...] = (as_place(self.canvas.to_data(self.pos)),)

    def drag(self, pos: QPointF) -> None:
        if (pos - self._last).manhattanLength() >= PEN_STRIDE_PIXELS:
            self._last, self._places = pos, (*self._places, as_place(self.canvas.to_data(pos)))
            self.press.annotator.put("Draw", self._handle, self._places)


class MoveAnnotation(Gesture):
    """Selects an annotation and drags it. An arrow's ends move alone, and a tied note stays tied."""

    cursor = Qt.CursorShape.ClosedHandCursor

    def __init__(self, press: Press, handle: Handle) -> None:
        super().__init__(press)
        self._handle, self._before = handle, self.document.scene.annotations
        self._start = self.canvas.to_data(press.pos)

    def begin(self) -> None:
        self.press.annotator.pick(self._handle)

    def drag(self, pos: QPointF) -> None:
        pos, (kind, number, part) = self.press.inside(pos), self._handle
        shift, put = self.canvas.to_data(pos) - self._start, self.press.annotator.put
        if kind == "probes":
            put("Move", self._handle, as_place(self.press.placed(self._before.probes[number] + shift)))
        elif kind == "strokes":
            put("Move", self._handle, tuple(map(as_place, np.add(self._before.strokes[number], shift))))
        elif part == "target":
            put("Move", self._handle, _aimed(self._before.notes[number], self.press, pos))
        else:
            note = self._before.notes[number]
            if part == "whole" and note.target and note.tied_to(self.document.scene.points) is None:
                note = replace(note, target=as_place(note.target + shift), point=None)
            put("Move", self._handle, replace(note, place=as_place(note.place + shift)))
