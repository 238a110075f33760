"""Completeness: did each part of the prompt get the kind of thing that it asked for?"""

from __future__ import annotations

import math
from collections.abc import Iterator

from agents.critic.analysis.padding import runs_of_three
from agents.critic.analysis.parts import answers, has_code, need_for_depth, wanted_parts
from agents.critic.analysis.reading import Reading
from agents.critic.analysis.statements import SLOT, Statement
from agents.critic.rule import Dimension, Flaw, rule
from agents.critic.rules.essay import narrow_vocabulary
from agents.critic.rules.notes import missed_point
from utils.text.phrases import Phrases
from utils.text.words import stem

# The number of new details at which an answer of each form has made up about two thirds of its depth.
_DEPTH = {
    "rewrite": 14,
    "code": 20,
    "verse": 20,
    "story": 30,
    "letter": 20,
    "list": 25,
    "open": 25,
    "explanation": 42,
}
_LONGEST_BRIEF_ANSWER = 60
_SLIGHT = 0.2  # points
_COPYING_IS_ASKED = Phrases(
    "extract, correct, fix, proofread, edit, grammar, grammatically, spelling, quote, repeat"
)
_YES_OR_NO = Phrases(
    """yes, no, not, true, false, correct, incorrect, maybe, sometimes, always, never, depends, probably,
    it is/does/can, it isn't/doesn't/can't, they are/do/can, they aren't/don't/can't"""
)
_SLOTS_ARE_ASKED = Phrases("placeholder, placeholders, template, square brackets")


@rule(limit=8, any_language=True)
def failed_check(reading: Reading) -> Iterator[Flaw]:
    """A demand that code can verify, such as a word limit, is not met."""
    for check in reading.checks:
        if not check.passed:
            yield Flaw(check.reason, 4)


@rule(limit=7)
def missed_part(reading: Reading) -> Iterator[Flaw]:
    """A part of the question did not get its kind of answer: a reason, a mechanism, a number."""
    for kind, advice in wanted_parts(reading):
        if not answers(kind, reading):
            yield Flaw(advice, 2)


@rule()
def thin_answer(reading: Reading) -> Iterator[Flaw]:
    """The answer adds little, for what was asked. One fact is enough for a one-fact question."""
    points = _lack_of_depth(reading)
    if points < _SLIGHT:
        return
    idle = list(_idle_sentences(reading))[:3] if points > 2 else []
    if reading.request.form == "none":
        advice = (
            "The text says little for its length. Give facts, reasons or cases in place of general remarks."
        )
    else:
        extent = "is thin for what was asked" if points > 3 else "could go further"
        advice = f"The answer {extent}. Add facts, steps or reasons."
    yield Flaw(advice, points - _SLIGHT * len(idle))
    for sentence, reason in idle:
        yield Flaw.at(sentence, f"This sentence earns nothing: {reason}", _SLIGHT)


def _lack_of_depth(reading: Reading) -> float:
    """In points. With no prompt to go by, the measure is the text's length."""
    request = reading.request
    if request.form == "brief":
        return 0
    if request.form == "none":
        expected = 1.65 * min(max(0, reading.length - 22), 150) ** 0.5
        return 10 * max(0, 1 - len(reading.details) / expected) ** 1.5 if expected else 0
    depth = _DEPTH[request.form] * (0.4 if request.how_many else 1)
    news = reading.details - request.terms
    if request.form == "explanation" and not request.is_broad:
        depth *= 0.7
    if request.form == "rewrite":
        news, depth = reading.details, min(depth, 1 + len(request.subject) / 3)
    return 8.5 * need_for_depth(reading) * math.exp(-len(news) / min(depth, reading.room / 7)) - 0.1


def _idle_sentences(reading: Reading) -> Iterator[tuple[Statement, str]]:
    """Those that neither earn nor cost, each with the reason and the remedy."""
    counted = {statement.start for statement in reading.counted}
    for sentence in reading.judged("counts", "aside"):
        is_a_claim = len(sentence.words) >= 5 and sentence.text.endswith(".") and not sentence.has_a_slot
        if sentence.start in counted or not is_a_claim:
            continue
        if len(sentence.details - reading.details - reading.request.terms) > 1:
            yield sentence, "little ties it to the subject. Say plainly what it has to do with it."
        else:
            yield sentence, "it adds almost no new detail. Give it a fact of its own."


