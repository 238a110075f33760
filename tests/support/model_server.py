"""A loopback stand-in for both model APIs, with scripted replies, faults and latency.

with ModelServer(["Paris.", Failure(500)]) as server:
    model = connect(Connection("openai", base_url=server.url), {})
"""

import json
import re
import threading
import zlib
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from tests.support.scripted import Script, as_text

STOP_REASONS = {
    "anthropic": {"done": "end_turn", "length": "max_tokens", "refusal": "refusal"},
    "openai": {"done": "stop", "length": "length", "refusal": "content_filter"},
}


class Answer(NamedTuple):
    """A reply. A plain str, or a dict to send as JSON, stands for one that ends well."""

    text: str
    stop: str = "done"  # "length", "refusal", or an API's own word
    cut: str = ""  # how the stream ends early: "cleanly", "abruptly", "error" or "hang"
    thinking: str = ""
    pause: float = 0.0  # seconds between events
    streams: bool = True  # False ignores the client's wish for a stream
    category: str | None = None  # of a refusal, from Anthropic
    tokens_read: int | None = None  # as reported, if not the prompt's words


class Failure(NamedTuple):
    status: int
    message: str = "Something went wrong"
    retry_after: str | None = "0"


class Raw(NamedTuple):
    body: str
    content_type: str = "text/html"
    status: int = 200


class Hang:
    """Sends nothing until the server stops."""


class Received(NamedTuple):
    path: str
    headers: dict  # names in lower case
    body: dict

    @property
    def api(self):
        return "anthropic" if self.path.endswith("/messages") else "openai"

    @property
    def system(self):
        return self.body.get("system") or self._said_by("system")

    @property
    def prompt(self):
        return self._said_by("user")

    @property
    def schema(self):
        anthropic = self.body.get("output_config", {}).get("format")
        return (anthropic or self.body.get("response_format", {}).get("json_schema", {})).get("schema")

    def _said_by(self, role):
        return "".join(m["content"] for m in self.body.get("messages", []) if m["role"] == role)


