"""Lines, formulas and tables, written once and given as HTML or as LaTeX.

A formula is Unicode, with _{…} and ^{…} for scripts and \\mathrm{…} for a function's name.
None of it is ever a user's text.
"""

import html
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from svmstudio.common.wording import number

DIGITS = 6
CELL_STYLE = "text-align: right; white-space: pre; padding: 1px 4px 1px 18px"
NAME_OR_VARIABLE = re.compile(r"\\mathrm\{(\w+)}|(?<![A-Za-z&])[A-Za-zαβξ]{1,2}(?![A-Za-z;])")
SYMBOLS = {
    "α": r"\alpha ", "β": r"\beta ", "ξ": r"\xi ", "Φ": r"\Phi ", "Σ": r"\sum ", "‖": r"\|", "½": r"\frac12 ",
    "−": "-", "×": r"\times ", "·": r"\cdot ", "≤": r"\le ", "≥": r"\ge ", "⟨": r"\langle ", "⟩": r"\rangle ",
    "°": r"^\circ ",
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


def numeral(value: float, noise: float = 0.0) -> str:
    """`value` as a formula. A value within `noise` of 0 is written as 0."""
    mantissa, _, exponent = number(value if abs(value) > noise else 0.0, DIGITS).partition("e")
    return f"{mantissa}×10^{{{exponent}}}" if exponent else mantissa


def combination(terms: Iterable[tuple[float, str]]) -> str:
    """A sum of multiples of symbols as it is written by hand: no 1·, no + −, and no terms that are 0."""
    parts = []
    for factor, symbol in terms:
        if factor:
            size = numeral(abs(factor))
            size = "" if size == "1" and symbol else size + "·" * (symbol[:1] == "(" or "×" in size)
            parts.append(f"{'−' if factor < 0 else '+'} {size}{symbol}")
    text = " ".join(parts) or "+ 0"
    return text[0].strip("+") + text[2:]


def as_html(blocks: Iterable[Part]) -> str:
    def formula(text: str) -> str:
        text = NAME_OR_VARIABLE.sub(lambda found: found[1] or f"<i>{found[0]}</i>", html.escape(text))
        text = text.replace("{×}", "×")
        # Lines break only before a sign, and never after a lone variable.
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


def as_latex(worksheet: Worksheet) -> str:
    """For the body of a document. It needs no package."""

    def written(block: Part) -> str:
        if isinstance(block, Paragraph):
            return r"\hspace*{2em}" * block.indented + block.text
        head, *body = (" & ".join(f"${cell}$" for cell in row) + r" \\" for row in block.rows)
        opening = rf"\begin{{center}}\small\begin{{tabular}}{{{'r' * len(block.rows[0])}}}"
        return "\n".join([opening, head + r" \hline", *body, r"\end{tabular}\end{center}"])

    paragraphs = [r"\begingroup\raggedright\parskip=3pt"]
    for title, blocks in worksheet.items():
        paragraphs += [rf"\subsection*{{{title}}}", *map(written, blocks)]
    return "\n\n".join([*paragraphs, r"\endgroup"]).translate(str.maketrans(SYMBOLS)) + "\n"
