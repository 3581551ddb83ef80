"""Lines, formulas and tables, written once and given as HTML or as LaTeX.

A formula is Unicode, with _{…} and ^{…} for scripts, \\mathrm{…} for a function's name, and \\frac{…}{…}
and \\sqrt{…} around whole numbers. None of it is ever a user's text.
"""

import html
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from svmstudio.analysis.exact.arithmetic import in_lowest_terms
from svmstudio.common.surd import Surd
from svmstudio.common.wording import SUPERSCRIPTS, number
from svmstudio.kernels.algebra.composite import SUBSCRIPTS

DIGITS = 6
UNBROKEN = 30
"""A formula of up to this many characters stays on one line."""
LARGEST_WHOLE = 10**7
CELL_STYLE = "text-align: right; white-space: pre; padding: 1px 4px 1px 18px"
NAME_OR_VARIABLE = re.compile(r"\\mathrm\{(\w+)}|(?<![A-Za-z&])[A-Za-zαβξ]{1,2}(?![A-Za-z;])")
SYMBOLS = {
    "α": r"\alpha ", "β": r"\beta ", "ξ": r"\xi ", "Φ": r"\Phi ", "Σ": r"\sum ", "‖": r"\|", "½": r"\frac12 ",
    "−": "-", "×": r"\times ", "·": r"\cdot ", "≤": r"\le ", "≥": r"\ge ", "⟨": r"\langle ", "⟩": r"\rangle ",
    "°": r"^\circ ", "±": r"\pm ",
}  # fmt: skip


@dataclass(frozen=True)
class Paragraph:
    """Words, with formulas between dollar signs."""

    text: str
    indented: bool = False


@dataclass(frozen=True)
class FormulaTable:
    """Every cell is a formula. The first row names the columns."""

    rows: Sequence[Sequence[str]]


Part = Paragraph | FormulaTable
Worksheet = dict[str, list[Part]]
"""Each part under its title."""


def is_short(value: float | Fraction) -> bool:
    """Whether it is a fraction that is easier to read than its decimal."""
    return isinstance(value, Fraction | int) and max(abs(value.numerator), value.denominator) < LARGEST_WHOLE


def numeral(value: float | Fraction | Surd, noise: float = 0.0) -> str:
    """`value` as a formula. A float or a long fraction is rounded, and is 0 within `noise` of 0."""
    if isinstance(value, Surd) or is_short(value):
        return exact_numeral(value)
    mantissa, _, exponent = number(float(value) if abs(float(value)) > noise else 0.0, DIGITS).partition("e")
    return f"{mantissa}×10^{{{exponent}}}" if exponent else mantissa


def exact_numeral(value: float | Fraction | Surd) -> str:
    above, _, below = str(value).lstrip("-").partition("/")
    above = re.sub(r"√(\d+)", r"\\sqrt{\1}", above)
    return "−" * str(value).startswith("-") + (rf"\frac{{{above}}}{{{below}}}" if below else above)


def combination(terms: Iterable[tuple[Any, str]], write: Callable[[Any], str] = numeral) -> str:
    """A sum of multiples of symbols as it is written by hand: no 1·, no + −, and no terms that are 0."""
    parts = []
    for factor, symbol in terms:
        if factor:
            size = write(abs(factor))
            size = "" if size == "1" and symbol else size + "·" * (symbol[:1] == "(" or "×" in size)
            parts.append(f"{'−' if factor < 0 else '+'} {size}{symbol}")
    text = " ".join(parts) or "+ 0"
    return text[0].strip("+") + text[2:]


def coordinates(point: Iterable[float | Fraction], noise: float = 0.0) -> str:
    return f"({', '.join(numeral(value, noise) for value in point)})"


def polynomial(terms: Mapping[tuple[int, int], Fraction]) -> str:
    """A polynomial in x₁ and x₂, from the coefficient for each pair of powers."""

    def monomial(powers: tuple[int, int]) -> str:
        return "".join(f"x_{{{axis}}}" + f"^{{{n}}}" * (n > 1) for axis, n in enumerate(powers, 1) if n)

    return combination(((value, monomial(powers)) for powers, value in terms.items()), exact_numeral)


