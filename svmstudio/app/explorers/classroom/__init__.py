"""Things to do in front of a class."""
