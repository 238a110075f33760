"""Search Wikipedia, or any MediaWiki, through its Action API. It needs no key."""

from __future__ import annotations

import re
import threading
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from utils.errors import ProviderError
from utils.search.web.client import CONTACT_VARIABLE, Client, HttpReply, Json, is_web_address, quoted
from utils.search.web.services import WebPage
from utils.search.web_page import from_html
from utils.text.names import names_in
from utils.text.words import FUNCTION_WORDS, words

ADDRESS = "https://en.wikipedia.org/w/api.php"
MOST_TITLES = 20  # the most introductions that one request returns
RESULTS = 5
SEARCH_LENGTHS = (8, 4, 2, 1)  # words; a wiki finds only pages that hold them all, so a miss is tried shorter
LONGEST_SEARCH = 300  # characters
MOST_RENDERED = 4  # pages, each a request of its own, on a wiki without the TextExtracts extension

_HEADING = re.compile(r"(?m)^={2,6} ?([^=\n]+)=+$")
_APPENDIX = re.compile(r"(?mi)^#+ (?:see also|references|notes|footnotes|further reading|external links) *$")
_EMPTY_BRACKETS = re.compile(r" \([ ;,]{0,6}\)|(?<=\()[ ;,]{1,6}")  # left where a pronunciation was
_one_request_at_a_time = threading.Lock()  # as the API's etiquette asks


class Hit(NamedTuple):
    id: int
    title: str
    url: str
    introduction: str | None  # None without TextExtracts
    aliases: tuple[str, ...]  # the titles that redirected to it


class Wikipedia:
    def __init__(self, url: str | None = None) -> None:
        self.client = Client("Wikipedia", _api_address(url or ADDRESS), _complaint)
        self.credit = ""

    def pages(self, query: str) -> list[WebPage]:
        """The pages that the query names, then those that a search finds. The first comes whole."""
        titles = _titles_in(query)
        hits = self._hits(titles, titles="|".join(titles), redirects=1) if titles else []
        if not (hits and words(titles[0]) == words(query)):
            hits += self._search(query, tries=1 if hits else len(SEARCH_LENGTHS))
        hits = [hit for n, hit in enumerate(hits) if all(hit.id != earlier.id for earlier in hits[:n])]
        if any(hit.introduction is None for hit in hits):
            return [self._page(hit, self._rendered(hit)) for hit in hits[:MOST_RENDERED]]
        return [
            self._page(hit, hit.introduction or "" if n else self._whole(hit)) for n, hit in enumerate(hits)
        ]

    def _search(self, query: str, tries: int) -> list[Hit]:
        """Only bare lower-case words are sent, so nothing in a question is read as search syntax."""
        first_name, *other_names = [_meaningful(name) for name in names_in(query)] or [[]]
        named = {word for name in other_names for word in name}
        others = sorted(_meaningful(query), key=lambda word: (word in named, -len(word)))
        ranked = list(dict.fromkeys(first_name + others))
        for search in dict.fromkeys(" ".join(ranked[:n])[:LONGEST_SEARCH] for n in SEARCH_LENGTHS[:tries]):
            if search and (
                hits := self._hits([], generator="search", gsrsearch=search, gsrwhat="text", gsrlimit=RESULTS)
            ):
                return hits
        return []

    def _hits(self, order: list[str], **selection: object) -> list[Hit]:
        found = self._query(
            prop="extracts|info|pageprops",
            exintro=1,
            explaintext=1,
            inprop="url",
            ppprop="disambiguation",
            meta="siteinfo",
            siprop="rightsinfo",
            **selection,
        )
        match found.get("rightsinfo"):
            case {"text": str(licence), "url": url} if licence:
                self.credit = quoted(f"Wiki text is by the authors of each page, under {licence} {url or ''}")
        redirects = _entries(found, "redirects")
        for change in (*_entries(found, "normalized"), *redirects):
            order = [str(change.get("to")) if title == change.get("from") else title for title in order]
        ranked = []
        for page in _entries(found, "pages"):
            match page:
                case {"pageprops": {"disambiguation": _}}:
                    continue
                case {"pageid": int(number), "ns": 0, "title": str(title), "fullurl": url} if is_web_address(
                    url
                ):
                    place = order.index(title) if title in order else page.get("index")
                    text = str(page["extract"]) if "extract" in page else None
                    aliases = tuple(str(link.get("from")) for link in redirects if link.get("to") == title)
                    hit = Hit(number, title, url, text, aliases)
                    ranked.append((place if isinstance(place, int) else 0, hit))
        return [hit for _, hit in sorted(ranked, key=lambda entry: entry[0])]

    def _whole(self, hit: Hit) -> str:
        """If that fails, the introduction will do."""
        with suppress(ProviderError):
            for page in _entries(self._query(pageids=hit.id, prop="extracts", explaintext=1), "pages"):
                return str(page.get("extract", ""))
        return hit.introduction or ""

    def _rendered(self, hit: Hit) -> str:
        """Tables hold info boxes and navigation, so they are passed off as asides, which are left out."""
        match self._ask(action="parse", pageid=hit.id, prop="text", disableeditsection=1, disabletoc=1):
            case {"parse": {"text": str(html)}}:
                return from_html(html.replace("<table", "<aside").replace("</table", "</aside"))
        return ""

    def _page(self, hit: Hit, text: str) -> WebPage:
        markdown = _HEADING.sub(r"## \1", _EMPTY_BRACKETS.sub("", text))
        return WebPage(hit.title, hit.url, _APPENDIX.split(markdown)[0].replace("\n", "\n\n"), hit.aliases)

    def _query(self, **parameters: object) -> Json:
        found = self._ask(action="query", **parameters).get("query")
        return found if isinstance(found, dict) else {}

    def _ask(self, **parameters: object) -> Json:
        with _one_request_at_a_time:
            return self.client.ask(urlencode({**parameters, "format": "json", "formatversion": 2}))


