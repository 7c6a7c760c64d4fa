"""Stand-ins for Discord and a mail server, on this machine."""

import json
import re
import ssl
from contextlib import contextmanager, suppress
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Event, Semaphore, Thread

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.browser.site import free_port

LOGIN = ("crew@example.org", "p#ss/w?rd@[1]:+")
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

    def __init__(self, port=0):
        super().__init__(("127.0.0.1", port), self.Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.answers = []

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
        self.opening = opening
        self.caught = Semaphore(0)
        self.over = Event()

    def shutdown(self):
        self.over.set()
        super().shutdown()


class MailServer:
    """A real SMTP server, which is down until it is started. `refusal` answers every recipient."""

    def __init__(self, **options):
        self.port = free_port()
        self.options = options
        self.running = None
        self.received = []
        self.logins = []
        self.refusal = None

    def start(self):
        self.running = Controller(
            self, "127.0.0.1", self.port, authenticator=self.check_login, **self.options
        )
        self.running.start()

    def stop(self):
        if self.running:
            self.running.stop()
            self.running = None

    def check_login(self, server, session, envelope, mechanism, login):
        self.logins.append((login.login.decode(), login.password.decode()))
        return AuthResult(success=self.logins[-1] == LOGIN, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.refusal:
            return self.refusal
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = message_from_bytes(envelope.content, policy=policy.default)
        mail.recipients = envelope.rcpt_tos
        mail.was_encrypted = bool(server.transport.get_extra_info("ssl_object"))
        self.received.append(mail)
        return "250 OK"


def certified(folder):
    """Returns a TLS context for a server on 127.0.0.1, and a file of the authority behind it."""
    authority = trustme.CA()
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(folder / "authority.pem")
    return context, str(folder / "authority.pem")


def link_in(mail):
    return re.search(r"https?://\S+", mail.get_content())[0]
