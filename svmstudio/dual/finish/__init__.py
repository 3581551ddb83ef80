"""The exact finish: an active-set method that turns a nearly optimal α into an exact one."""
