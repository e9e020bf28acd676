"""Markdown as a run of blocks, each under its headings and traceable to the source text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from app.knowledge.document import PassageKind, Sentence, Syntax
from app.knowledge.inline import text_and_links, visible_text
from app.knowledge.tables import joined_header, spread
from app.knowledge.ticks import has_ticked_boxes, in_words
from app.language.sentences import split_sentences
from app.locales import ENGLISH, Language

CELL_SEPARATOR = "; "

_LABEL_LEVEL = 7
_LABEL_WORDS = 5
_MAX_NESTING = 60
_BOLD = re.compile(r"(\*\*|__)[^*]+\1")
_FOOTNOTE = re.compile(
    r"^ {0,3}\[(\^[^\]\s]+)\]:(.*(?:\n(?! *(?:\[\^|#|[-*+>|] |\[.*\]:)).*\S.*|\n\s*\n(?: {4}|\t).*)*)", re.M
)
_HTML_HEADING = re.compile(r"\s*<h([1-6])\b[^>]*>.*?</h\1>", re.I | re.S)
_HTML_ROW = re.compile(r"<tr\b.*?</tr>", re.I | re.S)
_HTML_CELL = re.compile(r"<t[hd]\b([^>]*)>(.*?)</t[hd]>", re.I | re.S)

_WEB_ADDRESS = re.compile(r"https?://[^\s<>\"]*[\w/]")

# A cell is its text and its links.
Cell = tuple[str, tuple[tuple[str, str], ...]]
Row = tuple[list[Cell], tuple[int, int]]


@dataclass(frozen=True)
class Block:
    headings: tuple[str, ...]
    kind: PassageKind
    sentences: tuple[Sentence, ...]
    opens_table: bool = False


@dataclass(frozen=True)
class _Heading:
    level: int
    text: str
    as_prose: Sentence | None = None

    def is_a_statement(self, following: "Block | _Heading | None") -> bool:
        """As is "Free delivery over €50", with nothing under it."""
        if self.level == _LABEL_LEVEL:
            return not isinstance(following, Block)
        is_bare = following is None or (isinstance(following, _Heading) and following.level <= self.level)
        says_enough = (
            bool(re.search(r"\d", self.text.partition(" ")[2])) or len(self.text.split()) > _LABEL_WORDS
        )
        return is_bare and says_enough and self.level > 1 and not self.text.endswith("?")


class Page:
    def __init__(self, body: str, syntax: Syntax = "markdown", language: Language | None = ENGLISH) -> None:
        """Ticks and boxes are put into the language's words, if one is given."""
        self._language, self._has_choices = language, has_ticked_boxes(body)
        self._body, self._is_literal = body, syntax == "converted"
        # In a policy, indented text is prose that someone indented, not code.
        self._parser = MarkdownIt("commonmark", {"html": syntax == "markdown", "maxNesting": _MAX_NESTING})
        self._parser.disable("code")
        self._parser.enable(["table", "strikethrough"])
        if self._is_literal:
            self._parser.disable(["blockquote", "fence", "hr", "lheading", "reference"])
        self._environment: dict[str, object] = {}
        self._footnotes = {mark: " ".join(note.split()) for mark, note in _FOOTNOTE.findall(body)}
        without_footnotes = _FOOTNOTE.sub(lambda match: re.sub(".", " ", match[0]), body)
        without_footnotes = re.sub(r"(?m)^(#{1,6})\xa0", r"\1 ", without_footnotes)
        self._tree = SyntaxTreeNode(self._parser.parse(without_footnotes, self._environment))
        self._line_starts = [0, *accumulate(len(line) + 1 for line in body.split("\n"))]

    def title(self) -> str | None:
        """The opening heading, unless it is one of several top-level sections."""
        nodes = self._tree.children
        if not (nodes and _is_heading(nodes[0])) or sum(node.tag == nodes[0].tag for node in nodes) > 1:
            return None
        return self._plain(nodes[0].children[0].content)

    def headings(self) -> list[tuple[int, int, str]]:
        """Where each starts, its level and its text."""
        found = (node for node in _unquoted(self._tree) if _is_heading(node))
        return [(self._start(n), int(n.tag[1]), self._plain(n.children[0].content)) for n in found]

    def blocks(self) -> Iterator[Block]:
        headings: dict[int, str] = {}
        items = [item for node in _unquoted(self._tree) for item in self._read(node)]
        for item, following in zip(items, [*items[1:], None], strict=False):
            if isinstance(item, _Heading) and item.as_prose and item.is_a_statement(following):
                item = Block((), "paragraph", (item.as_prose,))
            if isinstance(item, _Heading):
                headings = {n: text for n, text in headings.items() if n < item.level} | {
                    item.level: item.text
                }
            elif item.sentences:
                yield replace(item, headings=tuple(filter(None, headings.values())))

    def _read(self, node: SyntaxTreeNode) -> Iterator[Block | _Heading]:
        if _is_heading(node):
            markup, start = node.children[0].content, self._start(node)
            text, links = self._rendered(markup)
            start = max(start, self._body.find(markup, start, start + len(markup) + 20))
            yield _Heading(int(node.tag[1]), text, Sentence(text, (start, start + len(markup)), links=links))
        elif node.type == "table":
            yield from _row_blocks(self._rows(node))
        elif node.type == "html_block":
            yield from self._read_html(node.content, self._start(node))
        elif node.type == "paragraph":
            yield from self._read_paragraph(node.children[0].content, self._start(node))
        elif sentences := tuple(self._sentences(node, 0)):
            yield Block((), "list" if node.type.endswith("_list") else "paragraph", sentences)

    def _read_paragraph(self, markup: str, start: int) -> Iterator[Block | _Heading]:
        first, _, rest = markup.partition("\n")
        label = list(self._prose(first, start))
        if len(label) == 1 and label[0].span and _is_label(first.strip(), label[0].text):
            yield _Heading(_LABEL_LEVEL, label[0].text.rstrip(":"), label[0])
            markup, start = rest, label[0].span[1]
        if sentences := tuple(self._prose(markup, start)):
            yield Block((), "paragraph", sentences)

    def _read_html(self, markup: str, start: int) -> Iterator[Block | _Heading]:
        while heading := _HTML_HEADING.match(markup):
            yield _Heading(int(heading[1]), visible_text(heading[0]))
            markup, start = markup[heading.end() :], start + heading.end()
        found = list(_HTML_ROW.finditer(markup))
        cells = [
            [(self._worded(_seen(cell)), *_spans(tag)) for tag, cell in _HTML_CELL.findall(r[0])]
            for r in found
        ]
        spans = [(start + row.start(), start + row.end()) for row in found]
        rows = _under_one_header(list(zip(spread(cells, ("", ())), spans, strict=True)))
        yield Block((), "paragraph", tuple(self._prose(_HTML_ROW.sub(" ", markup), start)))
        yield from _row_blocks(rows)

    def _sentences(self, node: SyntaxTreeNode, depth: int) -> Iterator[Sentence]:
        if node.type == "table":
            yield from (replace(row, depth=depth) for row in _with_column_names(self._rows(node)))
        elif node.type in ("inline", "fence", "html_block"):
            yield from (replace(s, depth=depth) for s in self._prose(node.content, self._start(node)))
        elif node.type == "list_item":
            inner = [sentence for child in node.children for sentence in self._sentences(child, depth + 1)]
            if inner:
                yield replace(inner[0], marker=f"{node.info}." if node.info else "-")
                yield from inner[1:]
        else:
            for child in node.children:
                yield from self._sentences(child, depth)

    def _prose(self, markup: str, cursor: int) -> Iterator[Sentence]:
        pending, start = "", cursor
        pieces = split_sentences(markup)
        for number, piece in enumerate(pieces, 1):
            # Word by word, because the source has indents and > marks that the parser dropped.
            for word in piece.split():
                found = max(self._body.find(word, cursor), cursor)
                start = start if pending else found
                pending += f" {word}" if found > cursor else word
                cursor = found + len(word)
            if number == len(pieces) or self._is_literal or not _has_open_markup(pending):
                text, links = self._rendered(pending.strip())
                if text:
                    yield Sentence(text, (start, cursor), links=links)
                pending = ""

    def _rows(self, table: SyntaxTreeNode) -> list[Row]:
        rows = []
        for row in (row for part in table.children for row in part.children):
            start = self._start(row)
            end = start + len(self._body[start : self._line_starts[row.map[1] if row.map else 0]].rstrip())
            rows.append(([self._rendered(cell.children[0].content) for cell in row.children], (start, end)))
        return rows if self._is_literal else _under_one_header(rows)

    def _plain(self, markup: str) -> str:
        return self._rendered(markup)[0]

    def _rendered(self, markup: str) -> Cell:
        if self._is_literal:
            return self._worded(_with_bare_links(" ".join(markup.split()), ()))
        for mark, footnote in self._footnotes.items():
            markup = markup.replace(f"[{mark}]", f" ({footnote})")
        return self._worded(_seen(self._parser.renderInline(markup, self._environment)))

    def _worded(self, cell: Cell) -> Cell:
        return (in_words(cell[0], self._language, self._has_choices), cell[1]) if self._language else cell

    def _start(self, node: SyntaxTreeNode) -> int:
        return self._line_starts[node.map[0]] if node.map else 0


