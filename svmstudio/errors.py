"""The one kind of error that users are meant to read."""


class Refusal(ValueError):
    """Input that svmstudio cannot use. The message names the cause and is shown as it is."""
