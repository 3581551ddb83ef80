"""Keys are written as on Windows and Linux, and shown under the names that the platform gives them."""

import re

from PySide6.QtGui import QKeySequence

MODIFIERS = re.compile(r"\b((?:(?:Ctrl|Shift|Alt)\+)*(?:Ctrl|Shift|Alt))\b(\+(?=\S))?")


def native_name(shortcut: str) -> str:
    """Return a shortcut such as "Ctrl+Shift+Z" as the platform's menus show it."""
    return QKeySequence(shortcut).toString(QKeySequence.SequenceFormat.NativeText)


def with_native_keys(text: str) -> str:
    """Rename the modifier keys in a sentence. On a Mac, "Ctrl+Z" becomes "⌘Z" and "Ctrl-drag" "⌘-drag"."""

    def renamed(match: re.Match[str]) -> str:
        # Qt names modifiers only together with a key.
        prefix = native_name(f"{match[1]}+A").removesuffix("A")
        return prefix if match[2] else prefix.removesuffix("+")

    return MODIFIERS.sub(renamed, text)
