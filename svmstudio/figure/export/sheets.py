"""Problem sheets and their key as PDF files, with one A4 page for each student."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter, QPen, QTextDocument

from svmstudio.analysis.classroom.worksheet import Paragraph, as_html, as_page
from svmstudio.analysis.practice.problems import Problem
from svmstudio.analysis.practice.working import answers, statement, tasks, worked_solution
from svmstudio.common.progress import Progress, unwatched
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.export.headless import figure_of, hidden_canvas
from svmstudio.figure.export.options import ExportOptions
from svmstudio.figure.paint.theme import LIGHT

# Lengths are in hundredths of an inch. The bottom margin is deep enough for US Letter paper too.
DPI = 100
LEFT, TOP, WIDTH, BOTTOM = 70, 55, 687, 1060
GAP = 16
SHEET_FIGURE, KEY_FIGURE = QSize(400, 420), QSize(310, 340)
FIGURE_ZOOM = 1.35
SHEET_TEXT, KEY_TEXT, HEADING_TEXT = 15, 12, 20


class _Page:
    def __init__(self, painter: QPainter, canvas: Canvas) -> None:
        self._painter, self._canvas = painter, canvas

    def heading(self, title: str, aside: str) -> float:
        """Write the title over a rule. Like the other methods, return where the next thing can start."""
        line = QRectF(LEFT, TOP, WIDTH, 1.5 * HEADING_TEXT)
        for text, font, side in (
            (title, LIGHT.font(HEADING_TEXT, bold=True), Qt.AlignmentFlag.AlignLeft),
            (aside, LIGHT.font(SHEET_TEXT), Qt.AlignmentFlag.AlignRight),
        ):
            self._painter.setFont(font)
            self._painter.drawText(line, side | Qt.AlignmentFlag.AlignBottom, text)
        return self.rule(line.bottom() + GAP / 3)

    def rule(self, top: float) -> float:
        self._painter.setPen(QPen(Qt.GlobalColor.black, 0.7))
        self._painter.drawLine(QPointF(LEFT, top), QPointF(LEFT + WIDTH, top))
        return top + GAP

    def text(self, html: str, size: int, top: float, left: float = LEFT, width: float = WIDTH) -> float:
        """Text that would pass the bottom margin is set smaller."""
        document = QTextDocument(documentMargin=0, useDesignMetrics=True)
        document.setDefaultFont(LIGHT.font(size))
        document.setHtml(html)
        document.setTextWidth(width)
        if top + document.size().height() > BOTTOM and size > KEY_TEXT // 2:
            return self.text(html, size - 1, top, left, width)
        self._painter.save()
        self._painter.translate(left, top)
        document.drawContents(self._painter)
        self._painter.restore()
        return top + document.size().height() + GAP

    def figure(self, problem: Problem, size: QSize, top: float, solved: bool) -> float:
        """Draw the problem at the right edge. Unless it is `solved`, the figure is never given the answer."""
        scene, edge = problem.scene, problem.kind.reach + 0.5
        scene = replace(scene, style=replace(scene.style, limits=((-edge, edge),) * 2))
        options = ExportOptions(
            size.width(), size.height(), DPI, FIGURE_ZOOM, greyscale=True, transparent=True, answer=solved
        )
        figure = figure_of(self._canvas, scene, scene.solve() if solved else None, None, options)
        self._painter.save()
        self._painter.translate(LEFT + WIDTH - size.width(), top)
        figure.paint(self._painter, size, unwatched)
        self._painter.restore()
        return top + size.height() + GAP


def sheets_pdf(problems: Sequence[Problem], progress: Progress = unwatched) -> bytes:
    """The sheets do not name their seed, because anyone who has it can make the key."""

    def write(page: _Page, number: int, problem: Problem) -> None:
        top = page.heading(f"Sheet {number}: {problem.kind.title}", "Name: " + "_" * 30)
        given = page.text(
            as_html(statement(problem)), SHEET_TEXT, top, width=WIDTH - SHEET_FIGURE.width() - GAP
        )
        top = max(given, page.figure(problem, SHEET_FIGURE, top, solved=False))
        asked = [
            Paragraph(f"({letter}) {task}") for letter, task in zip("abcde", tasks(problem), strict=False)
        ]
        closing = Paragraph("Show your working below. Give exact answers, as fractions and square roots.")
        page.rule(page.text(as_html([*asked, closing]), SHEET_TEXT, top - GAP))

    return _pdf("SVM exercises", problems, write, progress)


def key_pdf(problems: Sequence[Problem], seed: int, progress: Progress = unwatched) -> bytes:
    def write(page: _Page, number: int, problem: Problem) -> None:
        top = page.heading(f"Key to sheet {number}: {problem.kind.title}", f"Seed {seed}") - GAP / 2
        summary = {"The problem": statement(problem), "The answers": answers(problem)}
        steps, width = list(worked_solution(problem).items()), KEY_FIGURE.width()
        page.text(as_page(summary | dict(steps[:4])), KEY_TEXT, top, width=WIDTH - width - 1.5 * GAP)
        top = page.figure(problem, KEY_FIGURE, top, solved=True)
        page.text(as_page(dict(steps[4:])), KEY_TEXT, top, LEFT + WIDTH - width, width)

    return _pdf("Key to the SVM exercises", problems, write, progress)


def _pdf(
    title: str, problems: Sequence[Problem], write: Callable[[_Page, int, Problem], None], progress: Progress
) -> bytes:
    with hidden_canvas() as canvas:
        buffer = QBuffer()
        buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        writer.setPageMargins(QMarginsF())
        writer.setResolution(DPI)
        writer.setTitle(title)
        writer.setCreator("svmstudio")
        with QPainter(writer) as painter:
            for done, problem in enumerate(problems):
                progress(done / len(problems))
                if done:
                    writer.newPage()
                write(_Page(painter, canvas), done + 1, problem)
        return bytes(buffer.data().data())
