"""Users' names, for places that cannot typeset, such as a button or a browser's tab."""

import re

SCRIPTS = {
    "_": dict(zip("0123456789+-aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)),
    "^": dict(zip("0123456789+-in*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁱⁿ*", strict=True)),
}
SCRIPT = re.compile(r"([_^])(?:\{([^{}]+)\}|([^{\\]))")


def without_latex(text: str) -> str:
    r"""Write each formula in Unicode, as “ω₁” for “$\omega_1$”. A faulty one stays as typed."""
    if "$" not in text:  # Most names have no formula, and launch should not load the lessons for them.
        return text
    from svmstudio.lessons.live_text import formula_text, spoken

    return spoken(text, lambda formula: formula_text(SCRIPT.sub(_script, formula), {}).replace("-", "−"))


def _script(found: re.Match[str]) -> str:
    small, letters = SCRIPTS[found[1]], found[2] or found[3]
    # The braces end the name of a command that comes before.
    return "{" + "".join(map(small.__getitem__, letters)) + "}" if set(letters) <= small.keys() else found[0]
