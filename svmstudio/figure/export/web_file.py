"""Packs a web page's frames, style and script into one HTML file."""

import gzip
import hashlib
import html
import json
import re
from base64 import b64encode
from string import Template
from typing import Any

from svmstudio.common.resources import RESOURCES
from svmstudio.common.wording import one_line
from svmstudio.figure.paint.theme import Theme

TEMPLATES = RESOURCES / "web_page"
UNTITLED = "Support vector machine"


class SharedLines:
    """The lines of many SVGs, each kept once. The axes, the legend and the points recur in every frame."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.size = 0

    def add(self, svg: str) -> list[int]:
        """Return the number of each line of `svg`."""
        lines = _shortened(svg).split("\n")
        for line in lines:
            if line not in self.numbers:
                self.numbers[line] = len(self.numbers)
                self.size += len(line)
        return [self.numbers[line] for line in lines]


def _shortened(svg: str) -> str:
    """Round the paths' larger coordinates to a tenth of a pixel. The further digits do not compress."""

    def rounded(path: re.Match[str]) -> str:
        return re.sub(r"(?<![\d.])\d{2,}\.\d{2,}(?![\de])", lambda value: f"{float(value[0]):.1f}", path[0])

    return re.sub(r"<path [^>]*>", rounded, svg[svg.index("<svg") :])


def page_bytes(title: str, theme: Theme, content: dict[str, Any], lines: SharedLines) -> bytes:
    """Users' text is in `title`, which is escaped, and in the packed data, which is never read as HTML."""
    page, style, script = ((TEMPLATES / f"page.{kind}").read_text("utf-8") for kind in ("html", "css", "js"))
    kept = list(lines.numbers)
    data = json.dumps({**content, "lines": kept}, separators=(",", ":"))
    opening = content["frames"][content["opening"]]
    picture = "\n".join(kept[line] for line in opening["figures"][0]["lines"])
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
