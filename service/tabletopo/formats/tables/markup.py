"""HTML and Markdown as plain text."""

import re
from functools import cache
from html.parser import HTMLParser

from markdown_it import MarkdownIt

LONGEST = 60_000
_BLOCKS = {"p", "div", "br", "li", "tr", "ul", "ol", "table", "blockquote", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
_TAG = re.compile(
    r"</?(?:p|div|br|li|ul|ol|table|h[1-6]|b|i|u|em|strong|a|span|img|script|style|su[bp])(?:\s[^<>]*)?/?>|&#?\w{2,8};",
    re.IGNORECASE,
)


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)
        self.hidden = tag in ("script", "style")

    def handle_endtag(self, tag: str) -> None:
        self.hidden = False
        self.parts.append("\n" if tag in _BLOCKS else " " if tag in ("td", "th") else "")

    def handle_data(self, data: str) -> None:
        self.parts.append("" if self.hidden else data)


def _lines(text: str) -> str:
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.replace("\u2060", "").split("\n"))))


def from_html(markup: str) -> str:
    """One line for each block. Text with no known tag or entity, such as `a <b`, is left as it is."""
    if not _TAG.search(markup) or len(markup) > LONGEST:
        return _lines(markup)
    parser = _Text()
    parser.feed(markup.replace("<![", "&lt;!["))
    parser.close()
    return _lines("".join(parser.parts))


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt("commonmark").enable("strikethrough")


def from_markdown(markup: str) -> str:
    if not re.search(r"[\\`*_\[<&~]", markup) or len(markup) > LONGEST:
        return _lines(markup)
    markup = re.sub(r"(?<!\\)\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]", r"\1", markup)
    parts = []
    for token in _markdown().parseInline(markup)[0].children or ():
        if token.type == "html_inline":
            parts.append("\n" if token.content.lower().startswith("<br") else from_html(token.content))
        else:
            parts.append(token.content)
    return _lines("".join(parts))
