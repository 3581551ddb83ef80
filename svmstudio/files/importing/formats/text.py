"""Decodes a file's bytes, and splits the text into lines."""

import io
import re
from collections.abc import Iterator
from itertools import chain

from svmstudio.common.errors import Refusal
from svmstudio.files.importing.table import MAX_LINE

BLOCK = 1 << 16
LINE_END = re.compile(r"\r\n?|\n")


def decode(data: bytes) -> str:
    import chardet

    return data.decode(chardet.detect(data, max_bytes=len(data) + 1)["encoding"] or "utf-8", "replace")


def lines_of(text: str) -> Iterator[str]:
    """Iterate over the lines, whether they end in LF, CR or CRLF."""
    return chain.from_iterable(_blocks(text))


def _blocks(text: str) -> Iterator[io.StringIO]:
    """Whole lines, a block at a time, because a `StringIO` takes four bytes a character."""
    start = 0
    while start < len(text):
        found = LINE_END.search(text, start + BLOCK)
        end = found.end() if found else len(text)
        if end - start > BLOCK + MAX_LINE:
            raise Refusal(f"It has a line longer than the limit of {MAX_LINE:,} characters.")
        yield io.StringIO(text[start:end], newline=None)
        start = end
