"""The one-class SVM, which draws a region round most of the points."""
