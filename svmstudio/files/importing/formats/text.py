"""Decodes a file's bytes, and splits the text into lines."""

import io
import re
from collections.abc import Iterator
from itertools import chain

from svmstudio.common.errors import Refusal
from svmstudio.files.importing.table import MAX_LINE

# Unicode, and the widespread code pages that Excel saves. A table has too few letters to choose among all.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp932", "cp949", "gb18030", "big5"),
)
BLOCK = 1 << 16
LINE_END = re.compile(r"\r\n?|\n")


def decode(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)
    return data.decode(found["encoding"] or "utf-8", "replace")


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
