"""What looks like a mistake, but is what the prompt or the sources have."""

from __future__ import annotations

from agents.task import Task
from utils.text.phrases import Phrases
from utils.text.words import words

_OF_SENTENCES = frozenset(("no-capital", "punctuation", "run-on", "comma-splice", "fragment"))
_OF_VOICE = frozenset(("sneer", "threat", "cliche", "fragment"))
_LOWER_CASE = Phrases("lowercase, lower case, lower-case, lowercased, no capital/capitals")
_NO_COMMAS = Phrases("comma, commas")


def is_intended(rule: str, written: str, task: Task) -> bool:
    request = task.request
    if request.form in ("verse", "code") and rule in _OF_SENTENCES:
        return True
    if (request.form in ("verse", "story") and rule in _OF_VOICE) or (request.form, rule) == (
        "letter",
        "chatbot-phrase",
    ):
        return True
    if request.mentions(_LOWER_CASE) and (rule == "no-capital" or written.partition("'")[0] == "i"):
        return True
    if rule in ("punctuation", "run-on") and request.mentions(_NO_COMMAS):
        return True
    return rule == "spelling" and len(written) > 3 and _is_given(written.lower(), task)


def _is_given(word: str, task: Task) -> bool:
    if word in task.request.words:
        return True
    passages = task.library.search(word) if task.library else []
    return any(word in words(passage.text) for passage in passages)
