"""The explorers that ask whether the machine will generalise."""
