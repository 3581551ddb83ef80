"""The parts of the window that play a lesson and that edit one."""
