"""The Gram matrix: its spectrum, a low-rank factor of it, and the test that it is positive semidefinite."""
