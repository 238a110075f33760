"""Search the web through Tavily, which needs a key."""

from __future__ import annotations

import os

from utils.errors import InputError
from utils.search.web.client import Client, HttpReply, is_web_address, quoted
from utils.search.web.services import WebPage

ADDRESS = "https://api.tavily.com"
KEY_VARIABLE = "TAVILY_API_KEY"
LONGEST_QUERY = 399  # characters
RESULTS = 5

_REMEDIES = {
    401: f"Check {KEY_VARIABLE}.",
    403: f"Check {KEY_VARIABLE}.",
    432: "The plan's credits are used up.",
    433: "The pay-as-you-go limit is reached.",
}


class Tavily:
    credit = ""

    def __init__(self, url: str | None = None) -> None:
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key and self._key.isascii() and self._key.isprintable()):
            raise InputError(
                f"--search tavily needs a key in {KEY_VARIABLE}.", "Set it, or use --search wikipedia."
            )
        address = (url or ADDRESS).rstrip("/").removesuffix("/search") + "/search"
        self.client = Client("Tavily", address, self._complaint, {"Authorization": f"Bearer {self._key}"})

    def pages(self, query: str) -> list[WebPage]:
        body = {
            "query": " ".join(query.split())[:LONGEST_QUERY],
            "max_results": RESULTS,
            "search_depth": "basic",
        }
        results = self.client.ask(body=body).get("results")
        pages = []
        for result in results[:RESULTS] if isinstance(results, list) else ():
            match result:
                case {"url": str(url), "content": str(content)} if is_web_address(url):
                    text = content.replace("[...]", "\n\n")  # stands between a page's separate snippets
                    pages.append(WebPage(quoted(result.get("title") or url), url, text))
        return pages

    def _complaint(self, reply: HttpReply) -> str:
        match reply.json:
            case {"detail": {"error": message}} if reply.status not in (200, 429):
                said = quoted(str(message).replace(self._key, "[key]"))
                return f'HTTP {reply.status}: "{said}" {_REMEDIES.get(reply.status, "")}'.rstrip()
            case dict(fields) if reply.status == 200 and not isinstance(fields.get("results"), list):
                return "Its reply has no list of results."
        return ""
