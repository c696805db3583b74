"""HTML and Markdown as plain text."""

import re
from functools import cache
from html import unescape
from html.parser import HTMLParser
from pathlib import PurePosixPath

from markdown_it import MarkdownIt

from tabletopo.tablefiles.grid import Link

LONGEST_MARKUP = 60_000
"""Characters. Anything longer is taken as plain text."""
MARKDOWN_SIGNS = "\\`*_[<&~"
"""The characters that may begin inline Markdown."""
MOST_SIGNS = 200_000
"""Of inline Markdown in a file. Each costs the parser far more than a letter does."""
BLOCK_ID = re.compile(r"\^[\w-]+")
"""By which Obsidian names the table or the list above it."""
BLOCKS = {"p", "div", "br", "li", "tr", "ul", "ol", "table", "blockquote", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}

_MOST_TAGS_AFTER_AN_UNCLOSED_ONE = 20
_KNOWN_TAG = r"</?(?:p|div|br|li|ul|ol|table|h[1-6]|b|i|u|em|strong|a|span|img|script|style|su[bp])(?:\s[^<>]*)?/?>"
_ENTITY = r"&#?\w{2,8};"
_SIGN_OF_HTML = re.compile(f"{_KNOWN_TAG}|{_ENTITY}", re.IGNORECASE)
_SIGN_OF_MARKDOWN = re.compile(f"[{re.escape(MARKDOWN_SIGNS)}]")
_WIKI_LINK = re.compile(r"(?<!\\)\[\[(?:[^\[\]|]*\|)?(?P<label>[^\[\]|]*)\]\]")
_ADDRESS = r"(?P<label>[^\[\]`]{0,200})\]\((?P<address>[^()`]{1,500})\)"
_EMBED = re.compile(rf"(?<!\\)!\[(?:\[(?P<file>[^\[\]|]{{1,200}}+)[^\[\]]{{0,80}}\]\]|{_ADDRESS})")
_ROLL_ON_A_TABLE = re.compile(
    rf"(?<!\\)`dice: ?[0-9]{{0,3}}d?\[(?:\[(?P<note>[^\]`]{{1,200}})\]\]|{_ADDRESS})[^`]{{0,80}}`"
)
_ROLL_OF_DICE = re.compile(r"(?<!\\)`dice(?:-mod|\+|-)?: ?(?P<dice>[^`|]{1,200})[^`]{0,80}`")
_ASIDE = re.compile(r"%%[^%]{0,500}%%|<!--[^<>]{0,500}-->| \^[\w-]{1,60}$")
_HIGHLIGHT = re.compile(r"==(?=\w)(?P<words>[^=]{1,200})==")
_TIMES_SIGN = re.compile(r"(?<=[0-9)])\*(?=[0-9(]|[dD][0-9])")
_RAISED_NUMBER = re.compile(r"<sup\b[^<>]{0,200}>\s{0,9}([0-9]{1,2})\s{0,9}</sup>", re.IGNORECASE)
_RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SURELY_MARKDOWN = re.compile(r"\]\(|\[\[|`|(?<!\S)[*_]{1,2}\w[^*_]{0,200}[*_]{1,2}(?!\w)")


