"""The part of CSS that decides whether text can be seen."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Any

import tinycss2
from bs4 import BeautifulSoup, Tag
from soupsieve import SelectorSyntaxError

# In pixels: a phone and a laptop. What shows on either is seen.
SCREENS = (390, 1280)
_PROPERTIES = re.compile(
    r"display|visibility|opacity|text-decoration(-line)?|font-size|(max-)?height|overflow(-y)?|left|top"
    r"|text-indent|clip|position|transition.*|animation.*|color|background(-color|-image)?"
)
_NOTHING = re.compile(r"0+(\.0+)?[a-z%]*")
_OFF_SCREEN = re.compile(r"-\d{3,}")
_WHITE = re.compile(r"white|#f{3}|#f{6}|rgb\(255, ?255, ?255\)")

Style = dict[str, str]


@dataclass(frozen=True)
class Rule:
    selector: str
    # The classes and ids that it needs, as `.a` and `#b`; and those of the element that it styles.
    names: frozenset[str]
    own_names: frozenset[str]
    specificity: tuple[int, int, int]
    declarations: tuple[tuple[str, str, bool], ...]
    screens: tuple[int, ...]

    def __str__(self) -> str:
        values = ";".join(
            f"{name}:{value}{'!important' * forced}" for name, value, forced in self.declarations
        )
        rule = f"{self.selector}{{{values}}}"
        width = f"{'min' if self.screens[0] == SCREENS[1] else 'max'}-width:{self.screens[0]}px"
        return rule if self.screens == SCREENS else f"@media({width}){{{rule}}}"

    @property
    def reveals(self) -> bool:
        return any(
            name in ("display", "visibility", "opacity", "max-height", "height")
            and not (value in ("none", "hidden") or _NOTHING.fullmatch(value))
            for name, value, _ in self.declarations
        )

    def matters_to(self, names: Set[str]) -> bool:
        """It may apply to a page with these names, now or once a script has added a class such as `open`."""
        return self.names <= names or (self.reveals and bool(self.own_names & names))


@lru_cache(64)
def rules_in(css: str, media: str = "") -> tuple[Rule, ...]:
    screens = _screens(media, SCREENS)
    return tuple(_rules(tinycss2.parse_stylesheet(css, skip_comments=True), screens)) if screens else ()


def names_of(attributes: Iterable[tuple[str, str]]) -> set[str]:
    """From each element's class and id."""
    return {name for classes, own in attributes for name in (*(f".{c}" for c in classes.split()), f"#{own}")}


class Styles:
    """A page's own style sheets and style attributes, cascaded for each screen."""

    def __init__(self, page: BeautifulSoup) -> None:
        names = names_of(map(_class_and_id, page.find_all(True)))
        sheets = (rules_in(str(s.string or ""), str(s.get("media", ""))) for s in page.find_all("style"))
        rules = [rule for sheet in sheets for rule in sheet if rule.matters_to(names)]
        # Colours mean nothing while a sheet is missing.
        self._knows_colors = not page.select_one("link[rel~=stylesheet]")
        self._matched: dict[int, list[Rule]] = defaultdict(list)
        self._revealed = [
            rule for rule in rules if rule.reveals and len(rule.names) + (":" in rule.selector) > 1
        ]
        for rule in sorted((rule for rule in rules if rule.names <= names), key=lambda r: r.specificity):
            with suppress(SelectorSyntaxError, NotImplementedError):
                for element in page.select(rule.selector):
                    self._matched[id(element)].append(rule)

    def hides(self, element: Tag) -> bool:
        return all(_is_hiding(self._style(element, screen), element) for screen in SCREENS)

    def shows(self, element: Tag) -> bool:
        return any(self._style(element, screen).get("display", "none") != "none" for screen in SCREENS)

    def strikes_or_blanks(self, element: Tag) -> bool:
        style = self._style(element, SCREENS[1])
        if "line-through" in style.get("text-decoration-line", style.get("text-decoration", "")):
            return True
        if not (self._knows_colors and _WHITE.fullmatch(style.get("color", ""))) or "position" in style:
            return False
        return not any(map(self._has_a_background, [element, *element.parents, *element.find_all(True)]))

    def can_reveal(self, element: Tag) -> bool:
        """Whether a rule for another state, such as `.open .answer`, would show it."""
        names, applied = names_of([_class_and_id(element)]), self._matched.get(id(element), ())
        return any(rule.own_names & names and rule not in applied for rule in self._revealed)

    def _has_a_background(self, element: Tag) -> bool:
        style = self._style(element, SCREENS[1])
        fills = [value for name, value in style.items() if name.startswith("background")]
        return element.has_attr("bgcolor") or "position" in style or not all(map(_WHITE.fullmatch, fills))

    def _style(self, element: Tag, screen: int) -> Style:
        rules = self._matched.get(id(element), ())
        given = [one for rule in rules if screen in rule.screens for one in rule.declarations]
        given += _inline(str(element["style"])) if element.has_attr("style") else ()
        return {name: value for name, value, _ in sorted(given, key=lambda one: one[2])}