def zero_set(terms: Mapping[tuple[int, int], Fraction]) -> str:
    """The equation "polynomial = 0" in the smallest whole numbers."""
    return f"{polynomial(dict(zip(terms, in_lowest_terms(terms.values()), strict=True)))} = 0"


def numbered_table(columns: Mapping[str, Iterable[str]], first: int = 0) -> FormulaTable:
    rows = zip(*columns.values(), strict=True)
    return FormulaTable([["i", *columns], *([str(at), *row] for at, row in enumerate(rows, first + 1))])


def as_text(formula: str) -> str:
    """A formula whose scripts are all digits, as plain text."""
    text = re.sub(r"\^\{(\d+)}", lambda found: found[1].translate(SUPERSCRIPTS), _on_one_line(formula))
    return re.sub(r"_\{(\d+)}", lambda found: found[1].translate(SUBSCRIPTS), text)


def _on_one_line(formula: str) -> str:
    """Write fractions with a slash, in brackets where a factor follows."""
    formula = re.sub(r"\\sqrt\{(\d+)}", r"√\1", formula)
    formula = re.sub(r"(\\frac\{[^}]*}\{\d+})(?:·(?=\()|(?=[\w(⟨]))", r"(\1)", formula)
    return re.sub(r"\\frac\{([^}]*)}\{(\d+)}", r"\1/\2", formula)


def as_html(blocks: Iterable[Part]) -> str:
    def formula(text: str) -> str:
        text = NAME_OR_VARIABLE.sub(
            lambda found: found[1] or f"<i>{found[0]}</i>", html.escape(_on_one_line(text))
        )
        text = re.sub(r"/(?=‖)|\)(?=\()", "\\g<0>\N{WORD JOINER}", text.replace("{×}", "×"))
        if len(re.sub(r"</?i>|[_^{}]", "", text)) <= UNBROKEN:
            text = text.replace(" ", "&nbsp;")
        # A longer formula breaks only before a sign, and never after a lone variable.
        text = re.sub(r"(?<=[,=≤≥+−]) | (?=[≤≥])|(?<=^<i>.</i>) ", "&nbsp;", text)
        text = re.sub(r"\^\{(.*?)}", r"<sup>\1</sup>", text)
        return re.sub(r"_\{(.*?)}", r"<sub>\1</sub>", text)

    def written(block: Part) -> str:
        if isinstance(block, Paragraph):
            parts = (formula(p) if at % 2 else html.escape(p) for at, p in enumerate(block.text.split("$")))
            margin = "2px 0 2px 24px" if block.indented else "9px 0 2px 0"
            return f'<p style="margin: {margin}">{"".join(parts)}</p>'
        # One cell holds a whole column: Qt lays out lines faster than cells.
        columns = (
            f"<b>{formula(head)}</b><br>" + formula("\n".join(body)).replace("\n", "<br>")
            for head, *body in zip(*block.rows, strict=True)
        )
        cells = "".join(f'<td style="{CELL_STYLE}">{column}</td>' for column in columns)
        return f'<table cellspacing="0" style="margin-top: 6px"><tr>{cells}</tr></table>'

    return "".join(map(written, blocks))


def as_page(worksheet: Worksheet) -> str:
    """Every part under its title, as HTML."""
    return "".join(
        f'<p style="margin: {14 * bool(place)}px 0 0 0"><b>{html.escape(title)}</b></p>{as_html(blocks)}'
        for place, (title, blocks) in enumerate(worksheet.items())
    )


def as_latex(worksheet: Worksheet) -> str:
    """For the body of a document. It needs no package."""

    def written(block: Part) -> str:
        if isinstance(block, Paragraph):
            return r"\hspace*{2em}" * block.indented + block.text
        head, *body = (" & ".join(f"${cell}$" for cell in row) + r" \\" for row in block.rows)
        opening = rf"\begin{{center}}\small\begin{{tabular}}{{{'r' * len(block.rows[0])}}}"
        return "\n".join([opening, head + r" \hline", *body, r"\end{tabular}\end{center}"])

    paragraphs = [r"\begingroup\raggedright\parskip=3pt\def\arraystretch{1.25}"]
    for title, blocks in worksheet.items():
        paragraphs += [rf"\subsection*{{{title}}}", *map(written, blocks)]
    return "\n\n".join([*paragraphs, r"\endgroup"]).translate(str.maketrans(SYMBOLS)) + "\n"
