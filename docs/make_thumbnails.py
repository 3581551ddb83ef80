"""Draws the gallery's thumbnails in resources/thumbnails, with the product itself in an offscreen window.

Run it from the repository's root with `python -m docs.make_thumbnails`. It draws the missing ones and removes
those that are no longer needed. Any arguments are the starts of names to draw again, such as `lesson`.
"""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from tempfile import TemporaryDirectory

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QWidget

from svmstudio.app.explorers.catalogue import EXPLORERS
from svmstudio.app.gallery.shelves import THUMBNAIL_SIZE, THUMBNAILS, picture_name, thumbnail_path
from svmstudio.app.runtime import application, smooth_interpreter
from svmstudio.app.window.window import Window
from svmstudio.common.progress import unwatched
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.paint.plot import ExportLayout, Plot
from svmstudio.figure.paint.recording import replay
from svmstudio.figure.paint.theme import THEMES, Theme
from svmstudio.files.examples import examples, opening_scene
from svmstudio.lessons.lesson_file import load_lesson
from svmstudio.lessons.library import library
from svmstudio.scene import Scene
from tests.app.hand import settle, wait_until

SIZE = QSize(*THUMBNAIL_SIZE)
WINDOW_SIZE = QSize(1800, 640)
"""So wide that what an explorer draws on the canvas fills a thumbnail."""
SCALE = 1.2
"""The pixels of a thumbnail for each pixel of a plot's layout."""
QUALITY = 90
EXAMPLES = {example.title: example for example in examples()}
LESSONS = {lesson.path.stem.partition("-")[2]: lesson.path for lesson in library()}
USUAL_EXAMPLES = "Two moons", "Overlapping classes"
"""An explorer is shown on the first of these that suits it, unless it has its own below."""
OWN_EXAMPLES = {
    "written-out": "Three points, by hand",
    "feature-space": "Circles",
    "hulls": "The widest gap",
    "beat-the-machine": "A soft margin",
    "replay": "A soft margin",
}
FROM_LESSONS = {
    "perceptron": ("why-an-svm", 3),
    "rademacher": ("rademacher-complexity", 5),
}
"""These explorers open on too little to see, so a step of a lesson sets them up."""
ON_CANVAS = {
    "many-samples",
    "hulls",
    "beat-the-machine",
    "test-data",
    "one-point",
    "mercer",
    "replay",
    "rademacher",
    "perceptron",
    "other-learners",
}
"""The explorers whose telling picture is what they draw on the canvas."""
ALL_PLOTS = {"losses"}
"""The explorers whose plots belong side by side."""
STEPS = {
    "maximum-margin": 4,
    "loss-functions": 5,
    "rademacher-complexity": 6,
    "support-vectors": 2,
    "dual-and-kkt": 5,
    "smo": 4,
    "kernel-trick": 5,
    "gaussian-kernel": 3,
    "cross-validation": 4,
    "why-an-svm": 6,
    "rkhs-inner-product": 2,
    "representer-and-mercer": 2,
    "empirical-kernel-maps": 3,
    "margins-and-bounds": 8,
    "three-points-by-hand": 5,
    "soft-margin-by-hand": 4,
}
"""The step that stands for a lesson, counted from 1, where that is not the first."""


def paint_plot(painter: QPainter, plot: Plot, cell: QRect, theme: Theme) -> None:
    """Paint the plot's data alone, since no axis could be read at this size."""
    size, inset = cell.size() / SCALE, -8 if isinstance(plot, Canvas) else 4
    painter.save()
    painter.setClipRect(cell)
    painter.translate(cell.topLeft())
    painter.scale(SCALE, SCALE)
    painter.translate(inset - 4, inset)
    size += QSize(14 - 2 * inset, -2 * inset)
    replay(plot.record(ExportLayout(size, theme, legend=False, fill=True)).steps, painter, unwatched)
    painter.restore()


