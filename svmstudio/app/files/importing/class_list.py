"""The import dialog's list of a label column's classes, and of what becomes of each."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from svmstudio.app.widgets.text import RIGHT, set_help
from svmstudio.files.importing.choice import Choice
from svmstudio.machines import MAX_CLASSES

CHECKS = (Qt.CheckState.Unchecked, Qt.CheckState.Checked)
LEFT_OUT = "left out"


class ClassList(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self._counts: dict[str, int] = {}
        self._ticking = False
        self.setRootIsDecorated(False)
        self.setHeaderLabels(["Class", "Rows", "Becomes"])
        self.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        set_help(self, "Classes", "How many rows of each class have all three chosen values")

    def ticked(self) -> tuple[int, ...]:
        """The classes to keep apart. Before there are boxes to tick, the largest."""
        if self._ticking:
            return tuple(row for row, item in enumerate(self._items()) if item.checkState(0) == CHECKS[True])
        counts = list(self._counts.values())
        present = [row for row, count in enumerate(counts) if count]
        return tuple(sorted(sorted(present, key=lambda row: -counts[row])[:MAX_CLASSES]))

    def show_classes(self, counts: dict[str, int], choice: Choice) -> None:
        if list(counts) != list(self._counts):  # Otherwise the scroll position and the current row stay.
            self.clear()
            self.addTopLevelItems([QTreeWidgetItem([name]) for name in counts])
        self._counts, self._ticking = counts, choice.several is not None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if self._ticking else Qt.FocusPolicy.NoFocus)
        sides = {choice.negative: "−1", choice.positive: "+1"}
        for row, (item, count) in enumerate(zip(self._items(), counts.values(), strict=True)):
            if choice.several is None:
                item.setData(0, Qt.ItemDataRole.CheckStateRole, None)
                item.setText(2, sides.get(row, sides.get(None, LEFT_OUT)))
            else:
                item.setCheckState(0, CHECKS[kept := row in choice.several])
                item.setText(2, f"class {choice.several.index(row) + 1}" if kept else LEFT_OUT)
            item.setText(1, f"{count:,}")
            item.setTextAlignment(1, RIGHT)
            item.setTextAlignment(2, Qt.AlignmentFlag.AlignCenter)

    def _items(self) -> list[QTreeWidgetItem]:
        return [item for row in range(self.topLevelItemCount()) if (item := self.topLevelItem(row))]
