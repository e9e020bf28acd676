"""Turns a web page into what a visitor can see of it, with every tab and accordion open."""

import re
from collections.abc import Iterator
from contextlib import suppress

from bs4 import BeautifulSoup, Tag

from app.knowledge.formats.css import Styles
from app.knowledge.ticks import CROSS, EMPTY_BOX, TICK, TICKED_BOX, icon_named, icon_text

HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
_NEVER_SEEN = (
    "title, script, style, template, noscript, svg, canvas, iframe, "
    "object, select, textarea, input, del, s, strike, .footnote-backref, [role=doc-backlink]"
)
_HIDING_CLASS = re.compile(
    r"hidden|d-none|hide|(\w+-+)*(compare(-at)?|was|old|strike\w*)(-+price)?|line-through"
)
_FOR_SCREEN_READERS = re.compile(r"sr-only|visually-?hidden|screen-reader")
_OPENS = re.compile(
    r"accordion|collaps|\btab(s|bed)?\b|panel|faq|answer|toggle|drawer|expand|slide|reveal|more"
)
_TAB = "[role=tab], [data-toggle=tab], [data-bs-toggle=tab], [data-bs-toggle=pill], .tabbed-labels > label"
_TAB_LIST = re.compile(r"(^|[_-])tabs?([_-]|$)|tablist", re.I)
_PANEL = re.compile(r"tab(s|bed)?[_-]*(pane|panel|content|block|body)$", re.I)
_REFERENCES = ("aria-controls", "data-target", "data-bs-target", "data-tab", "href")
_ICON_FONT = re.compile(r"material-(icons|symbols)")
_SCROLLS_IN = ".wow, .elementor-invisible, [data-aos], [data-w-id], [data-animate], [data-sal]"
_TOGGLE = "[role=button][aria-expanded], [data-toggle=collapse], [data-bs-toggle=collapse]"
_TEXT_FIELD = "textarea, select, input:not([type=checkbox], [type=radio], [type=hidden], [type=submit])"
_VIDEO_OR_MAP = re.compile(r"youtube|vimeo|wistia|loom\.com|maps|about:blank")
_MOST_OF_THE_PAGE, _TAB_WORDS = 0.9, 8


def as_seen(page: BeautifulSoup, warnings: list[str]) -> None:
    styles = Styles(page)
    _write_protected_emails(page)
    opened = {name for one in page.find_all(True) for name in _references(one) if _is_an_opener(one)}
    length = len(page.get_text(strip=True))
    unseen = [
        element
        for element in page.find_all(True)
        if styles.strikes_or_blanks(element)
        or (_is_hidden(element, styles) and not _can_be_opened(element, styles, opened, length))
    ]
    panels = {id(panel) for panel in _label_tabs(page)}
    spoken = {id(one) for cell in page.find_all(["td", "th"]) for one in _write_icons(cell, warnings)}
    _write_ticks(page, styles)
    _mark_questions(page)
    for frame in page.select(":is(main, article) iframe[src]"):
        if not _VIDEO_OR_MAP.search(address := str(frame["src"])):
            warnings.append(f"the page that it embeds, {address[:100]}, is not part of its text")
    for element in [*page.select(_NEVER_SEEN), *_labels_of_fields(page), *unseen]:
        if id(element) not in panels and id(element) not in spoken:
            element.extract()


def names_of(element: Tag) -> str:
    names = " ".join([str(element.get("id", "")), *element.get_attribute_list("class")])
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "-", names).lower()


def _is_hidden(element: Tag, styles: Styles) -> bool:
    classes = element.get_attribute_list("class")
    # As in "hidden md:block" and "d-none d-md-block", which show on a wider screen.
    is_responsive = any(re.search(r":(block|flex|table|grid|inline)|^d-\w\w-", name) for name in classes)
    by_class = any(map(_HIDING_CLASS.fullmatch, classes)) and not is_responsive and not styles.shows(element)
    by_class |= element.name == "span" and any(map(_FOR_SCREEN_READERS.match, classes))
    return by_class or element.get("hidden") not in (None, "until-found") or styles.hides(element)


