"""Plans: for a trip, for study, for an event or for any goal, and for how long."""

from __future__ import annotations

import re

from agents.generator.templates.writing_request import (
    TemplateChoice,
    WritingRequest,
    capitalized_if_lower,
    in_the_second_person,
)
from utils.text.numbers import NUMBER_WORDS, whole_number
from utils.text.words import words

_NOUNS = ("plan", "itinerary", "schedule", "timetable", "routine", "roadmap", "strategy")
_AS_A_VERB = re.compile(
    r"(?:plan|planning|organi[sz]e)(?: out| me| for)? (?P<rest>(?!of |[a-z]$).+)", re.IGNORECASE
)
_LENGTH = re.compile(
    rf"(?:\b(?:for|in|over|within) )?(?:\ban? )?\b(?P<count>\d{{1,3}}|{'|'.join(NUMBER_WORDS)}|an?)[ -]"
    r"(?P<unit>day|week|month)s?(?:-long)?\b",
    re.IGNORECASE,
)
_MOST_STEPS = 14
_TRIP = "trip vacation holiday itinerary travel visit getaway tour honeymoon"
_STUDY = "study studying revision revise exam exams test finals midterm midterms learn learning"
_EVENT = "party wedding event meeting fundraiser picnic celebration reunion conference dinner workshop"
_PLACE_AFTER = re.compile(
    r"\b(?:to|in|around|through|across|of|for|visit) (?!(?:to|a|an|my|our|me|two|\d+|visit)\b)"
    r"(.+?)(?= (?:for|with|in|on|next|this|under|during|from|over)\b|,|$)"
)
_PLACE_BEFORE = re.compile(
    r"([A-Z][\w'’-]*(?: [A-Z][\w'’-]*)*|\b[a-z]+) (?:road )?(?:trip|vacation|holiday|itinerary)"
)
_NOT_A_PLACE = frozenset(
    """a an my our the plan road family school class field business camping ski summer winter
    spring weekend day cheap budget short long fun solo travel beach hiking quick nice good
    great perfect romantic""".split()
)
_STUDIED = re.compile(
    r"(?:(?:to |for )?(?:study(?:ing)?|revis(?:e|ion|ing)|prepar(?:e|ing)|learn(?:ing)?)(?: for)?"
    r"|for|on) (.+)"
)


def plan(request: WritingRequest) -> TemplateChoice | None:
    is_named = request.noun in _NOUNS
    order = _AS_A_VERB.fullmatch(request.text)
    if not is_named and not order:
        return None
    whole = f"{request.kind} {request.noun} {request.rest}" if is_named or not order else order["rest"]
    length, steps = _length_and_steps(whole)
    rest = _without_length(request.rest if is_named or not order else order["rest"])
    details = {"length": length, "step": "\n".join(steps)}
    mentioned = set(words(whole))
    is_a_stay = not is_named and re.match(r"(?:in|(?:an?|my) weekend in) ", rest)
    if request.is_called("business lesson"):
        return TemplateChoice(
            "business-plan" if request.is_called("business") else "lesson-plan", {"topic": request.topic}
        )
    if is_a_stay or not mentioned.isdisjoint(_TRIP.split()):
        return TemplateChoice("trip-plan", {**details, "place": _place(_without_length(whole))})
    if not mentioned.isdisjoint(_STUDY.split()):
        studied = _STUDIED.search(rest)
        return TemplateChoice(
            "study-plan", {**details, "topic": in_the_second_person(studied[1]) if studied else ""}
        )
    goal = rest if rest.startswith(("to ", "for ")) or not rest else f"for {rest.removeprefix('on ')}"
    title = f"{_without_length(request.kind)} {request.noun} {goal}" if is_named else f"plan {goal}"
    template = "plan" if mentioned.isdisjoint(_EVENT.split()) else "event-plan"
    return TemplateChoice(
        template,
        {**details, "title": in_the_second_person(" ".join(title.split()).replace("for how to", "to"))},
    )


def _without_length(text: str) -> str:
    return " ".join(_LENGTH.sub("", text, count=1).split())


def _length_and_steps(text: str) -> tuple[str, list[str]]:
    """ "3 days" and a label for each, or for each week where the days would be too many."""
    length = _LENGTH.search(text)
    if not length:
        return ("a weekend", ["Saturday", "Sunday"]) if "weekend" in text.lower() else ("", [])
    number, unit = length["count"].lower(), length["unit"].lower()
    count = whole_number(number) or 1
    said = f"{number} {unit}{'s' * (count != 1)}"
    if (count, unit) == (1, "week"):
        count, unit = 7, "day"
    elif count > _MOST_STEPS and unit == "day":
        count, unit = -(-count // 7), "week"
    if count > _MOST_STEPS or (count, unit) == (1, "month"):
        return said, ["Each week"]
    return said, [f"{unit.title()} {step}" for step in range(1, count + 1)]


def _place(text: str) -> str:
    before, after = _PLACE_BEFORE.search(text), _PLACE_AFTER.search(text)
    if before and before[1].lower() not in _NOT_A_PLACE and (before[1][0].isupper() or not after):
        place = before[1]
    else:
        place = after[1] if after else ""
    return " ".join(
        word if word in ("the", "and", "of") else capitalized_if_lower(word) for word in place.split()
    )
