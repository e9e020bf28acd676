"""A Markdown or text file as the body of a document."""

import html
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from app.knowledge.formats.outline import Converted
from app.knowledge.generators.project import Project
from app.knowledge.generators.published import as_published
from app.knowledge.inline import without_hidden_html
from app.knowledge.losses import VisibleText
from app.knowledge.markdown import Page

_OWN_ANCHOR = re.compile(r"^( *#+ .*?) *\{#([\w-]+)\} *$", re.M)
# Addresses, tags and labels, which a reader does not see.
_MARKUP = re.compile(
    r"(?<=\])(?:\((?:[^()]|\([^()]*\)){0,2000}\)|\[[^\]\n]*\])|\[\^[^\]\s]+\]|<[^<>]{0,2000}>|~~.{0,2000}?~~"
    r"|^[ \t>]*(?:\[[^\]\n]+\]:[ \t]*\S+(?: +[\"'(][^\n]*)?$|(?:```|~~~)[^\n]*|\d+[.)] )",
    re.M | re.S,
)
_TAB_LEVEL = 6


def read_text(source: str) -> Converted:
    warnings: list[str] = []
    body = without_hidden_html(source, warnings)
    return Converted(body, visible=_visible(body), warnings=warnings)


def read_markdown(source: str, is_mdx: bool, page: Mapping[str, Any], project: Project) -> Converted:
    warnings: list[str] = []
    published = as_published(source, is_mdx, page, project, warnings)
    own = {published.count("\n", 0, match.start()): match[2] for match in _OWN_ANCHOR.finditer(published)}
    body = _OWN_ANCHOR.sub(r"\1", published)
    anchors = _anchors(body, own) if project.base_url or "permalink" in page else ()
    return Converted(body, anchors=anchors, visible=_visible(body), warnings=warnings)


def _anchors(body: str, own: Mapping[int, str]) -> tuple[tuple[int, str], ...]:
    """As the generators make them from the headings' words. `own` has those that were given, by line."""
    anchors: list[tuple[int, str]] = []
    used, line, cursor = Counter[str](), 0, 0
    for start, level, text in (heading for heading in Page(body).headings() if heading[1] < _TAB_LEVEL):
        line, cursor = line + body.count("\n", cursor, start), start
        slug = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
        numbered = f"{slug}-{used[slug]}" if used[slug] else slug
        anchors.append((start, own.get(line) or ("" if level == 1 and not anchors else numbered)))
        used[slug] += 1
    return tuple(anchors)


def _visible(body: str) -> list[VisibleText]:
    return [("", line) for line in html.unescape(_MARKUP.sub(" ", body)).split("\n") if line.strip()]
