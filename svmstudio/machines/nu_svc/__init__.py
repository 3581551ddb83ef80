"""ν-SVC, the classifier that is set by a share of the points in place of C."""