def _can_be_opened(element: Tag, styles: Styles, opened: set[str], page_length: int) -> bool:
    if element.get("id") in opened or element.get("role") in ("tabpanel", "region"):
        return True
    if element.css.match(_SCROLLS_IN):
        return True
    before = element.find_previous_sibling(True)
    if before and (
        before.name in ("button", "label", "dt")
        or before.get_text().strip(" \n+").endswith("?")
        or before.has_attr("aria-expanded")
        or (before.name in HEADINGS and before.button)
    ):
        return element.name != "span"
    # Some pages are hidden until their scripts have loaded.
    is_the_page = (
        element.name in ("html", "body", "main")
        or len(element.get_text(strip=True)) > _MOST_OF_THE_PAGE * page_length
    )
    return (
        is_the_page or bool(_OPENS.search(names_of(element).replace("_", "-"))) or styles.can_reveal(element)
    )


def _write_protected_emails(page: BeautifulSoup) -> None:
    """Cloudflare writes each as hexadecimal bytes, masked with the first."""
    for element in page.select("[data-cfemail], a[href*='/email-protection#']"):
        with suppress(ValueError):
            key, *masked = bytes.fromhex(str(element.get("data-cfemail") or element["href"]).split("#")[-1])
            address = bytes(byte ^ key for byte in masked).decode()
            if element.has_attr("data-cfemail"):
                element.string = address
            if element.name == "a":
                element["href"] = f"mailto:{address}"


def _mark_questions(page: BeautifulSoup) -> None:
    """What opens an accordion heads its text, whichever tag it is."""
    for toggle in page.select(_TOGGLE):
        text = toggle.get_text().strip()
        if (text.endswith("?") or len(text.split()) > 2) and not toggle.find_parent(HEADINGS):
            toggle.name = toggle.name if toggle.name in HEADINGS else "summary"


def _labels_of_fields(page: BeautifulSoup) -> Iterator[Tag]:
    """Such as "Name", in a form that is still to be filled in."""
    for label in page.select("form label"):
        beside = (
            page.find(id=label["for"])
            if label.get("for")
            else label.find_next(["input", "textarea", "select", "p"])
        )
        is_brief = len(label.get_text().split()) <= _TAB_WORDS // 2
        if is_brief and beside and beside.css.match(_TEXT_FIELD) and not beside.get("value"):
            yield label


def _references(element: Tag) -> list[str]:
    values = (str(element.get(name, "")) for name in _REFERENCES)
    return [name.removeprefix("#") for value in values for name in value.split()]


def _is_an_opener(element: Tag) -> bool:
    return element.name != "a" or str(element.get("href", "#")).startswith("#") or element.has_attr("role")


def _label_tabs(page: BeautifulSoup) -> Iterator[Tag]:
    """Each panel becomes an accordion under its tab's label, which its own headings repeat."""
    for tab, panel in list(_tabs(page)):
        label = " ".join(tab.extract().get_text().split())
        for heading in panel.find_all([*HEADINGS, "summary"]):
            if label.casefold() not in heading.get_text().casefold():
                heading.append(f" ({label})")
        panel.name = "details"
        panel.insert(0, page.new_tag("summary", string=label))
        yield panel


