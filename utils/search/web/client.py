"""Ask a web service for JSON: politely, within limits of time and size, and from the cache if possible."""

from __future__ import annotations

import json
import os
import time
import zlib
from collections.abc import Callable, Mapping
from http.client import HTTPException, HTTPResponse
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, ProxyHandler, Request, build_opener

from utils.certificates import certificate_remedy
from utils.errors import InputError, ProviderError
from utils.parsing import load_json
from utils.search.web import cache

Json = dict[str, Any]

CONTACT_VARIABLE = "SELF_IMPROVE_CONTACT"
TIMEOUT_SECONDS = 15.0
MOST_BYTES = 5_000_000
LONGEST_WAIT = 10.0  # before the one retry; a service that asks for more is left alone for that long
REST_AFTER_TIMEOUT = 30.0
LONGEST_MESSAGE = 200
_WORTH_A_RETRY = (429, 500, 502, 503, 504)


class HttpReply(NamedTuple):
    status: int
    json: Json | None
    wait: float  # what Retry-After asks for


class Client:
    """`complaint` says what is wrong with a reply, or nothing if it can be used."""

    def __init__(
        self,
        name: str,
        url: str,
        complaint: Callable[[HttpReply], str],
        headers: Mapping[str, str] | None = None,
    ) -> None:
        self.name = name
        self.url = _checked(url)
        self._complaint = complaint
        self._headers = {"User-Agent": _user_agent(), "Accept-Encoding": "gzip", **(headers or {})}
        self._resting_until, self._reason_to_rest = 0.0, ""
        is_local = urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
        self._opener = build_opener(_NoRedirects, ProxyHandler({} if is_local else None))

    def ask(self, query_string: str = "", body: Json | None = None) -> Json:
        """A GET, or a POST if there is a body. Raises ProviderError."""
        url, data = f"{self.url}?{query_string}".rstrip("?"), json.dumps(body) if body else ""
        if (remembered := cache.recall(url + data)) is not None:
            return remembered
        if time.monotonic() < self._resting_until:
            raise self._failure(self._reason_to_rest)
        request = Request(url, data.encode() or None, self._headers)
        if data:
            request.add_header("Content-Type", "application/json")
        reply = self._send(request)
        if reply.status in _WORTH_A_RETRY and reply.wait <= LONGEST_WAIT:
            time.sleep(reply.wait)
            reply = self._send(request)
        complaint = self._complaint(reply) or _plain_complaint(reply)
        if complaint or reply.json is None:
            raise self._failure(complaint, rest=reply.wait if reply.status == 429 else 0)
        cache.keep(url + data, reply.json)
        return reply.json

    def _send(self, request: Request) -> HttpReply:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        try:
            try:
                response = self._opener.open(request, timeout=TIMEOUT_SECONDS)
            except HTTPError as refusal:
                response = refusal
            with response:
                content = _read(response, deadline)
        except (OSError, HTTPException, zlib.error, UnicodeError) as error:
            cause = getattr(error, "reason", error)
            if isinstance(cause, TimeoutError):
                raise self._failure(f"No reply within {TIMEOUT_SECONDS:g} s.", REST_AFTER_TIMEOUT) from None
            if remedy := certificate_remedy(cause):
                raise self._failure(f"Its certificate cannot be verified. {remedy}") from None
            reason = getattr(cause, "strerror", None) or type(cause).__name__
            raise self._failure(f"{reason}. Check the connection and the address.") from None
        if len(content) > MOST_BYTES:
            raise self._failure(f"The reply is over the limit of {MOST_BYTES / 1e6:g} MB.")
        return HttpReply(response.status, _parsed(content), _wait(response.headers.get("Retry-After", "")))

    def _failure(self, reason: str, rest: float = 0.0) -> ProviderError:
        if rest:
            self._resting_until, self._reason_to_rest = time.monotonic() + rest, reason
        return ProviderError(f"The {self.name} search at {urlsplit(self.url).netloc} failed. {reason}")


class _NoRedirects(HTTPRedirectHandler):
    """A key and a question go to the address that the user named, and to no other."""

    def redirect_request(self, *_: Any) -> None:
        return None


def quoted(message: object) -> str:
    """A service's own words, as one short line."""
    return " ".join("".join(c if c.isprintable() else " " for c in str(message)).split())[:LONGEST_MESSAGE]


def is_web_address(url: object) -> bool:
    return isinstance(url, str) and url.lower().startswith(("http://", "https://")) and url.isprintable()


def _checked(url: str) -> str:
    try:
        parts = urlsplit(url)
        is_plain = bool(parts.hostname) and parts.port != 0 and not (parts.username or parts.query)
    except ValueError:
        is_plain = False
    if not (is_plain and is_web_address(url) and url.isascii() and " " not in url):
        raise InputError(
            "The search address must be a plain http:// or https:// address, with no login or query.",
            "For example: --search-url https://simple.wikipedia.org/w/api.php",
        )
    return url


def _user_agent() -> str:
    """Wikimedia asks for a way to reach whoever runs the program, so only the user can supply it."""
    contact = quoted(os.environ.get(CONTACT_VARIABLE, "")).encode("ascii", "ignore").decode()
    return f"self-improving-agent/1.0 ({contact or 'no contact given'})"


def _read(response: HTTPResponse, deadline: float) -> bytes:
    """Stops a little past the limit, however much the server has to send."""
    content = bytearray()
    while len(content) <= MOST_BYTES and (chunk := response.read1(65_536)):
        content += chunk
        if time.monotonic() > deadline:
            raise TimeoutError
    if response.headers.get("Content-Encoding") == "gzip" and len(content) <= MOST_BYTES:
        return zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(content, MOST_BYTES + 1)
    return bytes(content)


def _parsed(content: bytes) -> Json | None:
    try:
        value = load_json(content.decode("utf-8-sig"))
    except ValueError:
        return None
    return value if isinstance(value, dict) else None


def _wait(retry_after: str) -> float:
    """A date in place of seconds counts as a minute."""
    return float(retry_after[:6]) if retry_after.isdecimal() else 60.0 if retry_after else 1.0


def _plain_complaint(reply: HttpReply) -> str:
    if 300 <= reply.status < 400:
        return "It redirects to another address. Give that one as --search-url."
    if reply.status == 429:
        return f"It asks for fewer requests. Try again in {reply.wait:g} s."
    if reply.status != 200:
        return f"It answered with HTTP {reply.status}."
    return "Its reply is not JSON. Check --search-url." if reply.json is None else ""
