"""Finds a web page's own content among its menus, banners and footers."""

import re

from bs4 import BeautifulSoup, Tag

from app.knowledge.formats.html_seen import HEADINGS, names_of
from app.knowledge.formats.outline import Outline
from app.locales import cue

_NEVER_CONTENT = (
    "nav, [role=navigation], [role=banner], [role=contentinfo], [role=search], [role=menu], [role=menubar], "
    "[role=alertdialog], [data-elementor-type=header], [data-elementor-type=footer], "
    "a[href^='javascript:'][href*='print('], a[onclick*='print(']"
)
_OUTSIDE_CONTENT = "header, footer, aside, dialog, [role=dialog], [role=complementary]"
# Outside the main content the first always mean furniture. The second also name sections of a policy.
_LAYOUT_NAMES = re.compile(
    r"(?<!has-)(?<!with-)(?<!no-)\b(?:nav(?:bar|igation)?|menu|footer|breadcrumbs?|sidebar|popup|modal|skip|toc"
    r"|announcement|onetrust|cybotcookiebot\w*|cookies?-?(?:bar|banner|notice|consent))\b"
)
_WIDGET_NAMES = re.compile(r"\b(?:cookies?|consent|gdpr|newsletter|share|sharing|social|pagination|pager)\b")
_VOTING_NAMES = re.compile(r"\b(?:votes?|feedback|helpful|ratings?)\b")
_VISITORS_NAMES = re.compile(r"(?<!has-)(?<!no-)\b(?:comments?|respond|reviews?)\b(?!-open|-closed)")
_ONLY_COMMENTS = re.compile(r"(?:^| )(?:(?:article|post|user)-)?comments(?:-area|-list|-section)?(?: |$)")
_RELATED = re.compile(cue("related_links", "files"), re.I)
_STATEMENT = re.compile(r"(?:\S+ ){3,}\S*[.!](?:\s|$)|[€£$%]|\d.* \w+ \w+|\w+ \w+ .*\d")
# A wrapper may be named for what stands beside it, as in "sidebar-layout".
_MOST_OF_THE_PAGE = 0.6
_MOSTLY_LINKS = 0.85


def own_content(page: BeautifulSoup, outline: Outline) -> Tag:
    for element in page.select(_NEVER_CONTENT):
        element.extract()
    marked = page.select("main, [role=main]") or [
        one for one in page.select("article") if one.h1 or not page.h1
    ]
    is_marked = len(marked) == 1
    root = marked[0] if is_marked else page.body or page
    for element in root.select(_OUTSIDE_CONTENT):
        is_the_title = element.name == "header" and element.h1 and not element.h1.a
        if not (is_marked or is_the_title or element.find_parent(["main", "article", "section"])):
            element.extract()
    outline.visible += [("", text) for text in root.stripped_strings]
    length = len(root.get_text(strip=True))
    for element in root.find_all(
        ["button", "div", "section", "aside", "footer", "ul", "ol", "p", "form", "a", "span"]
    ):
        if element.decomposed:
            continue
        if _is_furniture(element, length, is_marked):
            outline.boilerplate.append(element.get_text(" "))
            element.decompose()
        elif not element.h1 and _is_by_visitors(element):
            outline.boilerplate.append(element.get_text(" "))
            outline.warnings += ["visitors' comments or reviews were left out"] * bool(_prose(element))
            element.decompose()
    return root


def _is_furniture(element: Tag, page_length: int, is_in_main: bool) -> bool:
    names = names_of(element).replace("_", "-")
    if element.name == "button":
        opens = element.has_attr("aria-expanded") or re.search("accordion|collaps|faq|toggle", names)
        return not (opens or element.find_parent(HEADINGS) or element.get_text().strip().endswith("?"))
    text = element.get_text(strip=True)
    if element.h1 or (len(text) > _MOST_OF_THE_PAGE * page_length and element.find(HEADINGS)):
        return False
    if (_LAYOUT_NAMES.search(names) and not is_in_main) or _asks_for_consent(element):
        return True
    if _VOTING_NAMES.search(names) and (element.button or "?" in text) and len(text) < 200:
        return True
    if (_LAYOUT_NAMES.search(names) or _WIDGET_NAMES.search(names)) and element.find(["a", "button"]):
        return not _STATEMENT.search(_prose(element))
    return _is_a_menu(element, text, page_length, is_in_main)


def _prose(element: Tag) -> str:
    return " ".join(
        " ".join(text.split())
        for text in element.strings
        if not text.find_parent(["button", "label", *HEADINGS])
    ).strip()


def _is_by_visitors(element: Tag) -> bool:
    """A shop's policy on reviews has the same name, but no run of entries in it."""
    if not _VISITORS_NAMES.search(names := names_of(element).replace("_", "-")):
        return False
    entries = element.find_all(
        lambda one: bool(
            _VISITORS_NAMES.search(f"{names_of(one)} {one.get('itemprop', '')}".replace("_", "-"))
        )
    )
    is_signed = element.find(["blockquote", "time", "cite"]) or re.search("[★⭐]", element.get_text())
    return bool(_ONLY_COMMENTS.search(names) or len(entries) > 1 or is_signed)


def _is_a_menu(element: Tag, text: str, page_length: int, is_in_main: bool) -> bool:
    """Links that the page introduces, or that stand among its prose, are content."""
    links = [a for a in element.find_all("a") if not str(a.get("href")).startswith(("mailto:", "tel:"))]
    linked = sum(len(link.get_text(strip=True)) for link in links)
    heading = element.find(HEADINGS)
    if len(links) < 2 or linked < _MOSTLY_LINKS * (len(text) - len(heading.get_text() if heading else "")):
        return False
    before = heading or element.find_previous_sibling(True)
    introduction = before.get_text().strip() if before else ""
    if all(str(a.get("href")).startswith("#") for a in links) or _RELATED.search(
        f"{names_of(element)} {introduction[:40]}"
    ):
        return True
    if introduction.endswith((":", "?")) or any(
        re.search(r"\.(pdf|docx?|xlsx?)\b", str(a.get("href"))) for a in links
    ):
        return False
    root = element.find_parent(["main", "article"]) or element.find_parent(role="main")
    all_linked = sum(len(a.get_text(strip=True)) for a in root.find_all("a")) if root else page_length
    return not (is_in_main and all_linked < page_length / 2)


def _asks_for_consent(element: Tag) -> bool:
    text = element.get_text().lower()
    if "cookie" not in text or len(text) >= 600 or len(element.find_all("p")) >= 3:
        return False
    return bool(
        element.find(
            ["button", "a"], string=re.compile(r"^\s*(accept|agree|allow|got it|ok\b|acept|akzept)", re.I)
        )
    )
