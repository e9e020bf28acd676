"""Web pages, and the HTML that a Word file is read as."""

import re
from collections.abc import Iterable
from urllib.parse import urljoin

from babel import Locale, localedata
from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PageElement

from app.knowledge.formats.boilerplate import own_content
from app.knowledge.formats.html_seen import HEADINGS, as_seen
from app.knowledge.formats.outline import MERGED_ROW, SUPERSCRIPTS, Converted, Outline, one_line, unmarked
from app.knowledge.inline import UNCLOSED_COMMENT
from app.knowledge.tables import opens_with_a_header, spread
from app.knowledge.text import decode

_QUESTIONS = ("summary", "dt", "button", "legend")
_BLOCKS = (
    *HEADINGS,
    *_QUESTIONS,
    *(
        "address",
        "article",
        "aside",
        "blockquote",
        "body",
        "center",
        "details",
        "dialog",
        "div",
        "fieldset",
        "figure",
    ),
    *("figcaption", "footer", "form", "header", "hr", "main", "p", "pre", "section"),
    *("dd", "dl", "li", "ol", "ul", "caption", "table", "tbody", "td", "tfoot", "th", "thead", "tr"),
)
_LINES_AT_THE_TOP, _CELL_WORDS = 6, 80


def read_html(content: bytes) -> Converted:
    markup = decode(content)
    page, outline = BeautifulSoup(markup, "lxml"), Outline()
    if re.search(
        r"\w{3}", markup[start + 4 :] if (start := markup.find("<!--", markup.rfind("-->") + 1)) >= 0 else ""
    ):
        outline.warnings += [UNCLOSED_COMMENT] * (
            "</script" not in markup[start:] or not page.select("body script")
        )
    canonical, base = page.select_one("link[rel=canonical][href^=http]"), page.select_one("base[href]")
    outline.url = str(canonical["href"]) if canonical else None
    tab_title = page.title.get_text() if page.title else ""
    as_seen(page, outline.warnings)
    # A link called "Staff only" leads to such a page, and marks nothing.
    top = (t for t in page.strings if t.strip() and not t.find_parent(["a", "nav", "table", "li", "button"]))
    outline.margins += [tab_title, *(text for text, _ in zip(top, range(_LINES_AT_THE_TOP), strict=False))]
    root = own_content(page, outline)
    opening = root.find_all("h1")
    outline.title = _heading_text(opening[0]) if len(opening) == 1 else re.split(r" [|–—·] ", tab_title)[0]
    if region := _region(page):
        outline.title = f"{outline.title} ({region})"
        for heading in opening:
            heading.append(f" ({region})")
    mark_links(root, outline, str(base["href"]) if base else "")
    write_blocks(root, outline)
    return outline.finish()


def _region(page: BeautifulSoup) -> str | None:
    """Its own, if other countries have a page in the same language, with their own prices."""
    language, _, country = str(page.html.get("lang", "") if page.html else "").lower().partition("-")
    versions = {str(link["hreflang"]).lower() for link in page.select("link[rel=alternate][hreflang]")}
    if sum(version.startswith(f"{language}-") for version in versions) < 2 or not localedata.exists(language):
        return None
    name: str | None = Locale(language).territories.get(country.upper())
    return name


def mark_links(root: Tag, outline: Outline, base: str = "") -> None:
    for link in root.select("a[href]"):
        href, first = str(link["href"]).strip(), link.find(string=re.compile(r"\S"))
        if href.startswith("#") and link.find_parent([*HEADINGS, *_QUESTIONS, "sup"]):
            continue
        if first is None and (label := (link.img or link).get("alt") or link.get("aria-label")):
            link.append(first := NavigableString(str(label)))
        if first is not None and href not in ("", "#") and "[" not in href.partition("?")[0]:
            first.replace_with(outline.linked(str(first), urljoin(base, href), link.get_text()))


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
    if scheme in ("mailto", "tel") and address not in unmarked(text):
        return f"{text} ({address})"  # "Email us" is no answer without the address.
    if text.strip().isdecimal() and (
        node.name == "sup" or re.search("cents|decimal|fraction", str(node.get("class")))
    ):
        return text.translate(SUPERSCRIPTS)  # Or €5² would read as €52.
    return f"\n{text}\n" if node.name in _BLOCKS else text


