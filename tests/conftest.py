import os
import socket
import threading
import time
from contextlib import contextmanager

import httpx
import pytest
import uvicorn
from hypothesis import settings as hypothesis_settings

from app.api.server import create_api
from app.settings import Settings, load_settings
from app.wiring.services import Services, load_models
from tests.helpers import remembering
from tests.postgres import running_postgres

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60
)
hypothesis_settings.load_profile("seeded")

SHOP = {
    "delivery.md": """---
title: Delivery
url: https://tea.example/delivery
effective_date: 2020-03-01
---
## Prices

| Country | Price | Time |
|---|---|---|
| Ireland | €4.20 | 2 days |
| Norway | €11.80 | 6 days |
| Malta | €9.10 | 5 days |

## Missed deliveries

If nobody is at home, the driver leaves a card and tries again the next day.
""",
    "returns.md": """# Returns

You can return unopened tea within 45 days of delivery. Blends made to order cannot be returned.

## Gift vouchers

Gift vouchers are valid for 18 months. We print them on recycled card. Our founder drew the design.
""",
    "kettle.md": """# Kettles TK-100 and TK-250

| Code | Meaning | What to do |
|---|---|---|
| F01 | Kettle is empty | Add water |
| F02 | Lid is open | Close the lid |
| F09 | Limescale on the sensor | Descale the kettle |
""",
    "staff.md": "---\naudience: staff\n---\n# Wholesale\n\nThe wholesale discount for cafés is 37%.\n",
}


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="Run every test's server on PostgreSQL.")
    parser.addoption("--precision", default="auto", help="Run the models in this precision.")


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("NOVA_")]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def models(request):
    return remembering(
        load_models(Settings.model_construct(precision=request.config.getoption("--precision")))
    )


@pytest.fixture
def kb(tmp_path):
    folder = tmp_path / "kb"
    folder.mkdir()
    for name, text in SHOP.items():
        (folder / name).write_text(text, "utf-8")
    return folder


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture
def database_kind(request):
    """A module that is to run on both kinds overrides this."""
    return "postgresql" if request.config.getoption("--postgres") else "sqlite"


@pytest.fixture
def database_url(database_kind, request):
    if database_kind == "sqlite":
        yield None
        return
    postgres = request.getfixturevalue("postgres")
    yield postgres.new_database()
    postgres.disconnect_all()


@pytest.fixture
def configure(kb, tmp_path, database_url):
    """A value of None leaves that setting unset."""
    return lambda **values: load_settings(
        **{"kb": kb, "data": tmp_path / "data", "database_url": database_url, **values}
    )


@pytest.fixture
def start(models, configure):
    """Builds the product on the small shop. `llm` plays the far end of the model's HTTP calls."""
    built = []

    def build(llm=None, role="server", **values):
        if llm:
            values = {
                "llm_provider": "openai",
                "llm_model": "m",
                "llm_leads": "yes",
                "llm_base_url": "http://llm.test/v1",
                **values,
            }
        http = httpx.AsyncClient(transport=httpx.MockTransport(llm))
        built.append(Services(configure(**values), http, models, purpose=role))
        return built[-1]

    yield build
    for service in built:
        service.store.engine.dispose()


@pytest.fixture
def serve(start, configure):
    """Runs a real server on loopback, and gives a client for it."""

    @contextmanager
    def running(service=None, **values):
        api = create_api(service or start(**values), configure(**values), "staff-key")
        server = uvicorn.Server(
            uvicorn.Config(api, log_level="critical", proxy_headers=False, timeout_graceful_shutdown=1)
        )
        with socket.create_server(("127.0.0.1", values.get("port", 0))) as listener:
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            while thread.is_alive() and not server.started:
                time.sleep(0.01)
            try:
                with httpx.Client(
                    base_url=f"http://127.0.0.1:{listener.getsockname()[1]}", timeout=60
                ) as client:
                    yield client
            finally:
                server.should_exit = True
                thread.join()

    return running


@pytest.fixture
def client(serve):
    with serve() as client:
        yield client
