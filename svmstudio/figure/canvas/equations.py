"""The labels along the boundary and the margins: their equations, or just −1 and +1."""

import re
from collections.abc import Iterator

import numpy as np

from svmstudio.analysis.field.contours import Field
from svmstudio.common.arrays import Floats
from svmstudio.common.wording import number
from svmstudio.figure.canvas.label import Label, LabelText
from svmstudio.figure.canvas.placer import Obstacle, Placer
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.frame import Frame
from svmstudio.machines import Description

SYMBOL = re.compile(r"[A-Za-zα-ω][₀-₉]?")
PIXELS_OFF = 3.0
"""An equation has enough digits for the line that it describes to be this near the one that is drawn."""


def boundary_equations(description: Description, frame: Frame, axis_names: tuple[str, str]) -> list[str]:
    """Return ways to label the boundary, the most telling first. Numbers are in the data's units."""
    machine = description.subject
    general = "f(x)" if machine.is_graph else f"{_function_name(description)} = 0"
    if machine.w is None or not (machine.w_norm or machine.is_graph):
        return [general]
    symbols = axis_names if all(map(SYMBOL.fullmatch, axis_names)) else ("x₁", "x₂")
    w, b = machine.w_in_data_units, machine.b_in_data_units
    if machine.is_graph:
        return [
            f"f(x) = {_linear_sum(np.array([w[0], 0, b]), np.array([w[0], -1]), frame, ('x', ''))}",
            general,
        ]
    return [f"{_linear_sum(np.array([*w, b]), w, frame, symbols)} = 0", general]


def margin_equations(description: Description) -> list[str]:
    """Return the equations of the negative and the positive margin."""
    if description.subject.is_graph:
        return [f"f(x) {name[0]} {name[1:]}" for name in description.edge_names]
    return [f"{_function_name(description)} = {name}" for name in description.edge_names]


def _function_name(description: Description) -> str:
    machine = description.subject
    return "f(x)" if machine.w is None else "w·x + b" if machine.model.offset else "w·x"


@np.errstate(all="ignore")
def _linear_sum(coefficients: Floats, gradient: Floats, frame: Frame, symbols: tuple[str, str]) -> str:
    """Write c₁x₁ + c₂x₂ + c₃ with the fewest digits, from three up, that keep the line in its place."""
    largest = np.append(np.abs(frame.centre) + frame.extent / 2, 1)
    allowed = PIXELS_OFF * np.hypot(*gradient * frame.pixel_size)
    # A term that is only the solver's rounding would read as "2e−17 x₁".
    coefficients = np.where(np.abs(coefficients) * largest < 1e-5 * allowed, 0, coefficients)
    for digits in range(3, 18):
        rounded = np.array([float(f"{value:.{digits}g}") for value in coefficients])
        if np.abs(rounded - coefficients) @ largest <= allowed:
            break
    text = ""
    for value, symbol in zip(rounded.tolist(), (*symbols, ""), strict=True):
        if value:
            size = number(abs(value), max(digits, 6))
            term = symbol if symbol and size == "1" else f"{size} {symbol}".strip()
            text += f" {'−' if value < 0 else '+'} {term}" if text else "−" * (value < 0) + term
    return text or "0"


def curve_labels(drawing: Drawing, placer: Placer) -> Iterator[Label]:
    field, description, theme, drawn = drawing.field, drawing.description, drawing.theme, drawing.drawn
    if field is None or description is None:
        return

    def equation(level: float, texts: list[str], colour: str, sides: tuple[int, ...]) -> Label | None:
        curves = field.curves(level).mapped(drawing.frame.to_pixels)
        for text in texts:
            words = LabelText(((text, colour),), theme, theme.text_size)
            for side in (*sides, 0):
                over = Obstacle.NEAR if side else Obstacle.CURVE
                if box := placer.along(curves, words.size, side, True, over):
                    return Label(words, box)
        return None

    if "equations" in drawn:
        texts = boundary_equations(description, drawing.frame, drawing.scene.axis_names)
        if label := equation(0, texts, theme.ink, (1, -1)):
            yield label
    if "margins" not in drawn or not description.edge or (drawing.in_panel and "equations" not in drawn):
        return
    for sign, side, name, text in zip(
        (-1, 1), description.sides, description.edge_names, margin_equations(description), strict=True
    ):
        level, colour = sign * description.edge, theme.class_inks[side]
        label = equation(level, [text], colour, (sign,)) if "equations" in drawn else None
        if label := label or level_label(drawing, placer, field, level, name, colour, sign):
            yield label


def level_label(
    drawing: Drawing, placer: Placer, field: Field, level: float, text: str, colour: str, side: int = 0
) -> Label | None:
    """Put a short upright label on one `side` of a contour, or else on it, where it hides least."""
    words = LabelText(((text, colour),), drawing.theme, drawing.theme.tick_size, bold=True)
    curves, size = field.curves(level).mapped(drawing.frame.to_pixels), words.size
    box = placer.along(curves, size, side, False) if side else None
    box = box or placer.along(curves, size, 0, False, Obstacle.MARKER)
    return Label(words, box) if box else None
