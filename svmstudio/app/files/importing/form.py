"""The controls with which the import dialog chooses columns and classes."""

from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHeaderView,
    QPushButton,
    QSpinBox,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from svmstudio.app.files.importing.reading import Preview, Sheet, Tables
from svmstudio.app.widgets.text import RIGHT, set_help
from svmstudio.files.importing.choice import Choice, classes_of
from svmstudio.machines import MAX_CLASSES, MAX_POINTS, MachineName, needs_labels

CHECKS = (Qt.CheckState.Unchecked, Qt.CheckState.Checked)
LEFT_OUT = "left out"
REST = "All the rest"
WITHOUT_LABELS: dict[MachineName, str] = {
    "one-class": "One-class SVM",
    "svr": "Regression of vertical on horizontal",
    "c": "Classifier: label them in the window",
}
# The answers to what a file may leave open, under their fields in a choice. The first is the default.
ANSWERS: dict[str, list[tuple[object, str]]] = {
    "decimal": [(".", "1234 (decimal point)"), (",", "1.234 (decimal comma)")],
    "day_first": [(True, "3 April (day first)"), (False, "4 March (month first)")],
    "similar": [
        (None, "Merge only clear cases"),
        ("merge", "Merge into one class"),
        ("keep", "Keep all apart"),
    ],
    "na": [("missing", "A missing value"), ("class", "A class")],
}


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
        """The ticked classes, or the largest classes if the list has no check boxes yet."""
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


