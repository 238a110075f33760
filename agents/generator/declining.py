"""Say plainly that there is no answer, why not, and what to try instead."""

from __future__ import annotations

import re

from agents.draft import Draft
from agents.generator.composing import paragraphs
from agents.generator.nearby import example_topics, nearest_topics, related_passage
from agents.generator.retrieval.query import HOW_TO
from agents.generator.retrieval.reading import understand
from utils.search.library import Library
from utils.text.document import read_document
from utils.text.language import foreign_language
from utils.text.words import words

_GREETING = re.compile(
    r"(?:(?:hi+|hello|hey+|yo|sup|there|howdy|good (?:morning|afternoon|evening)|how are you(?: doing)?"
    r"|help(?: me)?|what'?s up|thanks|thank you|bye|ok|test|who are you|what are you|what can you do) ?)+"
)
_CREATIVE = re.compile(
    r"\b(?:write|tell|make|compose|give|create|sing|know|generate)\b(?: \w+){0,5}? "
    r"(poem|haiku|sonnet|limerick|story|song|rap|joke|riddle|pun)s?\b|^(?:an? )?(poem|haiku|joke|story)\b"
)
_CODE = re.compile(
    r"^(?:\w+ ){0,3}?(?:write|code|implement)\b(?: \S+){0,4} (?:function|program|script|code|query)\b"
)
_REWRITE = re.compile(
    r"(?:\w+ ){0,3}?(translate|paraphrase"
    r"|summari[sz]e(?= (?:this|these|the following)\b(?! (?:\w+ )?notes)))\b"
)
_ALGEBRA = re.compile(r"(?:solve|find [a-z]\b|\d+[a-z]\b)")
_KEY_MASH = re.compile(r"[bcdfghjklmnpqrstvwxz]{6}|asdf|sdf|qwer|zxc|jkl|(\w)\1{3}")


def cannot_be_looked_up(prompt: str) -> str | None:
    """Why no source could help, whatever topic the prompt names."""
    plain = " ".join(words(prompt[:500]))
    if _GREETING.fullmatch(plain):
        return "Hello! Ask me to explain a topic, compare two, work out a sum or improve a draft."
    if not HOW_TO.match(plain) and (creative := _CREATIVE.search(plain)):
        return f"Rule mode cannot make up a {creative[1] or creative[2]}, because it only quotes its sources."
    if _CODE.search(plain):
        return "Rule mode cannot write code, because it only quotes its sources."
    if rewrite := _REWRITE.match(plain):
        return f"Rule mode cannot {rewrite[1]} a text, because it only quotes its sources."
    if "=" in prompt and _ALGEBRA.match(plain):
        return "Rule mode solves only linear and quadratic equations in one letter, such as 2x + 3 = 7."
    return None


def declined(prompt: str, library: Library, reason: str | None = None) -> Draft:
    why_not, nearest = reason or _why_not(prompt, library), nearest_topics(prompt, library)
    if library.is_fetched and not nearest:
        advice = "Try other words, or use the `research` command for a question with several steps."
        return Draft(f"{why_not}\n\n{advice}", "declined")
    topics = nearest or example_topics(library)
    if not nearest:
        offer = f"Examples of what you can ask about are {_listed(topics)}."
    else:
        offer = f"The nearest {'topics are' if len(topics) > 1 else 'topic is'} {_listed(topics)}."
    ways_on = _ways_on(can_search=not (library.is_fetched or reason))
    return Draft(f"{why_not}\n\n{offer} {ways_on}", "declined", nearby_topics=tuple(topics))


def related(prompt: str, library: Library) -> Draft | None:
    """The nearest passage of a note that the question names, which is shown with no grade."""
    passage = next(filter(None, map(related_passage, understand(prompt, library)[0])), None)
    if passage is None:
        return None
    source = passage[0].source
    label = f'{_no_answer(library)} This passage from "{source.title}" is related:'
    text = "\n\n".join(
        [label, paragraphs(passage, lambda _: "[1]"), _ways_on(can_search=not library.is_fetched)]
    )
    return Draft(text, "related", (source,), nearby_topics=(source.title,))


def _ways_on(*, can_search: bool) -> str:
    search = "--search wikipedia to look it up, " if can_search else ""
    return (
        f"Use {search}--sources to answer from other notes, "
        "--draft to improve a text that you wrote, or --mode api to ask a language model."
    )


def _why_not(prompt: str, library: Library) -> str:
    lower = words(prompt)
    if foreign_language(read_document(prompt)):
        return "This does not look like English, which is the only language that rule mode reads."
    mashed = sum(bool(_KEY_MASH.search(word)) for word in lower if word.isalpha())
    if not any(map(str.isalpha, prompt)) or mashed * 2 >= len(lower):
        return "I could not find a question in that."
    return _no_answer(library)


def _no_answer(library: Library) -> str:
    sources = "The built-in notes do" if library.is_builtin else "Your sources do"
    sources = "The pages that the search found do" if library.is_fetched else sources
    return f"{sources} not answer this, and rule mode does not guess."


def _listed(titles: list[str]) -> str:
    *others, last = (f'"{title}"' for title in titles)
    return f"{', '.join(others)} and {last}" if others else last
