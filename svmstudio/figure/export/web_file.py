"""Packs a web page's frames, style and script into one HTML file."""

import gzip
import hashlib
import html
import io
import json
import re
from base64 import b64decode, b64encode
from functools import lru_cache
from string import Template
from typing import Any

import numpy as np

from svmstudio.common.arrays import Floats
from svmstudio.common.resources import RESOURCES
from svmstudio.common.wording import one_line
from svmstudio.figure.paint.names import without_latex
from svmstudio.figure.paint.theme import Theme

TEMPLATES = RESOURCES / "web_page"
UNTITLED = "Support vector machine"
NUMBER = r"-?[\d.]+(?:e[-+]\d+)?"
POLYLINE = rf"(?<=M){NUMBER},{NUMBER} (?:L{NUMBER},{NUMBER} ){{12,}}"
PNG = r"data:image/png;base64,([\w+/=]+)"
LONG_NUMBER = r"(?<![\d.])\d{2,}\.\d{2,}(?![\de])"
MOST_REMEMBERED = 100_000
"""So many paths are shortened only once. That covers every point's marker and rings."""
THINNINGS, STRAIGHT = 3, 0.06
"""Curves come with a corner every pixel or so. Each thinning moves them by at most `STRAIGHT` pixels."""


class SharedLines:
    """The lines of many SVGs, each kept once. The axes, the legend and the points recur in every frame."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.size = 0
        self._short_path = lru_cache(MOST_REMEMBERED)(_short_path)

    def add(self, svg: str) -> list[int]:
        """Return the numbers of the lines of `svg`, each as a step from the last, since most steps are 1."""
        lines = self._shortened(svg).split("\n")
        for line in lines:
            if line not in self.numbers:
                self.numbers[line] = len(self.numbers)
                self.size += len(line)
        return np.diff([self.numbers[line] for line in lines], prepend=0).tolist()

    def _shortened(self, svg: str) -> str:
        """The same picture, to within a quarter of a pixel, in a form that compresses far better."""
        svg = re.sub(r"<image [^>]*>", lambda tag: re.sub(PNG, _as_webp, tag[0]), svg[svg.index("<svg") :])
        return re.sub(r"<path [^>]*>", lambda tag: self._short_path(tag[0]), svg)


def _short_path(tag: str) -> str:
    return re.sub(LONG_NUMBER, lambda value: f"{float(value[0]):.1f}", re.sub(POLYLINE, _as_steps, tag))


def _as_steps(polyline: re.Match[str]) -> str:
    """Write a curve as steps between its corners. They are rounded first, so that no error builds up."""
    corners = np.array(re.findall(NUMBER, polyline[0]), float).reshape(-1, 2)
    for _ in range(THINNINGS):
        corners = _thinned(corners)
    corners = corners.round(1)
    steps = np.diff(corners, axis=0).round(1) + 0.0
    return "{:.1f},{:.1f} l".format(*corners[0]) + "".join(f"{x:g},{y:g} " for x, y in steps.tolist())


def _thinned(corners: Floats) -> Floats:
    """Drop every other corner, if it is within `STRAIGHT` of the segment between its neighbours."""
    before, after = corners[:-2:2], corners[2::2]
    chords, offsets = after - before, corners[1:-1:2] - before
    along = (offsets * chords).sum(axis=1) / np.maximum((chords**2).sum(axis=1), 1e-12)
    gaps = np.hypot(*(offsets - along.clip(0, 1)[:, None] * chords).T)
    return np.delete(corners, 1 + 2 * np.flatnonzero(gaps < STRAIGHT), axis=0)


def _as_webp(png: re.Match[str]) -> str:
    """The graded field is the one raster in a figure."""
    from PIL import Image

    webp = io.BytesIO()
    Image.open(io.BytesIO(b64decode(png[1]))).save(webp, "webp", lossless=True)
    return f"data:image/webp;base64,{_base64(webp.getvalue())}"


def page_bytes(title: str, theme: Theme, content: dict[str, Any], lines: SharedLines) -> bytes:
    """Users' text is in `title`, which is escaped, and in the packed data, which is never read as HTML."""
    page, style, script = ((TEMPLATES / f"page.{kind}").read_text("utf-8") for kind in ("html", "css", "js"))
    kept = list(lines.numbers)
    data = json.dumps({**content, "lines": kept}, separators=(",", ":"))
    opening = content["frames"][content["opening"]]
    picture = "\n".join(kept[line] for line in np.cumsum(opening["figures"][0]["lines"]))
    filled = Template(page).substitute(
        title=html.escape(one_line(without_latex(title)) or UNTITLED),
        colours=f"--paper:{theme.paper};--ink:{theme.ink};--muted:{theme.muted};--faint:{theme.faint};"
        f"--selection:{theme.selection}",
        style=style,
        script=script,
        script_hash=_base64(hashlib.sha256(script.encode()).digest()),
        picture=picture,
        label=html.escape(opening["label"]),
        data=_base64(gzip.compress(data.encode(), compresslevel=6, mtime=0)),
    )
    return filled.encode()


def _base64(data: bytes) -> str:
    return b64encode(data).decode()
