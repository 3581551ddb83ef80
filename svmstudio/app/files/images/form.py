"""The controls of the export dialog."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QWidget,
)

from svmstudio.app.widgets.controls import spin_box
from svmstudio.common.wording import counted
from svmstudio.figure.export.figure import screen_options
from svmstudio.figure.export.options import DPIS, FORMATS, PRESETS, SCENE_FORMATS, SIDES, ExportOptions
from svmstudio.figure.paint.plot import Plot
from svmstudio.figure.paint.theme import THEMES, theme_title
from svmstudio.scene import Scene

FORMAT_TITLES = {"png": "PNG image", "svg": "SVG vector drawing", "pdf": "PDF vector drawing"}
TEXT_PERCENTS = range(25, 600 + 1)


class ExportForm(QWidget):
    changed = Signal()

    def __init__(self, plot: Plot, scene: Scene | None) -> None:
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
        self.title = QLineEdit(placeholderText="None", clearButtonEnabled=True, maxLength=300)
        self.legend = QCheckBox("&Legend")
        self.legend.setChecked(plot.legend_shown)
        self.caption = QCheckBox("Caption with &kernel, C and results")
        self.greyscale = QCheckBox("&Greyscale")
        self.transparent = QCheckBox("Transparent &background")
        self.embed = QCheckBox("&Include the points, for editing")
        self.embed.setChecked(True)
        self.embed_note = QLabel(wordWrap=True, alignment=Qt.AlignmentFlag.AlignTop)
        self.embed_note.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self._lay_out(plot)

        self.preset.setCurrentIndex(0)
        self._apply_preset()
        self.preset.activated.connect(self._apply_preset)
        for box in self._size_boxes:
            box.valueChanged.connect(self._leave_preset)
        self.greyscale.toggled.connect(self._leave_preset)
        for check in (self.legend, self.caption, self.transparent):
            check.toggled.connect(self.changed)
        self.theme.activated.connect(self.changed)
        self.title.textChanged.connect(self.changed)
        self.format.currentIndexChanged.connect(self._describe)
        self.embed.toggled.connect(self._describe)

    @property
    def extension(self) -> str:
        return self.format.currentData()

    @property
    def scene_to_embed(self) -> Scene | None:
        return self._scene if self.embed.isChecked() and self.extension in SCENE_FORMATS else None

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
        )

    def _lay_out(self, plot: Plot) -> None:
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
        form.setVerticalSpacing(9)
        form.addRow("&Preset", self.preset)
        form.addRow("&Format", self.format)
        form.addRow("The&me", self.theme)
        form.addRow("Size", size)
        form.addRow("Print at", resolution)
        form.addRow("Te&xt size", self.text_size)
        form.addRow("&Title", self.title)
        for row in (self.legend, self.caption, self.greyscale, self.transparent, self.embed, self.embed_note):
            form.addRow(row)
        form.setRowVisible(self.legend, plot.has_legend)
        form.setRowVisible(self.caption, bool(plot.caption()))
        form.setRowVisible(self.embed, self._scene is not None)
        form.setRowVisible(self.embed_note, self._scene is not None)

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
        self.embed.setEnabled(self.extension in SCENE_FORMATS)
        if (scene := self.scene_to_embed) is not None:
            tested = f"{counted(len(scene.test), 'test point')}, " if scene.test else ""
            note = (
                f"The file holds all {len(scene):,} points, {tested}the model and the notes. "
                "Anyone who has it can open it in svmstudio."
            )
        elif self.embed.isEnabled():
            note = "The file holds only the picture."
        else:
            note = "A PDF holds only the picture."
        self.embed_note.setText(note)
