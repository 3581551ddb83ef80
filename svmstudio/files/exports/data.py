"""The points alone, in forms that read back as the same points in the same classes."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import pairwise

from svmstudio.common.dates import date_text
from svmstudio.common.wording import exact_text
from svmstudio.files.importing.choice import prefixes_for
from svmstudio.files.importing.spelling import NO_LABEL, fold, is_blank, looks_numeric, to_number
from svmstudio.machines import needs_labels
from svmstudio.scene import Scene
from svmstudio.scene.edits import with_test

CSV_ENCODING = "utf-8-sig"  # Excel needs the byte-order mark to read UTF-8.


def data_csv(scene: Scene) -> bytes:
    """Write all the points. Any that are held out as test data come last."""
    scene = with_test(scene, None)
    if not needs_labels(scene.model.machine) and len(scene) in scene.class_sizes:
        return delimited(
            [*map(as_text_cell, scene.axis_names)], zip(*coordinate_cells(scene), strict=True)
        ).encode(CSV_ENCODING)
    labels = _labels(scene)
    header = [*map(as_text_cell, scene.axis_names), "class"]
    rows = zip(*coordinate_cells(scene), (labels[index] for index in scene.classes.tolist()), strict=True)
    return delimited(header, rows).encode(CSV_ENCODING)


def data_libsvm(scene: Scene) -> bytes:
    """Zeros are written too, so that a coordinate that is 0 throughout is not lost."""
    scene = with_test(scene, None)
    if scene.machine.predicts_heights:
        return "".join(f"{y!r} 1:{x!r}\n" for x, y in scene.points.tolist()).encode()
    labels = ("-1", "+1") if len(scene.class_names) == 2 else range(1, len(scene.class_names) + 1)
    rows = zip(scene.classes.tolist(), scene.points.tolist(), strict=True)
    return "".join(f"{labels[label]} 1:{x!r} 2:{y!r}\n" for label, (x, y) in rows).encode()


def delimited(header: Sequence[str], rows: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerow(header)
    writer.writerows(rows)
    return text.getvalue()


def as_text_cell(name: str) -> str:
    """`name`, behind an apostrophe where it could be taken for a formula, a number or a comment."""
    is_plain = (
        name[:1].isalpha() or name[:1] in ("(", "[") or (name[:1].isdigit() and not looks_numeric(name))
    )
    return name if is_plain and not is_blank(name) and name[1:2] != "#" else f"'{name}"


def coordinate_cells(scene: Scene) -> list[list[float] | list[str]]:
    """The two columns of coordinates, with dates written as dates."""
    columns = zip(scene.points.T.tolist(), scene.date_axes, strict=True)
    return [[*map(date_text, values)] if are_dates else values for values, are_dates in columns]


def class_cells(scene: Scene) -> list[str]:
    """Each class's name as a spreadsheet cell: a number as a number, and text as text."""
    return [_as_number(name) or as_text_cell(name) for name in scene.class_names]


def _labels(scene: Scene) -> list[str]:
    """Labels are the class names if those read back in the same order. Otherwise each gets its number."""
    cells = class_cells(scene)
    if scene.class_names == Scene.class_names:
        return cells
    if all(map(_as_number, cells)):
        in_order = all(to_number(low) < to_number(high) for low, high in pairwise(cells))
    else:
        plain = all(cell[0].isalpha() and fold(cell) not in NO_LABEL for cell in cells)
        in_order = plain and cells == sorted(cells) and len(set(map(fold, cells))) == len(cells)
    if in_order and all(scene.class_sizes):
        return cells
    return [prefix + name for prefix, name in zip(prefixes_for(len(cells)), scene.class_names, strict=True)]


def _as_number(name: str) -> str:
    text = exact_text(to_number(name))
    return text if text == name.replace("−", "-").removeprefix("+") and text != "nan" else ""
