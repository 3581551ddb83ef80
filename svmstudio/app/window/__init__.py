"""The main window, which puts the parts together, with its toolbar, status bar and menus."""
