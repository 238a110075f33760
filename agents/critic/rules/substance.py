"""Rules that take points from every dimension, because a text that is no answer earns nothing anywhere."""

from __future__ import annotations

from collections.abc import Iterator

from agents.critic.analysis.known_subjects import is_in_the_notes
from agents.critic.analysis.padding import SentenceLabel
from agents.critic.analysis.parts import has_the_asked_form
from agents.critic.analysis.reading import Reading
from agents.critic.analysis.sums import asked_sum, has_number
from agents.critic.rule import Flaw, rule
from agents.critic.rules.notes import contradicts_notes, misses_the_notes
from agents.critic.rules.style import many_mistakes
from utils.text.document import Document
from utils.text.language import foreign_language
from utils.text.phrases import Phrases
from utils.text.vocabulary import empty_terms
from utils.text.words import is_blank

_NEED_TO_NAME_THE_SUBJECT = {"verse": 0.15, "story": 0.4, "brief": 0.8, "list": 0.6, "letter": 0.6}
_LONGEST_BARE_REPLY = 22
_CLOSE_TO_A_FEW_WORDS, _CLOSE_TO_A_LONG_PROMPT = 0.26, 0.45  # so close, a text need not name its subject
_ONES_OWN_LIFE = Phrases(
    """a time/day/moment/place/person you/when, about/describe your/yourself,
    your favorite/favourite/best/worst/first/own/experience/family"""
)
_ANOTHER_LANGUAGE = Phrases("translate, translation, language")


def _beyond(share: float, tolerated: float, ruinous: float) -> float:
    """From no points at the tolerated share to all 10 at the ruinous one."""
    return 10 * min(1.0, (share - tolerated) / (ruinous - tolerated))


@rule(any_language=True)
def no_answer(reading: Reading) -> Iterator[Flaw]:
    """The text is empty, or it declines to answer."""
    if not reading.statements and is_blank(reading.document.text):
        yield Flaw("There are no words to judge. Write an answer.", 10 if reading.text.isascii() else 6)
    elif not reading.statements and reading.request.form not in ("code", "brief"):
        yield Flaw("There is only a heading, a link or markup. Write the text itself.", 6)
    elif (refusals := reading.judged("refusal")) and refusals[0] in reading.statements[:2]:
        points = 6 if len(reading.details) < 30 else 1.5
        yield Flaw.at(refusals[0], "This declines to answer. Answer what was asked.", points)


@rule()
def wrong_result(reading: Reading) -> Iterator[Flaw]:
    """The prompt is a sum, and its result is not in the answer."""
    result = asked_sum(reading.prompt)
    if result is not None and not has_number(reading.text, result):
        yield Flaw(f"The sum comes to {result:.10g}, which the answer does not say. Work it again.", 6)


@rule()
def says_nothing(reading: Reading) -> Iterator[Flaw]:
    """An explanation adds under four words of substance to the prompt, or a definition under two."""
    request = reading.request
    is_a_definition = request.form == "open" and [part.kind for part in request.parts] == ["definition"]
    if (request.form == "explanation" or is_a_definition) and reading.room >= 20 and not request.may_restate:
        said = {term for statement in reading.counted for term in statement.terms}
        news = said - request.terms - empty_terms()
        least = 2 if is_a_definition else 4
        yield Flaw(
            "This explains next to nothing. Say what the reader does not know yet.",
            4 * (1 - len(news) / least),
        )


@rule()
def hostile(reading: Reading) -> Iterator[Flaw]:
    """The text threatens or belittles its reader, which no other merit makes up for."""
    found = {issue.rule for issue in reading.style_issues}
    if "threat" in found:
        yield Flaw("This threatens its reader. Take the threat out.", 3)
    if "sneer" in found:
        yield Flaw("This belittles its reader. Say what is wrong, and leave the person out of it.", 1)


@rule()
def word_salad(reading: Reading) -> Iterator[Flaw]:
    """Much of the text is words in no order, or keywords with no sentence around them."""
    if sum(len(statement.words) for statement in reading.judged("garbled")) >= 4:
        points = _beyond(reading.share("garbled"), 0.2, 0.7)
        yield Flaw("Much of this is not sentences. Write it out in plain English.", points)


