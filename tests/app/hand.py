"""Works a window as a user does, with real mouse and key events."""

import time

from PySide6.QtCore import QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT, CONTROL = (Qt.KeyboardModifier[f"{name}Modifier"] for name in ("No", "Shift", "Control"))


def wait_until(condition, timeout=120):
    """Run the event loop, asleep between events as in the product, until `condition()` holds.

    The timeout only ends a hang, so it is far longer than the busiest computer needs.
    """
    deadline = time.monotonic() + timeout
    alarm = QTimer(interval=5)
    alarm.start()
    QApplication.processEvents()
    while not condition():
        assert time.monotonic() < deadline, "The window never reached the awaited state."
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def settle(window):
    wait_until(lambda: window.settled)


def pixel(window, point):
    """Where `point`, in the data's units, is on the canvas."""
    return QPointF(*window.canvas.to_pixels([point])[0]).toPoint()


def click(window, point, button=LEFT, keys=PLAIN):
    QTest.mouseClick(window.canvas.viewport(), button, keys, pixel(window, point))


def press(window, point, button=LEFT, keys=PLAIN):
    QTest.mousePress(window.canvas.viewport(), button, keys, pixel(window, point))


def move(window, point):
    QTest.mouseMove(window.canvas.viewport(), pixel(window, point))


def release(window, point, button=LEFT):
    QTest.mouseRelease(window.canvas.viewport(), button, PLAIN, pixel(window, point))


def drag(window, *path, button=LEFT, keys=PLAIN):
    surface, (first, *rest) = window.canvas.viewport(), [pixel(window, point) for point in path]
    QTest.mousePress(surface, button, keys, first)
    for position in rest:
        QTest.mouseMove(surface, position)
    QTest.mouseRelease(surface, button, keys, rest[-1])


def wheel(window, position, notches):
    surface, turn = window.canvas.viewport(), QPoint(0, 120 * notches)
    place = QPointF(position), QPointF(surface.mapToGlobal(position))
    event = QWheelEvent(
        *place, QPoint(), turn, Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(surface, event)


def keys(window, sequence):
    QTest.keySequence(window.focusWidget() or window, QKeySequence(sequence))


def type_into(field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)


def click_header(table, column):
    header = table.horizontalHeader()
    middle = header.sectionViewportPosition(column) + header.sectionSize(column) // 2
    QTest.mouseClick(header.viewport(), LEFT, PLAIN, QPoint(middle, header.height() // 2))
