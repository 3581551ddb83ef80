"""Three classes or more: one classifier for each pair of them, and a vote."""
