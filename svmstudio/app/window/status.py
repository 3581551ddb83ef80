"""The status bar: what produced the answer, and the progress of long work."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar

from svmstudio.app.document.document import Document
from svmstudio.app.widgets.text import RIGHT, Readout, set_help
from svmstudio.common.wording import counted, number

POLL_MS = 100
TIP = (
    "The number of points; the worst violation of the optimality (KKT) conditions; "
    "and what produced this answer, in how long."
)


def duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{1000 * seconds:.{1 if seconds < 0.01 else 0}f} ms"


class Status(QStatusBar):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.summary, self.activity = Readout(muted=True), Readout(align=RIGHT, muted=True)
        self._remark = ""
        """The last passing message, which stays here after it has faded, until the next edit."""
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedWidth(140)
        set_help(self.summary, "Status", TIP)
        set_help(self.progress, "Progress", "The next edit cancels this work.")
        self.setSizeGripEnabled(False)
        self.setContentsMargins(10, 0, 10, 0)
        self.addWidget(self.summary, 3)
        self.addPermanentWidget(self.activity, 3)
        self.addPermanentWidget(self.progress)
        self.progress.hide()
        self._poll = QTimer(self, singleShot=True, interval=POLL_MS)
        self._poll.timeout.connect(self.refresh)
        document.results.changed.connect(lambda: document.pacer.request(self.refresh))
        document.notice_changed.connect(self._follow_notice)
        document.scene_changed.connect(self._forget_remark)

    def _follow_notice(self) -> None:
        if notice := self._document.notice:
            self._remark = notice.text if notice.fades else ""
        self._document.pacer.request(self.refresh)

    def _forget_remark(self) -> None:
        self._remark = ""

    def refresh(self) -> None:
        results = self._document.results
        shown, activity = results.shown, results.activity()
        parts = [counted(len(shown.scene), "point")]
        if shown.absence:
            parts.append(shown.absence)
        elif solution := shown.solution:
            parts.append(f"optimal, KKT {number(solution.kkt_residual, 1)}")
            parts.append(f"{solution.method}, {duration(solution.seconds)}")
        self.summary.show_text("  ·  ".join(parts))
        name, share = activity or ("", 0.0)
        remark = "" if activity or self._document.notice else self._remark
        self.activity.show_text(name or remark)
        set_help(self.activity, "Activity", remark)
        self.progress.setVisible(activity is not None)
        self.progress.setMaximum(0 if share is None else 100)
        self.progress.setValue(round(100 * (share or 0)))
        if shown.stale or shown.diagnostics_stale:
            self._poll.start()
