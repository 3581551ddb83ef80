"""The desktop application: the open document, the main window, and the features in it."""
