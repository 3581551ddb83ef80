"""Makes every picture in docs/manual/images, from the examples and the tour's steps in an offscreen window.

Run it from the repository's root with `python -m docs.make_pictures`. A folder as its argument receives the
pictures in place of the manual.
"""

import subprocess
import sys
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QRect
from PySide6.QtWidgets import QWidget

from docs.make_thumbnails import offscreen
from svmstudio.app.window.window import Window
from svmstudio.files.examples import examples
from tests.app.hand import keys, settle, wait_until

IMAGES = Path(__file__).parent / "manual" / "images"
EXAMPLES = {example.title: example for example in examples()}
FIGURES = {
    "margin": ("a margin diagram", "--size", "760x600"),
    "costs": ("four values of C", "--size", "800x730"),
    "kernels": ("two kernels", "--size", "900x440"),
    "mixture": ("the Bayes boundary", "--size", "760x640"),
    "question": ("a question and its answer", "--preset", "column", "--size", "440x420", "--no-solution"),
    "answer": ("a question and its answer", "--preset", "column", "--size", "440x420"),
}


def render(example: str, output: Path, *options: str) -> None:
    command = [sys.executable, "-m", "svmstudio", "render", EXAMPLES[example].path, "-o", output, *options]
    subprocess.run(command, check=True)


def open_example(window: Window, title: str) -> None:
    window.document.open(EXAMPLES[title].load())
    settle(window)


def grab(window: Window, part: QWidget, output: Path, height: int = -1) -> None:
    settle(window)
    wait_until(lambda: window.workspace.model.formula.is_typeset)
    if not part.grab(QRect(0, 0, -1, height)).save(str(output)):
        raise OSError(f"Cannot write {output}.")


def grab_windows(folder: Path) -> None:
    window = Window(EXAMPLES["A soft margin"].load())
    window.show()
    window.activateWindow()
    grab(window, window, folder / "tour-window.png")

    for key in ("Ctrl+G", "[", "[", "[", "["):
        keys(window, key)
    grab(window, window.canvas, folder / "tour-small-c.png")

    open_example(window, "Two moons")
    grab(window, window, folder / "window.png")

    open_example(window, "Three points, by hand")
    written = window.explorers.open("written-out")
    wait_until(written.page.toPlainText)
    written.part.setFocus()
    keys(window, "Down")
    keys(window, "Down")
    wait_until(lambda: "cvxopt minimises" in written.page.toPlainText())
    grab(window, window.explorers.pane, folder / "tour-matrices.png", height=410)
    window.document.close()
    window.deleteLater()  # Qt can crash on a window that is left for Python's exit to destroy.
    QCoreApplication.sendPostedEvents(window, QEvent.Type.DeferredDelete)


def main(folder: Path) -> None:
    large_gamma = "--kernel", "rbf(gamma=100)", "--size", "720x500"
    render("Two moons", folder / "tour-large-gamma.png", *large_gamma)
    for name, (title, *options) in FIGURES.items():
        render(f"Figure: {title}", folder / f"figure-{name}.png", *options)
    render(
        "Two moons", folder / "sweep.gif", "--sweep", "gamma=0.1:30", "--frames", "20", "--size", "800x500"
    )
    with offscreen():
        grab_windows(folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else IMAGES)
