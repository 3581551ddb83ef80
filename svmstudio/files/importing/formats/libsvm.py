"""LIBSVM and svmlight: a label, then index:value pairs, with zeros left out."""

import math
import re
from array import array
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from svmstudio.common.errors import Refusal
from svmstudio.files.importing.column_reader import Row, read_rows
from svmstudio.files.importing.formats.text import lines_of
from svmstudio.files.importing.spelling import looks_numeric, quoted
from svmstudio.files.importing.table import MAX_COLUMNS, Column, Table, check_shape

START = re.compile(r"\s*(?!\d+[-/.]\d+[-/.]\d)[^\s:,;]+\s+(qid:\d+\s+)?\d+:[^\s:]+(\s+\d+:|\s*(#|$))")


def recognises(text: str) -> bool:
    lines = (line for line in lines_of(text[:100_000]) if len(line.partition("#")[0].split()) > 1)
    matches = [bool(START.match(line)) for line in islice(lines, 50)]
    return any(matches) and 2 * sum(matches) >= len(matches)


def read(text: str) -> Table:
    """The features in order, then the label."""
    counts, indices, values = array("i"), array("H"), array("d")

    def labels() -> Iterator[Row]:
        for number, line in enumerate(lines_of(text), 1):
            words = line.partition("#")[0].split()
            is_title = words and not counts and not looks_numeric(words[0]) and not START.match(line)
            if not words or is_title:
                continue
            if ":" in words[0]:
                raise Refusal(f"Line {number} starts with {quoted(words[0])}, where its label should be.")
            pairs = _pairs(words[1:], number)
            counts.append(len(pairs))
            indices.extend(pairs)
            values.extend(pairs.values())
            yield number, words[:1]

    table = read_rows(labels(), ["label"])
    columns = np.frombuffer(indices, np.uint16)
    first = int(columns.min(initial=1))
    width = int(columns.max(initial=1)) + 1 - first
    check_shape(len(table), width)
    features = np.zeros((width, len(table)))
    features[columns - first, np.repeat(np.arange(len(table), dtype=np.int32), counts)] = values
    named = [Column(f"feature {index}", row) for index, row in enumerate(features, first)]
    return replace(table, columns=(*named, *table.columns), label=width, sparse=True)


def _pairs(words: list[str], line: int) -> dict[int, float]:
    pairs: dict[int, float] = {}
    for word in words:
        key, _, written = word.partition(":")
        if key == "qid":
            continue
        try:
            index, value = int(key), float(written)
        except ValueError:
            if written != "?":
                raise Refusal(f"Line {line} has {quoted(word)} where index:number should be.") from None
            index, value = int(key) if key.isdecimal() else -1, math.nan
        if not 0 <= index < MAX_COLUMNS:
            raise Refusal(f"Line {line} has the index {quoted(key)}; indices must be below {MAX_COLUMNS:,}.")
        if index in pairs:
            raise Refusal(f"Line {line} gives feature {index} twice.")
        pairs[index] = value
    return pairs
