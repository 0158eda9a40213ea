"""A real RFC 3161 authority on loopback: `openssl ts` behind an HTTP server."""

import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

CONFIGURATION = """
[tsa]
default_tsa = ours
[ours]
serial = serial
signer_cert = signer.pem
signer_key = signer.key
signer_digest = sha256
default_policy = 1.2.3.4
digests = sha256, sha512
"""


class Authority:
    def __init__(self, folder):
        self.folder = folder
        self.answer = self.stamp
        new = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
        self.openssl(f"{new} -subj /CN=Other -keyout other.key -out other.pem")
        self.openssl(f"{new} -subj /CN=Root -keyout root.key -out root.pem")
        self.openssl(
            f"{new} -subj /CN=Stamps -keyout signer.key -out signer.pem -CA root.pem -CAkey root.key "
            "-addext basicConstraints=CA:FALSE -addext extendedKeyUsage=critical,timeStamping"
        )
        (folder / "tsa.cnf").write_text(CONFIGURATION)
        self.root = (folder / "root.pem").read_text()

    def openssl(self, words):
        return subprocess.run(
            ["openssl", *words.split()], cwd=self.folder, capture_output=True, check=True
        ).stdout

    def stamp(self, query):
        (self.folder / "query").write_bytes(query)
        return self.openssl("ts -reply -config tsa.cnf -queryfile query")


@contextmanager
def serving(folder):
    authority = Authority(folder)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            reply = authority.answer(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(reply)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        authority.url = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield authority
        server.shutdown()
