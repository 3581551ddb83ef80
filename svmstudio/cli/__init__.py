"""The command line, with one file for each command that works on a scene."""
