"""The far ends of network calls: a language model in each provider's stream, and any other server."""

import json
import threading
from contextlib import contextmanager, suppress
from email import message_from_bytes, policy
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import httpx
from aiosmtpd.controller import Controller

from tests.postgres import free_port


def event_stream(*frames, newline="\n", chunk=7):
    """Sent in pieces so small that they split lines, and characters too."""
    lines = (frame if isinstance(frame, str) else json.dumps(frame, ensure_ascii=False) for frame in frames)
    body = "".join(f"data: {line}{newline}{newline}" for line in lines).encode()

    async def pieces():
        for start in range(0, len(body), chunk):
            yield body[start : start + chunk]

    return httpx.Response(200, content=pieces(), headers={"Content-Type": "text/event-stream"})


def openai_frames(text, finish_reason="stop"):
    return [
        {"choices": []},
        {"choices": [{"delta": {"role": "assistant", "content": None, "reasoning_content": "Hmm."}}]},
        *({"choices": [{"delta": {"content": text[at : at + 5]}}]} for at in range(0, len(text), 5)),
        {"choices": [{"delta": None, "finish_reason": finish_reason}]},
        {"choices": None, "usage": {"prompt_tokens": 300, "completion_tokens": 20}},
        "[DONE]",
    ]


def anthropic_frames(text, stop_reason="end_turn"):
    usage = {"input_tokens": 100, "cache_read_input_tokens": 200, "cache_creation_input_tokens": None}
    return [
        {"type": "message_start", "message": {"usage": {**usage, "output_tokens": 1}}},
        {"type": "ping"},
        {"type": "content_block_delta", "delta": {"type": "thinking_delta", "thinking": "Hmm."}},
        {"type": "content_block_start", "content_block": {"type": "text", "text": ""}},
        *(
            {"type": "content_block_delta", "delta": {"type": "text_delta", "text": text[at : at + 5]}}
            for at in range(0, len(text), 5)
        ),
        {"type": "an_event_from_the_future"},
        {"type": "message_delta", "delta": {"stop_reason": stop_reason}, "usage": {"output_tokens": 20}},
        {"type": "message_stop"},
    ]


def action(name, **fields):
    return json.dumps({"action": name, **fields})


def answer(*sentences):
    """Each is its text, and then its quotes."""
    return action("answer", sentences=[{"text": text, "quotes": quotes} for text, *quotes in sentences])


def verdicts(*supported):
    return json.dumps({"verdicts": [{"number": n, "supported": one} for n, one in enumerate(supported, 1)]})


class Model:
    """Gives its replies in turn, and then the last one again. A reply is text, a response or a handler."""

    def __init__(self, *replies):
        self.replies, self.requests = list(replies), []

    async def __call__(self, request):
        self.requests.append(request)
        reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        reply = await reply(request) if callable(reply) else reply
        if not isinstance(reply, str):
            return reply
        frames = anthropic_frames if request.url.path.endswith("/messages") else openai_frames
        return event_stream(*frames(reply))

    @property
    def bodies(self):
        return [json.loads(request.content) for request in self.requests]

    @property
    def prompts(self):
        return [body["messages"][-1]["content"] for body in self.bodies]


@contextmanager
def loopback_server():
    site = SimpleNamespace(handle=lambda *_: {})

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            answer = site.handle(
                self.path, self.headers, self.rfile.read(int(self.headers["Content-Length"]))
            )
            with suppress(ConnectionError):
                self.send_response(200)
                self.end_headers()
                self.wfile.write(json.dumps(answer).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        site.url = f"http://127.0.0.1:{server.server_port}"
        try:
            yield site
        finally:
            server.shutdown()


@contextmanager
def mail_server(refusals=None, hooks=None, **options):
    """A real SMTP server. `refusals` gives its reply to a command, such as MAIL."""
    mail, port = [], free_port()

    async def keep(_server, _session, envelope):
        mail.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    async def refuse(reply, *_):
        return reply

    hooks = (hooks or {}) | {
        f"handle_{command}": partial(refuse, reply) for command, reply in (refusals or {}).items()
    }
    server = Controller(SimpleNamespace(**{"handle_DATA": keep, **hooks}), "127.0.0.1", port, **options)
    server.start()
    try:
        settings = {"smtp_url": f"smtp://127.0.0.1:{port}", "email_from": "Tea <help@tea.example>"}
        yield SimpleNamespace(mail=mail, settings=settings)
    finally:
        server.stop()
