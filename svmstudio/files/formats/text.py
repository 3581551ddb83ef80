"""Bytes as text, and text as lines."""

import io
from collections.abc import Iterator

from svmstudio.errors import Refusal

# Files of numbers have too few letters to tell one legacy code page from another.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
BLOCK = 1 << 20


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0).best()
    if match is None:
        raise Refusal("It is not in a format that svmstudio reads. If it is text, save it as UTF-8.")
    return str(match)


def lines_of(text: str) -> Iterator[str]:
    """Lines with any ending. In blocks, because a `StringIO` takes four bytes a character."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + BLOCK) + 1 or len(text)
        yield from io.StringIO(text[start:end], newline=None)
        start = end
