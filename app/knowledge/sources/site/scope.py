"""Which addresses belong to a source, in one spelling, and what their documents are called."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import lru_cache
from urllib.parse import unquote, urljoin, urlsplit

import httpx

from app.domain.values import digest

MAX_URL_CHARACTERS = 2000
_TRACKING = re.compile(
    r"utm_\w+|fbclid|gclid|msclkid|mc_[ce]id|_ga|_gl|ref|srsltid|phpsessid|jsessionid", re.I
)
_NOT_A_PAGE = re.compile(
    r"\.(png|jpe?g|gif|webp|avif|svg|ico|css|js|json|xml|gz|zip|rss|atom|mp[34]|webm|mov|woff2?|ttf|exe|dmg|apk)$",
    re.I,
)
_PAGE_SUFFIX = re.compile(r"\.(html?|php|aspx?|jsp)$", re.I)
_NAME_CHARACTERS, _REMEMBERED = 170, 4096


def normalized(address: str, base: str = "") -> str | None:
    """Without its anchor or tracking. None unless it is on the web."""
    try:
        return _normalized(urljoin(base, address.strip().partition("#")[0]))
    except (httpx.InvalidURL, ValueError):
        return None


# Every page of a site has the same hundreds of links in its menus.
@lru_cache(_REMEMBERED)
def _normalized(address: str) -> str | None:
    url = httpx.URL(address)
    if (
        url.scheme not in ("http", "https")
        or not url.host
        or url.userinfo
        or len(address) > MAX_URL_CHARACTERS
    ):
        return None
    kept = [
        pair for pair in url.query.split(b"&") if not _TRACKING.fullmatch(pair.partition(b"=")[0].decode())
    ]
    url = url.copy_with(query=b"&".join(kept) or None)
    return str(url.copy_with(raw_path=url.raw_path))


@lru_cache(_REMEMBERED)
def _on_the_site(root: httpx.URL, address: str) -> str | None:
    url = httpx.URL(address)
    if (url.host.removeprefix("www."), url.port) != (root.host.removeprefix("www."), root.port):
        return None
    return str(url.copy_with(scheme=root.scheme, host=root.host))


def is_a_pdf(url: str) -> bool:
    return urlsplit(url).path.lower().endswith(".pdf")


def document_name(url: str, suffix: str) -> str:
    parts = httpx.URL(url)
    path = re.sub(r"\.pdf$", "", _PAGE_SUFFIX.sub("", parts.path), flags=re.I).strip("/") or "index"
    written = f"{parts.netloc.decode()}/{path}{'-' + unquote(parts.query.decode()) if parts.query else ''}"
    name = re.sub(r"/[./]+", "/", re.sub(r"[^\w./-]+", "-", written)).strip("./") or "site"
    return (
        name if len(name) <= _NAME_CHARACTERS else f"{name[:_NAME_CHARACTERS]}-{digest(url)[:8]}"
    ) + suffix


@dataclass(frozen=True)
class Scope:
    root: httpx.URL
    exclude: Sequence[str] = ()

    @classmethod
    def under(cls, given: str, reached: str, exclude: Sequence[str]) -> "Scope":
        """A start that redirects moves the scope to where it leads, unless that is still under its path."""
        before, after = (_folder(httpx.URL(url).path) for url in (given, reached))
        path = before if after.startswith(before) else after
        return cls(httpx.URL(reached).copy_with(path=path, query=None), exclude)

    def on_this_site(self, address: str) -> str | None:
        """As the site itself spells it, since links and sitemaps often keep an old http or www."""
        return _on_the_site(self.root, address)

    def page(self, address: str) -> str | None:
        """Its own spelling, if it is to be read."""
        url = self.on_this_site(address)
        if not url or _NOT_A_PAGE.search(path := unquote(urlsplit(url).path)) or self.excludes(url):
            return None
        return url if f"{path}/".startswith(self.root.path) else None

    def may_hold_files(self, address: str) -> bool:
        """Another business's PDF, such as a courier's terms, is not the shop's policy."""
        domain = re.sub(r"^(www|help|support|faq|docs|shop)\.(?=.+\.)", "", self.root.host)
        return f".{httpx.URL(address).host}".endswith(f".{domain}")

    def excludes(self, address: str) -> bool:
        path = unquote("/" + address.split("/", 3)[-1]).lower()
        return any(
            fnmatchcase(path, f"{pattern}{ending}")
            for given in self.exclude
            for pattern in [given.lower().rstrip("/").replace("[", "[[]").replace("?", "[?]")]
            for ending in ("", "[/?.]*")
        )


def _folder(path: str) -> str:
    is_a_file = _PAGE_SUFFIX.search(path) or _NOT_A_PAGE.search(path)
    return f"{path.rpartition('/')[0] if is_a_file else path.rstrip('/')}/"
