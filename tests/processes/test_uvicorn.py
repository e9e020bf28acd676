import os
import subprocess
import sys
from contextlib import suppress

import httpx

from tests.helpers import chat, eventually
from tests.postgres import free_port

UVICORN = [sys.executable, "-m", "uvicorn", "app.main:app"]


def test_uvicorn_serves_it_logs_no_conversation_id_and_stops_with_a_widget_open(models, kb, tmp_path):
    port, log = free_port(), tmp_path / "log"
    environment = os.environ | {"NOVA_KB": str(kb), "NOVA_STAFF_KEY": "staff-key"}
    with log.open("w") as file:
        server = subprocess.Popen([*UVICORN, "--port", str(port)], env=environment, stdout=file, stderr=file)
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60) as client:

            def is_ready():
                assert server.poll() is None, log.read_text()
                with suppress(httpx.TransportError):
                    return client.get("/readyz").is_success

            eventually(is_ready, seconds=180)
            reply = chat(client, "and to Malta?", chat(client, "How much is delivery to Norway?"))
            assert "€9.10" in reply["answer"]
            with client.stream("GET", f"/v1/conversations/{reply['conversation_id']}/events") as events:
                next(lines := events.iter_lines())
                server.terminate()
                server.wait(30)
                lines.close()
    finally:
        server.kill()
    assert reply["conversation_id"] not in log.read_text()
    assert '"logger": "uvicorn.error"' in log.read_text()  # So its exceptions lose their messages too.


def test_a_wrong_setting_stops_uvicorn_with_one_line():
    done = subprocess.run(UVICORN, env=os.environ | {"NOVA_MODE": "loud"}, capture_output=True, text=True)
    assert (done.returncode > 0, "Traceback" in done.stderr) == (True, False)
    assert done.stderr.startswith("NOVA_MODE is wrong")
