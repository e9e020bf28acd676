"""A help site on loopback, whose pages a test can change."""

import hashlib
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.helpers import eventually, staff

MENU = '<nav><a href="/help/">Help</a> <a href="/shop">Shop</a></nav>'


def page(title, body, head=""):
    return f"<head><title>{title} | Tea</title>{head}</head><body>{MENU}<main><h1>{title}</h1>{body}</main>"


def links(*paths):
    return page("Help", "".join(f'<p><a href="{path}">{path}</a>' for path in paths))


def sitemap(*urls, kind="urlset"):
    entry = "url" if kind == "urlset" else "sitemap"
    listed = "".join(f"<{entry}><loc>{url}</loc></{entry}>" for url in urls)
    return (
        f'<?xml version="1.0"?><{kind} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{listed}</{kind}>'
    )


def moved(location):
    return 302, {"Location": location}, b""


@dataclass
class Site:
    # By its path: a page, a file's bytes, or a status with headers and a body. A list is given in turn.
    pages: dict
    url: str = ""
    # The path, status and time of each.
    requests: list = field(default_factory=list)

    def asked(self, status=None):
        return [path for path, answered, _ in self.requests if status in (None, answered)]

    def answer(self, path, headers):
        found = self.pages.get(path, (404, {}, b""))
        found = (found.pop(0) if len(found) > 1 else found[0]) if isinstance(found, list) else found
        if isinstance(found, tuple):
            return found
        body = found.encode() if isinstance(found, str) else found
        kind = "text/html; charset=utf-8" if isinstance(found, str) else "application/octet-stream"
        tag = f'"{hashlib.md5(body).hexdigest()}"'
        return (
            (304, {}, b"")
            if headers.get("If-None-Match") == tag
            else (200, {"ETag": tag, "Content-Type": kind}, body)
        )


@contextmanager
def running_site(pages):
    site = Site(dict(pages))

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, headers, body = site.answer(self.path, self.headers)
            site.requests.append((self.path, status, time.monotonic()))
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            with suppress(OSError):
                for piece in [body] if isinstance(body, bytes) else body:
                    self.wfile.write(piece)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        site.url = f"http://127.0.0.1:{server.server_port}"
        try:
            yield site
        finally:
            server.shutdown()


def settled(client, source):
    def is_done():
        return (now := staff(client, f"sources/{source['id']}"))["status"] != "syncing" and now

    return eventually(is_done)