def _tabs(page: BeautifulSoup) -> Iterator[tuple[Tag, Tag]]:
    lists = [
        one
        for one in page.find_all(["div", "ul", "nav"])
        if one.get("role") == "tablist" or any(map(_TAB_LIST.search, one.get_attribute_list("class")))
    ]
    controls = (tab for one in lists for tab in one.select("button, label, a[href^='#'], [data-tab]"))
    tabs = {id(tab): tab for tab in [*page.select(_TAB), *controls] if not _is_a_panel(tab)}
    by_name = {
        str(one[key]): one
        for key in ("data-tab", "id")
        for one in page.select(f"[{key}]")
        if id(one) not in tabs
    }
    by_label = {str(one["aria-labelledby"]): one for one in page.select("[role=tabpanel][aria-labelledby]")}
    unpaired: dict[int, tuple[Tag, list[Tag]]] = {}
    for tab in (tab for tab in tabs.values() if 0 < len(tab.get_text().split()) <= _TAB_WORDS):
        panel = next((by_name[name] for name in _references(tab) if name in by_name), None)
        if (panel := panel or by_label.get(str(tab.get("id")))) and panel.name not in HEADINGS:
            yield tab, panel
        elif group := next((one for one in tab.parents if one.find(_is_a_panel)), None):
            unpaired.setdefault(id(group), (group, []))[1].append(tab)
    for group, labels in unpaired.values():
        siblings: dict[int, list[Tag]] = {}
        for panel in group.find_all(_is_a_panel):
            siblings.setdefault(id(panel.parent), []).append(panel)
        yield from zip(
            labels, next((p for p in siblings.values() if len(p) == len(labels)), []), strict=False
        )


def _is_a_panel(element: Tag) -> bool:
    return element.get("role") == "tabpanel" or any(map(_PANEL.search, element.get_attribute_list("class")))


def _icon_text(icon: Tag) -> str:
    if _ICON_FONT.search(names_of(icon)):
        return icon_named(icon.get_text()) or ""
    if icon.name == "svg" and icon.title:
        return icon_text({"title": icon.title.get_text()})
    texts = (
        icon_text({key: " ".join(one.get_attribute_list(key)) for key in one.attrs if one.name != "a"})
        for one in (icon, *icon.find_all(True))
    )
    return next(filter(None, texts), "")


def _icons_in(element: Tag) -> list[Tag]:
    return [
        one
        for one in element.find_all(["svg", "img", "i", "span"])
        if one.name == "svg" or _ICON_FONT.search(names_of(one)) or not one.get_text(strip=True)
    ]


def _write_icons(cell: Tag, warnings: list[str]) -> list[Tag]:
    """In a cell that holds nothing else. Gives the words for screen readers that stand for an icon."""
    icons = _icons_in(cell)
    if cell.find("table"):
        return []
    spoken = [one for one in cell.find_all(class_=_FOR_SCREEN_READERS) if one.get_text(strip=True)]
    drawn = {id(text) for one in (*icons, *spoken) for text in one.strings}
    if any(text.strip() and id(text) not in drawn for text in cell.strings) or cell.input:
        return []
    text = "" if spoken else next(filter(None, map(_icon_text, icons)), "") or icon_named(_classes(cell))
    for icon in icons:
        icon.extract()
    if text:
        cell.append(text)
    elif not spoken and cell.find_previous_sibling(True) and any(icon.name != "span" for icon in icons):
        row = " ".join(cell.parent.get_text(" ").split()[:6]) if cell.parent else ""
        warnings.append(f"an icon with no label, in the row “{row}”, was left out")
    return spoken


def _classes(cell: Tag) -> str:
    return " ".join(name for name in cell.get_attribute_list("class") if not re.match("no-|not-", name))


def _write_ticks(page: BeautifulSoup, styles: Styles) -> None:
    """Boxes, and a cross or tick that opens a list item. Other icons are decoration."""
    for box in page.select("input[type=checkbox], input[type=radio][disabled]"):
        form = box.find_parent("form")
        is_a_control = styles.hides(box) or _OPENS.search(names_of(box)) or (form and form.find("button"))
        if not (is_a_control or box.has_attr("hidden")):
            box.replace_with(f" {TICKED_BOX if box.has_attr('checked') else EMPTY_BOX} ")
    for item in page.find_all("li"):
        first = next((child for child in item.children if str(child).strip()), None)
        icons = _icons_in(item)
        if (
            icons
            and first is icons[0]
            and (sign := icon_named(text := _icon_text(icons[0])) or text) in (TICK, CROSS)
        ):
            icons[0].replace_with(f"{sign} ")
    for ligature in page.find_all(class_=_ICON_FONT):
        ligature.extract()
