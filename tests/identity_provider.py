"""An OpenID Connect provider on loopback, which signs in whoever its `claims` describe."""

import json
import secrets
import threading
import time
from base64 import b64encode, urlsafe_b64encode
from contextlib import contextmanager
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

CLIENT, SECRET = "desk", "the-desks-secret"


def new_key():
    return rsa.generate_private_key(65537, 2048)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        provider, address = self.server, urlsplit(self.path)
        if address.path == "/authorize":
            provider.codes[code := secrets.token_hex()] = asked = dict(parse_qsl(address.query))
            back = f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"
            return self.reply({}, 302, Location=back)
        if address.path == "/keys":
            return self.reply({"keys": [provider.published]})
        paths = {
            "authorization_endpoint": "/authorize",
            "token_endpoint": "/token",
            "jwks_uri": "/keys",
            "issuer": "",
        }
        described = {name: provider.url + path for name, path in paths.items()}
        return self.reply({**described, "id_token_signing_alg_values_supported": ["RS256"]})

    def do_POST(self):
        provider, given = (
            self.server,
            dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode())),
        )
        asked = provider.codes.pop(given["code"], {})
        proof = urlsafe_b64encode(sha256(given["code_verifier"].encode()).digest()).decode().rstrip("=")
        is_the_client = (
            self.headers["Authorization"] == f"Basic {b64encode(f'{CLIENT}:{SECRET}'.encode()).decode()}"
        )
        if not is_the_client or (proof, given["redirect_uri"]) != (
            asked.get("code_challenge"),
            asked.get("redirect_uri"),
        ):
            return self.reply({"error": "invalid_grant"}, 400)
        moment = int(time.time())
        claims = {
            "iss": provider.url,
            "aud": CLIENT,
            "iat": moment,
            "exp": moment + 60,
            "nonce": asked["nonce"],
        }
        token = jwt.encode(
            claims | provider.claims, jwt.Key.load(provider.key, "RS256"), "RS256", {"kid": "1"}
        )
        return self.reply({"access_token": "unused", "token_type": "Bearer", "id_token": token})

    def reply(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@contextmanager
def identity_provider():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as provider:
        provider.url, provider.key, provider.codes = f"http://localhost:{provider.server_port}", new_key(), {}
        provider.published = {
            **jwt.algorithms.RSAAlgorithm.to_jwk(provider.key.public_key(), True),
            "kid": "1",
        }
        provider.settings = {
            "oidc_issuer": provider.url,
            "oidc_client_id": CLIENT,
            "oidc_client_secret": SECRET,
        }
        threading.Thread(target=provider.serve_forever, args=(0.05,)).start()
        try:
            yield provider
        finally:
            provider.shutdown()
