"""Reads the project's JSON files, each of which names its format and version."""

from collections.abc import Callable
from typing import Annotated, TypeVar

import msgspec

from svmstudio.common.errors import Refusal

MAKER = "svmstudio "
FORMATS = (f"{MAKER}scene", f"{MAKER}lesson")


class Header(msgspec.Struct):
    """The fields that every version has, so that a file from a newer release can be recognised."""

    format: str
    version: Annotated[int, msgspec.Meta(ge=1)]


File = TypeVar("File", bound=Header)
Value = TypeVar("Value")


def decode_versioned(
    data: bytes, name: str, newest: Header, schema: type[File], convert: Callable[[File], Value]
) -> Value:
    """Check the format and version, parse `data` by `schema`, and convert it. Messages use `name`."""
    kind = newest.format.removeprefix(MAKER)
    try:
        text = data.decode("utf-8-sig")
        header = msgspec.json.decode(text, type=Header)
        if header.format not in FORMATS:
            raise Refusal(f"its format is {header.format[:40]!r}, not {newest.format!r}")
        if header.format == newest.format and header.version <= newest.version:
            return convert(msgspec.json.decode(text, type=schema))
    except (ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise Refusal(f"{name} is damaged, or is not a {kind}: {str(error).rstrip('.')}.") from None
    if header.format != newest.format:
        other = header.format.removeprefix(MAKER)
        raise Refusal(f"{name} is a {other}, not a {kind}. To open it in the window, run: svmstudio FILE")
    raise Refusal(
        f"{name} was saved by a newer svmstudio (format version {header.version}; "
        f"this one reads up to {newest.version}). Update svmstudio to open it."
    )
