"""The prompt, read once. All three agents ask the Request, in both modes, and none reads the prompt anew."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from agents.checks.check import Check
from agents.checks.demands import read_checks, without_demands
from agents.request.form import Form, count_of, form_of
from agents.request.framing import without_marks_on_offer
from agents.request.material import (
    is_order_to_edit,
    split_order_from_text,
    topic_of_the_text,
    without_material,
)
from agents.request.question import Audience, Part, audience_of, read_parts, without_audience
from utils.text.document import Document
from utils.text.phrases import Phrases
from utils.text.vocabulary import general_terms
from utils.text.words import FUNCTION_WORDS, content_terms, stem, words

_INSTRUCTION_WORDS = frozenset(
    content_terms(
        words(
            """write generate compose draft give name list rewrite rephrase paraphrase summarize summarise
            suggest brainstorm tell describe define teach cover sentence paragraph text passage article
            essay poem haiku story joke riddle limerick letter email title input output instruction format
            bullet brief briefly concise beginner compare contrast versus vs eli5 overview definition plain
            fun funny random tip advice caption description function query table respond user captivating
            creative product vivid catchy e g"""
        )
    )
)
_SHORT = Phrases(
    """briefly, concisely, succinctly, be brief/concise/quick, keep/make it/this brief/short/quick/concise,
    a brief/short/concise/quick answer/summary/reply/explanation/overview/definition/version, in short/brief,
    one/single/a sentence/line, a few words, a nutshell, a tweet, name/give one, tldr, real quick"""
)
_SHORT_AS_A_FRAME = frozenset("quickly quick fast short brief".split())  # but not in "short circuit"
_WORDS_OF_A_BRIEF_ANSWER, _WORDS_OF_A_SENTENCE, _WORDS_OF_MATERIAL = 60, 25, 60


class Request(NamedTuple):
    text: str  # the prompt; of an order to edit, only what it says of the subject, if anything
    question: str  # that text less its demands, such as "in under 50 words"
    checks: tuple[Check, ...]  # those demands
    is_edit: bool  # "fix the grammar"
    form: Form
    parts: list[Part]  # of the instruction, not of a text that was pasted in with it
    audience: Audience
    subject: frozenset[str]  # the text's details
    terms: frozenset[str]  # all of its terms
    sentences: list[list[str]]  # its own, as words
    words: list[str]
    how_many: int | None  # "three ways"
    wants_brevity: bool
    may_restate: bool  # the answer is to be drawn from the prompt's own words

    @property
    def read_as(self) -> str:
        """For the screen: what was left of the question. Empty if nothing but asking words was dropped."""
        if self.is_edit:
            return "an order to edit the draft"
        asking = [part for part in self.parts if part.kind != "other"] or self.parts
        was_framed = _framing(asking) - FUNCTION_WORDS - {"tell"}
        left = "; ".join(part.core for part in asking if part.core)
        return f'"{left}"' if was_framed and left else ""

    def mentions(self, phrases: Phrases) -> bool:
        return phrases.occur_in(self.words)

    @property
    def is_a_question(self) -> bool:
        """It asks why, how, when or the like, and a reply can do without its words."""
        return bool(self.parts) and all(
            part.kind not in ("explanation", "definition", "other") for part in self.parts
        )

    @property
    def is_broad(self) -> bool:
        """It asks for a whole topic to be explained, or asks several things."""
        return len(self.parts) > 1 or any(part.kind == "explanation" for part in self.parts)

    def unmentioned_in(self, term_lists: Iterable[list[str]]) -> frozenset[str]:
        """The terms of the subject that none of these match. Five letters are a match, to forgive typos."""
        roots = {term[:5] for terms in term_lists for term in terms}
        return frozenset(term for term in self.subject if term[:5] not in roots)

    def spell(self, terms: frozenset[str]) -> list[str]:
        """The terms as the prompt wrote them, in its order."""
        return list(dict.fromkeys(word for word in self.words if stem(word) in terms))


@lru_cache(maxsize=16)
def read_request(prompt: str) -> Request:
    is_edit = is_order_to_edit(prompt) and split_order_from_text(prompt) is None
    text = topic_of_the_text(without_demands(prompt)) if is_edit else prompt
    all_words, instruction = words(text), words(without_material(text))
    question = without_demands(without_marks_on_offer(text))
    parts = read_parts(without_material(question))
    framing = _framing(parts)
    count = count_of(instruction)
    form = form_of(instruction, parts, count) if text.strip() else "none"
    return Request(
        text=text,
        question=question,
        checks=read_checks(prompt),
        is_edit=is_edit,
        form=form,
        parts=parts,
        audience=audience_of(without_material(prompt)),
        subject=frozenset() if "translate" in instruction else _subject(question, parts, framing),
        terms=frozenset(content_terms(all_words)),
        sentences=[sentence.words for sentence in Document(text).sentences],
        words=words(prompt) if is_edit else all_words,
        how_many=count,
        wants_brevity=_SHORT.occur_in(instruction) or not _SHORT_AS_A_FRAME.isdisjoint(framing),
        may_restate=form in ("rewrite", "brief") or len(all_words) - len(instruction) >= _WORDS_OF_MATERIAL,
    )


def room_for_words(request: Request, checks: Iterable[Check]) -> float:
    """About how many words the answer may have. No rule asks for more than fits in them."""
    limits = [_WORDS_OF_A_BRIEF_ANSWER if request.wants_brevity else math.inf]
    for check in checks:
        for name, words_each in (("max-words", 1), ("max-sentences", _WORDS_OF_A_SENTENCE)):
            if name in check.name:
                limits += [int(word) * words_each for word in words(check.demand) if word.isdecimal()]
    return max(1, min(limits))


def _framing(parts: list[Part]) -> set[str]:
    said = {word for part in parts for word in words(without_audience(part.text))}
    return said.difference(*(words(part.core) for part in parts))


def _subject(question: str, parts: list[Part], framing: set[str]) -> frozenset[str]:
    """In a title such as "deep learning", even general words name the subject."""
    said = [word for word in words(without_audience(question)) if word not in framing]
    asked_about = {term for part in parts for term in part.terms}
    details = frozenset(content_terms(said)) - general_terms()
    return details.union(asked_about if len(asked_about) <= 2 else ()) - _INSTRUCTION_WORDS
