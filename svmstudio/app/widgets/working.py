"""A calculation that is written out line by line, with each line's value at its right."""

from collections.abc import Sequence
from itertools import zip_longest

from PySide6.QtWidgets import QGridLayout, QWidget

from svmstudio.app.widgets.text import RIGHT, Readout

Line = tuple[str, str]


class Working(QWidget):
    def __init__(self, lines: int) -> None:
        """There is room for `lines` lines, and below them a bold one for the result."""
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 4)
        grid.setVerticalSpacing(0)
        self._rows = [(Readout(), Readout(align=RIGHT)) for _ in range(lines + 1)]
        for index, (text, value) in enumerate(self._rows):
            value.setFixedWidth(self.fontMetrics().horizontalAdvance("−0.000000"))
            grid.addWidget(text, index, 0)
            grid.addWidget(value, index, 1)
        for readout in self._rows[-1]:
            font = readout.font()
            font.setBold(True)
            readout.setFont(font)

    @property
    def lines(self) -> list[Line]:
        return [(text.text(), value.text()) for text, value in self._rows if text.text()]

    def show_lines(self, lines: Sequence[Line], result: Line) -> None:
        for row, line in [*zip_longest(self._rows[:-1], lines), (self._rows[-1], result)]:
            for readout, text in zip(row, line or ("", ""), strict=True):
                readout.show_text(text)
                readout.setVisible(bool(line))