def _write_block(element: Tag, outline: Outline) -> None:
    if element.name in HEADINGS:
        outline.heading(int(element.name[1]), _heading_text(element), _anchor(element))
    elif element.name in _QUESTIONS and not element.find(HEADINGS):
        outline.paragraph(one_line(text_of(element)), is_bold=True)
    elif element.name in ("ul", "ol") and not element.find([*HEADINGS, *_QUESTIONS, "table"]):
        _write_list(element, 0, outline)
    elif element.name == "table" and not _is_for_layout(element):
        if caption := element.find("caption", recursive=False):
            outline.paragraph(text_of(caption), is_bold=True)
        outline.table(_grid(element), _has_header(element))
    else:
        write_blocks(element, outline)
        if element.name in ("details", "dl") or element.find(_QUESTIONS, recursive=False):
            outline.end_label()


def _heading_text(heading: Tag) -> str:
    return text_of(heading).strip().rstrip("#¶")


def _anchor(heading: Tag) -> str:
    """None for the title, which is where the page opens anyway."""
    opens = heading.parent if heading.parent and not heading.find_previous_sibling(True) else None
    holders = [heading, *heading.find_all(True), *([opens] if opens and opens.name == "section" else [])]
    names = (one.get("id") or (one.name == "a" and one.get("name")) for one in holders)
    return "" if heading.name == "h1" else str(next(filter(None, names), ""))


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
    number = int(start) if start.isdecimal() else 1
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
        number = int(value) if (value := str(item.get("value", ""))).isdecimal() else number
        is_numbered = element.name == "ol" and item.get("value") != ""
        outline.item(depth, number if is_numbered else None, text)
        number += 1
        for nested in inner:
            _write_list(nested, depth + bool(text.strip()), outline)


def _is_for_layout(table: Tag) -> bool:
    if table.get("role") == "presentation" or table.find(["h1", "h2"]):
        return True
    rows = _cells(table)
    is_a_grid = sum(len(row) > 1 for row in rows) > 1
    is_brief = all(len(cell.get_text(" ").split()) < _CELL_WORDS for row in rows for cell in row)
    return bool(table.table) and not (is_a_grid and is_brief)


def _cells(table: Tag) -> list[list[Tag]]:
    rows = (row for row in table.find_all("tr") if row.find_parent("table") is table)
    return [list(row.find_all(["td", "th"], recursive=False)) for row in rows]


def _has_header(table: Tag) -> bool | None:
    """None unless the way in which its cells are set says so."""
    rows = [
        [cell.name == "th" or _is_bold(cell) for cell in row if cell.get_text(strip=True)]
        for row in _cells(table)
    ]
    first, *rest = [row for row in rows if len(row) > 1] or [[]]
    is_first_row = bool(rows) and len(_cells(table)[0]) == len(first)
    if first and first[0] and not any(first[1:]) and all(row[0] for row in rest) and is_first_row:
        return False
    return True if first and all(first) and not all(map(all, rest)) and rows[0] is first else None


def _grid(table: Tag) -> list[list[str]]:
    rows = _cells(table)
    spans = [[(_cell_text(c), str(c.get("rowspan")), str(c.get("colspan"))) for c in row] for row in rows]
    grid = spread(spans, "")
    for cells, texts in zip(rows, grid, strict=True):
        if (
            len(cells) == 1 < len(texts)
            and texts[0]
            and len(set(texts)) == 1
            and cells[0].has_attr("colspan")
        ):
            texts[:] = [texts[0] + MERGED_ROW]
    return grid


def _cell_text(cell: Tag) -> str:
    """A table inside it is written out on one line, each value with its name."""
    while inner := cell.table:
        grid = [row for row in _grid(inner) if any(row)]
        is_named = len(grid) > 1 and len(set(map(len, grid))) == 1 and len(grid[0]) > 1
        stated = _has_header(inner)
        if is_named and (opens_with_a_header(grid) if stated is None else stated):
            lines = [
                ", ".join(f"{n} {v}".strip() for n, v in zip(grid[0], row, strict=True)) for row in grid[1:]
            ]
        else:
            lines = [" ".join(filter(None, row)) for row in grid]
        inner.replace_with(f" {' / '.join(lines).replace(MERGED_ROW, '')} ")
    return one_line(text_of(cell))
