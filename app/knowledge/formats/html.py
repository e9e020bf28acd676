"""Web pages, and the HTML that a Word file is read as."""

import re
from collections.abc import Iterable
from itertools import count, product

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PageElement

from app.knowledge.formats.boilerplate import own_content
from app.knowledge.formats.outline import SUPERSCRIPTS, Converted, Outline, one_line
from app.knowledge.text import decode

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_QUESTIONS = ("summary", "dt", "button", "legend")
_BLOCKS = (
    *_HEADINGS,
    *_QUESTIONS,
    *("address", "article", "aside", "blockquote", "body", "center", "details", "div", "fieldset", "figure"),
    *("figcaption", "footer", "form", "header", "hr", "main", "p", "pre", "section"),
    *("dd", "dl", "li", "ol", "ul", "caption", "table", "tbody", "td", "tfoot", "th", "thead", "tr"),
)
_MAX_SPAN = 200


def read_html(content: bytes) -> Converted:
    page = BeautifulSoup(decode(content), "lxml")
    canonical = page.select_one("link[rel=canonical][href^=http]")
    tab_title = re.split(r" [|–—·] ", page.title.get_text())[0] if page.title else None
    root = own_content(page)
    opening = root.find_all("h1")
    outline = Outline(text_of(opening[0]) if len(opening) == 1 else tab_title)
    outline.url = str(canonical["href"]) if canonical else None
    write_blocks(root, outline)
    return outline.finish()


def write_blocks(parent: Tag, outline: Outline) -> None:
    loose: list[PageElement] = []
    for child in parent.children:
        if isinstance(child, Tag) and (child.name in _BLOCKS or child.find(_BLOCKS)):
            _write_paragraph(loose, outline)
            loose = []
            _write_block(child, outline)
        else:
            loose.append(child)
    _write_paragraph(loose, outline)


def text_of(node: PageElement) -> str:
    if not isinstance(node, Tag):
        # Comments and declarations are strings too, of other types.
        return re.sub(r"\s+", " ", str(node)) if type(node) is NavigableString else ""
    if node.name == "br":
        return "\n"
    text = "".join(map(text_of, node.children))
    scheme, _, address = str(node.get("href", "")).partition("?")[0].partition(":")
    if scheme in ("mailto", "tel") and address not in text:
        return f"{text} ({address})"  # "Email us" is no answer without the address.
    if text.strip().isdecimal() and (
        node.name == "sup" or re.search("cents|decimal|fraction", str(node.get("class")))
    ):
        return text.translate(SUPERSCRIPTS)  # Or €5² would read as €52.
    return f"\n{text}\n" if node.name in _BLOCKS else text


def _write_block(element: Tag, outline: Outline) -> None:
    if element.name in _HEADINGS:
        outline.heading(int(element.name[1]), text_of(element).strip().rstrip("#¶"))
    elif element.name in _QUESTIONS and not element.find(_HEADINGS):
        outline.paragraph(one_line(text_of(element)), is_bold=True)
    elif element.name in ("ul", "ol") and not element.find([*_HEADINGS, *_QUESTIONS, "table"]):
        _write_list(element, 0, outline)
    elif element.name == "table" and not _is_for_layout(element):
        if element.caption:
            outline.paragraph(text_of(element.caption), is_bold=True)
        first = element.tr
        outline.table(_grid(element), not (first and first.th and first.th.find_next_sibling("td")))
    else:
        write_blocks(element, outline)


def _write_paragraph(nodes: Iterable[PageElement], outline: Outline) -> None:
    texts = [(node, text_of(node)) for node in nodes]
    is_bold = all(_is_bold(node) for node, text in texts if text.strip(": \n"))
    for paragraph in re.split(r"\n\s*\n", "".join(text for _, text in texts)):
        outline.paragraph(paragraph, is_bold=is_bold)


def _is_bold(node: PageElement) -> bool:
    if not isinstance(node, Tag):
        return False
    return node.name in ("b", "strong") or all(_is_bold(c) for c in node.children if text_of(c).strip())


def _write_list(element: Tag, depth: int, outline: Outline) -> None:
    start = str(element.get("start", ""))
    numbers = count(int(start) if start.isdecimal() else 1)
    for item in element.find_all(True, recursive=False):
        if item.name in ("ul", "ol"):
            _write_list(item, depth + 1, outline)
            continue
        inner = [
            nested for nested in item.find_all(["ul", "ol"]) if nested.find_parent(["ul", "ol"]) is element
        ]
        for nested in inner:
            nested.extract()
        text = text_of(item)
        outline.item(depth, next(numbers) if element.name == "ol" else None, text)
        for nested in inner:
            _write_list(nested, depth + bool(text.strip()), outline)


def _is_for_layout(table: Tag) -> bool:
    return table.get("role") == "presentation" or bool(table.find(["table", "h1", "h2"]))


def _grid(table: Tag) -> list[list[str]]:
    """A merged cell is repeated wherever it reaches, so that each row stands alone."""
    cells: dict[tuple[int, int], str] = {}
    rows = table.find_all("tr")
    for down, row in enumerate(rows):
        for cell in row.find_all(["td", "th"], recursive=False):
            across = next(column for column in count() if (down, column) not in cells)
            text = one_line(text_of(cell)) or " ".join(str(i.get("alt", "")) for i in cell.find_all("img"))
            for below, beside in product(range(_span(cell, "rowspan")), range(_span(cell, "colspan"))):
                cells[down + below, across + beside] = text
    width = 1 + max((column for _, column in cells), default=0)
    return [[cells.get((down, across), "") for across in range(width)] for down in range(len(rows))]


def _span(cell: Tag, attribute: str) -> int:
    value = str(cell.get(attribute, ""))
    return min(max(int(value), 1), _MAX_SPAN) if value.isdecimal() else 1
