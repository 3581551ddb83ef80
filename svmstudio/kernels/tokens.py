"""Splits a kernel's written form into names, numbers and signs that remember where they stand."""

import re
from typing import NamedTuple

from svmstudio.common.wording import one_line
from svmstudio.kernels.parameters import KernelError

TOKEN = re.compile(
    r"(?P<number>([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?)|(?P<name>[^\W\d]\w*)|(?P<sign>\*\*|\S)"
)
# As they are printed in books, and pasted from there.
SPELLINGS = {"^": "**", "−": "-", "–": "-", "×": "*", "·": "*", "γ": "gamma"}
EXCERPT = 32


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


class ExpressionError(KernelError):
    """A mistake at source[start:end]. Its text shows the place with carets; `reason` is the bare cause."""

    def __init__(self, reason: str, source: str, start: int, end: int) -> None:
        super().__init__(reason, source, start, end)
        self.reason, self.source, self.start, self.end = reason, source, start, end

    def __str__(self) -> str:
        first, last = max(0, self.start - EXCERPT), min(self.end, self.start + EXCERPT)
        shown = one_line(self.source[first : last + EXCERPT])
        carets = " " * (self.start - first) + "^" * max(1, last - self.start)
        return f"{self.reason}\n  {shown}\n  {carets}"


def tokenize(source: str) -> list[Token]:
    """The last token, of the kind "end", is empty."""
    tokens = [
        Token(match.lastgroup or "", SPELLINGS.get(match[0], match[0].lower()), *match.span())
        for match in TOKEN.finditer(source)
    ]
    end = tokens[-1].end if tokens else 0
    return [*tokens, Token("end", "", end, end)]
