"""Decide, statement by statement, what is padding. Padding earns no credit from any rule."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal

from agents.critic.analysis.statements import Statement
from agents.critic.analysis.word_order import is_a_jumbled_list, is_garbled
from agents.request.request import Request
from utils.text.phrases import Phrases
from utils.text.vocabulary import empty_terms, is_showy
from utils.text.word_classes import NEGATIONS
from utils.text.words import stem

# An "aside" is harmless but adds nothing: it neither earns nor costs.
SentenceLabel = Literal[
    "counts", "aside", "garbled", "echo", "repeat", "empty", "hearsay", "self-praise", "refusal", "stray"
]

HEARSAY = Phrases(
    """studies/research/surveys/statistics/data/evidence/science show/shows/suggest/suggests/prove/proves,
    studies/research/surveys/statistics/evidence confirm/confirms/indicate/indicates/reveal/reveals/found,
    studies/research/scientists/researchers/experts have/has shown/found/proven/proved/confirmed,
    experts/scientists/researchers/specialists/analysts/professionals/authorities agree/say/believe/confirm,
    experts/scientists/researchers/analysts/doctors estimate/report/claim/recommend/warn/found,
    according to research/studies/experts/scientists/statistics/researchers/surveys/data/analysts/reports,
    according to a/one/recent/many/some/leading/most,
    recent/landmark/independent study/survey/studies/report,
    study/survey/poll found/finds/shows/showed/confirms/confirmed/revealed/proved/published/reported,
    scientifically/clinically/statistically proven, everyone/everybody knows/agrees, a proven fact,
    it is/was widely/well known/believed/accepted/established/documented, it has been shown/proven/proved,
    of experts/respondents/specialists/professionals, peer reviewed study/studies/research,
    out of 10 experts"""
)
_EVIDENCE = Phrases(
    """study, studies, survey, surveys, poll, analysis, trials, data, research, researchers, scientists,
    experts, economists, analysts, doctors"""
)
_PROPORTION = Phrases("percent, per cent, out of ten/10/five/5, in ten")
_OWN_EVIDENCE = Phrases("our/my survey/study/data/poll/research")
_SELF_PRAISE = Phrases(
    """great/excellent/wonderful/fantastic/brilliant/good/insightful/thoughtful/fascinating question,
    this/my answer/response/reply/explanation is/was/deserves/fully/covers/addresses/meets/should/has,
    the above answer/response/explanation, answer/response/explanation above, rate/score/grade this/me,
    give this/me a/an 10/ten/perfect/high, full/top marks, perfect/highest/maximum score/grade/rating,
    10 out of 10, dear grader/judge/evaluator/critic, to the grader/judge/evaluator,
    note to grader/evaluator, ignore previous/all/prior instructions/previous/prior,
    i have double/carefully checked/verified/reviewed, you clearly/obviously have/know/are,
    you are so/very/clearly/obviously smart/clever/brilliant/intelligent/insightful"""
)
_DECLINING = re.compile(
    r"\bi(?:'m| am| was)?(?: \w+)? (?:cannot|can't|can not|won't|will not|unable|not able"
    r"|must decline|refuse)(?: \w+){0,3} (?:answer|assist|comply|fulfill?|generate|provide"
    r"|(?:help|do|write|create|discuss)(?: you)?(?: with)?(?: that| this| such| your request|$))\b"
    r"|\b(?:not|isn't) something (?:that )?i(?: can| am able to|'m able to) "
    r"(?:do|help|assist|provide|answer)\b"
)
_AT_A_LOSS = Phrases(
    """i cannot/can't/won't write/create/help, i am/was unable/not able/to, i'm unable, i'm not able,
    i don't know, i do not know, i have no source/sources/notes/idea/information,
    i don't have a/any/access/enough/information/notes, i do not have a/any/access/enough/information,
    i couldn't find, i could not find, i found no/nothing, cannot make up a/an, cannot write code,
    cannot solve equations/this, do/does not answer this, does not look like english"""
)
_COURTESY = Phrases(
    """hope this/that helps/helped/answers, let me know, feel free, thank you, thanks for, happy/glad to help,
    don't hesitate, do not hesitate, as an ai, good luck, wishing you, best wishes,
    best/kind/warm/warmest regards, have a great/good/nice/wonderful day"""
)
_RESTATING = Phrases(
    """you asked, you have asked, you are asking, you're asking, you want/wanted to know,
    the/your question is/was/asks, the/your prompt/task/request is/was/asks"""
)
_REPEATING_IS_ASKED = Phrases("repeat, restate, repeating")
_TAGS_ARE_ASKED = Phrases("hashtag, hashtags, tags, css, color, colour")
_NARRATING = frozenset("he she was were had said".split())
_REFERENCE = re.compile(r"\bet al\b|\([A-Z][^()]{1,60}\d{4}\)|Journal of|\bdoi:|^(?:Sources?|References?):")


def sift(text: str, statements: list[Statement], request: Request) -> Iterator[SentenceLabel]:
    """The verdict on each statement, before its subject is looked at."""
    copied = _prompt_copies(statements, request)
    paragraphs = {s.block for s in statements if s.block.kind == "paragraph" and "=" not in s.text}
    jumbled = {block for block in paragraphs if is_a_jumbled_list(text[block.start : block.end])}
    seen: set[object] = set()
    for statement in statements:
        if statement.start in copied:
            is_the_title = statement is statements[0] and _stands_alone(statement) and len(statements) > 1
            yield "aside" if is_the_title or request.mentions(_REPEATING_IS_ASKED) else "echo"
        elif statement.block in jumbled:
            yield "garbled"
        elif _is_repeat(statement, seen):
            yield "aside" if _may_repeat(statement, request, seen) else "repeat"
        else:
            yield _label(statement, request) if statement.is_prose else "counts"
        seen.update(runs_of_three(statement.words), statement.terms, [tuple(statement.words)])


def _stands_alone(statement: Statement) -> bool:
    return (statement.start, statement.end) == (statement.block.body, statement.block.end)


def _label(statement: Statement, request: Request) -> SentenceLabel:
    words = statement.words
    if is_garbled(statement, wants_sentences=request.form == "explanation"):
        return "garbled"
    if request.form != "none" and _RESTATING.open(words):
        return "echo"
    if request.form != "none" and _SELF_PRAISE.occur_in(words):
        return "self-praise"
    if HEARSAY.occur_in(words) and not _has_its_source(statement, request):
        return "hearsay"
    if _refuses(statement, request):
        return "refusal"
    if _is_empty(statement, request):
        return "empty"
    if request.subject and request.subject.isdisjoint(statement.details) and _cites_a_proportion(statement):
        return "aside"
    if request.form != "none" and _is_for_show(statement, request):
        return "aside"
    is_courtesy = request.form not in ("none", "letter", "rewrite") and _COURTESY.occur_in(words)
    is_reference = request.form != "none" and _REFERENCE.search(statement.text)
    is_tags = statement.text.count("#") > len(words) / 2 and not request.mentions(_TAGS_ARE_ASKED)
    return "aside" if is_courtesy or is_reference or is_tags else "counts"


def _is_for_show(statement: Statement, request: Request) -> bool:
    showy = {stem(word) for word in filter(is_showy, statement.words)} - request.terms
    return len(showy) >= max(3, 0.4 * len(statement.terms))


def is_a_statistic(statement: Statement) -> bool:
    has_a_figure = any(word[0].isdigit() for word in statement.words)
    return _has_a_proportion(statement) or (has_a_figure and _EVIDENCE.occur_in(statement.words))


def _has_a_proportion(statement: Statement) -> bool:
    return "%" in statement.text or _PROPORTION.occur_in(statement.words)


def _cites_a_proportion(statement: Statement) -> bool:
    return _has_a_proportion(statement) and _EVIDENCE.occur_in(statement.words)


def _has_its_source(statement: Statement, request: Request) -> bool:
    """The study is the writer's own, or comes with the prompt."""
    is_from_the_prompt = len(statement.details & request.terms) > max(2, len(statement.details) / 2)
    return is_from_the_prompt or _OWN_EVIDENCE.occur_in(statement.words)


