"""What the solution says about each point, as CSV and as LaTeX."""

import unicodedata
from collections.abc import Iterable, Iterator

from svmstudio.arrays import Mask
from svmstudio.files.exports.data import CSV_ENCODING, as_text_cell, class_cells, delimited
from svmstudio.scene import Scene
from svmstudio.solver import Role, Solution

ROLE_NAMES = {
    Role.BEYOND_MARGIN: "beyond margin",
    Role.NOT_NEEDED: "not needed",
    Role.ON_MARGIN: "on margin",
    Role.OUTLIER: "outlier",
    Role.MISCLASSIFIED: "misclassified",
}
ROWS_ON_A_PAGE = 40
LATEX = {character: f"\\{character}" for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "−": "$-$",
    "≤": r"$\le$",
    "≥": r"$\ge$",
}
LATEX |= {sign: rf"\textsubscript{{{digit}}}" for digit, sign in enumerate("₀₁₂₃₄₅₆₇₈₉")}
# Unicode spells it "lamda".
LATEX |= {
    letter: f"$\\{name.capitalize() if letter.isupper() else name}$"
    for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
    for name in [unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")]
}


def table_text(
    scene: Scene,
    solution: Solution | None,
    loo_errors: Mask | None,
    rows: Iterable[int] | None = None,
    delimiter: str = ",",
) -> str:
    """The given rows, or all, with every number in full. What is not known yet is left empty."""
    names = ["point id", *map(as_text_cell, scene.axis_names), "class", "alpha", "slack", "yf", "role", "LOO"]
    cells = list(_rows(scene, solution, loo_errors, class_cells(scene)))
    return delimited(names, cells if rows is None else (cells[row] for row in rows), delimiter)


def table_csv(scene: Scene, solution: Solution, loo_errors: Mask) -> bytes:
    return table_text(scene, solution, loo_errors).encode(CSV_ENCODING)


def table_latex(scene: Scene, solution: Solution, loo_errors: Mask) -> bytes:
    """A table to \\input, which runs over pages where it must."""
    environment = "longtable" if len(scene) > ROWS_ON_A_PAGE else "tabular"
    packages = "booktabs,longtable" if environment == "longtable" else "booktabs"
    header = ["$i$", *map(_escaped, scene.axis_names), "class", r"$\alpha_i$", r"$\xi_i$", "$y_i f(x_i)$"]
    rows = _rows(scene, solution, loo_errors, [*map(_escaped, scene.class_names)])
    lines = [
        f"% {scene.model.kernel}, C = {scene.model.cost:g}, b = {solution.b:.6g}",
        rf"% Needs \usepackage{{{packages}}}",
        rf"\begin{{{environment}}}{{rrrlrrrll}}",
        r"\toprule",
        " & ".join([*header, "role", "LOO"]) + r" \\",
        r"\midrule" + (r" \endhead" if environment == "longtable" else ""),
        *(" & ".join(map(_latex_cell, row)) + r" \\" for row in rows),
        r"\bottomrule",
        rf"\end{{{environment}}}",
    ]
    return "".join(f"{line}\n" for line in lines).encode()


def _rows(
    scene: Scene, solution: Solution | None, loo_errors: Mask | None, names: list[str]
) -> Iterator[tuple]:
    unknown = [""] * len(scene)
    solved = [unknown] * 4
    if solution:
        solved = [column.tolist() for column in (solution.alpha, solution.slack, solution.functional_margins)]
        solved.append([ROLE_NAMES[role] for role in solution.roles.tolist()])
    return zip(
        range(1, len(scene) + 1),
        *scene.points.T.tolist(),
        (names[index] for index in scene.classes.tolist()),
        *solved,
        unknown if loo_errors is None else ("wrong" if wrong else "right" for wrong in loo_errors),
        strict=True,
    )


def _latex_cell(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    mantissa, _, exponent = (f"{value:.0f}" if 1e4 <= abs(value) < 1e9 else f"{value + 0.0:.4g}").partition(
        "e"
    )
    return rf"${mantissa} \times 10^{{{int(exponent)}}}$" if exponent else f"${mantissa}$"


def _escaped(text: str) -> str:
    return "".join(LATEX.get(c, c) if c.isprintable() else " " for c in text)
