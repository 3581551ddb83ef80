"""Small things that every other package uses."""
