"""Carries the scene's looks to the window's charts, and offers the ways to edit them."""

from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QObject, QPoint
from PySide6.QtWidgets import QDialog, QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.stage.renaming import Renamer
from svmstudio.app.widgets.actions import Action, Entry
from svmstudio.figure.canvas.panels import PanelGrid
from svmstudio.figure.paint.looks import Looks
from svmstudio.figure.paint.plot import LOOKS_PROPERTY, Plot, style_plots

INSET = QPoint(8, 56)


class FigureStyle(QObject):
    def __init__(self, window: QWidget, document: Document, grid: PanelGrid) -> None:
        super().__init__(window)
        self._window, self._document, self._grid = window, document, grid
        self.dialog: QDialog | None = None
        document.scene_changed.connect(self._style_charts)
        grid.arranged.connect(self._offer_renaming)
        self._style_charts()
        self._offer_renaming()

    def entries(self) -> Iterator[Entry]:
        tip = "The title, names, colours, markers, type, axis limits and grid"
        yield Action("figure_style", "View", "Figure St&yle…", self._open, tip=tip, section=4)

    def _offer_renaming(self) -> None:
        for plot in self._grid.findChildren(Plot):
            if not plot.findChild(Renamer):
                Renamer(self._document, plot)

    def _style_charts(self) -> None:
        looks = replace(Looks.of(self._document.scene), marker_size=1.0)
        if looks != self._window.property(LOOKS_PROPERTY):
            style_plots(self._window, looks)

    def _open(self) -> None:
        from svmstudio.app.window.style_dialog import StyleDialog

        if self.dialog is None:
            self.dialog = StyleDialog(self._window, self._document, self._grid.canvas)
            # In the corner it leaves most of the figure in sight.
            self.dialog.adjustSize()
            self.dialog.move(self._window.geometry().bottomRight() - self.dialog.rect().bottomRight() - INSET)
        self.dialog.show()
        self.dialog.raise_()
        self.dialog.activateWindow()
