"""The dialog that previews any plot's export, then saves or copies it."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QBrush, QImage, QPainter, QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QProgressBar,
    QSizePolicy,
    QWidget,
)

from svmstudio.analysis.generalisation.quoted_errors import quoted_errors
from svmstudio.app.document.lanes import Job, Lane
from svmstudio.app.files.images.clipboard import Clipping
from svmstudio.app.files.images.form import FORMAT_TITLES, ExportForm
from svmstudio.app.files.prompts import offer_to_write
from svmstudio.app.widgets.text import plain_label
from svmstudio.common.progress import Progress
from svmstudio.figure.export.figure import Figure, Subject
from svmstudio.figure.export.options import FORMATS, format_of
from svmstudio.figure.paint.theme import LIGHT, tint
from svmstudio.files.atomic import write_atomically
from svmstudio.machines import LeaveOneOut, Trained
from svmstudio.scene import Scene
from svmstudio.scene.style import Style

BORDER, CHEQUER = 12, 8
PREVIEW_DELAY_MS = 40
FORM_WIDTH = 310


class ExportPreview(QWidget):
    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.setMinimumSize(360, 280)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName("Preview")

    def sizeHint(self) -> QSize:
        return QSize(620, 480)

    def fitted(self, size: QSize) -> QSizeF:
        room = QSizeF(self.size()) - QSizeF(2 * BORDER, 2 * BORDER)
        return QSizeF(size).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)

    def show_image(self, image: QImage) -> None:
        self.image = image
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), tint(LIGHT.muted, 0.2))
            if self.image.isNull():
                return
            page = QRectF(QRectF(self.rect()).topLeft(), self.fitted(self.image.size()))
            page.moveCenter(QRectF(self.rect()).center())
            chequers = QBrush(tint(LIGHT.faint, 0.5), Qt.BrushStyle.Dense4Pattern)
            chequers.setTransform(QTransform.fromScale(CHEQUER, CHEQUER))
            painter.setRenderHint(QPainter.RenderHint.NonCosmeticBrushPatterns)
            painter.fillRect(page.toRect(), tint(LIGHT.paper, 1))
            painter.fillRect(page.toRect(), chequers)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(page.toRect(), self.image)


class ExportDialog(QDialog):
    """Previews and files are made on workers, so the window stays live and Cancel always works."""

    def __init__(
        self,
        plot: Subject,
        parent: QWidget | None = None,
        scene: Scene | None = None,
        folder: Path | None = None,
        solution: Trained | None = None,
        loo: LeaveOneOut | None = None,
    ) -> None:
        """The user may embed `scene` in the image, and quote the errors of its `solution`."""
        super().__init__(parent)
        self.setWindowTitle("Export image")
        self.written: Path | None = None
        self.delivered_style: Style | None = None
        """The scene's style, with the title and the quoted errors that were last saved or copied."""
        self._solution, self._loo = solution, loo
        self._quotes: dict[tuple[str, ...], list[str]] = {(): []}
        self._plot, self._folder = plot, Path(folder or "")
        self._scene_title = "" if scene is None else scene.title
        self.form, self.preview = ExportForm(plot, scene), ExportPreview()
        self.form.setFixedWidth(max(FORM_WIDTH, self.form.minimumSizeHint().width()))
        self.message = plain_label()
        self._busy = QProgressBar(maximum=0, textVisible=False)
        self._busy.hide()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.copy_button = buttons.addButton("&Copy", QDialogButtonBox.ButtonRole.ActionRole)
        self.save_button = buttons.addButton("&Save…", QDialogButtonBox.ButtonRole.AcceptRole)
        self.save_button.setDefault(True)

        grid = QGridLayout(self)
        grid.setHorizontalSpacing(16)
        grid.addWidget(self.preview, 0, 0, 2, 1)
        grid.addWidget(self.form, 0, 1, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self._busy, 1, 1)
        grid.addWidget(self.message, 2, 0)
        grid.addWidget(buttons, 2, 1)
        grid.setRowStretch(0, 1)
        grid.setColumnStretch(0, 1)

        self._lane = Lane("export", self)
        self._previewer, self._exporter = self._lane.worker(), self._lane.worker()
        self._quoter = self._lane.worker()
        self._quoter.finished.connect(self._quoted)
        self._quoter.failed.connect(self._cannot_quote)
        self._previewer.finished.connect(self.preview.show_image)
        self._exporter.finished.connect(self._deliver)
        self._previewer.failed.connect(self._report)
        self._exporter.failed.connect(self._report)
        self._delay = QTimer(self, singleShot=True, interval=PREVIEW_DELAY_MS)
        self._delay.timeout.connect(self._start_preview)
        self.form.changed.connect(self._delay.start)
        self.form.changed.connect(self._quote)
        self.preview.resized.connect(self._delay.start)
        self.copy_button.clicked.connect(self._copy)
        buttons.accepted.connect(self._choose_file)
        buttons.rejected.connect(self.reject)
        self._quote()

    def save(self, path: Path) -> None:
        """Write the figure in the format that `path`'s extension names, then close."""
        figure, scene = self._figure(), self.form.scene_to_embed

        def write(progress: Progress) -> Path:
            data = figure.encode(format_of(path), scene, progress)
            progress(None)
            write_atomically(path, data)
            return path

        self._start(write, f"Writing {path.name}…")

    def done(self, result: int) -> None:
        self._delay.stop()
        self._lane.close_later()
        super().done(result)

    def _figure(self) -> Figure:
        return Figure(self._plot, self.form.options(), errors=self._quotes.get(self.form.quoted, []))

    def _quote(self) -> None:
        """Work out the errors that the caption is to quote. Nothing can be exported until they are known."""
        wanted, scene, solution, loo = self.form.quoted, self.form.scene(), self._solution, self._loo
        if missing := bool(wanted not in self._quotes and scene and solution):
            assert scene is not None and solution is not None
            self._quoter.submit(
                lambda progress: {wanted: quoted_errors(scene, solution, wanted, progress, loo)}
            )
        else:
            self._quoter.cancel()
        self.message.setText("Working out the errors…" if missing else "")
        for button in (self.copy_button, self.save_button):
            button.setEnabled(not missing)

    def _quoted(self, quotes: dict[tuple[str, ...], list[str]]) -> None:
        self._quotes |= quotes
        self.form.changed.emit()

    def _start_preview(self) -> None:
        options = self.form.options()
        fitted = self.preview.fitted(QSize(options.width, options.height))
        figure = self._figure()
        shrink = fitted.width() * self.devicePixelRatioF() / options.width
        self._previewer.submit(lambda progress: figure.image(shrink, progress))

    def _choose_file(self) -> None:
        extension = self.form.extension
        name = "-".join(re.findall(r"\w+", self.form.title.text() or self._scene_title))[:50] or "figure"
        proposal = self._folder / f"{name}.{extension}"
        offer_to_write(self, "Export image", FORMAT_TITLES[extension], proposal, self._save_chosen)

    def _save_chosen(self, path: Path) -> None:
        # The dot in "C=0.1" starts no extension, so add one, unless that would replace a file unasked.
        completed = Path(f"{path}.{self.form.extension}")
        self.save(path if path.suffix.lower()[1:] in FORMATS or completed.exists() else completed)

    def _copy(self) -> None:
        self._start(partial(Clipping.of, self._figure()), "Copying…")

    def _start(self, job: Job, message: str) -> None:
        self._show_state(message, busy=True)
        self._exporter.submit(job)

    def _deliver(self, result: Path | Clipping) -> None:
        self.form.remember()
        if (scene := self.form.scene()) is not None:
            self.delivered_style = scene.style
        if isinstance(result, Clipping):
            result.copy()
            width, height = result.bitmap.width(), result.bitmap.height()
            self._show_state(f"Copied as an image of {width} × {height} pixels.", busy=False)
        else:
            self.written = result
            self.accept()

    def _cannot_quote(self, error: Exception) -> None:
        self.message.setText(f"The caption cannot quote these errors. {error}")

    def _report(self, error: Exception) -> None:
        self._show_state(str(error), busy=False)

    def _show_state(self, message: str, busy: bool) -> None:
        self.message.setText(message)
        self._busy.setVisible(busy)
        for control in (self.form, self.copy_button, self.save_button):
            control.setEnabled(not busy)
