"""A Zendesk help centre, through its public API. With no credentials it lists only what anybody may see."""

import re
from collections.abc import Iterator
from html import escape

import httpx
from pydantic import BaseModel, ValidationError

from app.knowledge.sources.site.fetcher import Fetcher, Refused, Unreachable

_HELP_CENTRE = re.compile(r"/hc(?:/([a-z]{2,3}(?:-\w+)*)(?:/(sections|categories)/(\d+))?)?(?:[/-]|$)", re.I)
_MAX_REQUESTS = 200


class Article(BaseModel):
    html_url: str
    title: str
    body: str | None = None
    draft: bool = False
    user_segment_id: int | None = None
    user_segment_ids: list[int] | None = None

    @property
    def is_public(self) -> bool:
        return not (self.draft or self.user_segment_id or self.user_segment_ids)

    @property
    def page(self) -> bytes:
        title = escape(self.title)
        # Editors use the first level of heading inside articles too.
        body = re.sub(r"(?i)(</?h)1\b", r"\g<1>2", self.body or "")
        return f"<title>{title}</title><main><h1>{title}</h1>{body}</main>".encode("utf-8-sig", "replace")


class _Listing(BaseModel):
    articles: list[Article]
    meta: dict[str, object] = {}
    links: dict[str, str | None] = {}
    next_page: str | None = None


class _Locales(BaseModel):
    default_locale: str


def is_a_help_centre(address: str) -> bool:
    url = httpx.URL(address)
    return bool(_HELP_CENTRE.match(url.path)) or url.host.endswith(".zendesk.com")


def articles(fetcher: Fetcher, address: str) -> Iterator[Article]:
    """None at all if the site has no such API."""
    place, api = _HELP_CENTRE.match(httpx.URL(address).path), httpx.URL(address).join("/api/v2/help_center/")
    locale = (place and place[1]) or _default_locale(fetcher, api)
    part = f"{place[2]}/{place[3]}/" if place and place[2] else ""
    url: str | None = f"{api}{locale.lower()}/{part}articles?page%5Bsize%5D=100"
    for number in range(_MAX_REQUESTS):
        if not url:
            return
        fetched = fetcher.follow(url, is_a_page=False)
        if fetched.status in (401, 403):
            raise Refused("the help centre needs a sign-in")
        try:
            listing = _Listing.model_validate_json(fetched.content)
        except ValidationError:
            if number:
                raise Unreachable("the help centre's list of articles broke off") from None
            return
        yield from (article for article in listing.articles if article.is_public)
        url = listing.links.get("next") if listing.meta.get("has_more") else listing.next_page
    raise Unreachable("the help centre's list of articles never ends")


def _default_locale(fetcher: Fetcher, api: httpx.URL) -> str:
    try:
        return _Locales.model_validate_json(
            fetcher.follow(f"{api}locales", is_a_page=False).content
        ).default_locale
    except ValidationError:
        return "en-us"
