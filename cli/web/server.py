"""HTTP for the live page: the page and its recordings to get, and four requests to post."""

from __future__ import annotations

import json
import socket
import sys
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from select import select
from socketserver import ThreadingTCPServer
from typing import Any

from cli.web.access import Access, RefusalError
from cli.web.classroom import Classroom
from cli.web.form import Form, read_form
from utils.errors import InputError, SelfImproveError

MAX_REQUEST_BYTES = 200_000
MAX_DISCARDED_BYTES = 5_000_000
PATIENCE = 20  # seconds that a browser may stay silent
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Server(ThreadingTCPServer):
    request_queue_size = 256  # a whole class connects at once, and the default is 5
    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # where it would let two servers share a port

    def __init__(self, classroom: Classroom, port: int, *, shared: bool = False) -> None:
        self.classroom = classroom
        self.access = Access(shared=shared)
        super().__init__(("0.0.0.0" if shared else "127.0.0.1", port), _Handler)

    def link(self, host: str = "127.0.0.1") -> str:
        return f"http://{host}:{self.server_address[1]}{self.access.root}"


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = PATIENCE
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError, TimeoutError):
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Nothing is logged: the terminal may be on the projector."""

    def do_GET(self) -> None:
        classroom = self.server.classroom
        try:
            match self.server.access.admit(self.path, self.headers).split("/"):
                case [""]:
                    self._reply(HTTPStatus.OK, "text/html", classroom.page())
                case ["recordings", name] if name in classroom.recordings:
                    self._reply_json(HTTPStatus.OK, classroom.recording(name))
                case _:
                    raise RefusalError(HTTPStatus.NOT_FOUND, "There is no such page.")
        except RefusalError as refusal:
            self._reply(refusal.status, "text/plain", f"{refusal}\n")

    def do_POST(self) -> None:
        classroom = self.server.classroom
        try:
            match self.server.access.admit(self.path, self.headers):
                case "run":
                    self._stream_run(self._read_form())
                case "score":
                    self._reply_json(HTTPStatus.OK, classroom.score(self._read_form()))
                case "lab":
                    self._reply_json(HTTPStatus.OK, classroom.lab(self._read_form()))
                case "prompts":
                    self._reply_json(HTTPStatus.OK, classroom.prompts(self._read_form()))
                case _:
                    raise RefusalError(HTTPStatus.NOT_FOUND, "There is no such request.")
        except RefusalError as refusal:
            self._reply_json(refusal.status, {"error": str(refusal)})
            self._discard_the_rest()
        except SelfImproveError as error:
            status = HTTPStatus.BAD_REQUEST if isinstance(error, InputError) else HTTPStatus.BAD_GATEWAY
            self._reply_json(status, {"error": str(error)})

    def _read_form(self) -> Form:
        if self.headers.get_content_type() != "application/json":
            raise RefusalError(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "Send the request as application/json.")
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal():
            raise RefusalError(HTTPStatus.LENGTH_REQUIRED, "The request does not say how long it is.")
        if float(length) > MAX_REQUEST_BYTES:
            raise RefusalError(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
                f"The request is over the limit of {MAX_REQUEST_BYTES:,} bytes. Use a shorter text.",
            )
        return read_form(self.rfile.read(int(float(length))))

    def _stream_run(self, form: Form) -> None:
        """One JSON object a line. The stop button hangs up, and the run ends at its next step."""
        updates = self.server.classroom.run(form, self._require_a_listener)
        first = next(updates)  # a request that cannot start fails here, before the reply begins
        self._reply(HTTPStatus.OK, "application/x-ndjson", json.dumps(first) + "\n", more_follows=True)
        try:
            for update in updates:
                self.wfile.write(json.dumps(update).encode() + b"\n")
        except SelfImproveError as error:
            self.wfile.write(json.dumps({"error": str(error)}).encode() + b"\n")

    def _require_a_listener(self) -> None:
        if select([self.connection], [], [], 0)[0] and not self.connection.recv(1):
            raise ConnectionAbortedError

    def _discard_the_rest(self) -> None:
        """Closing a connection with bytes unread would lose the reply that explains the refusal."""
        with suppress(OSError):
            self.connection.shutdown(socket.SHUT_WR)
            self.rfile.read(MAX_DISCARDED_BYTES)

    def _reply_json(self, status: HTTPStatus, value: object) -> None:
        self._reply(status, "application/json", json.dumps(value))

    def _reply(self, status: HTTPStatus, kind: str, text: str, *, more_follows: bool = False) -> None:
        body = text.encode("utf-8", "replace")
        self.send_response(status)
        for name, value in {**HEADERS, "Content-Type": f"{kind}; charset=utf-8"}.items():
            self.send_header(name, value)
        if not more_follows:
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
