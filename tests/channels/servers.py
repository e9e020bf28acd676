"""A real Dovecot, and fakes of Chatwoot and Zendesk that hold to their documented contracts."""

import getpass
import grp
import hmac
import imaplib
import json
import os
import re
import shutil
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from pwd import getpwnam
from tempfile import TemporaryDirectory
from urllib.parse import parse_qsl

import pytest

from tests.helpers import eventually
from tests.postgres import free_port

# With this passdb, Dovecot takes an OAuth token for the password.
PASSWORD = "s3cret/+"
_CONFIGURATION = """
protocols = imap
listen = 127.0.0.1
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
mail_location = maildir:{folder}/mail/%n
ssl = no
disable_plaintext_auth = no
auth_mechanisms = plain xoauth2
auth_failure_delay = 0
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
"""


class Dovecot:
    def __init__(self, folder):
        if not (program := shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")):
            pytest.skip("Dovecot is not installed.")
        user = "nobody" if os.geteuid() == 0 else getpass.getuser()
        self.folder, self.port, self._users = folder, free_port(), count()
        values = {"folder": folder, "user": user, "group": grp.getgrgid(getpwnam(user).pw_gid).gr_name}
        (folder / "dovecot.conf").write_text(
            _CONFIGURATION.format(**values, port=self.port, password=PASSWORD)
        )
        folder.chmod(0o755)
        shutil.chown(folder, user)
        self._command = [program, "-F", "-c", folder / "dovecot.conf"]

    def start(self):
        def is_up():
            with suppress(OSError, imaplib.IMAP4.error), imaplib.IMAP4("127.0.0.1", self.port):
                return True

        self._process = subprocess.Popen(self._command, start_new_session=True)
        eventually(is_up)

    def stop(self):
        os.killpg(self._process.pid, 9)
        self._process.wait()
        (self.folder / "run" / "master.pid").unlink(missing_ok=True)

    def new_user(self):
        return f"help{next(self._users)}"

    @contextmanager
    def session(self, user):
        with imaplib.IMAP4("127.0.0.1", self.port) as client:
            client.login(user, PASSWORD)
            client.select()
            yield client


@contextmanager
def running_dovecot():
    with TemporaryDirectory() as folder:
        server = Dovecot(Path(folder))
        server.start()
        try:
            yield server
        finally:
            server.stop()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        fake, body = self.server.fake, self.rfile.read(int(self.headers["Content-Length"]))
        if self.path == "/oauth/tokens":
            status, reply = fake.grant(dict(parse_qsl(body.decode())))
        elif fake.failures:
            status, reply = fake.failures.pop(0), {}
        else:
            status, reply = fake.handle(self.command, self.path, self.headers, json.loads(body))
            fake.after()
        fake.calls.append((time.monotonic(), status))
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After", "1")
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

    do_PUT = do_POST

    def log_message(self, *_):
        pass


class Fake:
    """`failures` are statuses to give first. `after` runs once a call has taken effect, before its answer."""

    def __init__(self):
        self.failures, self.calls, self.after, self.grants = [], [], lambda: None, []

    def grant(self, form):
        self.grants.append(form)
        if form["client_secret"] != "secret":
            return 401, {"error": "invalid_client"}
        return 200, {"access_token": PASSWORD, "expires_in": 1800}

    @contextmanager
    def running(self):
        with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
            server.fake, self.url = self, f"http://127.0.0.1:{server.server_port}"
            threading.Thread(target=server.serve_forever, args=(0.05,)).start()
            try:
                yield self
            finally:
                server.shutdown()


class Chatwoot(Fake):
    def __init__(self):
        super().__init__()
        self.messages, self.status, self._ids = [], "pending", count(1)

    @property
    def settings(self):
        return {"chatwoot_url": self.url, "chatwoot_token": "token", "chatwoot_secret": "secret"}

    def said(self, private=False):
        return [one["content"] for one in self.messages if one["private"] == private]

    def handle(self, _method, path, headers, body):
        if headers["api_access_token"] != "token":
            return 401, {}
        if path == "/api/v1/accounts/1/conversations/7/messages" and body["message_type"] == "outgoing":
            self.messages.append(body)
        elif path == "/api/v1/accounts/1/conversations/7/toggle_status":
            self.status = body.get("status", "resolved")
        else:
            return 404, {"error": "Resource could not be found"}
        return 200, {}

    def event(self, content, meta=None, **more):
        conversation = {"id": 7, "status": self.status, "meta": meta or {}}
        usual = {
            "event": "message_created",
            "id": next(self._ids),
            "message_type": "incoming",
            "private": False,
        }
        return {**usual, "content": content, "account": {"id": 1}, "conversation": conversation, **more}

    def send(self, client, event, secret="secret", age=0):
        body, moment = json.dumps(event).encode(), str(int(time.time() - age))
        signature = hmac.digest(secret.encode(), f"{moment}.".encode() + body, "sha256").hex()
        headers = {"X-Chatwoot-Timestamp": moment, "X-Chatwoot-Signature": f"sha256={signature}"}
        return client.post("/v1/channels/chatwoot", content=body, headers=headers).status_code


class Zendesk(Fake):
    def __init__(self):
        super().__init__()
        self.tickets, self.comments = {}, []

    @property
    def settings(self):
        return {"zendesk_url": self.url, "zendesk_client_id": "desk", "zendesk_client_secret": "secret"}

    def handle(self, method, path, headers, body):
        if headers["Authorization"] != f"Bearer {PASSWORD}":
            return 401, {}
        if method == "PUT" and re.fullmatch(r"/api/v2/tickets/\d+", path):
            self.comments.append(body["ticket"]["comment"])
            return 200, {}
        if path != "/api/v2/tickets" or not body["ticket"].get("comment"):
            return 422, {"details": {}}
        if self.tickets.setdefault(key := headers["Idempotency-Key"], body["ticket"]) != body["ticket"]:
            return 400, {}
        return 201, {"ticket": {"id": 100 + [*self.tickets].index(key)}}