class _TextCollector(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._is_hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._separate_at(tag)
        self._is_hidden = tag in ("script", "style")

    def handle_endtag(self, tag: str) -> None:
        self._separate_at(tag)
        self._is_hidden = False

    def handle_data(self, data: str) -> None:
        if not self._is_hidden:
            self.parts.append(data)

    def _separate_at(self, tag: str) -> None:
        if tag in BLOCKS:
            self.parts.append("\n")
        elif tag in ("td", "th"):
            self.parts.append(" ")


def from_html(markup: str) -> str:
    """One line for each block. Text with no known tag or entity, such as `a <b`, is left as it is."""
    if len(markup) > LONGEST_MARKUP or not _SIGN_OF_HTML.search(markup):
        return tidy_lines(markup)
    # The parser raises an error at a marked section that it does not know.
    markup = with_raised_digits(markup).replace("<![", "&lt;![")
    collector = _TextCollector()
    collector.feed(markup)
    # Feeding stops at a tag that is never closed. Closing would then search all the rest again for each further one.
    line, column = collector.getpos()
    unread = markup.split("\n", line - 1)[-1][column:]
    if unread.count("<") > _MOST_TAGS_AFTER_AN_UNCLOSED_ONE:
        collector.handle_data(unescape(unread))
    else:
        collector.close()
    return tidy_lines("".join(collector.parts))


def with_raised_digits(markup: str) -> str:
    """The number of a footnote must not become one more digit of the roll or the amount before it."""
    return _RAISED_NUMBER.sub(lambda raised: raised[1].translate(_RAISED_DIGITS), markup)


def count_signs(markup: str) -> int:
    return sum(markup.count(sign) for sign in MARKDOWN_SIGNS)


class MarkupReader:
    """Reads the cells and lines of one file, and keeps the links to other tables that stood in them."""

    def __init__(self, *, is_markdown: bool) -> None:
        self.links: dict[str, list[Link]] = {}
        """By the words that are left of each cell or line."""
        self._is_markdown = is_markdown
        self._signs = 0

    def words_of(self, markup: str) -> str:
        """Past the limit on signs, Markdown stays as it is written."""
        if not self._is_markdown and not _SURELY_MARKDOWN.search(markup):
            return from_html(markup)
        if _SIGN_OF_MARKDOWN.search(markup):
            self._signs += count_signs(markup)
            if self._signs > MOST_SIGNS:
                return tidy_lines(markup)
        targets = [roll["note"] or roll["address"] for roll in _ROLL_ON_A_TABLE.finditer(markup)]
        markup = _ROLL_ON_A_TABLE.sub(lambda roll: roll["note"] or roll["address"], markup)
        words = _from_markdown(_without_obsidians_markup(markup))
        if targets:
            self.links[words] = [Link(label=target, target=target.rpartition("^")[2]) for target in targets]
        return words


def without_pipes_in_links(line: str) -> str:
    """A row of a pipe table in which no pipe of a link, as in `[[Note|label]]`, parts cells."""
    for link in (_ROLL_ON_A_TABLE, _WIKI_LINK):
        line = link.sub(lambda found: re.sub(r"(?<!\\)\|", r"\\|", found[0]), line)
    return line


def _without_obsidians_markup(markup: str) -> str:
    """A picture is left out, unless it is all there is. Then it leaves its label, or the name of its file."""
    markup = _HIGHLIGHT.sub(r"\g<words>", _ASIDE.sub("", markup))
    markup = _ROLL_OF_DICE.sub(r"`\g<dice>`", markup)
    without_embeds = _EMBED.sub("", markup)
    return without_embeds if without_embeds.strip() else _EMBED.sub(_name_of_embed, markup)


def _name_of_embed(embed: re.Match[str]) -> str:
    return embed["label"] or PurePosixPath(embed["file"] or embed["address"]).stem


def _from_markdown(markup: str) -> str:
    """The words of one line of Markdown. A link leaves its label."""
    if len(markup) > LONGEST_MARKUP or not _SIGN_OF_MARKDOWN.search(markup):
        return tidy_lines(markup)
    # Markdown would take the two signs of "2d6*10 or 1d4*5" for emphasis. Within code it would show the backslash.
    pieces = with_raised_digits(markup).split("`")
    pieces[::2] = [_TIMES_SIGN.sub(r"\\*", outside_code) for outside_code in pieces[::2]]
    markup = "`".join(pieces)
    (line,) = _markdown_parser().parseInline(_WIKI_LINK.sub(r"\g<label>", markup))
    parts = []
    for token in line.children or ():
        if token.type != "html_inline":
            parts.append(token.content)
        elif token.content.lower().startswith("<br"):
            parts.append("\n")
        else:
            parts.append(from_html(token.content))
    return tidy_lines("".join(parts))


@cache
def _markdown_parser() -> MarkdownIt:
    """Words that are struck out keep their tildes, or they would read as if they stood."""
    return MarkdownIt("commonmark")


def tidy_lines(text: str) -> str:
    """Single spaces, no blank lines, and none of the joiners that an export puts in."""
    lines = [" ".join(line.split()) for line in text.replace("\N{WORD JOINER}", "").split("\n")]
    return "\n".join([line for line in lines if line])
