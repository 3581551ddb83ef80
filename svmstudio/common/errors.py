"""The errors that users are meant to read."""


class Refusal(ValueError):
    """Input that svmstudio cannot use. The message names the cause and is shown as it is."""


class NoSolution(Refusal):
    """The input is well formed, but there is no certified optimum to give."""
