"""The pages that a site's sitemaps list."""

import zlib
from collections import deque
from collections.abc import Iterator, Sequence

from lxml import etree

from app.knowledge.sources.site.fetcher import Fetched, Fetcher, Refused, SyncFailed
from app.knowledge.sources.site.scope import Scope, normalized

MAX_SITEMAPS, MAX_SITEMAP_BYTES = 200, 50_000_000
_GZIP = b"\x1f\x8b"


def usual_sitemaps(fetcher: Fetcher, scope: Scope) -> list[str]:
    named = (normalized(one, str(scope.root)) for one in fetcher.robots(str(scope.root)).sitemaps)
    guessed = [str(scope.root.join(path)) for path in ("sitemap.xml", "/sitemap.xml")]
    return list(dict.fromkeys([*filter(None, named), *guessed]))


def is_a_sitemap(fetched: Fetched) -> bool:
    return _parsed(fetched.content) is not None


def listed_pages(fetcher: Fetcher, sitemaps: Sequence[str]) -> Iterator[str]:
    """Unreachable is let through, since a sitemap that is missing for now says nothing of its pages."""
    waiting, seen = deque(sitemaps), set(sitemaps)
    while waiting:
        try:
            fetched = fetcher.follow(waiting.popleft(), MAX_SITEMAP_BYTES)
        except Refused:
            continue
        if (root := _parsed(fetched.content)) is None:
            continue
        found = filter(
            None, (normalized(entry.findtext("{*}loc") or "", fetched.url) for entry in root.iterfind("*"))
        )
        if etree.QName(root).localname == "urlset":
            yield from found
            continue
        for url in (url for url in found if url not in seen):
            seen.add(url)
            waiting.append(url)
        if len(seen) > MAX_SITEMAPS:
            raise SyncFailed(
                f"the site has over {MAX_SITEMAPS} sitemaps; give the address of the help pages' own"
            )


def _parsed(content: bytes) -> etree._Element | None:
    try:
        if content.startswith(_GZIP):
            unpacker = zlib.decompressobj(zlib.MAX_WBITS | 16)
            content = unpacker.decompress(content, MAX_SITEMAP_BYTES)
            if unpacker.unconsumed_tail:
                raise SyncFailed(f"a sitemap unpacks to over {MAX_SITEMAP_BYTES // 10**6} MB")
        root = etree.fromstring(content.lstrip(), etree.XMLParser(resolve_entities=False, load_dtd=False))
    except (zlib.error, etree.XMLSyntaxError):
        return None
    return root if etree.QName(root).localname in ("urlset", "sitemapindex") else None
