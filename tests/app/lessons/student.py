"""Takes lessons as a student does."""

from PySide6.QtTest import QTest

from tests.app.hand import LEFT, wait_until


def calm(window):
    wait_until(lambda: window.settled and window.lessons.player.numbers.exact)


def push(button):
    assert button.isVisible() and button.isEnabled()
    QTest.mouseClick(button, LEFT)


def menu_entry(window, title):
    menu = window.commands.menus["lessons"]
    menu.aboutToShow.emit()
    return next(action for action in menu.actions() if title in action.text())


def begin(window, title, step=0):
    menu_entry(window, title).trigger()
    while window.lessons.player.index < step:
        push(window.lessons.pane.next)
    calm(window)
    return window.lessons.pane
