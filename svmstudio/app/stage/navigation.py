"""Moves the view with the mouse's wheel or a touchpad."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QInputDevice, QNativeGestureEvent, QWheelEvent

from svmstudio.figure.canvas.canvas import Canvas

ZOOM_PER_NOTCH = 1.2
NOTCH, PIXELS_PER_NOTCH = 120, 60
"""Qt counts the turn of a wheel in eighths of a degree."""
LEAST_PINCH = 0.1


def follow_wheel(canvas: Canvas, event: QWheelEvent) -> None:
    """A wheel zooms, and two fingers pan. Windows reports a pinch as a wheel that turns with Ctrl held."""
    # Only fingers give a scroll phases. Some drivers give none, but say that they are a touchpad.
    fingers = (
        event.phase() != Qt.ScrollPhase.NoScrollPhase
        or event.deviceType() == QInputDevice.DeviceType.TouchPad
    )
    if fingers and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
        pixels = event.pixelDelta()
        step = event.angleDelta() * (PIXELS_PER_NOTCH / NOTCH) if pixels.isNull() else pixels
        canvas.pan(step.x(), step.y())
    else:
        canvas.zoom(ZOOM_PER_NOTCH ** (event.angleDelta().y() / NOTCH), event.position())


def follow_native_gesture(canvas: Canvas, event: QNativeGestureEvent) -> None:
    match event.gestureType():
        case Qt.NativeGestureType.ZoomNativeGesture:
            canvas.zoom(max(1 + event.value(), LEAST_PINCH), event.position())
        case Qt.NativeGestureType.PanNativeGesture:
            canvas.pan(event.delta().x(), event.delta().y())
        case Qt.NativeGestureType.SmartZoomNativeGesture:
            canvas.fit()
