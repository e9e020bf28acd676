"""The parent of the tests' server processes. It loads the models once, and with no network."""

import os
import sys

from tests.postgres import free_port

os.environ |= {"HF_ENDPOINT": f"http://127.0.0.1:{free_port()}", "OMP_NUM_THREADS": "1"}
os.environ.pop("HF_HUB_OFFLINE", None)

import app.api.server
import app.wiring.services
from app.cli.commands import main
from app.settings import Settings

MODELS = app.wiring.services.load_models(Settings.model_construct())


def serve(settings, log):
    app.wiring.services.load_models = lambda _: MODELS
    os.environ |= {
        f"NOVA_{name.upper()}": str(value) for name, value in settings.items() if value is not None
    }
    with log.open("a") as file:
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    sys.argv = ["nova-assistant", "serve"]
    main()
