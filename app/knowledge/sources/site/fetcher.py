"""Fetches a site's pages one at a time, as its robots.txt allows, and within limits."""

import socket
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib.metadata import version

import httpx
from protego import Protego

from app.knowledge.reading import MAX_FILE_BYTES
from app.knowledge.sources.site.network import CheckedTransport, HostPolicy, PrivateAddress

AGENT = "nova-assistant"
MAX_REDIRECTS = 5
MAX_SYNC_BYTES = 2_000_000_000
MAX_SYNC_SECONDS = 6 * 3600
PAGE_SECONDS = 60
_SILENCE_SECONDS, _LONGEST_WAIT = 20, 120
# After each page it waits as long as the page took, within these.
_LEAST_PAUSE, _LONGEST_PAUSE = 0.2, 5
_ROBOTS_BYTES, _TRIES, _FAILURES_IN_A_ROW = 500_000, 3, 10


class SyncFailed(Exception):
    """Its message is for staff."""


class Unreachable(Exception):
    """For now, so what was read of the page before still holds."""


class Refused(Exception):
    """The address is one that will not be fetched."""


@dataclass(frozen=True)
class Fetched:
    url: str
    status: int
    headers: httpx.Headers
    content: bytes
    charset: str | None = None

    @property
    def redirect(self) -> str | None:
        location = self.headers.get("location") if self.status in (301, 302, 303, 307, 308) else None
        return str(httpx.URL(self.url).join(location).copy_with(fragment=None)) if location else None


