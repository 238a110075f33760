"""The words that show a sentence to give a certain kind of answer: a reason, a mechanism, an example."""

from __future__ import annotations

import re

from agents.critic.analysis.statements import Statement
from agents.request.request import Request
from utils.text.phrases import Phrases
from utils.text.vocabulary import empty_terms

SIGNS = {
    "mechanism": Phrases(
        """works/work/worked by/through/because/like/in/as, first, then, next, finally, step, steps, begins,
        began, starts, started, happens/occurs/forms when/because/as/in, by using/adding/making/taking,
        causes, caused, so that, as a result, which makes/lets/allows/means, in turn, because, once, until,
        when, after, is how, uses, turn/turns/converts"""
    ),
    "cause": Phrases(
        """because, since, cause, causes, caused, due to, reason, reasons, so, result, results, therefore,
        thus, led/leads/lead to, why, owing to, thanks to, makes, when, as, comes from"""
    ),
    "importance": Phrases(
        """matter, matters, mattered, important, importance, essential, vital, crucial, useful, significant,
        benefit, benefits, helps, help, allows, enables, lets, depend/depends/rely/relies on, without"""
    ),
    "example": Phrases(
        """for example/instance, e g, imagine, suppose, an/one example, examples include/are,
        consider a/an/the, say you, to illustrate, example of/is, as an example, a case in point, like when,
        a good/simple/common/classic example, picture a/an"""
    ),
    "analogy": Phrases(
        """is/are/was/were/works/acts/bit/much/just/it's/little like, like a/an, think of, imagine,
        picture a/an, as if/though, similar to, the way a/an/you, just as, in simple/plain terms/words"""
    ),
    "mistake": Phrases("mistake, mistakes, misconception, misconceptions, myth, myths, wrongly, error, not"),
    "comparison": Phrases(
        """than, while, whereas, unlike, but, both, however, difference, differences, differ, differs,
        different, in contrast, on the other hand, compared, instead, versus, vs"""
    ),
    "time": Phrases(
        """century, ago, after, before, during, when, today, tomorrow, yesterday, every, spring, summer,
        autumn, winter, january, february, march, april, may, june, july, august, september, october,
        november, december"""
    ),
    "number": Phrases("hundred, thousand, million, billion, dozen, half, none, thirty, forty, fifty, sixty"),
}
_A_CASE = re.compile(r"Take |In (?:[A-Z][\w ]{1,30} in )?\d{4}\b")  # "In Germany in 1923, ..."


def opens_as(kind: str, statement: Statement) -> bool:
    return SIGNS[kind].open(statement.words) or (kind == "example" and bool(_A_CASE.match(statement.text)))


def gives(kind: str, statement: Statement, request: Request) -> bool:
    """A signal word alone is no answer: the statement must bring words of its own."""
    if not statement.is_prose:
        return kind in ("example", "comparison", "mechanism")
    is_signed = SIGNS[kind].occur_in(statement.words) or opens_as(kind, statement)
    return is_signed and len(set(statement.terms) - empty_terms() - request.terms) >= 1 + (kind != "analogy")