def _spans(attributes: str) -> tuple[str, str]:
    spans = dict(re.findall(r"(row|col)span\W+(\d+)", attributes.lower()))
    return spans.get("row", ""), spans.get("col", "")


def _under_one_header(rows: list[Row]) -> list[Row]:
    if len(rows) < 3:
        return rows
    names, depth = joined_header([[text for text, _ in cells] for cells, _ in rows[:12]])
    return [([(name, ()) for name in names], rows[0][1]), *rows[depth:]]


def _seen(html: str) -> Cell:
    return _with_bare_links(*text_and_links(html))


def _with_bare_links(text: str, links: Sequence[tuple[str, str]]) -> Cell:
    linked = " ".join(label for label, _ in links)
    return text, (*links, *((url, url) for url in _WEB_ADDRESS.findall(text) if url not in linked))


def row_text(cells: Iterable[tuple[str, str]]) -> str:
    """A row as the models read it."""
    return CELL_SEPARATOR.join(f"{name}: {value}" if name else value for name, value in cells if value)


def with_row_text(row: Sentence, part: str) -> Sentence:
    """The sentence cut down to a part of its text. If it is a row, its cells are cut to match."""
    if part == row.text or not row.cells:
        return replace(row, text=part)
    whole = tuple(cell for cell in row.cells if cell[1] and row_text([cell]) in part)
    cells = whole if row_text(whole) == part else tuple(("", text) for text in part.split(CELL_SEPARATOR))
    return replace(row, text=part, cells=cells, links=tuple(link for link in row.links if link[0] in part))


