"""Finds a web page's own content among its menus, banners and footers."""

import re

from bs4 import BeautifulSoup, Tag

_NEVER_CONTENT = (
    "script, style, template, noscript, svg, canvas, iframe, object, nav, dialog, select, textarea, input, "
    "del, s, strike, [role=navigation], [role=banner], [role=contentinfo], [role=search], [role=dialog], "
    "[role=alertdialog], [role=menu], [role=menubar], [role=complementary]"
)
_FURNITURE_NAMES = re.compile(
    r"(?:^|[\s_-])(?:nav(?:bar|igation)?|menu|footer|breadcrumbs?|sidebar|cookies?(?:bar|banner|notice)?|consent"
    r"|gdpr|onetrust|cybotcookiebot\w*|newsletter|popup|modal|share|social|skip|announcement|toc)(?:$|[\s_-])"
)
_VISITORS_WORDS = re.compile(r"(?<!has-)(?<!no-)\b(?:comments?|respond|reviews)\b(?!-open|-closed)")
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|line-through", re.I)
_HIDING_CLASS = re.compile(r"hidden|d-none|hide|(\w+-+)*(compare(-at)?|was|old|strike\w*)(-+price)?")
# Inside the main content, these also name dishes, biscuits and news.
_EVERYDAY_NAMES = ("menu", "cookie", "cookies", "announcement", "social")
_HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
# A wrapper may be named for what stands beside it, as in "has-sidebar".
_MOST_OF_THE_PAGE = 0.6
_MOSTLY_LINKS = 0.85


def own_content(page: BeautifulSoup) -> Tag:
    remove_unseen(page)
    marked = page.select("main, [role=main]") or [
        one for one in page.select("article") if one.h1 or not page.h1
    ]
    root = marked[0] if len(marked) == 1 else page.body or page
    length = len(root.get_text(strip=True))
    for element in root.find_all(True):
        if not element.decomposed and _is_furniture(element, length):
            element.decompose()
    return root


def remove_unseen(page: BeautifulSoup) -> None:
    # A closed accordion is hidden only until the reader opens it.
    openable = {
        name for opener in page.select("[aria-controls]") for name in str(opener["aria-controls"]).split()
    }
    for tab in page.select("[role=tab][aria-controls]"):
        if panel := page.find(id=str(tab["aria-controls"])):
            panel.insert(0, page.new_tag("summary", string=tab.extract().get_text()))
    hidden = [
        element
        for element in page.select("[hidden], [style], [class]")
        if _is_hidden(element) and element.get("id") not in openable and not _follows_a_question(element)
    ]
    for element in [*page.select(_NEVER_CONTENT), *hidden]:
        element.extract()


def _is_hidden(element: Tag) -> bool:
    classes = element.get_attribute_list("class")
    # As in "hidden md:block" and "d-none d-md-block", which show on a wider screen.
    is_responsive = any(re.search(r":(block|flex|table|grid|inline)|^d-\w\w-", name) for name in classes)
    by_class = any(map(_HIDING_CLASS.fullmatch, classes)) and not is_responsive
    return by_class or element.has_attr("hidden") or bool(_HIDING_STYLE.search(str(element.get("style"))))


def _follows_a_question(element: Tag) -> bool:
    before = element.find_previous_sibling(True)
    return bool(before and (before.name == "button" or before.get_text().strip(" \n+").endswith("?")))


def _is_furniture(element: Tag, page_length: int) -> bool:
    if element.name == "button":
        opens = element.has_attr("aria-expanded") or re.search(
            "accordion|collaps|faq", str(element.get("class"))
        )
        return not (opens or element.find_parent(_HEADINGS) or element.get_text().strip().endswith("?"))
    if element.name in ("header", "footer", "aside"):
        in_content = element.find_parent(["main", "article", "section"])
        return not (in_content or (element.name == "header" and element.h1 and not element.h1.a))
    if element.name not in ("div", "section", "ul", "ol", "p", "form", "a", "span"):
        return False
    text = element.get_text(strip=True)
    if not element.h1 and _VISITORS_WORDS.search(_names_of(element)):
        return True
    if element.h1 or (len(text) > _MOST_OF_THE_PAGE * page_length and element.find(_HEADINGS)):
        return False
    return _has_a_furniture_name(element) or _is_a_menu(element, text) or _asks_for_consent(element)


def _names_of(element: Tag) -> str:
    names = " ".join([str(element.get("id", "")), *element.get_attribute_list("class")])
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "-", names).lower()


def _has_a_furniture_name(element: Tag) -> bool:
    names = _names_of(element)
    if not (found := _FURNITURE_NAMES.search(names)):
        return False
    if re.search(rf"\b(has|with|no)[_-]{found[0].strip(' _-')}", names):
        return False
    if found[0].strip(" _-") in _EVERYDAY_NAMES and element.find_parent(["main", "article"]):
        return False
    # A policy's own section on cookies or on the newsletter is named for its heading too.
    heading = element.find(_HEADINGS)
    is_section = heading and found[0].strip(" _-") in heading.get_text().lower()
    return not is_section or bool(element.find(["button", "form"]))


def _is_a_menu(element: Tag, text: str) -> bool:
    links = [a for a in element.find_all("a") if not str(a.get("href")).startswith(("mailto:", "tel:"))]
    linked = sum(len(link.get_text(strip=True)) for link in links)
    return len(links) > 1 and linked >= _MOSTLY_LINKS * len(text)


def _asks_for_consent(element: Tag) -> bool:
    buttons = element.find_all(
        ["button", "a"], string=re.compile(r"^\s*(accept|agree|allow|got it|acept)", re.I)
    )
    text = element.get_text().lower()
    return bool(buttons) and "cookie" in text and len(text) < 600 and len(element.find_all("p")) < 3
