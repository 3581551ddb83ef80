"""Decides which of the ways in which a column's labels are written name the same class."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from svmstudio.common.wording import exact_text
from svmstudio.files.importing.spelling import NO_LABEL, fold, listed, to_number

Codes = NDArray[np.int32]
Similar = Literal["merge", "keep"]
MarkedMissing = Literal["missing", "class"]

MOST_LABELS = 200
MISSING = -1
GENOTYPE = re.compile(r"(?:([a-z])[/ ]?\1[; ]?)+")
# Other pairs of letters may be symbols, as Co and CO are.
SHORT_WORDS = frozenset({"no", "ok", "up", "on", "ja", "si", "sí", "sì", "да", "ne"})
# 05 and 3.10 are likelier to be names than ways to write 5 and 3.1, and a float cannot hold 17 digits.
NUMBER_AS_NAME = re.compile(r"0\d+|[1-9]\d*\.[1-9]0|\d{17,}")


@dataclass(frozen=True)
class Spelling:
    """One way in which a label is written."""

    text: str
    number: float
    """NaN if the text is not a number."""
    rows: int


@dataclass(frozen=True, eq=False)
class Classes:
    """A column read as labels."""

    names: tuple[str, ...]
    """The numbers in ascending order, then the sorted texts. Of two classes, the later is positive."""
    codes: Codes
    """Each row's index into `names`, or `MISSING`."""
    merged: Mapping[str, tuple[str, ...]] | None = None
    """The spellings of each class that has several."""
    similar: tuple[str, ...] = ()
    """Spellings that may or may not name one class."""
    marker: str = ""
    """A label such as NA that may name a class or mark a missing value."""

    def find(self, wanted: str) -> int | None:
        """The class with this name, or else the only one with a name like it."""
        for same in (str, to_number, fold):
            found = [index for index, name in enumerate(self.names) if same(name) == same(wanted)]
            if len(found) == 1:
                return found[0]
        return None

    def remarks(self) -> list[str]:
        groups = [f"{listed(list(spellings))} as {name}" for name, spellings in (self.merged or {}).items()]
        return [f"Read the labels {'; '.join(groups[:4])}{'; and so on' * (len(groups) > 4)}."] * bool(groups)


def read_classes(
    spellings: list[Spelling], codes: Codes, similar: Similar | None, na: MarkedMissing | None
) -> Classes:
    """Group the `spellings` into classes. `codes` gives each row's index into them.

    If neither the user nor the file settles it, similar labels stay apart and NA is a missing value.
    """
    marker = _doubtful_marker(spellings)
    alike: defaultdict[float | str, list[Spelling]] = defaultdict(list)
    for each in sorted(spellings, key=lambda each: -each.rows):
        if fold(each.text) not in NO_LABEL or (na == "class" and each.text):
            alike[fold(each.text) if math.isnan(each.number) else each.number].append(each)
    groups: dict[str, list[Spelling]] = {}
    doubted: tuple[str, ...] = ()
    for group in alike.values():
        one_class = _is_one_class(group)
        if one_class is None and len(alike) > 1:  # Two labels that are all there is must be two classes.
            doubted = doubted or tuple(sorted({_tidy(each.text) for each in group}))
        if len(group) == 1 or (one_class if similar is None else similar == "merge"):
            groups[_name(group[0])] = group
        else:
            for each in group:
                groups.setdefault(_tidy(each.text), []).append(each)
    # A bare "+" goes last, since as text it would sort before "-" and so become the negative class.
    names = sorted(
        groups, key=lambda name: (np.nan_to_num(groups[name][0].number, nan=np.inf), name == "+", name)
    )
    index_of = {each.text: index for index, name in enumerate(names) for each in groups[name]}
    merged = {name: tuple(each.text for each in groups[name]) for name in names if len(groups[name]) > 1}
    table = np.array([index_of.get(each.text, MISSING) for each in spellings], np.int32)
    return Classes(tuple(names), table[codes], merged, doubted, marker)


def _is_one_class(group: list[Spelling]) -> bool | None:
    """Whether spellings of one number, or of one text in any letter case, are a class. None if unsettled."""
    texts, number = {_tidy(each.text) for each in group}, group[0].number
    if len(texts) == 1:
        return True
    if not math.isnan(number):
        return True if number.is_integer() and not any(map(NUMBER_AS_NAME.fullmatch, texts)) else None
    word = fold(group[0].text)
    if GENOTYPE.fullmatch(word):
        return False
    is_word = sum(map(str.isalpha, word)) > 2 or word in SHORT_WORDS
    usual = all(text in (text.lower(), text.upper(), text.title(), text.capitalize()) for text in texts)
    return True if is_word and usual else None


def _doubtful_marker(spellings: list[Spelling]) -> str:
    """Find NA among EU and AS, Na among Mg and Ca, or null beside a single other label."""
    others = [each for each in spellings if fold(each.text) not in NO_LABEL]
    if not others or not all(math.isnan(each.number) for each in others):
        return ""
    for each in spellings:
        if fold(each.text) in ("na", "nan", "null") and each.text != "NaN":
            codes = each.text == "NA" and all(
                len(other.text) == 2 and other.text.isupper() for other in others
            )
            if codes or each.text.istitle() or (len(others) == 1 and each.rows > 1):
                return each.text
    return ""


def _name(spelling: Spelling) -> str:
    is_name = math.isnan(spelling.number) or NUMBER_AS_NAME.fullmatch(spelling.text)
    return unicodedata.normalize("NFC", spelling.text) if is_name else exact_text(spelling.number + 0.0)


def _tidy(text: str) -> str:
    """Remove the differences that nobody can see."""
    return " ".join(unicodedata.normalize("NFC", text).split())
