import json
import os
import shutil
from pathlib import Path
from unittest import mock

import pytest

from features.companion import Companion
from features.research.researcher import Researcher
from tests.support.cli import ROOT, cli
from tests.support.mediawiki import closed_address
from tests.support.scripted import scripted_model
from tests.support.tavily import HANG, KEY, Response, TavilyServer, refusal
from tests.support.village import ANSWER, PAGES, TWO_HOPS, team, write_notes
from utils.cache_folder import cache_folder
from utils.errors import InputError, ProviderError
from utils.search.web import cache, client
from utils.search.web.connect import connect_search

NO_WAIT = (("Retry-After", 0),)


def on(service, url):
    return "--search", service, "--search-url", url


def test_research_hops_through_a_real_wiki_and_credits_its_licence(wiki):
    question = "Which river flows through the city where the author of Frankenstein was born?"
    ran = cli("research", question, *on("wikipedia", wiki))
    assert ran.code == 0 and "The river Thames flows through it. [3]" in ran.screen
    assert "Attribution-Share Alike 4.0" in ran.screen and "/Mary_Shelley" in ran.screen
    assert "Gothic" not in ran.screen and "anonymous" not in ran.screen


def test_the_plain_loop_answers_from_a_real_wiki(wiki):
    ran = cli("Explain the axolotl to a beginner", *on("wikipedia", wiki.removesuffix("api.php")), "--quiet")
    assert "is a salamander" in ran.out and "blastema" in ran.out and "Tiger" not in ran.out
    assert "Share Alike" in ran.err and "Share Alike" not in ran.out


def test_a_wiki_is_searched_by_title_by_redirect_and_by_words(wiki):
    pages = connect_search("wikipedia", wiki).pages
    for query in ("axolotl", "Mexican walking fish", "Which salamander keeps its gills forever?"):
        assert [page.title for page in pages(query)] == ["Axolotl"]
    for query in ('zzz" OR * -intitle:| {x} #a', "Special:Version", "the", "é" * 900):
        assert pages(query) == []


def test_the_plain_loop_knows_a_page_by_the_name_that_redirects_to_it(wiki):
    ran = cli("what is a mexican walking fish", *on("wikipedia", wiki), "--quiet")
    assert "The axolotl is a salamander" in ran.out


def test_an_empty_search_is_declined_and_not_an_error(wiki):
    for command in ("run", "research"):
        ran = cli(command, "Explain zzyzx", *on("wikipedia", wiki), "--json")
        history = json.loads(ran.out)
        assert (ran.code, history["session_metadata"]["stop_reason"]) == (0, "no_source")
        assert "credit" not in history["details"]


def test_a_wrong_wiki_address_says_what_to_give(wiki):
    with pytest.raises(ProviderError, match=r"api\.php"):
        connect_search("wikipedia", wiki.replace("api.php", "nowhere.php")).pages("Dracula")


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (Response(429, b"<html>", (("Retry-After", 40),)), "SELF_IMPROVE_CONTACT"),
        (
            Response(200, {"error": {"code": "readapidenied", "info": "You need\x1b[2J to log in."}}),
            "to log in",
        ),
    ],
)
def test_a_wiki_that_refuses(response, message, monkeypatch):
    monkeypatch.setenv("SELF_IMPROVE_CONTACT", "me@school.example")
    with TavilyServer({}, lambda _: response) as server, pytest.raises(ProviderError, match=message) as error:
        connect_search("wikipedia", server.url).pages("Dracula")
    assert "\x1b" not in str(error.value) and "Authorization" not in server.headers[0]
    assert server.headers[0]["User-Agent"] == "self-improving-agent/1.0 (me@school.example)"


def test_tavily_serves_research_in_both_modes_and_replies_are_cached():
    with TavilyServer(PAGES) as server:
        options = {"search": "tavily", "search_url": server.url}
        assert "Oxwater" in Researcher(**options).run(TWO_HOPS).final_response
        asked = len(server.queries)
        result = Researcher(**options).run(TWO_HOPS)
        assert len(server.queries) == asked and result.sources[0].location == "https://pages.example/0"
        assert (
            Researcher("api", model=scripted_model(team()), **options).run(TWO_HOPS).final_response == ANSWER
        )
    assert not any(KEY in path.read_text() for path in cache_folder("searches").iterdir())


def test_the_plain_loop_gives_a_model_the_pages():
    with TavilyServer(PAGES) as server:
        model = scripted_model(["It has five arches [1]."])
        loop = Companion(generator="api", model=model, iterations=0, search="tavily", search_url=server.url)
        loop("Explain the concept of Quill Bridge to a complete beginner")
    assert server.queries == ["Quill Bridge"] and "built in 1642" in model.provider.requests[0].prompt
    assert loop.last_result.sources[0].title == "Quill Bridge"


def test_a_draft_is_never_sent():
    Path("draft.md").write_text("Quill Bridge is a very old bridge in order to cross.")
    with TavilyServer(PAGES) as server:
        assert cli("--draft", "draft.md", *on("tavily", server.url)).code == 0
    assert server.queries == []


