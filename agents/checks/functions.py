"""A Python function as a check."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from numbers import Real

from agents.checks.check import Check, Shortfall
from agents.checks.commands import shortened
from utils.async_bridge import awaited
from utils.errors import InputError, SelfImproveError
from utils.text.document import Document

CheckFunction = Callable[..., object]

# Pydantic's and json's errors are ValueErrors. Any other exception is taken for a bug in the check.
_ABOUT_THE_DRAFT = (ValueError, AssertionError, SyntaxError)
_ADVICE = (
    "Return True or None for a pass, False or what is wrong for a failure, "
    "or a number from 0 to 1, alone or with a message."
)


def function_check(function: CheckFunction) -> Check:
    if not callable(function):
        raise InputError(f"The check {function!r} is not a function.", "Give a function of the text.")
    label = getattr(function, "__name__", "function").strip("<>_") or "function"
    name = label.lower().replace("_", "-")
    return Check(name, f"Pass the check {label}.", FunctionFault(function, label), may_want_code=True)


class FunctionFault:
    """Calls the function, and reads a fault from whatever it returns or raises."""

    def __init__(self, function: CheckFunction, label: str) -> None:
        self.function = function
        self.label = label

    def __call__(self, document: Document, prompt: str = "") -> str | Shortfall | None:
        try:
            outcome = awaited(_call(self.function, document.text, prompt))
        except SelfImproveError:
            raise
        except Exception as error:
            said = f"{type(error).__name__}: {error}".removesuffix(": ")
            if _explains_the_draft(error):
                return shortened(said)
            raise InputError(f"The check {self.label} raised {said}.", _ADVICE) from error
        return self._fault_in(outcome)

    def _fault_in(self, outcome: object) -> str | Shortfall | None:
        match outcome:
            case None:
                return None
            case str(message):
                return message.strip() or None
            case (Real() as credit, str() | None as message) | (str(message), Real() as credit):
                return self._shortfall(float(credit), (message or "").strip())
            case Real():
                return self._shortfall(float(outcome), "")
        if type(outcome) is getattr(self.function, "__self__", None):
            return None  # a class has parsed the text, as with Pydantic's Model.model_validate_json
        raise InputError(
            f"The check {self.label} returned a value of type {type(outcome).__name__}.", _ADVICE
        )

    def _shortfall(self, credit: float, message: str) -> Shortfall | None:
        if not 0 <= credit <= 1:
            raise InputError(
                f"The check {self.label} returned {credit:g}, which is not from 0 to 1.", _ADVICE
            )
        unexplained = f"The check {self.label} " + (f"gave {credit:.2g} out of 1." if credit else "failed.")
        return Shortfall(message or unexplained, credit) if credit < 1 else None


def _call(function: CheckFunction, text: str, prompt: str) -> object:
    """A function asks for the prompt with a second parameter of that name, before or after the text's."""
    try:
        parameters = inspect.signature(function).parameters
    except (TypeError, ValueError):  # some built-in functions have no signature
        return function(text)
    asked = parameters.get("prompt")
    if asked is None or len(parameters) < 2 or asked.default not in (asked.empty, None, ""):
        return function(text)
    return function(prompt, text) if next(iter(parameters)) == "prompt" else function(text, prompt=prompt)


def _explains_the_draft(error: Exception) -> bool:
    """So does whatever is raised inside a draft that the check runs with `exec`."""
    from traceback import extract_tb

    is_in_the_draft = any(frame.filename == "<string>" for frame in extract_tb(error.__traceback__)[2:][1:])
    return isinstance(error, _ABOUT_THE_DRAFT) or "Validation" in type(error).__name__ or is_in_the_draft
