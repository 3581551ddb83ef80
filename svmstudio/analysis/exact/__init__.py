"""The optimum of a small C-SVM in fractions, with no rounding anywhere."""
