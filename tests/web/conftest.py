import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.fakes import mail_server

# A shop's page at its worst: styles that reach for everything, and a strict content security policy.
HOST_PAGE = """<!doctype html><html lang="en"><title>Tea</title>
<meta name="viewport" content="width=device-width"><link rel="stylesheet" href="/site.css">
<main><h1>Tea</h1></main><script src="{server}/widget.js" {options}></script>"""
HOST_STYLES = "* { font-size: 40px !important } button, textarea, div { display: none !important }"

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    installed = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed)


@pytest.fixture
def new_page(browser):
    contexts, errors = [], []

    def open_page(**options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def host():
    """The shop's own site, on another origin."""
    site = SimpleNamespace(server="", options="")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            is_styles = self.path.endswith(".css")
            self.send_response(200)
            self.send_header("Content-Type", f"text/{'css' if is_styles else 'html'}; charset=utf-8")
            self.send_header("Content-Security-Policy", f"default-src 'self' {site.server}")
            self.end_headers()
            self.wfile.write((HOST_STYLES if is_styles else HOST_PAGE.format(**vars(site))).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        site.url = f"http://localhost:{server.server_port}"
        yield site
        server.shutdown()


@pytest.fixture(scope="module")
def smtp():
    with mail_server() as server:
        yield server


@pytest.fixture
def shop(serve, host, new_page, smtp):
    """Starts the assistant, and gives its client and a customer's page with the chat open."""
    running = []

    def start(options="", viewport=None, **settings):
        running.append(serve(cors_origins=host.url, **{**smtp.settings, **settings}))
        client = running[-1].__enter__()
        host.server, host.options = str(client.base_url).rstrip("/"), options
        page = new_page(viewport=viewport or {"width": 1280, "height": 800})
        page.goto(host.url)
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        return client, page

    yield start
    for server in running:
        server.__exit__(None, None, None)


@pytest.fixture
def console(new_page):
    def sign_in(client, name="Ana"):
        page = new_page(viewport={"width": 1400, "height": 900})
        page.goto(str(client.base_url.join("/console")))
        page.get_by_label("Your name").fill(name)
        page.get_by_label("Staff key").fill("staff-key")
        page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_role("heading", name="Inbox")).to_be_visible()
        return page

    return sign_in
