"""LaTeX as SVG outlines. ziamath takes 13 ms a formula, so a change of digits alone reuses the layout."""

import re
import threading
from dataclasses import dataclass
from functools import cache
from itertools import product

from svmstudio.common.errors import Refusal

SIZE = 100
"""The font size of all layouts, in SVG units."""
KEPT = 512
PATH, NUMBER = re.compile(r'<path d="([^"]*)"'), re.compile(r"-?[\d.]+(?:e-?\d+)?")
ZEROS = str.maketrans("123456789", "0" * 9)

Digits = tuple[str, ...]
"""The outlines of 0 to 9 in one style."""


@dataclass(frozen=True)
class Layout:
    pieces: tuple[str, ...]
    """The SVG, cut where the outlines of digits go."""
    outlines: tuple[Digits, ...]
    """What may go in each cut."""
    left: float
    top: float
    """From the baseline, so negative."""
    width: float
    height: float

    def svg(self, latex: str) -> bytes:
        cuts = zip(self.pieces, self.outlines, re.findall("[0-9]", latex), strict=False)
        return ("".join(piece + style[int(digit)] for piece, style, digit in cuts) + self.pieces[-1]).encode()


_layouts: dict[str, Layout] = {}
_typesetting = threading.Lock()


def ready(latex: str) -> Layout | None:
    """The layout, if `typeset` has made one that fits. It is quick enough for the GUI thread."""
    return _layouts.get(latex.translate(ZEROS)) or _layouts.get(latex + "\0")


def typeset(latex: str) -> Layout:
    """For a worker: the first call imports ziamath."""
    with _typesetting:
        if layout := ready(latex):
            return layout
        svg = _svg(latex)
        box = [float(side) for side in NUMBER.findall(svg.partition('viewBox="')[2].partition('"')[0])]
        pieces, styles, found = _cut_at_digits(svg)
        # Digits are equally wide, but they can be swapped only where they are drawn in written order.
        reusable = found == "".join(re.findall("[0-9]", latex))
        layout = Layout(pieces, styles, *box) if reusable else Layout((svg,), (), *box)
        if len(_layouts) >= KEPT:
            del _layouts[next(iter(_layouts))]
        _layouts[latex.translate(ZEROS) if reusable else latex + "\0"] = layout
        return layout


def _svg(latex: str) -> str:
    import ziamath

    ziamath.config.svg2 = False  # QSvgRenderer draws no symbols.
    try:
        return ziamath.Latex(latex, size=SIZE).svg()
    except Exception:  # Its parsers raise errors of many kinds, and a teacher's formula may be faulty.
        raise Refusal(
            f"The formula “{latex[:60]}” cannot be typeset, so it is shown as plain text."
        ) from None


@cache
def _styles() -> tuple[Digits, ...]:
    """On the line, and raised or lowered. Each is typeset alone, so that all share one origin."""
    return tuple(tuple(PATH.findall(_svg(f"{before}{d}"))[-1] for d in range(10)) for before in ("", "x^"))


def _cut_at_digits(svg: str) -> tuple[tuple[str, ...], tuple[Digits, ...], str]:
    pieces, styles, found, done, tail = [], [], "", 0, ""
    for path in PATH.finditer(svg):
        for style, digit in product(_styles(), range(10)):
            if transform := _placing(style[digit], path[1]):
                styles.append(style)
                pieces.append(f'{tail}{svg[done : path.start()]}<path transform="{transform}" d="')
                found, done, tail = found + str(digit), path.end(), '"'
                break
    return (*pieces, tail + svg[done:]), tuple(styles), found


def _placing(outline: str, path: str) -> str | None:
    """The transform that takes `outline` to `path`, where they have one shape."""
    if outline.count(" ") != path.count(" ") or NUMBER.sub("", outline) != NUMBER.sub("", path):
        return None
    old, new = ([float(number) for number in NUMBER.findall(each)] for each in (outline, path))
    scale = (max(new[1::2]) - min(new[1::2])) / (max(old[1::2]) - min(old[1::2]))
    shift = new[0] - scale * old[0], new[1] - scale * old[1]
    if any(abs(scale * a + shift[at % 2] - b) > 0.1 for at, (a, b) in enumerate(zip(old, new, strict=True))):
        return None
    return f"translate({shift[0]},{shift[1]}) scale({scale})"
