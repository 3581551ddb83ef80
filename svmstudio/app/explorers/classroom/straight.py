"""What the views that need a straight boundary share."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.kernel_lab.lab import LabExplorer
from svmstudio.common.errors import Refusal
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.kernels import Linear
from svmstudio.scene import Scene
from svmstudio.scene.edits import with_model


class StraightExplorer(LabExplorer):
    """With another kernel it says why not, and offers the linear one."""

    needs_linear: str

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.use_linear = QPushButton("Use the linear kernel")
        self.use_linear.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.use_linear.clicked.connect(
            lambda: document.edit("Use the linear kernel", partial(with_model, kernel=Linear()))
        )
        self.column.addWidget(self.use_linear, alignment=Qt.AlignmentFlag.AlignHCenter)
        self.use_linear.hide()
        self.computation.delivered.connect(
            lambda: self.use_linear.setVisible(self.message.text() == self.needs_linear)
        )

    def plan(self, scene: Scene) -> Job:
        if not isinstance(scene.model.kernel, Linear):
            raise Refusal(self.needs_linear)
        return super().plan(scene)
