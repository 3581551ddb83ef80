"""Parses numbers and missing values in the many ways in which people write them."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Literal

from svmstudio.common.dates import looks_like_date
from svmstudio.common.wording import shortened

Mark = Literal[".", ","]
MARKS: tuple[Mark, Mark] = (".", ",")

NO_LABEL = frozenset({"", "?", "na", "n/a", "n.a.", "nan", "null", "#n/a", "<na>", "<null>", "~"})
# These can name a class, but never a coordinate.
NO_NUMBER = NO_LABEL | {"-", "--", "–", "—", ".", "none", "missing", "-nan"}

_PLAIN_SIGNS = str.maketrans("−–－＋．，’\N{NBSP}\N{NNBSP}\N{THIN SPACE}", "---+.,'   ")
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{other} ']\d{{3}})+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][+-]?\d+)?"
    )
    for mark, other in (MARKS, MARKS[::-1])
}
_TO_PLAIN = {mark: str.maketrans(mark, ".", f"{other} '") for mark, other in (MARKS, MARKS[::-1])}
_UNIT = re.compile(r"^[+-]?([$€£¥])|[\d ]([$€£¥%°]|°?[^\W\d_]{1,4}(?:/[^\W\d_]{1,3})?)$")


def to_number(text: str, mark: Mark = ".", unit: str = "") -> float:
    """`text` as a finite number with the decimal `mark`, or NaN."""
    if unit:
        text = text.replace(unit, "", 1)
    if not text.isascii():
        text = text.translate(_PLAIN_SIGNS)
    text = text.strip()
    if not _NUMBER[mark].fullmatch(text):
        return math.nan
    number = float(text.translate(_TO_PLAIN[mark]))
    return number if math.isfinite(number) else math.nan


def unit_of(text: str) -> str:
    """The currency or short unit that is attached to the number in `text`, if any."""
    found = _UNIT.search(text.strip())
    return found[1] or found[2] if found else ""


def marks_that_read(text: str, unit: str = "") -> list[Mark]:
    return [mark for mark in MARKS if not math.isnan(to_number(text, mark, unit))]


def looks_numeric(text: str) -> bool:
    return bool(_NUMBER["."].fullmatch(text) or marks_that_read(text, unit_of(text)))


def is_coordinate(text: str) -> bool:
    return looks_numeric(text) or looks_like_date(text)


def is_blank(text: str) -> bool:
    """Whether `text` stands for a missing number."""
    return text.strip().lower() in NO_NUMBER


def proven_mark(cells: Iterable[str], unit: str) -> Mark | None:
    """The decimal mark of most cells that can be read in only one way."""
    votes = Counter(marks[0] for cell in cells if len(marks := marks_that_read(cell, unit)) == 1)
    return votes.most_common(1)[0][0] if votes else None


def fold(name: str) -> str:
    """Normalise a name for comparison, ignoring letter case, spacing and Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def quoted(text: str) -> str:
    """A user's text, short and on one line, for a message."""
    return repr(shortened(text, 40))


def listed(names: list[str], most: int = 20) -> str:
    shown = [name if name.isprintable() and len(name) <= 90 else quoted(name) for name in names[:most]]
    return ", ".join(shown) + (f" and {len(names) - most:,} more" if len(names) > most else "")
