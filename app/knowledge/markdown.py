"""Markdown as a run of blocks, each under its headings and traceable to the source text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html.parser import HTMLParser
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from app.knowledge.document import PassageKind, Sentence
from app.language.sentences import split_sentences

CELL_SEPARATOR = "; "

# An unclosed comment hides the rest of the page, as it does in a browser.
_HIDDEN_HTML = re.compile(r"<!--.*?(-->|\Z)|<(script|style)\b.*?(</\2>|\Z)", re.S | re.I)


@dataclass(frozen=True)
class Block:
    headings: tuple[str, ...]
    kind: PassageKind
    sentences: tuple[Sentence, ...]


def without_hidden_html(text: str) -> str:
    """Comments hold notes for editors, and must reach neither an answer nor a quote."""
    return _HIDDEN_HTML.sub("", text)


def read_blocks(body: str) -> list[Block]:
    return list(_Reader(body).blocks())


def first_heading(body: str) -> str | None:
    """The heading that opens the document, if it opens with one."""
    opening = _parser().parse(body[:2000])[:2]
    return _plain(opening[1].content) if opening and opening[0].type == "heading_open" else None


def _parser() -> MarkdownIt:
    # In a policy, indented text is prose that someone indented, not code.
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")


class _VisibleText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._struck_out = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("s", "del"):
            self._struck_out = True
        elif tag in ("br", "p", "div", "li", "td", "th"):
            self.pieces.append(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("s", "del"):
            self._struck_out = False

    def handle_data(self, data: str) -> None:
        if not self._struck_out:
            self.pieces.append(data)


def _plain(markup: str, parser: MarkdownIt | None = None, references: object = None) -> str:
    """What a reader of the rendered page sees, less anything struck out."""
    visible = _VisibleText()
    visible.feed((parser or _parser()).renderInline(markup, {"references": references or {}}))
    visible.close()
    return " ".join("".join(visible.pieces).split())


class _Reader:
    def __init__(self, body: str) -> None:
        self._body = body
        self._parser = _parser()
        self._environment: dict[str, object] = {}
        self._tree = SyntaxTreeNode(self._parser.parse(body, self._environment))
        self._line_starts = [0, *accumulate(len(line) + 1 for line in body.split("\n"))]

    def blocks(self) -> Iterator[Block]:
        headings: dict[int, str] = {}
        for node in _unquoted(self._tree):
            if node.type == "heading":
                level = int(node.tag[1])
                headings = {n: text for n, text in headings.items() if n < level}
                headings[level] = self._plain(node.children[0].content)
                continue
            path = tuple(text for text in headings.values() if text)
            if node.type == "table":
                yield from (Block(path, "row", (row,)) for row in self._rows(node))
            elif sentences := tuple(self._sentences(node)):
                yield Block(path, "list" if node.type.endswith("_list") else "paragraph", sentences)

    def _plain(self, markup: str) -> str:
        return _plain(markup, self._parser, self._environment.get("references"))

    def _start(self, node: SyntaxTreeNode) -> int:
        return self._line_starts[node.map[0]] if node.map else 0

    def _sentences(self, node: SyntaxTreeNode) -> Iterator[Sentence]:
        if node.type == "table":
            yield from self._rows(node)
        elif node.type in ("inline", "fence", "html_block"):
            yield from self._prose(node)
        elif node.type == "list_item":
            inner = [sentence for child in node.children for sentence in self._sentences(child)]
            if inner:
                yield replace(inner[0], marker=f"{node.info}." if node.info else "-")
                yield from inner[1:]
        else:
            for child in node.children:
                yield from self._sentences(child)

    def _prose(self, node: SyntaxTreeNode) -> Iterator[Sentence]:
        cursor = self._start(node)
        pending, start = "", cursor
        for markup in split_sentences(node.content):
            # Word by word, because the source has indents and > marks that the parser dropped.
            for index, word in enumerate(markup.split()):
                found = max(self._body.find(word, cursor), cursor)
                start = found if index == 0 and not pending else start
                cursor = found + len(word)
            pending = f"{pending} {markup}"
            if _has_open_markup(pending):
                continue
            if text := self._plain(pending):
                yield Sentence(text, (start, cursor))
            pending = ""
        if text := self._plain(pending):
            yield Sentence(text, (start, cursor))

    def _rows(self, table: SyntaxTreeNode) -> Iterator[Sentence]:
        header, *rows = (row for part in table.children for row in part.children)
        columns = self._cells(header)
        for row in rows:
            cells = zip(columns, self._cells(row), strict=True)
            text = CELL_SEPARATOR.join(f"{name}: {cell}" if name else cell for name, cell in cells if cell)
            if text and row.map:
                start, end = self._start(row), self._line_starts[row.map[1]]
                yield Sentence(text, (start, start + len(self._body[start:end].rstrip())))

    def _cells(self, row: SyntaxTreeNode) -> list[str]:
        return [self._plain(cell.children[0].content) for cell in row.children]


def _has_open_markup(markup: str) -> bool:
    """Emphasis or a link that spans sentences renders only when they are kept together."""
    return any(markup.count(mark) % 2 for mark in ("**", "~~")) or markup.count("[") > markup.count("]")


def _unquoted(parent: SyntaxTreeNode) -> Iterator[SyntaxTreeNode]:
    for node in parent.children:
        if node.type == "blockquote":
            yield from _unquoted(node)
        else:
            yield node
