import json
import time
from functools import cache

from app.knowledge.reading import Source

STAFF = {"Authorization": "Bearer staff-key"}


def remembering(models):
    """Hundreds of tests index the same few pages, so the real vectors of a batch are worked out once."""
    for embedder in models.router.embedders:
        known = cache(embedder.embed)
        embedder.embed = lambda texts, known=known: known(tuple(texts))
    return models


def parse_document(name, text):
    return Source(name, text.encode()).read()


def chat(client, message, conversation=None, **options):
    """`conversation` is an earlier reply."""
    body = {"message": message, "conversation_id": conversation and conversation["conversation_id"]}
    response = client.post("/v1/chat", json=body, **options)
    assert response.status_code == 200, response.text
    return response.json()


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


def eventually(condition):
    for _ in range(600):
        if result := condition():
            return result
        time.sleep(0.05)
    raise AssertionError("It never happened.")
