import multiprocessing
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name

import httpx
import pytest

from tests.fakes import loopback_server
from tests.helpers import eventually
from tests.postgres import free_port

PRELOADED = "tests.processes.preloaded"


@dataclass
class Server:
    process: multiprocessing.Process
    client: httpx.Client
    log: Path

    def is_ready(self):
        assert self.process.is_alive(), self.log.read_text()
        with suppress(httpx.TransportError):
            return self.client.get("/readyz").is_success

    def kill(self):
        self.process.kill()
        self.process.join()


class Later:
    """Unpickles as the named function, so that this process need not import its module."""

    def __init__(self, name):
        self.name = name

    def __reduce__(self):
        return resolve_name, (self.name,)


@pytest.fixture(scope="session")
def forks(models):
    """`models` has downloaded them."""
    os.environ["PYTHONPATH"] = str(Path(__file__).parents[2])
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([PRELOADED])
    return context


@pytest.fixture
def launch(forks, kb, tmp_path, database_url):
    """Runs `nova-assistant serve` in a process of its own."""
    servers = []

    def start(wait=True, **values):
        settings = {"kb": kb, "data": tmp_path / "data", "database_url": database_url, "port": free_port()}
        settings |= {"staff_key": "staff-key", "rate_limit": "off", **values}
        log = tmp_path / f"server-{len(servers)}.log"
        process = forks.Process(target=Later(f"{PRELOADED}:serve"), args=(settings, log))
        process.start()
        servers.append(
            Server(process, httpx.Client(base_url=f"http://127.0.0.1:{settings['port']}", timeout=60), log)
        )
        if wait:
            eventually(servers[-1].is_ready)
        return servers[-1]

    yield start
    for server in servers:
        server.kill()
        server.client.close()


@pytest.fixture
def far_end():
    """A server on loopback whose POSTs go to `handle(path, headers, body)`, which gives the JSON to send."""
    with loopback_server() as server:
        yield server
