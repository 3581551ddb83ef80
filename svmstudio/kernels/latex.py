"""A kernel's formula as LaTeX, made from its plain text so that the two cannot differ."""

import re

from svmstudio.kernels.base import Kernel

SUPERSCRIPT = "⁰¹²³⁴⁵⁶⁷⁸⁹"
# Brackets are plain symbols, or they would stretch; a formula may then break inside them too.
RULES = (
    (r"^([+−×]) ", r"\\text{\1}\\:"),
    (r"(?<=[^\s,+−×]) (?=[^\s+−×])", r"\\,"),
    (r"(\d)e\+?(-?)0*(\d+)", r"\1{×}10^{\2\3}"),
    (r"\[([^]]*)]", r"_{\1}"),
    (r"exp|tanh|clip|polar", r"\\mathrm{\g<0>}"),
    (f"[{SUPERSCRIPT}]+", r"^{\g<0>}"),
    (r"\(−", r"(\\text{−}"),
    (r"[()‖]", r"\\text{\g<0>}"),
)
LONGEST = 27
"""A line breaks inside brackets only after about this many characters."""
BREAK = re.compile(r" (?=[+−×] )|(?<=[)⁰¹²³⁴-⁹]) (?=[a-z(])")


def latex_pieces(kernel: Kernel) -> list[str]:
    """K(x, z) = …, in the pieces between which a line may break."""
    pieces, depth = ["K(x, z)="], 0
    for part in BREAK.split(kernel.formula()):
        if depth and len(pieces[-1]) + len(part) < LONGEST:
            pieces[-1] += " " + part
        else:
            pieces.append(part)
        depth += part.count("(") - part.count(")")
    return [_latex(piece) for piece in pieces]


def _latex(text: str) -> str:
    for pattern, replacement in RULES:
        text = re.sub(pattern, replacement, text)
    return text.translate(str.maketrans(SUPERSCRIPT, "0123456789"))
