"""Tell how a handout is laid out: its glossary, its questions and answers, and what it does not assert."""

from __future__ import annotations

import re

from utils.text.words import FUNCTION_WORDS

_ENTRY = re.compile(r"(?:[\w*`()/'’+#-]+ ){0,4}[\w*`()/'’+#-]+(?::\**| +(?:=|--?|[–—])|(?=\t))\s+\S")
_FAQ = re.compile(r"\b(?:faqs?|frequently asked|questions (?:and|&) answers|q ?& ?a)\b", re.IGNORECASE)
_ONE_QUESTION = re.compile(r"[A-Z][^.?!]{5,150}\?")
_QUESTION = re.compile(r"(?:Q|Question) ?\d{0,3} ?[:.)] +", re.IGNORECASE)
_ANSWER = re.compile(r"(?:A ?\d{0,3} ?:|A\d{0,3}\.|Ans(?:wer)? ?\d{0,3} ?[:.]) +", re.IGNORECASE)
_ANSWER_IN_LINE = re.compile(r"(?<=\?) (?:A|Answer): ")

_NUMBERING = re.compile(r"^(?:(?:part|section|task|activity|exercise) \w{1,3}|\d+|[a-z](?=[.)]))\W+")
_QUIZ = re.compile(
    r"(?:.* )?quiz(?: \d+| questions| time|[:,(].*)?"
    r"|(?:.*\W)?(?:true or false|true ?/ ?false|fact or (?:fiction|myth)|myth or fact|right or wrong"
    r"|agree or disagree|multiple.choice|fill in the (?:blank|gap)s?|self.(?:test|check)"
    r"|(?:test|check) (?:yourself|your (?:knowledge|understanding))"
    r"|(?:spot|find|correct|fix) the (?:mistake|error)s?|(?:practice|review|exam|test) questions"
    r"|which (?:of (?:these|the following)|statements?|one)\b.*\b(?:true|false|correct|wrong|right))(?:\W.*)?"
)
_FALSEHOODS = re.compile(
    r"(?:(?:some|the|most|top|common|typical|popular|student|students'|frequent|\d+|three|five|ten) )*"
    r"(?:misconceptions?|myths|mistakes?|misunderstandings|(?:false|wrong) (?:statement|belief|claim|idea)s)"
    r"(?: (?:about|and|in|on|to avoid|include|students|pupils)\b.*)?"
    r"|.* (?:misconceptions|(?:wrongly|mistakenly) (?:think|believe)(?: that)?)"
)
_EXERCISE = re.compile(
    r"^(?:true or false|t ?/ ?f|myth|misconception|false|wrong|incorrect) ?\d{0,2} ?[:?–—-]"
    r"|[(\[](?:t ?/ ?f|true ?(?:/|or) ?false|myth)\??[)\]]\W*$|\. [(\[]false[)\]]\W*$"
    r"|[.?] (?:true ?(?:/|or) ?false|t ?/ ?f)\W*$|(?<![\w`])_{4,}(?![\w`])",
    re.IGNORECASE,
)
_CORRECTION = re.compile(r"\b(?:Fact|Truth|Reality|Correction)(?: \d+)?: ")
_JUDGES = re.compile(
    r"\b(?:mistak|misconcep|myth|wrong|think|thought|believ|assum|confus|forget|actually|in fact|in reality"
    r"|instead|untrue|not true|error|is false)|^(?:don['’]t|do not|never|avoid|\w+ing (?:an?|the|to|up))\b",
    re.IGNORECASE,
)
_ARRANGES = re.compile(r"\b(?:quiz|test|exam|homework|due)\b", re.IGNORECASE)


def is_entry(line: str, above: str = "") -> bool:
    """A line of a glossary or a form, such as "osmosis = diffusion of water"."""
    runs_on = above.endswith(",") or above.rpartition(" ")[2] in FUNCTION_WORDS
    return not runs_on and bool(_ENTRY.match(line))


def is_question(text: str) -> bool:
    return bool(_ONE_QUESTION.fullmatch(text)) and not _QUESTION.match(text) and not announces_claims(text)


def announces_answers(label: str) -> bool:
    return bool(_FAQ.search(label))


def starts_anew(line: str) -> bool:
    """Whether its label sets a line apart from the one above."""
    return bool(_QUESTION.match(line) or _ANSWER.match(line) or _EXERCISE.match(line))


def as_pair(first: str, second: str = "") -> str:
    """ "Q: ... A: ...", if that is what the two paragraphs are, or the first alone. Otherwise empty."""
    label = _QUESTION.match(first)
    question = first[label.end() :] if label else first
    if not second:
        question, *rest = _ANSWER_IN_LINE.split(question, 1)
        return f"Q: {question} A: {rest[0]}" if rest else ""
    answer = _ANSWER.match(second)
    if label and not answer and (_QUESTION.match(second) or second.endswith("?")):
        return ""
    if label or (answer and question.endswith("?")):
        return f"Q: {question} A: {second[answer.end() if answer else 0 :]}"
    return ""


def announces_claims(label: str) -> bool:
    """A heading or a lead-in, over statements that the reader is to judge or to beware of."""
    return _is_quiz(label) or bool(_FALSEHOODS.fullmatch(_bare(label)))


def asserted(text: str, label: str) -> str:
    """What the author says is so, in a paragraph or an item under a label that `announces_claims`, if any."""
    if text.startswith("Q: ") and " A: " in text:
        return text
    if label or _EXERCISE.search(text):
        if correction := _CORRECTION.search(text):
            return text[correction.start() :]
        is_meant = label and (_ARRANGES if _is_quiz(label) else _JUDGES).search(text)
        return text if is_meant and not _EXERCISE.search(text) else ""
    return text


def _is_quiz(label: str) -> bool:
    return bool(_QUIZ.fullmatch(_bare(label)))


def _bare(label: str) -> str:
    return _NUMBERING.sub("", label[:200].lower()).strip(" :?!.")
