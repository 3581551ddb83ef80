"""Turns LaTeX into SVG outlines with ziamath. That takes about 12 ms a formula, so it runs on a worker."""

import threading
from dataclasses import dataclass
from functools import lru_cache

from svmstudio.common.errors import Refusal

SIZE = 100
"""The font size of all layouts, in SVG units."""

_one_at_a_time = threading.Lock()  # Each formula has its own worker, and they share ziamath's fonts.


@dataclass(frozen=True)
class Layout:
    svg: bytes
    top: float
    """Measured downwards from the baseline, so it is negative."""
    width: float
    height: float


@lru_cache(maxsize=512)
def typeset(latex: str) -> Layout:
    with _one_at_a_time:
        import ziamath

        ziamath.config.svg2 = False  # QSvgRenderer cannot draw the <symbol> elements of SVG 2.
        try:
            svg = ziamath.Latex(latex, size=SIZE).svg()
        except Exception:  # Its parsers raise errors of many kinds, and a teacher's formula may be faulty.
            reason = f"The formula “{latex[:60]}” cannot be typeset, so it is shown as plain text."
            raise Refusal(reason) from None
    _, top, width, height = map(float, svg.partition('viewBox="')[2].partition('"')[0].split())
    return Layout(svg.encode(), top, width, height)