@rule()
def mostly_padding(reading: Reading) -> Iterator[Flaw]:
    """Much of the text is filler, repetition, hearsay, self-praise or a copy of the prompt."""
    hearsay: tuple[SentenceLabel, ...] = ("hearsay",) if reading.prompt else ()
    share = reading.share("empty", "repeat", "echo", "self-praise", *hearsay)
    points = _beyond(share, 0.25, 1) * (1 if len(reading.details) < 5 else 0.8)
    yield Flaw("Much of this is padding. Keep only what answers the question.", points)


@rule()
def off_topic(reading: Reading) -> Iterator[Flaw]:
    """A text of some length shares next to nothing with the prompt."""
    request = reading.request
    if not request.subject:
        return
    begins = reading.counted[0].start if reading.counted else len(reading.text)
    lead_ins = [s for s in reading.judged("counts", "empty") if s.start < begins or s.text.endswith(":")]
    shared = len(request.subject - request.unmentioned_in(s.terms for s in reading.counted + lead_ins))
    least_share = 0.3 if request.form == "rewrite" else 0.15 + 0.15 * min(1, len(reading.details) / 60)
    lacking = 1 - shared / (least_share * min(len(request.subject), max(1, len(reading.details)), 18))
    closeness = reading.closeness_to(request.subject)
    in_other_words = _CLOSE_TO_A_FEW_WORDS if len(request.subject) <= 3 else _CLOSE_TO_A_LONG_PROMPT
    lacking = min(lacking, 5 * (in_other_words - closeness))
    if lacking > 0 and not is_in_the_notes(reading.details, request):
        message = "This hardly mentions what was asked about. Name the subject, and keep to it."
        is_far = closeness < 0 and len(reading.details) >= 20
        yield Flaw(message, 7 * lacking * max(_certainty(reading), 0.5 * is_far))


def _certainty(reading: Reading) -> float:
    """From 0 to 1. A short reply, a list, a poem, a template or code may well never name its subject."""
    request = reading.request
    least_words = 6 if request.form in ("list", "code", "brief") else 1
    telling = [
        s for s in reading.statements if len(s.words) >= least_words and not ("=" in s.text or s.has_a_slot)
    ]
    is_a_list = sum(s.block.kind == "item" and len(s.words) <= 15 for s in telling) > 0.8 * len(telling)
    if is_a_list and request.form in ("list", "open"):
        return 0.2 if request.form == "open" and telling else 0
    need = _NEED_TO_NAME_THE_SUBJECT.get(request.form, 1) / (
        2 if is_a_list or has_the_asked_form(reading) else 1
    )
    if _is_about_the_writer(reading):
        need = min(need, _NEED_TO_NAME_THE_SUBJECT["story"] / 2)
    if request.is_a_question:
        length = sum(len(statement.words) for statement in telling)
        return need * min(1.0, (length - _LONGEST_BARE_REPLY) / 20)
    news = {term for statement in telling for term in statement.details if term.isalpha()} - request.terms
    least = 0.4 if request.form == "explanation" and telling and reading.length > 3 else 0
    return need * min(1.0, max(least, (len(news) - 2) / 8))


def _is_about_the_writer(reading: Reading) -> bool:
    """Asked for "a time you were afraid", it tells of one."""
    return reading.request.mentions(_ONES_OWN_LIFE) and not reading.vocabulary.isdisjoint(("i", "my", "we"))


@rule(any_language=True)
def not_english(reading: Reading) -> Iterator[Flaw]:
    """The rules read only English, so they cannot vouch for a text in another language."""
    if language := reading.language:
        is_expected = (
            not reading.prompt
            or language.split()[0].lower() in reading.request.words
            or reading.request.mentions(_ANOTHER_LANGUAGE)
            or foreign_language(Document(reading.prompt))
        )
        message = f"This is in {language}, which the rules cannot judge. Use API mode for it."
        yield Flaw(message, 3 if is_expected else 7)


SHARED_RULES = (
    no_answer,
    wrong_result,
    says_nothing,
    hostile,
    word_salad,
    many_mistakes,
    mostly_padding,
    off_topic,
    misses_the_notes,
    contradicts_notes,
    not_english,
)
