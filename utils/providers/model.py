"""A provider made dependable: every call is budgeted, recorded, retried and cleaned."""

from __future__ import annotations

import json
import random
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import TypeVar

from utils.call_log import Call, CallLog
from utils.errors import InputError, ProviderError, SelfImproveError
from utils.providers.base import Json, ModelRequest, Provider, Reply, TransientError, UnusableReplyError
from utils.providers.catalog import CHARACTERS_PER_TOKEN, Price
from utils.providers.json_replies import parse_json
from utils.providers.pending_call import PendingCall
from utils.providers.replies import answer_in
from utils.redaction import SHORTEST_SECRET, redact

T = TypeVar("T")

MAX_ATTEMPTS = 3  # for a server that fails, and again for JSON that does not fit
FIRST_WAIT = 0.5
LONGEST_WAIT = 60.0
LONGEST_MESSAGE = 400
BAD_JSON = "The JSON could not be used"


class Model:
    """Asks a provider on behalf of a call log. It keeps no state, so runs and threads can share one."""

    def __init__(self, provider: Provider, price: Price | None = None, secrets: Iterable[str] = ()) -> None:
        self.provider = provider
        self.price = price
        self._provider_name: str = getattr(provider, "name", "custom")
        self._model_name: str = getattr(provider, "model", type(provider).__name__)
        self._secrets = [secret for secret in secrets if len(secret) >= SHORTEST_SECRET]

    @property
    def label(self) -> str:
        return self._redact(f"{self._provider_name}:{self._model_name}")

    def ask(
        self, call_log: CallLog, role: str, system: str, prompt: str, examples: Sequence[tuple[str, str]] = ()
    ) -> str:
        """Return a whole, non-empty reply, streaming it to the call log, or raise ProviderError."""
        turns = tuple(map(self._redact, [*chain(*examples), prompt])) if examples else ()
        shown = "".join(f"{request}\nAnswer: {answer}\n\n" for request, answer in examples)
        call = self._call(call_log, role, ModelRequest(system, shown + prompt, turns=turns))
        call_log.add(call)
        return _usable_text(call)

    def ask_json(
        self, call_log: CallLog, role: str, system: str, prompt: str, schema: Json, parse: Callable[[Json], T]
    ) -> T:
        """Return `parse` of a JSON reply. When it raises ValueError, tell the model why and ask again."""
        system = f"{system}\n\nReply with one JSON object that follows this schema:\n{json.dumps(schema)}"
        correction = ""
        for _ in range(MAX_ATTEMPTS):
            call = self._call(call_log, role, ModelRequest(system.lstrip(), prompt + correction, schema))
            try:
                return parse_json(_usable_text(call), parse, schema)
            except ValueError as error:
                reason = self._tidy(str(error)).rstrip(".")
                call = call._replace(error=f"{BAD_JSON}: {reason}.")
                correction = f"\n\nYour last reply could not be used: {reason}. Send only the JSON object."
            finally:
                call_log.add(call)
        raise UnusableReplyError(
            f"{self.label} gave no usable JSON in {MAX_ATTEMPTS} tries: {reason}.", "Try a stronger model."
        )

    def _call(self, call_log: CallLog, role: str, request: ModelRequest) -> Call:
        """Get an answer from memory or from the provider. Only failed attempts are recorded here."""
        request = request._replace(system=self._redact(request.system), prompt=self._redact(request.prompt))
        if call := call_log.recall(role, request.system, request.prompt):
            if request.schema is None:
                call_log.show(role, answer_in(call.reply, call.prompt))
            return call
        if call_log.budget.max_cost is not None and self.price is None:
            raise InputError(
                f"The price of {self.label} is unknown, so a cost limit cannot be kept.",
                "Use --max-calls instead of --max-cost.",
            )
        for failures in range(MAX_ATTEMPTS - 1):
            try:
                return self._attempt(call_log, role, request)
            except TransientError as error:
                time.sleep(min(_wait_after(error, failures), call_log.budget.seconds_left()))
        try:
            return self._attempt(call_log, role, request)
        except TransientError as error:
            raise ProviderError(f"{error.cause} Gave up after {MAX_ATTEMPTS} tries.", error.remedy) from None

    def _attempt(self, call_log: CallLog, role: str, request: ModelRequest) -> Call:
        call_log.budget.reserve()
        attempt = PendingCall(call_log, role, request, self._secrets)
        try:
            return self._describe(attempt, attempt.run(self.provider))
        except UnusableReplyError as error:
            return self._describe(attempt, Reply(attempt.received, problem=str(error)))
        except SelfImproveError as error:
            error.args = error.cause, error.remedy = self._tidy(error.cause), self._tidy(error.remedy)
            failed = self._describe(attempt, Reply(attempt.received, problem=error.cause))
            call_log.add(failed._replace(answered=False))
            raise error from None

    def _describe(self, attempt: PendingCall, reply: Reply) -> Call:
        empty = "" if answer_in(reply.text, attempt.request.prompt) else f"{self.label} gave an empty reply."
        return Call(
            role=attempt.role,
            provider=self._provider_name,
            model=self._redact(self._model_name),
            system=attempt.request.system,
            prompt=attempt.request.prompt,
            reply=self._redact(reply.text),
            input_tokens=reply.input_tokens,
            output_tokens=reply.output_tokens,
            seconds=round(attempt.seconds, 3),
            cost=self._cost(attempt.request, reply),
            error=self._tidy(reply.problem or empty),
        )

    def _cost(self, request: ModelRequest, reply: Reply) -> float | None:
        """Text that came with no token count was still paid for, so its cost is estimated."""
        if self.price is None:
            return None
        if reply.input_tokens or not reply.text:
            return self.price.of(reply.input_tokens, reply.output_tokens)
        sent = len(request.system) + len(request.prompt)
        return self.price.of(sent, len(reply.text)) / CHARACTERS_PER_TOKEN

    def _redact(self, text: str) -> str:
        return redact(text, self._secrets)

    def _tidy(self, message: str) -> str:
        """One short printable line. Keys are hidden first, as shortening could split one."""
        line = "".join(filter(str.isprintable, " ".join(self._redact(message).split())))
        return line if len(line) <= LONGEST_MESSAGE else f"{line[:LONGEST_MESSAGE]}..."


def _usable_text(call: Call) -> str:
    """Remembered bad JSON is let through, to fail again and lead to the same corrected request."""
    if call.error and not call.error.startswith(BAD_JSON):
        raise UnusableReplyError(call.error)
    return answer_in(call.reply, call.prompt)


def _wait_after(error: TransientError, earlier_failures: int) -> float:
    if error.wait is None:
        return FIRST_WAIT * 2.0**earlier_failures * random.uniform(1, 1.5)
    if error.wait > LONGEST_WAIT:
        raise ProviderError(f"{error.cause} It asks for a wait of {error.wait:,.0f} s.", error.remedy)
    return error.wait
