"""Reads and writes an explorer's controls by name, so that a lesson's step can set them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QAbstractButton, QComboBox, QSlider, QSpinBox, QWidget

from svmstudio.app.widgets.parameter_control import ParameterControl
from svmstudio.common.errors import Refusal


@dataclass(frozen=True)
class Setting:
    """Its value is text, a number, true or false."""

    read: Callable[[], Any]
    write: Callable[[Any], object]
    changed: SignalInstance | None = None


@runtime_checkable
class OwnSetting(Protocol):
    def setting(self) -> Setting: ...


def settings_in(parent: QWidget) -> Iterator[tuple[str, Setting]]:
    """Find the controls inside `parent`. Each goes by its accessible name, or else by its text."""
    for widget in parent.children():
        if not isinstance(widget, QWidget):
            continue
        if not (setting := _setting_of(widget)):
            yield from settings_in(widget)
        elif name := widget.accessibleName() or widget.property("text"):
            yield name, setting


def restore(settings: Mapping[str, Setting], defaults: Mapping[str, Any], values: Mapping[str, Any]) -> None:
    """Give every setting its value in `values`, or else its default. Refuse those that do not suit."""
    unsuitable = [name for name in values if name not in settings]
    for name, setting in settings.items():
        value = values.get(name, defaults[name])
        if isinstance(value, str) != isinstance(defaults[name], str):
            unsuitable.append(name)
        elif value != setting.read():
            try:
                setting.write(value)
            except (ValueError, TypeError, OverflowError, Refusal):
                unsuitable.append(name)
    if unsuitable:
        name = unsuitable[0]
        wanted = f"“{name[:40]}” to “{str(values.get(name))[:40]}”"
        raise Refusal(
            f"This explorer cannot set {wanted}. Its settings are: {', '.join(settings) or 'none'}."
        )


def _setting_of(widget: QWidget) -> Setting | None:
    match widget:
        case OwnSetting():
            return widget.setting()
        case QComboBox():
            return _of_list(widget)
        case QAbstractButton() if widget.isCheckable():
            return Setting(widget.isChecked, lambda on: widget.setChecked(bool(on)), widget.toggled)
        case QSlider() | QSpinBox():
            return Setting(widget.value, lambda value: widget.setValue(int(value)), widget.valueChanged)
        case ParameterControl():
            return Setting(lambda: widget.value, widget.enter, widget.field.textChanged)
    return None


def _of_list(box: QComboBox) -> Setting:
    """An entry goes by its data, written as text, so that its wording is free to change."""

    def name(index: int) -> str:
        return "" if box.itemData(index) is None else str(box.itemData(index))

    def choose(wanted: str) -> None:
        box.setCurrentIndex([name(index) for index in range(box.count())].index(wanted))

    return Setting(lambda: name(box.currentIndex()), choose, box.currentIndexChanged)
