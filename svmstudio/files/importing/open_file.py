"""Opens any file that svmstudio reads. The format is recognised from the content, not from the name."""

import io
import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from svmstudio.common.errors import Refusal
from svmstudio.files.embedding import extract_scene, is_image
from svmstudio.files.importing.choice import Imported, import_table
from svmstudio.files.importing.column_choice import ImportOptions, suggest
from svmstudio.files.importing.formats import arff, delimited, libsvm, matrices
from svmstudio.files.importing.formats.text import decode
from svmstudio.files.importing.spelling import Mark
from svmstudio.files.importing.table import MAX_BYTES, Table, check_bytes, listed
from svmstudio.files.scene_file import SUFFIX, decode_scene, looks_like_scene
from svmstudio.scene import Scene

DECIMAL_MARKS: dict[str, Mark] = {"point": ".", "comma": ","}
OLD_EXCEL = b"\xd0\xcf\x11\xe0"
PICKLE = (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05")
UNREADABLE = {
    (b"%PDF",): "It is a PDF. Only exported PNG and SVG images carry their scene.",
    (b"\xff\xd8\xff", b"GIF8"): "It is a picture. Only exported PNG and SVG images carry their scene.",
    (b"\x1f\x8b", b"BZh91AY", b"\xfd7zXZ", b"7z\xbc\xaf"): "It is compressed. Unpack it first.",
    PICKLE: "It is a pickle, which could run code. Save it as CSV.",
    (b"PAR1", b"\x89HDF"): "Parquet and HDF5 are not read. Save the data as CSV.",
    (b"<!DOCTYPE", b"<!doctype", b"<html"): "It is a web page. Download the raw file instead.",
}


def load_scene(path: str | os.PathLike[str], needs_labels: bool = True, **options: Any) -> Imported:
    """Load a scene for the command line or the API, and refuse it if anything would have to be guessed.

    The `options` are `sheet` and the fields of `ImportOptions`.
    """
    given = {name: value for name, value in options.items() if value is not None}
    opened = open_file(path)
    if isinstance(opened, Scene):
        if given:
            raise Refusal(f"--{next(iter(given))} is for data files, and {path} holds a scene.")
        return Imported(opened, ())
    remarks = []
    if "sheet" in given:
        opened = opened.on_sheet(str(given.pop("sheet")))
    elif opened.other_sheets:
        others = listed([table.sheet for table in opened.other_sheets])
        remarks.append(f"Read the sheet {opened.sheet}; --sheet chooses another ({others}).")
    if "decimal" in given:
        if given["decimal"] not in DECIMAL_MARKS:
            raise Refusal(f"The decimal mark is {' or '.join(DECIMAL_MARKS)}, not {given['decimal']!r}.")
        given["decimal"] = DECIMAL_MARKS[given["decimal"]]
    given |= {name: str(given[name]) for name in ("x", "y", "label", "positive", "negative") if name in given}
    if not isinstance(given.get("classes", ""), str):
        given["classes"] = tuple(map(str, given["classes"]))
    suggestion = suggest(opened, ImportOptions(**given), needs_labels)
    if suggestion.questions:
        raise Refusal("\n".join(suggestion.questions))
    imported = import_table(opened, suggestion.choice)
    return Imported(imported.scene, (*remarks, *imported.remarks))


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
    for signatures, reason in UNREADABLE.items():
        if data.startswith(signatures):
            raise Refusal(reason)
    if data.startswith(b"PK\3\4"):
        return _read_archive(data)
    if data.startswith(OLD_EXCEL):
        from svmstudio.files.importing.formats import spreadsheet

        return spreadsheet.read(data)
    if data.startswith(b"\x93NUMPY"):
        return matrices.read_numpy(data)
    if data.startswith(b"MATLAB") and data[126:128] in (b"IM", b"MI"):
        from svmstudio.files.importing.formats import matlab

        return matlab.read(data)
    text = decode(data)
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