def _class_and_id(element: Tag) -> tuple[str, str]:
    return " ".join(element.get_attribute_list("class")), str(element.get("id", ""))


def _is_hiding(style: Style, element: Tag) -> bool:
    def is_nothing(*names: str) -> bool:
        return any(_NOTHING.fullmatch(style.get(name, "")) for name in names)

    if style.get("display") == "none" or re.match(r"rect\([01]", style.get("clip", "")):
        return True
    if any(_OFF_SCREEN.match(style.get(name, "")) for name in ("left", "top", "text-indent")):
        return "position" in style or "text-indent" in style
    if any(name.startswith(("transition", "animation")) for name in style):
        return False  # It fades or slides in.
    is_shut = is_nothing("height", "max-height") and "hidden" in style.get(
        "overflow", style.get("overflow-y", "")
    )
    # A parent's size of 0 is an old way to close the gaps between its children.
    has_no_size = is_nothing("font-size") and not element.find(True)
    return (
        is_shut or has_no_size or is_nothing("opacity") or style.get("visibility") in ("hidden", "collapse")
    )


def _rules(nodes: Iterable[Any], screens: tuple[int, ...]) -> Iterator[Rule]:
    for node in nodes:
        if node.type == "qualified-rule" and (declarations := _declarations(node.content)):
            for is_comma, tokens in groupby(node.prelude, lambda token: token == ","):
                if not is_comma:
                    yield _rule(list(tokens), declarations, screens)
        elif (
            node.type == "at-rule"
            and node.content
            and node.lower_at_keyword in ("media", "layer", "supports")
        ):
            is_media = node.lower_at_keyword == "media"
            if inner := _screens(tinycss2.serialize(node.prelude), screens) if is_media else screens:
                yield from _rules(tinycss2.parse_rule_list(node.content, skip_comments=True), inner)


def _rule(
    tokens: Sequence[Any], declarations: tuple[tuple[str, str, bool], ...], screens: tuple[int, ...]
) -> Rule:
    names, own, others, tags = set[str](), set[str](), 0, 0
    spaced: list[Any] = [" ", *tokens]
    for before, token in pairwise(spaced):
        if token.type != "whitespace" and (
            before == " " or getattr(before, "type", "") == "whitespace" or before in (">", "+", "~")
        ):
            own = set()
        if token.type == "hash" or (token.type == "ident" and before == "."):
            own.add(f"{'#' if token.type == 'hash' else '.'}{token.value}")
            names |= own
        others += token == ":" or token.type == "[] block"
        tags += token.type == "ident" and before not in (".", ":")
    ids = sum(name.startswith("#") for name in names)
    specificity = (ids, len(names) - ids + others, tags)
    selector = tinycss2.serialize(tokens).strip()
    return Rule(selector, frozenset(names), frozenset(own), specificity, declarations, screens)


@lru_cache(1024)
def _inline(style: str) -> tuple[tuple[str, str, bool], ...]:
    return _declarations(style)


def _declarations(content: Any) -> tuple[tuple[str, str, bool], ...]:
    return tuple(
        (one.lower_name, tinycss2.serialize(one.value).strip().lower(), one.important)
        for one in tinycss2.parse_blocks_contents(content, skip_comments=True)
        if one.type == "declaration" and _PROPERTIES.fullmatch(one.lower_name)
    )


def _screens(media: str, screens: tuple[int, ...]) -> tuple[int, ...]:
    def matches(query: str, width: int) -> bool:
        if re.search(r"(?<!not )\b(print|speech)\b|prefers-|forced-", query):
            return False
        bounds = re.findall(r"(min-width|max-width|width *[<>]=?) *:? *([\d.]*\d)(r?em)?", query)
        return all(
            (width >= float(size) * (16 if em else 1)) == ("min" in side or ">" in side)
            or width == float(size)
            for side, size, em in bounds
        )

    return tuple(width for width in screens if any(matches(q, width) for q in media.lower().split(",")))