@pytest.mark.parametrize("command", ["run", "research"])
def test_one_failed_search_does_not_end_the_run(command):
    def fault(query):
        return refusal(500, "Internal error", NO_WAIT) if "Fenby" in query else None

    with TavilyServer(PAGES, fault) as server:
        ran = cli(command, "What is Quill Bridge? What is Fenby?", *on("tavily", server.url))
    assert ran.code == 0 and "stone bridge" in ran.screen and "HTTP 500" in ran.screen


@pytest.mark.parametrize("command", ["run", "research"])
def test_when_every_search_fails_it_is_an_error_unless_there_are_notes(command):
    ran = cli(command, "What is Quill Bridge?", *on("wikipedia", closed_address()))
    assert ran.code == 3 and "Check the connection" in ran.err
    ran = cli(
        command, "What is Quill Bridge?", *on("wikipedia", closed_address()), "--sources", write_notes()
    )
    assert ran.code == 0 and "stone bridge" in ran.screen and "Check the connection" in ran.screen


@pytest.mark.parametrize(
    ("response", "message", "requests"),
    [
        (refusal(401, f"Bad key {KEY}"), "Check TAVILY_API_KEY", 2),
        (refusal(432, "Over the limit."), "credits are used up", 2),
        (refusal(503, "Busy.", NO_WAIT), "HTTP 503", 4),
        (refusal(429, "Slow down.", (("Retry-After", 60),)), "Try again in 60 s", 1),
        (Response(307, b"", (("Location", "/elsewhere"),)), "redirects", 2),
        (Response(200, b"<html>"), "not JSON", 2),
        (Response(200, b"[" * 100_000), "not JSON", 2),
        (Response(200, {"results": 7}), "no list of results", 2),
        (Response(200, b" " * 6_000_000), "over the limit", 2),
        (HANG, "No reply within", 1),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_reply_is_explained_and_not_cached(response, message, requests, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 0.3 if response == HANG else 15)
    with TavilyServer({}, lambda _: response) as server:
        service = connect_search("tavily", server.url)
        for _ in range(2):
            with pytest.raises(ProviderError, match=message) as error:
                service.pages("mill")
    assert len(server.queries) == requests and KEY not in str(error.value)


def test_odd_results_are_left_out_and_a_long_query_is_cut():
    odd = [
        None,
        {"url": "javascript:alert(1)", "content": "x"},
        {"url": "https://a.example", "content": "Hi."},
    ]
    with TavilyServer({}, lambda _: Response(200, {"results": odd})) as server:
        assert [page.url for page in connect_search("tavily", server.url).pages("mill " * 200)] == [
            "https://a.example"
        ]
    assert len(server.queries[0]) < 400


@pytest.mark.parametrize(
    "url", ["file:///notes", "127.0.0.1", "http://me:secret@127.0.0.1", "http://[", "http://127.0.0.1:x"]
)
def test_a_bad_address_is_refused(url):
    with pytest.raises(InputError, match="search address") as error:
        connect_search("wikipedia", url)
    assert "secret" not in str(error.value)


def test_tavily_without_a_key(monkeypatch):
    monkeypatch.delenv("TAVILY_API_KEY")
    ran = cli("research", "Why?", "--search", "tavily")
    assert ran.code == 2 and "TAVILY_API_KEY" in ran.err


@pytest.mark.parametrize("setting", ["search", "search_url"])
def test_a_settings_file_needs_trust_to_search(setting):
    with TavilyServer(PAGES) as server:
        values = {"search": "tavily", "search_url": server.url}
        Path("self-improve.toml").write_text(f'{setting} = "{values.pop(setting)}"')
        [(other, value)] = values.items()
        command = "What is Fenby?", f"--{other.replace('_', '-')}", value
        assert (cli(*command).code, server.queries) == (2, [])
        assert "fishing town" in cli(*command, "--trust").screen


def test_no_source_offers_a_search():
    assert "--search wikipedia" in cli("Explain the axolotl").screen
    assert "--search wikipedia" in cli("research", "Explain the axolotl").screen


def test_the_cache_opens_its_frozen_sample_and_drops_stale_or_damaged_replies(monkeypatch):
    cache.keep("request", {})
    [path] = cache_folder("searches").iterdir()
    shutil.copy(ROOT / "tests/frozen/search-reply-v1.json", path)
    assert cache.recall("request")["results"][0]["title"] == "Fenby"
    os.utime(path, (0, 0))
    assert cache.recall("request") is None
    path.write_text("{")
    assert cache.recall("request") is None
    monkeypatch.setattr(cache, "MOST_BYTES", 200)
    for number in range(20):
        cache.keep(str(number), {"n": number})
    assert sum(file.stat().st_size for file in path.parent.iterdir()) <= 200


def test_the_interactive_run_offers_one_search_and_then_stays_offline(wiki):
    typed = "Explain the axolotl", "w", "Explain the Mexican walking fish", ""
    with (
        mock.patch("builtins.input", side_effect=typed),
        mock.patch("cli.commands.run.is_terminal", return_value=True),
        mock.patch("cli.terminal.menu._input_is_waiting", return_value=False),
    ):
        ran = cli("--mode", "rule", "--search-url", wiki)
    before, _, after = ran.screen.partition("Explain the Mexican walking fish")
    assert "is a salamander" in before and "is a salamander" not in after
    assert "do not answer this" in after
    assert ran.screen.count("w Look it up on Wikipedia") == 2