def _row_blocks(rows: Iterable[Row]) -> Iterator[Block]:
    return (Block((), "row", (row,), not number) for number, row in enumerate(_with_column_names(rows)))


def _with_column_names(rows: Iterable[Row]) -> Iterator[Sentence]:
    columns: list[str] | None = None
    subject = ""
    for row, span in rows:
        cells, links = [text for text, _ in row], tuple(link for _, found in row for link in found)
        if columns is None:
            columns = cells
        elif any(cells):
            # An empty first cell means "as above", unless the row is nearly empty too, as a total is.
            subject = cells[0] or (subject if sum(map(bool, cells)) > 1 or len(cells) < 4 else "")
            names = columns if len(columns) == len(cells) else [""] * len(cells)
            named = tuple(zip(names, [subject, *cells[1:]], strict=True))
            yield Sentence(row_text(named), span, cells=named, links=links)


def _is_heading(node: SyntaxTreeNode) -> bool:
    """A sentence above a row of dashes is prose above a divider, whatever Markdown says."""
    if node.type != "heading":
        return False
    text = node.children[0].content
    return node.markup.startswith("#") or not (text.endswith(".") or "\n" in text)


def _is_label(markup: str, text: str) -> bool:
    is_marked = bool(_BOLD.fullmatch(markup.rstrip(":"))) or (
        text.isupper() and not any(map(str.isdigit, text))
    )
    return is_marked and (text.endswith("?") or (len(text.split()) <= _LABEL_WORDS and text[-1] not in ".!"))


def _has_open_markup(markup: str) -> bool:
    """Emphasis or a link that spans sentences renders only when they are kept together."""
    marks = re.findall(r"(?<=\S)[*~]+|[*~]+(?=\S)|\b_+|_+\b", markup)
    return len(marks) % 2 == 1 or markup.count("[") > markup.count("]")


def _unquoted(parent: SyntaxTreeNode) -> Iterator[SyntaxTreeNode]:
    for node in parent.children:
        if node.type == "blockquote":
            yield from _unquoted(node)
        else:
            yield node
