"""Small servers on loopback: an OpenID Connect provider, a TLS proxy, and one that counts its callers."""

import http.client
import json
import secrets
import socket
import ssl
import threading
import time
from base64 import urlsafe_b64encode
from contextlib import contextmanager
from hashlib import sha256
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
import trustme

from tests.browser.office import Office


class Handler(BaseHTTPRequestHandler):
    def body(self):
        return self.rfile.read(int(self.headers.get("Content-Length", 0)))

    def reply(self, status, body, headers):
        self.send_response_only(status)
        for name, value in headers:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self.server_port}"

    @contextmanager
    def running(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        with self:
            try:
                yield self
            finally:
                self.shutdown()


class Counter(Server):
    """Any connection counts, whether or not a request follows."""

    def __init__(self):
        super().__init__(Handler)
        self.hits = 0

    def verify_request(self, request, client_address):
        self.hits += 1
        return True


class Provider(Server):
    """The authorisation code flow, with a client secret and PKCE. `claims` say who is signed in there."""

    def __init__(self):
        super().__init__(_ProviderHandler)
        self.claims, self.grants = {"sub": "1001"}, {}
        self.client = {"client_id": "staffroom", "client_secret": secrets.token_hex(32)}

    @property
    def environment(self):
        given = {"issuer": self.url, "name": "Oak ID", **self.client}
        return {f"STAFFROOM_OIDC_{name.upper()}": value for name, value in given.items()}

    def grant(self, address):
        """Where it sends a browser that came to this address and agreed."""
        asked, code = dict(parse_qsl(urlsplit(address).query)), secrets.token_hex()
        self.grants[code] = asked
        return f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"


class _ProviderHandler(Handler):
    def do_GET(self):
        url = self.server.url
        if self.path == "/.well-known/openid-configuration":
            places = {"authorization_endpoint": "agree", "token_endpoint": "token", "jwks_uri": "keys"}
            self._json(200, {"issuer": url} | {name: f"{url}/{place}" for name, place in places.items()})
        elif self.path.startswith("/agree?"):
            page = f'<a href="{escape(self.server.grant(self.path))}">Agree</a>'
            self.reply(200, page.encode(), [("Content-Type", "text/html")])
        else:
            self._json(404, {})

    def do_POST(self):
        given, server = dict(parse_qsl(self.body().decode())), self.server
        asked = server.grants.pop(given["code"], {})
        proof = urlsafe_b64encode(sha256(given["code_verifier"].encode()).digest()).decode().rstrip("=")
        if proof != asked.get("code_challenge") or not server.client.items() <= given.items():
            return self._json(400, {"error": "invalid_grant"})
        claims = {"iss": server.url, "aud": "staffroom", "exp": time.time() + 60} | server.claims
        token = jwt.encode(claims, server.client["client_secret"])
        return self._json(200, {"access_token": "unused", "token_type": "Bearer", "id_token": token})

    def _json(self, status, data):
        self.reply(status, json.dumps(data).encode(), [("Content-Type", "application/json")])


class Proxy(Server):
    """Ends TLS for `name`. Like a bare proxy, it passes every header on and adds none."""

    def __init__(self, name):
        super().__init__(_ProxyHandler)
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        trustme.CA().issue_cert(name).configure_cert(context)
        self.socket = context.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.url, self.to_port = f"https://{name}:{self.server_port}", None

    def handle_error(self, request, client_address):
        """A browser hangs up once on a certificate that it does not know."""


class _ProxyHandler(Handler):
    def do_GET(self):
        behind = http.client.HTTPConnection("127.0.0.1", self.server.to_port)
        behind.request(self.command, self.path, self.body(), dict(self.headers))
        answer = behind.getresponse()
        headers = [header for header in answer.getheaders() if header[0].lower() != "transfer-encoding"]
        self.reply(answer.status, answer.read(), headers)
        behind.close()

    def do_POST(self):
        self.do_GET()


class PublicOffice(Office):
    """It prints its public address, so the port behind that is chosen beforehand."""

    def start_as(self, url):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = self.port = probe.getsockname()[1]
        self.environment["STAFFROOM_URL"] = url
        self.start()
        return port

    def _printed(self, pattern):
        return super()._printed(pattern.replace("http:", "https:"))
