"""Judges score a row's answers from 0 to 1. They see the texts, and never which arm wrote which."""

from __future__ import annotations

import json
import os
import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from agents.task import Task
from features.batch.rows import Row
from features.batch.worker import WorkerContext
from utils.call_log import CallLog
from utils.commands import SHELL_CANNOT_RUN, run_command, without_keys
from utils.errors import InputError
from utils.text.citations import CITATION
from utils.text.words import words

OWN_CRITIC = "the loop's own critic"

_THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3}\b)")
_MINUS = re.compile(r"(?<![\w)])[-−](?=\d)")


class Mark(NamedTuple):
    score: float
    figures: tuple[tuple[str, float], ...] = ()  # what the score is made of


class Judgment(NamedTuple):
    judge: str
    marks: list[Mark]  # one for each text


class Hearing(NamedTuple):
    row: Row
    texts: Sequence[str]  # all different, and none empty; there may be none
    bench: WorkerContext
    call_log: CallLog


# A judge gives None for a row that it cannot judge, and the next is asked. It must be picklable.
Judge = Callable[[Hearing], Judgment | None]


def by_gold(hearing: Hearing) -> Judgment | None:
    """Right if the text holds any one of the row's `answers`, as whole words."""
    answers = [_plain(answer) for answer in gold_answers(hearing.row)]
    if not answers:
        return None
    texts = (_plain(CITATION.sub(" ", text)) for text in hearing.texts)
    return Judgment("gold answers", [Mark(float(any(a in text for a in answers))) for text in texts])


def gold_answers(row: Row) -> list[str]:
    """A list, or in a spreadsheet a cell with | or a line break between the answers."""
    given = row.get("answers")
    if isinstance(given, str) and given.lstrip().startswith("["):
        with suppress(ValueError, RecursionError):
            given = json.loads(given)
    if isinstance(given, str):
        given = given.replace("\n", "|").split("|")
    answers = given if isinstance(given, list) else [] if given is None else [given]
    if not all(isinstance(answer, str | int | float) for answer in answers):
        raise InputError("The answers must be a text or a list of texts.")
    return [str(answer) for answer in answers if words(str(answer))]


def _plain(text: str) -> str:
    """Without case, accents, articles or punctuation, and with a space at each end."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    found = words(_MINUS.sub("minus", _THOUSANDS_COMMA.sub("", bare)))
    kept = [word.removesuffix("'s") for word in found if word not in ("a", "an", "the")] or found
    return f" {' '.join(kept)} "


def by_command(hearing: Hearing) -> Judgment | None:
    """Right if the row's `check` command exits 0 with the text on its stdin. It sees none of our keys."""
    if not (command := hearing.row.text("check")):
        return None
    env = without_keys(os.environ)
    marks = []
    for text in hearing.texts:
        ran = run_command(command, stdin=text, timeout=hearing.bench.settings.check_timeout, env=env)
        if ran.returncode in SHELL_CANNOT_RUN:
            raise InputError(f"Cannot run the check `{command}`.", "Check its name and the PATH.")
        marks.append(Mark(float(ran.returncode == 0 and not ran.timed_out)))
    return Judgment("check commands", marks)


def by_own_critic(hearing: Hearing) -> Judgment:
    """The last resort. The loop keeps only what this critic likes, so the result is circular."""
    critic, prompt = hearing.bench.loop.critic, hearing.row.prompt
    task = Task(prompt, critic.checks_for(prompt), hearing.bench.library, hearing.call_log)
    return Judgment(
        OWN_CRITIC, [Mark(critic.review(text, task).overall_score / 10) for text in hearing.texts]
    )
