"""Reviews, bug reports and analyses: what is under examination."""

from __future__ import annotations

import re

from agents.generator.templates.writing_request import TemplateChoice, WritingRequest, as_sentence

_REVIEW = re.compile(r"(?:review|critique) ((?:the|a|my new) .+|(?-i:[A-Z]).*)", re.IGNORECASE)
_WORKS = "book film movie novel album play show series"
_REPORT_A_BUG = re.compile(
    r"(?:(?:report|file|log) an? (?:bug|issue)|bug)(?::| about| where| that| for|$) ?(.*)", re.IGNORECASE
)
_SOFTWARE = re.compile(
    r"\b(?:app|application|site|website|page|button|server|program|software|login|screen|browser|game|form|api"
    r"|upload|download|link|build|editor|checkout|laptop|computer|phone|script|code|search|menu)s?\b",
    re.IGNORECASE,
)
_FAILURE = re.compile(
    r"\b(?:crash(?:es|ed|ing)|freez(?:es|ing)|froze|hangs|fails|is broken|stopped working"
    r"|not (?:work|load|respond)ing"
    r"|(?:doesn['’]?t|does not|won['’]?t|will not) (?:work|load|open|start|save|respond)"
    r"|times out|does nothing|(?:throws|shows|gives|returns) (?:an? )?(?:\w+ )?(?:error|exception|\d{3}))\b",
    re.IGNORECASE,
)
_ASKS_FOR_SOMETHING_ELSE = re.compile(
    r"(?:what|who|how|when|explain|write|tell|describe|define|why)\b", re.IGNORECASE
)
_TRIGGER = re.compile(r",? (?:when(?:ever)?|every time|after|if) (?:I|you|we) ", re.IGNORECASE)
_ANALYSE = re.compile(
    r"(?:analy[sz]e|investigate|evaluate|assess|examine|(?:figure|find|work) out(?= why)) (.+)", re.IGNORECASE
)
_OUR_OWN_PUZZLE = re.compile(r"why (?:did|is|are|has|have|do|does|was|were) our .+", re.IGNORECASE)


def review(request: WritingRequest) -> TemplateChoice | None:
    if request.noun == "review" or (request.noun == "report" and request.is_called("book")):
        topic = request.topic
    elif order := _REVIEW.fullmatch(request.text):
        topic = order[1]
    else:
        return None
    if request.is_called("literature peer code performance"):
        return TemplateChoice("analysis", {"form": f"{request.kind} review", "topic": topic})
    unnamed = (
        f"[name of the {request.kind}]" if request.is_called(f"{_WORKS} restaurant product game") else ""
    )
    is_a_work = request.is_called(_WORKS) or not set(topic.lower().split()).isdisjoint(_WORKS.split())
    return TemplateChoice("review-of-a-work" if is_a_work else "review", {"topic": topic or unnamed})


def bug_report(request: WritingRequest) -> TemplateChoice | None:
    if request.noun == "report" and request.is_called("bug crash issue"):
        problem = request.topic.removeprefix("that ")
    elif order := _REPORT_A_BUG.fullmatch(request.text):
        problem = order[1]
    elif (
        not _ASKS_FOR_SOMETHING_ELSE.match(request.text)
        and _FAILURE.search(request.text)
        and _SOFTWARE.search(request.text)
    ):
        problem = request.text
    else:
        return None
    symptom, *trigger = _TRIGGER.split(problem, maxsplit=1)
    action = "".join(trigger)
    is_an_instruction = not re.match(r"(?:am|was|have|had|\w+ed)\b", action)
    details = {
        "topic": problem,
        "symptom": as_sentence(symptom) if _FAILURE.search(symptom) else "",
        "action": as_sentence(action) if is_an_instruction else "",
        "occasion": f"when you {action}" if action and is_an_instruction else "as you described",
        "reason": request.story,
    }
    return TemplateChoice("bug-report", details)


def analysis(request: WritingRequest) -> TemplateChoice | None:
    if request.is_called("swot"):
        return TemplateChoice("swot", {"topic": request.topic})
    if request.noun == "report" and request.is_called("lab"):
        return TemplateChoice("lab-report", {"topic": request.topic})
    if request.noun in ("analysis", "report"):
        topic = request.topic
    elif order := _ANALYSE.fullmatch(request.text):
        topic = order[1]
    elif _OUR_OWN_PUZZLE.fullmatch(request.text):
        return TemplateChoice("causes", {"topic": f"{request.text}?", "puzzle": "the change"})
    else:
        return None
    if re.match(r"this\b|the following\b|[\d(]", topic, re.IGNORECASE):
        return None
    seeks_a_cause = re.match(
        r"why |the (?:causes?|reasons?|drop|fall|decline|rise) ", topic
    ) or request.is_called("cause")
    form = "report" if request.noun == "report" else "analysis"
    return TemplateChoice(
        "causes" if seeks_a_cause else "analysis", {"form": form, "topic": topic, "puzzle": topic}
    )
