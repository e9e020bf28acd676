import re
import subprocess
import sys

from fastapi.routing import iter_route_contexts

from app.api.server import create_api
from tests.helpers import chat

PUBLIC = {
    "GET /",
    "GET /console",
    "GET /docs",
    "GET /docs/oauth2-redirect",
    "GET /healthz",
    "GET /openapi.json",
    "GET /privacy",
    "GET /readyz",
    "GET /static",
    "GET /static-offline-docs",
    "GET /widget.js",
    "GET /widget-origin",
    "POST /v1/chat",
    "POST /v1/chat/stream",
    "POST /v1/conversations",
    "GET /v1/conversations/{conversation_id}",
    "DELETE /v1/conversations/{conversation_id}",
    "GET /v1/conversations/{conversation_id}/events",
    "POST /v1/conversations/{conversation_id}/handoff",
    "POST /v1/conversations/{conversation_id}/seen",
    "POST /v1/messages/{message_id}/feedback",
}


def test_only_the_listed_routes_answer_without_a_key(start, configure, serve):
    routes = iter_route_contexts(create_api(start(), configure(), "staff-key").routes)
    every = [(method, route.path) for route in routes for method in (route.methods or {"GET"}) - {"HEAD"}]
    with serve(rate_limit="off") as client:
        for headers in ({}, {"Authorization": "Bearer wrong"}):
            answering = {
                f"{method} {path}"
                for method, path in every
                if client.request(method, re.sub(r"\{.*?\}", "x", path), json={}, headers=headers).status_code
                != 401
            }
            assert answering == PUBLIC


def test_generated_requests_get_no_500_and_match_the_spec(serve):
    checks = "not_a_server_error status_code_conformance content_type_conformance response_schema_conformance"
    with serve(orders="demo") as client:
        # So that the lists hold something, and their ids lead on to the other routes.
        for opening in ("I want to talk to a person", "I want to return NM-10235, ana.garcia@example.com"):
            reply = chat(client, opening)
            for message in ("faulty", "yes", "How much is delivery to Malta?"):
                chat(client, message, reply)
        options = {
            "--header": "Authorization: Bearer staff-key",
            "--checks": checks.replace(" ", ","),
            "--phases": "examples,fuzzing",
            "--seed": "1",
            "--max-examples": "10",
            "--generation-database": "none",
            # That stream never ends.
            "--exclude-path-regex": "/events$",
            # It would look up, and connect to, whatever host was made up.
            "--exclude-name": "POST /v1/sources",
        }
        words = [word for option in options.items() for word in option]
        command = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()", "run"]
        result = subprocess.run(
            [*command, f"{client.base_url}/openapi.json", *words], capture_output=True, text=True
        )
    assert result.returncode == 0, result.stdout
