"""The frame around the open explorer: a list to choose another from, its progress, and its exports."""

from collections.abc import Callable, Collection
from importlib import import_module
from itertools import groupby

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPalette, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QHBoxLayout, QMenu, QProgressBar, QVBoxLayout, QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.explorers.base.explorer import Explorer
from svmstudio.app.explorers.base.scopes import SCOPES
from svmstudio.app.explorers.catalogue import EXPLORERS
from svmstudio.app.panels.pair_choice import PairChoice
from svmstudio.app.widgets.actions import literal
from svmstudio.app.widgets.controls import DropDown, icon_button
from svmstudio.app.widgets.text import Readout, muted, plain_label
from svmstudio.figure.canvas.canvas import Canvas

LEAST_WIDTH = 440


class Pane(QWidget):
    adjusted = Signal()

    def __init__(self, document: Document, canvas: Canvas, choose: Callable[[str | None], object]) -> None:
        """`choose` opens an explorer by its name, or closes the pane."""
        super().__init__()
        self._document, self._canvas = document, canvas
        self.made: dict[str, Explorer] = {}
        self.explorer: Explorer | None = None
        self.choice, self.question = _grouped_choice(choose), Readout(muted=True)
        self.pair_choice = PairChoice(document)
        document.scene_changed.connect(self._offer_pairs)
        self.exports = QMenu(self)
        self.exports.aboutToShow.connect(self._list_exports)
        self.export_button = icon_button("export", "Export or copy a plot")
        self.export_button.setMenu(self.exports)
        self.close_button = icon_button("close", "Close the explorer")
        self.close_button.clicked.connect(lambda: choose(None))
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedHeight(3)
        policy = self.progress.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.progress.setSizePolicy(policy)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.setMinimumWidth(LEAST_WIDTH)

        top, head = QHBoxLayout(), QVBoxLayout()
        top.addWidget(self.choice, 1)
        top.addWidget(self.export_button)
        top.addWidget(self.close_button)
        top.setSpacing(4)
        head.setContentsMargins(12, 6, 12, 3)
        head.setSpacing(3)
        head.addLayout(top)
        head.addWidget(self.question)
        head.addWidget(self.pair_choice)
        head.addWidget(self.progress)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._column.addLayout(head)
        self._hidden: Collection[str] = ()
        self.cover = muted(plain_label())
        self.cover.setText("This explorer would show the answer,\nso the lesson hides it for now.")
        self.cover.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.cover.hide()
        self._column.addWidget(self.cover, 1)

    def show_explorer(self, name: str) -> Explorer:
        listing = EXPLORERS[name]
        if name not in self.made:
            module, _, kind = listing.source.partition(":")
            made = getattr(import_module(f"{__package__}.{module}"), kind)(self._document, self._canvas)
            made.note_defaults()
            made.adjusted.connect(self.adjusted)
            made.hide()
            made.scope = SCOPES[listing.scope]
            made.setAccessibleName(listing.title)
            made.computation.state_changed.connect(self._show_progress)
            self.made[name] = made
            self._column.addWidget(made, 1)
        # Hiding can resize the canvas and so call `conceal`, which must not show the old explorer again.
        previous, self.explorer = self.explorer, None
        if previous and previous is not self.made[name]:
            previous.hide()
        self.explorer = self.made[name]
        self._offer_pairs()
        self.conceal(self._hidden)
        self.choice.show_choice(name)
        self.question.show_text(listing.question)
        self._show_progress()
        return self.explorer

    def conceal(self, hidden: Collection[str]) -> None:
        """Hide the "explorer", or its "readouts", whichever explorer is open."""
        self._hidden = hidden
        if self.explorer:
            self.explorer.hide_readouts("readouts" in hidden)
            self.cover.setVisible("explorer" in hidden)
            self.explorer.setVisible("explorer" not in hidden)

    def _offer_pairs(self) -> None:
        self.pair_choice.refresh()
        wanted = self.explorer is not None and self.explorer.scope.by_pair
        self.pair_choice.setVisible(wanted and bool(self._document.scene.pairs))

    def _show_progress(self) -> None:
        share = self.explorer.computation.share if self.explorer else None
        self.progress.setVisible(bool(share))
        self.progress.setValue(round(100 * (share or 0)))

    def _list_exports(self) -> None:
        self.exports.clear()
        for plot in self.explorer.plots if self.explorer else ():
            if plot.isVisible():
                self.exports.addMenu(literal(plot.accessibleName())).addActions(plot.actions())
        if self.exports.isEmpty():
            self.exports.addAction("No plot is on show").setEnabled(False)


def _grouped_choice(choose: Callable[[str], object]) -> DropDown:
    choice = DropDown({}, lambda name: name and choose(name))
    model, bold = choice.model(), choice.font()
    assert isinstance(model, QStandardItemModel)
    bold.setBold(True)
    choice.blockSignals(True)
    for group, listings in groupby(EXPLORERS.values(), lambda listing: listing.group):
        heading = QStandardItem(group)
        heading.setFlags(Qt.ItemFlag.NoItemFlags)
        heading.setFont(bold)
        heading.setForeground(choice.palette().placeholderText())
        model.appendRow(heading)
        for listing in listings:
            choice.addItem(listing.title, listing.name)
    choice.blockSignals(False)
    choice.setMaxVisibleItems(choice.count())
    choice.setAccessibleName("Explorer")
    return choice