class ModelServer(ThreadingHTTPServer):
    """`script` is a list of answers or a function of the Received request. Tokens are words.

    Embeddings count words, unless the script answers with a Failure or Raw.
    """

    request_queue_size = 128

    def __init__(self, script=lambda request: "Hello.", *, latency=0.0, models=("stand-in",), loading=0):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = Script(script, otherwise=lambda request: Failure(400, "The script has run out"))
        self.requests = self.script.requests
        self.listings = []  # the requests for the list of models
        self.latency = latency
        self.models = models
        self.loading = loading  # how many more requests find the model still loading
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.stopping = threading.Event()

    def is_loading(self):
        self.loading -= 1
        return self.loading >= 0

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        self.server.listings.append(self._received({}))
        if self.server.is_loading():
            self._send_json(_error("Loading model"), 503)
        else:
            self._send_json({"data": [{"id": name} for name in self.server.models]})

    def do_POST(self):
        request = self._received(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        answer = (
            Failure(503, "Loading model") if self.server.is_loading() else self.server.script.answer(request)
        )
        self.server.stopping.wait(self.server.latency)
        if isinstance(answer, Hang):
            self.server.stopping.wait()
            self.close_connection = True
        elif isinstance(answer, Failure):
            self._send_json(_error(answer.message), answer.status, answer.retry_after)
        elif isinstance(answer, Raw):
            self._send(answer)
        elif request.path.endswith("/embeddings"):
            self._send_json(_embeddings(request.body["input"]))
        else:
            self._reply(request, answer if isinstance(answer, Answer) else Answer(as_text(answer)))

    def _received(self, body):
        return Received(self.path, {name.lower(): value for name, value in self.headers.items()}, body)

    def _send_json(self, body, status=200, retry_after=None):
        self._send(Raw(json.dumps(body), "application/json", status), retry_after)

    def _send(self, raw, retry_after=None):
        data = raw.body.encode()
        self.send_response(raw.status)
        self.send_header("Content-Type", raw.content_type)
        self.send_header("Content-Length", str(len(data)))
        if retry_after is not None:
            self.send_header("Retry-After", retry_after)
        self.end_headers()
        self.wfile.write(data)

    def _reply(self, request, answer):
        tokens = (
            answer.tokens_read or len(f"{request.system} {request.prompt}".split()),
            len(answer.text.split()),
        )
        stop = STOP_REASONS[request.api].get(answer.stop, answer.stop)
        wire_format = _anthropic if request.api == "anthropic" else _openai
        whole, events, ending = wire_format(answer, stop, *tokens)
        if not (request.body.get("stream") and answer.streams):
            self._send_json(whole)
        elif answer.cut:
            self._stream([*events, _error("Overloaded")] if answer.cut == "error" else events, answer)
        else:
            self._stream(events + ending, answer)

    def _stream(self, events, answer):
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        for event in events:
            name = f"event: {event['type']}\n" if "type" in event else ""
            data = f"{name}data: {as_text(event)}\n\n".encode()
            self.wfile.write(b"%x\r\n%b\r\n" % (len(data), data))
            self.server.stopping.wait(answer.pause)
        if answer.cut == "hang":
            self.server.stopping.wait()
        if answer.cut in ("abruptly", "hang"):
            self.close_connection = True
        else:
            self.wfile.write(b"0\r\n\r\n")


def _error(message):
    return {"type": "error", "error": {"type": "api_error", "message": message}}


def _pieces(text):
    return re.findall(r".{1,24}", text, re.DOTALL)


def _anthropic(answer, stop, input_tokens, output_tokens):
    """The whole reply, the events of its stream, and the events that end that stream."""
    parts = [("thinking", answer.thinking)] if answer.thinking else []
    parts.append(("text", answer.text))
    head = {"id": "msg_1", "type": "message", "role": "assistant", "model": "stand-in"}
    opening = head | {"content": [], "usage": {"input_tokens": input_tokens, "output_tokens": 1}}
    events = [{"type": "message_start", "message": opening}]
    for index, (kind, text) in enumerate(parts):
        block = {"type": kind, kind: ""}
        events.append({"type": "content_block_start", "index": index, "content_block": block})
        for piece in _pieces(text):
            delta = {"type": f"{kind}_delta", kind: piece}
            events.append({"type": "content_block_delta", "index": index, "delta": delta})
        events.append({"type": "content_block_stop", "index": index})
    usage = {"output_tokens": output_tokens}
    why = {
        "stop_reason": stop,
        "stop_details": answer.category and {"type": stop, "category": answer.category},
    }
    ending = [{"type": "message_delta", "delta": why, "usage": usage}]
    whole = head | {
        "content": [{"type": kind, kind: text} for kind, text in parts],
        **why,
        "usage": usage | {"input_tokens": input_tokens},
    }
    return whole, events, [*ending, {"type": "message_stop"}]


def _openai(answer, stop, input_tokens, output_tokens):
    """The whole reply, the events of its stream, and the events that end that stream."""
    head = {"id": "chatcmpl-1", "object": "chat.completion.chunk", "created": 0, "model": "stand-in"}

    def chunk(delta, finish_reason=None):
        return head | {"choices": [{"index": 0, "delta": delta, "finish_reason": finish_reason}]}

    usage = {"prompt_tokens": input_tokens, "completion_tokens": output_tokens}
    events = [chunk({"reasoning_content": piece}) for piece in _pieces(answer.thinking)]
    events += [chunk({"content": piece}) for piece in _pieces(answer.text)]
    choice = {"index": 0, "message": {"role": "assistant", "content": answer.text}, "finish_reason": stop}
    whole = head | {"object": "chat.completion", "choices": [choice], "usage": usage}
    return whole, events, [chunk({}, stop), head | {"choices": [], "usage": usage}, "[DONE]"]


def _embeddings(texts):
    vectors = [[0.0] * 256 for _ in texts]
    for vector, text in zip(vectors, texts, strict=True):
        for word in text.lower().split():
            vector[zlib.crc32(word.encode()) % len(vector)] += 1
    data = [{"index": index, "embedding": vector} for index, vector in enumerate(vectors)]
    return {"data": data, "usage": {"prompt_tokens": sum(len(text.split()) for text in texts)}}