class ImportForm(QWidget):
    changed = Signal(bool)
    """Carries True if the labels changed, so that the classes must be chosen again."""

    def __init__(self, tables: Tables, machine: MachineName | None) -> None:
        """`machine` is the one to keep, if the data takes over a model."""
        super().__init__()
        self._tables, self._machine, self._filling = tables, machine, False
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.sheet_box = self._combo("Table", "The file's sheets or matrices, and which way they run")
        self.x_box = self._combo("Horizontal", "The column of the first coordinate")
        self.y_box = self._combo("Vertical", "The column of the second coordinate")
        self.decimal_box = self._combo("1,234 means", "These numbers can be read in two ways")
        self.dates_box = self._combo("03/04 means", "These dates can be read in two ways")
        self.label_box = self._combo("Label", "The column that gives each point's class")
        self.labels_button = QPushButton("Labels from a File…", autoDefault=False)
        set_help(
            self.labels_button, "Labels", "Take the labels, or a regression's targets, from a second file"
        )
        self._form.addRow("", self.labels_button)
        self.similar_box = self._combo("Similar labels", "Labels that differ only in letter case or in zeros")
        self.na_box = self._combo("NA means", "A label such as NA or null may name a class")
        boxes = (self.decimal_box, self.dates_box, self.similar_box, self.na_box)
        self._questions = dict(zip(ANSWERS, boxes, strict=True))
        self.machine_box = self._combo("Machine", "What to train on points that have no labels")
        self.several_box = self._combo("Classes", "Keep each class separate, or group them into +1 and −1")
        self.positive_box = self._combo("Class +1", "The positive class")
        self.negative_box = self._combo("Class −1", "The negative class, or all classes but the positive one")
        self.counts = ClassList()
        self.counts.itemChanged.connect(lambda: self._on_changed(self.counts))
        self._form.addRow(self.counts)
        self.sample_box = self._spin(
            "Sample", "Each class keeps its share of the rows", 2, MAX_POINTS, MAX_POINTS
        )
        self.sample_box.setSuffix(" rows")
        self.sample_box.setSingleStep(1000)
        self.seed_box = self._spin("Seed", "The same seed gives the same sample", 0, 999_999, 0)
        self.standardize_box = QCheckBox("Standardize, to suit the kernel")
        self.standardize_box.setChecked(True)
        set_help(
            self.standardize_box, "Standardize", "The kernel weighs both alike; the axes keep their units"
        )
        self._form.addRow(self.standardize_box)
        for optional in (*boxes, self.sample_box, self.seed_box, self.standardize_box):
            self._form.setRowVisible(optional, False)
        self._fill(self.several_box, [(True, "Each on its own"), (False, "Two sides")], False)
        self._form.setRowVisible(self.sheet_box, len(tables.sheets) > 1)
        self._fill(self.sheet_box, enumerate(sheet.title for sheet in tables.sheets), tables.chosen)
        self._show_sheet()

    @property
    def tables(self) -> Tables:
        return replace(self._tables, chosen=self.sheet_box.currentIndex())

    @property
    def sheet(self) -> Sheet:
        return self.tables.sheet

    def replace_sheet(self, sheet: Sheet) -> None:
        self._tables = self.tables.with_sheet(sheet)
        self._show_sheet()
        self.changed.emit(True)

    def choice(self) -> Choice:
        boxes = (self.x_box, self.y_box, self.label_box, self.positive_box, self.negative_box)
        x, y, label, positive, negative = (box.currentData() for box in boxes)
        sample, seed = self.sample_box.value(), self.seed_box.value()
        several = self.counts.ticked() if self.several_box.currentData() else None
        answers = {name: box.currentData() for name, box in self._questions.items()}
        return Choice(x, y, label, positive, negative, sample, seed, several=several, **answers)

    def machine(self) -> MachineName:
        if self.label_box.currentData() is None:
            return self.machine_box.currentData()
        # Choosing a label where there was none asks for a classifier.
        keeps = self._machine and (needs_labels(self._machine) or self.sheet.choice.label is not None)
        return self._machine if self._machine and keeps else "c"

    def show_preview(self, preview: Preview, offer_standardize: bool) -> None:
        choice, several = preview.choice, preview.choice.several is not None
        self._form.setRowVisible(self.machine_box, choice.label is None)
        self._form.setRowVisible(self.counts, choice.label is not None)
        self._form.setRowVisible(self.several_box, len(preview.counts) > 2)
        classes = [*enumerate(preview.counts), (None, REST)]
        sides = (choice.positive, choice.negative)
        if several and sides == (None, None):
            sides = (1, 0)  # These apply if the user switches to two classes.
        for box, chosen in zip((self.positive_box, self.negative_box), sides, strict=True):
            self._fill(box, classes, chosen)
            self._form.setRowVisible(box, choice.label is not None and not several)
        self._filling = True
        self.several_box.setCurrentIndex(self.several_box.findData(several))
        self.counts.show_classes(preview.counts, choice)
        self._filling = False
        for spin in (self.sample_box, self.seed_box):
            self._form.setRowVisible(spin, preview.rows > MAX_POINTS)
        self._form.setRowVisible(self.standardize_box, offer_standardize)
        self._form.setRowVisible(self.labels_button, choice.label is None)
        merges = bool(classes_of(self.sheet.table, replace(choice, similar="merge")).merged)
        for name, box in self._questions.items():
            self._form.setRowVisible(box, merges if box is self.similar_box else bool(preview.doubts[name]))

    def _show_sheet(self) -> None:
        table, choice = self.sheet.table, self.sheet.choice
        numeric = [(index, table.title(index)) for index in self.sheet.coordinates]
        labels = [(index, table.title(index)) for index in self.sheet.labels]
        self._fill(self.x_box, numeric, choice.x)
        self._fill(self.y_box, numeric, choice.y)
        self._fill(self.label_box, [*labels, (None, "None")], choice.label)
        for name, box in self._questions.items():
            answer = getattr(choice, name)
            self._fill(box, ANSWERS[name], ANSWERS[name][0][0] if answer is None else answer)
        is_series = table.columns[choice.x].dates or choice.y == table.label or choice.x == choice.y
        kept = self._machine if self._machine and not needs_labels(self._machine) else None
        self._fill(self.machine_box, WITHOUT_LABELS.items(), kept or ("svr" if is_series else "one-class"))
        self._filling = True
        self.sample_box.setValue(choice.sample or MAX_POINTS)
        self.seed_box.setValue(choice.seed)
        self._filling = False

    def _on_changed(self, box: QWidget) -> None:
        if self._filling:
            return
        if box is self.sheet_box:
            self._show_sheet()
        for one, other in ((self.positive_box, self.negative_box), (self.negative_box, self.positive_box)):
            if box is one and one.currentIndex() == other.currentIndex():
                self._filling = True  # Change the other box, so that the two never show the same class.
                other.setCurrentIndex(0 if one.currentData() is None else other.count() - 1)
                self._filling = False
        self.changed.emit(box in (self.sheet_box, self.label_box, self.similar_box, self.na_box))

    def _fill(self, box: QComboBox, items: Iterable[tuple[object, str]], chosen: object) -> None:
        self._filling, items = True, list(items)
        if items != [(box.itemData(row), box.itemText(row)) for row in range(box.count())]:
            box.clear()
            for value, text in items:
                box.addItem(text, value)
        box.setCurrentIndex([value for value, _ in items].index(chosen))
        self._filling = False

    def _combo(self, name: str, tip: str) -> QComboBox:
        box = QComboBox(minimumContentsLength=16)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.currentIndexChanged.connect(lambda: self._on_changed(box))
        set_help(box, name, tip)
        self._form.addRow(name, box)
        return box

    def _spin(self, name: str, tip: str, least: int, most: int, value: int) -> QSpinBox:
        box = QSpinBox(minimum=least, maximum=most, value=value)
        box.valueChanged.connect(lambda: self._on_changed(box))
        set_help(box, name, tip)
        self._form.addRow(name, box)
        return box
