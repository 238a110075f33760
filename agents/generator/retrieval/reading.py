"""Read a prompt into queries: find the notes that it names, and set aside the words that only ask."""

import re
from functools import lru_cache

from agents.generator.retrieval.query import ANSWERING_ROLES, Query
from agents.generator.retrieval.spelling import corrected, in_full
from agents.generator.retrieval.subjects import settled
from agents.generator.retrieval.topics import mentions, topic_of
from agents.generator.retrieval.word_forms import american
from agents.request.material import without_material
from agents.request.question import Kind, Part, read_parts, without_audience
from utils.search.library import Library
from utils.text.words import FUNCTION_WORDS, words

MOST_PARTS = 8
MOST_STATEMENTS = 3  # a longer text that asks nothing is not a question
LONGEST_PART = 80  # words

_SAYS_WHERE_TO_LOOK = re.compile(
    r"\b(?:how come|(?<=how to )use|(?:(?<=write a )|(?<=make a ))(?:good|great|strong)(?= )"
    r"|(?:process|concept|idea|meaning|steps|stages|functions?|jobs?|story|plot) (?:of|in|behind)"
    r"|(?:in|of) (?:the (?:human )?body|humans|the world)$"
    r"|^name(?= the)|^state(?! of)|in order$|something|stuff|(?:better|properly)$"
    r"|(?<=\w{3} )(?<!with )(?<!about )(?:gcse|ks3|a level|biology|physics|chemistry|maths?|geography)$"
    r"|real[- ](?:life|world)|(?:according to |using )?my (?:notes|sources|files?|documents?)"
    r"|in (?:everyday life|biology|physics|chemistry|maths?|science|economics|programming|computing"
    r"|computer science|history|statistics|calculus))\b"
)
_ONLY_ASKING = frozenset(
    """explain explains explained explaining explanation describe tell teach define definition overview
    summary summarize summarise discuss give show please covering including complete total simple
    briefly brief short quick exactly actually really basically help main list concept""".split()
)
_SIZES = frozenset("short quick simple total complete".split())
_ASKING_BY_KIND: dict[Kind, str] = {
    "explanation": "work works",
    "other": "steps stages process",
    "definition": "mean means meant famous known",
    "fact": "mean means meant famous known",
    "mechanism": "work works worked happen happens happened occur occurs form forms formed made function",
    "cause": "cause causes caused happen happens happened occur occurs start started begin led exist get "
    "reasons work works",
    "importance": "matter matters important importance significance useful care need used uses good point "
    "purpose role benefits advantages effects consequences impact legacy applications today learn",
    "example": "example examples",
    "mistake": "common mistake mistakes misconception misconceptions myth myths",
    "comparison": "vs versus compare comparison contrast difference differences differ differs different "
    "similarities better best learn first",
}
_WAYS_TO_ASK_HOW = ("how do i ", "how can i ", "how should i ", "how do you ", "best way to ")
_IN_ONE_WORD = {
    "come down": "fall", "break out": "start", "set up": "founded", "cut down": "cleared",
    "get rid of": "remove", "give off": "release", "take in": "absorb", "come up with": "invent",
    "go up": "rise", "goes up": "rises", "go down": "fall", "goes down": "falls", "give out": "release",
}  # fmt: skip
_PHRASAL = re.compile(rf"\b(?:{'|'.join(_IN_ONE_WORD)})\b")
_FIELDS = {
    "biology": "biology health chemistry",
    "chemistry": "chemistry physics biology",
    "physics": "physics chemistry earth-and-space maths",
    "economics": "economics maths",
    "math": "maths programming computing ai",
    "programming": "programming computing ai",
    "comput": "programming computing ai",
}
_HOW_IT_BEGAN = re.compile(r"^how did .+ (?:start|begin)$")
_CHOICE = re.compile(r"\b(?:better|same as|same thing|learn)\b| or ")


def understand(prompt: str, library: Library) -> tuple[list[Query], dict[str, str]]:
    """What a prompt asks, and the typos that were forgiven to read it so."""
    queries = read_queries(prompt, library)
    if queries and not any(query.unnamed for query in queries):
        return queries, {}
    respelled, typos = corrected(in_full(prompt), library)
    return read_queries(respelled, library), typos


