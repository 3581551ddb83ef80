"""The middle of the window: one line of hint, the canvas, and the messages that float over it."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.document.notices import Notice
from svmstudio.app.stage.canvas_link import CanvasLink
from svmstudio.app.stage.panel_mouse import PanelMouse
from svmstudio.app.stage.panels import PanelsLink
from svmstudio.app.stage.pins import Pins
from svmstudio.app.stage.problems import explain, offer_standardizing
from svmstudio.app.stage.tools import TOOLS, MouseTools
from svmstudio.app.widgets.banner import Banner
from svmstudio.app.widgets.text import muted, plain_label, set_help
from svmstudio.common.wording import shortened
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.canvas.panels import PanelGrid
from svmstudio.scene.starting_model import reason_to_standardize

BANNER_WIDTH, BANNER_GAP = 720, 10
LONGEST_HINT = 240


class Stage(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.canvas = Canvas()
        self.canvas.setAccessibleName("Canvas")
        self.link = CanvasLink(document, self.canvas)
        self.pins = Pins(document, self.canvas)
        self.grid = PanelGrid(self.canvas)
        self.panels = PanelsLink(document, self.grid, self.link, self.pins)
        PanelMouse(self.grid, self.panels.choose)
        self.grid.is_current = lambda: self.panels.settled and self.pins.settled
        self.tools = MouseTools(document, self.canvas)
        self.hint = muted(plain_label())
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.setMinimumSize(360, 280)
        hint_row = QHBoxLayout()
        hint_row.setContentsMargins(12, 7, 8, 0)
        hint_row.addWidget(self.hint)
        self._column = column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(hint_row)
        column.addWidget(self.grid, 1)

        self.problem, self.message = Banner(self), Banner(self)
        """The first banner reports a problem with the scene, and the second the last command's result."""
        self._advice: Notice | None = None
        self._dismissed: Notice | None = None
        self.problem.dismissed.connect(self._dismiss_problem)
        self.message.dismissed.connect(document.dismiss_notice)
        document.notice_changed.connect(self._show_notices)
        document.results.changed.connect(self._show_notices)
        document.reframed.connect(self._advise)
        document.scene_changed.connect(self._show_hint)
        document.results.changed.connect(self._show_hint)
        self.canvas.view_changed.connect(self._arrange)
        self.grid.arranged.connect(self._arrange)
        self.tools.changed.connect(self._show_hint)
        self._advise()
        self._show_hint()

    @property
    def settled(self) -> bool:
        """Whether the canvas, the other panels and the pinned boundaries are all final."""
        return self.link.settled and self.grid.is_current()

    def add_above_canvas(self, widget: QWidget) -> None:
        self._column.insertWidget(self._column.indexOf(self.grid), widget)

    def add_below_canvas(self, widget: QWidget) -> None:
        self._column.addWidget(widget)

    def _show_hint(self) -> None:
        notes = self._document.results.shown.notes if self.tools.tool is TOOLS[0] else ""
        scene = self._document.scene
        text = shortened(notes.strip().partition("\n")[0], LONGEST_HINT) or self.tools.tool.hint_for(scene)
        if scene.panels and not scene.panel_models:
            text = f"The panels wait until the model suits them. {scene.panels.fault(scene.model)}"
        if text != self.hint.text():
            self.hint.setText(text)
            set_help(self.hint, "Hint", notes or text)

    def _advise(self) -> None:
        self._advice, self._dismissed = offer_standardizing(self._document), None

    def _dismiss_problem(self) -> None:
        self._dismissed = self.problem.notice
        self._show_notices()

    def _show_notices(self) -> None:
        document, shown = self._document, self._document.results.shown
        if self._advice and (self._dismissed == self._advice or not reason_to_standardize(document.scene)):
            self._advice = None
        problem = self._advice  # Show it during the solve too, because unscaled data is the slowest.
        if not shown.stale:
            problem = explain(shown, document, self.tools.choose_class) or self._advice
        if problem != self._dismissed:
            self._dismissed = None
        before = self.problem.notice, self.message.notice
        self.problem.show_notice(None if self._dismissed else problem)
        self.message.show_notice(document.notice)
        if before != (self.problem.notice, self.message.notice):
            self._arrange()

    def _arrange(self) -> None:
        area, canvases = QRect(), self.grid.canvases or [self.canvas]
        for canvas in canvases:
            area |= canvas.plot_rect.toRect().translated(canvas.pos() + self.grid.pos())
        top, width = area.top() + BANNER_GAP, min(area.width() - 2 * BANNER_GAP, BANNER_WIDTH)
        for banner in (self.problem, self.message):
            if banner.notice:
                fitted = min(width, banner.one_line_width())
                banner.setGeometry(
                    area.center().x() - fitted // 2, top, fitted, banner.heightForWidth(fitted)
                )
                top += banner.height() + BANNER_GAP
