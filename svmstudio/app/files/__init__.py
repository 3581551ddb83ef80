"""Everything in the window that reads or writes a file."""
