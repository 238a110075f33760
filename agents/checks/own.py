"""Checks that the user adds: limits, words, Python functions and commands."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache, partial

from agents.checks.answer import phrase_pattern
from agents.checks.check import Check, with_unique_names
from agents.checks.commands import command_check
from agents.checks.families.keywords import forbid, require
from agents.checks.families.length import most_words
from agents.checks.functions import CheckFunction, FunctionFault, function_check
from utils.errors import InputError
from utils.text.document import read_document

_TEXTS_REMEMBERED = 16


def own_checks(
    max_words: int | None = None,
    require: Iterable[str] = (),
    forbid: Iterable[str] = (),
    commands: Iterable[str] = (),
    functions: Iterable[CheckFunction] = (),
    timeout: float = 30,
    draft_file: str | None = None,
) -> tuple[Check, ...]:
    """Their names begin with "own-", so that none clashes with a check read from the prompt."""
    checks = _word_checks(max_words, _texts(require, "required word"), _texts(forbid, "forbidden word"))
    checks += map(function_check, functions)
    checks += (command_check(command, timeout, draft_file) for command in _texts(commands, "check command"))
    return with_unique_names(check._replace(name=f"own-{check.name}") for check in checks)


def _texts(values: Iterable[str], what: str) -> list[str]:
    texts = [values] if isinstance(values, str) else list(values)
    for text in texts:
        if not isinstance(text, str) or not text.strip():
            raise InputError(f"A {what} cannot be {text!r}.", "Give some text, or leave it out.")
    return list(dict.fromkeys(text.strip() for text in texts))


def _word_checks(max_words: int | None, required: list[str], forbidden: list[str]) -> list[Check]:
    if max_words is None and not required and not forbidden:
        return []
    if max_words is not None and (type(max_words) is not int or max_words < 1):
        raise InputError(f"The word limit cannot be {max_words!r}.", "Give a whole number of 1 or more.")
    for word in forbidden:
        if clash := next(filter(phrase_pattern(word).search, required), None):
            raise InputError(f'No text can have "{clash}" and avoid "{word}".', "Drop one of the two.")
    limit = [most_words(max_words)] if max_words else []
    return [*map(require, required), *map(forbid, forbidden), *limit]


def for_one_run(check: Check, prompt: str) -> Check:
    """A function gets the prompt if it asks for it. It and a command see each text only once."""
    fault = partial(check.fault, prompt=prompt) if isinstance(check.fault, FunctionFault) else check.fault
    fault_in = lru_cache(_TEXTS_REMEMBERED)(lambda text: fault(read_document(text)))
    return check._replace(fault=lambda document: fault_in(document.text)) if check.may_want_code else check
