"""nova-assistant serve"""

import socket

import uvicorn

from app.errors import SetupError
from app.settings import Settings
from app.terminal import note
from app.wiring.startup import shared_key, start


def serve(settings: Settings) -> None:
    _listen(settings).close()  # A port that is taken is reported now, not after the models have loaded.
    service = start(settings, "server")
    from app.api.events import DRAIN_SECONDS
    from app.api.server import create_api

    with _listen(settings) as listener:
        api = create_api(service, settings, shared_key(settings, service.store))
        note(f"Ready: {settings.address} (staff: /console, API: /docs)")
        config = uvicorn.Config(
            api,
            log_config=None,
            log_level="warning",
            timeout_graceful_shutdown=DRAIN_SECONDS,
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
