"""Takes lessons as a student does."""

from PySide6.QtTest import QTest

from svmstudio.lessons.library import library
from tests.app.hand import LEFT, wait_until


def calm(window):
    wait_until(lambda: window.settled and window.lessons.player.numbers.exact)


def push(button):
    assert button.isVisible() and button.isEnabled()
    QTest.mouseClick(button, LEFT)


def begin(window, title, step=0):
    window.lessons.open(next(listing.path for listing in library() if title in listing.title))
    while window.lessons.player.index < step:
        push(window.lessons.pane.next)
    calm(window)
    return window.lessons.pane