@rule()
def ignored_subject(reading: Reading) -> Iterator[Flaw]:
    """Things that the prompt names never come up in a sentence that says something about them."""
    request = reading.request
    if not request.subject or _is_a_bare_fact(reading):
        return
    least_news = 0 if request.form in ("rewrite", "brief") else 1
    telling = [s for s in reading.counted if len(s.details - request.subject) >= least_news]
    if telling:
        telling += [s for s in reading.judged("counts") if s.text.endswith(":") and s < telling[-1]]
    unnamed = request.unmentioned_in(statement.terms for statement in telling)
    missing = frozenset(stem(word) for word in request.spell(unnamed) if not reading.implies(word))
    if missing:
        share = 1 - len(request.subject - missing) / min(len(request.subject), 12)
        named = ", ".join(f'"{word}"' for word in request.spell(missing)[:3])
        points = (6.5 * share + share**2) * need_for_depth(reading)
        yield Flaw(f"No sentence names {named} and adds something new. Say how it comes in.", points)


def _is_a_bare_fact(reading: Reading) -> bool:
    if _wants_yes_or_no(reading) and not any(_YES_OR_NO.occur_in(s.words) for s in reading.statements):
        return False
    longest = 20 if reading.request.is_a_question else 3
    return reading.request.form == "brief" and 0 < reading.length <= longest


def _wants_yes_or_no(reading: Reading) -> bool:
    return [part.kind for part in reading.request.parts] == ["yes-no"] and "or" not in reading.request.words


@rule()
def wrong_count(reading: Reading) -> Iterator[Flaw]:
    """The prompt asks for a number of things, and the list has another number."""
    wanted = reading.request.how_many
    if wanted and reading.lists and all(len(items) != wanted for items in reading.lists):
        found = sum(map(len, reading.lists))
        if found != wanted:
            yield Flaw(f"The prompt asks for {wanted} and the list has {found}. Give {wanted}.", 3)


@rule()
def wrong_form(reading: Reading) -> Iterator[Flaw]:
    """Code was asked for and none is given, or a poem comes as one line."""
    if reading.request.form == "code" and not has_code(reading):
        yield Flaw("The prompt asks for code, and there is none. Write the code.", 4)
    if reading.request.form == "verse" and "\n" not in reading.text.strip():
        yield Flaw("The prompt asks for verse, and this is one line. Set it out in lines.", 2)


@rule()
def unchanged_text(reading: Reading) -> Iterator[Flaw]:
    """The text that came with the prompt is handed back as it was, or nearly."""
    request = reading.request
    if request.form == "none":
        return
    given = {tuple(sentence) for sentence in request.sentences}
    own = {statement.start for statement in reading.judged("counts")}
    copied = [tuple(s.words) in given for s in reading.document.sentences if s.start in own]
    if copied and all(copied) and request.form != "brief" and "extract" not in request.words:
        yield Flaw("This is the given text, unchanged. Do what was asked with it.", 7)
    elif request.form not in ("brief", "code") and not request.mentions(_COPYING_IS_ASKED):
        runs = [run for statement in reading.counted for run in runs_of_three(statement.words)]
        given_runs = set(runs_of_three(request.words))
        share = sum(run in given_runs for run in runs) / max(len(runs), 10)
        yield Flaw("Much of the wording is the prompt's own. Use your own words.", 4 * (share - 0.4))


@rule()
def too_long(reading: Reading) -> Iterator[Flaw]:
    """The prompt asks for something brief, and the answer runs past 60 words."""
    count = reading.length
    if reading.request.wants_brevity and count > _LONGEST_BRIEF_ANSWER:
        points = 3 * (1 - _LONGEST_BRIEF_ANSWER / count)
        yield Flaw(f"The prompt asks for something brief, and this has {count} words. Shorten it.", points)


@rule(limit=6)
def copied_prompt(reading: Reading) -> Iterator[Flaw]:
    """A sentence of the prompt is pasted into the answer."""
    for echo in reading.judged("echo"):
        yield Flaw.at(echo, "This only repeats the prompt. Cut it.", 1.5)


@rule(limit=16)
def open_slot(reading: Reading) -> Iterator[Flaw]:
    """A slot such as [your reason] is still to be filled in. One alone keeps a text under 8."""
    if reading.request.mentions(_SLOTS_ARE_ASKED) or ("[" in reading.prompt and SLOT.search(reading.prompt)):
        return
    slots = list(SLOT.finditer(reading.document.editable))
    for slot in slots:
        yield Flaw(f"{slot[0]} is still open. Fill it in.", 0.02 + 7.2 / len(slots), *slot.span())


COMPLETENESS = Dimension(
    "completeness",
    "Each part of the prompt gets the kind of answer that it asks for.",
    (
        failed_check,
        missed_part,
        missed_point,
        thin_answer,
        narrow_vocabulary,
        ignored_subject,
        wrong_count,
        wrong_form,
        unchanged_text,
        too_long,
        copied_prompt,
        open_slot,
    ),
    in_full=7.5,
)
