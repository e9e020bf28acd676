"""What the crawler needs from a page's markup, short of reading its text."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property

from lxml import etree, html

from app.knowledge.formats.css import Rule, names_of
from app.knowledge.sources.site.fetcher import AGENT, Fetched
from app.knowledge.sources.site.scope import is_a_pdf, normalized
from app.knowledge.text import decode

_FEW_WORDS = 25
_REFRESH = "string(//head/meta[@http-equiv='refresh' or @http-equiv='Refresh']/@content)"
_PASSWORD = "//input[@type='password'][not(ancestor::header | ancestor::nav | ancestor::dialog)]"
_PROSE = "(//p | //li | //td)[not(ancestor::form | ancestor::nav | ancestor::footer)]//text()"


class WebPage:
    def __init__(self, fetched: Fetched) -> None:
        self._fetched = fetched
        text = None
        with suppress(LookupError, UnicodeError):
            text = (
                fetched.content.decode(fetched.charset or "").removeprefix("\ufeff")
                if _is_believed(fetched)
                else None
            )
        self._content = (text or decode(fetched.content)).encode("utf-8-sig")
        parsed = etree.fromstring(self._content, html.HTMLParser(encoding="utf-8", huge_tree=True))
        self._tree = html.Element("html") if parsed is None else parsed
        self._base = normalized(self._tree.xpath("string(//base/@href)"), fetched.url) or fetched.url

    @property
    def canonical(self) -> str | None:
        return next(iter(self._addresses("//link[@rel='canonical']/@href")), None)

    @property
    def redirect(self) -> str | None:
        """Static sites leave such a page where one has moved."""
        given = self._tree.xpath(_REFRESH)
        target = re.match(r"""\s*\d\s*;\s*url\s*=\s*["']?([^"']+)""", given, re.I)
        return normalized(target[1], self._base) if target else None

    @property
    def links(self) -> list[str]:
        return [] if {"nofollow", "none"} & self._robots else self._addresses("//a/@href")

    @property
    def files(self) -> list[str]:
        """The pages that it embeds; and its PDFs, some of which only a link's words call that."""
        named = self._addresses("//a[contains(., '.pdf') or @type='application/pdf']/@href")
        linked = (
            url for url in self.links if is_a_pdf(url) or url in named or "/article_attachments/" in url
        )
        return [*linked, *self._addresses("(//main | //article)//iframe/@src")]

    @property
    def is_not_found(self) -> bool:
        names = self._tree.xpath("concat(//body/@class, ' | ', //title)")
        return bool(re.search(r"\b(error|template-)404\b|\| (404\W*)?(page )?not found\b", names, re.I))

    @property
    def is_not_for_search(self) -> bool:
        return bool({"noindex", "none"} & self._robots)

    @property
    def has_scripts(self) -> bool:
        return bool(self._tree.xpath("//script[not(contains(@type, 'json'))]"))

    @property
    def asks_to_sign_in(self) -> bool:
        """Many a page has a sign-in form in its header, beside its text."""
        has_main_text = self._tree.xpath("//main[not(.//input[@type='password'])]")
        if has_main_text or not self._tree.xpath(_PASSWORD):
            return False
        return len(" ".join(self._tree.xpath(_PROSE)).split()) < _FEW_WORDS

    def with_styles(self, rules_of: Callable[[str, str], Sequence[Rule]]) -> bytes:
        """With what its style sheets say about it written in, so that it can be read again alone."""
        names = names_of(
            (one.get("class", ""), one.get("id", "")) for one in self._tree.xpath("//*[@class or @id]")
        )
        is_changed = False
        for link in self._tree.xpath("//link[@rel='stylesheet'][@href]"):
            url = normalized(link.get("href"), self._base)
            if rules := [
                r for r in (rules_of(url, link.get("media", "")) if url else ()) if r.matters_to(names)
            ]:
                link.addnext(style := html.Element("style"))
                style.text, is_changed = re.sub(r"[\0-\x1f]|</", " ", "".join(map(str, rules))), True
        return (
            html.tostring(self._tree, encoding="unicode").encode("utf-8-sig") if is_changed else self._content
        )

    @cached_property
    def _robots(self) -> set[str]:
        names = ("robots", AGENT)
        given = [
            meta.get("content", "")
            for meta in self._tree.iter("meta")
            if meta.get("name", "").lower() in names
        ]
        given += [
            value
            for value in self._fetched.headers.get_list("x-robots-tag")
            if not re.match(r"\w+bot:", value)
        ]
        return set(re.split(r"[\s,]+", " ".join(given).lower()))

    def _addresses(self, path: str) -> list[str]:
        found = (normalized(href, self._base) for href in dict.fromkeys(self._tree.xpath(path)))
        return list(dict.fromkeys(filter(None, found)))


def _is_believed(fetched: Fetched) -> bool:
    """Servers say Latin-1 by default, whatever the file is."""
    return (fetched.charset or "iso-8859-1").lower() not in ("iso-8859-1", "latin1")
