"""The controls of the export dialog."""

from dataclasses import replace

from PySide6.QtCore import QSettings, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QWidget,
)

from svmstudio.analysis.generalisation.distribution import known_distribution
from svmstudio.app.widgets.controls import spin_box
from svmstudio.app.widgets.text import muted
from svmstudio.common.wording import counted
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.export.figure import Subject, screen_options
from svmstudio.figure.export.options import DPIS, FORMATS, PRESETS, SCENE_FORMATS, SIDES, ExportOptions
from svmstudio.figure.paint.theme import THEMES, theme_title
from svmstudio.scene import Scene
from svmstudio.scene.style import LONGEST_NAME
from svmstudio.scene.style_edits import restyled

FORMAT_TITLES = {"png": "PNG image", "svg": "SVG vector drawing", "pdf": "PDF vector drawing"}
ERROR_TITLES = {"loo": "LOO", "test": "Test", "bayes": "Bayes"}
TEXT_PERCENTS = range(25, 600 + 1)


class ExportForm(QWidget):
    changed = Signal()

    def __init__(self, plot: Subject, scene: Scene | None) -> None:
        super().__init__()
        self._scene = scene
        self.preset, self.format = QComboBox(), QComboBox()
        self.preset.setPlaceholderText("Custom")
        self.preset.addItem("As on screen", screen_options(plot))
        for preset in PRESETS.values():
            self.preset.addItem(preset.title, preset.options)
        self.theme = QComboBox()
        self.theme.addItem("As on screen")
        for name in THEMES:
            self.theme.addItem(theme_title(name), name)
        for extension in FORMATS:
            self.format.addItem(FORMAT_TITLES[extension], extension)
        self.pixels_across = spin_box(SIDES, " px", "Width")
        self.pixels_down = spin_box(SIDES, " px", "Height")
        self.dpi = spin_box(DPIS, " DPI", "Resolution")
        self.text_size = spin_box(TEXT_PERCENTS, " %", "Text size")
        self.text_size.setSingleStep(10)
        self.text_size.setToolTip("Magnifies text, lines, markers and legend together.")
        self._size_boxes = (self.pixels_across, self.pixels_down, self.dpi, self.text_size)
        self.printed_size = QLabel()
        self.title = QLineEdit(
            plot.heading, placeholderText="None", clearButtonEnabled=True, maxLength=LONGEST_NAME
        )
        self.title.setCursorPosition(0)
        self.legend = QCheckBox("&Legend")
        self.legend.setChecked(plot.legend_shown)
        self.caption = QCheckBox("Caption with &kernel, C and results")
        self.greyscale = QCheckBox("&Greyscale")
        self.transparent = QCheckBox("Transparent &background")
        self.errors = {name: QCheckBox(title) for name, title in ERROR_TITLES.items()}
        self.question = QCheckBox("A &question: the points alone")
        self.question.setToolTip(
            "Leaves out the boundary, the marks, the caption and all else that is an answer."
        )
        self.exact = QCheckBox("&Exactly the axis limits")
        self.exact.setChecked(scene is not None and any(scene.style.limits))
        self.embed = QCheckBox("&Include the scene, for editing")
        self.embed_note = muted(QLabel(wordWrap=True, alignment=Qt.AlignmentFlag.AlignTop))
        self.embed_note.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self._lay_out(plot)

        self.preset.setCurrentIndex(0)
        self._apply_preset()
        self._group = "export/chart" if isinstance(plot, Chart) else "export/figure"
        self._recall()
        for name in scene.style.errors if scene else ():
            self.errors[name].setChecked(True)
            self.caption.setChecked(True)
        self._describe()
        self.preset.activated.connect(self._apply_preset)
        for box in self._size_boxes:
            box.valueChanged.connect(self._leave_preset)
        self.greyscale.toggled.connect(self._leave_preset)
        for check in (
            self.legend,
            self.caption,
            self.transparent,
            self.question,
            self.exact,
            *self.errors.values(),
        ):
            check.toggled.connect(self._describe)
            check.toggled.connect(self.changed)
        self.theme.activated.connect(self.changed)
        self.title.textChanged.connect(self.changed)
        self.format.currentIndexChanged.connect(self._describe)
        self.embed.toggled.connect(self._describe)

    @property
    def extension(self) -> str:
        return self.format.currentData()

    @property
    def quoted(self) -> tuple[str, ...]:
        """The errors that the caption quotes."""
        return () if self.question.isChecked() else self._ticked_errors()

    def scene(self) -> Scene | None:
        """The scene, with the title and the errors that are chosen here."""
        return self._scene and restyled(self._scene, heading=self.title.text(), errors=self._ticked_errors())

    @property
    def scene_to_embed(self) -> Scene | None:
        return self.scene() if self.embed.isChecked() and self._may_embed else None

    def remember(self) -> None:
        settings = QSettings()
        for name, control in self._remembered().items():
            value = control.metaObject().userProperty().read(control)
            settings.setValue(f"{self._group}/{name}", str(value))

    def _recall(self) -> None:
        settings = QSettings()
        for name, control in self._remembered().items():
            if (text := settings.value(f"{self._group}/{name}")) is None:
                continue
            if name == "preset":
                self.preset.setCurrentIndex(self.preset.findText(str(text)))
            else:
                control.metaObject().userProperty().write(control, text)
        if self.preset.currentData():
            theme = self.theme.currentIndex()
            self._apply_preset()
            self.theme.setCurrentIndex(theme)

    def _remembered(self) -> dict[str, QWidget]:
        """Including the scene is not remembered, so that no later image holds one unasked."""
        names = "preset format theme pixels_across pixels_down dpi text_size greyscale transparent caption"
        return {name: getattr(self, name) for name in names.split()}

    def _ticked_errors(self) -> tuple[str, ...]:
        return tuple(
            name for name, box in self.errors.items() if box.isChecked() and self.caption.isChecked()
        )

    @property
    def _may_embed(self) -> bool:
        return self.extension in SCENE_FORMATS and not self.question.isChecked()

    def options(self) -> ExportOptions:
        sized = self.preset.currentData() or ExportOptions(
            self.pixels_across.value(),
            self.pixels_down.value(),
            self.dpi.value(),
            self.text_size.value() / 100,
            self.greyscale.isChecked(),
        )
        return replace(
            sized,
            transparent=self.transparent.isChecked(),
            legend=self.legend.isChecked(),
            title=self.title.text(),
            caption=self.caption.isChecked(),
            theme=self.theme.currentData(),
            answer=not self.question.isChecked(),
            exact=self.exact.isChecked(),
        )

    def _lay_out(self, plot: Subject) -> None:
        size, resolution = QHBoxLayout(), QHBoxLayout()
        size.setSpacing(8)
        resolution.setSpacing(8)
        size.addWidget(self.pixels_across, 1)
        size.addWidget(QLabel("×"))
        size.addWidget(self.pixels_down, 1)
        resolution.addWidget(self.dpi)
        resolution.addWidget(self.printed_size, 1)
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setVerticalSpacing(7)
        form.addRow("&Preset", self.preset)
        form.addRow("&Format", self.format)
        form.addRow("The&me", self.theme)
        form.addRow("Size", size)
        form.addRow("Print at", resolution)
        form.addRow("Te&xt size", self.text_size)
        form.addRow("&Title", self.title)
        errors = QHBoxLayout()
        errors.setContentsMargins(22, 0, 0, 0)
        errors.setSpacing(8)
        errors.addWidget(QLabel("Errors"))
        for box in self.errors.values():
            box.setAccessibleName(f"Quote the {box.text()} error")
            errors.addWidget(box)
        scene, captioned = self._scene, bool(plot.caption())
        rows: dict[QWidget | QHBoxLayout, bool] = {
            self.legend: plot.has_legend,
            self.caption: captioned,
            errors: captioned and scene is not None,
            self.question: scene is not None,
            self.exact: self.exact.isChecked(),
            self.greyscale: True,
            self.transparent: True,
            self.embed: scene is not None,
            self.embed_note: scene is not None,
        }
        for row, offered in rows.items():
            form.addRow(row)
            form.setRowVisible(row, offered)

    def _apply_preset(self) -> None:
        options = self.preset.currentData()
        values = (options.width, options.height, options.dpi, round(100 * options.text_size))
        for box, value in zip(self._size_boxes, values, strict=True):
            with QSignalBlocker(box):
                box.setValue(value)
        with QSignalBlocker(self.greyscale):
            self.greyscale.setChecked(options.greyscale)
        if options.theme:
            self.theme.setCurrentIndex(self.theme.findData(options.theme))
        self._describe()
        self.changed.emit()

    def _leave_preset(self) -> None:
        self.preset.setCurrentIndex(-1)
        self._describe()
        self.changed.emit()

    def _describe(self) -> None:
        across, down = (
            2.54 * box.value() / self.dpi.value() for box in (self.pixels_across, self.pixels_down)
        )
        self.printed_size.setText(f"{across:.1f} × {down:.1f} cm")
        self.embed.setEnabled(self._may_embed)
        self.caption.setEnabled(not self.question.isChecked())
        drawn = bool(self._scene and known_distribution(self._scene))
        known = {"loo": True, "test": drawn or bool(self._scene and self._scene.test), "bayes": drawn}
        for name, box in self.errors.items():
            box.setEnabled(known[name] and self.caption.isChecked() and not self.question.isChecked())
        if (scene := self.scene_to_embed) is not None:
            tested = f"{counted(len(scene.test), 'test point')}, " if scene.test else ""
            note = (
                f"The file also holds all {len(scene):,} points, {tested}the model and the notes. "
                "Anyone who has it can open it in svmstudio."
            )
        elif self._may_embed:
            note = (
                "This adds every point, the model, the notes and the test data. Without it, "
                "the file holds only the picture."
            )
        else:
            note = f"A {'question' if self.question.isChecked() else 'PDF'} holds only the picture."
        self.embed_note.setText(note)
