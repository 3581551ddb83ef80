"""Opens any file that svmstudio reads. The format is recognised from the content, not from the name."""

import io
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from svmstudio.common.errors import Refusal
from svmstudio.files.embedding import extract_scene, is_image
from svmstudio.files.importing.formats import arff, delimited, libsvm, matlab, matrices, unreadable
from svmstudio.files.importing.formats.text import decode
from svmstudio.files.importing.label_file import with_labels
from svmstudio.files.importing.orientation import has_points_in_columns, transposed
from svmstudio.files.importing.table import MAX_BYTES, Table, check_bytes
from svmstudio.files.scene_file import SUFFIX, decode_scene, looks_like_scene
from svmstudio.scene import Scene

OLD_EXCEL = b"\xd0\xcf\x11\xe0"
CONTROL, MOST_CONTROL_SHARE = re.compile(r"[\0-\x08\x0e-\x19]"), 0.04


def table_as_asked(table: Table, options: dict[str, Any], targets: bool) -> tuple[Table, dict[str, Any]]:
    """Apply the options `sheet`, `transpose` and `labels`. Return the table, and the options that remain.

    If the file of labels holds a regression's `targets`, they become the vertical coordinate.
    """
    rest = dict(options)
    sheet, transpose, labels = (rest.pop(name, None) for name in ("sheet", "transpose", "labels"))
    if sheet is not None:
        table = table.on_sheet(str(sheet))
    if has_points_in_columns(table) if transpose is None else transpose:
        table = transposed(table)
    if labels is not None:
        wanted = rest.pop("y" if targets and rest.get("y") else "label", None)
        table = with_labels(table, open_labels(labels), None if wanted is None else str(wanted))
        if targets:
            table, rest["y"] = replace(table, label=None), len(table.columns)
    return table, rest


def open_labels(path: str | os.PathLike[str]) -> Table:
    if isinstance(opened := open_file(path), Scene):
        raise Refusal(f"{Path(path).name} holds a scene, and not a list of labels.")
    return opened


def open_file(path: str | os.PathLike[str]) -> Scene | Table:
    """Return a scene for a scene file or an exported image, and a table for a data file."""
    name = Path(path).name or str(path)
    try:
        with open(path, "rb") as file:
            check_bytes(os.fstat(file.fileno()).st_size)
            data = file.read(MAX_BYTES + 1)  # A pipe has no size to ask for.
            check_bytes(len(data))
    except OSError as error:
        raise Refusal(f"Cannot open {path}: {error.strerror or error}.") from None
    except Refusal as refusal:
        raise Refusal(f"Cannot open {name}. {refusal}") from None
    return open_bytes(data, name)


def open_bytes(data: bytes, name: str) -> Scene | Table:
    if looks_like_scene(data):
        return decode_scene(data, name)
    if is_image(data):
        return extract_scene(data, name)
    try:
        check_bytes(len(data))
        table = _read_table(data)
    except Refusal as refusal:
        cause = "It is damaged, or is not a scene." if name.lower().endswith(SUFFIX) else refusal
        raise Refusal(f"Cannot open {name}. {cause}") from None
    return replace(table, name=name, other_sheets=tuple(replace(t, name=name) for t in table.other_sheets))


def _read_table(data: bytes) -> Table:
    unreadable.refuse_known(data)
    if data.startswith(b"PK\3\4"):
        return _read_archive(data)
    if data.startswith(OLD_EXCEL):
        from svmstudio.files.importing.formats import spreadsheet

        return spreadsheet.read(data)
    if data.startswith(b"\x93NUMPY"):
        return matrices.read_numpy(data)
    if matlab.recognises(data):
        return matlab.read(data)
    text = decode(data)
    start = text[:10_000].rstrip("\0")
    if len(CONTROL.findall(start)) > MOST_CONTROL_SHARE * len(start):
        raise Refusal("It is not text, nor in any other format that svmstudio reads.")
    text = text.replace("\0", "")  # Exports of fixed width pad their cells with it.
    if matlab.is_octave_text(text):
        return matlab.read_octave_text(text)
    for known in (arff, libsvm):
        if known.recognises(text):
            return known.read(text)
    return delimited.read(text)


def _read_archive(data: bytes) -> Table:
    import zipfile
    import zlib

    from svmstudio.files.importing.formats import spreadsheet

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_bytes(sum(member.file_size for member in archive.infolist()), " when unpacked")
            if damaged := archive.testzip():  # This also catches a member that understates its size.
                raise zipfile.BadZipFile(f"{damaged} fails its checksum")
            names = archive.namelist()
            spreadsheet.check_extent(archive)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, UnicodeError) as error:
        raise Refusal(f"It is damaged ({error}).") from None
    if any(name.endswith(".npy") for name in names):
        return matrices.read_numpy(data)
    if "content.xml" in names or any(name.lower().startswith("xl") for name in names):
        return spreadsheet.read(data)
    raise Refusal("It is a zip archive, but not a workbook. Unpack it first.")
