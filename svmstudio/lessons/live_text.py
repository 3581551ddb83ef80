"""Puts live numbers into a lesson's text and formulas, where `[[name]]` stands for a quantity."""

import math
import re
from collections.abc import Callable
from itertools import accumulate

from svmstudio.common.errors import Refusal
from svmstudio.common.wording import FORMULA
from svmstudio.lessons.goals import check_name
from svmstudio.lessons.quantities import LESSON_QUANTITIES, Values

PLACEHOLDER, COMMAND = re.compile(r"\[\[(\w{1,40})\]\]"), re.compile(r"\\([A-Za-z]+|.?)")
UNBREAKABLE = re.compile(r" [=≤≥<>] |\(\w{1,3}, ")
"""No line may break inside “f = 0” or “K(x, z)”."""
LONGEST_FORMULA, DEEPEST = 400, 6

_GREEK = (
    "alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε eta η theta θ kappa κ lambda λ mu μ nu ν xi ξ "
    "pi π rho ρ sigma σ tau τ phi ϕ varphi φ psi ψ omega ω Delta Δ Lambda Λ Sigma Σ Phi Φ Psi Ψ Omega Ω"
)
_SIGNS = (
    "le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ approx ≈ in ∈ to → mapsto ↦ Rightarrow ⇒ iff ⇔ cdot · times × circ ∘ "
    "pm ± perp ⊥ top ᵀ dagger † infty ∞ sum Σ prod Π int ∫ sqrt √ partial ∂ nabla ∇ forall ∀ ell ℓ "
    "langle ⟨ rangle ⟩ | ‖ Vert ‖ ldots … dots … cdots ⋯ % % { { } }"
)
_WORDS = (_GREEK + " " + _SIGNS).split()
COMMANDS = (
    dict(zip(_WORDS[::2], _WORDS[1::2], strict=True))
    | {name: name for name in ("min", "max", "exp", "log", "tanh", "sin", "cos", "sup", "inf")}
    | dict.fromkeys(("quad", ",", ";", " "), " ")
    | dict.fromkeys(("frac", "tfrac", "text", "mathrm", "mathbf", "mathbb", "mathcal", "left", "right"), "")
    | dict.fromkeys(("hat", "widehat", "bar", "tilde"), "")
)
"""The LaTeX commands that a formula may use, with their plain text. None defines macros or reads files."""


def quoted(text: str) -> set[str]:
    return set(PLACEHOLDER.findall(text)) & LESSON_QUANTITIES.keys()


def check_formula(formula: str) -> None:
    start = f"The formula “{formula[:30]}{'…' * (len(formula) > 30)}”"
    if len(formula) > LONGEST_FORMULA:
        raise Refusal(f"{start} is longer than {LONGEST_FORMULA} characters.")
    for command in COMMAND.findall(formula):
        if command not in COMMANDS:
            raise Refusal(f"{start} uses \\{command}, which lessons cannot typeset.")
    if stray := re.search(r"[$&#%]", bare := COMMAND.sub("", formula)):
        raise Refusal(f"{start} cannot hold a bare {stray[0]}.")
    depths = [0, *accumulate((char == "{") - (char == "}") for char in bare)]
    if min(depths) < 0 or depths[-1] or max(depths) > DEEPEST:
        raise Refusal(f"{start} needs braces that pair up, at most {DEEPEST} deep.")
    for name in PLACEHOLDER.findall(formula):
        check_name(name)


def filled(text: str, values: Values) -> str:
    """`text` with its numbers, which are LaTeX between dollar signs. Other words in brackets stay."""
    return "".join(
        _with_numbers(part, values, _as_latex) if index % 2 else _unbroken(_with_numbers(part, values))
        for index, part in enumerate(FORMULA.split(text))
    )


def spoken(text: str, written: Callable[[str], str] = lambda formula: formula_text(formula, {})) -> str:
    """`text` with each formula between dollar signs `written` as plain text. A faulty one stays as typed."""

    def plain(found: re.Match[str]) -> str:
        try:
            check_formula(found[0][1:-1])
        except Refusal:
            return found[0]
        return written(found[0][1:-1])

    return FORMULA.sub(plain, text)


def _with_numbers(text: str, values: Values, written: Callable[[str], str] = str) -> str:
    return PLACEHOLDER.sub(
        lambda found: written(_shown(found[1], values)) if found[1] in LESSON_QUANTITIES else found[0], text
    )


def _unbroken(text: str) -> str:
    return UNBREAKABLE.sub(lambda tie: tie[0].replace(" ", "\N{NO-BREAK SPACE}"), text)


def formula_pieces(formula: str, values: Values) -> list[str]:
    """LaTeX with its numbers, cut where a line may break."""
    latex = _with_numbers(formula, values, _as_latex)
    first, *rest = latex.split(r"\quad")
    # Keep the wide space between two statements, but not between the terms of one.
    rest = [piece if piece.lstrip().startswith(tuple("+-=")) else rf"\quad{piece}" for piece in rest]
    return [piece for piece in (first, *rest) if piece.replace(r"\quad", "").strip()]


def formula_text(formula: str, values: Values) -> str:
    """Write the formula as plain text, for screen readers and for display until it is typeset."""
    text = re.sub(r"\\t?frac\{([^{}]*)\}\{([^{}]*)\}", r"(\1)/(\2)", filled(formula, values))
    text = COMMAND.sub(lambda command: COMMANDS[command[1]], text)
    return " ".join(re.sub(r"\((\w+)\)(?=/)|(?<=/)\((\w+)\)|[{}]", r"\1\2", text).split())


def _shown(name: str, values: Values) -> str:
    value, form = values.get(name), LESSON_QUANTITIES[name].form
    if value is None:
        return "?" if name in values else "…"
    if math.isinf(value):
        text = "∞" if value > 0 else "-∞"
    elif form == "share":
        text = f"{value:.1%}"
    elif form == "count" or 999.5 <= abs(value) < 1e7:
        text = f"{value:.0f}"
    else:
        text = re.sub(r"e\+?(-?)0?", r"e\1", f"{round(value, 12) + 0.0:.3g}")
    return text.replace("-", "−")


def _as_latex(shown: str) -> str:
    latex = re.sub(r"e(.*)", r"\\times 10^{\1}", shown.replace("−", "-"))
    return "{" + latex.replace("%", r"\%").replace("∞", r"\infty").replace("…", r"\ldots") + "}"
