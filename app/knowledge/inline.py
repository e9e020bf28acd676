"""What a reader of the rendered page sees, and what they do not."""

import re
from html.parser import HTMLParser
from itertools import accumulate

from app.knowledge.ticks import EMPTY_BOX, TICKED_BOX, icon_text

UNCLOSED_COMMENT = "a comment is opened with <!-- and never closed, so all that follows it was left out"

_CODE = re.compile(r"^```.*?^```|`[^`\n]+`", re.S | re.M)
_COMMENT = re.compile(r"<!--.*?-->", re.S)
# At the start of a line it hides the rest of the page. Inside one, Markdown shows it as text.
_UNCLOSED = re.compile(r"^[ \t]*<!--", re.M)
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|line-through", re.I)
# html.parser raises on most things that start like this, and in Markdown it is only an image after a "<".
_MARKED_SECTION = "<!["
_UNSEEN_TAGS = ("script", "style", "template", "s", "del", "strike")
_EMPTY_TAGS = ("br", "hr", "img", "input")

Attributes = list[tuple[str, str | None]]


def without_hidden_html(text: str, warnings: list[str] | None = None) -> str:
    """Comments, and hidden or struck-out elements, must reach neither an answer nor a quote."""
    if "<" not in text:
        return text
    masked = _CODE.sub(_blank, text)
    end = masked.rfind("-->") + len("-->") if "-->" in masked else 0
    comments = [match.span() for match in _COMMENT.finditer(masked, 0, end)]
    if unclosed := _UNCLOSED.search(masked, end):
        comments.append((unclosed.start(), len(text)))
        if warnings is not None:
            warnings.append(UNCLOSED_COMMENT)
    masked = _COMMENT.sub(_blank, masked[:end]) + masked[end:].replace("<!--", "    ")
    finder = _HiddenElements(masked.replace(_MARKED_SECTION, " !["))
    kept, cursor = [], 0
    for start, end in sorted(comments + finder.spans):
        kept.append(text[cursor:start])
        cursor = max(cursor, end)
    return "".join(kept) + text[cursor:]


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


class _HiddenElements(HTMLParser):
    # Policies write placeholders such as <style code>, which must not swallow the page.
    CDATA_CONTENT_ELEMENTS = ()  # type: ignore[misc]
    RCDATA_CONTENT_ELEMENTS = ()  # type: ignore[misc]

    def __init__(self, text: str) -> None:
        super().__init__()
        self.spans: list[tuple[int, int]] = []
        self._text = text
        self._line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self._open: list[tuple[str, int | None]] = []
        self.feed(text)
        self.close()
        unclosed = (start for tag, start in self._open if start is not None and tag not in _UNSEEN_TAGS)
        self.spans += [(start, len(text)) for start in unclosed]

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        values = dict(attrs)
        hidden = "hidden" in values or _HIDING_STYLE.search(values.get("style") or "")
        if tag not in _EMPTY_TAGS:
            self._open.append((tag, self._offset() if hidden or tag in _UNSEEN_TAGS else None))

    def handle_endtag(self, tag: str) -> None:
        position = next((n for n in reversed(range(len(self._open))) if self._open[n][0] == tag), None)
        if position is not None and (start := self._open.pop(position)[1]) is not None:
            self.spans.append((start, self._text.find(">", self._offset()) + 1 or len(self._text)))

    def _offset(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column


def visible_text(html: str) -> str:
    return text_and_links(html)[0]


def text_and_links(html: str) -> tuple[str, list[tuple[str, str]]]:
    reader = _VisibleText()
    reader.feed(without_hidden_html(html).replace(_MARKED_SECTION, "&lt;!["))
    reader.close()
    return reader.text_from(0), reader.links


class _VisibleText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.links: list[tuple[str, str]] = []
        self._href, self._link_start = "", 0

    def text_from(self, piece: int) -> str:
        return " ".join("".join(self.pieces[piece:]).split())

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        values = dict(attrs)
        if tag == "a":
            self._href, self._link_start = (values.get("href") or "").strip(), len(self.pieces)
        elif tag == "img":
            self.pieces.append(values.get("alt") or "")
        elif tag in ("svg", "i") or (tag == "span" and values.get("role") == "img"):
            self.pieces.append(icon_text({name: value or "" for name, value in attrs}))
        elif tag == "input" and values.get("type") == "checkbox":
            self.pieces.append(TICKED_BOX if "checked" in values else EMPTY_BOX)
        elif tag in ("br", "p", "div", "li", "td", "th"):
            self.pieces.append(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag != "a" or not self._href:
            return
        self.links.append((self.text_from(self._link_start) or self._href, self._href))
        scheme, _, rest = self._href.partition(":")
        address, text = rest.split("?")[0], "".join(self.pieces)
        is_shown = address in text or (
            scheme == "tel" and re.sub(r"\D", "", address)[-7:] in re.sub(r"\D", "", text)
        )
        # "Email us" is no answer without the address.
        if scheme in ("mailto", "tel") and not is_shown:
            self.pieces.append(f" ({address})")

    def handle_data(self, data: str) -> None:
        self.pieces.append(data)
