"""Checks that the user adds: limits, words, Python functions and commands."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from agents.checks.answer import phrase_pattern
from agents.checks.check import Check, with_unique_names
from agents.checks.families.keywords import forbid, require
from agents.checks.families.length import most_words
from utils.commands import run_command
from utils.errors import InputError, SelfImproveError
from utils.text.document import Document

CheckFunction = Callable[[str], bool | str | None]

_LONGEST_FEEDBACK = 2000


def own_checks(
    max_words: int | None = None,
    require: Iterable[str] = (),
    forbid: Iterable[str] = (),
    commands: Iterable[str] = (),
    functions: Iterable[CheckFunction] = (),
    timeout: float = 30,
) -> tuple[Check, ...]:
    """Their names begin with "own-", so that none clashes with a check read from the prompt."""
    checks = _word_checks(max_words, _texts(require, "required word"), _texts(forbid, "forbidden word"))
    checks += map(_function_check, functions)
    checks += (_command_check(command, timeout) for command in _texts(commands, "check command"))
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


def _function_check(function: CheckFunction) -> Check:
    if not callable(function):
        raise InputError(f"The check {function!r} is not a function.", "Give a function of the text.")
    label = getattr(function, "__name__", "function").strip("<>_") or "function"
    advice = "Return True or None for a pass, and False or what is wrong for a failure."

    def fault(document: Document) -> str | None:
        try:
            verdict = function(document.text)
        except SelfImproveError:
            raise
        except Exception as error:
            raise InputError(f"The check {label} raised {type(error).__name__}: {error}.", advice) from error
        if verdict is not None and not isinstance(verdict, bool | str):
            raise InputError(f"The check {label} returned a value of type {type(verdict).__name__}.", advice)
        if isinstance(verdict, str):
            return verdict.strip() or None
        return f"The check {label} failed." if verdict is False else None

    return Check(label.lower().replace("_", "-"), f"Pass the check {label}.", fault)


def _command_check(command: str, timeout: float) -> Check:
    if not isinstance(timeout, int | float) or not 0 < timeout < float("inf"):
        raise InputError(f"A check's time limit cannot be {timeout!r}.", "Give a number of seconds above 0.")

    def fault(document: Document) -> str | None:
        result = run_command(command, stdin=document.text, timeout=timeout)
        output = _shortened(f"{result.stdout.strip()}\n{result.stderr.strip()}".strip())
        if result.timed_out:
            return f"`{command}` did not finish in {timeout:g} seconds. {output}".strip()
        if result.was_not_found:
            said = " ".join(result.stderr.split())[:200] or f"exit code {result.returncode}"
            raise InputError(f"Cannot run the check `{command}`: {said}.", "Check its name and the PATH.")
        return (output or f"`{command}` exited with code {result.returncode}.") if result.returncode else None

    return Check("command", f"Pass the command `{command}`.", fault)


def _shortened(output: str) -> str:
    half = _LONGEST_FEEDBACK // 2
    return output if len(output) <= _LONGEST_FEEDBACK else f"{output[:half]}\n[...]\n{output[-half:]}"
