"""Stand-ins for Discord and a mail server, on this machine."""

import json
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Event, Semaphore, Thread

TOKEN = "s3cret-T0ken_" * 5
ADDRESS = f"https://discord.com/api/webhooks/123456789012345678/{TOKEN}"


@contextmanager
def serving(server):
    with server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Discord(ThreadingHTTPServer):
    """Keeps each request, and gives the answers that it was told to. After those, 200."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.message = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)))
            self.server.requests.append(self)
            status, headers, body = (self.server.answers or [(200, {}, "{}")]).pop(0)
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            with suppress(OSError):
                self.wfile.write(body.encode())

        def do_GET(self):
            self.server.requests.append(self)
            self.send_error(405)

        def log_message(self, *args):
            pass

    def __init__(self):
        super().__init__(("127.0.0.1", 0), self.Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.answers = [], []

    def answer(self, status, headers=None, body="{}"):
        self.answers.append((status, headers or {}, body))

    @property
    def contents(self):
        return [request.message["content"] for request in self.requests]


class Tarpit(ThreadingTCPServer):
    """Never finishes its answer, and never falls silent for long enough to time out."""

    class Handler(StreamRequestHandler):
        def handle(self):
            self.wfile.write(self.server.opening)
            self.server.caught.release()
            while not self.server.over.wait(0.2):
                self.wfile.write(b".")

    def __init__(self, opening):
        super().__init__(("127.0.0.1", 0), self.Handler)
        self.port = self.server_address[1]
        self.opening, self.caught, self.over = opening, Semaphore(0), Event()

    def shutdown(self):
        self.over.set()
        super().shutdown()
