"""How the time and memory of importing a site grow with its pages."""

import asyncio
import random
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from markdown_it import MarkdownIt

from app.errors import SetupError
from app.evaluation.generated_shop import Product, generate_products
from app.evaluation.server_process import Server, running_server

_MENU_LINKS = 50


@dataclass(frozen=True)
class ImportTimings:
    pages: int
    seconds: float
    megabytes: float
    unchanged_sync_seconds: float


async def measure_imports(sizes: Sequence[int]) -> list[ImportTimings]:
    """Each on a fresh server, from a site on this machine."""
    products, timings = generate_products(max(sizes), random.Random(0)), []
    async with httpx.AsyncClient() as http:
        for size in sizes:
            with TemporaryDirectory() as folder, _site(Path(folder, "site"), products[:size]) as address:
                (kb := Path(folder, "kb")).mkdir()
                allowed = {"NOVA_SOURCE_PRIVATE_HOSTS": "127.0.0.1"}
                async with running_server(http, kb, Path(folder, "data"), allowed) as server:
                    before = len(server.memory) - 1
                    first = await _synced(server, address)
                    grown = max(server.memory[before:]) - server.memory[before]
                    timings.append(ImportTimings(size, first, grown / 1e6, await _synced(server, address)))
    return timings


async def _synced(server: Server, address: str) -> float:
    http, url, start = server.remote.http, f"{server.remote.url}/v1/sources", time.perf_counter()
    source = (await http.post(url, json={"url": address}, headers=server.staff)).json()
    while source["status"] == "syncing":
        await asyncio.sleep(0.2)
        (source,) = (await http.get(url, headers=server.staff, timeout=60)).json()["items"]
    if source["problem"]:
        raise SetupError(f"The generated site could not be imported: {source['problem']}.")
    return time.perf_counter() - start


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object, **__: object) -> None:
        pass


@contextmanager
def _site(folder: Path, products: Sequence[Product]) -> Iterator[str]:
    folder.mkdir()
    links = [f'<a href="/{number}.html">{product.name}</a>' for number, product in enumerate(products)]
    menu, markdown = f"<nav>{''.join(links[:_MENU_LINKS])}</nav>", MarkdownIt()
    (folder / "index.html").write_text(f"<nav>{''.join(links)}</nav>", "utf-8")
    for number, product in enumerate(products):
        (folder / f"{number}.html").write_text(f"{menu}<main>{markdown.render(product.page)}</main>", "utf-8")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
