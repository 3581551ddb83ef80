"""Users' names, for places that cannot typeset, such as a button or a browser's tab."""

import re

from svmstudio.common.errors import Refusal
from svmstudio.common.wording import FORMULA

SCRIPTS = {
    "_": dict(zip("0123456789+-aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)),
    "^": dict(zip("0123456789+-in*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁱⁿ*", strict=True)),
}
SCRIPT = re.compile(r"([_^])(?:\{([^{}]+)\}|([^{\\]))")


def without_latex(text: str) -> str:
    r"""Write each formula in Unicode, as “ω₁” for “$\omega_1$”. A faulty one stays as typed."""
    return FORMULA.sub(_in_unicode, text)


def _in_unicode(found: re.Match[str]) -> str:
    from svmstudio.lessons.live_text import check_formula, formula_text

    formula = found[0][1:-1]
    try:
        check_formula(formula)
    except Refusal:
        return found[0]
    return formula_text(SCRIPT.sub(_script, formula), {}).replace("-", "−")


def _script(found: re.Match[str]) -> str:
    small, letters = SCRIPTS[found[1]], found[2] or found[3]
    # The braces end the name of a command that comes before.
    return "{" + "".join(map(small.__getitem__, letters)) + "}" if set(letters) <= small.keys() else found[0]
