"""For any ASGI server: uvicorn app.main:app. Importing this loads the models and indexes the documents."""

from app.api.server import create_api
from app.errors import SetupError
from app.wiring.startup import configure, shared_key, start

try:
    settings = configure(is_server=True)
    services = start(settings, "server")
    app = create_api(services, settings, shared_key(settings, services.store))
except SetupError as error:
    raise SystemExit(str(error)) from None