def _api_address(url: str) -> str:
    if url.endswith(".php"):
        return url
    with suppress(ValueError):
        if (parts := urlsplit(url)).netloc.endswith(".wikipedia.org"):
            return f"{parts.scheme}://{parts.netloc}/w/api.php"
    return f"{url.rstrip('/')}/api.php"


def _titles_in(query: str) -> list[str]:
    """Its names, or else its runs of meaningful words. A short query may be a title as it stands."""
    runs = [
        " ".join(run)
        for clause in query.split(",")
        for is_function_word, run in groupby(words(clause), key=FUNCTION_WORDS.__contains__)
        if not is_function_word
    ]
    whole = [" ".join(query.replace("|", " ").split()).strip("?.! ")] if len(words(query)) <= 5 else []
    titles = [*whole, *(names_in(query) or runs + [run.title() for run in runs])]
    return [title for title in dict.fromkeys(titles) if title and "#" not in title][:MOST_TITLES]


def _meaningful(text: str) -> list[str]:
    return [word.removesuffix("'s") for word in words(text) if word not in FUNCTION_WORDS]


def _entries(found: Json, name: str) -> list[Json]:
    entries = found.get(name)
    return [entry for entry in entries if isinstance(entry, dict)] if isinstance(entries, list) else []


def _complaint(reply: HttpReply) -> str:
    """The API reports its own errors with HTTP 200."""
    if reply.status in (403, 429):
        return (
            f"It refused with HTTP {reply.status}. Wait a minute, and set {CONTACT_VARIABLE} to your "
            "email address or web page: Wikipedia allows more requests to those who give one."
        )
    if reply.status == 404:
        return "There is no API there. Give --search-url the address of the wiki's api.php."
    match reply.json:
        case {"error": {"info": message}}:
            return f'It said: "{quoted(message)}"'
    return ""
