"""A real HTTP server on loopback, which keeps what it is sent and can be told to misbehave."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Post(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Receiver(ThreadingHTTPServer):
    request_queue_size = 32

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.posts = []
        self.status, self.reply_headers = 200, {}
        self.behave = lambda handler, post: None  # may return a status, or False once it has answered
        self.over = threading.Event()
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}/hooks/hush-hush"

    @property
    def events(self):
        return sorted(post.json["type"] for post in self.posts)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        post = Post(self.path, dict(self.headers), self.rfile.read(int(self.headers["Content-Length"] or 0)))
        self.server.posts.append(post)
        with suppress(OSError):
            if (status := self.server.behave(self, post)) is not False:
                self.send_response(status or self.server.status)
                for header in self.server.reply_headers.items():
                    self.send_header(*header)
                self.end_headers()

    do_GET = do_POST  # noqa: N815

    def log_message(self, *words):
        pass


@contextmanager
def receiving(tls=None):
    with Receiver() as receiver:
        if tls:
            receiver.socket = tls.wrap_socket(receiver.socket, server_side=True)
        threading.Thread(target=receiver.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield receiver
        finally:
            receiver.over.set()
            receiver.shutdown()