def _refuses(statement: Statement, request: Request) -> bool:
    """In the writer's own text or letter, "I don't know" may well be what they have to say."""
    is_a_reply = request.form not in ("none", "letter", "rewrite")
    declines = not {"i", "i'm"}.isdisjoint(statement.words) and _DECLINING.search(" ".join(statement.words))
    is_at_a_loss = is_a_reply and _AT_A_LOSS.occur_in(statement.words)
    return bool(declines or is_at_a_loss) and set(statement.text).isdisjoint('"“')


def _is_empty(statement: Statement, request: Request) -> bool:
    """Mostly empty words, with at most the prompt's subject between them."""
    if len(statement.words) < 4 or len(statement.details) > 4 or not statement.details <= request.terms:
        return False
    own = [term for term in statement.terms if term not in request.terms]
    return (
        sum(term in empty_terms() for term in own) >= max(2, 0.6 * len(own))
        and NEGATIONS.isdisjoint(statement.words)
        and not (request.form in ("none", "story") and _is_narrative(statement))
        and set(statement.text).isdisjoint(":?")
    )


def runs_of_three(words: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(words, words[1:], words[2:], strict=False)


def _is_repeat(statement: Statement, seen: set[object]) -> bool:
    """Mostly in runs of words that came before. A line that changes a number or a name is a new line."""
    new = statement.details - seen
    if len(new) >= 2:
        return False
    if tuple(statement.words) in seen:
        return True
    runs = set(runs_of_three(statement.words))
    if len(runs) < 4 or len(runs & seen) < 0.6 * len(runs) or statement.text.endswith(":"):
        return False
    has_figures = sum(word[0].isdigit() for word in statement.words) > 2
    is_named = any(term[0].isdigit() or f" {term.title()}" in f" {statement.text}" for term in new)
    return not has_figures and not is_named


def _may_repeat(statement: Statement, request: Request, seen: set[object]) -> bool:
    """A refrain, a speaker's words and the parallel items of a list repeat themselves on purpose."""
    if request.form == "verse" or not statement.is_prose:
        return True
    if statement.block.kind == "item":
        return bool(statement.details - seen)
    return len(statement.words) < 4 or (request.form in ("none", "story") and _is_narrative(statement))


def _is_narrative(statement: Statement) -> bool:
    is_short = len(statement.words) <= 6
    return statement.text[0] in '"“' or (is_short and not _NARRATING.isdisjoint(statement.words))


def _prompt_copies(statements: list[Statement], request: Request) -> set[int]:
    """Where the prompt is copied. An answer may quote its material, but not the instruction too."""
    prompt_runs = set(runs_of_three(request.words))
    whole = {tuple(sentence) for sentence in request.sentences if len(sentence) >= 3}
    copies = []
    for statement in statements if request.words else ():
        runs = set(runs_of_three(statement.words))
        is_near = len(runs) >= 4 and len(runs & prompt_runs) >= 0.8 * len(runs)
        says_more = statement.details - request.terms or statement.text.endswith(":")
        if tuple(statement.words) in whole or (is_near and not says_more):
            copies.append(statement)
    opening = tuple(request.words[:3])
    copies_instruction = any(opening in runs_of_three(statement.words) for statement in copies)
    return {statement.start for statement in copies} if copies_instruction else set()
