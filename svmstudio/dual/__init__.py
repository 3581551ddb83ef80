"""The dual problem that every machine is written as, and its solver.

Read `problem`, `qp`, `certificate` and `solve`, in that order. The subfolders hold the numerical methods.
"""
