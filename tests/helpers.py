import json
import time
from functools import cache

import jwt
from typer.testing import CliRunner

from app.cli.commands import cli
from app.domain.message import Exchange, IncomingMessage, Trial
from app.knowledge.reading import RawDocument
from app.storage.tables import metadata

# A small model that can stand for a shop's own embedder.
OTHER_EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
STAFF = {"Authorization": "Bearer staff-key"}
ANA, SECRET = "ana.garcia@example.com", "a secret of at least thirty-two characters"


def remembering(models):
    """Hundreds of tests index the same few pages, so the real vectors of a batch are worked out once."""
    known = cache(models.embedder.embed)
    models.embedder.embed = lambda texts: known(tuple(texts))
    return models


def parse_document(name, text):
    return RawDocument(name, text.encode()).read()


def chat(client, message, conversation=None, **options):
    """`conversation` is an earlier reply."""
    body = {"message": message, "conversation_id": conversation and conversation["conversation_id"]}
    response = client.post("/v1/chat", json=body, **options)
    assert response.status_code == 200, response.text
    return response.json()


async def try_out(service, message, earlier=()):
    return await service.chat.respond(IncomingMessage(message, trial=Trial(tuple(map(Exchange, earlier)))))


def staff(client, path, body=None, status=200):
    response = client.request("GET" if body is None else "POST", f"/v1/{path}", json=body, headers=STAFF)
    assert response.status_code == status, response.text
    return response.json()


def transcript(client, conversation):
    return client.get(f"/v1/conversations/{conversation['conversation_id']}").json()


def events(response):
    name = None
    for line in response.iter_lines():
        if line.startswith("event: "):
            name = line.removeprefix("event: ")
        elif line.startswith("data: "):
            yield name, json.loads(line.removeprefix("data: "))


def eventually(condition, seconds=30):
    for _ in range(20 * seconds):
        if result := condition():
            return result
        time.sleep(0.05)
    raise AssertionError("It never happened.")


def put(client, name, content, status=200, **settings):
    response = client.put(f"/v1/documents/{name}", content=content, params=settings, headers=STAFF)
    assert response.status_code == status, response.text
    return response.json()


def look(service):
    """The first look sees a change, and the second sees that it has stood still."""
    for _ in range(2):
        service.folder.poll(service.indexes)
    return service.indexes.snapshot


def everything(engine):
    with engine.connect() as connection:
        return {
            t.name: connection.execute(t.select().order_by(*t.primary_key)).all()
            for t in metadata.sorted_tables
        }


def is_stored(text, engine, tmp_path):
    return text in repr(everything(engine)) or any(
        text.encode() in p.read_bytes() for p in (tmp_path / "data").iterdir()
    )


def return_requested(client, remark=""):
    reply = chat(client, f"I want to return order NM-10235, {ANA}")
    for message in ("faulty", "yes", *filter(None, [remark])):
        reply = chat(client, message, reply)
    return reply


def token(email, **claims):
    return jwt.encode({"email": email, "exp": int(time.time()) + 600, **claims}, SECRET)


def run_command(*words):
    return " ".join(CliRunner().invoke(cli, [*map(str, words)], catch_exceptions=False).stdout.split())
