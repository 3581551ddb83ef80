"""What the solution says about each point, as CSV and as LaTeX."""

import math
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any

from svmstudio.common.wording import one_line
from svmstudio.files.exports.data import CSV_ENCODING, as_text_cell, class_cells, coordinate_cells, delimited
from svmstudio.machines import ABSENT, LeaveOneOut, PointColumn, Trained
from svmstudio.scene import Scene

ROWS_ON_A_PAGE = 40
LATEX = {character: f"\\{character}" for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "−": "$-$",
    "×": r"$\times$",
    "≤": r"$\le$",
    "≥": r"$\ge$",
}
LATEX |= {sign: rf"\textsubscript{{{digit}}}" for digit, sign in enumerate("₀₁₂₃₄₅₆₇₈₉")}
# The Unicode name of λ is spelt "lamda".
LATEX |= {
    letter: f"$\\{name.capitalize() if letter.isupper() else name}$"
    for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
    for name in [unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")]
}


def table_text(
    scene: Scene,
    trained: Trained | None,
    loo: LeaveOneOut | None,
    rows: Iterable[int] | None = None,
    delimiter: str = ",",
) -> str:
    """Writes the given rows, or all, with every digit. A value that is not known yet is left empty."""
    header = ["point id", *map(as_text_cell, scene.axis_names), *_headings(scene, lambda c: c.name)]
    cells = _rows(scene, trained, loo, class_cells(scene))
    return delimited(header, cells if rows is None else (cells[row] for row in rows), delimiter)


def table_csv(scene: Scene, trained: Trained, loo: LeaveOneOut) -> bytes:
    return table_text(scene, trained, loo).encode(CSV_ENCODING)


def table_latex(scene: Scene, trained: Trained, loo: LeaveOneOut) -> bytes:
    """A table to \\input, which runs over pages where it must."""
    environment = "longtable" if len(scene) > ROWS_ON_A_PAGE else "tabular"
    header = ["$i$", *map(_escaped, [*scene.axis_names, *_headings(scene, lambda c: c.title)])]
    rows = _rows(scene, trained, loo, [*map(_escaped, scene.class_names)])
    numeric = (any(not isinstance(cell, str) for cell in column) for column in zip(*rows, strict=True))
    alignment = "".join("r" if is_number else "l" for is_number in numeric)
    description = scene.describe(trained)
    facts = [str(scene.model.kernel), *description.settings()]
    facts += [f"b = {description.subject.b:.6g}"] if description.has_one_f else []
    lines = [
        f"% {one_line(', '.join(facts))}",
        *[r"% Needs \usepackage{longtable}, and a second run to align the columns"]
        * (environment == "longtable"),
        rf"\begin{{{environment}}}{{{alignment}}}",
        r"\hline",
        " & ".join(header) + r" \\",
        r"\hline" + (r" \endhead" if environment == "longtable" else ""),
        *(" & ".join(map(_latex_cell, row)) + r" \\" for row in rows),
        r"\hline",
        rf"\end{{{environment}}}",
    ]
    return "".join(f"{line}\n" for line in lines).encode()


def _headings(scene: Scene, of: Callable[[PointColumn], str]) -> list[str]:
    kind = scene.kind
    return ["class"] * kind.labelled + [*map(of, kind.columns)]


def _rows(scene: Scene, trained: Trained | None, loo: LeaveOneOut | None, names: list[str]) -> list[tuple]:
    kind, description = scene.kind, trained and scene.describe(trained)
    columns: list[Iterable[object]] = [range(1, len(scene) + 1), *coordinate_cells(scene)]
    if kind.labelled:
        columns.append([names[index] for index in scene.classes.tolist()])
    words = ("right", "wrong") if kind.labelled else ("inside", "outside")

    def cell(column: PointColumn, value: Any) -> object:
        if isinstance(value, bool):
            return words[value]
        if isinstance(value, float):
            return "" if math.isnan(value) else value
        return "" if value == ABSENT else names[value] if column.of_classes else column.text(value)

    for column in kind.columns:
        values = description.values(column, loo) if description else None
        columns.append([""] * len(scene) if values is None else [cell(column, v) for v in values.tolist()])
    return list(zip(*columns, strict=True))


def _latex_cell(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    mantissa, _, exponent = (f"{value:.0f}" if 1e4 <= abs(value) < 1e9 else f"{value + 0.0:.4g}").partition(
        "e"
    )
    return rf"${mantissa} \times 10^{{{int(exponent)}}}$" if exponent else f"${mantissa}$"


def _escaped(text: str) -> str:
    return "".join(LATEX.get(c, c) for c in one_line(text))
