"""Copies rows of the points table to the clipboard."""

from PySide6.QtCore import QObject

from svmstudio.app.document import Document


class RowCopier(QObject):
    def __init__(self, document: Document) -> None:
        super().__init__(document)

    def copy(self) -> None:
        raise NotImplementedError
