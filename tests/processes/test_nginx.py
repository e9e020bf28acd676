import socket
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from socketserver import BaseRequestHandler, UDPServer

import httpx

from app.settings import DEMO
from tests.helpers import eventually
from tests.postgres import free_port
from tests.servers import running


@contextmanager
def serving(server):
    threading.Thread(target=server.serve_forever, args=(0.05,)).start()
    with server:
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


class Replica(BaseHTTPRequestHandler):
    def do_POST(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(self.server.server_address[0].encode())

    def log_message(self, *_):
        pass


def test_nginx_follows_a_replica_to_its_new_address_and_passes_over_one_that_is_down():
    addresses = ["127.0.0.2"]

    class NameServer(BaseRequestHandler):
        def handle(self):
            query, sender = self.request
            header = query[:2] + bytes([0x81, 0x80, 0, 1, 0, len(addresses), 0, 0, 0, 0])
            record = bytes.fromhex("c00c 0001 0001 00000258 0004")
            answers = b"".join(record + socket.inet_aton(address) for address in addresses)
            sender.sendto(header + query[12:] + answers, self.client_address)

    def ask():
        with suppress(httpx.TransportError):
            return httpx.post(f"http://127.0.0.1:{port}/v1/chat").text

    port, upstream = free_port(), free_port()
    with serving(UDPServer(("127.0.0.1", 0), NameServer)) as dns:
        folders = "".join(
            f"{kind}_temp_path temp;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        configuration = (DEMO / "deploy" / "nginx.conf").read_text()
        for shipped, here in {
            "127.0.0.11": f"127.0.0.1:{dns}",
            ":8000": f":{upstream}",
            "listen 8080": f"listen 127.0.0.1:{port}",
            "/dev/std": "std",
            "http {": f"pid nginx.pid; daemon off; http {{{folders}",
        }.items():
            configuration = configuration.replace(shipped, here)
        with running("nginx", port, ["-p", "{folder}", "-c", "nginx.conf"], {"nginx.conf": configuration}):
            with serving(HTTPServer(("127.0.0.2", upstream), Replica)):
                assert ask() == "127.0.0.2"
            addresses[:] = ["127.0.0.3", "127.0.0.4"]
            with serving(HTTPServer(("127.0.0.3", upstream), Replica)):
                eventually(lambda: ask() == "127.0.0.3")
                assert {ask() for _ in range(6)} == {"127.0.0.3"}
