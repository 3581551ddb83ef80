"""Other ways to learn from the same points, to set beside the SVM."""
