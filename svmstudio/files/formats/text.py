"""Bytes as text, and text as lines."""

import io
from collections.abc import Iterator

from svmstudio.errors import Refusal

# Files of numbers have too few letters to tell one legacy code page from another.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
BLOCK = 1 << 20


def decode(data: bytes) -> str:
    import chardet

    encoding = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    if encoding is None:
        raise Refusal("It is not text, nor in any other format that svmstudio reads.")
    return data.decode(encoding, "replace")


def lines_of(text: str) -> Iterator[str]:
    """Lines with any ending. In blocks, because a `StringIO` takes four bytes a character."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + BLOCK) + 1 or len(text)
        yield from io.StringIO(text[start:end], newline=None)
        start = end
