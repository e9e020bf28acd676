"""nova-assistant serve"""

import socket
from typing import TYPE_CHECKING

import uvicorn

from app.cli.starting import start
from app.cli.terminal import console, note
from app.errors import SetupError
from app.settings import Settings

if TYPE_CHECKING:
    from app.storage.store import Store


def serve(settings: Settings) -> None:
    _listen(settings).close()  # A port that is taken is reported now, not after the models have loaded.
    service = start(settings, "server")
    from app.api.events import DRAIN_SECONDS
    from app.api.server import create_api

    with _listen(settings) as listener:
        api = create_api(service, settings, _shared_key(settings, service.store))
        note(f"Ready: {settings.address} (staff: /console, API: /docs)")
        config = uvicorn.Config(
            api,
            log_config=None,
            log_level="warning",
            timeout_graceful_shutdown=DRAIN_SECONDS,
            access_log=False,  # Paths hold conversation ids, which open the transcript.
            proxy_headers=False,  # The application reads them itself.
        )
        uvicorn.Server(config).run([listener])


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.port), family=family, backlog=2048)
    except OSError as error:
        cause = (error.strerror or str(error)).split(" (")[0]
        raise SetupError(
            f"Cannot listen on {settings.host}:{settings.port} ({cause}); check --host and --port."
        ) from None
    # Without this a small reply can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _shared_key(settings: Settings, store: "Store") -> str | None:
    from app.desk.staff import generated_key

    if settings.staff_key:
        given = settings.staff_key.get_secret_value()
        return None if given.lower() == "off" else given
    key, new = generated_key(store, settings.data)
    if new:
        console().print(
            f"Staff key, shown only now and kept in {settings.data / 'staff.key'}: {new}", soft_wrap=True
        )
    return key
