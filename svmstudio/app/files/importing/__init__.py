"""The dialog that picks a data file's columns and classes."""
