"""What kind of answer a prompt asks for: a list, a letter, code, one fact, and how many items."""

import re
from typing import Literal

from agents.request.question import Part
from utils.text.numbers import whole_number
from utils.text.phrases import Phrases
from utils.text.words import FUNCTION_WORDS, content_terms

Form = Literal["none", "brief", "rewrite", "code", "verse", "story", "letter", "list", "explanation", "open"]

# The first that occurs in the instruction gives the form.
_FORMS: tuple[tuple[Form, Phrases], ...] = (
    (
        "rewrite",
        Phrases(
            """rewrite, rephrase, paraphrase, reword, proofread, translate, summarize, summarise,
            a summary of, edit, shorten, simplify, convert, extract, correct/fix the/this/my/any/all,
            grammar, tl dr"""
        ),
    ),
    (
        "brief",
        Phrases(
            """classify, categorize, categorise, true or false, yes or no,
            decide/determine/identify whether/if, choose/select/pick the/one/which, which of,
            one/single word/sentence, name one/a/an/the, a sentence,
            write/give/me/suggest/create/generate/provide a/one title/headline/slogan/synonym"""
        ),
    ),
    (
        "code",
        Phrases(
            """a/the function/script/regex/query, implement, code that/to/for, a program that/to, sql query,
            python/javascript/java/c++/bash/html/css/c code/function/program/script/class, json, yaml,
            latex"""
        ),
    ),
    ("verse", Phrases("poem, haiku, limerick, sonnet, a song, lyrics, a rap, verse, a rhyme")),
    (
        "story",
        Phrases(
            """story, tale, joke, jokes, riddle, dialogue, pretend, roleplay, act as, screenplay,
            a/movie plot, persona, the role of, imagine you/yourself, invent"""
        ),
    ),
    ("letter", Phrases("email, e mail, letter, a message/note/reply/memo, note to/for, invitation")),
    (
        "list",
        Phrases(
            """list, brainstorm, ideas, advice, suggest, recommend, tips, name/give/are some, me some,
            ways to, table"""
        ),
    ),
)
_WHAT_ARE = Phrases("what are/were")
_WHAT_IS_THE = Phrases("what is/was the, what's the")
_SHORT_KINDS = frozenset({"number", "time", "person", "place", "yes-no", "fact"})
_EXPLAINING_KINDS = frozenset({"explanation", "mechanism", "cause", "importance", "comparison"})
_BEFORE_A_COUNT = frozenset("list name give me provide suggest generate top are identify with us the".split())
_NOT_ITEMS = frozenset(
    """words sentences paragraphs lines characters letters times years months weeks days hours minutes
    seconds sections dollars""".split()
)
_LANGUAGE = r"python|javascript|typescript|java|rust|go|ruby|c|c\+\+|c#|bash|shell|sql"
_ASKS_FOR_CODE = re.compile(
    r"\b(?:write|implement|create|generate|complete|produce|give me) (?:(?!about|on |why|how|what)\S+ ){0,3}?"
    rf"(?:(?:function|regex|regular expression|code(?! of)|json|yaml)\b"
    rf"|(?:{_LANGUAGE}) (?:script|program|class|method|module|query)\b"
    rf"|(?:script|program|class|method|module|query) in (?:{_LANGUAGE})(?!\w))",
    re.IGNORECASE,
)


def form_of(instruction: list[str], parts: list[Part], count: int | None) -> Form:
    kinds = {part.kind for part in parts}
    asks_to_explain = bool(parts) and parts[0].kind in _EXPLAINING_KINDS | {"definition"}
    if not asks_to_explain or count or "list" in instruction[:3]:
        for stretch in (instruction[:4], instruction):  # "write a letter asking him to fix the road"
            for form, phrases in _FORMS:
                if phrases.occur_in(stretch):
                    return form
    if count:
        return "list"
    if kinds & _EXPLAINING_KINDS:
        return "explanation"
    wants_one_fact = bool(kinds) and kinds <= _SHORT_KINDS and not _WHAT_ARE.open(instruction)
    return "brief" if wants_one_fact or _asks_one_thing(instruction) else "open"


def asks_for_code_alone(prompt: str) -> bool:
    """Stricter than the form "code", which a mention of JSON gives: here no prose rule will be applied."""
    return bool(_ASKS_FOR_CODE.search(prompt))


def _asks_one_thing(instruction: list[str]) -> bool:
    """Questions like "What is 17 times 23?" and "What is the capital of France?" want no definition."""
    is_a_sum = sum(word[0].isdigit() for word in instruction) >= 2
    if is_a_sum and _WHAT_IS_THE.occur_in(instruction[-8:]):
        return True
    names_one = _WHAT_IS_THE.open(instruction) and len(content_terms(instruction)) >= 2
    return len(instruction) <= 10 and (is_a_sum or names_one)


def count_of(instruction: list[str]) -> int | None:
    for place, word in enumerate(instruction[:-1]):
        number = whole_number(word)
        if number and 2 <= number <= 50 and (place == 0 or instruction[place - 1] in _BEFORE_A_COUNT):
            for noun in instruction[place + 1 : place + 4]:
                if noun in FUNCTION_WORDS or noun in _NOT_ITEMS or noun[0].isdigit():
                    break
                if noun.endswith("s") and not noun.endswith(("ss", "us")):
                    return number if place or noun == "facts" else None
    return None