def names_only_notes(prompt: str, library: Library) -> bool:
    """Such a prompt is no sum and no request for a poem, whatever it looks like: "9/11", "a haiku"."""
    queries = [] if ":" in prompt or "=" in prompt else read_queries(prompt, library)
    return bool(queries) and all(query.is_about_notes for query in queries)


@lru_cache(maxsize=8)
def read_queries(prompt: str, library: Library) -> list[Query]:
    """One for each part of the prompt, leaving out what is only said by the way."""
    parts = read_parts(without_material(prompt))
    asking = [part for part in parts if part.kind != "other"]
    if not asking and len(parts) > MOST_STATEMENTS:
        return []
    queries: list[Query] = []
    for part in (asking or parts)[:MOST_PARTS]:
        query = _read_query(part, library)
        refers_back = not query.subject or {"it", "its", "they", "them", "their"} & set(words(part.text))
        follows_a_statement = query.kind == "fact" and parts[0].kind == "other" and not library.is_builtin
        if not query.topics and (refers_back or follows_a_statement):
            query = _carried_on(query, queries[-1] if queries else _read_query(parts[0], library))
        elif queries and query.unnamed and part.text.endswith((" it", " them")):
            query = _carried_on(query, queries[-1])
        if query.subject:
            queries.append(query)
    return queries


def _carried_on(query: Query, earlier: Query) -> Query:
    if earlier.text == query.text:
        return query
    if not earlier.topics:
        return query._replace(
            subject=earlier.subject + query.subject, unnamed=earlier.unnamed + query.unnamed
        )
    named = [word for word in earlier.subject if word not in earlier.unnamed]
    return query._replace(topics=earlier.topics + query.topics, subject=named + query.subject)


def _read_query(part: Part, library: Library) -> Query:
    """What looks like framing may be part of a name, as in "integration in calculus"."""
    text = _in_plain_words(without_audience(part.text))
    query = _query_in(text, part, library)
    if query.unnamed or len(query.topics) > 1:
        tidied = _query_in(_SAYS_WHERE_TO_LOOK.sub(" ", _in_plain_words(part.core)), part, library)
        if (tidied.topics or not query.topics) and not _is_in_another_field(tidied, text, library):
            query = tidied
    return settled(query, library)


def _in_plain_words(text: str) -> str:
    text = _PHRASAL.sub(lambda verb: _IN_ONE_WORD[verb[0]], text)
    return next((text.replace(way, "how to ") for way in _WAYS_TO_ASK_HOW if way in text), text)


def _is_in_another_field(query: Query, text: str, library: Library) -> bool:
    """The note on stress is filed under health, so it is not about "stress in physics"."""
    subjects = [subjects for field, subjects in _FIELDS.items() if f" in {field}" in text]
    filed_under = {library.note_at(topic.excerpts[0].passage.location).subject for topic in query.topics}
    return library.is_builtin and any(not filed_under <= set(fitting.split()) for fitting in subjects)


def _query_in(text: str, part: Part, library: Library) -> Query:
    lower = words(text)[:LONGEST_PART]
    found = mentions(lower, library)
    if library.is_builtin and (respelled := list(map(american, lower))) != lower:
        found = max(found, mentions(respelled, library), key=lambda all_: sum(m.end - m.start for m in all_))
        lower = respelled
    notes = dict.fromkeys(mention.note for mention in found)
    topics = [topic for topic in map(topic_of, notes) if topic.excerpts]
    named = {place for mention in found for place in range(mention.start, mention.end)}
    kind = "comparison" if len(topics) > 1 and _CHOICE.search(text) else part.kind
    kind = "cause" if kind == "mechanism" and _HOW_IT_BEGAN.search(text) else kind
    asking = FUNCTION_WORDS.union(_ONLY_ASKING, _ASKING_BY_KIND.get(kind, "").split())
    unknown = {n for n, word in enumerate(lower) if n not in named and word not in asking}
    unknown |= {n for n, word in enumerate(lower) if word in _SIZES and n + 1 in unknown}  # "short circuit"
    if lower[-2:-1] == ["the"] and (kind not in ANSWERING_ROLES or lower[-1] == "mean"):  # "when is the show"
        unknown.add(len(lower) - 1)
    kept = [
        (word, place in named)
        for place, word in enumerate(lower)
        if word not in FUNCTION_WORDS and place in named | unknown
    ]
    unnamed = [word for word, is_named in kept if not is_named]
    return Query(kind, part.text, topics, [word for word, _ in kept], unnamed)
