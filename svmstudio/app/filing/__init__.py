"""Everything in the window that reads or writes a file, apart from images."""

from svmstudio.app.filing.filing import Filing

__all__ = ["Filing"]
