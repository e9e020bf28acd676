"""A real server in a process of its own, for the benchmarks."""

import asyncio
import os
import socket
import sys
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import httpx
import psutil

from app.errors import SetupError
from app.evaluation.targets import Remote

WARM_UP = ("How do I change my delivery address?", "¿Cómo cambio la dirección de entrega?")


@dataclass
class Server:
    remote: Remote
    process: psutil.Process
    staff: dict[str, str]
    start_seconds: float = 0
    # Resident bytes, ten times a second.
    memory: list[int] = field(default_factory=list)


@asynccontextmanager
async def running_server(
    http: httpx.AsyncClient, kb: Path, data: Path, settings: Mapping[str, str] | None = None
) -> AsyncIterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--kb", str(kb), "--data", str(data), "--host", "127.0.0.1", "--port", str(port)]
    key, start = os.urandom(16).hex(), time.perf_counter()
    # Nothing that is measured may reach the shop's database or its staff.
    unset = dict.fromkeys(
        ("NOVA_SOURCE_URL", "NOVA_DATABASE_URL", "NOVA_WEBHOOK_URL", "NOVA_SMTP_URL", "NOVA_STAFF_EMAILS"), ""
    )
    environment = os.environ | unset | {"NOVA_RATE_LIMIT": "off", "NOVA_STAFF_KEY": key, "NOVA_MODE": "auto"}
    environment |= {"NOVA_LOG_FORMAT": "text", **(settings or {})}
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "app.cli", "serve", *options, env=environment, stdout=sys.stderr
    )
    remote = Remote(http, f"http://127.0.0.1:{port}")
    server = Server(remote, psutil.Process(process.pid), {"Authorization": f"Bearer {key}"})
    sampler = asyncio.create_task(_sample_memory(server))
    try:
        while not await _is_ready(remote):
            if process.returncode is not None:
                raise SetupError("The server to be measured did not start.")
            await asyncio.sleep(0.1)
        server.start_seconds = time.perf_counter() - start
        await remote.play(WARM_UP)
        yield server
    finally:
        sampler.cancel()
        with suppress(ProcessLookupError):
            process.terminate()
        await process.wait()


async def _sample_memory(server: Server) -> None:
    with suppress(psutil.Error):
        while True:
            server.memory.append(server.process.memory_info().rss)
            await asyncio.sleep(0.1)


async def _is_ready(target: Remote) -> bool:
    try:
        return (await target.http.get(f"{target.url}/readyz")).status_code == 200
    except httpx.TransportError:
        return False
