"""The commands that open the gallery. Its code loads on first use."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.explorers.area import Explorers
from svmstudio.app.lessons.controller import Lessons
from svmstudio.app.practice.controller import Practice
from svmstudio.app.widgets.actions import Action, Entry

if TYPE_CHECKING:
    from svmstudio.app.gallery.dialog import GalleryDialog


class Gallery:
    def __init__(
        self, window: QWidget, document: Document, lessons: Lessons, explorers: Explorers, practice: Practice
    ) -> None:
        self._window, self._document = window, document
        self._lessons, self._explorers, self._practice = lessons, explorers, practice
        self.dialog: GalleryDialog | None = None

    def entries(self) -> Iterator[Entry]:
        tip = "Guided lessons, from the first idea to the theory"
        yield Action("lessons", "Learn", "&Lessons…", partial(self.show, "Lessons"), "Ctrl+Shift+L", tip, -1)
        tip = "Ready scenes, each with something to try"
        yield Action("examples", "Data", "E&xamples…", partial(self.show, "Examples"), tip=tip, section=3)
        tip = "See where the numbers come from"
        yield Action(
            "explorers", "Learn", "&Explorers…", partial(self.show, "Explorers"), tip=tip, section=-1
        )

    def show(self, title: str) -> None:
        from svmstudio.app.gallery import shelves
        from svmstudio.app.gallery.dialog import GalleryDialog

        self.dialog = self.dialog or GalleryDialog(
            self._window,
            (
                shelves.lesson_shelf(self._lessons.open, self._practise),
                shelves.example_shelf(partial(self._document.visit, "Open Example")),
                shelves.explorer_shelf(self._explorers.open),
            ),
            self._lessons.forget_progress,
        )
        self.dialog.present(title)

    def _practise(self) -> None:
        if not self._practice.running:
            self._practice.start()
