"""The gallery of lessons, examples and explorers."""
