"""The controls that describe a sweep and its frames."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from svmstudio.analysis.parameters import FRAMES, RATES, Sweep, settings_of
from svmstudio.app.widgets.controls import spin_box
from svmstudio.app.widgets.parameter_control import read_number
from svmstudio.common.wording import exact_text
from svmstudio.figure.export import web_page
from svmstudio.figure.export.animation import USUAL_OPTIONS
from svmstudio.figure.export.options import PRESETS, ExportOptions
from svmstudio.machines import Model

SIZES = (USUAL_OPTIONS, ExportOptions(1280, 720, dpi=96), PRESETS["slide"].options)
FORMATS = {"gif": "Animated GIF", "png": "Numbered PNGs"}
PAGE_FORMATS = {"html": "Web page"}


class SweepForm(QWidget):
    def __init__(self, model: Model, sweep: Sweep, page: bool) -> None:
        super().__init__()
        self._given, self._sizes = sweep, (web_page.USUAL_OPTIONS,) if page else SIZES
        self._offered = list(settings_of(model))
        self.parameter, self.format, self.pixels = QComboBox(), QComboBox(), QComboBox()
        self.parameter.addItems([each.symbol for each in self._offered])
        self.parameter.setCurrentIndex(self._offered.index(sweep.parameter))
        self.first, self.last, self.title = (
            QLineEdit(),
            QLineEdit(),
            QLineEdit(placeholderText="As on the canvas"),
        )
        self.frames, self.rate = spin_box(FRAMES, "", "Frames"), spin_box(RATES, " frames a second", "Speed")
        self.frames.setValue(sweep.frames)
        self.rate.setValue(sweep.rate)
        for extension, title in (PAGE_FORMATS if page else FORMATS).items():
            self.format.addItem(title, extension)
        self.pixels.addItems([f"{size.width} × {size.height} px" for size in self._sizes])
        self.caption = QCheckBox("Caption with &kernel, C and results")
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setVerticalSpacing(9)
        rows = {
            "S&weep": self.parameter,
            "&From": self.first,
            "&To": self.last,
            "F&rames": self.frames,
            "Spee&d": self.rate,
            "Save &as": self.format,
            "Si&ze": self.pixels,
            "T&itle": self.title,
        }
        for label, control in rows.items():
            form.addRow(label, control)
        form.addRow(self.caption)
        for control in (self.rate, self.format, self.pixels, self.caption):
            form.setRowVisible(control, not page)
        self._show_ends(sweep)
        self.parameter.currentIndexChanged.connect(lambda at: self._show_ends(Sweep.usual(self._offered[at])))

    def sweep(self) -> Sweep:
        parameter = self._offered[self.parameter.currentIndex()]
        first, last = (read_number(field.text(), parameter.name) for field in (self.first, self.last))
        # The sweep of a web page keeps its frame at the scene's own value.
        like = self._given if parameter == self._given.parameter else Sweep.usual(parameter)
        return replace(like, first=first, last=last, frames=self.frames.value(), rate=self.rate.value())

    def options(self, theme: str) -> ExportOptions:
        size = self._sizes[self.pixels.currentIndex()]
        return replace(size, title=self.title.text() or None, caption=self.caption.isChecked(), theme=theme)

    def _show_ends(self, sweep: Sweep) -> None:
        self.first.setText(exact_text(sweep.first))
        self.last.setText(exact_text(sweep.last))
