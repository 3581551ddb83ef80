"""Takes a lesson in the window, and makes one."""