class Fetcher:
    def __init__(self, policy: HostPolicy, wait: Callable[[float], None]) -> None:
        """`wait` sleeps, and raises if the sync is to stop."""
        self._policy, self._wait = policy, wait
        self._transport = CheckedTransport(policy)
        self._robots: dict[str, Protego] = {}
        self._free_at: dict[str, float] = {}
        self._bytes = self._failures = 0
        self._deadline = time.monotonic() + MAX_SYNC_SECONDS

    def close(self) -> None:
        self._transport.close()

    def get(self, url: str, headers: Mapping[str, str], limit: int = MAX_FILE_BYTES) -> Fetched:
        """Without following a redirect."""
        if not self.robots(url).can_fetch(url, AGENT):
            raise Refused("robots.txt forbids it")
        return self._with_retries(url, headers, limit)

    def follow(
        self,
        url: str,
        limit: int = MAX_FILE_BYTES,
        *,
        is_a_page: bool = True,
        headers: Callable[[str], Mapping[str, str]] = lambda _: {},
    ) -> Fetched:
        """To the end of its redirects. robots.txt is about pages, and not about itself or an API."""
        for _ in range(MAX_REDIRECTS + 1):
            fetched = self.get(url, headers(url), limit) if is_a_page else self._with_retries(url, {}, limit)
            if not fetched.redirect:
                return fetched
            url = fetched.redirect
        raise Refused(f"it redirects more than {MAX_REDIRECTS} times")

    def robots(self, url: str) -> Protego:
        """A site that cannot say what it forbids is not read."""
        if (origin := _origin(url)) not in self._robots:
            try:
                fetched = self.follow(f"{origin}/robots.txt", _ROBOTS_BYTES, is_a_page=False)
                text = fetched.content.decode("utf-8-sig", "replace") if fetched.status == 200 else ""
            except Refused:
                text = ""
            self._robots[origin] = Protego.parse(text)
        return self._robots[origin]

    def _with_retries(self, url: str, headers: Mapping[str, str], limit: int) -> Fetched:
        for tries_left in reversed(range(_TRIES)):
            try:
                fetched = self._request(url, headers, limit)
            except (httpx.RemoteProtocolError, httpx.ReadError) as error:
                cause, seconds = _cause(error), 0.0  # The server may only have closed an idle connection.
            except (httpx.HTTPError, OSError) as error:
                cause = _cause(error)
                break
            else:
                if fetched.status < 500 and fetched.status not in (408, 429):
                    self._failures = 0
                    return fetched
                cause, asked = f"the site answered {fetched.status}", fetched.headers.get("retry-after", "")
                seconds = float(asked) if asked.isdecimal() else 5 if fetched.status == 429 else 0.5
            if seconds > _LONGEST_WAIT:
                raise SyncFailed(f"{cause}, and asked to be left alone for {seconds:.0f} seconds")
            self._wait(seconds if tries_left else 0)
        self._failures += 1
        if self._failures >= _FAILURES_IN_A_ROW:
            raise SyncFailed(f"{self._failures} pages in a row failed: {cause}")
        raise Unreachable(cause)

    def _request(self, address: str, headers: Mapping[str, str], limit: int) -> Fetched:
        url, origin = _checked(address), _origin(address)
        self._wait(max(0, self._free_at.get(origin, 0) - time.monotonic()))
        if (start := time.monotonic()) > self._deadline:
            raise SyncFailed(f"the sync took over {MAX_SYNC_SECONDS // 3600} hours; exclude some paths")
        sent = {
            "User-Agent": f"{AGENT}/{version('novamarket-assistant')}",
            "Accept": "*/*",
            "Accept-Encoding": "gzip",
        }
        timeout = {"timeout": httpx.Timeout(_SILENCE_SECONDS).as_dict()}
        try:
            response = self._transport.handle_request(
                httpx.Request("GET", url, headers={**sent, **headers}, extensions=timeout)
            )
        except PrivateAddress as error:
            raise Refused(str(error)) from None
        try:
            content = self._body(response, limit, start + PAGE_SECONDS)
        finally:
            response.close()
            asked = self._robots[origin].crawl_delay(AGENT) if origin in self._robots else None
            took = min(time.monotonic() - start, _LONGEST_PAUSE)
            pause = max(took, asked or 0, 0 if self._policy.is_listed(url) else _LEAST_PAUSE)
            self._free_at[origin] = time.monotonic() + min(pause, _LONGEST_WAIT)
        fetched = Fetched(address, response.status_code, response.headers, content, response.charset_encoding)
        try:
            _checked(fetched.redirect or address)
        except httpx.InvalidURL:
            raise Refused("it redirects to something that is not an address") from None
        return fetched

    def _body(self, response: httpx.Response, limit: int, deadline: float) -> bytes:
        kind, body = response.headers.get("content-type", ""), bytearray()
        if response.status_code != 200 or kind.startswith(("image/", "video/", "audio/", "font/")):
            return b""
        # Packed twice, a few bytes would fill the memory before they could be counted.
        if response.headers.get("content-encoding", "").lower() not in ("", "identity", "gzip", "deflate"):
            raise Refused("it is packed in a way that was not asked for")
        for chunk in response.iter_bytes():
            body += chunk
            self._bytes += len(chunk)
            self._wait(0)
            if self._bytes > MAX_SYNC_BYTES:
                raise SyncFailed(f"the site is over {MAX_SYNC_BYTES // 10**9} GB; exclude some paths")
            if len(body) > limit and limit == _ROBOTS_BYTES:
                break
            if len(body) > limit:
                raise Refused(f"it is over {limit // 10**6} MB")
            if time.monotonic() > deadline:
                raise httpx.ReadTimeout("")
        return bytes(body)


def _checked(address: str) -> httpx.URL:
    url = httpx.URL(address)
    if url.scheme not in ("http", "https") or not url.host or url.userinfo:
        raise Refused("it leads to something that is not a web address")
    return url


def _origin(address: str) -> str:
    url = _checked(address)
    return f"{url.scheme}://{url.netloc.decode()}"


def _cause(error: Exception) -> str:
    if isinstance(error, socket.gaierror):
        return "no site has this name"
    if isinstance(error, httpx.TimeoutException):
        return "the site took too long to answer"
    if "CERTIFICATE" in str(error):
        return "the site's certificate cannot be trusted"
    return "the site cannot be reached" if isinstance(error, httpx.ConnectError) else "the connection broke"
