"""The README and the manual: their pages, code blocks, headings and links."""

import re
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


class Block(NamedTuple):
    language: str
    code: str
    title: str | None
    """The name of the file that the reader is to save it as."""
    is_for_soak: bool


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def text_of(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def _tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def blocks(page):
    for token in _tokens(page):
        if token.type == "fence":
            language, _, rest = token.info.partition(" ")
            title = re.fullmatch(r'title="(.+)"', rest)
            yield Block(language, token.content, title and title[1], rest == "soak")


def _spans(page):
    return (span for token in _tokens(page) for span in token.children or [])


def links(page):
    kinds = {"link_open": "href", "image": "src"}
    return [span.attrs[kinds[span.type]] for span in _spans(page) if span.type in kinds]


def inline_code(page):
    return [span.content for span in _spans(page) if span.type == "code_inline"]


def anchors(page):
    """As GitHub makes them from the headings."""
    tokens = _tokens(page)
    titles = (tokens[at + 1].content for at, it in enumerate(tokens) if it.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}
