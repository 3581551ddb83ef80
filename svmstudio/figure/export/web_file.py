"""Packs a web page's frames, style and script into one HTML file."""

import gzip
import hashlib
import html
import io
import json
import re
from base64 import b64decode, b64encode
from string import Template
from typing import Any

import numpy as np

from svmstudio.common.resources import RESOURCES
from svmstudio.common.wording import one_line
from svmstudio.figure.paint.theme import Theme

TEMPLATES = RESOURCES / "web_page"
UNTITLED = "Support vector machine"
NUMBER = r"-?[\d.]+(?:e[-+]\d+)?"
POLYLINE = rf"(?<=M){NUMBER},{NUMBER} (?:L{NUMBER},{NUMBER} ){{12,}}"
PNG = r"data:image/png;base64,([\w+/=]+)"
SMALLEST_CURVE = 20
"""A shape of fewer pixels, such as a letter or a marker, keeps all its digits."""


class SharedLines:
    """The lines of many SVGs, each kept once. The axes, the legend and the points recur in every frame."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.size = 0

    def add(self, svg: str) -> list[int]:
        """Return the numbers of the lines of `svg`, each as a step from the last, since most steps are 1."""
        lines = _shortened(svg).split("\n")
        for line in lines:
            if line not in self.numbers:
                self.numbers[line] = len(self.numbers)
                self.size += len(line)
        return np.diff([self.numbers[line] for line in lines], prepend=0).tolist()


def _shortened(svg: str) -> str:
    """The same picture in a form that compresses three times better."""

    def shortened(tag: re.Match[str]) -> str:
        return re.sub(PNG, _as_webp, re.sub(POLYLINE, _as_steps, tag[0]))

    return re.sub(r"<(?:path|image) [^>]*>", shortened, svg[svg.index("<svg") :])


def _as_steps(polyline: re.Match[str]) -> str:
    """Write a curve as steps between its corners. They are rounded first, so that no error builds up."""
    corners = np.array(re.findall(NUMBER, polyline[0]), float).reshape(-1, 2)
    if np.ptp(corners, axis=0).max() < SMALLEST_CURVE:
        return polyline[0]
    corners = corners.round(1)
    steps = np.diff(corners, axis=0).round(1) + 0.0
    return "{:.1f},{:.1f} l".format(*corners[0]) + "".join(f"{x:g},{y:g} " for x, y in steps.tolist())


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
        title=html.escape(one_line(title) or UNTITLED),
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
