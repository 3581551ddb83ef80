"""The C-SVM, with a hard margin, the hinge or the quadratic hinge. ν-SVC and the vote build on it."""
