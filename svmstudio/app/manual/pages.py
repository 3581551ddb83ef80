"""Reads the manual's Markdown files, and writes them as the HTML that Qt can show."""

import re
from dataclasses import dataclass
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from svmstudio.common.resources import MANUAL

FIRST_PAGE = "README.md"
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
PAGE_LINK = re.compile(r"\]\(([\w-]+\.md)")
OUTSIDE_LINK = re.compile(r"\[([^\]]*)\]\(\.\./[^)]*\)")
"""It leads to a file of the repository that is not shipped with the manual."""
CODE_BLOCK = re.compile(r"<pre><code[^>]*>(.*?)\n</code></pre>", re.DOTALL)
HEADING = re.compile(r'<(h\d) id="([^"]*)">(.*?)</h\d>')
STYLE = """
h1 {{ font-size: x-large; margin-bottom: 10px; }}
h2 {{ font-size: large; margin-top: 26px; margin-bottom: 6px; }}
h3 {{ font-size: medium; margin-top: 18px; margin-bottom: 4px; }}
p, li {{ line-height: 128%; }}
p.picture {{ line-height: 100%; }}
img {{ max-width: 100%; }}
a {{ color: {link}; text-decoration: none; }}
code, pre {{ font-family: '{fixed}'; }}
code {{ background-color: {shade}; }}
pre {{ white-space: pre-wrap; margin: 0; }}
table {{ border-collapse: collapse; margin-top: 8px; margin-bottom: 8px; }}
th, td {{ padding: 5px 10px; border-bottom: 1px solid {line}; }}
th {{ text-align: left; background-color: {shade}; }}
td.code {{ background-color: {shade}; padding: 10px; border-bottom: none; }}
"""


@dataclass(frozen=True)
class Section:
    title: str
    anchor: str
    text: str


@dataclass(frozen=True)
class ManualPage:
    html: str
    sections: tuple[Section, ...]
    """The first holds the page's title, and what stands before its first subheading."""


def page_names() -> list[str]:
    """Every page, in the order in which the first page names them."""
    present = sorted(path.name for path in MANUAL.glob("*.md"))
    named = PAGE_LINK.findall((MANUAL / FIRST_PAGE).read_text("utf-8"))
    return [name for name in dict.fromkeys([FIRST_PAGE, *named, *present]) if name in present]


@cache
def read_page(name: str) -> ManualPage:
    tokens = MARKDOWN.parse(OUTSIDE_LINK.sub(r"\1", (MANUAL / name).read_text("utf-8")))
    parts: list[list[Token]] = []
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            token.attrSet("id", _anchor(_plain(tokens[index + 1])))
        if not parts or (token.type == "heading_open" and token.tag == "h2"):
            parts.append([])
        parts[-1].append(token)
    sections = tuple(
        Section(_plain(part[1]), str(part[0].attrGet("id")), " ".join(token.content for token in part))
        for part in parts
    )
    return ManualPage(_for_qt(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})), sections)


def _plain(heading: Token) -> str:
    return "".join(child.content for child in heading.children or ())


def _anchor(title: str) -> str:
    """The anchor that GitHub gives a heading, so that the same links work in both places."""
    return re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")


def _for_qt(html: str) -> str:
    """Qt pads only the cells of tables, and scrolls only to named anchors."""
    html = html.replace("<table>", '<table width="100%">').replace("<p><img", '<p class="picture"><img')
    html = CODE_BLOCK.sub(r'<table width="100%"><tr><td class="code"><pre>\1</pre></td></tr></table>', html)
    return HEADING.sub(r'<\1><a name="\2"></a>\3</\1>', html)