def picture(window: Window, subjects: Sequence[QWidget], theme: str) -> QImage:
    image = QImage(SIZE, QImage.Format.Format_RGB32)
    image.fill(QColor(THEMES[theme].paper))
    columns = min(2, len(subjects))
    cell = QSize(SIZE.width() // columns, SIZE.height() // -(-len(subjects) // columns))
    with QPainter(image) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        for index, subject in enumerate(subjects):
            left, top = index % columns * (cell.width() + 2), index // columns * (cell.height() + 2)
            if isinstance(subject, Plot):
                subject.set_outer_sides(frozenset())
                paint_plot(
                    painter,
                    subject,
                    QRect(left, top, *(cell - QSize(2, 2) * (columns - 1)).toTuple()),
                    THEMES[theme],
                )
            else:
                window.appearance.choose(theme)
                finish(window)
                painter.drawPixmap(0, 0, subject.grab())
    return image


def finish(window: Window) -> None:
    settle(window)
    if window.explorers.name and (explorer := window.explorers.pane.explorer).isVisible():
        wait_until(lambda: explorer.settled, timeout=120)


def subjects_in(window: Window) -> list[QWidget]:
    """The open explorer's largest plot or its page of text, or else the canvas of each panel."""
    finish(window)
    name = window.explorers.name
    if name and name not in ON_CANVAS and (explorer := window.explorers.pane.explorer).isVisible():
        plots = [plot for plot in explorer.plots if plot.isVisible()]
        if name in ALL_PLOTS:
            return plots
        if subject := max(
            plots, key=lambda plot: plot.height() * plot.width(), default=getattr(explorer, "page", None)
        ):
            return [subject]
    return [*window.workspace.stage.grid.canvases] or [window.canvas]


def show_lesson(name: str, step: int, window: Window) -> None:
    window.lessons.start(load_lesson(LESSONS[name]), index=step - 1)
    finish(window)
    if window.lessons.player.awaits_answer:
        window.lessons.player.show_answer()


def show_explorer(name: str, window: Window) -> None:
    for title in [OWN_EXAMPLES[name]] if name in OWN_EXAMPLES else USUAL_EXAMPLES:
        show_scene(EXAMPLES[title].load(), window)
        explorer = window.explorers.open(name)
        finish(window)
        if not explorer.computation.problem:
            return


def show_scene(scene: Scene, window: Window) -> None:
    window.document.open(scene)
    settle(window)


def subjects() -> Iterator[tuple[str, Callable[[Window], None]]]:
    """The name of each picture, and what makes a window show it."""
    for example in examples():
        yield picture_name("example", example.path.stem), partial(show_scene, example.load())
    for name in LESSONS:
        yield picture_name("lesson", name), partial(show_lesson, name, STEPS.get(name, 1))
    yield "practice", partial(show_scene, EXAMPLES["Figure: a question and its answer"].load())
    for name in EXPLORERS:
        show = (
            partial(show_lesson, *FROM_LESSONS[name])
            if name in FROM_LESSONS
            else partial(show_explorer, name)
        )
        yield picture_name("explorer", name), show


def draw(name: str, show: Callable[[Window], None]) -> None:
    window = Window(opening_scene())
    window.resize(WINDOW_SIZE)
    window.show()
    show(window)
    shown = subjects_in(window)
    for theme in ("dark", "light"):
        if not picture(window, shown, theme).save(
            str(path := thumbnail_path(name, theme == "dark")), None, QUALITY
        ):
            raise OSError(f"Cannot write {path}.")
    window.explorers.close()
    window.document.close()
    window.hide()
    window.deleteLater()


@contextmanager
def offscreen() -> Iterator[None]:
    """A new profile keeps your own theme and layout out of the pictures, and leaves your drafts alone."""
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with TemporaryDirectory() as profile:
        os.environ["SVMSTUDIO_HOME"] = profile
        application()
        with smooth_interpreter():
            yield


def main(again: Sequence[str]) -> None:
    THUMBNAILS.mkdir(exist_ok=True)
    wanted = dict(subjects())
    for path in THUMBNAILS.iterdir():
        if path.name.partition(".")[0] not in wanted:
            path.unlink()
    with offscreen():
        for name, show in wanted.items():
            if name.startswith(tuple(again)) or not thumbnail_path(name, dark=False).exists():
                print(name, flush=True)
                draw(name, show)


if __name__ == "__main__":
    main(sys.argv[1:])
