"""Turns LaTeX into outlines with ziamath. That takes about 12 ms a formula, so it runs on a worker."""

import re
import threading
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainterPath

from svmstudio.common.errors import Refusal

SIZE = 100
"""The font size of all layouts, in SVG units."""
X_HEIGHT = 47.3
"""The height of the letter x at that size."""

_one_at_a_time = threading.Lock()  # Each formula has its own worker, and they share ziamath's fonts.


@dataclass(frozen=True)
class Layout:
    svg: bytes
    left: float
    top: float
    """Measured downwards from the baseline, so it is negative."""
    width: float
    height: float

    @cached_property
    def outline(self) -> QPainterPath:
        """The glyphs and rules as one shape to fill, with the baseline at y = 0."""
        from xml.etree import ElementTree

        path = QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        draw = {"M": path.moveTo, "L": path.lineTo, "Q": path.quadTo, "C": path.cubicTo}
        for element in ElementTree.fromstring(self.svg).iter():
            if element.tag.endswith("rect"):
                path.addRect(QRectF(*(float(element.attrib[key]) for key in ("x", "y", "width", "height"))))
            for command, numbers in re.findall(r"([MLQC])([^MLQCZ]+)", element.get("d", "")):
                draw[command](*map(float, numbers.split()))  # type: ignore[operator]
        return path


@lru_cache(maxsize=512)
def typeset(latex: str, inline: bool = False) -> Layout:
    """An `inline` formula has small fractions and sums, to fit in a line of text."""
    with _one_at_a_time:
        import ziamath

        ziamath.config.svg2 = False  # QSvgRenderer cannot draw the <symbol> elements of SVG 2.
        try:
            svg = ziamath.Latex(latex, size=SIZE, inline=inline).svg()
        except Exception:  # Its parsers raise errors of many kinds, and a teacher's formula may be faulty.
            reason = f"The formula “{latex[:60]}” cannot be typeset, so it is shown as plain text."
            raise Refusal(reason) from None
    return Layout(svg.encode(), *map(float, svg.partition('viewBox="')[2].partition('"')[0].split()))


def typeset_around_numbers(latex: str) -> Layout:
    """Typeset each number on the baseline by itself, so that changing one takes a sixth of the time.

    The formula must have no stretching brackets. Draw the result from its `svg`, not its `outline`.
    """
    cuts = [
        end
        for number in re.finditer(r"(?<![\d.])[\d.]+(?![\d.^_])", latex)
        if latex.count("{", 0, number.start()) == latex.count("}", 0, number.start())
        for end in number.span()
    ]
    parts = [typeset(latex[start:end]) for start, end in pairwise([0, *cuts, len(latex)]) if start < end]
    shapes, right = [], 0.0
    for part in parts:
        inner = part.svg.partition(b">")[2].removesuffix(b"</svg>")
        shapes.append(b'<g transform="translate(%f)">%s</g>' % (right, inner))
        right += part.left + part.width
    left, top = parts[0].left, min(part.top for part in parts)
    box = left, top, right - left, max(part.top + part.height for part in parts) - top
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="%f %f %f %f">%s</svg>' % (*box, b"".join(shapes))
    return Layout(svg, *box)
